//! One result's rows, mean, spread and median, from the chances of whole records.

use dashu_ratio::RBig;
use smol_str::ToSmolStr;

use super::Question;
use super::odds::MOST_REST;
use crate::answer::{ResultKind, ResultOdds, Row};
use crate::machine::{Machine, Shape, Val};
use crate::program::Symbol;
use crate::solve::{Chances, Weight};
use crate::{Name, Value};

/// A float smaller than this has begun to lose its digits, and is not listed.
const LEAST_DECIMAL: f64 = 1e-305;

impl Question {
    /// None if the move gives no such result with these inputs.
    pub fn result_odds<W: Weight>(
        &self,
        machine: &Machine,
        chances: &Chances<W>,
        name: Symbol,
    ) -> Option<(Name, ResultOdds)> {
        let (program, total) = (self.program(), &chances.total);
        let mut values = self.marginal(machine, chances, name);
        values.retain(|(_, weight)| W::EXACT || weight.chance(total) >= LEAST_DECIMAL);
        let kind = match values.first()?.0 {
            Val::NONE if values.len() == 1 => return None,
            _ if values.iter().all(|(value, _)| program.grade(*value).is_some()) => {
                ResultKind::Grade
            }
            _ if !values.iter().all(|(value, _)| value.is_number()) => ResultKind::Outcome,
            _ if program.book.measure(name).is_some_and(|measure| measure.is_share) => {
                ResultKind::Share
            }
            _ => ResultKind::Number,
        };
        let row = |(value, weight): &(Val, W)| Row {
            value: machine.export(*value),
            p: tidy(weight.chance(total)).min(1.0),
            exact: weight.fraction(total).map(|fraction| fraction.to_smolstr()),
            success: program.is_success(*value),
            means: program.meaning(*value).filter(|_| self.inputs.count() == 1),
            ..Row::default()
        };
        let rest = chances.rest();
        let mut odds = ResultOdds {
            kind,
            rows: values.iter().map(row).collect(),
            rest: rest.unwrap_or(0.0),
            ..ResultOdds::default()
        };
        if kind != ResultKind::Outcome {
            accumulate(&mut odds);
        }
        if matches!(kind, ResultKind::Number | ResultKind::Share) {
            summarise(&mut odds, &values, total);
            if rest.is_some() {
                trim_tails(&mut odds);
            }
        }
        Some((program.symbols.name(name).clone(), odds))
    }

    /// Each value of one result with its weight: numbers ascending, then grades, then outcomes as declared.
    fn marginal<W: Weight>(
        &self,
        machine: &Machine,
        chances: &Chances<W>,
        name: Symbol,
    ) -> Vec<(Val, W)> {
        let possible =
            chances.iter().filter(|(record, weight)| *record != Val::REST && !weight.is_zero());
        let value = |record| machine.field_of(record, name).unwrap_or(Val::NONE);
        let mut all: Vec<(Val, &W)> =
            possible.map(|(record, weight)| (value(record), weight)).collect();
        let declared =
            |symbol| self.program().book.outcomes.iter().position(|&outcome| outcome == symbol);
        all.sort_by(|&(a, _), &(b, _)| match (a.shape(), b.shape()) {
            (Shape::Symbol(a), Shape::Symbol(b)) => (declared(a), a).cmp(&(declared(b), b)),
            (Shape::Bool(a), Shape::Bool(b)) => b.cmp(&a),
            _ => a.sort_of().cmp(&b.sort_of()).then_with(|| machine.merit(a, b)),
        });
        let sum = |same: &[(Val, &W)]| (same[0].0, W::sum(same.iter().map(|&(_, weight)| weight)));
        all.chunk_by(|a, b| a.0 == b.0).map(sum).collect()
    }
}

/// Gives 0.06 for 0.060000000000000005: a short decimal, if that is all that rounding has disturbed.
fn tidy(float: f64) -> f64 {
    let short = (float * 1e10).round() / 1e10;
    if (short - float).abs() <= 4e-15 * float.abs() { short } else { float }
}

/// Each is summed from its own end, so that a small tail keeps its digits.
fn accumulate(odds: &mut ResultOdds) {
    let is_best_first = odds.kind == ResultKind::Grade;
    let (mut from_top, mut from_bottom) = (running_total(), running_total());
    for row in &mut odds.rows {
        *(if is_best_first { &mut row.at_least } else { &mut row.at_most }) = Some(from_top(row.p));
    }
    for row in odds.rows.iter_mut().rev() {
        *(if is_best_first { &mut row.at_most } else { &mut row.at_least }) =
            Some(from_bottom(row.p));
    }
}

/// Kahan's summation. Over a million rows, plain rounding would drift enough to move the median.
fn running_total() -> impl FnMut(f64) -> f64 {
    let (mut total, mut lost) = (0.0_f64, 0.0);
    move |chance| {
        let (before, added) = (total, chance + lost);
        total += added;
        lost = added - (total - before);
        tidy(total).min(1.0)
    }
}

fn summarise<W: Weight>(odds: &mut ResultOdds, values: &[(Val, W)], total: &W) {
    let numbers = || odds.rows.iter().filter_map(|row| Some((row.value.as_number()?, row.p)));
    // Rounding must not push a chance of exactly a half on to the next row.
    let median = odds.rows.iter().find(|row| row.at_most >= Some(0.5 - 1e-13));
    let median: Option<Value> = median.map(|row| row.value.clone());
    let exact = W::EXACT.then(|| {
        let weights = values.iter().filter_map(|(_, weight)| weight.fraction(&1.into()));
        let sum = numbers()
            .zip(weights)
            .fold(RBig::ZERO, |sum, ((number, _), weight)| sum + &number.0 * weight);
        Some(sum / total.fraction(&1.into())?)
    });
    let exact = exact.flatten();
    let floats: Vec<(f64, f64)> = numbers().map(|(number, p)| (number.to_f64(), p)).collect();
    let mut mean: f64 = exact
        .as_ref()
        .map_or_else(|| floats.iter().map(|(x, p)| x * p).sum(), |mean| mean.to_f64().value());
    // What is left when gains and losses cancel is rounding, not a mean.
    if exact.is_none() && mean.abs() < 1e-14 * floats.iter().map(|(x, p)| x.abs() * p).sum::<f64>()
    {
        mean = 0.0;
    }
    let variance: f64 = floats.iter().map(|(x, p)| (x - mean).powi(2) * p).sum();
    odds.spread = Some(if floats.len() > 1 { variance.sqrt() } else { 0.0 })
        .filter(|spread| spread.is_finite());
    odds.mean = Some(tidy(mean)).filter(|mean| mean.is_finite());
    (odds.median, odds.exact_mean) = (median, exact.map(|mean| mean.to_string()));
}

/// The solver follows a tail much further than is worth listing. Its far rows join the rest.
fn trim_tails(odds: &mut ResultOdds) {
    /// A row with a smaller chance than this may owe some of its first ten digits to the tail.
    const DOUBTFUL: f64 = 1e-14;
    while let Some(last) = odds.rows.pop_if(|last| odds.rest + last.p < MOST_REST / 2.0) {
        odds.rest += last.p;
    }
    let is_slight = |row: &&Row| row.p < DOUBTFUL && row.at_most < Some(MOST_REST / 2.0);
    let slight = odds.rows.iter().take_while(is_slight).count();
    odds.rest += odds.rows.drain(..slight).map(|row| row.p).sum::<f64>();
}
