//! The chances of a die, a pool or a call, each worked out once for each set of arguments.

use std::rc::Rc;

use super::front::States;
use super::{Chances, CutId, Frame, NEGLIGIBLE, Solver, Weight};
use crate::machine::{Interner, Val};
use crate::program::{Instr, Op, Pc};
use crate::syntax::Fallible;
use crate::{Error, limits};

#[derive(Default)]
pub(super) struct Memo<W> {
    /// What is rolled, then its arguments.
    keys: Interner,
    entries: Vec<Entry<W>>,
    /// How many entries have been begun, which dates each.
    clock: u64,
    /// The date of the earliest entry that the one in hand has leant on before it was known.
    leant_on: Option<u64>,
    /// The entries that lean on one that is still being solved.
    leaning: Vec<usize>,
    /// How often the tail of an entry that is not yet known has shrunk.
    gains: u64,
    pub bytes: usize,
}

struct Entry<W> {
    /// Unless it is known, these are the best so far, and have too long a tail.
    chances: Option<Rc<Chances<W>>>,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Unknown,
    /// It is the entry of this date and is being solved, or else it leans on that one.
    Leaning(u64),
    Known,
}

impl<'s, W: Weight> Solver<'s, '_, W> {
    /// The chances of the instruction at `pc`, whose arguments are in the frame.
    #[inline]
    pub(super) fn chances(
        &mut self,
        frame: Frame<'s>,
        pc: Pc,
        instr: &Instr,
    ) -> Fallible<Rc<Chances<W>>> {
        let key = &mut self.work.state;
        key.clear();
        match instr.op {
            Op::Call(callee) => key.push(Val::count(callee as usize)),
            Op::Die => key.push(Val::NONE),
            _ => key.extend([Val::YES, Val::count(frame.id as usize), Val::count(pc as usize)]),
        }
        let first_arg = key.len();
        key.extend(instr.args.iter().map(|&reg| self.machine.stack[frame.base + reg as usize]));
        self.remembered(|solver, key| match &instr.op {
            Op::Call(callee) => solver.function(*callee, &key[first_arg..]),
            Op::Pool(pool) => solver.pool(pool, &key[first_arg..]),
            _ => solver.die(key[first_arg]),
        })
    }

    pub(super) fn call(&mut self, callee: CutId, args: &[Val]) -> Fallible<Rc<Chances<W>>> {
        self.work.state.clear();
        self.work.state.extend([Val::count(callee as usize)].iter().chain(args));
        self.remembered(|solver, key| solver.function(callee, &key[1..]))
    }

    pub(super) fn die(&mut self, die: Val) -> Fallible<Chances<W>> {
        let faces = self.machine.faces(die)?;
        let mut tally = States::<W>::default();
        (1..=faces.sides).for_each(|side| tally.weight(&[faces.shown(side)]).add(&1.into()));
        let values = tally.iter().map(|(face, _)| face[0]).collect();
        Ok(Chances::new(values, tally.weights, faces.sides.into()))
    }

    /// The chances for the key in the workspace's `state`.
    #[inline]
    fn remembered(
        &mut self,
        solve: impl Fn(&mut Self, &[Val]) -> Fallible<Chances<W>>,
    ) -> Fallible<Rc<Chances<W>>> {
        let memo = &mut self.work.memo;
        let number = memo.keys.intern(&self.work.state) as usize;
        match memo.entries.get(number) {
            Some(Entry { chances: Some(known), stage: Stage::Known }) => return Ok(known.clone()),
            Some(Entry { chances, stage: Stage::Leaning(date) }) => {
                memo.leant_on = earliest(memo.leant_on, Some(*date));
                return Ok(chances.clone().unwrap_or_else(|| Rc::new(Chances::certain(Val::REST))));
            }
            Some(_) => {}
            None => memo.entries.push(Entry { chances: None, stage: Stage::Unknown }),
        }
        let key = self.work.state.clone();
        self.converge(number, &|solver| solve(solver, &key))
    }

    /// A call that comes back to itself is first taken to be all tail. Each pass then feeds the last
    /// one's chances back in, and the tail shrinks. Of calls that all lead to one another only the
    /// first makes such passes, and the others are solved once in each.
    fn converge(
        &mut self,
        number: usize,
        solve: &dyn Fn(&mut Self) -> Fallible<Chances<W>>,
    ) -> Fallible<Rc<Chances<W>>> {
        let memo = &mut self.work.memo;
        memo.clock += 1;
        let (date, outer, leaning_before) = (memo.clock, memo.leant_on.take(), memo.leaning.len());
        memo.entries[number].stage = Stage::Leaning(date);
        for _ in 0..limits::ROUNDS {
            let gains = self.work.memo.gains;
            let chances = Rc::new(solve(self)?.without_dust());
            self.store(number, &chances)?;
            let memo = &mut self.work.memo;
            let leant_on = memo.leant_on.take();
            if let Some(earlier) = leant_on.filter(|&other| other < date) {
                memo.entries[number].stage = Stage::Leaning(earlier);
                memo.leaning.push(number);
                memo.leant_on = earliest(outer, leant_on);
                return Ok(chances);
            }
            for stale in memo.leaning.drain(leaning_before..) {
                memo.entries[stale].stage = Stage::Unknown;
            }
            let rest = leant_on.and_then(|_| chances.rest()).unwrap_or(0.0);
            if rest <= NEGLIGIBLE || memo.gains == gains {
                (memo.entries[number].stage, memo.leant_on) = (Stage::Known, outer);
                return Ok(chances);
            }
        }
        let message = format!("this may still be calling itself after {} rounds", limits::ROUNDS);
        Err(Error::limit(message).into())
    }

    fn store(&mut self, number: usize, chances: &Rc<Chances<W>>) -> Fallible<()> {
        let memo = &mut self.work.memo;
        let old = memo.entries[number].chances.replace(chances.clone());
        let rest = |chances: &Chances<W>| chances.rest().unwrap_or(0.0).max(NEGLIGIBLE * 1e-6);
        let has_shrunk =
            || old.as_ref().is_none_or(|old| rest(chances) < rest(old) * (1.0 - 1e-12));
        memo.gains += u64::from(memo.leant_on.is_some() && has_shrunk());
        let (gained, freed) = match old {
            Some(old) => (chances.bytes(), old.bytes()),
            None => (chances.bytes() + 8 * memo.keys.get(number as u32).len(), 0),
        };
        memo.bytes = memo.bytes + gained - freed;
        self.machine.held = self.machine.held + gained - freed;
        self.machine.fits(0)
    }
}

fn earliest(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a.into_iter().chain(b).min()
}
