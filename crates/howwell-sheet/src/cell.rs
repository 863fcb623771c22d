//! One cell: its place on the sheet, and its text made fit for a rule file.

use howwell::{Error, Number};

pub(crate) const FAILED: &str = "is a formula that failed";

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    /// Counted from 0, as is `column`.
    pub row: usize,
    pub column: usize,
    pub text: String,
    /// Why it cannot be read, which matters only if it is part of the table.
    pub flaw: Option<&'static str>,
}

impl Cell {
    pub fn new(row: usize, column: usize, text: &str) -> Self {
        let text = one_line(text);
        let has_failed = text == "#N/A" || (text.starts_with('#') && text.ends_with(['!', '?']));
        Self { row, column, text, flaw: has_failed.then_some(FAILED) }
    }

    pub fn number(&self) -> Option<Number> {
        self.text.parse().ok()
    }

    /// An error that names this cell as a spreadsheet does, and says what it `is`.
    pub fn error(&self, is: &str) -> Error {
        let (row, column) = (self.row + 1, letters(self.column));
        let subject = match self.text.chars().take(40).collect::<String>() {
            text if text.is_empty() => "the empty cell".into(),
            text => format!("`{text}`"),
        };
        Error::input(format!("row {row}, column {column}: {subject} {is}"))
    }
}

/// Text with plain spaces and dashes, and nothing that would end a cell or a line of rule text.
pub(crate) fn one_line(text: &str) -> String {
    let plain = text.chars().filter_map(|c| match c {
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        '|' => Some('/'),
        '−' => Some('-'),
        _ => Some(if c.is_control() { ' ' } else { c }),
    });
    let text = plain.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    text.strip_prefix(['–', '—']).map_or_else(|| text.clone(), |rest| format!("-{rest}"))
}

/// A, B and on to Z, then AA.
fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
