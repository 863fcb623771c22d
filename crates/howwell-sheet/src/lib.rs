//! Spreadsheets, as people really save them, turned into howwell's tables and rulebooks.
//!
//! ```
//! let sheet = howwell_sheet::Sheet::from_text("My game\n\nskill;1;2\nGreat;5;10\nFine;40;55\n")?;
//! assert_eq!(sheet.table().lines().last(), Some("| Fine  | 40 | 55 |"));
//!
//! let rulebook = howwell::Rulebook::parse("mine", &sheet.rulebook("Untitled")?)?;
//! assert_eq!(rulebook.prepare("check", [("skill", 2)])?.read(&[11])?.grade(), Some("Fine"));
//! # Ok::<(), howwell::Error>(())
//! ```
//!
//! The feature `files` adds `Sheet::from_bytes`, for CSV, TSV and xlsx files. Like the engine, this
//! crate does no I/O.

mod caption;
mod cell;
mod dice;
mod guard;
mod layout;
mod levels;
mod rulebook;
mod text;
#[cfg(feature = "files")]
mod workbook;

use howwell::Result;

use crate::cell::Cell;
pub use crate::guard::inert;

/// The limits on a sheet's size.
pub mod limits {
    /// Bytes in a file, or in pasted text.
    pub const BYTES: usize = 8 << 20;
    /// Bytes in a workbook once it is unpacked.
    pub const UNPACKED: u64 = 32 << 20;
    /// Cells in a table, and the number of its last row.
    pub const CELLS: usize = 100_000;
}

/// The table on a sheet, without the titles, notes and empty rows and columns around it.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The text of each cell above the table.
    titles: Vec<String>,
    /// The text of each cell below it.
    notes: Vec<String>,
    /// The header and at least one row, all of one width, which is at least two.
    rows: Vec<Vec<Cell>>,
}

impl Sheet {
    /// Reads cells separated by tabs, semicolons, bars or commas.
    pub fn from_text(text: &str) -> Result<Self> {
        text::read(text)
    }

    /// Reads a CSV, TSV or xlsx file. `tab` picks a workbook's sheet, if several have a table.
    #[cfg(feature = "files")]
    pub fn from_bytes(bytes: &[u8], tab: Option<&str>) -> Result<Self> {
        use howwell::Error;

        check_size(bytes)?;
        if bytes.starts_with(b"PK\x03\x04") {
            return workbook::read(bytes, tab);
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed || text.contains('\0') {
            return Err(Error::input("it is neither Unicode text nor an xlsx workbook")
                .hint("save it as CSV UTF-8, or as xlsx with no password"));
        }
        match tab {
            Some(tab) => Err(Error::input(format!("it is text, and so has no sheet `{tab}`"))),
            None => Self::from_text(&text),
        }
    }

    /// The cells, as [`howwell::Sources::sheet`] gives them: every row has its place on the sheet,
    /// and those that are no part of the table are empty.
    pub fn into_rows(self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for row in self.rows {
            rows.resize(row[0].row, Vec::new());
            rows.push(row.into_iter().map(|cell| cell.text).collect());
        }
        rows
    }

    /// The rows as rule text, to follow a line `table NAME` or `grades`.
    pub fn table(&self) -> String {
        bars(self.rows.iter().map(|row| row.iter().map(|cell| cell.text.clone()).collect()))
    }

    /// A whole rulebook, from a table of the roll that earns each grade at each level.
    ///
    /// The levels may run across or down. A cell is the highest d100 roll, unless the sheet's title,
    /// corner or notes say otherwise, as in `2d6 or more`. `title` serves if the sheet has none.
    pub fn rulebook(&self, title: &str) -> Result<String> {
        rulebook::write(self, title)
    }
}

fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() > limits::BYTES {
        let message = format!("a sheet may be at most {} MB", limits::BYTES >> 20);
        return Err(howwell::Error::limit(message));
    }
    Ok(())
}

/// Rows between bars, lined up.
fn bars(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    /// One long cell is not worth padding every other row for.
    const WIDEST: usize = 40;
    let rows: Vec<_> = rows.into_iter().collect();
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count().min(WIDEST)).max();
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    rows.iter().map(line).collect()
}
