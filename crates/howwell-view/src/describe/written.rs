//! A rulebook's own tables, as its file has them.

use howwell::Number;
use howwell::answer::{WrittenTable, WrittenTables};

use super::Describe;
use crate::document::{Block, Cell, Document, Table, Tone};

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
pub(super) fn written(text: &str) -> Cell {
    let line = Tone::Plain.of(text);
    if text.parse::<Number>().is_ok() { Cell::Figure(line) } else { Cell::Text(line) }
}
