//! A compiled rule file.

use std::sync::Arc;

use crate::compile::{Form, compile};
use crate::program::{FunctionId, Program};
use crate::sources::{self, NoFiles, Source};
use crate::{Budget, Check, Error, Fields, Result, Value, typed};

/// A rule file, checked and ready. It is cheap to clone, and can be shared between threads.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub(crate) program: Arc<Program>,
}

impl Rulebook {
    /// One of the rulebooks that come with howwell, by name in any letter case.
    pub fn built_in(name: &str) -> Result<Self> {
        let unknown = || Error::input(format!("there is no built-in rulebook called `{name}`"));
        let source = sources::built_in(name)
            .ok_or_else(|| sources::unknown_rulebook(&NoFiles, name, unknown()))?;
        Self::compile(source, Form::Rules)
    }

    /// Rule text, which may `use` or extend built-in rulebooks. `name` is what errors call it.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::compile(Source { path: name.into(), text: text.into() }, Form::Rules)
    }

    /// A dice expression such as `4d6kh3+1`, as a rulebook whose `check` gives a `total`.
    pub fn expression(text: &str) -> Result<Self> {
        Self::compile(sources::expression(text), Form::Expression)
    }

    fn compile(source: Source, form: Form) -> Result<Self> {
        Ok(Self { program: Arc::new(compile(source, form, &NoFiles, &Budget::default())?) })
    }

    /// Sets a move's inputs, so that it can be rolled many times or asked for its odds.
    ///
    /// Values may be numbers, or text as a player would type it. The second party's inputs are a
    /// [`Fields`] under `vs`.
    pub fn prepare<'a, V: Into<Value>>(
        &self,
        name: &str,
        inputs: impl IntoIterator<Item = (&'a str, V)>,
    ) -> Result<Check> {
        let inputs: Fields<Value> = inputs.into_iter().collect();
        Check::new(self.clone(), self.find(Some(name))?, &inputs, &Budget::default())
    }

    /// The move with this name; with none, the `check` or else the only move.
    pub(crate) fn find(&self, name: Option<&str>) -> Result<FunctionId> {
        let (book, wanted) = (&self.program.book, name.unwrap_or("check"));
        let name_of = |&id: &FunctionId| &self.program.function(id).name;
        let exact = book.moves.iter().find(|id| name_of(id) == wanted);
        let found = exact.or_else(|| book.moves.iter().find(|id| typed::same(wanted, name_of(id))));
        let names = || book.moves.iter().map(name_of);
        match (found, &book.moves[..]) {
            (Some(&id), _) => Ok(id),
            (_, []) => Err(Error::rules(format!("{} has no move to roll", book.name))
                .hint("add `move check { ... }`")),
            (_, &[only]) if name.is_none() => Ok(only),
            _ if name.is_none() => Err(Error::input(format!(
                "{} has several moves, and none is its `check`",
                book.name
            ))
            .suggest("", names())),
            _ => Err(Error::input(format!("{} has no move `{wanted}`", book.name))
                .suggest(wanted, names())),
        }
    }
}
