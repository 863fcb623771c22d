//! Where rule text comes from: the built-in rulebooks, and whatever the host lets the engine read.

use crate::{Result, typed};

/// A rule file that [`Sources`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Names the file in errors, and is the `from` of the files that it brings in.
    pub path: String,
    /// Its text.
    pub text: String,
}

/// Where rule files other than the built-in ones come from.
pub trait Sources: Send + Sync {
    /// The rule file at `path`, which is relative to the file `from` if there is one.
    fn file(&self, path: &str, from: Option<&str>) -> Result<Source>;

    /// The user's own rulebook called `name`, in any letter case.
    fn rulebook(&self, name: &str) -> Result<Option<Source>>;

    /// The names of the user's own rulebooks.
    fn names(&self) -> Vec<String>;

    /// The cells of the spreadsheet at `path`, row by row, relative to the file `from`.
    ///
    /// A row that is no part of the table is left empty, so that the others keep their numbers.
    fn sheet(&self, path: &str, from: Option<&str>) -> Result<Vec<Vec<String>>>;
}

/// Refuses every path.
pub(crate) struct NoFiles;

impl Sources for NoFiles {
    fn file(&self, path: &str, _: Option<&str>) -> Result<Source> {
        let error = crate::Error::unread_file(path);
        Err(error.hint("send the rule text as `source`, or name a built-in rulebook"))
    }

    fn rulebook(&self, _: &str) -> Result<Option<Source>> {
        Ok(None)
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    fn sheet(&self, path: &str, from: Option<&str>) -> Result<Vec<Vec<String>>> {
        self.file(path, from).map(|_| Vec::new())
    }
}

/// The name and text of each file in `rulebooks/`.
pub(crate) const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rulebooks.rs"));

/// A commented rule file that works as it is, for a designer to start from.
pub const STARTER: &str = include_str!("starter.rules");

pub(crate) fn built_in_text(name: &str) -> Option<(&'static str, &'static str)> {
    let exact = BUILT_IN.iter().find(|(known, _)| *known == name);
    exact.or_else(|| BUILT_IN.iter().find(|(known, _)| typed::same(name, known))).copied()
}

pub(crate) fn built_in(name: &str) -> Option<Source> {
    built_in_text(name).map(|(name, text)| Source { path: name.into(), text: text.into() })
}

/// A dice expression, in its plain spelling.
pub(crate) fn expression(typed: &str) -> Source {
    let text = crate::number::plain(typed).into();
    Source { path: "dice".into(), text }
}

/// A built-in rulebook, or else one of the user's own.
pub(crate) fn rulebook(sources: &dyn Sources, name: &str) -> Result<Option<Source>> {
    built_in(name).map_or_else(|| sources.rulebook(name), |found| Ok(Some(found)))
}

pub(crate) fn unknown_rulebook(
    sources: &dyn Sources,
    name: &str,
    error: crate::Error,
) -> crate::Error {
    let built_in = BUILT_IN.iter().map(|(name, _)| name.to_string());
    error.suggest(name, built_in.chain(sources.names()))
}
