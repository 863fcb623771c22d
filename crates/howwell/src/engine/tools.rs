//! Opens the moves that a request for one of the designer's tools names.

use super::Engine;
use crate::analysis::{self, Subject};
use crate::answer::{Comparison, Conversion, Found, LintReport, WrittenTables};
use crate::question::Options;
use crate::{Error, Request, Result, Side, limits};

impl Engine {
    pub(super) fn subject(&mut self, request: &Request) -> Result<Subject> {
        if request.dice.is_some() || request.times.is_some() {
            let error = Error::input("this is over every roll, and takes no `dice` or `times`");
            return Err(error.hint("use `roll`"));
        }
        let (entry, name) = self.library.open(request, &self.budget)?;
        Ok(Subject {
            id: entry.rulebook.find(name.as_deref())?,
            rulebook: entry.rulebook.clone(),
            inputs: request.inputs.clone(),
            options: Options::of(request),
            budget: self.budget.clone(),
        })
    }

    /// Another move, with its own inputs if it has any and with the request's options.
    fn side(&mut self, request: &Request, side: &Side) -> Result<Subject> {
        let Side { target, pick, source, inputs } = side.clone();
        let inputs = inputs.unwrap_or_default();
        let other = Request { pick, source, inputs, ..Request::new(request.verb, target) };
        Ok(Subject { options: Options::of(request), ..self.subject(&other)? })
    }

    pub(super) fn written(&mut self, request: &Request) -> Result<WrittenTables> {
        if !request.inputs.is_empty() {
            let error = Error::input("a table as written is given whole, and takes no inputs");
            return Err(error.hint("leave out the inputs, or `--as-written`"));
        }
        analysis::written(&self.rulebook(request)?, &request.only)
    }

    pub(super) fn compare(&mut self, request: &Request) -> Result<Comparison> {
        if request.with.is_empty() {
            let error = Error::input("a comparison needs a second move");
            return Err(
                error.hint("name it after the first, or after `with` and with its own inputs")
            );
        }
        if request.with.len() >= limits::SIDES_COMPARED {
            let most = limits::SIDES_COMPARED;
            return Err(Error::limit(format!("a comparison may have at most {most} moves")));
        }
        let first = self.subject(request)?;
        let other = |side: &Side| Ok((self.side(request, side)?, side.inputs.is_some()));
        analysis::compare(first, request.with.iter().map(other).collect::<Result<_>>()?)
    }

    pub(super) fn convert(&mut self, request: &Request) -> Result<Conversion> {
        let missing = || Error::input("say what to convert to").hint("give a rulebook as `to`");
        let to = request.to.as_ref().ok_or_else(missing)?;
        analysis::convert(self.subject(request)?, self.side(request, to)?)
    }

    pub(super) fn find(&mut self, request: &Request) -> Result<Found> {
        let want = request.want.as_deref().unwrap_or_default();
        analysis::find(self.subject(request)?, want, request.last)
    }

    pub(super) fn lint(&mut self, request: &Request) -> Result<LintReport> {
        analysis::lint(&self.rulebook(request)?, request.all, &self.budget)
    }
}

impl Options {
    pub(super) fn of(request: &Request) -> Self {
        Self { call: request.call, exact: request.exact, only: request.only.clone() }
    }
}
