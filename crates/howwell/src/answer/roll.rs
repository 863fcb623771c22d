//! A roll and its story.

use serde::{Deserialize, Serialize};

use crate::{Fields, Name, Value};

/// One roll of a move, with everything that the GM knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Roll {
    /// `RULEBOOK.MOVE`, or the dice expression.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "schema", schema(value_type = String, required))]
    pub name: Name,
    /// The rulebook's title.
    #[cfg_attr(feature = "schema", schema(value_type = String, required))]
    pub title: Name,
    /// The inputs as understood, defaults included; the second party's are under `vs`.
    #[cfg_attr(feature = "schema", schema(required))]
    pub inputs: Fields<Value>,
    /// As [`Odds::idle`](super::Odds::idle).
    #[serde(skip)]
    pub idle: Vec<Name>,
    /// Whether the request gave its dice or its seed, and so could have chosen how it went.
    #[serde(skip)]
    pub is_chosen: bool,
    /// Replays this roll, if the dice were ours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// Every die, in the order rolled.
    #[cfg_attr(feature = "schema", schema(required))]
    pub dice: Vec<Die>,
    /// Each call that was the GM's to make.
    #[cfg_attr(feature = "schema", schema(required))]
    pub calls: Vec<Call>,
    /// The move's results, with the staked reading and no other.
    #[cfg_attr(feature = "schema", schema(required))]
    pub results: Fields<Value>,
    /// What the result called `grade` means.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub means: Option<Name>,
    /// The reading that was at stake.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub stake: Option<Name>,
    /// The readings that could have been staked, when none was.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub stakes: Vec<Name>,
    /// The readings among `results`, worded for the table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
    /// What a penalty had already bought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid: Option<Paid>,
    /// For a hidden roll, all that the players may be told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<Fields<Value>>,
    /// The same, worded for the table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub told: Vec<Reading>,
    /// For a move that rolls one die, the grade that each face earns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<Band>,
    /// What happened, in order.
    #[cfg_attr(feature = "schema", schema(required))]
    pub story: Vec<Event>,
    /// How many events a very long story leaves out at its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub untold: Option<usize>,
}

/// A hidden roll as the players may see it. It has no place for the truth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Told {
    /// `RULEBOOK.MOVE`.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// The rulebook's title.
    #[serde(skip)]
    pub title: Name,
    /// The staked reading, disguised if the roll failed.
    pub players: Fields<Value>,
    /// The same, worded for the table.
    #[serde(skip)]
    pub readings: Vec<Reading>,
}

impl Roll {
    /// All of this roll that the players may see if it is hidden.
    pub fn for_players(&self) -> Told {
        let players = self.players.clone().unwrap_or_default();
        let (name, title) = (self.name.clone(), self.title.clone());
        Told { name, title, players, readings: self.told.clone() }
    }
}

/// One die as it fell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Die {
    /// How many sides it has.
    pub sides: u32,
    /// The side that came up, from 1.
    pub face: u32,
    /// What is written on that side, if the die has faces of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub shows: Option<Value>,
    /// Whether the rule kept other dice and not this one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

/// A question that the rule leaves to the GM.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Call {
    /// The question.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub question: Name,
    /// How it was answered.
    pub taken: bool,
    /// The results had the GM answered the other way; absent if that needs other dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub otherwise: Option<Fields<Value>>,
}

/// What a grade is worth by one measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Reading {
    /// The measure.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// Its value.
    #[cfg_attr(feature = "schema", schema(value_type = crate::schema::Any))]
    pub value: Value,
    /// The value as the rulebook writes it, such as `200%` or `+2`.
    pub text: String,
    /// What the measure is, in the rulebook's words.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub about: Name,
    /// The value in the user's units, such as `20 min`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<String>,
}

/// A way of doing the task that a penalty bought before the roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Paid {
    /// The reading that was bought.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub reading: Name,
    /// "done that way" or "could not do it that way"; absent for a move that has no success.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub verdict: Option<Name>,
}

/// A run of faces that earn the same grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Band {
    /// The grade.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub grade: Name,
    /// Whether it is a success.
    pub success: bool,
    /// The lowest face.
    pub from: u32,
    /// The highest face.
    pub to: u32,
}

/// One thing that happened during a roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// The rule explained something.
    Note(String),
    /// These dice were rolled together.
    Dice(Vec<Die>),
    /// Another move was made.
    Move(Step),
}

/// A move made in the course of another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Step {
    /// The move.
    #[cfg_attr(feature = "schema", schema(value_type = String, required))]
    pub name: Name,
    /// The check input that it was rolled for, such as `attack`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub role: Option<Name>,
    /// Its inputs, leaving out whole checks and any at their defaults.
    #[cfg_attr(feature = "schema", schema(required))]
    pub inputs: Fields<Value>,
    /// What happened in it.
    #[cfg_attr(feature = "schema", schema(required, no_recursion))]
    pub story: Vec<Event>,
    /// If it rolled one die, the grade that each face earns. Only a story's first few have them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<Band>,
    /// Its results, with `success` and without readings.
    #[cfg_attr(feature = "schema", schema(required))]
    pub results: Fields<Value>,
    /// What its grade means.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub means: Option<Name>,
}
