//! The instructions that rolling and solving both run.
//!
//! Each reads the registers in `args` and may write `dst`. Jumps go forward, but for the one back to
//! a [`Op::Loop`], so the order of the code is an order in which all its branches can be followed.

use std::ops::Range;
use std::sync::Arc;

use super::Symbol;
use crate::ErrorKind;
use crate::machine::{Builtin, Reading, Val};
use crate::syntax::Span;
use crate::syntax::ast::{Arithmetic, Comparison, Keep, Piece};

/// A register of a function's frame. The first few hold its arguments.
pub(crate) type Reg = u32;
/// A place in a function's code.
pub(crate) type Pc = u32;
pub(crate) type FunctionId = u32;

/// The code of a function, and the frame that it starts with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub instrs: Vec<Instr>,
    /// Constants stand in registers of their own, which nothing writes.
    pub frame: Vec<Val>,
    pub arity: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Instr {
    pub op: Op,
    pub dst: Option<Reg>,
    pub args: Vec<Reg>,
    /// The machine stops before this, to let the solver follow every branch.
    pub pause: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Copy,
    /// The value of a top-level `let`.
    Global(u32),
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Builtin(Builtin),
    /// A reading of a list: the list, then the reading's own arguments.
    Read(Reading),
    List,
    /// The names of the values in `args`.
    Record(Vec<Symbol>),
    /// A record like the first argument but for this field.
    With(Symbol),
    Field(Symbol),
    /// One of the readings that a [`Op::Pool`] gave.
    Item(u32),
    /// Checks a value that is being given to one of a move's inputs.
    Admit(FunctionId, u32),
    Call(FunctionId),
    /// One die: a number of sides, or a list of faces.
    Die,
    Pool(Arc<Pool>),
    /// Asks the GM the question in its argument.
    Gm,
    Note(Arc<[Piece]>),
    /// Says that a line was chosen, of the `when` at this span.
    Chosen(Span),
    /// Stands for a place until the code is finished.
    Label(u32),
    Jump(Pc),
    /// Jumps if its argument is as given.
    Branch(bool, Pc),
    /// Jumps if the comparison comes out as given.
    Test(Comparison, bool, Pc),
    /// The head of a loop that ends at the given place. A counted one has a counter and its last
    /// value for arguments, and leaves once the counter has reached that.
    Loop(Pc),
    Return,
    Fail(ErrorKind, Arc<[Piece]>),
}

/// Dice that are rolled together, and everything that the rule reads from them. Its numbers are
/// places in the instruction's arguments.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    /// One, or two that are paired off against each other.
    pub hands: Vec<Hand>,
    pub reads: Vec<Read>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hand {
    pub groups: Vec<Group>,
    pub keep: Option<(Keep, usize)>,
}

/// So many of one die.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub count: usize,
    pub die: PoolDie,
}

#[derive(Clone, Debug)]
pub(crate) enum PoolDie {
    Faces(usize),
    Call(FunctionId, Range<usize>),
}

#[derive(Clone, Debug)]
pub(crate) struct Read {
    pub hand: usize,
    /// Absent once it is known that nothing needs it.
    pub reading: Option<Reading>,
    pub arg: Option<usize>,
}

impl Op {
    /// Where this may go, other than on to the next instruction.
    pub fn target(&self) -> Option<Pc> {
        match *self {
            Op::Jump(to) | Op::Branch(_, to) | Op::Test(_, _, to) | Op::Loop(to) => Some(to),
            _ => None,
        }
    }

    pub fn retarget(&mut self, moved: impl Fn(Pc) -> Pc) {
        if let Op::Jump(to) | Op::Branch(_, to) | Op::Test(_, _, to) | Op::Loop(to) = self {
            *to = moved(*to);
        }
    }
}

impl Instr {
    /// The places that can come after this one, which stands at `pc`.
    pub fn successors(&self, pc: usize) -> impl Iterator<Item = usize> {
        let ends = matches!(self.op, Op::Jump(_) | Op::Return | Op::Fail(..));
        let is_open_loop = matches!(self.op, Op::Loop(_)) && self.args.is_empty();
        let target = self.op.target().filter(|_| !is_open_loop).map(|to| to as usize);
        (!ends).then_some(pc + 1).into_iter().chain(target)
    }

    /// Each function that this calls, and which of its arguments go to it.
    pub fn calls(&self) -> Vec<(FunctionId, Range<usize>)> {
        let call = |group: &Group| match &group.die {
            PoolDie::Call(id, args) => Some((*id, args.clone())),
            PoolDie::Faces(_) => None,
        };
        match &self.op {
            Op::Call(id) => vec![(*id, 0..self.args.len())],
            Op::Pool(pool) => {
                pool.hands.iter().flat_map(|hand| &hand.groups).filter_map(call).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The pool that this rolls, and its arguments.
    pub fn pool_mut(&mut self) -> (&mut Pool, &mut Vec<Reg>) {
        let Op::Pool(pool) = &mut self.op else { unreachable!("only a pool is read as one") };
        (Arc::make_mut(pool), &mut self.args)
    }

    /// Has this pool give a reading too, and says which of its items that is.
    pub fn add_read(&mut self, hand: usize, reading: Reading, arg: Option<Reg>) -> u32 {
        let (pool, args) = self.pool_mut();
        let is_same = |read: &Read| {
            (read.hand, read.reading, read.arg.map(|at| args[at])) == (hand, Some(reading), arg)
        };
        let nth = pool.reads.iter().position(is_same).unwrap_or(pool.reads.len());
        if nth == pool.reads.len() {
            pool.reads.push(Read { hand, reading: Some(reading), arg: arg.map(|_| args.len()) });
            args.extend(arg);
        }
        nth as u32
    }

    pub fn callees(&self) -> Vec<FunctionId> {
        self.calls().into_iter().map(|(id, _)| id).collect()
    }
}

impl Code {
    /// A new register, which starts with this value.
    pub fn register(&mut self, value: Val) -> Reg {
        self.frame.push(value);
        self.frame.len() as Reg - 1
    }

    pub fn push(&mut self, op: Op, dst: Option<Reg>, args: Vec<Reg>, span: Span) {
        self.instrs.push(Instr { op, dst, args, pause: false, span });
    }

    /// Drops the instructions not kept. A jump to one of them goes to the next that is.
    pub fn retain(&mut self, keep: &[bool]) {
        let mut places = vec![0];
        places.extend(keep.iter().scan(0, |kept, &keep| {
            *kept += Pc::from(keep);
            Some(*kept)
        }));
        let mut keep = keep.iter();
        self.instrs.retain(|_| keep.next() == Some(&true));
        for instr in &mut self.instrs {
            instr.op.retarget(|to| places[to as usize]);
        }
    }

    /// Whether each register is an argument or is written by some instruction.
    pub fn variables(&self) -> Vec<bool> {
        let mut varies: Vec<bool> = (0..self.frame.len()).map(|reg| reg < self.arity).collect();
        for dst in self.instrs.iter().filter_map(|instr| instr.dst) {
            varies[dst as usize] = true;
        }
        varies
    }
}
