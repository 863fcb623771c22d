//! A roll that is only added to, taken from or compared with one value of the state.
//!
//! Then all that matters of the two is their sum or difference, whose weights are a convolution. The
//! machine is run on once for each of those, with the roll at 0, and not once for each pair.

use super::front::{Front, States};
use super::live::Liveness;
use super::sums::Run;
use super::{Chances, Frame, Solver, Weight};
use crate::machine::{Start, Val};
use crate::program::{Code, Op, Pc, Reg};
use crate::syntax::Fallible;
use crate::syntax::ast::{Arithmetic, Comparison};

/// With fewer states than this to each convolution, there is nothing to gain.
const WORTHWHILE: usize = 4;

/// The instruction at which a roll meets a value of the state, and which is the last to read either.
#[derive(Clone, Debug)]
pub(super) struct Meeting {
    at: Pc,
    /// Which of a pool's readings it is.
    item: Option<usize>,
    rolled: Reg,
    /// The other value's place in a state.
    slot: usize,
    is_sum: bool,
}

impl Meeting {
    /// The one that comes straight after the roll at `pc`, whose states hold the registers in `key`.
    pub fn after(code: &Code, live: &Liveness, pc: usize, key: &[Reg]) -> Option<Self> {
        let (roll, next) = (&code.instrs[pc], code.instrs.get(pc + 1)?);
        let (at, item, rolled) = match next.op {
            Op::Item(nth) if Some(next.args[0]) == roll.dst => {
                (pc + 2, Some(nth as usize), next.dst?)
            }
            _ => (pc + 1, None, roll.dst?),
        };
        let meeting = code.instrs.get(at)?;
        let is_sum = match meeting.op {
            Op::Arithmetic(Arithmetic::Add) => true,
            Op::Arithmetic(Arithmetic::Subtract) => false,
            Op::Compare(test) | Op::Test(test, ..) if test != Comparison::In => false,
            _ => return None,
        };
        let other = match meeting.args[..] {
            [a, b] if a != b && a == rolled => b,
            [a, b] if a != b && b == rolled => a,
            _ => return None,
        };
        let is_spent = |reg: Reg| {
            meeting.dst == Some(reg) || meeting.successors(at).all(|pc| live.0[pc].demand(reg) == 0)
        };
        let is_plain = [roll.dst?, rolled, other].into_iter().all(is_spent)
            && !matches!(roll.op, Op::Loop(_))
            && !roll.args.iter().any(|arg| key.contains(arg))
            && !code.instrs[pc + 1..=at].iter().any(|instr| instr.pause);
        let slot = 1 + key.iter().position(|&reg| reg == other).filter(|_| is_plain)?;
        Some(Self { at: at as Pc, item, rolled, slot, is_sum })
    }
}

impl<'s, W: Weight> Solver<'s, '_, W> {
    /// Runs the states on from a roll, unless their values or its own do not suit.
    pub(super) fn convolve(
        &mut self,
        frame: Frame<'s>,
        pc: Pc,
        states: &States<W>,
        front: &mut Front<W>,
    ) -> Fallible<bool> {
        let meeting = frame.pauses[pc as usize].meeting.as_ref();
        let Some(meeting) = meeting.filter(|_| states.numbers.len() >= 4 * WORTHWHILE) else {
            return Ok(false);
        };
        let Some(alike) = alike_but_for(meeting.slot, states) else { return Ok(false) };
        self.load(frame, &alike[0].0);
        let chances = self.chances(frame, pc, &frame.code.instrs[pc as usize])?;
        let Some(rolled) = self.as_run(&chances, meeting) else { return Ok(false) };

        front.scale(&chances.total);
        for (_, tail) in chances.iter().filter(|&(value, _)| value == Val::REST) {
            front.rest().add_product(&W::sum(&states.weights), tail);
        }
        for (mut state, values) in alike {
            for (value, weight) in values.plus(&rolled, self.machine)?.outcomes() {
                state[meeting.slot] = value;
                self.load(frame, &state);
                self.machine.stack[frame.base + meeting.rolled as usize] = Val::ZERO;
                self.machine.meter.spend(8)?;
                self.advance(frame, front, Start::At(meeting.at))?.add(&weight);
            }
            self.machine.fits(front.bytes())?;
        }
        Ok(true)
    }

    /// What a roll adds to the other value.
    fn as_run(&self, chances: &Chances<W>, meeting: &Meeting) -> Option<Run<W>> {
        let read = |value| meeting.item.map_or(value, |nth| self.machine.heap.parts(value)[nth]);
        let values = chances.iter().filter(|&(value, _)| value != Val::REST);
        let run = Run::of(&Vec::from_iter(values.map(|(value, weight)| (read(value), weight))))?;
        Some(if meeting.is_sum { run } else { run.negated() })
    }
}

/// Each set of states that differ only at `slot`: one of them, and the values that they have there.
fn alike_but_for<W: Weight>(slot: usize, states: &States<W>) -> Option<Vec<(Vec<Val>, Run<W>)>> {
    let (mut others, mut values) = (crate::machine::Interner::default(), Vec::<Vec<_>>::new());
    let mut blanked = Vec::new();
    for (state, weight) in states.iter() {
        state.clone_into(&mut blanked);
        blanked[slot] = Val::ZERO;
        let number = others.intern(&blanked) as usize;
        if others.len() * WORTHWHILE > states.numbers.len() {
            return None;
        }
        values.resize(others.len(), Vec::new());
        values[number].push((state[slot], weight));
    }
    let set =
        |(values, number): (&Vec<_>, u32)| Some((others.get(number).to_vec(), Run::of(values)?));
    values.iter().zip(0..).map(set).collect()
}
