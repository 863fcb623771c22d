//! An estimate or a maximum, in the user's own unit.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Number};

const LONGEST: usize = 100;

/// One number with the words or signs around it.
///
/// ```
/// # use howwell::{Amount, Number};
/// let doubled = |typed: &str| typed.parse().map(|of: Amount| of.times(&2.into()).to_string());
/// assert_eq!(doubled("1½ hours")?, "3 hours");
/// assert_eq!(doubled("$.75")?, "$1.5");
/// assert!(doubled("1 h 30").is_err() && doubled("1,200 gp").is_err());
/// # Ok::<(), howwell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    /// The number.
    pub size: Number,
    before: String,
    after: String,
}

impl Amount {
    /// So many of a unit that is written after the number.
    pub fn new(size: Number, unit: &str) -> Self {
        Self { size, before: String::new(), after: format!(" {unit}") }
    }

    /// What is written around the number.
    pub fn unit(&self) -> String {
        format!("{}{}", self.before.trim(), self.after.trim())
    }

    /// A share of this, in the same unit.
    #[must_use]
    pub fn times(&self, share: &Number) -> Self {
        Self { size: self.size.times(share), ..self.clone() }
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let text = typed.trim();
        let words = &text[..text.find(char::is_numeric).unwrap_or(text.len())];
        // A point before the figures is theirs, unless it ends a word, as in `Rs.200`.
        let before = words.strip_suffix('.').filter(|rest| !rest.ends_with(char::is_alphabetic));
        let (before, rest) = text.split_at(before.unwrap_or(words).len());
        let is_figure = |c: char| c.is_numeric() || matches!(c, '.' | '/' | '⁄' | ' ' | ',');
        let figures = &rest[..rest.find(|c| !is_figure(c)).unwrap_or(rest.len())];
        let (figures, after) = rest.split_at(figures.trim_end_matches([' ', '.', ',']).len());
        // One digit may close a unit, as in `m2`; any other starts a second amount, as in `1 h 30`.
        let unit = after.strip_suffix(['2', '3']).filter(|unit| unit.ends_with('m'));
        let is_one = !unit.unwrap_or(after).contains(|c: char| c.is_ascii_digit());
        match figures.parse() {
            Ok(size) if is_one && text.len() <= LONGEST => {
                Ok(Self { size, before: before.into(), after: after.into() })
            }
            _ => {
                let shown: String = text.chars().take(LONGEST).collect();
                let error = Error::input(format!("`{shown}` is not one number and its unit"));
                Err(error.hint("write it like `90 min`, `1.5 hours` or `$1200`"))
            }
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.before, self.size, self.after)
    }
}
