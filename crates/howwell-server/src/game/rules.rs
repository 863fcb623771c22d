//! The rule text that a game is played with.

use howwell::answer::{MoveInfo, Roll, RulebookInfo};
use howwell::typed::same;
use howwell::{Answer, Error, Request, Verb};
use howwell_web::{gives_grade, grade_of, is_attempt, is_dice};

use super::Entry;
use crate::engines::Engines;
use crate::failure::{Failure, Result};

pub struct Rules {
    /// Stands alone, so that a later change to a built-in rulebook cannot change the game.
    pub source: String,
    pub book: RulebookInfo,
}

impl Rules {
    /// Gathers a built-in rulebook, or the owner's own text, with all that it extends or uses.
    pub async fn gather(engines: &Engines, name: &str, source: Option<String>) -> Result<Self> {
        let target = if source.is_some() { "" } else { name };
        let request = Request { source, whole: true, ..Request::new(Verb::Show, target) };
        let Answer::Show(text) = engines.answer(request).await? else { return Err(unexpected()) };
        let name = if target.is_empty() && !name.is_empty() { name } else { &text.name };
        Self::load(engines, name, text.source).await
    }

    pub async fn load(engines: &Engines, name: &str, source: String) -> Result<Self> {
        let request = Request { source: Some(source.clone()), ..Request::new(Verb::List, "") };
        let Answer::List(mut shelf) = engines.for_table(request).await? else {
            return Err(unexpected());
        };
        let book = shelf.rulebooks.pop().filter(|book| !book.moves.is_empty());
        let book = book.ok_or_else(|| {
            Error::rules("these rules have no move to roll").hint("add `move check { ... }`")
        })?;
        Ok(Self { source, book: RulebookInfo { name: name.into(), ..book } })
    }

    /// The move that a request names, as `MOVE`, `RULEBOOK`, `RULEBOOK.MOVE` or nothing at all.
    /// A dice expression is no move of the rulebook's.
    pub fn find(&self, target: &str) -> howwell::Result<Option<&MoveInfo>> {
        let (book, target) = (&self.book, target.trim());
        let qualified = target.rsplit_once('.').filter(|(of, _)| same(of, &book.name));
        let name = qualified.map_or(target, |(_, name)| name);
        match book.moves.iter().find(|known| same(name, &known.name)) {
            None if target.is_empty() || same(target, &book.name) => {
                Ok(howwell_web::usual_move(book))
            }
            None if !is_dice(target) => {
                let error = Error::input(format!("this game's rules have no move `{target}`"));
                Err(error.suggest(name, book.moves.iter().map(|known| &known.name)))
            }
            found => Ok(found),
        }
    }

    /// Where trying again has rules, only a single check is an attempt at a task.
    pub fn can_attempt(&self, made: Option<&MoveInfo>) -> bool {
        self.book.retries.is_none() || made.is_some_and(is_attempt)
    }

    /// Whether an entry shows a grade to follow from, or hides one.
    pub fn has_grade(&self, entry: &Entry) -> bool {
        entry.outcome().is_some_and(|(name, results)| {
            self.find(name).is_ok_and(|made| made.is_some_and(gives_grade))
                || grade_of(&self.book, results).is_some()
        })
    }

    /// The rulebook's spelling of a stake.
    pub fn stake(&self, typed: &str) -> howwell::Result<String> {
        let names = || self.book.stakes.iter().chain(&self.book.readings).map(|it| &it.name);
        let found = names().find(|name| same(typed, name));
        let unknown =
            || Error::input(format!("`{typed}` cannot be staked")).suggest(typed, names());
        found.map(ToString::to_string).ok_or_else(unknown)
    }

    /// Asks about one of this game's moves, or about a dice expression.
    pub fn request(&self, verb: Verb, asked: &Request) -> howwell::Result<Request> {
        let mut request = Request { verb, ..asked.clone() };
        if let Some(found) = self.find(&asked.target)? {
            request.target = found.name.to_string();
            request.source = Some(self.source.clone());
        }
        Ok(request)
    }

    /// Rolls, and names the move as the game's rulebook does.
    pub async fn roll(&self, engines: &Engines, asked: &Request) -> Result<Roll> {
        let Answer::Roll(mut roll) = engines.for_table(self.request(Verb::Roll, asked)?).await?
        else {
            return Err(unexpected());
        };
        if let Some(found) = self.find(&asked.target)? {
            roll.name = format!("{}.{}", self.book.name, found.name).into();
        }
        Ok(*roll)
    }
}

fn unexpected() -> Failure {
    Failure::internal("the engine answered another question")
}
