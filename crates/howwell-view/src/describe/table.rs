//! The Resolution Table.

use std::collections::BTreeMap;

use howwell::Name;
use howwell::answer::{
    Axis, Band, ResultKind, ResultOdds, Row, Table as Resolution, TableDie, TableRow,
};

use super::inputs::{question, spoken};
use super::trend::{Layer, Trend};
use super::written::written;
use super::{Describe, distribution};
use crate::Chart;
use crate::document::{Block, Cell, Document, Line, Sheet, Table, Tone};
use crate::words::{self, GradeFaces};

/// A table with more rows than this does not repeat itself.
const LONG: usize = 40;

/// What a table's cells hold.
#[derive(Clone, Copy)]
enum Holds {
    /// The roll at which each success ends, going from the good end of the die.
    Limits(TableDie),
    /// The rolls that earn each success, since they do not run from best to worst.
    Faces(TableDie),
    /// The rolls that succeed, since in every row the roll alone says which success that is.
    Successes(TableDie),
    /// Chances, to so many decimal places.
    Chances(usize),
}

impl Describe for Resolution {
    fn describe(&self) -> Document {
        let by_roll = successes_by_roll(self);
        let holds = match self.die {
            Some(die) if self.rows.iter().all(|row| runs_in_order(self, row, die)) => {
                Holds::Limits(die)
            }
            Some(die) if by_roll.is_some() => Holds::Successes(die),
            Some(die) => Holds::Faces(die),
            None => Holds::Chances(places(self)),
        };
        let title = words::title(&self.title, &self.name);
        let title = title.strip_suffix(" check").unwrap_or(&title);
        let heading = Tone::Strong.of(title).join(" · ", Tone::Plain.of("Resolution Table"));
        let mut document = Document::from_iter([Block::Heading(heading)]);
        let explained = self.axes.iter().filter(|axis| !axis.about.is_empty());
        let axes = explained.map(|axis| Tone::Faint.of(format!("{}: {}", axis.name, axis.about)));
        let lines = [Tone::Plain.of(how_to_read(self, holds)), Line::joined(axes, " · ")];
        document.push(lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>());
        document.push(Block::Sheet(Box::new(sheet(self, holds))));
        document.push(self.notes.iter().map(|note| Tone::Plain.of(note)).collect::<Vec<_>>());
        let by_roll = by_roll.filter(|_| matches!(holds, Holds::Successes(_)));
        document.push(meanings(self, &by_roll.unwrap_or_default()));
        let inputs = Some(spoken(&self.inputs, &self.idle)).filter(|inputs| !inputs.is_empty());
        let inputs = Tone::Faint.of(inputs.map(|it| format!("With {it}.")).unwrap_or_default());
        document.push(inputs.join(" ", Tone::Faint.of(&self.credit)));
        Document { data: Some(data(self)), charts: charts(self), ..document }
    }
}

/// The columns that are printed: in a table of rolls, the successes.
fn printed(table: &Resolution) -> impl Iterator<Item = usize> {
    (0..table.columns.len())
        .filter(|&at| table.die.is_none() || table.columns[at].success != Some(false))
}

/// Whether the successes follow one another unbroken from the good end of the die, best first.
fn runs_in_order(table: &Resolution, row: &TableRow, die: TableDie) -> bool {
    let mut reached = 0;
    printed(table).filter_map(|at| row.cells.get(at)).all(|cell| {
        let Some((lowest, highest)) = cell.lowest.zip(cell.highest) else { return true };
        let start = if die.low_is_good {
            lowest.saturating_sub(1)
        } else {
            die.sides.saturating_sub(highest)
        };
        let faces = highest.abs_diff(lowest) + 1;
        let in_order =
            start == reached && (cell.p * f64::from(die.sides)).round() == f64::from(faces);
        reached += faces;
        in_order
    })
}

/// A grid has no room for a decimal place, and whole percentages have no need of one.
fn places(table: &Resolution) -> usize {
    let mut points = table.rows.iter().flat_map(|row| &row.cells).map(|cell| 100.0 * cell.p);
    usize::from(table.axes.len() < 2 && points.any(|it| (it - it.round()).abs() > 1e-9))
}

/// The faces of each success, if the table is long and no face is two different successes in it.
fn successes_by_roll(table: &Resolution) -> Option<Vec<GradeFaces>> {
    let mut grades = BTreeMap::new();
    for band in table.rows.iter().flat_map(|row| &row.bands).filter(|band| band.success) {
        if (band.from..=band.to)
            .any(|face| *grades.entry(face).or_insert(&band.grade) != &band.grade)
        {
            return None;
        }
    }
    (table.rows.len() > LONG).then(|| banded(grades))
}

/// Words the faces of each success, from the faces in order.
fn banded<'a>(faces: impl IntoIterator<Item = (u32, &'a Name)>) -> Vec<GradeFaces> {
    let faces = Vec::from_iter(faces);
    let runs = faces.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1).map(|run| Band {
        grade: run[0].1.clone(),
        success: true,
        from: run[0].0,
        to: run[run.len() - 1].0,
    });
    words::bands(&runs.collect::<Vec<_>>())
}

fn how_to_read(table: &Resolution, holds: Holds) -> String {
    match holds {
        Holds::Limits(TableDie { sides, low_is_good }) => {
            let (does, end) =
                if low_is_good { ("is within", "highest") } else { ("reaches", "lowest") };
            format!(
                "The {end} d{sides} roll for each grade. Take the best grade that the roll {does}."
            )
        }
        Holds::Faces(die) => format!("The rolls of a d{} that earn each grade.", die.sides),
        Holds::Successes(die) => {
            format!("The rolls of a d{} that succeed. The key gives each its grade.", die.sides)
        }
        Holds::Chances(_) => format!("The chance of each {}, in percent.", table.result),
    }
}

/// One row's figures: one for each printed grade, or one for all the successes.
fn figures(table: &Resolution, row: &TableRow, holds: Holds) -> Vec<Line> {
    let cells = printed(table).map(|at| row.cells.get(at).filter(|cell| cell.p > 0.0));
    let figures: Vec<Option<String>> = match holds {
        Holds::Limits(die) => cells
            .map(|cell| if die.low_is_good { cell?.highest } else { cell?.lowest })
            .map(|limit| limit.map(|limit| limit.to_string()))
            .collect(),
        Holds::Faces(_) => {
            let bands = words::bands(&row.bands);
            let band = |at: usize| bands.iter().find(|it| table.columns[at].value == &*it.grade);
            printed(table).map(|at| Some(band(at)?.faces.clone())).collect()
        }
        Holds::Successes(_) => {
            let (any, successes) = (Name::default(), row.bands.iter().filter(|it| it.success));
            let faces = successes.flat_map(|band| band.from..=band.to).map(|face| (face, &any));
            vec![banded(faces).pop().map(|all| all.faces)]
        }
        Holds::Chances(places) => cells.map(|cell| Some(words::points(cell?.p, places))).collect(),
    };
    // The last limit is the one between success and failure.
    let last =
        figures.iter().rposition(Option::is_some).filter(|_| matches!(holds, Holds::Limits(_)));
    let toned = |(at, figure): (usize, Option<String>)| match figure {
        Some(figure) => if Some(at) == last { Tone::Strong } else { Tone::Plain }.of(figure),
        None => Tone::Faint.of("–"),
    };
    figures.into_iter().enumerate().map(toned).collect()
}

fn sheet(table: &Resolution, holds: Holds) -> Sheet {
    let names = match holds {
        Holds::Successes(_) => vec![words::success(true).into()],
        _ => printed(table).map(|at| table.columns[at].value.to_string()).collect(),
    };
    let labels = |axis: &Axis| axis.labels.iter().map(Name::to_string).collect::<Vec<_>>();
    let mut figures: Vec<_> = table.rows.iter().map(|row| figures(table, row, holds)).collect();
    let lone = Sheet { parts: vec![String::new()], ..Sheet::default() };
    let sheet = match &table.axes[..] {
        [] => {
            let column = if let Holds::Chances(_) = holds { "chance" } else { "roll" };
            Sheet {
                down: table.result.to_string(),
                rows: names,
                columns: vec![column.into()],
                ..lone
            }
        }
        [down] => {
            let mut rows = labels(down);
            if rows.len() > LONG {
                (rows, figures) = without_repeats(rows.into_iter().zip(figures).collect());
            }
            Sheet { down: down.name.to_string(), rows, columns: names, ..lone }
        }
        [down, across, ..] => Sheet {
            down: down.name.to_string(),
            rows: labels(down),
            across: across.name.to_string(),
            columns: labels(across),
            parts: names,
            ..lone
        },
    };
    Sheet { figures: figures.into_iter().flatten().collect(), ..sheet }
}

/// Makes one row, named by its range, of each run of rows that read the same.
fn without_repeats(rows: Vec<(String, Vec<Line>)>) -> (Vec<String>, Vec<Vec<Line>>) {
    let joined = |run: &[(String, Vec<Line>)]| match run {
        [(first, figures), .., (last, _)] => (format!("{first} to {last}"), figures.clone()),
        _ => run[0].clone(),
    };
    rows.chunk_by(|a, b| a.1 == b.1).map(joined).unzip()
}

/// The key: what each grade means and is worth, and its rolls if they are the same in every row.
fn meanings(table: &Resolution, by_roll: &[GradeFaces]) -> Table {
    let readings: Vec<_> =
        table.columns.iter().take(1).flat_map(|it| it.readings.names()).collect();
    let header = [&*table.result, "means", "on a success with"];
    let header = header.into_iter().chain(readings.iter().map(|it| it.as_str()));
    let rows = table.columns.iter().filter_map(|column| {
        let faces = by_roll.iter().find(|it| column.value == &*it.grade);
        if column.means.is_none() && column.readings.is_empty() && faces.is_none() {
            return None;
        }
        let grade = Tone::of_success(column.success).of(&column.value).into();
        let means = column.means.as_ref().map(|means| Tone::Plain.of(means)).into();
        let faces = faces.map(|it| Tone::Plain.of(&it.faces)).into();
        let readings = readings
            .iter()
            .map(|name| column.readings.get(name).map(|it| written(&it.to_string())).into());
        Some([grade, means, faces].into_iter().chain(readings).collect())
    });
    Table { rows: rows.collect(), ..Table::new(header) }.without_empty_columns()
}

/// A row to a setting: its inputs, then the highest roll for each success or else every chance.
fn data(table: &Resolution) -> Table {
    let inputs = table.axes.iter().map(|axis| axis.name.to_string());
    let header = inputs.chain(printed(table).map(|at| table.columns[at].value.to_string()));
    let rows = table.rows.iter().map(|row| {
        let figures =
            printed(table).filter_map(|at| row.cells.get(at)).map(|cell| match table.die {
                Some(_) => cell.highest.map(|roll| Cell::from(&i64::from(roll).into())).into(),
                None => Cell::Chance(cell.p),
            });
        row.at.iter().map(Cell::from).chain(figures).collect()
    });
    Table { rows: rows.collect(), ..Table::new(header) }
}

fn charts(table: &Resolution) -> Vec<Chart> {
    let subtitle = question(&table.title, &table.name, &table.inputs, &table.idle).text();
    let chance = |row: &TableRow, at: usize| row.cells.get(at).map_or(0.0, |cell| cell.p);
    let columns = table.columns.iter().enumerate();
    let possible = columns.filter(|&(at, _)| table.rows.iter().any(|row| chance(row, at) > 0.0));
    if let ([], [row]) = (&table.axes[..], &table.rows[..]) {
        let rows = possible.map(|(at, it)| Row {
            value: it.value.clone(),
            p: chance(row, at),
            success: it.success,
            ..Row::default()
        });
        let odds =
            ResultOdds { kind: ResultKind::Outcome, rows: rows.collect(), ..ResultOdds::default() };
        return distribution::charts(&table.result, &[("", &odds)], &subtitle);
    }
    let layers = possible.map(|(at, column)| Layer {
        name: column.value.to_string(),
        success: column.success,
        chances: table.rows.iter().map(|row| chance(row, at)).collect(),
    });
    Trend::over(&table.axes, subtitle).of_layers(&table.result, layers.collect())
}
