//! The Resolution Table, and a rulebook's own tables as its file has them.

use howwell::answer::{
    Axis, ResultKind, ResultOdds, Row, Table as Resolution, TableDie, TableRow, WrittenTable,
    WrittenTables,
};
use howwell::{Name, Number};

use super::trend::{Layer, Trend};
use super::{Describe, distribution, question};
use crate::document::{Block, Cell, Document, Line, Sheet, Table, Tone};
use crate::{Chart, words};

/// A table with more rows than this does not repeat itself.
const LONG: usize = 40;

/// What a table's cells hold.
#[derive(Clone, Copy)]
enum Holds {
    /// The roll at which each success ends, going from the good end of the die.
    Limits(TableDie),
    /// The rolls that earn each success, since they do not run from best to worst.
    Faces(TableDie),
    Chances,
}

impl Describe for Resolution {
    fn describe(&self) -> Document {
        let holds = match self.die {
            Some(die) if self.rows.iter().all(|row| runs_in_order(self, row, die)) => {
                Holds::Limits(die)
            }
            Some(die) => Holds::Faces(die),
            None => Holds::Chances,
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
        document.push(meanings(self));
        let inputs = Some(words::inputs(&self.inputs)).filter(|inputs| !inputs.is_empty());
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
        Holds::Chances => format!("The chance of each {}, in percent.", table.result),
    }
}

fn sheet(table: &Resolution, holds: Holds) -> Sheet {
    let columns: Vec<_> = printed(table).collect();
    let names = columns.iter().map(|&at| table.columns[at].value.to_string()).collect();
    let figures = |row: &TableRow| {
        let bands = if let Holds::Faces(_) = holds { words::bands(&row.bands) } else { Vec::new() };
        let figure = |&at: &usize| {
            let cell = row.cells.get(at).filter(|cell| cell.p > 0.0)?;
            Some(match holds {
                Holds::Limits(die) if die.low_is_good => cell.highest?.to_string(),
                Holds::Limits(_) => cell.lowest?.to_string(),
                Holds::Faces(_) => bands
                    .iter()
                    .find(|it| table.columns[at].value == it.grade.as_str())?
                    .faces
                    .clone(),
                Holds::Chances => words::points(cell.p, if table.axes.len() > 1 { 0 } else { 1 }),
            })
        };
        let figures: Vec<_> = columns.iter().map(figure).collect();
        // The last limit is the one between success and failure.
        let last =
            figures.iter().rposition(Option::is_some).filter(|_| matches!(holds, Holds::Limits(_)));
        let toned = |(at, figure): (usize, Option<String>)| match figure {
            Some(figure) => if Some(at) == last { Tone::Strong } else { Tone::Plain }.of(figure),
            None => Tone::Faint.of("–"),
        };
        figures.into_iter().enumerate().map(toned).collect::<Vec<_>>()
    };
    let labels = |axis: &Axis| axis.labels.iter().map(Name::to_string).collect::<Vec<_>>();
    let mut figures: Vec<_> = table.rows.iter().map(figures).collect();
    let lone = Sheet { parts: vec![String::new()], ..Sheet::default() };
    let sheet = match &table.axes[..] {
        [] => {
            let column = if let Holds::Chances = holds { "chance" } else { "roll" };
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

/// What each grade means and is worth.
fn meanings(table: &Resolution) -> Table {
    let readings: Vec<_> =
        table.columns.iter().take(1).flat_map(|it| it.readings.names()).collect();
    let header = [&*table.result, "means"].into_iter().chain(readings.iter().map(|it| it.as_str()));
    let explained = table.columns.iter().filter(|it| it.means.is_some() || !it.readings.is_empty());
    let rows = explained.map(|column| {
        let grade = Tone::of_success(column.success).of(&column.value).into();
        let means = column.means.as_ref().map(|means| Tone::Plain.of(means)).into();
        let readings = readings
            .iter()
            .map(|name| column.readings.get(name).map(|it| written(&it.to_string())).into());
        [grade, means].into_iter().chain(readings).collect()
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
    let subtitle = question(&table.title, &table.name, &table.inputs).text();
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

impl Describe for WrittenTables {
    /// A spreadsheet gets the first table alone, so that it can be brought back in as it is.
    fn describe(&self) -> Document {
        let title = Tone::Strong.of(if self.title.is_empty() { &self.name } else { &self.title });
        let mut document = Document::from_iter([Block::Heading(
            title.join(" · ", Tone::Plain.of("tables as written")),
        )]);
        for table in &self.tables {
            document
                .push(Block::Group(Tone::Strong.of(&table.name), vec![as_written(table).into()]));
        }
        document.push(Tone::Faint.of(&self.credit));
        Document { data: self.tables.first().map(as_written), ..document }
    }
}

fn as_written(table: &WrittenTable) -> Table {
    let rows = table.rows.iter().skip(1).map(|row| row.iter().map(|cell| written(cell)).collect());
    Table { rows: rows.collect(), ..Table::new(table.rows.first().into_iter().flatten()) }
}

/// A cell spelt as the rulebook has it, and set as a figure if it is one.
fn written(text: &str) -> Cell {
    let line = Tone::Plain.of(text);
    if text.parse::<Number>().is_ok() { Cell::Figure(line) } else { Cell::Text(line) }
}
