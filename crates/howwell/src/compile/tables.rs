//! Tables: laying changes over them, and reading their cells as values.

use super::Compiler;
use super::scope::Meaning;
use crate::machine::Val;
use crate::program::{Key, SymbolKind, Table};
use crate::syntax::ast::{self, Word};
use crate::syntax::{Fallible, Fault};
use crate::{Error, Number, typed};

/// A module's tables, each as its last declaration and the changes since leave it.
pub(super) fn merged(layers: &[ast::Rules]) -> Fallible<Vec<ast::Table>> {
    let mut tables: Vec<ast::Table> = Vec::new();
    for layer in layers {
        for table in &layer.tables {
            check_shape(table)?;
            tables.retain(|earlier| earlier.name.text != table.name.text);
            tables.push(table.clone());
        }
        for change in &layer.changes {
            check_shape(change)?;
            let Word { text: name, span } = &change.name;
            let Some(at) = tables.iter().position(|table| table.name.text == *name) else {
                let error = Error::rules(format!("there is no table called `{name}` to change"));
                return Err(error.suggest(name, tables.iter().map(|t| &t.name.text)).at(*span));
            };
            apply(change, &mut tables[at])?;
        }
    }
    Ok(tables)
}

fn check_shape(table: &ast::Table) -> Fallible<()> {
    let [header, _, ..] = &table.rows[..] else {
        return Err(Error::rules("a table needs a header and at least one row").at(table.name.span));
    };
    if let Some(row) = table.rows.iter().find(|row| row.len() != header.len()) {
        let message =
            format!("this row has {} cells, and the header has {}", row.len(), header.len());
        return Err(Error::rules(message).at(row[0].span.to(row[row.len() - 1].span)));
    }
    let keys: Vec<&Word> = table.rows[1..].iter().map(|row| &row[0]).collect();
    for (what, keys) in [("column", header[1..].iter().collect()), ("row", keys)] {
        let mut seen = rustc_hash::FxHashSet::default();
        if let Some(key) = keys.iter().find(|key| !seen.insert(spelling(&key.text))) {
            return Err(Error::rules(format!("this table has a {what} `{}` already", key.text))
                .at(key.span));
        }
    }
    Ok(())
}

/// The same for two ways of writing one key.
fn spelling(key: &str) -> String {
    key.parse::<Number>()
        .map_or_else(|_| crate::number::plain(key).to_lowercase(), |n| n.to_string())
}

/// Overwrites the cells given. It adds no row or column, since a misspelt one would go unread.
fn apply(change: &ast::Table, table: &mut ast::Table) -> Fallible<()> {
    let header = &table.rows[0][1..];
    let column = |heading: &Word| {
        let found = header.iter().position(|old| spelling(&old.text) == spelling(&heading.text));
        let found = found.or((heading.text.is_empty() && header.len() == 1).then_some(0));
        found.map(|at| at + 1).ok_or_else(|| lacks(table, "column", heading, header.iter()))
    };
    let columns = change.rows[0][1..].iter().map(column).collect::<Fallible<Vec<_>>>()?;
    let keys = table.rows.iter().enumerate().skip(1).map(|(at, row)| (spelling(&row[0].text), at));
    let keys: rustc_hash::FxHashMap<String, usize> = keys.collect();
    for row in &change.rows[1..] {
        let Some(&at) = keys.get(&spelling(&row[0].text)) else {
            return Err(lacks(table, "row", &row[0], table.rows[1..].iter().map(|row| &row[0])));
        };
        for (&column, cell) in columns.iter().zip(&row[1..]).filter(|(_, it)| !it.text.is_empty()) {
            table.rows[at][column] = cell.clone();
        }
    }
    Ok(())
}

fn lacks<'a>(
    table: &ast::Table,
    what: &str,
    key: &Word,
    known: impl Iterator<Item = &'a Word>,
) -> Fault {
    let message = match key.text.as_str() {
        "" => format!("say which {what} of `{}` to change", table.name.text),
        key => format!(
            "`{}` has no {what} `{key}`; to add one, write the table out again",
            table.name.text
        ),
    };
    Error::rules(message).suggest(&key.text, known.map(|word| &word.text)).at(key.span)
}

impl Compiler<'_> {
    /// Makes the first column of a module's grades its names, before any other table mentions them.
    pub(super) fn declare_grades(
        &mut self,
        module: usize,
        grades: &ast::Table,
        index: u32,
    ) -> Fallible<()> {
        for (row, cells) in grades.rows[1..].iter().enumerate() {
            let name = &cells[0];
            let is_name = |c: char| c.is_alphanumeric() || c == '_';
            if !name.text.starts_with(char::is_alphabetic) || !name.text.chars().all(is_name) {
                let error = Error::rules("a grade's name is one word that starts with a letter");
                return Err(error
                    .hint("write CriticalSuccess, and describe it under `means`")
                    .at(name.span));
            }
            let kind = SymbolKind::Grade { table: index, row: row as u32 };
            let symbol = self.program.symbols.intern(&name.text, kind);
            self.scopes[module].values.insert(name.text.clone(), Meaning::Value(symbol.into()));
        }
        Ok(())
    }

    pub(super) fn table(&mut self, module: usize, table: ast::Table) -> Fallible<Table> {
        let is_grades = table.name.text == "grades";
        let mut columns = Vec::new();
        for (at, heading) in table.rows[0].iter().enumerate() {
            columns.push(if is_grades {
                let name = if at == 0 {
                    "grade".into()
                } else {
                    heading.text.to_lowercase().replace(' ', "_")
                };
                Key::Is(self.program.symbols.text(&name).into())
            } else {
                self.key(module, heading)?
            });
        }
        let (mut keys, mut rows) = (Vec::new(), Vec::new());
        for written in &table.rows[1..] {
            keys.push(self.key(module, &written[0])?);
            let row = written.iter().zip(&columns).map(|(cell, &column)| match column {
                Key::Is(name) if is_grades && name == crate::program::Symbol::MEANS.into() => {
                    Ok(self.program.symbols.text(&cell.text).into())
                }
                Key::Is(name) if is_grades && name == crate::program::Symbol::SUCCESS.into() => {
                    let error = Error::rules("a grade's `success` is yes or no");
                    typed::truth(&cell.text.clone().into())
                        .map(Val::from)
                        .ok_or_else(|| error.at(cell.span))
                }
                _ => self.cell(module, cell),
            });
            rows.push(row.collect::<Fallible<Vec<Val>>>()?);
        }
        let table = Table { name: table.name.text, columns, keys, rows, written: table.rows };
        self.check_cells(&table).map(|()| table)
    }

    /// A word among numbers is nearly always a slip, such as `l5` or `2,5`.
    fn check_cells(&self, table: &Table) -> Fallible<()> {
        for column in 1..table.columns.len() {
            let numbers = table.rows.iter().filter(|row| row[column].is_number()).count();
            let is_text = |cell: Val| {
                cell.as_symbol().is_some_and(|s| self.program.symbols.kind(s) == SymbolKind::Text)
            };
            let stray = table.rows.iter().position(|row| is_text(row[column]));
            if let Some(row) = stray.filter(|_| 2 * numbers >= table.rows.len()) {
                let (heading, row) = (&table.written[0][column].text, &table.written[row + 1]);
                let Word { text, span } = &row[column];
                let message = format!(
                    "`{text}`, in row `{}` and column `{heading}`, is not a number",
                    row[0].text
                );
                return Err(Error::rules(message)
                    .hint("the rest of its column are numbers")
                    .at(*span));
            }
        }
        Ok(())
    }

    /// A cell, or a range such as `1..5`, `1-5`, `..5` or `96..`.
    fn key(&mut self, module: usize, word: &Word) -> Fallible<Key> {
        let text = crate::number::plain(&word.text);
        let dashed =
            || text.rsplit_once('-').filter(|(from, _)| from.trim().parse::<u64>().is_ok());
        let upward = || text.strip_suffix('+').map(|from| (from, ""));
        if let Some((from, to)) = text.split_once("..").or_else(dashed).or_else(upward) {
            // As on a d100, `00` is 100, except where it starts a range such as `00-49`.
            let from =
                if from.trim() == "00" && !matches!(to.trim(), "" | "00") { "0" } else { from };
            let mut end = |end: &str| match end.trim() {
                "" => Some(Val::NONE),
                "00" => Some(100.into()),
                end => end.parse().ok().map(|number| self.program.heap.number(&number)),
            };
            if let (Some(from), Some(to)) = (end(from), end(to)) {
                return Ok(Key::Within(from, to));
            }
        }
        if text == "00" { Ok(Key::Is(100.into())) } else { self.cell(module, word).map(Key::Is) }
    }

    fn cell(&mut self, module: usize, word: &Word) -> Fallible<Val> {
        let text = word.text.as_str();
        match text.parse::<Number>() {
            Ok(number) => return Ok(self.program.heap.number(&number)),
            Err(error) if error.kind == crate::ErrorKind::Limit => return Err(error.at(word.span)),
            Err(_) => {}
        }
        Ok(match (text.to_lowercase().as_str(), self.lookup(module, word)) {
            (_, Ok(Some(Meaning::Value(symbol)))) if self.program.text(symbol).is_some() => symbol,
            ("" | "-" | "–" | "—", _) => Val::NONE,
            ("yes", _) => Val::YES,
            ("no", _) => Val::NO,
            _ => self.program.symbols.text(text).into(),
        })
    }
}
