//! The charts of a sweep: layers or lines over one input, and a heat map over more.

use std::slice;

use howwell::answer::{self, ResultKind};
use howwell::{Name, Value};

use crate::chart::{Axis, Chart, Ink, Kind, Point, Series, Unit};
use crate::words;

/// The most layers of a stack, and the most lines that stay apart.
const LAYERS: usize = 16;
const LINES: usize = 8;

/// The points of a sweep, and what to call it.
pub(super) struct Trend {
    pub subtitle: String,
    pub swept: Vec<Name>,
    /// The swept inputs at each point, the last changing fastest.
    pub points: Vec<Vec<Value>>,
}

/// One grade or outcome, and its chance at each point.
pub(super) struct Layer {
    pub name: String,
    pub success: Option<bool>,
    pub chances: Vec<f64>,
}

/// A value of an axis as the rulebook would print it.
pub(super) fn label(axis: &answer::Axis, value: &Value) -> String {
    let found = axis.values.binary_search(value).ok();
    let at = found.or_else(|| axis.values.iter().position(|known| known == value));
    at.and_then(|at| axis.labels.get(at)).map_or_else(|| value.to_string(), Name::to_string)
}

/// For each success, the chance of it or better.
pub(super) fn or_better(layers: &[Layer]) -> Vec<Series> {
    let mut sums = vec![0.0; layers.first().map_or(0, |layer| layer.chances.len())];
    let successes = layers.iter().filter(|layer| layer.success == Some(true));
    let curves = successes.enumerate().map(|(nth, layer)| {
        sums.iter_mut().zip(&layer.chances).for_each(|(sum, chance)| *sum += chance);
        Series::new(&layer.name, Ink::Series(nth), sums.iter().copied().map(Some))
    });
    curves.collect()
}

impl Layer {
    /// Layers in the colours of their grades. Past so many, the rest are one.
    pub fn stacked(mut layers: Vec<Self>) -> Vec<Series> {
        if layers.len() > LAYERS {
            let rest = layers.split_off(LAYERS - 1);
            let sum = |at: usize| rest.iter().map(|layer| layer.chances[at]).sum();
            let name = format!("{} more", words::count(rest.len() as u64));
            layers.push(Self {
                name,
                success: None,
                chances: (0..rest[0].chances.len()).map(sum).collect(),
            });
        }
        let inks = Ink::of_each(&layers.iter().map(|layer| layer.success).collect::<Vec<_>>());
        let series = |(layer, ink): (Self, _)| {
            Series::new(layer.name, ink, layer.chances.into_iter().map(Some))
        };
        layers.into_iter().zip(inks).map(series).collect()
    }
}

impl Trend {
    /// Every setting of some axes. A value that the rulebook has its own spelling for goes by that.
    pub fn over(axes: &[answer::Axis], subtitle: String) -> Self {
        let points = axes.iter().fold(vec![Vec::new()], |points: Vec<Vec<Value>>, axis| {
            let spelt = axis.values.iter().zip(&axis.labels).map(|(value, label)| {
                if value.to_string() == *label { value.clone() } else { label.clone().into() }
            });
            let values: Vec<_> = spelt.collect();
            let longer = points.iter().flat_map(|point| {
                values.iter().map(|it| [&point[..], slice::from_ref(it)].concat())
            });
            longer.collect()
        });
        Self { subtitle, swept: axes.iter().map(|axis| axis.name.clone()).collect(), points }
    }

    /// The charts of a result whose values are grades or outcomes, best first.
    pub fn of_layers(&self, result: &str, layers: Vec<Layer>) -> Vec<Chart> {
        let graded = layers.iter().all(|layer| layer.success.is_some());
        let curves = if graded { or_better(&layers) } else { Vec::new() };
        if self.swept.len() > 1 {
            if let Some(success) = curves.last() {
                return self.of_figures(self.blank("Chance of success"), success.values.clone());
            }
            let each = layers.into_iter().take(LINES);
            let charts =
                each.map(|it| self.of_chances(&format!("{result} = {}", it.name), it.chances));
            return charts.flatten().collect();
        }
        let title = format!("Chance of each {result}");
        let stack =
            Chart { kind: Kind::Stack, series: Layer::stacked(layers), ..self.blank(&title) };
        let lines = match graded {
            true => Chart {
                kind: Kind::AtLeast,
                series: curves,
                ..self.blank(&format!("{title} or better"))
            },
            false => Chart { kind: Kind::Lines, ..stack.clone() },
        };
        [stack, lines]
            .into_iter()
            .filter(|chart| (1..=LAYERS).contains(&chart.series.len()))
            .collect()
    }

    /// The charts of the chance of one thing.
    pub fn of_chances(&self, of: &str, chances: Vec<f64>) -> Vec<Chart> {
        self.of_figures(
            self.blank(&format!("Chance of {of}")),
            chances.into_iter().map(Some).collect(),
        )
    }

    /// The charts of a number: its mean, if it `varies` by chance.
    pub fn of_means(
        &self,
        result: &str,
        kind: ResultKind,
        varies: bool,
        means: Vec<Option<f64>>,
    ) -> Vec<Chart> {
        let (title, measure) =
            if varies { ("Mean", format!("mean {result}")) } else { ("Value of", result.into()) };
        self.of_figures(
            Chart { measure, unit: kind.into(), ..self.blank(&format!("{title} {result}")) },
            means,
        )
    }

    /// The charts of one figure at each point, titled and labelled as `blank` is.
    pub fn of_figures(&self, blank: Chart, figures: Vec<Option<f64>>) -> Vec<Chart> {
        let Some((_, slower)) = self.swept.split_last().filter(|(_, slower)| !slower.is_empty())
        else {
            return vec![Chart {
                kind: Kind::Lines,
                series: vec![Series::new("", Ink::default(), figures)],
                ..blank
            }];
        };
        let columns = blank.across.points.len().max(1);
        let rows = figures.chunks(columns).zip(self.points.chunks(columns)).enumerate();
        let rows = rows.map(|(nth, (figures, points))| {
            let name = words::joined(&points[0][..slower.len()], ", ");
            Series::new(name, Ink::Series(nth), figures.iter().copied())
        });
        let heat = Chart {
            kind: Kind::Heat,
            series_label: words::joined(slower, ", "),
            series: rows.collect(),
            ..blank
        };
        let lines = self.lines(&heat);
        let opposed = self.swept.iter().any(|name| name.contains('.'));
        let lines_first =
            !opposed && lines.as_ref().is_some_and(|it| it.across.points.len() > LINES);
        let mut charts: Vec<_> = [heat].into_iter().chain(lines).collect();
        if lines_first {
            charts.reverse();
        }
        charts
    }

    /// A grid as lines along its longer side, if they are few enough.
    fn lines(&self, heat: &Chart) -> Option<Chart> {
        let (rows, columns) = (heat.series.len(), heat.across.points.len());
        let turned = self.swept.len() == 2 && columns < rows;
        let mut chart = (if turned { columns } else { rows } <= LINES)
            .then(|| Chart { kind: Kind::Lines, ..heat.clone() })?;
        if turned {
            let firsts = self.points.iter().step_by(columns).map(|point| &point[0]);
            chart.across = Axis::of(&heat.series_label, firsts, ResultKind::Number);
            chart.series_label.clone_from(&heat.across.label);
            let line = |(at, point): (usize, &Point)| {
                Series::new(
                    &point.label,
                    Ink::Series(at),
                    heat.series.iter().map(|row| row.values.get(at).copied().flatten()),
                )
            };
            chart.series = heat.across.points.iter().enumerate().map(line).collect();
        }
        for series in &mut chart.series {
            series.name = format!("{} {}", chart.series_label, series.name);
        }
        Some(chart)
    }

    /// A chart of chances over the input that changes fastest, with no series yet.
    pub fn blank(&self, title: &str) -> Chart {
        let last = self.swept.len().saturating_sub(1);
        let first_row =
            self.points.iter().take_while(|point| point[..last] == self.points[0][..last]);
        let label = self.swept.last().map_or("", |name| name);
        Chart {
            title: format!("{title}, by {}", words::all(&self.swept)),
            subtitle: self.subtitle.clone(),
            across: Axis::of(label, first_row.filter_map(|point| point.last()), ResultKind::Number),
            measure: "chance".into(),
            unit: Unit::Chance,
            ..Chart::default()
        }
    }
}
