//! One input of a move as something to turn: whose it is, and what values are worth trying.

use std::ops::RangeInclusive;

use smol_str::{ToSmolStr, format_smolstr};

use crate::machine::{Machine, Val};
use crate::program::{FunctionId, Input, Program, Takes};
use crate::{Fields, Name, Value, typed};

/// An input with bounds this close is tried at every value between them.
const NARROW: i64 = 300;

#[derive(Clone, Copy)]
pub(super) struct Dial<'p> {
    pub party: Party,
    /// Every input of that party, and which of them this is.
    inputs: &'p [Input],
    nth: usize,
}

/// The move itself, or one of the checks that it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Party {
    First,
    Own,
    Second,
}

/// A move's inputs, in the order that they are typed.
pub(super) fn dials(program: &Program, id: FunctionId) -> Vec<Dial<'_>> {
    let mut checks = program.checks(id).map(|(_, check)| check);
    let parties =
        [(Party::First, checks.next()), (Party::Own, Some(id)), (Party::Second, checks.next())];
    let dials = parties.into_iter().flat_map(|(party, of)| {
        let inputs = of.map_or(&[][..], |of| program.inputs(of));
        (0..inputs.len()).map(move |nth| Dial { party, inputs, nth })
    });
    dials.filter(|dial| !matches!(dial.input().takes, Takes::Check(_))).collect()
}

/// Each input as it was typed, with whether it came after `vs`.
pub(super) fn settings(typed: &Fields<Value>) -> Vec<(bool, &Name, &Value)> {
    let settings = typed.iter().flat_map(|(name, value)| match value {
        Value::Record(theirs) if typed::same(name, "vs") => {
            theirs.iter().map(|(name, value)| (true, name, value)).collect()
        }
        _ => vec![(false, name, value)],
    });
    settings.filter(|(.., value)| **value != Value::None).collect()
}

/// Adds an input, under `vs` if it is the second party's.
pub(super) fn put(typed: &mut Fields<Value>, is_second: bool, name: &Name, value: Value) {
    match typed.0.iter_mut().find(|(name, _)| name == "vs") {
        _ if !is_second => typed.push(name.clone(), value),
        Some((_, Value::Record(theirs))) => theirs.push(name.clone(), value),
        _ => typed.push("vs", Fields::new().with(name.clone(), value)),
    }
}

/// What sweeps call an input.
pub(super) fn swept_name(is_second: bool, name: &Name) -> Name {
    if is_second { format_smolstr!("vs.{name}") } else { name.clone() }
}

/// One value, or several as a sweep.
pub(super) fn swept(values: &[Value]) -> Value {
    match values {
        [only] => only.clone(),
        _ => values.iter().map(Value::to_string).collect::<Vec<_>>().join(",").into(),
    }
}

impl<'p> Dial<'p> {
    pub fn input(self) -> &'p Input {
        &self.inputs[self.nth]
    }

    /// As sweeps call it.
    pub fn name(self) -> Name {
        swept_name(self.party == Party::Second, &self.input().name)
    }

    pub fn answers_to(self, is_second: bool, name: &str) -> bool {
        let is_other_s = self.party == if is_second { Party::First } else { Party::Second };
        !is_other_s && typed::same(name, &self.input().name)
    }

    /// Whether it could be given: it is not yet, and nor is anything that excludes it.
    pub fn is_free(self, typed: &Fields<Value>) -> bool {
        let settings = settings(typed);
        let clashing = (0..self.inputs.len()).filter(|&other| {
            other == self.nth
                || self.input().instead_of.contains(&other)
                || self.inputs[other].instead_of.contains(&self.nth)
        });
        !clashing.map(|nth| Self { nth, ..self }).any(|other| {
            settings.iter().any(|&(is_second, name, _)| other.answers_to(is_second, name))
        })
    }

    /// Whether it is a chance that is given outright, in place of all that would make one up.
    pub fn is_outright(self) -> bool {
        let input = self.input();
        let is_covered = |(nth, other): (usize, &Input)| {
            nth == self.nth || other.usual.is_empty() || input.instead_of.contains(&nth)
        };
        input.takes == Takes::Percent
            && !input.instead_of.is_empty()
            && self.inputs.iter().enumerate().all(is_covered)
    }

    /// Gives it one value, or sweeps it over several.
    pub fn set(self, typed: &mut Fields<Value>, values: &[Value]) {
        put(typed, self.party == Party::Second, &self.input().name, swept(values));
    }

    /// Its usual values; or, if the rule names none, all that it takes or a likely stretch of them.
    pub fn range(self, machine: &Machine) -> Vec<Value> {
        let input = self.input();
        let listed = match (&input.usual[..], input.takes) {
            ([], Takes::YesNo) => &[Val::NO, Val::YES],
            ([], _) => &input.choices[..],
            (usual, _) => usual,
        };
        if !listed.is_empty() {
            return listed.iter().map(|&value| machine.export(value)).collect();
        }
        let example = crate::engine::example(machine, input);
        let typical = if input.adds_up { Some(0) } else { example.as_int() };
        let likely = match (input.min.as_int(), input.max.as_int(), typical) {
            (Some(min), Some(max), _) if max - min <= NARROW => min..=max,
            (.., None) => 0..=10,
            _ if input.takes == Takes::Percent => 0..=100,
            (.., Some(low @ ..=0)) => low - 5..=low + 5,
            (.., Some(small @ ..=25)) => 1..=(2 * small).max(10),
            (.., Some(..=100)) => 1..=100,
            (.., Some(large)) => large - 50..=large + 50,
        };
        let values = self.admitted(machine, likely);
        if values.is_empty() { vec![machine.export(example)] } else { values }
    }

    /// The whole numbers that it takes a little below and above its usual ones.
    pub fn beyond(self, machine: &Machine) -> [Vec<Value>; 2] {
        let input = self.input();
        let usual = || input.usual.iter().filter_map(|value| value.as_int());
        let ends = usual().min().zip(usual().max()).filter(|_| input.choices.is_empty());
        ends.map_or_else(Default::default, |(low, high)| {
            let margin = ((high - low) / 2).clamp(3, 20);
            [low - margin..=low - 1, high + 1..=high + margin]
                .map(|end| self.admitted(machine, end))
        })
    }

    fn admitted(self, machine: &Machine, range: RangeInclusive<i64>) -> Vec<Value> {
        let Input { min, max, .. } = *self.input();
        let within = range.filter_map(Val::int).filter(|&value| machine.within(value, min, max));
        within.map(|value| machine.export(value)).collect()
    }

    /// Values as the rulebook would print them. Words such as `hard` are not mixed with numbers.
    pub fn labels(self, machine: &Machine, values: &[Val]) -> Vec<Name> {
        let input = self.input();
        let word = |value: Val| input.words.iter().find(|(_, meant)| *meant == value);
        let all_have_words = values.iter().all(|&value| word(value).is_some());
        let label = |&value: &Val| match (word(value), machine.export(value)) {
            (Some((word, _)), _) if all_have_words || word.starts_with(['-', '+']) => word.clone(),
            (_, Value::Number(rung)) if input.takes == Takes::Choice => rung.0.to_smolstr(),
            (_, value) => value.to_smolstr(),
        };
        values.iter().map(label).collect()
    }
}
