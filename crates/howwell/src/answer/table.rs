//! Tables to print: one worked out from a move, and a rulebook's own as its file has them.

use serde::{Deserialize, Serialize};

use super::Band;
use crate::{Fields, Name, Value};

/// A Resolution Table: what earns each grade at every setting of some inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Table {
    /// `RULEBOOK.MOVE`, or the dice expression.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// The rulebook's title.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub title: Name,
    /// Whose game it is.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub credit: Name,
    /// The inputs that are the same in every row, as understood.
    pub inputs: Fields<Value>,
    /// As [`Odds::idle`](super::Odds::idle).
    #[serde(skip)]
    pub idle: Vec<Name>,
    /// The inputs that vary: none, one or two. The last changes fastest.
    pub axes: Vec<Axis>,
    /// The result that is tabled: `grade` if the move gives one, or else its first.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub result: Name,
    /// The die, if the move rolls just one and gives a grade. The table is then of rolls, in the
    /// columns that are successes; otherwise it is of chances, in every column.
    pub die: Option<TableDie>,
    /// Every grade, best first, or else every value that the result takes.
    pub columns: Vec<Column>,
    /// One for each setting of the axes, ascending.
    pub rows: Vec<TableRow>,
    /// Sentences to print under it, such as what a roll earns in every row.
    pub notes: Vec<String>,
}

/// An input that varies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Axis {
    /// Its name. The second party's are written `vs.NAME`.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// What it is.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub about: Name,
    /// Its values, in order.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<crate::schema::Any>))]
    pub values: Vec<Value>,
    /// Each value as the rulebook would print it, such as `1/4` or `+X`.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<String>))]
    pub labels: Vec<Name>,
}

/// The one die of a table of rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TableDie {
    /// Its faces run from 1 to this.
    pub sides: u32,
    /// Whether low rolls are the good ones. If not, a player wants each cell's `lowest`.
    pub low_is_good: bool,
}

/// A grade, or a value of a result that is no grade.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Column {
    /// The grade or value.
    #[cfg_attr(feature = "schema", schema(value_type = crate::schema::Any))]
    pub value: Value,
    /// For a grade, whether it is a success, if the rulebook says.
    pub success: Option<bool>,
    /// For a grade, what it means.
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub means: Option<Name>,
    /// For a grade, its stakes and readings as the rulebook writes them, such as `80%` or `+2`.
    pub readings: Fields<Value>,
}

/// One setting of a table's axes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TableRow {
    /// The value of each axis.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<crate::schema::Any>))]
    pub at: Vec<Value>,
    /// One for each column.
    pub cells: Vec<TableCell>,
    /// In a table of rolls, the grade that each face earns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<Band>,
}

/// What it takes to get one grade at one setting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TableCell {
    /// Its chance, from 0 to 1.
    pub p: f64,
    /// In a table of rolls, the lowest that earns it, if any does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lowest: Option<u32>,
    /// In a table of rolls, the highest that earns it, if any does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub highest: Option<u32>,
}

/// A rulebook's own tables, as its file has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct WrittenTables {
    /// The rulebook's name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// Its title.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub title: Name,
    /// Whose game it is.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub credit: Name,
    /// Those asked for, or else all: the largest first, and the grades last.
    pub tables: Vec<WrittenTable>,
}

/// One table of a rule file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct WrittenTable {
    /// Its name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// The header and then each row, every cell as it is spelt.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Vec<String>>))]
    pub rows: Vec<Vec<Name>>,
}
