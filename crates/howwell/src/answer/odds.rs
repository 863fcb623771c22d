//! The chances of a move's results.

use serde::{Deserialize, Serialize};

use super::Band;
use crate::{Fields, Name, Value};

/// The chances of a move's results at one setting of its inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Odds {
    /// `RULEBOOK.MOVE`, or the dice expression.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "schema", schema(value_type = String, required))]
    pub name: Name,
    /// The rulebook's title.
    #[serde(skip_serializing_if = "str::is_empty")]
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub title: Name,
    /// The inputs as understood, defaults included; the second party's are under `vs`.
    #[cfg_attr(feature = "schema", schema(required))]
    pub inputs: Fields<Value>,
    /// The inputs that are at a default of 0 or `no`, and so go without saying in a heading. The
    /// second party's are written `vs.NAME`.
    #[serde(skip)]
    pub idle: Vec<Name>,
    /// Each result and reading.
    #[cfg_attr(feature = "schema", schema(required))]
    pub results: Fields<ResultOdds>,
    /// How the chance came about; left out at the points of a sweep.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For a move that rolls one die, the grade that each face earns; likewise left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<Band>,
    /// Present when these are not the odds but a tally of plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
}

/// How far a tally can be trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Estimate {
    /// How many times the move was played.
    pub plays: u64,
    /// Each true chance is within this of its tally, at least 19 times in 20.
    pub margin: f64,
    /// Replays the tally.
    pub seed: String,
}

/// The chances of one result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct ResultOdds {
    /// What its values are.
    #[serde(skip_serializing_if = "ResultKind::is_outcome")]
    pub kind: ResultKind,
    /// Each value that can happen: numbers ascending, grades best first, outcomes as declared.
    #[cfg_attr(feature = "schema", schema(required))]
    pub rows: Vec<Row>,
    /// The chance of all values not listed: 0 unless the result rests on something unbounded.
    #[cfg_attr(feature = "schema", schema(required))]
    pub rest: f64,
    /// For numbers, the mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// The mean as a fraction in lowest terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_mean: Option<String>,
    /// For numbers, the standard deviation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<f64>,
    /// For numbers, the least value that is not exceeded half the time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub median: Option<Value>,
}

/// What a result's values are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum ResultKind {
    /// Names in no order of merit, yes and no, or a mixture.
    #[default]
    Outcome,
    /// Grades.
    Grade,
    /// Plain numbers.
    Number,
    /// Numbers that the rulebook writes as percentages.
    Share,
}

impl ResultKind {
    fn is_outcome(&self) -> bool {
        *self == Self::Outcome
    }
}

/// The chance of one value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Row {
    /// The value.
    #[cfg_attr(feature = "schema", schema(value_type = crate::schema::Any, required))]
    pub value: Value,
    /// Its chance, from 0 to 1.
    #[cfg_attr(feature = "schema", schema(required))]
    pub p: f64,
    /// Its chance as a fraction in lowest terms, if that was asked for and the result is bounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub exact: Option<Name>,
    /// The chance of this number or more, or of this grade or better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    /// The chance of this number or less, or of this grade or worse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
    /// For a grade, whether it is a success.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub success: Option<bool>,
    /// For a grade, what it means.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub means: Option<Name>,
}

impl Odds {
    /// The chance that `result` comes out as `value`.
    pub fn chance(&self, result: &str, value: impl Into<Value>) -> f64 {
        let value = value.into();
        let rows = self.results.get(result).map_or(&[][..], |odds| &odds.rows);
        rows.iter().find(|row| row.value == value).map_or(0.0, |row| row.p)
    }
}
