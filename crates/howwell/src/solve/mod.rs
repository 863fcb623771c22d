//! Follows every branch of a program at once.
//!
//! The machine runs each state until it must roll; the solver then runs it on with every value that
//! the roll can give. States hold only what can still matter, equal ones merge, and each call's
//! chances are remembered by its arguments.

mod calls;
mod chain;
mod convolve;
mod counted;
mod defer;
mod eliminate;
mod front;
mod graph;
mod ladder;
mod live;
mod open;
mod pauses;
mod plan;
mod pool;
mod sums;
mod weight;

use std::rc::Rc;

use calls::Memo;
use front::{Front, RETURNED, States, place_of};
use pauses::Pause;
pub(crate) use plan::{CutId, Plan};
pub(crate) use weight::{Chances, Weight};

use crate::machine::{Machine, NoDice, Start, Stop, Val};
use crate::program::{Code, Instr, Op, Pc, Reg};
use crate::syntax::Fallible;

/// A tail is followed until this little is left, so that each row listed is right to ten digits.
const NEGLIGIBLE: f64 = 1e-24;

/// What to do about odds that are too much to solve.
pub(crate) const ESTIMATE_IT: &str =
    "estimate it with a tally: `roll --times 100000`, or `times` in a request";

const STEPS_BETWEEN_WEIGHINGS: usize = 4_096;

/// When more states than this come to a waypoint in one turn, they become states of the loop's chain.
const CROWD: usize = 8;

/// What a solver remembers from one question to the next.
#[derive(Default)]
pub(crate) struct Workspace<W> {
    memo: Memo<W>,
    spare: Vec<States<W>>,
    state: Vec<Val>,
}

struct Solver<'s, 'p, W> {
    machine: &'s mut Machine<'p>,
    plan: &'s Plan,
    work: &'s mut Workspace<W>,
    /// How many calls and loops are being solved, each for the one before it.
    depth: usize,
}

/// One call that is being solved.
#[derive(Clone, Copy)]
struct Frame<'s> {
    id: CutId,
    code: &'s Code,
    pauses: &'s [Pause],
    base: usize,
}

impl<W: Weight> Workspace<W> {
    /// The chances of what a planned function gives.
    pub fn solve(
        &mut self,
        machine: &mut Machine,
        plan: &Plan,
        id: CutId,
        args: &[Val],
    ) -> Fallible<Chances<W>> {
        if self.memo.bytes > machine.meter.memory_budget() / 8 {
            self.memo = Memo::default();
        }
        machine.held = self.memo.bytes;
        let chances = machine
            .aside(|machine| Solver { machine, plan, work: self, depth: 0 }.function(id, args));
        if chances.is_err() {
            self.memo = Memo::default();
        }
        chances
    }
}

impl<'s, W: Weight> Solver<'s, '_, W> {
    fn function(&mut self, id: CutId, args: &[Val]) -> Fallible<Chances<W>> {
        let (code, cut) = (&self.plan.codes[id as usize], &self.plan.cuts[id as usize]);
        let frame = Frame { id, code, pauses: &cut.pauses, base: self.machine.open(code)? };
        self.machine.stack[frame.base..][..args.len()].copy_from_slice(args);
        let mut front = Front::new(0..code.instrs.len() as Pc, self.spare());
        self.advance(frame, &mut front, Start::At(0))?.add(&1.into());
        self.drain(frame, &mut front)?;
        self.machine.close(frame.base);

        let values = front.outside.iter().map(|(state, _)| state[1]).collect();
        let weights = front.outside.weights.drain(..).collect();
        self.recycle(front.outside);
        Ok(Chances::new(values, weights, front.total))
    }

    /// Takes up a front's states in order until all are outside it.
    fn drain(&mut self, frame: Frame<'s>, front: &mut Front<W>) -> Fallible<()> {
        self.depth += 1;
        if self.depth > crate::limits::CALL_DEPTH {
            return Err(crate::machine::too_deep());
        }
        while let Some(states) = front.next() {
            let pc = place_of(states.known.get(0));
            let instr = &frame.code.instrs[pc as usize];
            let bytes = states.bytes();
            self.machine.held += bytes;
            let waypoint_of = frame.pauses[pc as usize].waypoint_of;
            let ends_turn = waypoint_of.is_some_and(|head| front.is_turn_of(head));
            match instr.op {
                _ if ends_turn && states.numbers.len() > CROWD => {
                    states
                        .iter()
                        .for_each(|(state, weight)| front.outside.weight(state).add(weight));
                    Ok(())
                }
                _ if !frame.pauses[pc as usize].branches => {
                    states.iter().try_for_each(|(state, weight)| {
                        self.load(frame, state);
                        self.advance(frame, front, Start::Resume(pc)).map(|sum| sum.add(weight))
                    })
                }
                Op::Loop(end) if instr.args.is_empty() => {
                    self.open_loop(frame, pc..end, &states, front)
                }
                Op::Loop(end) => self.counted_loop(frame, pc..end, &states, front),
                _ => self.roll(frame, pc, instr, &states, front),
            }
            .map_err(|fault| fault.at(instr.span))?;
            self.machine.held -= bytes;
            self.recycle(states);
        }
        self.depth -= 1;
        Ok(())
    }

    /// Runs each state on with each value that the instruction can give.
    fn roll(
        &mut self,
        frame: Frame<'s>,
        pc: Pc,
        instr: &Instr,
        states: &States<W>,
        front: &mut Front<W>,
    ) -> Fallible<()> {
        if self.convolve(frame, pc, states, front)? {
            return Ok(());
        }
        let dst = frame.base + instr.dst.unwrap_or_default() as usize;
        // What the front's total has been multiplied by since these states left it.
        let mut growth = W::from(1);
        let key = &frame.pauses[pc as usize].key[..];
        let mut unchecked = 0;
        // If every state rolls the same thing, the first shows what they will all cost.
        let mut alike = if instr.args.iter().any(|arg| key.contains(arg)) {
            0
        } else {
            states.numbers.len() as u64 - 1
        };
        for (state, weight) in states.iter() {
            self.restore(frame, key, state);
            let chances: Rc<Chances<W>> = self.chances(frame, pc, instr)?;
            let shortfall = growth.shortfall(&chances.total);
            front.scale(&shortfall);
            growth.scale(&shortfall);
            let weight = weight.times(&growth.over(&chances.total));
            let steps = chances.values.len() * (8 + weight.cost(&chances.total));
            self.machine.meter.spend(steps)?;
            self.machine.meter.foresee(std::mem::take(&mut alike).saturating_mul(steps as u64))?;
            for (value, share) in chances.iter() {
                let sum = if value == Val::REST {
                    front.rest()
                } else {
                    self.restore(frame, key, state);
                    self.machine.stack[dst] = value;
                    self.advance(frame, front, Start::At(pc + 1))?
                };
                sum.add_product(&weight, share);
            }
            unchecked += steps;
            if unchecked > STEPS_BETWEEN_WEIGHINGS {
                unchecked = 0;
                self.machine.fits(front.bytes())?;
            }
        }
        Ok(())
    }

    /// Puts a state's values back in their registers.
    #[inline]
    fn load(&mut self, frame: Frame, state: &[Val]) {
        self.restore(frame, &frame.pauses[place_of(state) as usize].key, state);
    }

    #[inline(always)]
    fn restore(&mut self, frame: Frame, key: &[Reg], state: &[Val]) {
        let registers = &mut self.machine.stack[frame.base..];
        key.iter().zip(&state[1..]).for_each(|(&reg, &value)| registers[reg as usize] = value);
    }

    /// Runs the frame to its next pause, and gives the weight of the state that it comes to.
    #[inline(always)]
    fn advance<'f>(
        &mut self,
        frame: Frame,
        front: &'f mut Front<W>,
        start: Start,
    ) -> Fallible<&'f mut W> {
        self.machine.start_stretch();
        let stop =
            self.machine.run(&mut NoDice, &self.plan.codes, frame.code, frame.base, start)?;
        let Workspace { state, spare, .. } = self.work;
        state.clear();
        match stop {
            Stop::Return(value) => state.extend([Val::count(RETURNED as usize), value]),
            Stop::Pause(pc) => {
                let registers = &self.machine.stack[frame.base..];
                state.push(Val::count(pc as usize));
                state.extend(
                    frame.pauses[pc as usize].key.iter().map(|&reg| registers[reg as usize]),
                );
            }
        }
        Ok(arrive(frame, front, state, spare))
    }

    fn spare(&mut self) -> States<W> {
        self.work.spare.pop().unwrap_or_default()
    }

    fn recycle(&mut self, mut states: States<W>) {
        states.clear();
        self.work.spare.push(states);
    }
}

/// The weight of `state` in a front, wherever it belongs there.
#[inline(always)]
fn arrive<'f, W: Weight>(
    frame: Frame,
    front: &'f mut Front<W>,
    state: &[Val],
    spare: &mut Vec<States<W>>,
) -> &'f mut W {
    let pc = place_of(state);
    let pause = frame.pauses.get(pc as usize).filter(|_| front.inside.contains(&pc));
    let Some(pause) = pause.filter(|pause| pause.left.is_none_or(|head| !front.is_turn_of(head)))
    else {
        return front.outside.weight(state);
    };
    let at =
        front.waiting.iter().position(|(order, _)| *order == pause.order).unwrap_or_else(|| {
            front.waiting.push((pause.order, spare.pop().unwrap_or_default()));
            front.waiting.len() - 1
        });
    front.waiting[at].1.weight(state)
}
