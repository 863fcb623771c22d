//! The charts of one result at one point, for one move or for several side by side.

use std::collections::HashMap;

use howwell::Value;
use howwell::answer::{Odds, ResultKind, ResultOdds, Row};

use super::sweep::merged;
use crate::chart::{Axis, Chart, Ink, Kind, Point, Series, Unit, round_step};
use crate::words;

/// The most bars that each have a name.
const NAMED: usize = 30;
/// The most columns along a number line.
const COLUMNS: f64 = 70.0;
/// A long tail is left out from where this much remains.
pub(super) const TAIL: f64 = 1e-4;

/// A number's rows in three: those at each end that have less than `chance` between them, and the others.
pub(crate) fn tails(rows: &[Row], chance: f64) -> (&[Row], &[Row], &[Row]) {
    let (low, others) = rows.split_at(rows.partition_point(|row| row.at_most < Some(chance)));
    let (likely, high) =
        others.split_at(others.partition_point(|row| row.at_least >= Some(chance)));
    (low, likely, high)
}

/// The charts of each result that is left to chance, or else of those that are certain.
pub(super) fn of_odds(odds: &Odds, subtitle: &str) -> Vec<Chart> {
    let mut results: Vec<_> = odds.results.iter().filter(|(_, it)| !it.rows.is_empty()).collect();
    if results.iter().any(|(_, result)| result.rows.len() > 1) {
        results.retain(|(_, result)| result.rows.len() > 1);
    }
    results.sort_by_key(|(_, result)| result.rows[0].value.as_bool().is_some());
    let charts = results.into_iter().flat_map(|(name, result)| {
        let statistics = words::statistics(result);
        let subtitle = if statistics.is_empty() {
            subtitle.into()
        } else {
            format!("{subtitle} · {statistics}")
        };
        charts(name, &[("", result)], &subtitle)
    });
    let estimate = odds.estimate.as_ref().map(words::estimate);
    let owned_up = |mut chart: Chart| {
        chart.notes.extend(estimate.clone());
        chart
    };
    charts.map(owned_up).collect()
}

/// Bars for the result `name` on each side and, if its values have an order, at-least curves.
pub(super) fn charts(name: &str, sides: &[(&str, &ResultOdds)], subtitle: &str) -> Vec<Chart> {
    let kind = sides.first().map(|(_, odds)| odds.kind).unwrap_or_default();
    let is_number = |(_, odds): &(_, &ResultOdds)| odds.median.is_some();
    let mut bars = Chart {
        title: format!("Chance of each {name}"),
        subtitle: subtitle.into(),
        across: Axis { label: name.into(), unit: kind.into(), points: Vec::new() },
        measure: "chance".into(),
        unit: Unit::Chance,
        ..Chart::default()
    };
    let on_a_line = sides.iter().all(is_number).then(|| along_a_line(&mut bars, sides)).flatten();
    let (above, better) = match on_a_line {
        Some(above) => (above, "or more"),
        None => {
            by_name(&mut bars, sides, kind);
            (
                vec![0.0; sides.len()],
                if kind == ResultKind::Grade { "or better" } else { "or more" },
            )
        }
    };
    let shares_its_values = |series: &Series| series.values.iter().all(Option::is_some);
    if kind == ResultKind::Outcome || !bars.series.iter().all(shares_its_values) {
        return vec![bars];
    }
    let mut curves =
        Chart { kind: Kind::AtLeast, title: format!("{} {better}", bars.title), ..bars.clone() };
    for point in &mut curves.across.points {
        *point = Point { label: point.least().into(), ink: None, ..*point };
    }
    for ((series, above), (_, odds)) in curves.series.iter_mut().zip(above).zip(sides) {
        let mut sum = above;
        let mut chances: Vec<_> = series.values.iter_mut().flatten().collect();
        if kind != ResultKind::Grade {
            chances.reverse();
            sum += odds.rest;
        }
        for chance in chances {
            sum += *chance;
            *chance = sum.min(1.0);
        }
    }
    // Many columns side by side are harder to compare than curves.
    if sides.len() > 1 && bars.across.points.len() > 12 {
        vec![curves, bars]
    } else {
        vec![bars, curves]
    }
}

/// A bar for each value, or for the likeliest if there are too many.
fn by_name(chart: &mut Chart, sides: &[(&str, &ResultOdds)], kind: ResultKind) {
    let mut totals: HashMap<&Value, f64> = HashMap::new();
    let rows = || sides.iter().flat_map(|(_, odds)| &odds.rows);
    rows().for_each(|row| *totals.entry(&row.value).or_default() += row.p);
    let mut likeliest: Vec<_> = totals.into_iter().collect();
    likeliest.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
    if likeliest.len() > NAMED {
        let all = words::count(likeliest.len() as u64);
        chart.notes.push(format!("These are the likeliest {NAMED} of {all} values."));
        likeliest.truncate(NAMED);
    }
    let mut order = Vec::new();
    for (_, odds) in sides {
        let values = odds.rows.iter().map(|row| &row.value);
        let kept = values.filter(|value| likeliest.iter().any(|(kept, _)| kept == value));
        order = merged(kept.cloned().collect(), &order);
    }
    if order.iter().all(|value| value.as_number().is_some()) {
        order.sort();
    }
    chart.across = Axis::of(&chart.across.label, &order, kind);
    let row =
        |odds: &ResultOdds, value: &Value| odds.rows.iter().position(|row| row.value == *value);
    if let [(_, odds)] = sides {
        let successes: Vec<_> = order.iter().map(|it| odds.rows[row(odds, it)?].success).collect();
        for ((point, ink), success) in
            chart.across.points.iter_mut().zip(Ink::of_each(&successes)).zip(&successes)
        {
            point.ink = success.map(|_| ink);
        }
    }
    // A side has no chance of a value that it lacks, unless that is a grade of another game.
    let overlaps = |odds: &ResultOdds| {
        sides[0].1.rows.iter().take(NAMED).any(|it| row(odds, &it.value).is_some())
    };
    let lacking =
        (kind != ResultKind::Grade || sides.iter().all(|(_, odds)| overlaps(odds))).then_some(0.0);
    for (nth, (name, odds)) in sides.iter().enumerate() {
        let chance = |value| row(odds, value).map(|at| odds.rows[at].p).or(lacking);
        chart.series.push(Series::new(name, Ink::Series(nth), order.iter().map(chance)));
    }
}

/// Equal columns along a number line, each of one value or of a range. Gives each side's chance of
/// more than they show, or nothing if a few scattered values are better shown by name.
fn along_a_line(chart: &mut Chart, sides: &[(&str, &ResultOdds)]) -> Option<Vec<f64>> {
    let numbers = |odds: &'_ ResultOdds| -> Vec<(f64, f64, bool)> {
        let is_long = odds.rows.len() > NAMED || odds.rest > 0.0;
        let rows = odds.rows.iter().filter_map(|row| {
            let in_tail = is_long && row.at_least?.min(row.at_most?) < TAIL;
            Some((row.value.as_number()?.to_f64(), row.p, in_tail))
        });
        rows.collect()
    };
    let rows: Vec<_> = sides.iter().map(|(_, odds)| numbers(odds)).collect();
    let mut shown: Vec<_> = rows.iter().flatten().filter(|row| !row.2).map(|row| row.0).collect();
    shown.sort_by(f64::total_cmp);
    shown.dedup();
    let (low, high) = (*shown.first()?, *shown.last()?);
    let gap = shown.windows(2).map(|pair| pair[1] - pair[0]).min_by(f64::total_cmp)?;
    let is_step = |number: f64| (number / gap - (number / gap).round()).abs() < 1e-6;
    let even = shown.iter().all(|number| is_step(number - low));
    let steps = (high - low) / gap + 1.0;
    let one_each = even && steps <= COLUMNS.max(100.0_f64.min(shown.len() as f64));
    let is_sparse = !one_each || steps > 3.0 * shown.len() as f64;
    if !steps.is_finite() || (is_sparse && shown.len() <= NAMED) {
        return None;
    }
    let width = match even {
        _ if one_each => gap,
        true => gap * round_step(steps / COLUMNS),
        false => round_step((high - low) / COLUMNS),
    };
    let start =
        if one_each || (even && !is_step(low)) { low } else { (low / width).floor() * width };
    let column = |number: f64| ((number - start) / width + 1e-6).floor();
    let count = column(high).clamp(0.0, 2.0 * COLUMNS) as usize + 1;
    let unit = chart.across.unit;
    let point = |at: usize| {
        let from = start + at as f64 * width;
        let to = from + width - if even { gap } else { 0.0 };
        let label = if one_each {
            unit.write(from)
        } else {
            format!("{}–{}", unit.write(from), unit.write(to))
        };
        Point { label, number: Some(from), ink: None }
    };
    chart.across.points = (0..count).map(point).collect();
    let (mut above, mut left_out) = (Vec::new(), 0.0_f64);
    for (nth, ((name, _), rows)) in sides.iter().zip(&rows).enumerate() {
        let (mut chances, mut less, mut more) = (vec![0.0; count], 0.0, 0.0);
        for &(number, chance, _) in rows {
            *match column(number) {
                ..0.0 => &mut less,
                at => chances.get_mut(at as usize).unwrap_or(&mut more),
            } += chance;
        }
        left_out = left_out.max(less + more);
        above.push(more);
        chart.series.push(Series::new(name, Ink::Series(nth), chances.into_iter().map(Some)));
    }
    if !one_each {
        chart.notes.push(format!("Values are grouped in ranges of {}.", unit.write(width)));
    }
    if left_out > 0.0 {
        chart.notes.push(format!(
            "Values beyond the ends have {} between them.",
            words::percent(left_out)
        ));
    }
    Some(above)
}
