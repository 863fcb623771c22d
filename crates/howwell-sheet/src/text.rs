//! CSV, TSV and pasted cells: which separator, which decimal mark, and which row is which.

use std::collections::HashMap;

use howwell::{Error, Result};

use crate::Sheet;
use crate::cell::Cell;
use crate::guard::unguarded;
use crate::layout::Layout;

/// The comma is last, and so loses a tie: it may be a decimal mark.
const SEPARATORS: [u8; 4] = *b"\t;|,";

pub(crate) fn read(text: &str) -> Result<Sheet> {
    crate::check_size(text.as_bytes())?;
    // A quote that is never closed swallows this last line, which gives it away.
    const END: &str = "\0";
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = format!("{text}\n{END}");
    // Excel's way to name the separator. It shows no row for it.
    let named = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n'));
    let (separator, text) = match named {
        Some((named, rest)) if named.len() == 1 => (named.as_bytes()[0], rest),
        _ => (separator(&text), &text[..]),
    };

    let (mut layout, mut row) = (Layout::default(), 0);
    for record in records(text, separator) {
        // The reader passes over empty lines, and a spreadsheet counts them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        for (column, field) in record.iter().enumerate() {
            let cell = Cell::new(row, column, &unguarded(field.trim_start()));
            if field.ends_with(END) && field != END {
                return Err(cell.error("opens a quote that is never closed"));
            }
            layout.add(cell)?;
        }
        row += 1;
    }
    let mut sheet = layout.sheet()?;
    decimal_points(&mut sheet, separator == b';')?;
    Ok(sheet)
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // Text in memory, in rows of any length, cannot fail to be read.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// The separator that splits the most rows alike.
fn separator(text: &str) -> u8 {
    const SAMPLE: usize = 200;
    let alike = |&separator: &u8| {
        let mut by_width = HashMap::<usize, usize>::new();
        for record in records(text, separator).take(SAMPLE).filter(|record| record.len() > 1) {
            *by_width.entry(record.len()).or_default() += 1;
        }
        by_width.into_values().max()
    };
    SEPARATORS.into_iter().rev().max_by_key(alike).unwrap_or(b',')
}

/// A number's one comma or point, and whether it might be marking thousands, as in `1,250`.
fn mark(text: &str) -> Option<(char, bool)> {
    let figures = text.trim_start_matches(['+', '-']).trim_end_matches([' ', '%']);
    let (whole, places) = figures.split_once([',', '.'])?;
    let is_number =
        !places.is_empty() && whole.chars().chain(places.chars()).all(|c| c.is_ascii_digit());
    let may_be_thousands =
        places.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    is_number.then_some((if figures.contains(',') { ',' } else { '.' }, may_be_thousands))
}

/// Turns decimal commas into points, and refuses to guess at what may be thousands.
fn decimal_points(sheet: &mut Sheet, has_semicolons: bool) -> Result<()> {
    let surely =
        |sought| sheet.rows.iter().flatten().any(|cell| mark(&cell.text) == Some((sought, false)));
    let decimal = match (surely(','), surely('.')) {
        (true, true) => None,
        (comma, point) => Some(if comma || (has_semicolons && !point) { ',' } else { '.' }),
    };
    for cell in sheet.rows.iter_mut().flatten() {
        match mark(&cell.text) {
            Some((mark, true)) if Some(mark) != decimal => return Err(ambiguous(cell, mark)),
            Some(_) => cell.text = cell.text.replace(',', "."),
            None => {}
        }
    }
    Ok(())
}

fn ambiguous(cell: &Cell, mark: char) -> Error {
    let whole = cell.text.replace(mark, "");
    cell.error("could be thousands or a decimal")
        .hint(format!("write {whole}, or give it a fourth decimal place"))
}
