//! Finds the rulebook that a request names, and keeps those last used compiled.

use std::borrow::Cow;
use std::sync::Arc;

use crate::compile::{Form, compile};
use crate::error::shortened;
use crate::roll::Bands;
use crate::sources::{self, Source, Sources};
use crate::{Budget, Error, Request, Result, Rulebook, syntax, typed};

const KEPT: usize = 32;

pub(super) struct Library {
    pub sources: Box<dyn Sources>,
    /// The one last used is last.
    entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub rulebook: Rulebook,
    pub bands: Bands,
    path: String,
    text: Cow<'static, str>,
    /// Whether it brings in nothing that could have changed since.
    is_settled: bool,
}

/// Rule text that came with the request has no name but its title.
pub(crate) const UNNAMED: &str = "source";

/// Where the rules that a request names were found.
enum Found {
    BuiltIn(&'static str, &'static str),
    Text(Source, Form),
}

impl Library {
    pub fn new(sources: impl Sources + 'static) -> Self {
        Self { sources: Box::new(sources), entries: Vec::new() }
    }

    /// The rulebook that a request is about, and the name of the move if it gives one.
    pub fn open(
        &mut self,
        request: &Request,
        budget: &Budget,
    ) -> Result<(&mut Entry, Option<String>)> {
        let target = request.target.trim();
        let (entry, name) = match &request.source {
            Some(text) => {
                let entry = self.load(UNNAMED, text, Form::Rules, budget)?;
                let name = move_within(&entry.rulebook, target);
                (entry, name)
            }
            None => match self.locate(target)? {
                (Found::BuiltIn(path, text), name) => {
                    (self.load(path, text, Form::Rules, budget)?, name)
                }
                (Found::Text(source, form), name) => {
                    (self.load(&source.path, &source.text, form, budget)?, name)
                }
            },
        };
        Ok((entry, request.pick.as_deref().or(name).map(String::from)))
    }

    fn locate<'t>(&self, target: &'t str) -> Result<(Found, Option<&'t str>)> {
        if target.is_empty() {
            let error = Error::input("say what to roll");
            return Err(error.hint("name a rulebook, a rule file or dice such as 3d6"));
        }
        let (head, tail) =
            target.rsplit_once('.').map_or((target, None), |(head, tail)| (head, Some(tail)));
        let rules = |source| Found::Text(source, Form::Rules);
        let file = |path: &str, name| Ok((rules(self.sources.file(path, None)?), name));
        if tail.is_some_and(is_ending) {
            return file(target, None);
        }
        let is_sheet = |ending: &str| ["csv", "tsv", "xlsx"].contains(&&*ending.to_lowercase());
        if tail.is_some_and(is_sheet) {
            let error = Error::input("this is a spreadsheet, not a rule file");
            return Err(error.hint("`import` makes a rulebook of one"));
        }
        if head.rsplit_once('.').is_some_and(|(_, ending)| is_ending(ending)) {
            return file(head, tail);
        }
        if let Some((name, text)) = sources::built_in_text(head) {
            return Ok((Found::BuiltIn(name, text), tail));
        }
        let is_name =
            crate::number::plain(head).chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
        if is_name && let Some(source) = self.sources.rulebook(head)? {
            return Ok((rules(source), tail));
        }
        let expression = sources::expression(target);
        let has_dice = syntax::has_dice(&expression.text);
        let is_wordy = target.contains(char::is_alphabetic);
        if target.starts_with(['/', '.', '~'])
            || (is_wordy && !has_dice && target.contains(['/', '\\']))
        {
            return file(target, None);
        }
        if has_dice || !is_name || target.starts_with(char::is_numeric) {
            return Ok((Found::Text(expression, Form::Expression), None));
        }
        if let Some((first, others)) = target.split_once(' ')
            && let Ok((Found::BuiltIn(..) | Found::Text(_, Form::Rules), _)) = self.locate(first)
        {
            let error = Error::input(format!("`{}` is not an input", shortened(others)));
            return Err(error.hint("write each input as NAME=VALUE"));
        }
        file(target, None).or_else(|_| file(&format!("{head}.rules"), tail)).map_err(|_: Error| {
            let error = format!("there is no rulebook or file called `{}`", shortened(head));
            sources::unknown_rulebook(&*self.sources, head, Error::input(error))
        })
    }

    pub fn load(
        &mut self,
        path: &str,
        text: &str,
        form: Form,
        budget: &Budget,
    ) -> Result<&mut Entry> {
        // A built-in's text is known by its address, which spares reading it through on every roll.
        let is_same = |entry: &Entry| {
            entry.path == path && (std::ptr::eq(&*entry.text, text) || entry.text == text)
        };
        let known = self.entries.iter().rposition(is_same).map(|at| self.entries.remove(at));
        let entry = match known.filter(|entry| entry.is_settled) {
            Some(entry) => entry,
            None => self.compile(path, text, form, budget)?,
        };
        if self.entries.len() == KEPT {
            self.entries.remove(0);
        }
        Ok(self.entries.push_mut(entry))
    }

    fn compile(&self, path: &str, text: &str, form: Form, budget: &Budget) -> Result<Entry> {
        let source = Source { path: path.into(), text: text.into() };
        let mut program = compile(source, form, &*self.sources, budget)?;
        if path == UNNAMED {
            let words = program.book.title.split(|c: char| !c.is_alphanumeric());
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            program.book.name = words.join("-").to_lowercase().into();
        }
        let built_in = sources::built_in_text(path).map(|(_, own)| own).filter(|&own| own == text);
        Ok(Entry {
            is_settled: program
                .book
                .imports
                .iter()
                .all(|(name, _)| sources::built_in_text(name).is_some()),
            rulebook: Rulebook { program: Arc::new(program) },
            bands: Bands::default(),
            path: path.into(),
            text: built_in.map_or_else(|| Cow::Owned(text.into()), Cow::Borrowed),
        })
    }
}

/// The move that `target` names beside rule text. A file's name, or the rulebook's own, names none.
fn move_within<'t>(rulebook: &Rulebook, target: &'t str) -> Option<&'t str> {
    let name = target.rsplit('.').next()?;
    let is_whole =
        name.is_empty() || is_ending(name) || typed::same(name, &rulebook.program.book.name);
    (!is_whole || rulebook.find(Some(name)).is_ok()).then_some(name)
}

fn is_ending(ending: &str) -> bool {
    ending.eq_ignore_ascii_case("rules") || ending.eq_ignore_ascii_case("txt")
}
