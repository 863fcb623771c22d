//! Finds the rulebook that a request names, and keeps those last used compiled.

use std::sync::Arc;

use crate::compile::{Form, compile};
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
    source: Source,
    /// Whether it brings in nothing that could have changed since.
    is_settled: bool,
}

/// Rule text that came with the request has no name but its title.
pub(crate) const UNNAMED: &str = "source";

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
        let Some(text) = &request.source else {
            let (source, form, name) = self.locate(target)?;
            return Ok((
                self.load(&source.path, &source.text, form, budget)?,
                request.pick.clone().or(name),
            ));
        };
        let entry = self.load(UNNAMED, text, Form::Rules, budget)?;
        // Beside `source`, a file's name or the rulebook's own names no move.
        let name = target.rsplit('.').next().filter(|name| {
            let is_whole = name.is_empty()
                || is_ending(name)
                || typed::same(name, &entry.rulebook.program.book.name);
            !is_whole || entry.rulebook.find(Some(name)).is_ok()
        });
        let name = request.pick.clone().or(name.map(String::from));
        Ok((entry, name))
    }

    fn locate(&self, target: &str) -> Result<(Source, Form, Option<String>)> {
        if target.is_empty() {
            return Err(Error::input("say what to roll")
                .hint("name a rulebook, a rule file or dice such as 3d6"));
        }
        let (head, tail) =
            target.rsplit_once('.').map_or((target, None), |(head, tail)| (head, Some(tail)));
        let file = |path, name: Option<&str>| {
            Ok((self.sources.file(path, None)?, Form::Rules, name.map(String::from)))
        };
        if tail.is_some_and(is_ending) {
            return file(target, None);
        }
        if head.rsplit_once('.').is_some_and(|(_, ending)| is_ending(ending)) {
            return file(head, tail);
        }
        let is_name = head
            .chars()
            .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ' | '‐'..='―' | '−'));
        if is_name && let Some(source) = sources::rulebook(&*self.sources, head)? {
            return Ok((source, Form::Rules, tail.map(String::from)));
        }
        let expression = sources::expression(target);
        let is_dice = syntax::has_dice(&expression.text);
        let is_path =
            target.starts_with(['/', '.', '~']) || (!is_dice && target.contains(['/', '\\']));
        match (is_path, is_dice || !is_name || target.starts_with(char::is_numeric)) {
            (true, _) => file(target, None),
            (_, true) => Ok((expression, Form::Expression, None)),
            _ => self.sources.file(target, None).map(|source| (source, Form::Rules, None)).map_err(
                |_| {
                    let shown: String = head.chars().take(60).collect();
                    sources::unknown_rulebook(
                        &*self.sources,
                        head,
                        Error::input(format!("there is no rulebook or file called `{shown}`")),
                    )
                },
            ),
        }
    }

    pub fn load(
        &mut self,
        path: &str,
        text: &str,
        form: Form,
        budget: &Budget,
    ) -> Result<&mut Entry> {
        let known = self
            .entries
            .iter()
            .rposition(|entry| entry.source.path == path && entry.source.text == text);
        let entry = match known.map(|at| self.entries.remove(at)).filter(|entry| entry.is_settled) {
            Some(entry) => entry,
            None => {
                let source = Source { path: path.into(), text: text.into() };
                let mut program = compile(source.clone(), form, &*self.sources, budget)?;
                if path == UNNAMED {
                    let words = program
                        .book
                        .title
                        .split(|c: char| !c.is_alphanumeric())
                        .filter(|word| !word.is_empty());
                    program.book.name = words.collect::<Vec<_>>().join("-").to_lowercase().into();
                }
                let is_settled =
                    program.book.imports.iter().all(|(name, _)| sources::built_in(name).is_some());
                Entry {
                    rulebook: Rulebook { program: Arc::new(program) },
                    bands: Bands::default(),
                    source,
                    is_settled,
                }
            }
        };
        if self.entries.len() == KEPT {
            self.entries.remove(0);
        }
        Ok(self.entries.push_mut(entry))
    }
}

fn is_ending(ending: &str) -> bool {
    ending.eq_ignore_ascii_case("rules") || ending.eq_ignore_ascii_case("txt")
}
