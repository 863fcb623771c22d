//! Finds the table among a sheet's titles, notes and empty rows and columns.

use std::collections::BTreeSet;

use howwell::{Error, Result};

use crate::cell::Cell;
use crate::{Sheet, levels, limits};

/// The cells that have anything in them, row by row.
#[derive(Default)]
pub(crate) struct Layout {
    rows: Vec<Vec<Cell>>,
    cells: usize,
}

impl Layout {
    /// Takes cells in reading order.
    pub fn add(&mut self, cell: Cell) -> Result<()> {
        if cell.text.is_empty() {
            return Ok(());
        }
        self.cells += 1;
        if self.cells > limits::CELLS || cell.row >= limits::CELLS {
            return Err(too_large());
        }
        match self.rows.last_mut() {
            Some(row) if row[0].row == cell.row && row[row.len() - 1].column < cell.column => {
                row.push(cell)
            }
            Some(row) if row[0].row >= cell.row => return Err(cell.error("is stored out of order")),
            _ => self.rows.push(vec![cell]),
        }
        Ok(())
    }

    #[cfg(feature = "files")]
    pub fn has_table(&self) -> bool {
        self.rows.iter().filter(|row| row.len() > 1).nth(1).is_some()
    }

    pub fn sheet(mut self) -> Result<Sheet> {
        self.rows.retain(|row| !is_markup(row));
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let titles = (0..self.rows.len()).take_while(|&at| is_title(&self.rows[at..], width));
        let mut header = titles.count();
        if width == 2 {
            header = lone_heading(&self.rows[..header], &self.rows[header])?.unwrap_or(header);
        }
        let (titles, mut table) = self.rows.split_at(header);
        while let [.., above, last] = table
            && is_note(last, above)
        {
            table = &table[..table.len() - 1];
        }
        if width < 2 || table.len() < 2 {
            return Err(Error::input("there is no table here").hint(
                "a table has a header and rows, in cells separated by commas, semicolons or tabs",
            ));
        }
        let texts = |rows: &[Vec<Cell>]| rows.iter().flatten().map(|it| it.text.clone()).collect();
        let notes = texts(&self.rows[header + table.len()..]);
        Ok(Sheet { titles: texts(titles), notes, rows: squared(table)? })
    }
}

fn too_large() -> Error {
    Error::limit(format!("a sheet may have at most {} rows, and as many cells", limits::CELLS))
}

/// Markdown's rule under a header, or its fence around the whole.
fn is_markup(row: &[Cell]) -> bool {
    row[0].text.starts_with("```") || row.iter().all(|c| c.text.trim_matches(['-', ':']).is_empty())
}

fn is_apart(above: &[Cell], below: &[Cell]) -> bool {
    above[0].row + 1 < below[0].row
}

/// Whether the first of these rows is too slight to be the header of a table `width` wide.
fn is_title(rows: &[Vec<Cell>], width: usize) -> bool {
    let [row, below, rest @ ..] = rows else { return false };
    match (&row[..], &below[..]) {
        // A label and its value, such as a date, set apart from a wider table.
        ([_, _], [_, _, _, ..]) if is_apart(row, below) => {
            row[0].column <= below[0].column && rest.first().is_some_and(|next| next.len() > 2)
        }
        _ => 2 * row.len() <= width,
    }
}

/// Which of the seeming titles is a header with its corner left empty, over two columns.
fn lone_heading(titles: &[Vec<Cell>], first: &[Cell]) -> Result<Option<usize>> {
    const HINT: &str =
        "put a heading over the first column too, or move a title to the first column";
    let [name, value] = first else { return Ok(None) };
    let Some(at) = titles.iter().position(|row| row[0].column == value.column) else {
        return Ok(None);
    };
    if levels::is_numeric(name) || value.number().is_some() || value.text == "-" {
        return Ok(Some(at));
    }
    Err(titles[at][0].error("could be a title or a column's heading").hint(HINT))
}

/// Whether the last row is a remark under the table, and not a row whose cells are empty.
fn is_note(row: &[Cell], above: &[Cell]) -> bool {
    matches!(row, [lone] if is_apart(above, row) || lone.text.contains(' '))
}

/// The rows with a cell in every column that any of them uses.
fn squared(table: &[Vec<Cell>]) -> Result<Vec<Vec<Cell>>> {
    let columns: BTreeSet<usize> = table.iter().flatten().map(|cell| cell.column).collect();
    if table.len().saturating_mul(columns.len()) > limits::CELLS {
        return Err(too_large());
    }
    let corner = columns.first().copied();
    let headed: BTreeSet<usize> = table[0].iter().map(|cell| cell.column).chain(corner).collect();
    for cell in table.iter().flatten() {
        if let Some(flaw) = cell.flaw {
            return Err(cell.error(flaw));
        }
        if !headed.contains(&cell.column) {
            let hint = format!(
                "the header is row {}; add a heading or clear the cell",
                table[0][0].row + 1
            );
            return Err(cell.error("is in a column that has no heading").hint(hint));
        }
    }
    let fill = |row: &Vec<Cell>| {
        let mut cells = row.iter().peekable();
        let at = |&column: &usize| {
            let found = cells.next_if(|cell| cell.column == column).cloned();
            found.unwrap_or_else(|| Cell::new(row[0].row, column, ""))
        };
        columns.iter().map(at).collect()
    };
    let rows: Vec<Vec<Cell>> = table.iter().map(fill).collect();
    match rows[1..].iter().find(|row| row[0].text.is_empty()) {
        Some(row) => Err(row[0].error("should name its row")),
        None if columns.len() < 2 => Err(rows[0][0].error("heads the table's only column")),
        None => Ok(rows),
    }
}
