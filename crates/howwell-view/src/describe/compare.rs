//! Moves side by side: where they differ most, and then point by point. Sides go by letters.

use howwell::Value;
use howwell::answer::{
    Axis, ComparedPoint, Comparison, Measure, MeasureKind, Measured, ResultKind,
};

use super::inputs::{input, question, question_of};
use super::trend::{Layer, label};
use super::{Describe, contrast, search};
use crate::chart::Kind;
use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::{Chart, words};

/// The most columns of figures that people get for each point. A spreadsheet gets them all.
const COLUMNS: usize = 10;

impl Describe for Comparison {
    fn describe(&self) -> Document {
        let mut titles = self.moves.iter().map(|side| words::title(&side.title, &side.name));
        let first = Tone::Strong.of(titles.next().unwrap_or_default());
        let charts = contrast::charts(self);
        let mut document = Document::from_iter([Block::Heading(
            first.join(" against ", Tone::Strong.of(words::all(titles))),
        )]);
        document.push(sides(self));
        let blocks = match &self.points[..] {
            [point] => single(self, point, &charts),
            _ => swept(self),
        };
        blocks.into_iter().for_each(|block| document.push(block));
        Document { data: Some(data(self)), charts, ..document }
    }
}

fn single(comparison: &Comparison, point: &ComparedPoint, charts: &[Chart]) -> Vec<Block> {
    let mut blocks = vec![
        at_one_point(comparison, point).into(),
        unmatched(comparison).into(),
        splits(comparison).into(),
    ];
    if comparison.lined_up {
        let named = (0..).map(|nth| Tone::Notice.of(letter(nth))).zip(&point.sides);
        blocks.extend(search::spreads(&named.collect::<Vec<_>>()));
    }
    // Means alone say little, so numbers also get their curves as a table.
    if comparison.measures.iter().all(|it| it.measure.kind == MeasureKind::Mean) {
        let curves = charts.iter().find(|chart| chart.kind == Kind::AtLeast);
        blocks.extend(curves.map(|curves| tabled(curves).into()));
    }
    blocks
}

fn swept(comparison: &Comparison) -> Vec<Block> {
    let titled = |title, table: Table| Block::Group(Tone::Strong.of(title), vec![table.into()]);
    vec![
        titled("Where they differ most", largest(comparison)),
        agreement(comparison).into(),
        unmatched(comparison).into(),
        splits(comparison).into(),
        titled("Point by point", point_by_point(comparison)),
    ]
}

/// A measure's figure.
pub(super) fn figure(figure: f64, measure: &Measure) -> Cell {
    match measure.kind {
        MeasureKind::Mean if measure.share => Cell::Statistic(figure, ResultKind::Share),
        MeasureKind::Mean => Cell::Statistic(figure, ResultKind::Number),
        _ => Cell::Chance(figure),
    }
}

/// A difference with its sign. Between percentages it is in points.
pub(super) fn difference(difference: f64, share: bool) -> String {
    let sign = if difference > 0.0 { "+" } else { "" };
    format!(
        "{sign}{}",
        words::statistic(difference, if share { ResultKind::Share } else { ResultKind::Number })
    )
}

fn difference_cell(apart: Option<f64>, measure: &Measure) -> Cell {
    let tone = if apart == Some(0.0) { Tone::Faint } else { Tone::Strong };
    apart.map(|apart| Cell::Figure(tone.of(difference(apart, measure.share)))).into()
}

pub(super) fn differs(measured: &Measured) -> bool {
    measured.largest.iter().any(|largest| largest.difference != 0.0)
}

/// What a side goes by.
pub(super) fn letter(side: usize) -> String {
    ('A'..='Z').nth(side).map_or_else(|| (side + 1).to_string(), String::from)
}

/// Which move each letter stands for.
fn sides(comparison: &Comparison) -> Vec<Line> {
    let sides = comparison.moves.iter().enumerate().map(|(nth, side)| {
        let ranges = side.axes.iter().filter_map(|axis| {
            Some(format!("{} {} to {}", axis.name, axis.labels.first()?, axis.labels.last()?))
        });
        let question = match &comparison.points[..] {
            [point] if nth < point.sides.len() => question_of(&point.sides[nth]),
            _ => question(&side.title, &side.name, &side.inputs, &side.idle)
                .join(" · ", Tone::Plain.of(words::all(ranges))),
        };
        Tone::Notice.of(letter(nth)).join("  ", question)
    });
    let lined_up = comparison.lined_up.then(|| Tone::Faint.of("Lined up by chance of success."));
    sides.chain(lined_up).collect()
}

/// The names of the columns that [`side_by_side`] fills.
fn side_columns(comparison: &Comparison) -> Vec<String> {
    let sides = 0..comparison.moves.len();
    sides
        .clone()
        .map(letter)
        .chain(sides.skip(1).map(|side| format!("{}−A", letter(side))))
        .collect()
}

/// One measure at one point: each side's figure, then each difference.
fn side_by_side<'a>(
    comparison: &'a Comparison,
    point: &'a ComparedPoint,
    nth: usize,
) -> impl Iterator<Item = Cell> {
    let measure = &comparison.measures[nth].measure;
    point.figures.get(nth).into_iter().flat_map(move |figures| {
        let values =
            figures.values.iter().map(move |value| value.map(|it| figure(it, measure)).into());
        values
            .chain(figures.differences.iter().skip(1).map(move |&it| difference_cell(it, measure)))
    })
}

fn at_one_point(comparison: &Comparison, point: &ComparedPoint) -> Table {
    let rows = comparison.measures.iter().enumerate().map(|(nth, measured)| {
        [Tone::Plain.of(&measured.measure.label).into()]
            .into_iter()
            .chain(side_by_side(comparison, point, nth))
            .collect()
    });
    Table {
        rows: rows.collect(),
        ..Table::new([String::new()].into_iter().chain(side_columns(comparison)))
    }
}

/// Each side's chance of each number or more.
fn tabled(curves: &Chart) -> Table {
    let rows = curves.across.points.iter().enumerate().map(|(at, point)| {
        let chances = curves.series.iter().map(|side| side.values[at].map(Cell::Chance).into());
        [Cell::Figure(Tone::Plain.of(point.least()))].into_iter().chain(chances).collect()
    });
    let name = format!("{} at least", curves.across.label);
    Table {
        rows: rows.collect(),
        ..Table::new([name].into_iter().chain((0..curves.series.len()).map(letter)))
    }
}

/// What the figures cannot show: that there are none, or that a side has a grade to itself. Sides
/// that are lined up are not expected to share their grades.
fn unmatched(comparison: &Comparison) -> Vec<Line> {
    if comparison.measures.is_empty() {
        return vec![Tone::Notice.of("They have no result in common, so nothing is compared.")];
    }
    let alone = |side: usize| {
        let grades = words::all(unmeasured(comparison, side).map(|grade| grade.name));
        let line = Tone::Strong.of(format!("Only in {}:", letter(side)));
        (!grades.is_empty()).then(|| line.join(" ", Tone::Plain.of(grades)))
    };
    (0..comparison.moves.len()).filter(|_| !comparison.lined_up).filter_map(alone).collect()
}

/// A side's grades that no measure covers, since the sides do not share them.
fn unmeasured(comparison: &Comparison, side: usize) -> impl Iterator<Item = Layer> {
    contrast::grades(comparison, side).into_iter().filter(|grade| {
        let mut measured = comparison.measures.iter().filter_map(|it| it.measure.value.as_ref());
        !measured.any(|value| *value == grade.name.as_str())
    })
}

/// Whether each side divides its successes among the grades as the first does.
fn splits(comparison: &Comparison) -> Vec<Line> {
    let splits = comparison.measures.iter().filter(|it| it.measure.kind == MeasureKind::Split);
    let verdict = |side: usize| {
        let largest = splits.clone().flat_map(|it| &it.largest).filter(|it| it.side == side);
        let same = largest.map(|it| it.difference == 0.0).reduce(|a, b| a && b)?;
        let how = if same { "just as A does" } else { "differently from A" };
        Some(Tone::Plain.of(format!("{} splits its successes {how}.", letter(side))))
    };
    (1..comparison.moves.len()).filter_map(verdict).collect()
}

fn largest(comparison: &Comparison) -> Table {
    let mut table = Table::new(["", "at", "side", "A", "B", "B−A"]);
    if comparison.moves.len() > 2 {
        table = Table::new(["", "at", "side", "A's", "its", "difference"]);
    }
    for (nth, Measured { measure, largest }) in comparison.measures.iter().enumerate() {
        table.rows.extend(largest.iter().filter(|it| it.difference != 0.0).filter_map(|largest| {
            let point = comparison.points.get(largest.point)?;
            let value =
                |side: usize| Some(figure((*point.figures.get(nth)?.values.get(side)?)?, measure));
            let at = comparison
                .axes
                .iter()
                .zip(&point.at)
                .map(|(axis, it)| format!("{}={}", axis.name, label(axis, it)));
            Some(vec![
                Tone::Plain.of(&measure.label).into(),
                Tone::Plain.of(words::joined(at, " ")).into(),
                (comparison.moves.len() > 2).then(|| Tone::Plain.of(letter(largest.side))).into(),
                value(0).into(),
                value(largest.side).into(),
                difference_cell(Some(largest.difference), measure),
            ])
        }));
    }
    table.without_empty_columns()
}

fn agreement(comparison: &Comparison) -> Line {
    let same = comparison.measures.iter().filter(|measured| !differs(measured));
    match words::all(same.map(|measured| &measured.measure.label)) {
        same if same.is_empty() => Line::default(),
        same => Tone::Strong.of("The same throughout:").join(" ", Tone::Plain.of(same)),
    }
}

/// A row to a point, with the measures that differ, or with each side's grades if they are its own.
fn point_by_point(comparison: &Comparison) -> Table {
    let mut table =
        inputs(comparison, |axis, value| Cell::Figure(Tone::Plain.of(label(axis, value))));
    let columns = side_columns(comparison);
    let mut shown: Vec<_> = (0..comparison.measures.len()).collect();
    if comparison.measures.iter().any(differs) {
        shown
            .retain(|&nth| differs(&comparison.measures[nth]) || (nth == 0 && comparison.lined_up));
    }
    shown.sort_by_key(|&nth| comparison.measures[nth].measure.kind == MeasureKind::Split);
    shown.truncate((COLUMNS / columns.len().max(1)).max(1));
    for nth in shown {
        let named = columns.iter().enumerate().map(|(at, side)| match at {
            0 => format!("{}: {side}", comparison.measures[nth].measure.label),
            _ => side.clone(),
        });
        table.header.extend(named.map(|name| Tone::Faint.of(name)));
        for (row, point) in table.rows.iter_mut().zip(&comparison.points) {
            row.extend(side_by_side(comparison, point, nth));
        }
    }
    own_grades(comparison, &mut table, true);
    table
}

/// Adds the chance of each grade that a side has to itself.
fn own_grades(comparison: &Comparison, table: &mut Table, successes_only: bool) {
    for side in 0..comparison.moves.len() {
        let wanted = unmeasured(comparison, side)
            .filter(|layer| !successes_only || layer.success == Some(true));
        for (nth, layer) in wanted.enumerate() {
            let name = if nth == 0 || !successes_only {
                format!("{}: {}", letter(side), layer.name)
            } else {
                layer.name
            };
            table.header.push(Tone::Faint.of(name));
            table
                .rows
                .iter_mut()
                .zip(layer.chances)
                .for_each(|(row, chance)| row.push(Cell::Chance(chance)));
        }
    }
}

/// A row to a point, holding the inputs that vary: those shared, then each lined-up side's own.
fn inputs(comparison: &Comparison, cell: impl Fn(&Axis, &Value) -> Cell) -> Table {
    let others = comparison.moves.iter().enumerate().skip(1).filter(|_| comparison.lined_up);
    let own: Vec<_> =
        others.flat_map(|(nth, side)| side.axes.iter().map(move |axis| (nth, axis))).collect();
    let names = own.iter().map(|&(side, axis)| format!("{}: {}", letter(side), axis.name));
    let rows = comparison.points.iter().map(|point| {
        let shared = comparison.axes.iter().zip(&point.at).map(|(axis, value)| cell(axis, value));
        let own = own.iter().map(|&(side, axis)| {
            point
                .sides
                .get(side)
                .and_then(|odds| input(&odds.inputs, &axis.name))
                .map(|it| cell(axis, it))
                .into()
        });
        shared.chain(own).collect()
    });
    Table {
        rows: rows.collect(),
        ..Table::new(comparison.axes.iter().map(|it| it.name.to_string()).chain(names))
    }
}

fn data(comparison: &Comparison) -> Table {
    let mut table = inputs(comparison, |_, value| value.into());
    let columns = side_columns(comparison);
    for Measured { measure, .. } in &comparison.measures {
        let names =
            columns.iter().map(|side| format!("{}: {}", side.replace('−', "-"), measure.label));
        table.header.extend(names.map(|name| Tone::Faint.of(name)));
    }
    for (row, point) in table.rows.iter_mut().zip(&comparison.points) {
        let figures = point
            .figures
            .iter()
            .flat_map(|it| it.values.iter().chain(it.differences.iter().skip(1)));
        row.extend(
            figures.map(|figure| figure.map(|it| Cell::Statistic(it, ResultKind::Number)).into()),
        );
    }
    own_grades(comparison, &mut table, false);
    table
}
