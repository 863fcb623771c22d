//! xlsx workbooks: which sheet, and each cell as its spreadsheet shows it.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use howwell::{Error, Result};

use crate::cell::{Cell, FAILED};
use crate::layout::Layout;
use crate::{Sheet, limits};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(crate) fn read(bytes: &[u8], tab: Option<&str>) -> Result<Sheet> {
    check_unpacked_size(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().to_vec();
    if let Some(tab) = tab {
        let Some(sheet) =
            sheets.iter().find(|sheet| sheet.name.to_lowercase() == tab.to_lowercase())
        else {
            let error = Error::input(format!("it has no sheet called `{tab}`"));
            return Err(error.suggest(tab, sheets.iter().map(|sheet| &sheet.name)));
        };
        return layout(&mut workbook, &sheet.name)?.sheet();
    }

    let mut found: Option<(&str, Layout)> = None;
    let shown = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    for name in shown.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| &sheet.name) {
        let layout = layout(&mut workbook, name)?;
        if layout.has_table()
            && let Some((first, _)) = found.replace((name, layout))
        {
            return Err(Error::input(format!(
                "its sheets `{first}` and `{name}` both have a table"
            ))
            .hint(format!("say which, by ending the file's name with #{first}")));
        }
    }
    found.map(|(_, layout)| layout).unwrap_or_default().sheet()
}

fn unreadable(cause: impl Display) -> Error {
    Error::input(format!("it is not a readable xlsx workbook: {cause}"))
        .hint("save it again as xlsx or CSV")
}

/// Counts the bytes themselves, since the sizes that a zip file declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = limits::UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or_else(|| {
            Error::limit(format!("a workbook may unpack to at most {} MB", limits::UNPACKED >> 20))
        })?;
    }
    Ok(())
}

fn layout(workbook: &mut Workbook, name: &str) -> Result<Layout> {
    const DATE: &str = "is stored as a date, as happens to 1-5 and 1/2: format the cell as text";
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut layout = Layout::default();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map_or("", |format| &format.format_code);
        let (text, flaw) = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::Int(number) => (shown(*number as f64, format), None),
            DataRef::Float(number) => (shown(*number, format), None),
            DataRef::String(text) => (text.clone(), None),
            DataRef::SharedString(text) => (text.to_string(), None),
            DataRef::Bool(yes) => (if *yes { "yes" } else { "no" }.into(), None),
            DataRef::DateTime(date) => (date.to_string(), Some(DATE)),
            DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (text.clone(), Some(DATE)),
            DataRef::Error(error) => (error.to_string(), Some(FAILED)),
        };
        let (row, column) = cell.get_position();
        layout.add(Cell { flaw, ..Cell::new(row as usize, column as usize, &text) })?;
    }
    Ok(layout)
}

/// A number to the 15 digits that a spreadsheet keeps, as a percentage if its format says so.
fn shown(number: f64, format: &str) -> String {
    // In a format, a sign in quotes or after a backslash is only text.
    let is_percent = format.replace("\\%", "").split('"').step_by(2).any(|code| code.contains('%'));
    let (number, sign) = if is_percent { (number * 100.0, "%") } else { (number, "") };
    format!("{}{sign}", format!("{number:.14e}").parse().unwrap_or(number))
}
