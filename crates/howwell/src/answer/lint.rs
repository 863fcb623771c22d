//! What looks wrong in a rulebook.

use serde::{Deserialize, Serialize};

use crate::{Fields, Name, Place, Value};

/// What `lint` found, and how hard it looked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct LintReport {
    /// The rulebook's name.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// In the order of their lines. Those that the file allows are here only if all were asked for.
    pub findings: Vec<Finding>,
    /// How many findings the file allows.
    pub allowed: usize,
    /// What was tried of each move.
    pub coverage: Vec<Coverage>,
}

/// One thing that looks wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Finding {
    /// What sort of thing it is.
    pub kind: FindingKind,
    /// The grade, table, input, function or move that it is about.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub subject: Name,
    /// For flat steps, the input's values that they lie between, such as `16..18`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>))]
    pub stretch: Option<Name>,
    /// What is wrong, in the game's terms.
    pub message: String,
    /// Where in the rule text it is.
    #[serde(flatten)]
    pub place: Place,
    /// A question that shows it.
    pub example: Option<Example>,
    /// The file's reason for allowing it. Without one, `allow KIND SUBJECT "reason"` would.
    pub allowed: Option<String>,
}

/// The sorts of [`Finding`], by the names that `allow` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// A grade that can never happen.
    Impossible,
    /// Rolls that get no grade.
    Ungraded,
    /// A line of a `when` or a row of a table that earlier ones leave nothing for.
    Shadowed,
    /// Cells of a table that go against the run of their row or column.
    OutOfOrder,
    /// Cells of a table that never decide a roll.
    DeadCell,
    /// A check that goes worse with more of its main input.
    Inverted,
    /// A better input or roll that gives a worse result.
    Reversal,
    /// A step of an input that changes nothing.
    Flat,
    /// A step of an input that changes far more than those beside it.
    Cliff,
    /// An `allow` that allows nothing.
    UnusedAllow,
}

/// A question that shows a [`Finding`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Example {
    /// The move's name within the rulebook.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// Its inputs, as a request takes them. One may be a sweep, such as `3,4`.
    pub inputs: Fields<Value>,
    /// The faces to roll. With none, it is the odds that show it.
    pub dice: Vec<u32>,
    /// Whether the GM takes the calls.
    pub call: bool,
    /// All that as a command, without the leading `howwell`.
    pub command: String,
}

/// What was tried of one move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Coverage {
    /// The move's name within the rulebook.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub name: Name,
    /// How many settings of its inputs.
    pub settings: usize,
    /// How many rolls, over all of those.
    pub rolls: usize,
    /// Whether that was every way that the dice can fall at each setting, and not a sample.
    pub every_roll: bool,
    /// Which values of which inputs, and how they were combined, in words.
    pub tried: String,
}

impl LintReport {
    /// Whether everything that was found is allowed.
    pub fn is_clean(&self) -> bool {
        self.findings.iter().all(|finding| finding.allowed.is_some())
    }
}

impl FindingKind {
    /// Every sort.
    pub const ALL: [Self; 10] = [
        Self::Impossible,
        Self::Ungraded,
        Self::Shadowed,
        Self::OutOfOrder,
        Self::DeadCell,
        Self::Inverted,
        Self::Reversal,
        Self::Flat,
        Self::Cliff,
        Self::UnusedAllow,
    ];

    /// Its name in JSON and after `allow`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Impossible => "impossible",
            Self::Ungraded => "ungraded",
            Self::Shadowed => "shadowed",
            Self::OutOfOrder => "out-of-order",
            Self::DeadCell => "dead-cell",
            Self::Inverted => "inverted",
            Self::Reversal => "reversal",
            Self::Flat => "flat",
            Self::Cliff => "cliff",
            Self::UnusedAllow => "unused-allow",
        }
    }
}
