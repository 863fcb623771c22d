//! Finds what sorts of value each register can hold, and refuses what could never work.
//!
//! Nothing is declared: sorts flow from constants and from moves' inputs until nothing changes. Only
//! a sure mistake is refused here, and the machine catches any other when it happens.

use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Error;
use crate::machine::{Builtin, Reading, Shape, Val};
use crate::program::{Instr, Key, Op, Pool, PoolDie, Program, Symbol, SymbolKind, Takes};
use crate::syntax::Fallible;
use crate::syntax::ast::{Arithmetic, Comparison};

type Sorts = u8;

const NUMBER: Sorts = 1;
const TRUTH: Sorts = 2;
const GRADE: Sorts = 4;
const OUTCOME: Sorts = 8;
const TEXT: Sorts = 16;
const LIST: Sorts = 32;
const RECORD: Sorts = 64;
const TABLE: Sorts = 128;
const ANY: Sorts = Sorts::MAX;
const NAMES: [&str; 8] =
    ["a number", "yes or no", "a grade", "an outcome", "text", "a list", "a record", "a table"];

/// Lists and records are followed this deep.
const DEPTH: usize = 3;

/// `none` has no sort, as it may stand for anything.
#[derive(Clone, Debug, Default, PartialEq)]
struct Type {
    sorts: Sorts,
    /// A record's fields as first written; a list's items and a table's cells go under no name.
    parts: Parts,
}

/// Shared, as types are copied far more often than they change.
#[derive(Clone, Debug, Default, PartialEq)]
struct Parts(Option<Rc<Vec<Part>>>);

type Part = (Option<Symbol>, Type);

impl Deref for Parts {
    type Target = [Part];

    fn deref(&self) -> &Self::Target {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl Type {
    fn of(sorts: Sorts) -> Self {
        Self { sorts, parts: Parts::default() }
    }

    fn holding(sorts: Sorts, parts: impl IntoIterator<Item = Part>) -> Self {
        let mut whole = Self::of(sorts);
        for (name, part) in parts {
            whole.absorb_part(name, &part, DEPTH);
        }
        whole
    }

    fn list(items: impl IntoIterator<Item = Type>) -> Self {
        Self::holding(LIST, items.into_iter().map(|item| (None, item)))
    }

    fn part(&self, name: Option<Symbol>) -> Option<&Type> {
        self.parts.iter().find(|(known, _)| *known == name).map(|(_, part)| part)
    }

    fn item(&self) -> Self {
        self.part(None).cloned().unwrap_or(Self::of(if self.sorts == ANY { ANY } else { 0 }))
    }

    fn or(mut self, other: &Self) -> Self {
        self.absorb(other, DEPTH);
        self
    }

    /// Widens this to allow `other` too, and says whether that changed it.
    fn absorb(&mut self, other: &Self, depth: usize) -> bool {
        let before = self.sorts;
        self.sorts |= if depth == 0 && !other.parts.is_empty() { ANY } else { other.sorts };
        let mut changed = self.sorts != before;
        for (name, part) in other.parts.iter().filter(|_| depth > 0) {
            changed |= self.absorb_part(*name, part, depth);
        }
        changed
    }

    fn absorb_part(&mut self, name: Option<Symbol>, part: &Self, depth: usize) -> bool {
        let at = self.parts.iter().position(|(known, _)| *known == name);
        let mut widened = at.map(|at| self.parts[at].1.clone()).unwrap_or_default();
        let changed = widened.absorb(part, depth - 1) || at.is_none();
        if changed {
            let parts = Rc::make_mut(self.parts.0.get_or_insert_default());
            match at {
                Some(at) => parts[at].1 = widened,
                None => parts.push((name, widened)),
            }
        }
        changed
    }
}

struct Checker<'p> {
    program: &'p Program,
    registers: Vec<Vec<Type>>,
    results: Vec<Type>,
    globals: Vec<Type>,
}

/// Checks every function, and records the names of each move's results.
pub(super) fn check(program: &mut Program) -> Fallible<()> {
    let mut checker = Checker::new(program);
    checker.settle();
    for (id, code) in program.codes.iter().enumerate() {
        code.instrs
            .iter()
            .try_for_each(|instr| checker.check(id, instr).map_err(|error| error.at(instr.span)))?;
    }
    for (result, function) in checker.results.into_iter().zip(&mut program.functions) {
        if let Some(offer) = &mut function.offer {
            offer.results = result.parts.iter().filter_map(|(name, _)| *name).collect();
        }
    }
    Ok(())
}

impl<'p> Checker<'p> {
    fn new(program: &'p Program) -> Self {
        let results = vec![Type::default(); program.codes.len()];
        let mut checker = Self { program, registers: Vec::new(), results, globals: Vec::new() };
        checker.globals = program.globals.iter().map(|&value| checker.type_of(value)).collect();
        let mut constants = FxHashMap::<Val, Type>::default();
        for (code, id) in program.codes.iter().zip(0..) {
            let mut registers: Vec<Type> = code
                .frame
                .iter()
                .map(|&value| {
                    constants.entry(value).or_insert_with(|| checker.type_of(value)).clone()
                })
                .collect();
            for (nth, register) in registers.iter_mut().enumerate().take(program.inputs(id).len()) {
                *register = checker.input(id, nth);
            }
            checker.registers.push(registers);
        }
        checker
    }

    fn type_of(&self, value: Val) -> Type {
        let program = self.program;
        match value.shape() {
            Shape::None => Type::default(),
            Shape::Bool(_) => Type::of(TRUTH),
            Shape::Int(_) | Shape::Fraction(..) | Shape::Big(_) => Type::of(NUMBER),
            Shape::List(_) => {
                Type::list(program.heap.parts(value).iter().map(|&item| self.type_of(item)))
            }
            Shape::Record(_) => {
                self.record(program.heap.fields(value).unwrap_or_default().iter().copied())
            }
            Shape::Symbol(symbol) => Type::of(match program.symbols.kind(symbol) {
                SymbolKind::Text => TEXT,
                SymbolKind::Outcome => OUTCOME,
                SymbolKind::Grade { .. } => GRADE,
            }),
            Shape::Table(index) => {
                let table = &program.tables[index as usize];
                let cells =
                    table.rows.iter().flat_map(|row| &row[1..]).map(|&cell| self.type_of(cell));
                let named = table.rows.iter().flat_map(|row| table.columns.iter().zip(row));
                let named = named.filter_map(|(&key, &cell)| {
                    if let Key::Is(name) = key { Some([name, cell]) } else { None }
                });
                let row =
                    if table.columns.len() == 2 { Type::default() } else { self.record(named) };
                Type::holding(TABLE, cells.chain([row]).map(|part| (None, part)))
            }
        }
    }

    fn record(&self, fields: impl Iterator<Item = [Val; 2]>) -> Type {
        let part = |[name, value]: [Val; 2]| Some((Some(name.as_symbol()?), self.type_of(value)));
        Type::holding(RECORD, fields.filter_map(part))
    }

    fn input(&self, id: u32, nth: usize) -> Type {
        let input = &self.program.inputs(id)[nth];
        match input.takes {
            Takes::Whole | Takes::Number | Takes::Percent => Type::of(NUMBER),
            Takes::YesNo => Type::of(TRUTH),
            Takes::Grade | Takes::Choice => {
                Type::list(input.choices.iter().map(|&c| self.type_of(c))).item()
            }
            Takes::Check(check) => {
                let inputs = self.program.inputs(check).iter().enumerate();
                Type::holding(
                    RECORD,
                    inputs.map(|(nth, input)| (Some(input.symbol), self.input(check, nth))),
                )
            }
        }
    }

    /// Runs each function again whenever its arguments, or the results of its calls, have widened.
    fn settle(&mut self) {
        let codes = &self.program.codes;
        let mut callers = vec![Vec::new(); codes.len()];
        for (id, code) in codes.iter().enumerate() {
            code.instrs
                .iter()
                .flat_map(Instr::callees)
                .for_each(|callee| callers[callee as usize].push(id));
        }
        let mut stale: std::collections::BTreeSet<usize> = (0..codes.len()).collect();
        let mut args = Vec::new();
        while let Some(id) = stale.pop_first() {
            // Without a loop, each register is written before it is read, and one pass is enough.
            let loops = codes[id].instrs.iter().any(|instr| matches!(instr.op, Op::Loop(_)));
            for instr in &codes[id].instrs {
                args.clear();
                args.extend(instr.args.iter().map(|&reg| self.registers[id][reg as usize].clone()));
                for (callee, passed) in instr.calls() {
                    let callee = callee as usize;
                    for (param, arg) in self.registers[callee].iter_mut().zip(&args[passed]) {
                        stale.extend(param.absorb(arg, DEPTH).then_some(callee));
                    }
                }
                if matches!(instr.op, Op::Return) && self.results[id].absorb(&args[0], DEPTH) {
                    stale.extend(&callers[id]);
                }
                if let Some(dst) = instr.dst {
                    let result = self.result(instr, &args);
                    let has_widened = self.registers[id][dst as usize].absorb(&result, DEPTH);
                    stale.extend((has_widened && loops).then_some(id));
                }
            }
        }
    }

    fn result(&self, instr: &Instr, args: &[Type]) -> Type {
        match &instr.op {
            Op::Copy => args[0].clone(),
            Op::Global(index) => self.globals[*index as usize].clone(),
            Op::Arithmetic(Arithmetic::Add) if (args[0].sorts | args[1].sorts) & LIST != 0 => {
                args[0].clone().or(&args[1])
            }
            Op::Arithmetic(Arithmetic::Add) if args[0].sorts | args[1].sorts == 0 => {
                Type::default()
            }
            Op::Compare(_) | Op::Gm | Op::Builtin(Builtin::Within) => Type::of(TRUTH),
            Op::Builtin(Builtin::Step) => args[1].clone().or(&args[0].item()),
            Op::Builtin(Builtin::Range) => Type::list(args.iter().cloned()),
            Op::Builtin(Builtin::Index) => args[0].item(),
            Op::Builtin(Builtin::Replace | Builtin::Append) => {
                Type::list(args.last().cloned()).or(&args[0])
            }
            Op::Builtin(Builtin::Weighted) => Type::list(args.iter().step_by(2).cloned()),
            Op::Builtin(Builtin::Results) => {
                let fields = args[0].parts.iter().filter(|(name, _)| name.is_some()).cloned();
                let grade =
                    (args[0].sorts & GRADE != 0).then(|| (Some(Symbol::GRADE), Type::of(GRADE)));
                let other = Type { sorts: args[0].sorts & !(GRADE | RECORD), ..args[0].clone() };
                Type::holding(
                    RECORD,
                    fields
                        .chain(grade)
                        .chain((other.sorts != 0).then_some((Some(Symbol::TOTAL), other))),
                )
            }
            Op::Read(reading) => read(*reading, args[0].item()),
            Op::List => Type::list(args.iter().cloned()),
            Op::Record(names) => Type::holding(
                RECORD,
                names.iter().map(|&name| Some(name)).zip(args.iter().cloned()),
            ),
            Op::With(name) => {
                args[0].clone().or(&Type::holding(RECORD, [(Some(*name), args[1].clone())]))
            }
            Op::Field(name) => self.field(&args[0], *name).unwrap_or_default(),
            Op::Item(nth) => args[0].part(Some(Symbol(*nth))).cloned().unwrap_or_default(),
            Op::Admit(callee, nth) => self.input(*callee, *nth as usize),
            Op::Call(callee) => self.results[*callee as usize].clone(),
            Op::Die => face(&args[0]),
            Op::Pool(pool) => self.pool(pool, args),
            _ => Type::of(NUMBER),
        }
    }

    /// A pool's readings are typed as the fields of a record, numbered for names.
    fn pool(&self, pool: &Pool, args: &[Type]) -> Type {
        let reads = pool.reads.iter().zip(0..).filter_map(|(each, nth)| {
            let faces = pool.hands[each.hand].groups.iter().map(|group| match &group.die {
                PoolDie::Faces(at) => face(&args[*at]),
                PoolDie::Call(callee, _) => self.results[*callee as usize].clone(),
            });
            Some((Some(Symbol(nth)), read(each.reading?, Type::list(faces).item())))
        });
        Type::holding(LIST, reads)
    }

    fn field(&self, of: &Type, name: Symbol) -> Option<Type> {
        if of.sorts == ANY {
            return Some(Type::of(ANY));
        }
        let columns = self.grades_of(of).filter_map(|grade| self.program.column(grade, name));
        let mut found =
            of.part(Some(name)).cloned().into_iter().chain(columns.map(|cell| self.type_of(cell)));
        found.next().map(|first| found.fold(first, |all, next| all.or(&next)))
    }

    /// Every grade of the program, if `of` is a grade or has one.
    fn grades_of(&self, of: &Type) -> impl Iterator<Item = Val> {
        let has_grade =
            (of.sorts | of.part(Some(Symbol::GRADE)).map_or(0, |grade| grade.sorts)) & GRADE != 0;
        let tables =
            self.program.tables.iter().filter(move |table| has_grade && table.name == "grades");
        tables.flat_map(|table| table.firsts())
    }

    fn check(&self, id: usize, instr: &Instr) -> Result<(), Error> {
        let arg = |nth: usize| &self.registers[id][instr.args[nth] as usize];
        for nth in 0..instr.args.len() {
            let wanted = match instr.op {
                Op::Call(callee) => self.wanted_of(callee as usize, nth),
                Op::Admit(callee, at) => self.admissible(callee, at as usize),
                _ => wanted(instr, nth),
            };
            expect(wanted, arg(nth).sorts)?;
        }
        match instr.op {
            Op::Compare(Comparison::In) => comparable(arg(0).sorts, arg(1).item().sorts),
            Op::Compare(_) | Op::Test(..) | Op::Builtin(Builtin::Range) => {
                comparable(arg(0).sorts, arg(1).sorts)
            }
            Op::Arithmetic(Arithmetic::Add) => expect(arg(0).sorts, arg(1).sorts),
            Op::Builtin(Builtin::Within) => {
                (1..3).try_for_each(|end| comparable(arg(0).sorts, arg(end).sorts))
            }
            Op::Field(name) if arg(0).sorts != 0 && self.field(arg(0), name).is_none() => {
                let symbols = &self.program.symbols;
                let columns =
                    self.grades_of(arg(0)).filter_map(|grade| self.program.grade(grade)).take(1);
                let columns = columns
                    .flat_map(|(table, _)| &table.written[0][1..])
                    .map(|heading| &heading.text);
                let fields =
                    arg(0).parts.iter().filter_map(|(name, _)| Some(symbols.name((*name)?)));
                let name = symbols.name(name);
                Err(Error::rules(format!("this has no `{name}`"))
                    .suggest(name, fields.chain(columns)))
            }
            _ => Ok(()),
        }
    }

    /// What any of a function's uses of a parameter could take.
    fn wanted_of(&self, callee: usize, param: usize) -> Sorts {
        let uses = self.program.codes[callee].instrs.iter().flat_map(|instr| {
            let places = (0..instr.args.len()).filter(|&nth| instr.args[nth] as usize == param);
            places.map(|nth| wanted(instr, nth))
        });
        uses.reduce(|a, b| a | b).unwrap_or(ANY)
    }

    fn admissible(&self, callee: u32, nth: usize) -> Sorts {
        let input = &self.program.inputs(callee)[nth];
        let others = match input.takes {
            Takes::Grade => RECORD,
            Takes::YesNo => NUMBER,
            _ if input.adds_up => LIST,
            _ => 0,
        };
        self.input(callee, nth).sorts | others | TEXT
    }
}

fn face(die: &Type) -> Type {
    die.item().or(&Type::of(die.sorts & NUMBER))
}

fn read(reading: Reading, face: Type) -> Type {
    match reading {
        Reading::Sorted => Type::list([face]),
        Reading::NthHighest | Reading::NthLowest => face,
        _ => Type::of(NUMBER),
    }
}

/// The sorts that an instruction can take for an argument.
fn wanted(instr: &Instr, nth: usize) -> Sorts {
    use Builtin::{Append, Index, Position, Range, Replace, Results, Step, Weighted, Within};
    let of_comparison = |comparison| match comparison {
        Comparison::Equal | Comparison::Unequal | Comparison::Beats => ANY,
        Comparison::In => [ANY, LIST][nth.min(1)],
        _ => NUMBER,
    };
    match (&instr.op, nth) {
        (Op::Arithmetic(Arithmetic::Add) | Op::Die, _) => NUMBER | LIST,
        (Op::Compare(comparison) | Op::Test(comparison, ..), _) => of_comparison(*comparison),
        (Op::Branch(..), _) => TRUTH,
        (Op::Field(_), _) => RECORD | GRADE,
        (Op::With(_), 0) => RECORD,
        (Op::Gm, _) => TEXT,
        (Op::Builtin(Index), 0) => LIST | TABLE,
        (Op::Read(_) | Op::Builtin(Step | Position(_) | Replace | Append), 0) => LIST,
        (Op::Builtin(Step), 2) | (Op::Builtin(Replace), 1) => NUMBER,
        (Op::Builtin(Range), _) => NUMBER | GRADE,
        (
            Op::Builtin(
                Step | Position(_) | Replace | Append | Index | Results | Weighted | Within,
            ),
            _,
        ) => ANY,
        (Op::Arithmetic(_) | Op::Builtin(_) | Op::Loop(_), _) => NUMBER,
        (Op::Pool(pool), _)
            if pool.hands.iter().flat_map(|hand| &hand.groups).any(|g| g.count == nth) =>
        {
            NUMBER
        }
        _ => ANY,
    }
}

fn describe(sorts: Sorts) -> String {
    let names = NAMES.iter().enumerate().filter(|(bit, _)| sorts >> bit & 1 == 1);
    names.map(|(_, name)| *name).collect::<Vec<_>>().join(" or ")
}

fn expect(wanted: Sorts, found: Sorts) -> Result<(), Error> {
    if wanted == 0 || found == 0 || wanted & found != 0 {
        return Ok(());
    }
    // `+` takes two lists too, which is seldom what was meant.
    let wanted = if wanted == NUMBER | LIST { NUMBER } else { wanted };
    let error =
        Error::rules(format!("this needs {}, but gets {}", describe(wanted), describe(found)));
    Err(match (wanted & (NUMBER | TRUTH | LIST), found) {
        (NUMBER, GRADE) => {
            error.hint("compare grades with `beats` or `in`, or read a column of one with a dot")
        }
        (NUMBER | TRUTH, RECORD) => {
            error.hint("pick one of its results with a dot, as in `.success`")
        }
        (NUMBER, LIST) => error.hint("`sum`, `highest` and `count` make a number of a list"),
        (NUMBER, TRUTH) => error.hint("write `if ... then 1 else 0`"),
        (LIST, NUMBER) => error.hint("dice stand for their sum here; `sorted(4d6)` is their faces"),
        (TRUTH, _) => error.hint("compare it with something"),
        _ => error,
    })
}

/// A grade and an outcome may share a variable, and so may be compared.
fn comparable(a: Sorts, b: Sorts) -> Result<(), Error> {
    let widen =
        |sorts: Sorts| if sorts & (GRADE | OUTCOME) != 0 { sorts | GRADE | OUTCOME } else { sorts };
    if a == 0 || b == 0 || widen(a) & b != 0 {
        return Ok(());
    }
    let error = Error::rules(format!("this compares {} with {}", describe(a), describe(b)));
    Err(if (a | b) & RECORD != 0 {
        error.hint("pick one of its results with a dot, as in `.grade`")
    } else {
        error
    })
}
