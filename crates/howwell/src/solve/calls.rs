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
    /// The entries that were finished, in that order.
    finished: Vec<u32>,
    pub bytes: usize,
}

enum Entry<W> {
    Unknown,
    /// It has been asked for again from within itself if there is a guess.
    Solving(Option<Rc<Chances<W>>>),
    Known(Rc<Chances<W>>),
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
        match memo.entries.get_mut(number) {
            Some(Entry::Known(known)) => return Ok(known.clone()),
            Some(Entry::Solving(guess)) => {
                return Ok(guess
                    .get_or_insert_with(|| Rc::new(Chances::certain(Val::REST)))
                    .clone());
            }
            Some(unknown) => *unknown = Entry::Solving(None),
            None => memo.entries.push(Entry::Solving(None)),
        }
        let key = self.work.state.clone();
        self.converge(number, &|solver| solve(solver, &key))
    }

    /// A call that comes back to itself is first taken to be all tail. Each pass then feeds the last
    /// one's chances back in, and the tail shrinks.
    fn converge(
        &mut self,
        number: usize,
        solve: &dyn Fn(&mut Self) -> Fallible<Chances<W>>,
    ) -> Fallible<Rc<Chances<W>>> {
        let finished_before = self.work.memo.finished.len();
        for _ in 0..limits::ROUNDS {
            let chances = Rc::new(solve(self)?);
            let memo = &mut self.work.memo;
            let last_rest = if let Entry::Solving(Some(guess)) = &memo.entries[number] {
                guess.rest()
            } else {
                None
            };
            let rest = chances.rest().unwrap_or(0.0);
            if last_rest.is_none_or(|last| rest <= NEGLIGIBLE || rest >= last * (1.0 - 1e-12)) {
                let bytes = chances.bytes() + 8 * memo.keys.get(number as u32).len();
                (memo.bytes, self.machine.held) = (memo.bytes + bytes, self.machine.held + bytes);
                self.machine.fits(0)?;
                memo.entries[number] = Entry::Known(chances.clone());
                memo.finished.push(number as u32);
                return Ok(chances);
            }
            memo.entries[number] = Entry::Solving(Some(chances));
            for stale in memo.finished.split_off(finished_before) {
                if let Entry::Known(old) =
                    std::mem::replace(&mut memo.entries[stale as usize], Entry::Unknown)
                {
                    (memo.bytes, self.machine.held) =
                        (memo.bytes - old.bytes(), self.machine.held - old.bytes());
                }
            }
        }
        Err(Error::limit(format!(
            "this may still be calling itself after {} rounds",
            limits::ROUNDS
        ))
        .into())
    }
}
