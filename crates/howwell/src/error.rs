//! What can go wrong, as data that every interface can show in its own way.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Error {
    /// Whose mistake it is.
    pub kind: ErrorKind,
    /// What is wrong, in the game's terms.
    pub message: String,
    /// What to do about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// Where in the rule text it is.
    #[serde(flatten)]
    #[cfg_attr(feature = "schema", schema(value_type = crate::schema::MaybePlace, inline))]
    pub place: Option<Box<Place>>,
    /// The die to roll next, when the faces given ran out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<Needs>,
    /// The part of its budget that a question ran out of. With more, it might be answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<Resource>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum ErrorKind {
    /// An unknown name, a bad or missing value, or inputs that contradict each other.
    Input,
    /// The faces given ran out.
    Dice,
    /// The rule text or dice expression is wrong.
    Rules,
    /// The game's rules forbid it.
    Refused,
    /// Past a documented limit, or a loop that can never end.
    Limit,
}

/// What a [`Budget`](crate::Budget) rations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    /// Time by the clock, or steps of work.
    Time,
    /// Bytes held at once.
    Memory,
}

/// A stretch of one line of rule text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Place {
    /// The rulebook's name or the file's path.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// How many characters are at fault.
    pub width: usize,
    /// The text of the line, cut short after the fault if it is very long.
    pub excerpt: String,
}

/// A die that the host must roll before the move can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Needs {
    /// Its faces run from 1 to this.
    pub sides: u32,
}

impl Error {
    /// An error with no hint or place yet.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None, place: None, needs: None, budget: None }
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An error of kind [`ErrorKind::Rules`].
    pub fn rules(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Rules, message)
    }

    /// An error of kind [`ErrorKind::Refused`].
    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    /// An error of kind [`ErrorKind::Limit`].
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// The host's [`Sources`](crate::Sources) were asked for a file, and read none.
    pub fn unread_file(path: &str) -> Self {
        Self::input(format!("`{path}` is a file, and files are not read here"))
    }

    /// The question has used up its `allowance` of something, such as "2 s".
    pub fn over_budget(resource: Resource, allowance: impl fmt::Display) -> Self {
        let what = match resource {
            Resource::Time => "time",
            Resource::Memory => "memory",
        };
        let error = Self::limit(format!("this needs more {what} than its budget of {allowance}"));
        Self { budget: Some(resource), ..error }
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Hints at the known name that `typed` most resembles, or else lists the first few.
    #[must_use]
    pub fn suggest(self, typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        const LISTED: usize = 16;
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
        match nearest(typed, &known) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None if known.is_empty() => self,
            None => {
                let more = if known.len() > LISTED { ", ..." } else { "" };
                let listed = known[..known.len().min(LISTED)].join(", ");
                self.hint(format!("choose from {listed}{more}"))
            }
        }
    }
}

/// As much of what was typed as a message should repeat.
pub(crate) fn shortened(typed: &str) -> &str {
    &typed[..typed.floor_char_boundary(60)]
}

/// The one name that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(typed: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let allowed = typed.chars().count().div_ceil(4);
    let slips = |name: &str| strsim::osa_distance(&typed, &name.to_lowercase());
    let fewest = known.iter().map(|name| slips(name.as_ref())).min()?;
    let mut closest = known.iter().map(AsRef::as_ref).filter(|name| slips(name) == fewest);
    closest.next().filter(|_| fewest <= allowed && closest.next().is_none())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}:{}:{}: ", place.file, place.line, place.column)?;
        }
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Error {}
