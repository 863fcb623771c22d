//! The one question type behind the command line, `batch`, HTTP and JavaScript.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Fields, Value};

/// A question for [`Engine::answer`](crate::Engine::answer).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// What is asked.
    pub verb: Verb,
    /// `RULEBOOK`, `RULEBOOK.MOVE`, a file's path or a dice expression. With `source`, the name of
    /// one of its moves, or nothing.
    #[serde(rename = "move", skip_serializing_if = "String::is_empty")]
    pub target: String,
    /// Which of a file's moves is meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<String>,
    /// Rule text, in place of a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Numbers, or text as typed. A list is an input given several times, `vs` holds the second
    /// party's inputs, and text such as `1..20` or `0,4,8` sweeps the odds.
    #[serde(skip_serializing_if = "Fields::is_empty")]
    pub inputs: Fields<Value>,
    /// The faces rolled, in the order that the rule rolls them. All must be used. For a die with
    /// faces of its own, text is what it shows and a number is which side is up, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<Vec<crate::schema::Any>>))]
    pub dice: Option<Vec<Value>>,
    /// A whole number or text. The same seed always gives the same dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub seed: Option<Value>,
    /// The one reading to give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stake: Option<String>,
    /// The estimate or maximum that the reading is a share of, such as `10 min`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::Any>))]
    pub of: Option<Value>,
    /// A reading that a penalty has already bought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid: Option<String>,
    /// Also say what the players may be told.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "crate::typed::yes_or_no")]
    pub hidden: bool,
    /// Who will see a hidden roll's answer.
    #[serde(skip_serializing_if = "is_default")]
    pub audience: Audience,
    /// Whether the GM takes the calls that the rule leaves open.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "crate::typed::yes_or_no")]
    pub call: bool,
    /// Give fractions as well as decimals.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "crate::typed::yes_or_no")]
    pub exact: bool,
    /// The results wanted; the others are not computed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// Show the rule text with everything that it extends or uses, so that it needs nothing else.
    #[serde(skip_serializing_if = "is_default")]
    pub whole: bool,
    /// Roll this many times and tally the results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<u64>,
    /// For `table`: give the rulebook's own tables as its file has them. `only` picks among them.
    #[serde(skip_serializing_if = "is_default")]
    pub as_written: bool,
    /// For `compare`: the other sides.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schema(value_type = Vec<crate::schema::SideOrName>))]
    pub with: Vec<Side>,
    /// For `convert`: the move whose nearest check is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<crate::schema::SideOrName>))]
    pub to: Option<Side>,
    /// For `find`: what is wanted, such as `success >= 75%` or `mean time <= 2`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub want: Option<String>,
    /// For `find`: give the last point that satisfies it, not the first.
    #[serde(skip_serializing_if = "is_default")]
    pub last: bool,
    /// For `lint`: also give the findings that the file allows.
    #[serde(skip_serializing_if = "is_default")]
    pub all: bool,
}

/// Another move, to compare with or convert to. In JSON its name alone will do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Side {
    /// As a request's `move`.
    #[serde(rename = "move", skip_serializing_if = "String::is_empty")]
    pub target: String,
    /// Which of a file's moves is meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<String>,
    /// Rule text, in place of a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Its own inputs, which are searched for the nearest chance of success; those left out run
    /// over their usual values. Without this, a side of a comparison shares the request's inputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Fields<Value>>,
}

impl Side {
    /// A move with no inputs of its own.
    pub fn new(target: impl Into<String>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }
}

impl Serialize for Side {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for Side {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct NameOrObject;

        impl<'de> Visitor<'de> for NameOrObject {
            type Value = Side;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a move's name, or an object with its `move` and `inputs`")
            }

            fn visit_str<E>(self, name: &str) -> Result<Side, E> {
                Ok(Side::new(name))
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Side, A::Error> {
                Side::deserialize(MapAccessDeserializer::new(fields))
            }
        }

        from.deserialize_any(NameOrObject)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The questions that can be asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    /// Roll the move.
    #[default]
    Roll,
    /// The chance of each of its results.
    Odds,
    /// Every rulebook, or the one named, with its moves and inputs.
    List,
    /// A rulebook's text.
    Show,
    /// Run a rule file's `expect` lines.
    Test,
    /// The Resolution Table of a move, or a rulebook's own tables.
    Table,
    /// Moves side by side.
    Compare,
    /// The nearest check of another rulebook.
    Convert,
    /// The first point of a sweep that gives what is wanted.
    Find,
    /// What looks wrong in a rulebook.
    Lint,
}

/// Who an answer is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    /// Sees everything.
    #[default]
    Gm,
    /// Sees only what a hidden roll may tell.
    Players,
}

impl Request {
    /// A question about a move, with no inputs or options yet.
    pub fn new(verb: Verb, target: impl Into<String>) -> Self {
        Self { verb, target: target.into(), ..Self::default() }
    }

    /// Adds an input.
    #[must_use]
    pub fn input(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.inputs.push(name, value);
        self
    }
}
