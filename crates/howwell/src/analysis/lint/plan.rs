//! Which settings of a move's inputs to try.
//!
//! The usual inputs are tried in every combination. Each other input is then turned alone, and a few
//! settings turn all at once.

use super::listed;
use crate::analysis::Subject;
use crate::analysis::dial::{Dial, Party};
use crate::analysis::subject::is_prior;
use crate::machine::Machine;
use crate::program::Op;
use crate::{Dice, Fields, Value};

/// Values of one input, and settings of the usual ones together, past which they are thinned.
const MOST_VALUES: usize = 400;
const MOST_SETTINGS: usize = 2_000;
/// Values of an input that belongs to a check that the move takes, which is linted for itself.
const BORROWED_VALUES: usize = 8;
const MIXTURES: usize = 32;

/// Some settings: one point, or a sweep.
#[derive(Clone)]
pub(super) struct Course {
    pub inputs: Fields<Value>,
    pub call: bool,
    pub aim: Aim,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The rulebook's usual table, where every step should matter.
    Usual,
    /// One of the move's own inputs, over a range that is only a guess.
    Input,
    /// Anything else, to see that the rule has an answer.
    Reach,
    /// A grade given in place of a roll, which says nothing of what can be rolled.
    Prior,
}

/// The courses, and what they come to in words.
pub(super) fn plan(subject: &Subject) -> (Vec<Course>, String) {
    let (machine, dials) = (Machine::new(subject.program(), &subject.budget), subject.dials());
    let range = |dial: Dial| {
        let most = if dial.party == Party::Own { MOST_VALUES } else { BORROWED_VALUES };
        thinned(dial.range(&machine), most)
    };
    // Whatever is not being turned keeps its default, or a typical value if it has to be given.
    let course = |turned: &[(Dial, Vec<Value>)], aim| {
        let mut inputs = Fields::new();
        turned.iter().for_each(|(dial, values)| dial.set(&mut inputs, values));
        for dial in &dials {
            let input = dial.input();
            if (input.required || !input.usual.is_empty()) && dial.is_free(&inputs) {
                let middle = input.usual.get(input.usual.len() / 2).copied();
                let typical = middle.unwrap_or_else(|| crate::engine::example(&machine, input));
                dial.set(&mut inputs, &[machine.export(typical)]);
            }
        }
        Course { inputs, call: false, aim }
    };

    let mut room = MOST_SETTINGS;
    let usual = subject.usual().into_iter().filter(|dial| dial.party == Party::Own).take(2);
    let usual = usual.map(|dial| {
        let values = thinned(range(dial), room.max(2));
        room /= values.len();
        (dial, values)
    });
    let usual: Vec<(Dial, Vec<Value>)> = usual.collect();
    let mut courses = vec![course(&usual, Aim::Usual)];
    let together: Vec<String> = usual.iter().map(|(dial, values)| span(*dial, values)).collect();
    let (mut words, mut alone) = (Vec::from_iter(Some(together.join(" by "))), Vec::new());

    for &dial in &dials {
        let is_usual = usual.iter().any(|(usual, _)| usual.name() == dial.name());
        let (aim, ranges) = match dial.party {
            _ if is_prior(dial) => (Aim::Prior, vec![range(dial)]),
            Party::Own if is_usual => (Aim::Input, dial.beyond(&machine).into()),
            Party::Own => (Aim::Input, vec![range(dial)]),
            Party::First | Party::Second => (Aim::Reach, vec![range(dial)]),
        };
        for values in ranges.into_iter().filter(|values| !values.is_empty()) {
            alone.extend((aim == Aim::Input).then(|| span(dial, &values)));
            courses.push(course(&[(dial, values)], aim));
        }
    }
    words.extend((!alone.is_empty()).then(|| format!("{}, each alone", alone.join(", "))));
    if dials.iter().any(|dial| dial.party != Party::Own) {
        words.push("a few values of each input of its checks".into());
    }

    let mixable = dials.iter().filter(|dial| !is_prior(**dial)).map(|&dial| (dial, range(dial)));
    let (mixable, mut dice) = (mixable.collect::<Vec<_>>(), Dice::seeded("lint"));
    if mixable.len() > usual.len().max(1) {
        let mixture = |_| course(&mixture(&mixable, &mut dice), Aim::Reach);
        courses.extend((0..MIXTURES).map(mixture));
        words.push(format!("{MIXTURES} mixtures at random"));
    }
    let mut instrs = subject.program().codes.iter().flat_map(|code| &code.instrs);
    if instrs.any(|instr| matches!(instr.op, Op::Gm)) {
        let taken: Vec<Course> =
            courses.iter().map(|it| Course { call: true, ..it.clone() }).collect();
        courses.extend(taken);
        words.push("the GM's calls both ways".into());
    }
    words.retain(|words| !words.is_empty());
    (courses, if words.is_empty() { "it has no inputs".into() } else { words.join("; ") })
}

/// Half of the inputs, as far as they go together, each at a value of its range.
fn mixture<'p>(all: &[(Dial<'p>, Vec<Value>)], dice: &mut Dice) -> Vec<(Dial<'p>, Vec<Value>)> {
    let (mut given, mut turned) = (Fields::new(), Vec::new());
    for (dial, values) in all {
        let is_wanted = dial.input().required || dice.roll(2) == 1;
        if is_wanted && dial.is_free(&given) {
            let value = vec![values[dice.roll(values.len() as u32) as usize - 1].clone()];
            dial.set(&mut given, &value);
            turned.push((*dial, value));
        }
    }
    turned
}

/// At most `most` of the values, evenly spaced.
fn thinned(values: Vec<Value>, most: usize) -> Vec<Value> {
    let step = values.len().div_ceil(most).max(1);
    values.into_iter().step_by(step).collect()
}

/// `score 1..20`, or for numbers that were thinned `score 1..991 (100 values)`.
fn span(dial: Dial, values: &[Value]) -> String {
    let name = dial.name();
    let [first, _, .., last] = values else {
        return format!("{name} {}", listed(&Vec::from_iter(values.iter().map(Value::to_string))));
    };
    let width = first.as_i64().zip(last.as_i64()).map(|(first, last)| first.abs_diff(last));
    if width.is_some_and(|width| width >= values.len() as u64) {
        return format!("{name} {first}..{last} ({} values)", values.len());
    }
    format!("{name} {first}..{last}")
}
