//! A prepared move, whose outcomes cross to JavaScript only once.

use std::borrow::Cow;
use std::collections::BTreeMap;

use howwell::{Dice, Engine, Error, Outcome, Request};
use wasm_bindgen::prelude::*;

use crate::{Thrown, budget, json};

/// A move with its inputs set, and its own dice.
#[wasm_bindgen]
pub struct Check {
    check: howwell::Check,
    dice: Dice,
    /// The number of each tabulated outcome that has come up, by its place in the check's table.
    numbers: BTreeMap<*const Outcome, u32>,
    unseen: String,
}

impl Check {
    pub(crate) fn new(engine: &mut Engine, request: &Request, seed: &str) -> howwell::Result<Self> {
        let Request { dice, stake, of, paid, hidden, audience, times, .. } = request;
        let has_terms = stake.is_some() || of.is_some() || paid.is_some();
        if has_terms || *hidden || *audience != <_>::default() || dice.is_some() || times.is_some()
        {
            return Err(Error::input("a prepared check rolls in the open and gives every reading")
                .hint("for `stake`, `of`, `paid`, `hidden`, `audience`, `dice` or `times`, use `roll`"));
        }
        let dice = Dice::seeded(&request.seed.as_ref().map_or(seed.into(), ToString::to_string));
        let check = engine.prepare(request)?;
        Ok(Self { check, dice, numbers: BTreeMap::new(), unseen: String::new() })
    }
}

#[wasm_bindgen]
impl Check {
    /// Rolls it. Tabulated outcomes are numbered from 1 as they first come up; any other is 0.
    pub fn roll(&mut self) -> Result<u32, Thrown> {
        budget::restart_clock();
        let next = self.numbers.len() as u32 + 1;
        Ok(match self.check.roll(&mut self.dice)? {
            Cow::Borrowed(outcome) => *self.numbers.entry(outcome).or_insert_with(|| {
                self.unseen = json(outcome);
                next
            }),
            Cow::Owned(outcome) => {
                self.unseen = json(&outcome);
                0
            }
        })
    }

    /// The outcome just rolled, if it had not come up before.
    pub fn unseen(&mut self) -> String {
        std::mem::take(&mut self.unseen)
    }
}
