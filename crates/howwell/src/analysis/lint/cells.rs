//! Findings in a rulebook's own tables: cells out of order, rows that overlap, and cells that the
//! rest of the rule overrides.

use std::cmp::Ordering;

use super::plan::Aim;
use super::survey::{Run, Survey};
use super::{Findings, grade_word};
use crate::analysis::table::own_tables;
use crate::answer::FindingKind;
use crate::machine::{Machine, Val};
use crate::program::{Key, Program, Table};
use crate::syntax::ast::Word;
use crate::{Budget, Value};

/// A table read down its columns, or across its rows.
#[derive(Clone, Copy)]
struct Way<'t> {
    table: &'t Table,
    is_down: bool,
}

#[derive(Clone, Copy)]
struct Cell<'t> {
    value: Val,
    word: &'t Word,
}

impl<'t> Way<'t> {
    fn both(table: &'t Table) -> [Self; 2] {
        [true, false].map(|is_down| Self { table, is_down })
    }

    fn across(self) -> Self {
        Self { is_down: !self.is_down, ..self }
    }

    /// What each cell of a line is keyed by.
    fn keys(self) -> &'t [Key] {
        if self.is_down { &self.table.keys } else { &self.table.columns[1..] }
    }

    fn heading(self, nth: usize) -> &'t Word {
        let written = &self.table.written;
        if self.is_down { &written[nth + 1][0] } else { &written[0][nth + 1] }
    }

    fn noun(self) -> &'static str {
        if self.is_down { "row" } else { "column" }
    }

    fn cell(self, line: usize, nth: usize) -> Cell<'t> {
        let (row, column) = if self.is_down { (nth, line + 1) } else { (line, nth + 1) };
        Cell { value: self.table.rows[row][column], word: &self.table.written[row + 1][column] }
    }

    /// A key's value, or one end of its range.
    fn key(self, nth: usize) -> Val {
        let (Key::Is(value) | Key::Within(Val::NONE, value) | Key::Within(value, _)) =
            self.keys()[nth];
        value
    }

    /// Those keys that have an order: numbers, ranges and grades.
    fn ranked(self, program: &Program) -> Vec<Option<Val>> {
        let keys = (0..self.keys().len()).map(|nth| self.key(nth));
        keys.map(|key| Some(key).filter(|&key| has_order(program, key))).collect()
    }

    fn is_ordered(self, program: &Program) -> bool {
        2 * self.ranked(program).iter().flatten().count() > self.keys().len()
    }

    /// Whether its headings are an input's words for its values, which are listed in order. It takes
    /// a few to show what that order is.
    fn is_scale(self, program: &Program) -> bool {
        const FEWEST: usize = 4;
        let headings = || (0..self.keys().len()).map(|nth| &self.heading(nth).text);
        let mut inputs = program.book.moves.iter().flat_map(|&id| program.inputs(id));
        self.keys().len() >= FEWEST
            && inputs.any(|input| input.words.iter().map(|(word, _)| word).eq(headings()))
    }
}

fn has_order(program: &Program, value: Val) -> bool {
    value.is_number() || program.grade(value).is_some() || value == Val::YES || value == Val::NO
}

/// Each change along some values: the two places, and which way it goes.
fn changes(
    machine: &Machine,
    values: impl Iterator<Item = Option<Val>>,
) -> Vec<([usize; 2], Ordering)> {
    let known = values.enumerate().filter_map(|(nth, value)| Some((nth, value?)));
    let known: Vec<(usize, Val)> =
        known.filter(|&(_, it)| has_order(machine.program, it)).collect();
    let change =
        |pair: &[(usize, Val)]| ([pair[0].0, pair[1].0], machine.merit(pair[1].1, pair[0].1));
    known.windows(2).map(change).filter(|(_, way)| way.is_ne()).collect()
}

/// The way that at least two changes in three go. Without one, the values are in no order.
fn prevailing<'c>(changes: impl Iterator<Item = &'c ([usize; 2], Ordering)>) -> Option<Ordering> {
    let (lead, count) =
        changes.fold((0, 0), |(lead, count), &(_, way)| (lead + way as i64, count + 1));
    (3 * lead.abs() >= count).then(|| lead.cmp(&0))
}

pub(super) fn check_order(findings: &mut Findings) {
    let machine = Machine::new(findings.program, &Budget::default());
    for way in own_tables(findings.program).into_iter().flat_map(Way::both) {
        check_overlaps(&machine, way, findings);
        // Rows that are out of order themselves would put every cell of theirs out too.
        let is_ranked =
            way.is_ordered(findings.program) && are_keys_in_order(&machine, way, findings);
        if is_ranked || way.is_scale(findings.program) {
            check_lines(&machine, way, findings);
        }
    }
}

fn are_keys_in_order(machine: &Machine, way: Way, findings: &mut Findings) -> bool {
    let changes = changes(machine, way.ranked(machine.program).into_iter());
    let Some(run) = prevailing(changes.iter()) else { return false };
    for ([before, after], _) in changes.iter().filter(|(_, way)| *way != run) {
        let (before, after, noun) = (way.heading(*before), way.heading(*after), way.noun());
        let (name, [first, second]) = (&way.table.name, [&before.text, &after.text]);
        let message = format!(
            "in `{name}`, {noun} {second} comes after {first}, against the order of the rest"
        );
        findings.say(FindingKind::OutOfOrder, name, after.span, message, None);
    }
    changes.iter().all(|(_, way)| *way == run)
}

fn check_lines(machine: &Machine, way: Way, findings: &mut Findings) {
    let line =
        |line| changes(machine, (0..way.keys().len()).map(|nth| Some(way.cell(line, nth).value)));
    let lines: Vec<_> = (0..way.across().keys().len()).map(line).collect();
    // In a grid every line runs the same way. Columns with names each have a way of their own.
    let common =
        way.across().is_ordered(machine.program).then(|| prevailing(lines.iter().flatten()));
    for (line, changes) in lines.iter().enumerate() {
        let is_success = way.table.name == "grades"
            && way.across().keys()[line] == Key::Is(crate::program::Symbol::SUCCESS.into());
        let run = if is_success {
            Some(Ordering::Less)
        } else {
            common.flatten().or(prevailing(changes.iter()))
        };
        for (places, _) in changes.iter().filter(|(_, way)| run.is_some_and(|run| run != *way)) {
            let [before, after] = places.map(|nth| {
                format!("{} at {}", way.cell(line, nth).word.text, way.heading(nth).text)
            });
            let message = format!(
                "in `{}`, {} {} {} but for {before} and then {after}",
                way.table.name,
                way.across().noun(),
                way.across().heading(line).text,
                if run == Some(Ordering::Greater) { "rises" } else { "falls" },
            );
            let span = way.cell(line, places[1]).word.span;
            findings.say(FindingKind::OutOfOrder, &way.table.name, span, message, None);
        }
    }
}

/// The first row that fits is the one read, so a later one that fits too is shadowed.
fn check_overlaps(machine: &Machine, way: Way, findings: &mut Findings) {
    let ends = |(nth, key): (usize, &Key)| match *key {
        Key::Is(value) => value.is_number().then_some((value, value, nth)),
        Key::Within(from, to) => Some((from, to, nth)),
    };
    let mut spans: Vec<(Val, Val, usize)> =
        way.keys().iter().enumerate().filter_map(ends).collect();
    let is_closed = |end: Val| end != Val::NONE;
    spans.sort_by(|a, b| is_closed(a.0).cmp(&is_closed(b.0)).then_with(|| machine.merit(a.0, b.0)));
    for pair in spans.windows(2) {
        let ((from, to, one), (next, end, other)) = (pair[0], pair[1]);
        // `..5` and then `..10` is a common way to write bands, and the second is not for nothing.
        let is_stair =
            (from == next && !is_closed(from) && machine.merit(to, end).is_lt() == (one < other))
                || (to == end && !is_closed(to) && one > other);
        if !is_stair && (!is_closed(next) || machine.within(next, from, to)) {
            let [first, second] = [one.min(other), one.max(other)].map(|nth| way.heading(nth));
            let (name, noun) = (&way.table.name, way.noun());
            let message = format!(
                "in `{name}`, {noun} {} overlaps {}, which comes first and is the one read",
                second.text, first.text
            );
            findings.say(FindingKind::Shadowed, name, second.span, message, None);
        }
    }
}

/// In a table of the roll that earns each grade at each usual value of an input, finds the cells
/// whose roll does not earn that grade.
pub(super) fn check_use(main: &Survey, findings: &mut Findings) {
    let program = findings.program;
    let usual =
        main.runs.iter().find(|run| run.course.aim == Aim::Usual && run.grid.axes.len() == 1);
    let (Some(run), Some(grades)) = (usual, main.grades()) else { return };
    for way in own_tables(program).into_iter().flat_map(Way::both) {
        let mut cells = Vec::new();
        for (line, at) in (0..way.across().keys().len())
            .filter_map(|line| Some((line, point(main, run, way.across(), line)?)))
        {
            let sums = &run.points[at].sums;
            for (nth, key) in way.keys().iter().enumerate() {
                let (cell, Key::Is(grade)) = (way.cell(line, nth), *key) else { continue };
                let is_cell =
                    |faces: &[u32]| cell.value.as_int() == Some(faces.iter().sum::<u32>().into());
                let rolled = sums.iter().find(|sum| is_cell(&sum.faces));
                cells.extend(
                    program
                        .grade(grade)
                        .zip(rolled)
                        .map(|((_, grade), sum)| (line, nth, at, grade, sum)),
                );
            }
        }
        // If most cells are no such roll, this is some other sort of table.
        let count = cells.len();
        cells.retain(|&(.., grade, sum)| sum.grade != grade);
        for &(line, nth, at, _, sum) in cells.iter().filter(|_| 3 * cells.len() <= count) {
            let (cell, name) = (way.cell(line, nth).word, &way.table.name);
            let message = format!(
                "in `{name}`, {} at {} is {}, but that roll is {} there",
                way.heading(nth).text,
                way.across().heading(line).text,
                cell.text,
                grade_word(grades, sum.grade).text
            );
            let example = run.example(at, Some(&sum.faces));
            findings.say(FindingKind::DeadCell, name, cell.span, message, Some(example));
        }
    }
}

/// The point of the usual table that a heading stands for, by its number or by a word for one.
fn point(main: &Survey, run: &Run, way: Way, nth: usize) -> Option<usize> {
    let (axis, program) = (&run.grid.axes[0], main.subject.program());
    let dials = main.subject.dials();
    let words = &dials.iter().find(|dial| dial.name() == axis.name)?.input().words;
    let heading = &way.heading(nth).text;
    let word = words.iter().find(|(word, _)| word == heading).map(|&(_, value)| value);
    let value = word.unwrap_or(way.key(nth));
    let value = program.heap.as_number(value).map(Value::Number)?;
    axis.values.iter().position(|own| *own == value).filter(|&at| at < run.points.len())
}
