//! The charts of a sweep: layers or lines over one input, and a heat map over more.

use howwell::answer::ResultKind;
use howwell::{Name, Value};

use crate::chart::{Axis, Chart, Ink, Kind, Point, Series, Unit};
use crate::words;

/// The most layers of a stack, and the most lines that stay apart.
const LAYERS: usize = 16;
const LINES: usize = 8;

/// The points of a sweep, and what to call it.
pub(super) struct Trend<'a> {
    pub subtitle: String,
    pub swept: &'a [Name],
    /// The swept inputs at each point, the last changing fastest.
    pub points: Vec<Vec<Value>>,
}

/// One grade or outcome, and its chance at each point.
pub(super) struct Layer {
    pub name: String,
    pub success: Option<bool>,
    pub chances: Vec<f64>,
}

impl Trend<'_> {
    /// The charts of a result whose values are grades or outcomes, best first.
    pub fn of_layers(&self, result: &str, mut layers: Vec<Layer>) -> Vec<Chart> {
        let graded = layers.iter().all(|layer| layer.success.is_some());
        let mut sums = vec![0.0; self.points.len()];
        let successes = layers.iter().filter(|layer| graded && layer.success == Some(true));
        let or_better = successes.map(|layer| {
            sums.iter_mut().zip(&layer.chances).for_each(|(sum, chance)| *sum += chance);
            (layer.name.clone(), sums.clone())
        });
        let or_better: Vec<_> = or_better.collect();
        if self.swept.len() > 1 {
            if graded {
                return self.of_chances("success", sums);
            }
            let each = layers.into_iter().take(LINES);
            let charts =
                each.map(|it| self.of_chances(&format!("{result} {}", it.name), it.chances));
            return charts.flatten().collect();
        }
        if layers.len() > LAYERS {
            let rest = layers.split_off(LAYERS - 1);
            let sum = |at: usize| rest.iter().map(|layer| layer.chances[at]).sum();
            let name = format!("{} more", words::count(rest.len() as u64));
            layers.push(Layer {
                name,
                success: None,
                chances: (0..self.points.len()).map(sum).collect(),
            });
        }
        let inks = Ink::of_each(&layers.iter().map(|layer| layer.success).collect::<Vec<_>>());
        let series =
            |name, ink, chances: Vec<f64>| Series::new(name, ink, chances.into_iter().map(Some));
        let stacked =
            layers.into_iter().zip(inks).map(|(it, ink)| series(it.name, ink, it.chances));
        let stack = Chart {
            kind: Kind::Stack,
            series: stacked.collect(),
            ..self.blank(&format!("Chance of each {result}"))
        };
        let lines = if graded {
            let curves = or_better
                .into_iter()
                .enumerate()
                .map(|(nth, (name, sums))| series(name, Ink::Series(nth), sums));
            Chart {
                kind: Kind::AtLeast,
                series: curves.collect(),
                ..self.blank(&format!("Chance of each {result} or better"))
            }
        } else {
            Chart { kind: Kind::Lines, ..stack.clone() }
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

    fn of_figures(&self, blank: Chart, figures: Vec<Option<f64>>) -> Vec<Chart> {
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
    fn blank(&self, title: &str) -> Chart {
        let last = self.swept.len().saturating_sub(1);
        let first_row =
            self.points.iter().take_while(|point| point[..last] == self.points[0][..last]);
        let label = self.swept.last().map_or("", |name| name);
        Chart {
            title: format!("{title}, by {}", words::all(self.swept)),
            subtitle: self.subtitle.clone(),
            across: Axis::of(label, first_row.filter_map(|point| point.last()), ResultKind::Number),
            measure: "chance".into(),
            unit: Unit::Chance,
            ..Chart::default()
        }
    }
}
