//! The one evaluator. Rolling runs it from start to end; solving runs it from die to die.

mod arithmetic;
mod builtin;
mod describe;
mod heap;
mod interner;
mod meter;
mod reading;
mod run;
mod val;

pub(crate) use builtin::Builtin;
pub(crate) use heap::Heap;
pub(crate) use interner::Interner;
pub(crate) use meter::Meter;
pub(crate) use reading::{Fold, Reading, Seen};
pub(crate) use run::{Driver, NoDice, Start, Stop, too_deep};
pub(crate) use val::{Shape, Val};

use crate::program::Program;
use crate::syntax::Fallible;
use crate::{Budget, Error, limits};

/// Everything that changes while a program runs.
pub(crate) struct Machine<'p> {
    pub program: &'p Program,
    pub heap: Heap,
    pub meter: Meter,
    /// The frames of the calls under way.
    pub stack: Vec<Val>,
    /// The GM's answer to every call.
    pub gm: bool,
    /// Bytes that the solver holds, beside the heap.
    pub held: usize,
    /// Whether the solver has needed chances that are too small for floats.
    pub has_lost_digits: bool,
    depth: usize,
    turns: usize,
    /// Room to build a list in, and a record.
    scratch: Vec<Val>,
    fields: Vec<[Val; 2]>,
}

/// A die's faces: 1 to so many, or its own.
#[derive(Clone, Copy)]
pub(crate) struct Faces<'a> {
    pub sides: u32,
    pub own: Option<&'a [Val]>,
}

impl Faces<'_> {
    /// What the side numbered `side`, from 1, shows.
    #[inline]
    pub fn shown(&self, side: u32) -> Val {
        self.own.map_or(Val::count(side as usize), |own| own[side as usize - 1])
    }
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program, budget: &Budget) -> Self {
        Self::with_heap(program, program.heap.clone(), budget)
    }

    /// Carries on with the values that another machine made.
    pub fn with_heap(program: &'p Program, heap: Heap, budget: &Budget) -> Self {
        let (stack, scratch, fields) = Default::default();
        let meter = Meter::new(budget);
        Self {
            program,
            heap,
            meter,
            stack,
            gm: false,
            held: 0,
            has_lost_digits: false,
            depth: 0,
            turns: 0,
            scratch,
            fields,
        }
    }

    /// Runs `work` in the midst of other calls, which are left as they were even if it fails.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (height, depth, turns) = (self.stack.len(), self.depth, self.turns);
        let result = work(self);
        self.stack.truncate(height);
        (self.depth, self.turns) = (depth, turns);
        result
    }

    /// Checks the memory budget, with `bytes` more that are held for the moment.
    #[inline]
    pub fn fits(&mut self, bytes: usize) -> Fallible<()> {
        self.meter.hold((self.heap.bytes() + self.held).saturating_add(bytes))
    }

    #[inline]
    pub fn list(&mut self, items: &[Val]) -> Fallible<Val> {
        self.meter.spend(items.len())?;
        if items.len() > 64 {
            self.fits(0)?;
        }
        self.heap.list(items)
    }

    #[inline]
    pub fn items(&self, list: Val) -> Fallible<&[Val]> {
        self.heap.items(list).ok_or_else(|| self.mismatch("a list", list))
    }

    #[inline]
    pub fn faces(&self, die: Val) -> Fallible<Faces<'_>> {
        let own = self.heap.items(die);
        let sides = own.map_or_else(|| self.whole(die), |own| Ok(own.len() as i64))?;
        if sides < 1 {
            return Err(Error::rules(format!(
                "a die needs at least one side, and this has {sides}"
            ))
            .into());
        }
        if sides > limits::SIDES.into() {
            let most = limits::SIDES;
            return Err(Error::limit(format!(
                "a die may have at most {most} sides, and this has {sides}"
            ))
            .into());
        }
        Ok(Faces { sides: sides as u32, own })
    }
}
