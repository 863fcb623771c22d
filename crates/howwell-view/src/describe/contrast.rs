//! The charts of moves set side by side. A side keeps one colour and one pattern in them all.

use howwell::Value;
use howwell::answer::{Comparison, MeasureKind, Odds, ResultKind};

use super::compare::{differs, letter};
use super::distribution;
use super::inputs::{question, question_of, spoken};
use super::sweep::merged;
use super::trend::{Layer, Trend, or_better};
use crate::chart::{Axis, Chart, Ink, Kind, Series, Unit};
use crate::words;

/// The most measures that get a chart of their own.
const MEASURES: usize = 12;

pub(super) fn charts(comparison: &Comparison) -> Vec<Chart> {
    let mut names: Vec<_> =
        comparison.moves.iter().map(|it| words::title(&it.title, &it.name)).collect();
    let alike = (1..names.len()).any(|nth| names[..nth].contains(&names[nth]));
    let inputs: Vec<_> = comparison.moves.iter().map(|it| spoken(&it.inputs, &it.idle)).collect();
    let shared = inputs.iter().all(|own| *own == inputs[0]);
    let only = comparison.points.first().filter(|_| comparison.points.len() == 1);
    for (nth, (name, side)) in names.iter_mut().zip(&comparison.moves).enumerate() {
        match only.and_then(|point| point.sides.get(nth)) {
            Some(odds) if !shared => *name = question_of(odds).text(),
            _ if alike && !shared => {
                *name = question(&side.title, &side.name, &side.inputs, &side.idle).text()
            }
            _ if alike => *name = format!("{name} ({})", letter(nth)),
            _ => {}
        }
    }
    let subtitle = match inputs.first() {
        _ if comparison.lined_up => "lined up by chance of success".into(),
        Some(inputs) if shared => inputs.clone(),
        _ => String::new(),
    };
    if let [point] = &comparison.points[..] {
        let sides: Vec<_> = names.iter().map(String::as_str).zip(&point.sides).collect();
        return at_one_point(&sides, &subtitle);
    }
    let trend = Trend::over(&comparison.axes, subtitle);
    let mut measures: Vec<_> = comparison.measures.iter().enumerate().collect();
    measures.sort_by_key(|(_, measured)| !differs(measured));
    let each = measures.into_iter().take(MEASURES).flat_map(|(nth, measured)| {
        let measure = &measured.measure;
        let figures = || comparison.points.iter().filter_map(move |point| point.figures.get(nth));
        let (title, name, unit) = match measure.kind {
            MeasureKind::Mean => (
                measure.label.to_string(),
                &*measure.label,
                if measure.share { Unit::Share } else { Unit::Number },
            ),
            MeasureKind::Split => (measure.label.to_string(), "share", Unit::Chance),
            _ => (format!("chance of {}", measure.label), "chance", Unit::Chance),
        };
        if comparison.axes.len() > 1 {
            let unit = if measure.share { Unit::Share } else { Unit::Number };
            let subtitle = words::joined(names.iter().take(2).rev(), " less ");
            let blank = Chart {
                subtitle,
                measure: "difference".into(),
                unit,
                ..trend.blank(&format!("Difference in {title}"))
            };
            return trend.of_figures(blank, figures().map(|it| *it.differences.get(1)?).collect());
        }
        let line = |(side, name)| {
            Series::new(name, Ink::Series(side), figures().map(|it| *it.values.get(side)?))
        };
        let series = names.iter().enumerate().map(line).collect();
        vec![Chart {
            kind: Kind::Lines,
            series,
            measure: name.into(),
            unit,
            ..trend.blank(&words::capitalised(&title))
        }]
    });
    curves(comparison, &names, &trend).into_iter().chain(each).collect()
}

/// For each side, the chance of each success or better.
fn curves(comparison: &Comparison, names: &[String], trend: &Trend) -> Option<Chart> {
    let mut series = Vec::new();
    for (nth, side) in names.iter().enumerate().filter(|_| comparison.axes.len() == 1) {
        let curves =
            Some(or_better(&grades(comparison, nth))).filter(|curves| !curves.is_empty())?;
        series.extend(curves.into_iter().map(|curve| Series {
            side: side.clone(),
            ink: Ink::Series(nth),
            ..curve
        }));
    }
    (!series.is_empty()).then(|| Chart {
        kind: Kind::AtLeast,
        series,
        ..trend.blank("Chance of each grade or better")
    })
}

/// The chance of each of one side's grades at each point, best first.
pub(super) fn grades(comparison: &Comparison, side: usize) -> Vec<Layer> {
    let odds = || comparison.points.iter().filter_map(move |point| point.sides.get(side));
    layers(odds(), &grade_order(odds()))
}

fn grade_order<'a>(points: impl Iterator<Item = &'a Odds>) -> Vec<Value> {
    let results = points.filter_map(|odds| odds.results.get("grade"));
    let graded = results.filter(|result| result.kind == ResultKind::Grade);
    graded.fold(Vec::new(), |order, result| {
        merged(result.rows.iter().map(|row| row.value.clone()).collect(), &order)
    })
}

fn layers<'a>(points: impl Iterator<Item = &'a Odds> + Clone, grades: &[Value]) -> Vec<Layer> {
    let layer = |grade: &Value| {
        let row =
            |odds: &'a Odds| odds.results.get("grade")?.rows.iter().find(|row| row.value == *grade);
        Layer {
            name: grade.to_string(),
            success: points.clone().find_map(|odds| row(odds)?.success),
            chances: points.clone().map(|odds| row(odds).map_or(0.0, |row| row.p)).collect(),
        }
    };
    grades.iter().map(layer).collect()
}

/// The results that all sides have, as bars or curves, and their grades as a stack for each.
pub(super) fn at_one_point(sides: &[(&str, &Odds)], subtitle: &str) -> Vec<Chart> {
    let Some((_, first)) = sides.first() else { return Vec::new() };
    let mut charts = Vec::new();
    for name in first.results.names() {
        let results: Vec<_> = sides
            .iter()
            .filter_map(|(side, odds)| Some((*side, odds.results.get(name)?)))
            .collect();
        if results.len() == sides.len() && results.iter().any(|(_, result)| result.rows.len() > 1) {
            charts.extend(distribution::charts(name, &results, subtitle));
        }
    }
    let points = || sides.iter().map(|&(_, odds)| odds);
    let own: Vec<_> = points().map(|odds| grade_order([odds].into_iter())).collect();
    if own.iter().any(Vec::is_empty) {
        return charts;
    }
    // Sides that grade in their own words each get the whole run of colours.
    let shared = own.iter().skip(1).any(|grades| grades.iter().any(|grade| own[0].contains(grade)));
    let scales = if shared { vec![grade_order(points())] } else { own };
    let stacks = scales.iter().enumerate().flat_map(|(nth, grades)| {
        let mut layers = layers(points(), grades);
        for layer in layers.iter_mut().filter(|_| !shared) {
            layer
                .chances
                .iter_mut()
                .enumerate()
                .filter(|(side, _)| *side != nth)
                .for_each(|(_, it)| *it = 0.0);
        }
        Layer::stacked(layers)
    });
    let names: Vec<_> = sides.iter().map(|&(name, _)| Value::from(name)).collect();
    let stack = Chart {
        kind: Kind::Stack,
        title: "Chance of each grade".into(),
        subtitle: subtitle.into(),
        across: Axis::of("", &names, ResultKind::Outcome),
        measure: "chance".into(),
        unit: Unit::Chance,
        series: stacks.collect(),
        ..Chart::default()
    };
    charts.insert(if shared { charts.len().min(1) } else { 0 }, stack);
    charts
}
