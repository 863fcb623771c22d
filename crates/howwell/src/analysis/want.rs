//! What `find` is asked for.
//!
//! ```text
//! want    = measure COMPARISON NUMBER
//! measure = "success" | "failure" | ["mean"] RESULT
//!         | [RESULT ["=" | ">=" | "<="]] VALUE ["+" | "or" ("better" | "worse" | "more" | "less")]
//! ```

use std::cmp::Ordering::{self, Equal, Greater, Less};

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

const ENDINGS: [(&str, MeasureKind); 7] = [
    ("+", MeasureKind::AtLeast),
    (" or better", MeasureKind::AtLeast),
    (" or more", MeasureKind::AtLeast),
    (" or higher", MeasureKind::AtLeast),
    (" or worse", MeasureKind::AtMost),
    (" or less", MeasureKind::AtMost),
    (" or lower", MeasureKind::AtMost),
];

pub(super) struct Want {
    pub measure: Measure,
    pub target: f64,
    sign: &'static str,
    orders: &'static [Ordering],
}

impl Want {
    /// `sample` is the move's odds at any point, which show what its results are.
    pub fn read(typed: &str, sample: &Odds, order: &Order) -> Result<Self> {
        let text = crate::number::plain(typed).split_whitespace().collect::<Vec<_>>().join(" ");
        let Some((measure, (_, sign, orders), target)) = at_last_comparison(&text) else {
            return Err(Error::input("say what is wanted, and how much of it").hint(EXAMPLES));
        };
        let measure = read_measure(measure, sample, order)?;
        let mut number = target.parse::<Number>().map_err(|error| error.hint(EXAMPLES))?.to_f64();
        if measure.kind != MeasureKind::Mean {
            // No chance is above 1, so a bare 75 is 75%.
            number /= if number > 1.0 && !target.ends_with('%') { 100.0 } else { 1.0 };
            if !(0.0..=1.0).contains(&number) {
                return Err(Error::input(format!("a chance is from 0% to 100%, not `{target}`")));
            }
        }
        Ok(Self { measure, target: number, sign, orders })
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

fn read_measure(text: &str, sample: &Odds, order: &Order) -> Result<Measure> {
    let result = |typed: &str| sample.results.iter().find(|(name, _)| typed::same(typed, name));
    let lower = text.to_ascii_lowercase().replace(['(', ')'], " ");
    if let Some(name) = lower.strip_prefix("mean ") {
        let name = name.trim_start().strip_prefix("of ").unwrap_or(name);
        let numbers = || sample.results.iter().filter(|(_, odds)| odds.mean.is_some());
        return numbers().find(|(own, _)| typed::same(name, own)).map(mean).ok_or_else(|| {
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
            return Ok(measure);
        }
    }
    match result(text).filter(|_| !is_grade) {
        Some(number @ (_, ResultOdds { mean: Some(_), .. })) => return Ok(mean(number)),
        Some((name, odds)) if odds.rows.iter().all(|row| row.value.as_bool().is_some()) => {
            return Ok(Measure::chance(MeasureKind::Chance, name, true.into()));
        }
        _ => {}
    }

    let ending = ENDINGS.into_iter().find(|(ending, _)| lower.ends_with(ending));
    let (text, kind) = ending.map_or((text, MeasureKind::Chance), |(ending, kind)| {
        (text[..text.len() - ending.len()].trim(), kind)
    });
    let (name, kind, value) = match (at_last_comparison(text), text.split_once(' ')) {
        (Some((name, (_, "=", _), value)), _) => (Some(name), kind, value),
        (Some((name, (_, ">=", _), value)), _) => (Some(name), MeasureKind::AtLeast, value),
        (Some((name, (_, "<=", _), value)), _) => (Some(name), MeasureKind::AtMost, value),
        (_, Some((name, value))) if result(name).is_some() => (Some(name), kind, value),
        _ => (None, kind, text),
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

    let has = |odds: &ResultOdds| odds.rows.iter().any(|row| row.value == value);
    let is_alike = |odds: &ResultOdds| {
        odds.rows
            .iter()
            .any(|row| std::mem::discriminant(&row.value) == std::mem::discriminant(&value))
    };
    let (name, _) = match name {
        Some(name) => result(name).ok_or_else(|| unknown(name))?,
        None => {
            let holder =
                sample.results.iter().find(|(_, odds)| value.as_str().is_some() && has(odds));
            let holder = holder.or(sample.results.iter().find(|(_, odds)| is_alike(odds)));
            holder.ok_or_else(|| unknown(text))?
        }
    };
    Ok(Measure::chance(kind, name, value))
}

fn mean((name, odds): (&Name, &ResultOdds)) -> Measure {
    Measure::mean(name, odds.kind == ResultKind::Share)
}
