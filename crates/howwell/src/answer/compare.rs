//! Moves set side by side, and searches through their inputs.

use serde::{Deserialize, Serialize};

use super::{Axis, Odds};
use crate::{Fields, Name, Value};

/// Two or more moves over a sweep. Every difference is from the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Comparison {
    /// What is compared, in the order given.
    pub moves: Vec<Compared>,
    /// Whether a side has inputs of its own. Each point then has its check whose chance of success
    /// is nearest to the first side's.
    pub lined_up: bool,
    /// What the points run over: the shared inputs that vary, or if lined up the first side's.
    pub axes: Vec<Axis>,
    /// What the first side has in common with any other: success, then chances, splits and means.
    pub measures: Vec<Measured>,
    /// Each point; the last axis changes fastest.
    pub points: Vec<ComparedPoint>,
}

/// One side of a comparison.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Compared {
    /// `RULEBOOK.MOVE`, or the dice expression.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// The rulebook's title.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub title: Name,
    /// Its inputs that are the same at every point, as understood.
    pub inputs: Fields<Value>,
    /// As [`Odds::idle`](super::Odds::idle).
    #[serde(skip)]
    pub idle: Vec<Name>,
    /// Its inputs that vary.
    pub axes: Vec<Axis>,
}

/// Every side at one point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ComparedPoint {
    /// The odds of each side.
    pub sides: Vec<Odds>,
    /// The value of each of the comparison's axes.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<crate::schema::Any>))]
    pub at: Vec<Value>,
    /// One for each of the comparison's measures.
    pub figures: Vec<Figures>,
}

/// One measure of every side at one point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Figures {
    /// The measure's label.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub label: Name,
    /// Each side's figure, if it has one.
    pub values: Vec<Option<f64>>,
    /// Each side's figure less the first side's. Figures that agree differ by exactly 0.
    pub differences: Vec<Option<f64>>,
}

/// One number that can be read from a move's odds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Measure {
    /// What to call it, such as `success`, `winner First` or `mean time`.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub label: Name,
    /// How it is worked out.
    pub kind: MeasureKind,
    /// The result that it is read from.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub result: Name,
    /// The grade, outcome or number that it is about; a mean has none.
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub value: Option<Value>,
    /// Whether it is best shown as a percentage, as every chance is.
    pub share: bool,
}

/// How a [`Measure`] is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum MeasureKind {
    /// The chance of the value.
    #[default]
    Chance,
    /// The chance of the number or more, or of the grade or better.
    AtLeast,
    /// The chance of the number or less, or of the grade or worse.
    AtMost,
    /// The grade's share of the successes.
    Split,
    /// The result's mean.
    Mean,
}

/// A measure, and how far apart the sides come by it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Measured {
    /// What is measured.
    pub measure: Measure,
    /// For each side after the first that has this measure, where it differs most.
    pub largest: Vec<Largest>,
}

/// Where a side differs most from the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Largest {
    /// Which side, from 0.
    pub side: usize,
    /// Which point, from 0; the earliest of equals.
    pub point: usize,
    /// Its figure less the first side's: exactly 0 if they agree everywhere.
    pub difference: f64,
}

/// The check of another rulebook whose chance of success is nearest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Conversion {
    /// That check, with its inputs and its spread of grades.
    #[serde(flatten)]
    pub to: Odds,
    /// Its inputs that were searched, as the rulebook would print them.
    pub chosen: Fields<Value>,
    /// The check that was converted.
    pub from: Odds,
    /// The chance of success of the nearest check, less that of the one converted.
    pub difference: f64,
}

/// The point of a sweep that gives what was wanted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Found {
    /// The first such point, or the last if that was asked for, with its inputs and odds.
    #[serde(flatten)]
    pub odds: Odds,
    /// What was wanted, as understood, such as `success >= 75%`.
    pub want: String,
    /// What was measured.
    pub measure: Measure,
    /// The figure to reach.
    pub target: f64,
    /// What was searched.
    pub axes: Vec<Axis>,
    /// The point found.
    pub found: Tried,
    /// The point tried just before it, which fell short.
    pub missed: Option<Tried>,
}

/// One point of a search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Tried {
    /// The inputs that were searched, as the rulebook would print them.
    pub at: Fields<Value>,
    /// The measure there.
    pub figure: f64,
}
