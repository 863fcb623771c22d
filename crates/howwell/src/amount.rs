//! An estimate or a maximum, in the user's own unit.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Number};

const LONGEST: usize = 100;

/// Spans of time in seconds, each with its name in full and then its short ones.
const SPANS: [(u32, &[&str]); 5] = [
    (1, &["second", "sec", "s"]),
    (60, &["minute", "min", "m"]),
    (3_600, &["hour", "hr", "h"]),
    (86_400, &["day", "d"]),
    (604_800, &["week", "wk", "w"]),
];

/// Spans that have no one length.
const LOOSE_SPANS: [&str; 5] = ["month", "year", "round", "turn", "estimate"];

/// One number with the words or signs around it.
///
/// ```
/// # use howwell::{Amount, Number};
/// let doubled = |typed: &str| typed.parse().map(|of: Amount| of.times(&2.into()).to_string());
/// assert_eq!(doubled("1½ hours")?, "3 hours");
/// assert_eq!(doubled("1 day")?, "2 days");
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

    /// A share of this, in the same unit.
    #[must_use]
    pub fn times(&self, share: &Number) -> Self {
        let size = self.size.times(share);
        let one = self.after.strip_suffix('s').unwrap_or(&self.after);
        let mut in_full = SPANS.iter().map(|(_, names)| names[0]).chain(LOOSE_SPANS);
        let after = match in_full.any(|name| one.trim_start() == name) {
            true if size == 1.into() => one.into(),
            true => format!("{one}s"),
            false => self.after.clone(),
        };
        Self { size, before: self.before.clone(), after }
    }

    /// How many of `other`'s units this is, if that can be known. A bare number is in those units.
    pub fn size_in_units_of(&self, other: &Self) -> Option<Number> {
        let (own, wanted) = (self.unit(), other.unit());
        if own.is_empty() || is_named(&own, &wanted) || is_named(&wanted, &own) {
            return Some(self.size.clone());
        }
        Some(self.size.times(&Number::ratio(seconds(&own)?.into(), seconds(&wanted)?.into())))
    }

    fn unit(&self) -> String {
        format!("{}{}", self.before.trim(), self.after.trim().trim_end_matches('.')).to_lowercase()
    }
}

/// Whether a unit is `name` or its plural. A lone letter has none: `ms` is not several `m`.
fn is_named(unit: &str, name: &str) -> bool {
    unit == name || (name.len() > 1 && unit.strip_suffix('s') == Some(name))
}

fn seconds(unit: &str) -> Option<u32> {
    let span = SPANS.iter().find(|(_, names)| names.iter().any(|name| is_named(unit, name)));
    span.map(|&(seconds, _)| seconds)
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
        // These leave part of the amount outside its number: `d6 hours`, `1 hour and a half`.
        let is_partial =
            matches!(before.rsplit(' ').next(), Some("d" | "D")) || after.contains(" and a ");
        match figures.parse() {
            Ok(size) if is_one && !is_partial && text.len() <= LONGEST => {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn amount(typed: &str) -> Amount {
        typed.parse().unwrap()
    }

    #[test]
    fn a_span_written_in_full_agrees_with_its_number() {
        let halves = [
            ("2 hours", "1 hour"),
            ("1 round", "0.5 rounds"),
            ("2 hrs", "1 hrs"),
            ("2 s", "1 s"),
            ("2 Tage", "1 Tage"),
        ];
        for (whole, half) in halves {
            assert_eq!(amount(whole).times(&Number::ratio(1, 2)).to_string(), half);
        }
    }

    #[test]
    fn an_amount_that_is_not_all_in_its_number_is_refused() {
        for typed in ["d6 hours", "about D4 days", "2d6 min", "1 hour and a half"] {
            assert!(typed.parse::<Amount>().is_err(), "{typed}");
        }
    }

    #[test]
    fn sizes_are_given_in_another_unit_only_where_that_is_certain() {
        let size = |typed, other| amount(typed).size_in_units_of(&amount(other));
        assert_eq!(size("30 s", "10 min"), Some(Number::ratio(1, 2)));
        assert_eq!(size("1½ Hours", "10 mins."), Some(90.into()));
        assert_eq!(size("2 weeks", "1 day"), Some(14.into()));
        assert_eq!(size("45", "10 min"), Some(45.into()));
        assert_eq!(size("6 shifts", "1 shift"), Some(6.into()));
        assert_eq!(size("1 shift", "2 shifts"), Some(1.into()));
        for (typed, other) in
            [("2 months", "9 m"), ("2 ms", "9 m"), ("2 s", "9"), ("2 h", "1 turn")]
        {
            assert_eq!(size(typed, other), None, "{typed} in {other}");
        }
    }
}
