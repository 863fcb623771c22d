//! What rulebooks offer: the source of help, forms and completion.

use serde::{Deserialize, Serialize};

use crate::{Error, Fields, Name, Value};

/// Some rulebooks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Shelf {
    /// Every rulebook, or the one asked about. Asked about a move, it has only that move.
    #[cfg_attr(feature = "schema", schema(required))]
    pub rulebooks: Vec<RulebookInfo>,
    /// Why some of the user's own rule files could not be listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub broken: Vec<Error>,
}

/// A rulebook or scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RulebookInfo {
    /// What to call it in a request.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// What people call it.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub title: Name,
    /// What it is, in a line.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub about: Name,
    /// Whose game it is.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub credit: Name,
    /// Whether it comes with howwell.
    pub built_in: bool,
    /// How it settles what its source leaves open.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub rulings: Vec<Name>,
    /// Its grades, best first.
    pub grades: Vec<GradeInfo>,
    /// The readings of which a roll gives one.
    pub stakes: Vec<ReadingInfo>,
    /// The readings that every roll gives.
    pub readings: Vec<ReadingInfo>,
    /// The grade that a hidden failure reads as.
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub disguise: Option<Name>,
    /// What trying again costs.
    pub retries: Option<Retries>,
    /// Its moves.
    pub moves: Vec<MoveInfo>,
}

/// One grade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct GradeInfo {
    /// Its name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// What it means.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub means: Name,
    /// Whether it is a success.
    pub success: bool,
    /// Its value by each stake and reading.
    pub readings: Fields<Value>,
}

/// One measure of a grade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ReadingInfo {
    /// Its name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// What it is.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub about: Name,
    /// Whether it is a share of something, so that `of` applies.
    pub share: bool,
}

/// What trying again costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Retries {
    /// The reading that runs the clock when it is the stake.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub spend: Name,
    /// The grade after which the approach is closed.
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub closed_by: Option<Name>,
}

/// One move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct MoveInfo {
    /// Its name within the rulebook.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// What it is for.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub about: Name,
    /// Its inputs, those of its first check included.
    pub inputs: Vec<InputInfo>,
    /// The second party's inputs.
    pub vs: Vec<InputInfo>,
    /// What the rule calls its checks, such as `attack` and `defence`.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub roles: Vec<Name>,
    /// The results that its odds give.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub results: Vec<Name>,
    /// Whether its grade is read by the rulebook's stakes and readings, and disguised when hidden.
    pub read: bool,
    /// The stake that it is always read for.
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub stake: Option<Name>,
    /// Inputs that work, as typed on the command line.
    pub example: String,
}

/// One input of a move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct InputInfo {
    /// Its name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// What it is.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub about: Name,
    /// What it takes.
    pub kind: InputKind,
    /// Its value when not given.
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub default: Option<Value>,
    /// Whether it must be given, unless an input that stands instead of it is.
    pub required: bool,
    /// Whether it may be given several times, to add up.
    pub repeatable: bool,
    /// The least that it takes.
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub min: Option<Value>,
    /// The most that it takes.
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub max: Option<Value>,
    /// For a choice or a grade, everything that it takes.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<crate::schema::Any>))]
    pub choices: Vec<Value>,
    /// Words that stand for values.
    pub words: Fields<Value>,
    /// The inputs that may not be given with it.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub instead_of: Vec<Name>,
    /// The values that the rulebook's usual table runs over; empty if it is not in that table.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<crate::schema::Any>))]
    pub usual: Vec<Value>,
    /// A value that it takes.
    #[cfg_attr(feature = "schema", schema(value_type = crate::schema::Any))]
    pub example: Value,
}

/// What an input takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    /// A whole number.
    Whole,
    /// Any number.
    #[default]
    Number,
    /// Whole percentage points: `68` and `68%` are both 68.
    Percent,
    /// Yes or no.
    YesNo,
    /// One of the rulebook's grades.
    Grade,
    /// One of `choices`.
    Choice,
}
