//! Runs a rule file's `expect` lines.

use dashu_int::UBig;

use crate::answer::TestReport;
use crate::machine::{Machine, Val};
use crate::program::{Expectation, Symbol, SymbolKind};
use crate::roll::{Given, Roller};
use crate::solve::{Plan, Weight, Workspace};
use crate::syntax::Fallible;
use crate::{Budget, Error, Number, Rulebook, Value};

impl Rulebook {
    /// Runs its `expect` lines, all within one budget.
    pub fn test(&self, budget: &Budget) -> TestReport {
        let (program, book) = (&*self.program, &self.program.book);
        let mut machine = Machine::new(program, budget);
        let failures = book.expectations.iter().filter_map(|expectation| {
            machine.gm = expectation.call;
            let held = match expectation.chance {
                Some(chance) => {
                    has_chance(&mut machine, expectation, program.globals[chance as usize])
                }
                None => gives(&mut machine, expectation),
            };
            let place = program.files[expectation.span.file as usize].place(expectation.span);
            held.err()
                .map(|fault| Error { place: Some(Box::new(place)), ..fault.placed(&program.files) })
        });
        let failures: Vec<Error> = failures.collect();
        TestReport {
            name: book.name.clone(),
            passed: book.expectations.len() - failures.len(),
            failures,
        }
    }
}

/// The fields that an expectation speaks of, with what it wants of each. No field means the whole value.
fn wanted(machine: &Machine, expectation: &Expectation, got: Val) -> Vec<(Option<Symbol>, Val)> {
    let program = machine.program;
    let expected = program.globals[expectation.gives as usize];
    if let Some(fields) = machine.heap.fields(expected) {
        return fields.iter().map(|&[name, value]| (name.as_symbol(), value)).collect();
    }
    // A lone value is set against a move's grade, if it is one, or else its first result.
    let has_grade =
        program.grade(expected).is_some() && machine.field_of(got, Symbol::GRADE).is_some();
    let made = program.codes[expectation.subject as usize]
        .instrs
        .iter()
        .rev()
        .flat_map(|instr| instr.callees())
        .next();
    let first = made.and_then(|id| program.results(id).first().copied());
    let field = if has_grade { Some(Symbol::GRADE) } else { first };
    vec![(field.filter(|_| machine.heap.fields(got).is_some()), expected)]
}

/// How a result differs from what was expected.
fn differences(machine: &Machine, expectation: &Expectation, got: Val) -> Vec<String> {
    let difference = |(field, expected): (Option<Symbol>, Val)| {
        let name =
            field.map_or("it".into(), |field| format!("`{}`", machine.program.symbols.name(field)));
        match field.map_or(Some(got), |field| machine.field_of(got, field)) {
            Some(got) if got == expected => None,
            Some(got) => {
                Some(format!("{name} is {}, not {}", machine.export(got), machine.export(expected)))
            }
            None => Some(format!("there is no result {name}")),
        }
    };
    wanted(machine, expectation, got).into_iter().filter_map(difference).collect()
}

/// A slip in what is wanted matches nothing, and so would pass for a chance of 0.
fn check_meaningful(
    machine: &Machine,
    wanted: &[(Option<Symbol>, Val)],
    all: &[Val],
) -> Fallible<()> {
    let symbols = &machine.program.symbols;
    let is_text = |symbol| symbols.kind(symbol) == SymbolKind::Text;
    for &(field, expected) in wanted {
        let is_lacking =
            |&field: &Symbol| all.iter().all(|&got| machine.field_of(got, field).is_none());
        if let Some(field) = field.filter(is_lacking) {
            return Err(
                Error::rules(format!("there is no result `{}`", symbols.name(field))).into()
            );
        }
        if let Some(text) =
            expected.as_symbol().filter(|&it| is_text(it)).map(|it| symbols.name(it))
            && symbols.iter().any(|other| !is_text(other) && symbols.name(other) == text)
        {
            let error =
                Error::rules(format!("\"{text}\" is text, and not the {text} of these rules"));
            return Err(error.hint("leave out the quotes").into());
        }
    }
    Ok(())
}

fn gives(machine: &mut Machine, expectation: &Expectation) -> Fallible<()> {
    let faces: Vec<Value> = expectation.faces.iter().map(|face| face.clone().into()).collect();
    let mut given = Given::new(&faces);
    let got = Roller::new(&mut given, None).roll(machine, expectation.subject, &[])?;
    given.check_all_used()?;
    match differences(machine, expectation, got) {
        differences if differences.is_empty() => Ok(()),
        differences => Err(Error::rules(differences.join("; "))
            .hint(format!("it gives {}", machine.export(got)))
            .into()),
    }
}

fn has_chance(machine: &mut Machine, expectation: &Expectation, chance: Val) -> Fallible<()> {
    if !expectation.faces.is_empty() {
        return Err(Error::rules("a chance is over every roll").hint("leave out `rolling`").into());
    }
    let (expected, mut plan) = (machine.number(chance)?, Plan::new(machine.program));
    let some_record = machine.heap.record(&mut [])?;
    // A field may be one of the grade's columns.
    let fields = wanted(machine, expectation, some_record).into_iter().map(|(field, _)| field);
    let fields: Option<Vec<Symbol>> = fields.chain([Some(Symbol::GRADE)]).collect();
    let cut = plan.entry(machine.program, expectation.subject, fields.as_deref(), &[])?;

    let floats = Workspace::<f64>::default().solve(machine, &plan, cut, &[])?;
    if let Some((got, _)) = floats.iter().find(|&(got, _)| got != Val::REST) {
        let all: Vec<Val> = floats.iter().map(|(got, _)| got).collect();
        check_meaningful(machine, &wanted(machine, expectation, got), &all)?;
    }
    let is_match = |machine: &Machine, got| {
        got != Val::REST && differences(machine, expectation, got).is_empty()
    };
    let (holds, actual) = if floats.rest().is_some() {
        let p = f64::sum(
            floats.iter().filter(|&(got, _)| is_match(machine, got)).map(|(_, weight)| weight),
        );
        ((p - expected.to_f64()).abs() <= 1e-10, format!("{p:.10}"))
    } else {
        let exact = Workspace::<UBig>::default().solve(machine, &plan, cut, &[])?;
        let weight = UBig::sum(
            exact.iter().filter(|&(got, _)| is_match(machine, got)).map(|(_, weight)| weight),
        );
        let p = Number(weight.fraction(&exact.total).unwrap_or_default());
        (p == expected, format!("{} ({:.4}%)", p.0, 100.0 * p.to_f64()))
    };
    if holds {
        Ok(())
    } else {
        Err(Error::rules(format!("the chance is {actual}, not {}", expected.0)).into())
    }
}
