//! What the engine says, as data. Showing it is the `howwell-view` crate's job.

mod compare;
mod lint;
mod odds;
mod roll;
mod shelf;
mod table;

pub use compare::{
    Compared, ComparedPoint, Comparison, Conversion, Figures, Found, Largest, Measure, MeasureKind,
    Measured, Tried,
};
pub use lint::{Coverage, Example, Finding, FindingKind, LintReport};
pub use odds::{Estimate, Odds, ResultKind, ResultOdds, Row};
pub use roll::{Band, Call, Die, Event, Paid, Reading, Roll, Step, Told};
use serde::{Deserialize, Serialize};
pub use shelf::{
    GradeInfo, InputInfo, InputKind, MoveInfo, ReadingInfo, Retries, RulebookInfo, Shelf,
};
pub use table::{Axis, Column, Table, TableCell, TableDie, TableRow, WrittenTable, WrittenTables};

use crate::{Error, Name};

/// The answer to a [`Request`](crate::Request). In JSON it is the inner value alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(untagged)]
pub enum Answer {
    /// One roll, with everything that the GM knows.
    Roll(Box<Roll>),
    /// A hidden roll, as the players may see it.
    Told(Told),
    /// The odds at one point, or a tally of many plays.
    Odds(Box<Odds>),
    /// The odds at several points.
    Sweep(Points),
    /// Rulebooks, moves and inputs.
    List(Shelf),
    /// Rule text.
    Show(RuleText),
    /// How a file's `expect` lines fared.
    Test(TestReport),
    /// A Resolution Table.
    Table(Box<Table>),
    /// A rulebook's own tables.
    Written(WrittenTables),
    /// Moves side by side.
    Compare(Comparison),
    /// The nearest check of another rulebook.
    Convert(Box<Conversion>),
    /// The point that gives what was wanted.
    Find(Box<Found>),
    /// What looks wrong in a rulebook.
    Lint(LintReport),
}

/// The odds at every point of a sweep; the last swept input changes fastest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Points {
    /// The inputs that vary. The second party's are written `vs.NAME`.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub swept: Vec<Name>,
    /// The odds at each point.
    pub points: Vec<Odds>,
}

/// A rulebook's text, ready to save and edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RuleText {
    /// The rulebook's name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// Its text.
    pub source: String,
}

/// How a file's `expect` lines fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TestReport {
    /// The rulebook's name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// How many held.
    pub passed: usize,
    /// Each that did not: its place, and what differed.
    pub failures: Vec<Error>,
}
