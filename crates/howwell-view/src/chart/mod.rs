//! Charts: each is described once, and drawn as [SVG](Chart::svg) or [as text](crate::Describe).
//!
//! A [`Document`](crate::Document) holds the charts that fit its answer, the most fitting first.
//!
//! ```
//! use howwell::{Engine, Request, Verb};
//! use howwell_view::{Describe, chart::Kind};
//!
//! let request = Request::new(Verb::Odds, "icore").input("level", "-7..12");
//! let document = Engine::new()?.answer(&request)?.describe();
//! let chart = &document.charts[0];
//! assert_eq!((chart.kind, &*chart.title), (Kind::Stack, "Chance of each grade, by level"));
//! assert!(chart.svg().starts_with("<svg"));
//! # Ok::<(), howwell::Error>(())
//! ```

mod ink;
mod scale;
mod svg;
mod text;

use std::borrow::Cow;

use howwell::Value;
use howwell::answer::ResultKind;
pub use ink::Ink;
pub(crate) use scale::round_step;

use crate::words;

/// Series of figures over one axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// How it is drawn.
    pub kind: Kind,
    /// What it shows.
    pub title: String,
    /// The question that it answers.
    pub subtitle: String,
    /// What the reader should know besides, such as what is left out.
    pub notes: Vec<String>,
    /// What the figures run over.
    pub across: Axis,
    /// What the figures are, such as `chance`.
    pub measure: String,
    /// How the figures are written.
    pub unit: Unit,
    /// What tells the series apart, if it has a name. In a heat map it runs up the side.
    pub series_label: String,
    /// The bars, layers or lines, or the rows of a heat map from the bottom up.
    pub series: Vec<Series>,
}

/// The ways to draw a [`Chart`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A bar for the chance of each value.
    #[default]
    Bars,
    /// Chances piled up to 100% at each point.
    Stack,
    /// A line for each series.
    Lines,
    /// Lines for the chance of each value or better.
    AtLeast,
    /// A grid, coloured by its figures.
    Heat,
}

/// The points that figures belong to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    /// What they are.
    pub label: String,
    /// How numbers between them are written.
    pub unit: Unit,
    /// The points, in order.
    pub points: Vec<Point>,
}

/// One point of an [`Axis`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Point {
    /// Its name, such as `3` or `10–19`.
    pub label: String,
    /// Where it is, or starts, on a number line.
    pub number: Option<f64>,
    /// The colour of its bar, if not that of the series.
    pub ink: Option<Ink>,
}

/// A figure for each point of an [`Axis`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// What it is called.
    pub name: String,
    /// The side of a comparison that it is on, if sides have several series.
    pub side: String,
    /// Its colour and pattern.
    pub ink: Ink,
    /// Its figures, where it has any.
    pub values: Vec<Option<f64>>,
}

/// How figures are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// As plain numbers.
    #[default]
    Number,
    /// As percentages, which may pass 100.
    Share,
    /// As percentages from 0 to 100.
    Chance,
}

impl Chart {
    /// The least and greatest figures, stretched to take in 0.
    fn extent(&self) -> (f64, f64) {
        let values = self.series.iter().flat_map(|series| series.values.iter().flatten());
        values.fold((0.0, 0.0), |(low, high), &value| (value.min(low), value.max(high)))
    }

    /// The same with no more than so many points and series, evenly spaced, and a note to say so.
    fn thinned(&self, points: usize, series: usize) -> Cow<'_, Self> {
        let (all_points, all_series) = (self.across.points.len(), self.series.len());
        if all_points <= points && all_series <= series {
            return Cow::Borrowed(self);
        }
        let points = spaced(all_points, points, |at| self.across.points[at].number);
        let series = spaced(all_series, series, |at| self.series[at].number());
        let sides = [
            (series.len(), all_series, &self.series_label),
            (points.len(), all_points, &self.across.label),
        ];
        let cut =
            sides.into_iter().filter(|(shown, all, _)| shown < all).map(|(shown, all, label)| {
                format!("{shown} of the {} values of {label}", words::count(all as u64))
            });
        let mut notes = self.notes.clone();
        notes.push(format!("Drawn from {}.", words::all(cut)));
        let thin = |whole: &Series| Series {
            name: whole.name.clone(),
            side: whole.side.clone(),
            ink: whole.ink,
            values: points.iter().map(|&at| whole.at(at)).collect(),
        };
        Cow::Owned(Self {
            title: self.title.clone(),
            subtitle: self.subtitle.clone(),
            notes,
            across: Axis {
                label: self.across.label.clone(),
                unit: self.across.unit,
                points: points.iter().map(|&at| self.across.points[at].clone()).collect(),
            },
            measure: self.measure.clone(),
            series_label: self.series_label.clone(),
            series: series.iter().map(|&at| thin(&self.series[at])).collect(),
            ..*self
        })
    }

    /// One entry for each side, or else for each series.
    fn key(&self) -> Vec<(&str, Ink)> {
        let mut key: Vec<_> = self.series.iter().map(|it| (it.keyed_as(), it.ink)).collect();
        key.dedup_by_key(|(name, _)| *name);
        key.retain(|(name, _)| !name.is_empty());
        key
    }
}

/// At most `most` of the indices below `count`, evenly spaced between the first and the last.
fn spaced(count: usize, most: usize, number: impl Fn(usize) -> Option<f64>) -> Vec<usize> {
    if count <= most {
        return (0..count).collect();
    }
    let mut spaced = vec![0];
    spaced.extend(scale::strides(count, most as f64 - 2.0, number).chain([count - 1]));
    spaced.dedup();
    spaced
}

impl Axis {
    /// An axis over inputs or results.
    pub fn of<'a>(
        label: impl ToString,
        values: impl IntoIterator<Item = &'a Value>,
        kind: ResultKind,
    ) -> Self {
        let point = |value: &Value| Point {
            label: words::value(value, kind),
            number: value.as_number().map(|it| it.to_f64()).filter(|it| it.is_finite()),
            ink: None,
        };
        let points = values.into_iter().map(point).collect();
        Self { label: label.to_string(), unit: kind.into(), points }
    }

    /// Where the points are on a number line, if they all are on one and in order.
    fn numbers(&self) -> Option<Vec<f64>> {
        let numbers: Vec<_> = self.points.iter().map(|it| it.number).collect::<Option<_>>()?;
        (numbers.is_sorted() && numbers.first() < numbers.last()).then_some(numbers)
    }
}

impl Point {
    /// Its label, or for a range of numbers the first of them.
    pub fn least(&self) -> &str {
        let range = self.number.and(self.label.split_once('–'));
        range.map_or(&self.label, |(first, _)| first)
    }
}

impl Series {
    /// A series that is on no side.
    pub fn new(
        name: impl ToString,
        ink: Ink,
        values: impl IntoIterator<Item = Option<f64>>,
    ) -> Self {
        let values = values.into_iter().collect();
        Self { name: name.to_string(), side: String::new(), ink, values }
    }

    fn at(&self, point: usize) -> Option<f64> {
        self.values.get(point).copied().flatten()
    }

    /// Its last figure.
    fn end(&self) -> Option<f64> {
        self.values.iter().flatten().next_back().copied()
    }

    /// Its name as a number, for a row of a heat map.
    fn number(&self) -> Option<f64> {
        self.name.parse().ok()
    }

    fn keyed_as(&self) -> &str {
        if self.side.is_empty() { &self.name } else { &self.side }
    }
}

impl Unit {
    /// A figure in full.
    pub(crate) fn write(self, figure: f64) -> String {
        match self {
            Self::Number => words::statistic(figure, ResultKind::Number),
            Self::Share => words::statistic(figure, ResultKind::Share),
            Self::Chance => words::percent(figure),
        }
    }

    /// A figure for a small cell, with no percent sign.
    fn brief(self, figure: f64) -> String {
        match self {
            Self::Number if figure.abs() < 9.95 => words::decimal((figure * 10.0).round() / 10.0),
            Self::Number => words::decimal(figure.round()),
            Self::Share => words::decimal((figure * 100.0).round()),
            Self::Chance => words::points(figure, 0),
        }
    }
}

impl From<ResultKind> for Unit {
    fn from(kind: ResultKind) -> Self {
        if kind == ResultKind::Share { Self::Share } else { Self::Number }
    }
}
