//! Running instructions.

use super::{Machine, Val};
use crate::program::{Code, FunctionId, Instr, Op, Pc, Pool};
use crate::syntax::ast::{Arithmetic, Piece};
use crate::syntax::{Fallible, Fault, Span};
use crate::{Error, limits};

/// Supplies what the machine cannot, and hears what it does.
pub(crate) trait Driver: Sized {
    /// Rolls a die.
    fn die(&mut self, machine: &mut Machine, die: Val) -> Fallible<Val>;

    /// Rolls a pool and gives a list of its readings.
    fn pool(&mut self, machine: &mut Machine, pool: &Pool, args: &[Val]) -> Fallible<Val>;

    fn gm(&mut self, machine: &Machine, _question: Val) -> bool {
        machine.gm
    }

    fn note(&mut self, _: &Machine, _: &[Piece], _values: &[Val]) {}

    /// The line of a `when` at this span was chosen.
    fn chosen(&mut self, _: Span) {}

    fn enter(&mut self, _: &Machine, _: FunctionId, _args: &[Val]) {}

    fn leave(&mut self, _: &mut Machine, _: FunctionId, _result: Val) {}
}

/// For code that rolls nothing, or that pauses before every die.
pub(crate) struct NoDice;

impl Driver for NoDice {
    fn die(&mut self, _: &mut Machine, _: Val) -> Fallible<Val> {
        let error = Error::rules("dice cannot be rolled outside a move or a function");
        Err(error.hint("write `fn NAME() = ...`, and call it where it is rolled").into())
    }

    fn pool(&mut self, machine: &mut Machine, _: &Pool, _: &[Val]) -> Fallible<Val> {
        self.die(machine, Val::NONE)
    }
}

/// Where the machine starts.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    At(Pc),
    /// Where it paused, without pausing there again.
    Resume(Pc),
}

/// Why the machine stopped.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    Return(Val),
    Pause(Pc),
}

impl Machine<'_> {
    /// Opens a frame on top of the stack, and gives where it starts.
    #[inline]
    pub fn open(&mut self, code: &Code) -> Fallible<usize> {
        self.depth += 1;
        if self.depth > limits::CALL_DEPTH {
            return Err(too_deep());
        }
        let base = self.stack.len();
        self.stack.extend_from_slice(&code.frame);
        self.meter.spend(code.instrs.len()).map(|()| base)
    }

    #[inline]
    pub fn close(&mut self, base: usize) {
        self.depth -= 1;
        self.stack.truncate(base);
    }

    /// Runs a function that does not pause.
    pub fn call<D: Driver>(
        &mut self,
        driver: &mut D,
        codes: &[Code],
        id: FunctionId,
        args: &[Val],
    ) -> Fallible<Val> {
        let base = self.open(&codes[id as usize])?;
        self.stack[base..base + args.len()].copy_from_slice(args);
        self.finish(driver, codes, id, base)
    }

    #[inline]
    fn finish<D: Driver>(
        &mut self,
        driver: &mut D,
        codes: &[Code],
        id: FunctionId,
        base: usize,
    ) -> Fallible<Val> {
        let code = &codes[id as usize];
        driver.enter(self, id, &self.stack[base..base + code.arity]);
        let Stop::Return(result) = self.run(driver, codes, code, base, Start::At(0))? else {
            unreachable!("the solver makes the calls that pause")
        };
        driver.leave(self, id, result);
        self.close(base);
        Ok(result)
    }

    /// Runs `code` in the frame at `base`.
    pub fn run<D: Driver>(
        &mut self,
        driver: &mut D,
        codes: &[Code],
        code: &Code,
        base: usize,
        start: Start,
    ) -> Fallible<Stop> {
        let (Start::At(mut pc) | Start::Resume(mut pc)) = start;
        let mut may_pause = matches!(start, Start::At(_));
        loop {
            let instr = &code.instrs[pc as usize];
            if instr.pause && may_pause {
                return Ok(Stop::Pause(pc));
            }
            may_pause = true;
            pc += 1;
            let stack = &self.stack;
            let arg = |nth: usize| stack[base + instr.args[nth] as usize];
            let placed = |fault: Fault| fault.at(instr.span);
            let result = match instr.op {
                Op::Return => return Ok(Stop::Return(arg(0))),
                Op::Jump(to) => {
                    pc = to;
                    continue;
                }
                Op::Branch(on, to) => {
                    if self.truth(arg(0)).map_err(placed)? == on {
                        pc = to;
                    }
                    continue;
                }
                Op::Test(comparison, on, to) => {
                    if self.compare(comparison, arg(0), arg(1)).map_err(placed)? == on {
                        pc = to;
                    }
                    continue;
                }
                Op::Loop(end) => {
                    self.count_turn(end - pc).map_err(placed)?;
                    if !self.turn(instr, base).map_err(placed)? {
                        pc = end;
                    }
                    continue;
                }
                Op::Copy => Ok(arg(0)),
                Op::Global(index) => Ok(self.program.globals[index as usize]),
                Op::Arithmetic(operation) => self.arithmetic(operation, arg(0), arg(1)),
                Op::Compare(comparison) => self.compare(comparison, arg(0), arg(1)).map(Val::from),
                Op::Field(name) => self.field(arg(0), name),
                Op::Builtin(builtin) if instr.args.len() == 1 => self.builtin(builtin, &[arg(0)]),
                Op::Builtin(builtin) if instr.args.len() == 2 => {
                    self.builtin(builtin, &[arg(0), arg(1)])
                }
                Op::Record(ref names) => {
                    let fields = names.iter().zip(0..).map(|(&name, nth)| [name.into(), arg(nth)]);
                    self.fields.clear();
                    self.fields.extend(fields);
                    self.heap.record(&mut self.fields)
                }
                Op::Call(id) => self.open(&codes[id as usize]).and_then(|callee| {
                    for (nth, &reg) in instr.args.iter().enumerate() {
                        self.stack[callee + nth] = self.stack[base + reg as usize];
                    }
                    self.finish(driver, codes, id, callee)
                }),
                _ => {
                    self.gathering(instr, base, |machine, args| machine.apply(driver, instr, args))
                }
            };
            let result = result.map_err(placed)?;
            if let Some(dst) = instr.dst {
                self.stack[base + dst as usize] = result;
            }
        }
    }

    /// Hands `then` the values of an instruction's arguments.
    #[inline]
    fn gathering<T>(
        &mut self,
        instr: &Instr,
        base: usize,
        then: impl FnOnce(&mut Self, &[Val]) -> T,
    ) -> T {
        let values = instr.args.iter().map(|&reg| self.stack[base + reg as usize]);
        let mut few = [Val::NONE; 12];
        if instr.args.len() > few.len() {
            let many: Vec<Val> = values.collect();
            return then(self, &many);
        }
        few.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        then(self, &few[..instr.args.len()])
    }

    fn apply<D: Driver>(&mut self, driver: &mut D, instr: &Instr, args: &[Val]) -> Fallible<Val> {
        match &instr.op {
            Op::Builtin(builtin) => self.builtin(*builtin, args),
            Op::Read(reading) => self.read_list(*reading, args[0], args[args.len() - 1]),
            Op::List => self.list(args),
            Op::With(name) => self.with(args[0], *name, args[1]),
            Op::Item(nth) => Ok(self.items(args[0])?[*nth as usize]),
            Op::Admit(id, nth) => self.program.inputs(*id)[*nth as usize].admit(self, args[0]),
            Op::Die => driver.die(self, args[0]),
            Op::Pool(pool) => driver.pool(self, pool, args),
            Op::Gm => Ok(driver.gm(self, args[0]).into()),
            Op::Fail(kind, pieces) => {
                Err(Error::new(*kind, self.fill(pieces, args.iter().copied())).into())
            }
            other => {
                match other {
                    Op::Note(pieces) => driver.note(self, pieces, args),
                    Op::Chosen(_) => driver.chosen(instr.span),
                    _ => {}
                }
                Ok(Val::NONE)
            }
        }
    }

    #[inline]
    fn truth(&self, value: Val) -> Fallible<bool> {
        match value {
            Val::YES => Ok(true),
            Val::NO => Ok(false),
            _ => Err(self.mismatch("yes or no", value)),
        }
    }

    /// Whether the loop at `head` goes round again; if it counts, its counter moves on.
    #[inline(always)]
    pub fn turn(&mut self, head: &Instr, base: usize) -> Fallible<bool> {
        let [counter, last] = head.args[..] else { return Ok(true) };
        let (counter, last) = (base + counter as usize, self.stack[base + last as usize]);
        let goes_on = self.order(self.stack[counter], last)?.is_lt();
        if goes_on {
            self.stack[counter] =
                self.arithmetic(Arithmetic::Add, self.stack[counter], 1.into())?;
        }
        Ok(goes_on)
    }

    #[inline]
    fn count_turn(&mut self, length: Pc) -> Fallible<()> {
        self.turns += 1;
        if self.turns > limits::TURNS {
            let message =
                format!("this loop has gone round {} times, which is the limit", limits::TURNS);
            return Err(Error::limit(message).hint("check that it can end").into());
        }
        self.meter.spend(length as usize)?;
        self.fits(0)
    }

    /// The solver runs many short stretches, and each may loop as long as one roll may.
    #[inline]
    pub fn start_stretch(&mut self) {
        self.turns = 0;
    }
}

#[cold]
pub(crate) fn too_deep() -> Fault {
    let error = Error::limit(format!("calls may nest at most {} deep", limits::CALL_DEPTH));
    error.hint("check that the recursion can end, or write it as a loop").into()
}
