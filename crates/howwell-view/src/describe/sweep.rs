//! A sweep as one table, with a row to a point, and as charts.

use std::collections::HashMap;

use howwell::answer::{Odds, Points, ResultKind, ResultOdds};
use howwell::{Name, Value};

use super::Describe;
use super::inputs::{input, keep_common, question_of};
use super::trend::{Layer, Trend};
use crate::Chart;
use crate::document::{Block, Cell, Document, Table, Tone};

/// Gathers a sweep point by point, keeping only what its table shows: each number's mean, and
/// the chance of each grade or outcome.
#[derive(Clone, Debug, Default)]
pub struct SweepTable {
    swept: Vec<Name>,
    /// The first point, with only those of its inputs that are the same at every other.
    common: Option<Odds>,
    /// The swept inputs at each point.
    points: Vec<Vec<Value>>,
    results: Vec<Columns>,
}

/// What one result came to at each point.
#[derive(Clone, Debug, Default)]
struct Columns {
    name: Name,
    kind: ResultKind,
    /// Whether it is left to chance at any point.
    varies: bool,
    means: Vec<Option<f64>>,
    /// The grades or outcomes seen so far, in the rulebook's order.
    order: Vec<Value>,
    chances: HashMap<Value, Chances>,
}

/// The chance of one grade or outcome at each point, as far as the last that has it.
#[derive(Clone, Debug, Default)]
struct Chances {
    success: Option<bool>,
    decimals: Vec<f64>,
    fractions: HashMap<usize, Name>,
}

impl SweepTable {
    /// A table over these inputs, with no points yet.
    pub fn new(swept: Vec<Name>) -> Self {
        Self { swept, ..Self::default() }
    }

    /// Adds the next point.
    pub fn push(&mut self, odds: &Odds) {
        keep_common(&mut self.common.get_or_insert_with(|| odds.clone()).inputs, &odds.inputs);
        for (name, result) in odds.results.iter() {
            let known = self.results.iter().position(|columns| columns.name == *name);
            let at = known.unwrap_or_else(|| {
                self.results.push(Columns { name: name.clone(), ..Columns::default() });
                self.results.len() - 1
            });
            self.results[at].record(self.points.len(), result);
        }
        let inputs =
            self.swept.iter().map(|name| input(&odds.inputs, name).cloned().unwrap_or_default());
        self.points.push(inputs.collect());
    }

    /// The table of all the points added.
    pub fn finish(mut self) -> Document {
        // A result that repeats a swept input says nothing new.
        self.results.retain(|result| result.varies || !self.swept.contains(&result.name));
        let rows =
            self.points.iter().map(|inputs| inputs.iter().map(Cell::from).collect()).collect();
        let mut table = Table { rows, ..Table::new(&self.swept) };
        let with_outcomes = self.results.iter().filter(|it| it.has_outcomes()).count();
        self.results.iter().for_each(|result| result.add_to(&mut table, with_outcomes > 1));
        let question = question_of(&self.common.unwrap_or_default());
        let trend = Trend { subtitle: question.text(), swept: self.swept, points: self.points };
        self.results.sort_by_key(|result| !result.varies);
        let charts = self.results.iter().flat_map(|result| result.charts(&trend)).collect();
        Document { charts, ..Document::from_iter([Block::Heading(question), table.into()]) }
    }
}

impl Columns {
    fn record(&mut self, point: usize, odds: &ResultOdds) {
        self.kind = odds.kind;
        self.varies |= odds.rows.len() > 1;
        if let Some(mean) = odds.mean {
            self.means.resize(point, None);
            self.means.push(Some(mean));
            return;
        }
        let mut known = self.order.iter();
        if !odds.rows.iter().all(|row| known.any(|value| *value == row.value)) {
            self.order =
                merged(odds.rows.iter().map(|row| row.value.clone()).collect(), &self.order);
        }
        for row in &odds.rows {
            let column = self.chances.entry(row.value.clone()).or_default();
            column.success = row.success;
            column.decimals.resize(point, 0.0);
            column.decimals.push(row.p);
            column.fractions.extend(row.exact.clone().map(|exact| (point, exact)));
        }
    }

    fn charts(&self, trend: &Trend) -> Vec<Chart> {
        let layer = |value: &Value| {
            let known = self.chances.get(value);
            let mut chances = known.map(|it| it.decimals.clone()).unwrap_or_default();
            chances.resize(trend.points.len(), 0.0);
            Layer { name: value.to_string(), success: known.and_then(|it| it.success), chances }
        };
        if self.order.is_empty() {
            trend.of_means(&self.name, self.kind, self.varies, self.means.clone())
        } else if self.has_outcomes() {
            trend.of_layers(&self.name, self.order.iter().map(layer).collect())
        } else {
            trend.of_chances(&self.name, layer(&true.into()).chances)
        }
    }

    fn has_outcomes(&self) -> bool {
        self.order.iter().any(|value| value.as_bool().is_none())
    }

    fn add_to(&self, table: &mut Table, qualify: bool) {
        let mut add = |name: String, cells: Vec<Cell>, missing: Cell| {
            table.header.push(Tone::Faint.of(name));
            let cells = cells.into_iter().chain(std::iter::repeat(missing));
            table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        };
        let name = self.name.clone();
        let yes_or_no = !self.order.is_empty() && !self.has_outcomes();
        for value in if yes_or_no { vec![true.into()] } else { self.order.clone() } {
            let label = match (yes_or_no, qualify && self.kind != ResultKind::Grade) {
                (true, _) => name.to_string(),
                (false, true) => format!("{name} {value}"),
                (false, false) => value.to_string(),
            };
            add(
                label,
                self.chances.get(&value).map(Chances::cells).unwrap_or_default(),
                Cell::Chance(0.0),
            );
        }
        if !self.means.is_empty() {
            let label = if self.varies { format!("mean {name}") } else { name.into() };
            let means =
                self.means.iter().map(|mean| mean.map(|it| Cell::Statistic(it, self.kind)).into());
            add(label, means.collect(), Cell::Empty);
        }
    }
}

impl Chances {
    fn cells(&self) -> Vec<Cell> {
        let cell = |(point, &chance)| match self.fractions.get(&point) {
            Some(exact) => Tone::Plain.of(exact).into(),
            None => Cell::Chance(chance),
        };
        self.decimals.iter().enumerate().map(cell).collect()
    }
}

/// Adds to one point's values those seen only at others, each ahead of the one that it led before.
pub(super) fn merged(mut order: Vec<Value>, earlier: &[Value]) -> Vec<Value> {
    let mut next = order.len();
    for value in earlier.iter().rev() {
        match order.iter().position(|known| known == value) {
            Some(at) => next = at,
            None => order.insert(next, value.clone()),
        }
    }
    order
}

impl Describe for Points {
    fn describe(&self) -> Document {
        let mut table = SweepTable::new(self.swept.clone());
        self.points.iter().for_each(|odds| table.push(odds));
        table.finish()
    }
}
