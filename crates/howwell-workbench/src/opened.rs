//! A side with its rules compiled and its move found.

use howwell::answer::{MoveInfo, RulebookInfo};
use howwell::{Engine, Error, Request, Result, Verb};
use howwell_web::{Filled, Form, usual_move};

use crate::Side;

pub struct Opened<'a> {
    pub side: &'a Side,
    pub book: RulebookInfo,
    pub made: MoveInfo,
    pub filled: Filled,
}

impl<'a> Opened<'a> {
    /// A move that has been renamed since the form was made gives way to the usual one.
    pub fn new(engine: &mut Engine, side: &'a Side) -> Result<Self> {
        let book = engine.rulebook(&side.request(Verb::List))?.info();
        let filled: Filled = side.fields.iter().collect();
        let named = book.moves.iter().find(|made| filled.get("move") == Some(&made.name));
        let made = named.or(usual_move(&book)).cloned().ok_or_else(|| {
            Error::rules("there is nothing to roll yet")
                .hint("type dice such as `3d6`, or add `move check { ... }`")
        })?;
        Ok(Self { side, book, made, filled })
    }

    /// What the form asks.
    pub fn request(&self, verb: Verb) -> Request {
        let Request { target, source, .. } = self.side.request(verb);
        let pick = Some(self.made.name.to_string());
        Request { target, source, pick, ..self.filled.request(verb, Some(&self.made)) }
    }

    pub fn form<'b>(&'b self, id: &'b str) -> Form<'b> {
        Form::new(id, &self.book, &self.made, &self.filled)
    }
}
