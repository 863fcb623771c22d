//! The one door: a [`Request`] goes in and an [`Answer`] comes out.
#![allow(unused)]

use std::sync::Arc;

use crate::answer::Odds;
use crate::{Answer, Budget, Error, Name, Request, Result};

/// A rule file that [`Sources`] found.
#[derive(Clone, Debug)]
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
    fn sheet(&self, path: &str, from: Option<&str>) -> Result<Vec<Vec<String>>>;
}

/// Answers requests, remembering the rulebooks that it has loaded.
pub struct Engine {
    /// What each question may spend.
    pub budget: Budget,
}

impl Engine {
    /// An engine with the built-in rulebooks, whose dice are seeded by the operating system.
    pub fn new() -> Result<Self> {
        Ok(Self::from_entropy([0; 32]))
    }

    /// An engine whose dice are seeded by the caller, who should use a secure source.
    pub fn from_entropy(entropy: [u8; 32]) -> Self {
        Self { budget: Budget::default() }
    }

    /// Lets the engine read rule files. Without this it refuses every path.
    #[must_use]
    pub fn with_sources(self, sources: impl Sources + 'static) -> Self {
        self
    }

    /// Answers any request. A sweep is gathered whole: see [`Engine::sweep`] to stream one.
    pub fn answer(&mut self, request: &Request) -> Result<Answer> {
        Err(Error::limit("the engine is being written"))
    }

    /// The points of an `odds` request, to be solved one at a time or on several threads.
    pub fn sweep(&mut self, request: &Request) -> Result<Sweep> {
        Err(Error::limit("the engine is being written"))
    }
}

/// The points of an `odds` request. With nothing swept there is one.
pub struct Sweep {}

impl Sweep {
    /// How many points there are.
    pub fn count(&self) -> usize {
        0
    }

    /// The inputs that vary, slowest first. The second party's are written `vs.NAME`.
    pub fn swept(&self) -> Vec<Name> {
        Vec::new()
    }

    /// A solver for one thread. It shares its work between the points that it is asked for.
    pub fn solver(&self) -> PointSolver<'_> {
        PointSolver(self)
    }
}

/// Solves the points of a [`Sweep`].
pub struct PointSolver<'a>(&'a Sweep);

impl PointSolver<'_> {
    /// The odds at the point numbered `index`, from 0.
    pub fn point(&mut self, index: usize) -> Result<Odds> {
        Err(Error::limit("the engine is being written"))
    }
}
