//! Comma-separated values: figures as plain decimals, and text that can never be a formula.

use howwell::Value;
use howwell_sheet::inert;

use crate::document::{Block, Cell, Document, Table};
use crate::words::joined;

/// The document's data, or else each of its tables, or else its text a line to a row.
pub(super) fn render(document: &Document) -> String {
    if let Some(data) = &document.data {
        return table(data);
    }
    let mut tables = Vec::new();
    gather(&document.blocks, &mut tables);
    if tables.is_empty() {
        let text = super::text::render(document, false);
        return records(text.lines().map(|line| vec![inert(line)]));
    }
    joined(tables.into_iter().map(table), "\n")
}

fn gather<'a>(blocks: &'a [Block], tables: &mut Vec<&'a Table>) {
    for block in blocks {
        match block {
            Block::Table(table) => tables.push(table),
            Block::Group(_, blocks) => gather(blocks, tables),
            Block::Sheet(_) | Block::Heading(_) | Block::Lines(_) | Block::Code(_) => {}
        }
    }
}

fn table(table: &Table) -> String {
    let is_bar = |cell: &Cell| matches!(cell, Cell::Bar(..));
    let columns: Vec<_> = (0..table.width()).filter(|&at| !table.column(at).any(is_bar)).collect();
    let record = |row: &[Cell]| {
        columns.iter().map(|&at| row.get(at).map(field).unwrap_or_default()).collect()
    };
    let header: Vec<_> = table.header.iter().cloned().map(Cell::Text).collect();
    let header = Some(&header).filter(|header| !header.is_empty());
    records(header.into_iter().chain(&table.rows).map(|row| record(row)))
}

fn records(records: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for record in records {
        // Writing to memory cannot fail.
        let _ = writer.write_record(record);
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn field(cell: &Cell) -> String {
    match cell {
        Cell::Chance(number) | Cell::Statistic(number, _) => decimal(*number),
        Cell::Value(value, _) => match &**value {
            Value::None => String::new(),
            Value::Number(number) if number.to_string().contains('/') => decimal(number.to_f64()),
            Value::Number(number) => number.to_string(),
            _ => inert(&cell.line().text()),
        },
        _ => inert(&cell.line().text()),
    }
}

/// Twelve digits: more than a chance is sure of, and too few to show a float's rounding.
fn decimal(number: f64) -> String {
    format!("{number:.11e}").parse().unwrap_or(number).to_string()
}
