//! Each kind of answer as a [`Document`].

mod compare;
mod contrast;
pub(crate) mod distribution;
mod error;
mod inputs;
mod lint;
mod odds;
mod roll;
mod search;
mod shelf;
mod story;
mod sweep;
mod table;
mod trend;
mod written;

use howwell::Answer;
use howwell::answer::RuleText;
pub use sweep::SweepTable;

use crate::document::{Block, Document, Line, Tone};

/// Something that can be laid out for reading.
pub trait Describe {
    /// What it says, ready to [render](Document::render).
    fn describe(&self) -> Document;
}

impl Describe for Answer {
    fn describe(&self) -> Document {
        match self {
            Self::Roll(roll) => roll.describe(),
            Self::Told(told) => told.describe(),
            Self::Odds(odds) => odds.describe(),
            Self::Sweep(points) => points.describe(),
            Self::List(shelf) => shelf.describe(),
            Self::Show(text) => text.describe(),
            Self::Test(report) => report.describe(),
            Self::Table(table) => table.describe(),
            Self::Written(tables) => tables.describe(),
            Self::Compare(comparison) => comparison.describe(),
            Self::Convert(conversion) => conversion.describe(),
            Self::Find(found) => found.describe(),
            Self::Lint(report) => report.describe(),
        }
    }
}

impl Describe for RuleText {
    fn describe(&self) -> Document {
        let lines = self.source.lines().map(|line| Tone::Plain.of(line));
        Document::from_iter([Block::Code(lines.collect())])
    }
}

/// How to get the same dice again.
fn replay(seed: &str) -> Line {
    let plain = seed.chars().all(char::is_alphanumeric);
    let seed = if plain { seed.into() } else { format!("{seed:?}") };
    Tone::Faint.of(format!("Replay with --seed {seed}"))
}
