//! The built-in functions on numbers, lists, records and tables.

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Heap, Machine, Shape, Val};
use crate::program::{Key, Symbol, Table};
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::syntax::{Fallible, Fault};
use crate::{Error, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Min,
    Max,
    Clamp,
    Abs,
    Floor,
    Ceil,
    Round,
    /// `step(ladder, from, by)`
    Step,
    /// `position(list < 4)`
    Position(Comparison),
    // The rest have syntax of their own.
    Range,
    Within,
    Index,
    Replace,
    Append,
    /// Each face of a weighted die, as often as its weight says.
    Weighted,
    /// Insists on a whole number.
    Whole,
    /// What a move gives, as a record.
    Results,
}

impl Machine<'_> {
    #[inline(always)]
    pub fn builtin(&mut self, builtin: Builtin, args: &[Val]) -> Fallible<Val> {
        match (builtin, args) {
            (Builtin::Min, &[a, b]) => Ok(if self.order(a, b)?.is_gt() { b } else { a }),
            (Builtin::Max, &[a, b]) => self.greater(a, b),
            (Builtin::Floor, &[a]) => self.floor(a),
            (Builtin::Index, &[list, at]) if let Some(items) = self.heap.items(list) => {
                Ok(items[self.place(items.len(), at)?])
            }
            _ => self.rarer_builtin(builtin, args),
        }
    }

    fn rarer_builtin(&mut self, builtin: Builtin, args: &[Val]) -> Fallible<Val> {
        match (builtin, args) {
            (Builtin::Clamp, &[value, low, high]) => {
                let raised = self.greater(value, low)?;
                self.builtin(Builtin::Min, &[raised, high])
            }
            (Builtin::Abs, &[a]) => {
                let negated = self.negate(a)?;
                self.greater(a, negated)
            }
            (Builtin::Ceil, &[a]) => {
                let negated = self.negate(a)?;
                let below = self.floor(negated)?;
                self.negate(below)
            }
            (Builtin::Round, &[a]) => {
                let raised = self.arithmetic(Arithmetic::Add, a, Val::HALF)?;
                self.floor(raised)
            }
            (Builtin::Step, &[ladder, from, by]) => self.step_along(ladder, from, by),
            (Builtin::Position(test), &[list, against]) => {
                self.meter.spend(self.items(list)?.len())?;
                let first = self.first_counted(test, self.items(list)?, against)?;
                Ok(first.map_or(Val::NONE, |at| Val::count(at + 1)))
            }
            (Builtin::Range, &[from, to]) => self.range(from, to),
            (Builtin::Within, &[value, from, to]) => Ok(self.within(value, from, to).into()),
            (Builtin::Index, &[table, row]) => self.look_up(table, row, None),
            (Builtin::Index, &[table, row, column]) => self.look_up(table, row, Some(column)),
            (Builtin::Replace, &[list, at, item]) => {
                let place = self.place(self.items(list)?.len(), at)?;
                self.edited(list, |items| items[place] = item)
            }
            (Builtin::Append, &[list, item]) => self.edited(list, |items| items.push(item)),
            (Builtin::Weighted, pairs) => self.weighted(pairs.as_chunks().0),
            (Builtin::Whole, &[a]) => self.whole(a).map(|_| a),
            (Builtin::Results, &[value]) if self.heap.fields(value).is_some() => Ok(value),
            (Builtin::Results, &[value]) => {
                let name =
                    if self.program.grade(value).is_some() { Symbol::GRADE } else { Symbol::TOTAL };
                self.heap.record(&mut [[name.into(), value]])
            }
            _ => Err(Error::rules("this has the wrong number of values").into()),
        }
    }

    fn negate(&mut self, value: Val) -> Fallible<Val> {
        self.arithmetic(Arithmetic::Subtract, Val::ZERO, value)
    }

    #[inline]
    fn place(&self, size: usize, position: Val) -> Fallible<usize> {
        let position = self.whole(position)?;
        if (1..=size as i64).contains(&position) {
            Ok(position as usize - 1)
        } else {
            Err(no_item(size, position))
        }
    }

    fn edited(&mut self, list: Val, edit: impl FnOnce(&mut Vec<Val>)) -> Fallible<Val> {
        let mut items = std::mem::take(&mut self.scratch);
        items.clear();
        items.extend_from_slice(self.items(list)?);
        edit(&mut items);
        let edited = self.list(&items);
        self.scratch = items;
        edited
    }

    fn step_along(&mut self, ladder: Val, from: Val, by: Val) -> Fallible<Val> {
        // However far it is asked to go, it stops at an end.
        let far = crate::limits::LIST as i32;
        let by = self.builtin(Builtin::Clamp, &[by, (-far).into(), far.into()])?;
        let (rungs, by) = (self.items(ladder)?, self.whole(by)?);
        let Some(start) = rungs.iter().position(|&rung| rung == from) else {
            return Err(self.mismatch(&format!("a rung of {}", self.export(ladder)), from));
        };
        let rung = rungs[start.saturating_add_signed(by as isize).min(rungs.len() - 1)];
        self.meter.spend(start).map(|()| rung)
    }

    /// Whole numbers upward, or grades in either direction.
    fn range(&mut self, from: Val, to: Val) -> Fallible<Val> {
        let items: Vec<Val> = match (self.program.grade(from), self.program.grade(to)) {
            (Some((table, from)), Some((same, to))) if std::ptr::eq(table, same) => {
                let rows = table.rows[from.min(to)..=from.max(to)].iter().map(|row| row[0]);
                if from <= to { rows.collect() } else { rows.rev().collect() }
            }
            _ => {
                let (from, to) = (self.whole(from)?, self.whole(to)?);
                Heap::allow_list(usize::try_from((to - from).max(0)).unwrap_or(usize::MAX))?;
                (from..=to).filter_map(Val::int).collect()
            }
        };
        self.list(&items)
    }

    fn look_up(&mut self, table: Val, row: Val, column: Option<Val>) -> Fallible<Val> {
        let Shape::Table(index) = table.shape() else {
            return Err(
                self.mismatch(if column.is_some() { "a table" } else { "a list or table" }, table)
            );
        };
        let table = &self.program.tables[index as usize];
        let cells = &table.rows[self.find(table, "row", &table.keys, row)?];
        match column {
            Some(column) => Ok(cells[1 + self.find(table, "column", &table.columns[1..], column)?]),
            None if cells.len() == 2 => Ok(cells[1]),
            None => {
                let named = table.columns.iter().zip(cells).filter_map(|(key, &cell)| match *key {
                    Key::Is(name) if self.program.text(name).is_some() => Some([name, cell]),
                    _ => None,
                });
                self.heap.record(&mut named.collect::<Vec<_>>())
            }
        }
    }

    fn find(&mut self, table: &Table, what: &str, keys: &[Key], wanted: Val) -> Fallible<usize> {
        self.meter.spend(keys.len())?;
        let found = keys.iter().position(|&key| match key {
            Key::Is(value) => value == wanted,
            Key::Within(from, to) => self.within(wanted, from, to),
        });
        found.ok_or_else(|| {
            let (name, wanted) = (&table.name, self.export(wanted));
            Error::rules(format!("the table `{name}` has no {what} for {wanted}")).into()
        })
    }

    pub fn with(&mut self, record: Val, name: Symbol, value: Val) -> Fallible<Val> {
        let fields = self.heap.fields(record).ok_or_else(|| self.mismatch("a record", record))?;
        let others = fields.iter().copied().filter(|[other, _]| *other != name.into());
        let mut fields: Vec<_> = others.chain([[name.into(), value]]).collect();
        self.heap.record(&mut fields)
    }

    /// A record's field or a grade's column. A record with a grade has that grade's columns too.
    #[inline]
    pub fn field_of(&self, of: Val, name: Symbol) -> Option<Val> {
        let Some(fields) = self.heap.fields(of) else { return self.program.column(of, name) };
        let find =
            |name: Symbol| fields.iter().find(|[key, _]| *key == name.into()).map(|[_, v]| *v);
        find(name).or_else(|| self.program.column(find(Symbol::GRADE)?, name))
    }

    /// A field that this record lacks, as when a grade was given in place of a roll, is `none`.
    #[inline]
    pub fn field(&self, of: Val, name: Symbol) -> Fallible<Val> {
        let lacking = || self.heap.fields(of).map(|_| Val::NONE);
        self.field_of(of, name).or_else(lacking).ok_or_else(|| {
            self.mismatch(&format!("something with a `{}`", self.program.symbols.name(name)), of)
        })
    }

    fn weighted(&mut self, pairs: &[[Val; 2]]) -> Fallible<Val> {
        let weights = pairs.iter().map(|&[_, weight]| self.number(weight));
        let weights = weights.collect::<Fallible<Vec<Number>>>()?;
        if weights.iter().any(|weight| weight.0 < RBig::ZERO) {
            return Err(Error::rules("a face cannot have a negative weight").into());
        }
        let scale = weights.iter().map(|weight| weight.0.denominator());
        let scale = RBig::from(scale.fold(UBig::ONE, |all, next| next / (&all).gcd(next) * all));
        let mut faces = Vec::new();
        for (&[face, _], weight) in pairs.iter().zip(weights) {
            let sides = usize::try_from((weight.0 * &scale).floor()).unwrap_or(usize::MAX);
            Heap::allow_list(faces.len().saturating_add(sides))?;
            faces.resize(faces.len() + sides, face);
        }
        self.list(&faces)
    }
}

#[cold]
fn no_item(size: usize, position: i64) -> Fault {
    let error = Error::rules(format!("this list has {size} items, and so no item {position}"));
    error.hint("the first item is number 1").into()
}
