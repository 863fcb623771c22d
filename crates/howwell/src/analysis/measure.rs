//! Reading one number from a move's odds.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smol_str::{ToSmolStr, format_smolstr};

use crate::answer::{Measure, MeasureKind, Odds, ResultOdds, Row};
use crate::program::{Program, Symbol, SymbolKind};
use crate::{Error, Name, Result, Value};

/// The order of a program's values: numbers ascending, yes before no, grades best first and then
/// outcomes as declared.
pub(super) struct Order<'p>(FxHashMap<&'p str, (bool, Symbol)>);

impl<'p> Order<'p> {
    pub fn of(program: &'p Program) -> Self {
        let mut ranks = FxHashMap::default();
        for symbol in program.symbols.iter() {
            let kind = program.symbols.kind(symbol);
            if kind != SymbolKind::Text {
                let name = program.symbols.name(symbol).as_str();
                ranks.entry(name).or_insert((kind == SymbolKind::Outcome, symbol));
            }
        }
        Self(ranks)
    }

    /// Every grade and outcome, in order.
    pub fn names(&self) -> Vec<&'p str> {
        let mut names: Vec<&str> = self.0.keys().copied().collect();
        names.sort_by_key(|name| self.0[name]);
        names
    }

    pub fn is_grade(&self, value: &Value) -> bool {
        value.as_str().and_then(|name| self.0.get(name)).is_some_and(|&(is_outcome, _)| !is_outcome)
    }

    pub fn compare(&self, a: &Value, b: &Value) -> Ordering {
        let rank = |value: &Value| value.as_str().and_then(|name| self.0.get(name));
        match (a, b) {
            (Value::Bool(a), Value::Bool(b)) => b.cmp(a),
            _ => rank(a).cmp(&rank(b)).then_with(|| a.cmp(b)),
        }
    }

    /// Whether `a` is more or better than `b`.
    fn merit(&self, a: &Value, b: &Value) -> Ordering {
        let order = self.compare(a, b);
        if b.as_number().is_some() { order } else { order.reverse() }
    }
}

impl Measure {
    /// The chance of success, or of failure.
    pub(super) fn success(succeeds: bool) -> Self {
        let label = if succeeds { "success" } else { "failure" };
        Self {
            label: label.into(),
            ..Self::chance(MeasureKind::Chance, &"success".into(), succeeds.into())
        }
    }

    pub(super) fn chance(kind: MeasureKind, result: &Name, value: Value) -> Self {
        let of = if result == "grade" {
            value.to_smolstr()
        } else {
            format_smolstr!("{result} {value}")
        };
        let label = match (kind, value.as_number()) {
            (MeasureKind::AtLeast, Some(_)) => format_smolstr!("{of} or more"),
            (MeasureKind::AtLeast, None) => format_smolstr!("{of} or better"),
            (MeasureKind::AtMost, Some(_)) => format_smolstr!("{of} or less"),
            (MeasureKind::AtMost, None) => format_smolstr!("{of} or worse"),
            (MeasureKind::Split, _) => format_smolstr!("{of} among successes"),
            (MeasureKind::Chance | MeasureKind::Mean, _) => of,
        };
        Self { label, kind, result: result.clone(), value: Some(value), share: true }
    }

    pub(super) fn mean(result: &Name, share: bool) -> Self {
        let label = format_smolstr!("mean {result}");
        Self { label, kind: MeasureKind::Mean, result: result.clone(), value: None, share }
    }

    /// None if the move has no such result here, or no successes to split.
    pub(super) fn read(&self, odds: &Odds, order: &Order) -> Option<f64> {
        let Some(result) = odds.results.get(&self.result) else {
            // A scene's grade has successes, though `success` is not among its results.
            let wanted = self.value.as_ref()?.as_bool().filter(|_| self.result == "success")?;
            return Some(sum(graded(odds)?, |row| row.success == Some(wanted)));
        };
        let Some(value) = &self.value else { return result.mean };
        let merit = |row: &Row| order.merit(&row.value, value);
        Some(match self.kind {
            MeasureKind::AtLeast => sum(result, |row| merit(row).is_ge()),
            MeasureKind::AtMost => sum(result, |row| merit(row).is_le()),
            MeasureKind::Split => {
                let successes = Some(sum(result, |row| row.success == Some(true)));
                sum(result, |row| row.value == *value) / successes.filter(|&p| p > 0.0)?
            }
            MeasureKind::Chance | MeasureKind::Mean => sum(result, |row| row.value == *value),
        })
    }
}

fn sum(result: &ResultOdds, counts: impl Fn(&Row) -> bool) -> f64 {
    result.rows.iter().filter(|row| counts(row)).fold(0.0, |sum, row| sum + row.p).min(1.0)
}

fn graded(odds: &Odds) -> Option<&ResultOdds> {
    odds.results.get("grade").filter(|grade| grade.rows.iter().any(|row| row.success.is_some()))
}

/// The chance of success, which is what two rulebooks' checks are matched by.
pub(super) fn success(odds: &Odds) -> Result<f64> {
    Measure::success(true).read(odds, &Order(FxHashMap::default())).ok_or_else(|| {
        let error = Error::input(format!("{} has no chance of success to match by", odds.name));
        error.hint("it needs a `success` result, or a grade from a table with a `success` column")
    })
}
