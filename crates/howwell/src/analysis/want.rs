//! What `find` is asked for.
//!
//! ```text
//! want    = measure COMPARISON NUMBER
//! measure = "success" | "failure" | ["mean"] RESULT
//!         | [RESULT ["=" | ">=" | "<="]] VALUE ["+" | "or" ("better" | "worse" | "more" | "less")]
//! ```

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::mem::discriminant;

use super::measure::Order;
use super::{difference, figure};
use crate::answer::{Measure, MeasureKind, Odds, ResultKind, ResultOdds};
use crate::{Error, Name, Number, Result, Value, typed};

const EXAMPLES: &str =
    "write it as in `success >= 75%`, `GRADE or better >= 25%` or `mean RESULT <= 2`";

/// Each way to write a comparison, longest first, with its plain spelling and the orders it takes.
const COMPARISONS: [(&str, &str, &[Ordering]); 10] = [
    (" at least ", ">=", &[Greater, Equal]),
    (" at most ", "<=", &[Less, Equal]),
    (">=", ">=", &[Greater, Equal]),
    ("<=", "<=", &[Less, Equal]),
    ("==", "=", &[Equal]),
    ("≥", ">=", &[Greater, Equal]),
    ("≤", "<=", &[Less, Equal]),
    (">", ">", &[Greater]),
    ("<", "<", &[Less]),
    ("=", "=", &[Equal]),
];

/// What orders values. A lower number, or a grade with a lower number in its name, may be the better.
#[derive(Clone, Copy, PartialEq, Eq)]
enum By {
    Merit,
    Size,
    Either,
}

const ENDINGS: [(&str, (MeasureKind, By)); 7] = [
    ("+", (MeasureKind::AtLeast, By::Either)),
    (" or better", (MeasureKind::AtLeast, By::Merit)),
    (" or more", (MeasureKind::AtLeast, By::Size)),
    (" or higher", (MeasureKind::AtLeast, By::Size)),
    (" or worse", (MeasureKind::AtMost, By::Merit)),
    (" or less", (MeasureKind::AtMost, By::Size)),
    (" or lower", (MeasureKind::AtMost, By::Size)),
];

pub(super) struct Want {
    pub measure: Measure,
    pub target: f64,
    sign: &'static str,
    orders: &'static [Ordering],
}

impl Want {
    /// `sample` is the move's odds at any point, which show what its results are. None if it does
    /// not show which result is meant, since the value cannot happen there.
    pub fn read(typed: &str, sample: &Odds, order: &Order) -> Result<Option<Self>> {
        let text = crate::number::plain(typed).split_whitespace().collect::<Vec<_>>().join(" ");
        let Some((measure, (_, sign, orders), target)) = at_last_comparison(&text) else {
            return Err(Error::input("say what is wanted, and how much of it").hint(EXAMPLES));
        };
        let Some(measure) = read_measure(measure, sample, order)? else { return Ok(None) };
        let mut number = target.parse::<Number>().map_err(|error| error.hint(EXAMPLES))?.to_f64();
        if measure.kind != MeasureKind::Mean {
            // No chance is above 1, so a bare 75 is 75%.
            number /= if number > 1.0 && !target.ends_with('%') { 100.0 } else { 1.0 };
            if !(0.0..=1.0).contains(&number) {
                return Err(Error::input(format!("a chance is from 0% to 100%, not `{target}`")));
            }
        }
        Ok(Some(Self { measure, target: number, sign, orders }))
    }

    pub fn is_met_by(&self, figure: f64) -> bool {
        difference(figure, self.target)
            .partial_cmp(&0.0)
            .is_some_and(|it| self.orders.contains(&it))
    }

    pub fn describe(&self) -> String {
        format!("{} {} {}", self.measure.label, self.sign, figure(self.target, self.measure.share))
    }
}

type Comparison = (&'static str, &'static str, &'static [Ordering]);

fn at_last_comparison(text: &str) -> Option<(&str, Comparison, &str)> {
    let lower = text.to_ascii_lowercase();
    let found = COMPARISONS.into_iter().filter_map(|it| Some((lower.rfind(it.0)?, it)));
    let (at, comparison) =
        found.max_by_key(|(at, (written, ..))| (at + written.len(), written.len()))?;
    Some((text[..at].trim(), comparison, text[at + comparison.0.len()..].trim()))
}

fn result<'a>(sample: &'a Odds, typed: &str) -> Option<(&'a Name, &'a ResultOdds)> {
    sample.results.iter().find(|(name, _)| typed::same(typed, name))
}

fn read_measure(text: &str, sample: &Odds, order: &Order) -> Result<Option<Measure>> {
    let lower = text.to_ascii_lowercase().replace(['(', ')'], " ");
    if let Some(name) = lower.strip_prefix("mean ") {
        let name = name.trim_start().strip_prefix("of ").unwrap_or(name);
        let numbers = || sample.results.iter().filter(|(_, odds)| odds.mean.is_some());
        let named = numbers().find(|(own, _)| typed::same(name, own));
        return named.map(|number| Some(mean(number))).ok_or_else(|| {
            let error =
                Error::input(format!("{} has no number `{}` to average", sample.name, name.trim()));
            error.suggest(name.trim(), numbers().map(|(name, _)| name))
        });
    }
    // In lower case these are never grades, though a rulebook may have a Success and a Failure.
    let is_grade = text != lower && order.names().contains(&text);
    for succeeds in [true, false] {
        let measure = Measure::success(succeeds);
        if typed::same(text, &measure.label) && !is_grade && measure.read(sample, order).is_some() {
            return Ok(Some(measure));
        }
    }
    match result(sample, text).filter(|_| !is_grade) {
        Some(number @ (_, ResultOdds { mean: Some(_), .. })) => Ok(Some(mean(number))),
        Some((name, odds)) if odds.rows.iter().all(|row| row.value.as_bool().is_some()) => {
            Ok(Some(Measure::chance(MeasureKind::Chance, name, true.into())))
        }
        _ => read_chance(text, sample, order),
    }
}

/// The chance of a value, or of it and all those beyond it.
fn read_chance(text: &str, sample: &Odds, order: &Order) -> Result<Option<Measure>> {
    let lower = text.to_ascii_lowercase();
    let (text, reach) = match ENDINGS.into_iter().find(|(ending, _)| lower.ends_with(ending)) {
        Some((ending, reach)) => (text[..text.len() - ending.len()].trim(), Some(reach)),
        None => (text, None),
    };
    let by_size = |kind| Some((kind, By::Size));
    let (name, reach, value) = match (at_last_comparison(text), text.split_once(' ')) {
        (Some((name, (_, "=", _), value)), _) => (Some(name), reach, value),
        (Some((name, (_, ">=", _), value)), _) => {
            (Some(name), by_size(MeasureKind::AtLeast), value)
        }
        (Some((name, (_, "<=", _), value)), _) => (Some(name), by_size(MeasureKind::AtMost), value),
        (_, Some((name, value))) if result(sample, name).is_some() => (Some(name), reach, value),
        _ => (None, reach, text),
    };
    let unknown = |typed: &str| {
        let shown = crate::error::shortened(typed);
        let error =
            Error::input(format!("{} has no result, grade or outcome `{shown}`", sample.name));
        let results = sample.results.names().map(Name::as_str);
        error.suggest(typed, results.chain(order.names()))
    };
    let named = order.names().into_iter().find(|name| typed::same(value, name)).map(Value::from);
    let mut shown = sample.results.iter().flat_map(|(_, odds)| &odds.rows).map(|row| &row.value);
    let shown = shown.find(|own| own.as_str().is_some_and(|own| typed::same(value, own)));
    let plain =
        || value.parse().ok().map(Value::Number).or(typed::truth(&value.into()).map(Value::Bool));
    let value = named.or(shown.cloned()).or_else(plain).ok_or_else(|| unknown(value))?;
    let kind = match reach {
        Some((kind, by)) => check_order(&value, by, order).map(|()| kind)?,
        None => MeasureKind::Chance,
    };

    let having = |fits: &dyn Fn(&Value) -> bool| {
        sample.results.iter().find(|(_, odds)| odds.rows.iter().any(|row| fits(&row.value)))
    };
    let holder = match (name, &value) {
        (Some(name), _) => Some(result(sample, name).ok_or_else(|| unknown(name))?),
        (None, Value::Text(_)) => result(sample, "grade")
            .filter(|_| order.is_grade(&value))
            .or(having(&|own| *own == value)),
        (None, _) => {
            let is_alike = |own: &Value| discriminant(own) == discriminant(&value);
            Some(having(&is_alike).ok_or_else(|| unknown(text))?)
        }
    };
    Ok(holder.map(|(name, _)| Measure::chance(kind, name, value)))
}

fn check_order(value: &Value, by: By, order: &Order) -> Result<()> {
    match (value.as_number().is_some(), order.is_grade(value), by) {
        (true, _, By::Merit) => Err(Error::input("a better number may be a higher or a lower one")
            .hint("write `or more` or `or less`")),
        (_, true, By::Size) => Err(Error::input("a grade is neither more nor less than another")
            .hint("write `or better` or `or worse`")),
        (false, false, _) => Err(Error::input(format!("`{value}` has no place in an order"))
            .hint("ask for it alone, or declare `grades`")),
        _ => Ok(()),
    }
}

fn mean((name, odds): (&Name, &ResultOdds)) -> Measure {
    Measure::mean(name, odds.kind == ResultKind::Share)
}
