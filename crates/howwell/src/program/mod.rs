//! A checked program: what the compiler makes, and what rolling and solving both run.

mod code;
mod input;
mod symbols;

pub(crate) use code::{Code, FunctionId, Group, Hand, Instr, Op, Pc, Pool, PoolDie, Reg};
pub(crate) use input::{Input, Takes, omitted};
pub(crate) use symbols::{Symbol, SymbolKind, Symbols};

use crate::Name;
use crate::machine::{Heap, Val};
use crate::syntax::ast::{Allowance, Word};
use crate::syntax::{File, Span};

/// One rule file with everything that it brings in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub files: Vec<File>,
    pub symbols: Symbols,
    pub tables: Vec<Table>,
    /// Holds the constants. Each machine starts with a copy.
    pub heap: Heap,
    /// The values of top-level `let`s, defaults and bounds.
    pub globals: Vec<Val>,
    pub functions: Vec<Function>,
    /// The code of each function.
    pub codes: Vec<Code>,
    pub book: Book,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    pub name: Name,
    pub span: Span,
    /// What each variable is called, for messages.
    pub variables: Vec<(Reg, Name)>,
    /// Whether this only unpacks a check that was given as an input, and rolls it.
    pub rolls_input: bool,
    pub offer: Option<Move>,
}

/// What a move offers to those who call it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Move {
    pub about: Name,
    pub inputs: Vec<Input>,
    /// The fields of the record that it gives, as first written.
    pub results: Vec<Symbol>,
    pub read_for: Option<Symbol>,
}

/// What the program's own file, and any that it extends, says of itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Book {
    pub name: Name,
    /// Whether it is just a dice expression, which is then its name.
    pub is_expression: bool,
    pub title: Name,
    pub about: Name,
    pub credit: Name,
    pub rulings: Vec<Name>,
    /// Its own grades' table; a scene has none.
    pub grades: Option<u32>,
    pub tables: Vec<u32>,
    pub outcomes: Vec<Symbol>,
    pub stakes: Vec<Measure>,
    pub readings: Vec<Measure>,
    pub disguise: Option<Val>,
    pub retries: Option<(Symbol, Option<Val>)>,
    pub moves: Vec<FunctionId>,
    pub expectations: Vec<Expectation>,
    pub allowances: Vec<Allowance>,
    /// Each file that it brings in, directly or not, by the name that it is asked for.
    pub imports: Vec<(Name, u32)>,
}

/// A column of the grades that is given as a result.
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub name: Symbol,
    pub about: Name,
    /// Whether the rulebook writes it as percentages.
    pub is_share: bool,
    /// Whether the rulebook writes it with plus signs.
    pub is_signed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub span: Span,
    pub subject: FunctionId,
    pub faces: Vec<Name>,
    pub call: bool,
    /// Globals.
    pub gives: u32,
    pub chance: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub name: Name,
    /// The header's keys, the first being the name of the rows' keys.
    pub columns: Vec<Key>,
    pub keys: Vec<Key>,
    /// Each row in full, from its key on.
    pub rows: Vec<Vec<Val>>,
    /// The header and rows as the file has them.
    pub written: Vec<Vec<Word>>,
}

/// What picks a row or column: one value, or a range with `none` for an open end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Is(Val),
    Within(Val, Val),
}

impl Program {
    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id as usize]
    }

    /// The inputs of a move; a plain function has none to describe.
    pub fn inputs(&self, id: FunctionId) -> &[Input] {
        self.function(id).offer.as_ref().map_or(&[], |offer| &offer.inputs)
    }

    pub fn results(&self, id: FunctionId) -> &[Symbol] {
        self.function(id).offer.as_ref().map_or(&[], |offer| &offer.results)
    }

    /// The inputs of a move that are whole checks: the place of each, and the move that it is.
    pub fn checks(&self, id: FunctionId) -> impl Iterator<Item = (usize, FunctionId)> {
        let inputs = self.inputs(id).iter().enumerate();
        inputs.filter_map(|(slot, input)| {
            if let Takes::Check(check) = input.takes { Some((slot, check)) } else { None }
        })
    }

    /// The stake that a move is always read for.
    pub fn read_for(&self, id: FunctionId) -> Option<Symbol> {
        self.function(id).offer.as_ref()?.read_for
    }

    /// Whether the rulebook's stakes and readings apply to a move's grade.
    pub fn is_read(&self, id: FunctionId) -> bool {
        self.book.grades.is_some()
            && self.results(id).contains(&Symbol::GRADE)
            && self.read_for(id).is_none()
    }

    /// A move's results, with `success` after its grade if that is wanted.
    pub fn shown_results(&self, id: FunctionId, with_success: bool) -> Vec<Symbol> {
        let mut shown = self.results(id).to_vec();
        let grade = shown.iter().position(|&name| name == Symbol::GRADE);
        if let Some(grade) = grade.filter(|_| with_success && !shown.contains(&Symbol::SUCCESS)) {
            shown.insert(grade + 1, Symbol::SUCCESS);
        }
        shown
    }

    /// Every result and reading of one of the book's moves.
    pub fn offered(&self, id: FunctionId) -> Vec<Symbol> {
        // A scene has no grades of its own, but one that it gives is still a success or a failure.
        let scale = |table: &&Table| table.name == "grades";
        let own = self.book.grades.map(|grades| &self.tables[grades as usize]);
        let first_grade =
            own.or_else(|| self.tables.iter().find(scale)).and_then(|it| it.firsts().next());
        let mut offered = self
            .shown_results(id, first_grade.is_some_and(|grade| self.is_success(grade).is_some()));
        let measures =
            self.book.stakes.iter().chain(&self.book.readings).map(|measure| measure.name);
        offered
            .extend(measures.filter(|name| self.is_read(id) && !self.results(id).contains(name)));
        offered
    }

    /// The table and row of `value`, if it is a grade.
    #[inline]
    pub fn grade(&self, value: Val) -> Option<(&Table, usize)> {
        let SymbolKind::Grade { table, row } = self.symbols.kind(value.as_symbol()?) else {
            return None;
        };
        Some((&self.tables[table as usize], row as usize))
    }

    /// What the grades' table has for `grade` under `column`.
    #[inline]
    pub fn column(&self, grade: Val, column: Symbol) -> Option<Val> {
        let (table, row) = self.grade(grade)?;
        let at = table.columns.iter().position(|&key| key == Key::Is(column.into()))?;
        Some(table.rows[row][at])
    }

    pub fn is_success(&self, grade: Val) -> Option<bool> {
        self.column(grade, Symbol::SUCCESS).map(|success| success == Val::YES)
    }

    pub fn meaning(&self, grade: Val) -> Option<Name> {
        self.text(self.column(grade, Symbol::MEANS)?).cloned()
    }

    /// The name of a grade, an outcome or a text.
    pub fn text(&self, value: Val) -> Option<&Name> {
        value.as_symbol().map(|symbol| self.symbols.name(symbol))
    }
}

impl Book {
    pub fn measure(&self, name: Symbol) -> Option<&Measure> {
        self.stakes.iter().chain(&self.readings).find(|measure| measure.name == name)
    }
}

impl Table {
    /// The first cell of each row: for a table of grades, the grades, best first.
    pub fn firsts(&self) -> impl Iterator<Item = Val> {
        self.rows.iter().map(|row| row[0])
    }
}
