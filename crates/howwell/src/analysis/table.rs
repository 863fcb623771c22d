//! The Resolution Table of a move, and a rulebook's own tables as written.

use std::cmp::Reverse;

use super::subject::Grid;
use super::{Hoard, Subject};
use crate::answer::{
    Axis, Band, Column, Table, TableCell, TableDie, TableRow, WrittenTable, WrittenTables,
};
use crate::program::{self, Key, Program, Symbol};
use crate::question::Question;
use crate::roll::Bands;
use crate::{Error, Fields, Result, Rulebook, Sweep, Value, typed};

/// A table of rolls where the move allows one, and otherwise of chances.
pub(crate) fn table(subject: Subject) -> Result<Table> {
    let mut question = subject.or_sweeping(subject.usual()).question()?;
    let (program, grid) = (subject.program(), Grid::of(&question)?);
    if let [_, _, third, ..] = &grid.axes[..] {
        let message =
            format!("a table runs over one or two inputs, and `{}` is a third", third.name);
        return Err(Error::input(message).hint("give it one value, or sweep them all with `odds`"));
    }
    Hoard::allow_points(grid.count())?;
    let wanted = question.wanted()?;
    let result = wanted.iter().find(|&&name| name == Symbol::GRADE).or(wanted.first());
    let result =
        *result.ok_or_else(|| Error::rules(format!("{} gives no result", question.name)))?;
    question.options.only = vec![program.symbols.name(result).to_string()];
    question.options.exact = false;

    let (axes, points) = ascending(&grid);
    let mut table = Table {
        name: question.name.clone(),
        title: program.book.title.clone(),
        credit: program.book.credit.clone(),
        inputs: question.inputs.fixed(&question.machine()),
        idle: question.inputs.idle(program, 0),
        axes,
        result: program.symbols.name(result).clone(),
        columns: if result == Symbol::GRADE { grade_columns(program) } else { Vec::new() },
        ..Table::default()
    };
    let mut hoard = Hoard::new(&subject.budget);
    let has_successes = table.columns.iter().any(|column| column.success == Some(true));
    match if has_successes { bands(&question, &points, &mut hoard)? } else { None } {
        Some(bands) => fill_with_rolls(&mut table, bands),
        None => fill_with_chances(&mut table, question, &points, &mut hoard)?,
    }
    table.rows.iter_mut().zip(points).for_each(|(row, point)| row.at = grid.values(point));
    Ok(table)
}

/// The axes with their numbers in order and each value once, and the points in that order.
fn ascending(grid: &Grid) -> (Vec<Axis>, Vec<usize>) {
    let (mut axes, mut points) = (Vec::new(), vec![0]);
    for axis in &grid.axes {
        let mut order: Vec<usize> = (0..axis.values.len()).collect();
        order.sort_by_key(|&at| axis.values[at].as_number());
        order.dedup_by_key(|at| &axis.values[*at]);
        let along = |&point: &usize| order.iter().map(move |at| point * axis.values.len() + at);
        points = points.iter().flat_map(along).collect();
        axes.push(Axis {
            values: order.iter().map(|&at| axis.values[at].clone()).collect(),
            labels: order.iter().map(|&at| axis.labels[at].clone()).collect(),
            ..axis.clone()
        });
    }
    (axes, points)
}

fn grade_columns(program: &Program) -> Vec<Column> {
    let Some(grades) = program.book.grades.map(|grades| &program.tables[grades as usize]) else {
        return Vec::new();
    };
    let column = |(grade, written): (_, &Vec<crate::syntax::ast::Word>)| {
        let reading = |measure: &program::Measure| {
            let at = grades.columns.iter().position(|&key| key == Key::Is(measure.name.into()))?;
            Some((program.symbols.name(measure.name).clone(), written[at].text.clone()))
        };
        let measures = program.book.stakes.iter().chain(&program.book.readings);
        Column {
            value: written[0].text.clone().into(),
            success: program.is_success(grade),
            means: program.meaning(grade),
            readings: measures.filter_map(reading).collect(),
        }
    };
    grades.firsts().zip(&grades.written[1..]).map(column).collect()
}

/// The bands at each point, if the move rolls the same one die at all of them.
fn bands(
    question: &Question,
    points: &[usize],
    hoard: &mut Hoard,
) -> Result<Option<Vec<Vec<Band>>>> {
    let (mut machine, mut finder) = (question.machine(), Bands::default());
    let mut all: Vec<Vec<Band>> = Vec::new();
    let sides = |bands: &[Band]| bands.last().map(|band| band.to);
    for &point in points {
        let args = question.inputs.args(&mut machine, point);
        let args = args.map_err(|fault| question.placed(fault))?;
        let bands = finder.of(&mut machine, question.id, &args);
        if bands.is_empty() || all.first().is_some_and(|first| sides(first) != sides(&bands)) {
            return Ok(None);
        }
        hoard.add(512 + size_of_val(&bands[..]))?;
        all.push(bands);
    }
    Ok(Some(all))
}

fn fill_with_rolls(table: &mut Table, rows: Vec<Vec<Band>>) {
    let sides = rows[0][rows[0].len() - 1].to;
    let faces = |band: &Band| f64::from(band.to - band.from + 1);
    // Successes lean to one end of the die.
    let lean = |band: &Band| faces(band) * (f64::from(band.from + band.to) - f64::from(sides + 1));
    let lean: f64 = rows.iter().flatten().filter(|band| band.success).map(lean).sum();
    table.die = Some(TableDie { sides, low_is_good: lean <= 0.0 });
    table.notes = certainties(&rows, sides);
    for bands in rows {
        let cell = |column: &Column| {
            let own = || bands.iter().filter(|band| column.value == band.grade.as_str());
            TableCell {
                p: own().map(faces).fold(0.0, |sum, faces| sum + faces) / f64::from(sides),
                lowest: own().next().map(|band| band.from),
                highest: own().next_back().map(|band| band.to),
            }
        };
        let cells = table.columns.iter().map(cell).collect();
        table.rows.push(TableRow { at: Vec::new(), cells, bands });
    }
}

/// Says so if a face at either end of the die earns the same in every row of a long table.
fn certainties(rows: &[Vec<Band>], sides: u32) -> Vec<String> {
    const LONG: usize = 10;
    let certainty = |face: u32| {
        let mut bands = rows.iter().flatten().filter(|band| (band.from..=band.to).contains(&face));
        let first = bands.next()?;
        let verdict = if bands.clone().all(|band| band.grade == first.grade) {
            format!("is always {}", first.grade)
        } else if bands.all(|band| band.success == first.success) {
            format!("always {}", if first.success { "succeeds" } else { "fails" })
        } else {
            return None;
        };
        Some(format!("In this table a roll of {face} {verdict}."))
    };
    [1, sides].into_iter().filter(|_| rows.len() >= LONG).filter_map(certainty).collect()
}

fn fill_with_chances(
    table: &mut Table,
    question: Question,
    points: &[usize],
    hoard: &mut Hoard,
) -> Result<()> {
    let rulebook = question.rulebook.clone();
    let all = hoard.gather(&Sweep::new(question)?)?;
    let rows = |point: usize| all[point].results.iter().flat_map(|(_, result)| &result.rows);

    let mut others: Vec<&crate::answer::Row> =
        points.iter().flat_map(|&point| rows(point)).collect();
    others.retain(|row| table.columns.iter().all(|column| column.value != row.value));
    let order = super::measure::Order::of(&rulebook.program);
    others.sort_by(|a, b| order.compare(&a.value, &b.value));
    others.dedup_by_key(|row| &row.value);
    table.columns.extend(others.into_iter().map(|row| Column {
        value: row.value.clone(),
        success: row.success,
        means: None,
        readings: Fields::new(),
    }));

    hoard.add(points.len().saturating_mul(table.columns.len() * size_of::<TableCell>()))?;
    let places: rustc_hash::FxHashMap<&Value, usize> =
        table.columns.iter().enumerate().map(|(at, column)| (&column.value, at)).collect();
    for &point in points {
        let mut cells = vec![TableCell::default(); places.len()];
        rows(point).for_each(|row| cells[places[&row.value]].p = row.p);
        table.rows.push(TableRow { cells, ..TableRow::default() });
    }
    Ok(())
}

/// A rulebook's own tables, its grades among them.
pub(super) fn own_tables(program: &Program) -> Vec<&program::Table> {
    let mut tables: Vec<u32> =
        program.book.tables.iter().chain(&program.book.grades).copied().collect();
    tables.sort_unstable();
    tables.dedup();
    tables.into_iter().map(|table| &program.tables[table as usize]).collect()
}

/// The tables named in `only`, or else all.
pub(crate) fn written(rulebook: &Rulebook, only: &[String]) -> Result<WrittenTables> {
    let (book, mut tables) = (&rulebook.program.book, own_tables(&rulebook.program));
    let named = |name: &String| {
        tables.iter().copied().find(|table| typed::same(name, &table.name)).ok_or_else(|| {
            let error = Error::input(format!("{} has no table `{name}`", book.name));
            error.suggest(name, tables.iter().map(|table| &table.name))
        })
    };
    if only.is_empty() {
        let size = |table: &program::Table| table.rows.len() * table.columns.len();
        tables.sort_by_key(|table| (table.name == "grades", Reverse(size(table))));
    } else {
        tables = only.iter().map(named).collect::<Result<_>>()?;
    }
    if tables.is_empty() {
        let error = Error::input(format!("{} has no tables of its own", book.name));
        return Err(error.hint("leave out `--as-written`, to work one out from its rule"));
    }
    let copy = |table: &program::Table| {
        let rows =
            table.written.iter().map(|row| row.iter().map(|cell| cell.text.clone()).collect());
        WrittenTable { name: table.name.clone(), rows: rows.collect() }
    };
    Ok(WrittenTables {
        name: book.name.clone(),
        title: book.title.clone(),
        credit: book.credit.clone(),
        tables: tables.into_iter().map(copy).collect(),
    })
}
