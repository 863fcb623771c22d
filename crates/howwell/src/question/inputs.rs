//! A request's inputs, matched to a move's. Some may be swept: `1..20`, `0,4,8` or `10..100:5`.

use crate::machine::{Machine, Val};
use crate::program::{self, FunctionId, Input, Takes};
use crate::syntax::Fallible;
use crate::syntax::ast::Arithmetic;
use crate::{Error, Fields, Name, Number, Value, limits, typed};

#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    /// The move's own inputs, then those of each check that it takes.
    parties: Vec<Party>,
    /// The values of each swept input, slowest first.
    axes: Vec<Axis>,
}

#[derive(Clone, Debug)]
struct Party {
    of: FunctionId,
    /// What was given for each input: several parts if it adds up, and none if nothing was.
    given: Vec<Vec<Part>>,
    /// What each input is if nothing was.
    otherwise: Vec<Val>,
}

#[derive(Clone, Copy, Debug)]
enum Part {
    Fixed(Val),
    Swept(usize),
}

#[derive(Clone, Debug)]
struct Axis {
    name: Name,
    values: Vec<Val>,
    /// How many points go by before it moves on.
    stride: usize,
}

/// Options of a request that are easily taken for inputs.
const OPTIONS: [&str; 8] = ["call", "dice", "hidden", "of", "paid", "seed", "stake", "times"];

const OWN: usize = 0;
const FIRST: usize = 1;
const SECOND: usize = 2;

impl Inputs {
    /// `called` is the move's name in messages.
    pub fn read(
        machine: &mut Machine,
        id: FunctionId,
        called: &str,
        typed: &Fields<Value>,
    ) -> Fallible<Self> {
        let program = machine.program;
        let party = |of| Party {
            of,
            given: vec![Vec::new(); program.inputs(of).len()],
            otherwise: Vec::new(),
        };
        let parties =
            [id].into_iter().chain(program.checks(id).map(|(_, check)| check)).map(party).collect();
        let mut inputs = Self { parties, axes: Vec::new() };
        for (name, value) in typed.iter() {
            if !typed::same(name, "vs") {
                inputs.give(machine, called, [OWN, FIRST], name, value)?;
                continue;
            }
            let (Value::Record(second), true) = (value, inputs.parties.len() > SECOND) else {
                let error = Error::input(format!(
                    "{called} has no second party to take these inputs after `vs`"
                ));
                return Err(error
                    .hint("a move such as `oppose` has one; in JSON, `vs` is an object")
                    .into());
            };
            for (name, value) in second.iter() {
                inputs.give(machine, called, [SECOND, OWN], name, value)?;
            }
        }
        for (nth, party) in inputs.parties.iter_mut().enumerate() {
            let declared = program.inputs(party.of);
            let given = declared
                .iter()
                .zip(&party.given)
                .map(|(input, parts)| is_check(input) || !parts.is_empty());
            let who = if nth == SECOND { "the second party, after `vs`," } else { called };
            let omitted = program::omitted(who, declared, &given.collect::<Vec<_>>())?;
            let default = |(input, omitted): (&Input, bool)| {
                input.default.filter(|_| !omitted).unwrap_or(Val::NONE)
            };
            party.otherwise = declared.iter().zip(omitted).map(default).collect();
        }
        Ok(inputs)
    }

    fn give(
        &mut self,
        machine: &mut Machine,
        called: &str,
        parties: [usize; 2],
        name: &str,
        value: &Value,
    ) -> Fallible<()> {
        let program = machine.program;
        let candidates =
            parties.into_iter().filter_map(|party| Some((party, self.parties.get(party)?.of)));
        let candidates = candidates.flat_map(|(party, of)| {
            program.inputs(of).iter().enumerate().map(move |(nth, input)| (party, nth, input))
        });
        let candidates = candidates.filter(|(.., input)| !is_check(input));
        let exact = candidates.clone().find(|(.., input)| input.name == name);
        let Some((party, nth, input)) =
            exact.or_else(|| candidates.clone().find(|(.., input)| typed::same(name, &input.name)))
        else {
            let error =
                Error::input(format!("{called} has no input `{}`", crate::error::shortened(name)));
            if let Some(option) = OPTIONS.iter().find(|option| typed::same(name, option)) {
                return Err(error.hint(format!("it is an option, as in --{option}")).into());
            }
            return Err(error.suggest(name, candidates.map(|(.., input)| &input.name)).into());
        };
        let values =
            if let Value::List(several) = value { several } else { std::slice::from_ref(value) };
        for value in values.iter().filter(|value| **value != Value::None) {
            if !input.adds_up && !self.parties[party].given[nth].is_empty() {
                return Err(Error::input(format!("`{}` is given more than once", input.name))
                    .hint("give it one value")
                    .into());
            }
            let part = match value.as_str().map(crate::number::plain) {
                Some(text) if Self::is_sweep(&text) => {
                    let name = if party == SECOND {
                        format!("vs.{}", input.name).into()
                    } else {
                        input.name.clone()
                    };
                    let values = swept(machine, input, &text, limits::SWEEP / self.count())?;
                    self.axes.iter_mut().for_each(|axis| axis.stride *= values.len());
                    self.axes.push(Axis { name, values, stride: 1 });
                    Part::Swept(self.axes.len() - 1)
                }
                _ => Part::Fixed(input.read(machine, value)?),
            };
            self.parties[party].given[nth].push(part);
        }
        Ok(())
    }

    pub fn is_sweep(plain: &str) -> bool {
        plain.contains(',') || plain.contains("..")
    }

    /// How many points there are.
    pub fn count(&self) -> usize {
        self.axes.first().map_or(1, |axis| axis.values.len() * axis.stride)
    }

    pub fn swept(&self) -> Vec<Name> {
        self.axes.iter().map(|axis| axis.name.clone()).collect()
    }

    /// Each swept input with its values, slowest first.
    pub fn axes(&self) -> impl Iterator<Item = (&Name, &[Val])> {
        self.axes.iter().map(|axis| (&axis.name, &axis.values[..]))
    }

    pub fn refuse_sweep(&self) -> crate::Result<()> {
        self.axes.first().map_or(Ok(()), |Axis { name, .. }| {
            let error = Error::input(format!("a roll takes one value of `{name}`, not a list or a range"));
            Err(error.hint("`odds` can sweep it; write decimals with a point, and repeat an input that adds up"))
        })
    }

    #[inline]
    fn value(&self, part: Part, point: usize) -> Val {
        match part {
            Part::Fixed(value) => value,
            Part::Swept(axis) => {
                let Axis { values, stride, .. } = &self.axes[axis];
                values[point / stride % values.len()]
            }
        }
    }

    fn total(
        &self,
        machine: &mut Machine,
        party: &Party,
        nth: usize,
        point: usize,
    ) -> Fallible<Val> {
        let mut parts = party.given[nth].iter().map(|&part| self.value(part, point));
        let Some(first) = parts.next() else { return Ok(party.otherwise[nth]) };
        if parts.len() == 0 {
            return Ok(first);
        }
        let sum =
            parts.try_fold(first, |sum, part| machine.arithmetic(Arithmetic::Add, sum, part))?;
        machine.program.inputs(party.of)[nth].admit(machine, sum)
    }

    /// The move's arguments at a point. A check among them is a record of its inputs.
    pub fn args(&self, machine: &mut Machine, point: usize) -> Fallible<Vec<Val>> {
        let (program, own) = (machine.program, &self.parties[OWN]);
        let mut args: Vec<Val> = (0..own.given.len())
            .map(|nth| self.total(machine, own, nth, point))
            .collect::<Fallible<_>>()?;
        let mut fields = Vec::with_capacity(16);
        for ((slot, _), party) in program.checks(own.of).zip(&self.parties[FIRST..]) {
            fields.clear();
            for (nth, input) in program.inputs(party.of).iter().enumerate() {
                let value = self.total(machine, party, nth, point)?;
                fields.push([input.symbol.into(), value]);
            }
            args[slot] = machine.heap.record(&mut fields)?;
        }
        Ok(args)
    }

    /// Those that are at a default of 0 or `no` at a point, and are none of the usual ones.
    pub fn idle(&self, program: &program::Program, point: usize) -> Vec<Name> {
        let mut idle = Vec::new();
        for (nth, party) in self.parties.iter().enumerate() {
            for (input, parts) in program.inputs(party.of).iter().zip(&party.given) {
                if let Some(default) = input.default.filter(|&it| it == Val::NO || it == 0.into())
                    && input.usual.is_empty()
                    && parts.iter().all(|&part| self.value(part, point) == default)
                {
                    let prefix = if nth == SECOND { "vs." } else { "" };
                    idle.push(smol_str::format_smolstr!("{prefix}{}", input.name));
                }
            }
        }
        idle
    }

    /// The inputs at a point as they were understood, defaults included.
    pub fn understood(&self, machine: &Machine, point: usize) -> Fields<Value> {
        self.described(machine, |part| Some(self.value(part, point)))
    }

    /// What is the same at every point. An input that adds up may be partly so, and partly swept.
    pub fn fixed(&self, machine: &Machine) -> Fields<Value> {
        self.described(machine, |part| if let Part::Fixed(it) = part { Some(it) } else { None })
    }

    fn described(&self, machine: &Machine, shown: impl Fn(Part) -> Option<Val>) -> Fields<Value> {
        let describe = |party: usize, fields: &mut Fields<Value>| {
            let Some(party) = self.parties.get(party) else { return };
            for ((input, parts), &otherwise) in
                machine.program.inputs(party.of).iter().zip(&party.given).zip(&party.otherwise)
            {
                let mut values = parts.iter().filter_map(|&it| Some(machine.export(shown(it)?)));
                let value = match values.next() {
                    None if parts.is_empty() && otherwise != Val::NONE => machine.export(otherwise),
                    None => continue,
                    Some(first) => match values.next() {
                        None => first,
                        Some(second) => {
                            Value::List([first, second].into_iter().chain(values).collect())
                        }
                    },
                };
                fields.push(input.name.clone(), value);
            }
        };
        let (mut fields, mut second) = (Fields::new(), Fields::new());
        describe(FIRST, &mut fields);
        describe(OWN, &mut fields);
        describe(SECOND, &mut second);
        if second.is_empty() { fields } else { fields.with("vs", second) }
    }
}

fn is_check(input: &Input) -> bool {
    matches!(input.takes, Takes::Check(_))
}

/// Every value of a sweep, if there are at most `room`. A range of choices goes rung by rung.
fn swept(machine: &mut Machine, input: &Input, text: &str, room: usize) -> Fallible<Vec<Val>> {
    let too_many = || Error::limit(format!("a sweep may have at most {} points", limits::SWEEP));
    let mut values = Vec::new();
    for piece in text.split(',') {
        let (range, step) = piece.split_once(':').unwrap_or((piece, "1"));
        let (from, to) =
            range.split_once("...").or(range.split_once("..")).unwrap_or((piece, piece));
        if piece.contains("..") && (from.trim().is_empty() || to.trim().is_empty()) {
            let error = Error::input(format!("the sweep of `{}` needs both its ends", input.name));
            return Err(error.hint("write it like 1..20").into());
        }
        let (from, to) = (input.read(machine, &from.into())?, input.read(machine, &to.into())?);
        let step = step.parse::<Number>().ok().filter(|step| *step > Number::default());
        let step = step.ok_or_else(|| {
            Error::input(format!("the step in `{piece}` must be a number above 0"))
        })?;
        let rung = |value| input.choices.iter().position(|&choice| choice == value);
        match (
            rung(from).zip(rung(to)),
            machine.heap.as_number(from).zip(machine.heap.as_number(to)),
        ) {
            (Some((from, to)), _) => {
                let rungs = (0..=from.abs_diff(to))
                    .map(|gone| if from <= to { from + gone } else { from - gone });
                let by = step
                    .to_i64()
                    .ok_or_else(|| Error::input(format!("the step in `{piece}` must be whole")))?;
                values.extend(
                    rungs
                        .step_by(usize::try_from(by).unwrap_or(usize::MAX))
                        .map(|rung| input.choices[rung]),
                );
            }
            (_, Some((start, end))) => {
                let step = if end < start { Number(-step.0) } else { step };
                let steps = usize::try_from(((end.0 - start.0) / &step.0).floor()).ok();
                let steps =
                    steps.filter(|&steps| steps < room - values.len()).ok_or_else(too_many)?;
                let (step, mut value) = (machine.heap.number(&step), from);
                values.push(from);
                for _ in 0..steps {
                    value = machine.arithmetic(Arithmetic::Add, value, step)?;
                    values.push(input.admit(machine, value)?);
                    machine.fits(0)?;
                }
            }
            _ => values.extend([from].into_iter().chain((to != from).then_some(to))),
        }
        if values.len() > room {
            return Err(too_many().into());
        }
    }
    Ok(values)
}
