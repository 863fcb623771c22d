//! Sheets as people save them, and the rulebooks that they become.

mod rulebook;
mod text;
mod workbook;

use howwell_sheet::Sheet;

/// The table's rows, with ` / ` between them and spaces between their cells.
#[track_caller]
fn cells(sheet: howwell::Result<Sheet>) -> String {
    let rows = sheet.unwrap().into_rows().into_iter().filter(|row| !row.is_empty());
    rows.map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

#[track_caller]
fn refusal<T: std::fmt::Debug>(result: howwell::Result<T>) -> String {
    result.unwrap_err().message
}
