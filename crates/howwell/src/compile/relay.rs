//! Functions that end by calling one another, such as two fighters' turns, made into one loop.
//!
//! Their code moves to a new function, whose first argument says whose turn it is. Its odds are then
//! solved as any loop's are, and a roll of it goes no deeper however long it lasts.

use crate::cycles::components;
use crate::limits;
use crate::machine::Val;
use crate::program::{Code, Function, FunctionId, Instr, Op, Pc, Program, Reg};
use crate::syntax::Span;
use crate::syntax::ast::Comparison;

/// The register that says whose turn it is. Those after it hold that function's arguments.
const TURN: Reg = 0;

pub(super) fn join(program: &mut Program) {
    let callees =
        |code: &Code| (0..code.instrs.len()).filter_map(|pc| last_call(code, pc)).collect();
    let calls: Vec<Vec<FunctionId>> = program.codes.iter().map(callees).collect();
    let component = components(calls.len(), |id| &calls[id]);
    let mut ids: Vec<FunctionId> = (0..calls.len() as FunctionId).collect();
    ids.sort_by_key(|&id| component[id as usize]);
    for team in ids.chunk_by(|&a, &b| component[a as usize] == component[b as usize]) {
        let size: usize = team.iter().map(|&id| program.codes[id as usize].instrs.len()).sum();
        if team.len() > 1 && size <= limits::FUNCTION {
            Relay::new(program, team).take_over(program);
        }
    }
}

/// The function that is called at `pc`, if its result is returned at once.
fn last_call(code: &Code, pc: usize) -> Option<FunctionId> {
    let [call, next] = code.instrs[pc..].first_chunk()?;
    match (&call.op, &next.op) {
        (Op::Call(id), Op::Return) if call.dst == Some(next.args[0]) => Some(*id),
        _ => None,
    }
}

struct Relay<'t> {
    team: &'t [FunctionId],
    code: Code,
    function: Function,
}

impl<'t> Relay<'t> {
    fn new(program: &Program, team: &'t [FunctionId]) -> Self {
        let most = team.iter().map(|&id| program.codes[id as usize].arity).max();
        let arity = 1 + most.unwrap_or_default();
        let Function { name, span, .. } = program.function(team[0]).clone();
        let code = Code { instrs: Vec::new(), frame: vec![Val::NONE; arity], arity };
        Self { team, code, function: Function { name, span, ..Function::default() } }
    }

    fn take_over(mut self, program: &mut Program) {
        let (relay, span) = (program.codes.len() as FunctionId, self.function.span);
        self.code.push(Op::Loop(0), None, Vec::new(), span);
        for (turn, &id) in self.team.iter().enumerate() {
            let own = std::mem::take(&mut program.codes[id as usize]);
            program.codes[id as usize] = self.stand_in(relay, turn, own.arity);
            self.add(turn, own, program.function(id));
        }
        self.code.instrs[0].op = Op::Loop(self.code.instrs.len() as Pc);
        program.codes.push(self.code);
        program.functions.push(self.function);
    }

    /// A function that starts the relay at this turn.
    fn stand_in(&self, relay: FunctionId, turn: usize, arity: usize) -> Code {
        let span = self.function.span;
        let mut code = Code { instrs: Vec::new(), frame: vec![Val::NONE; arity], arity };
        let args = self.handed(&mut code, turn, 0..arity as Reg);
        let result = code.register(Val::NONE);
        code.push(Op::Call(relay), Some(result), args, span);
        code.push(Op::Return, None, vec![result], span);
        code
    }

    /// The registers in `code` of all the relay's arguments, for a turn that is given these.
    fn handed(&self, code: &mut Code, turn: usize, args: impl Iterator<Item = Reg>) -> Vec<Reg> {
        let (turn, none) = (code.register(Val::count(turn)), code.register(Val::NONE));
        [turn]
            .into_iter()
            .chain(args)
            .chain(std::iter::repeat(none))
            .take(self.code.arity)
            .collect()
    }

    /// Adds one function's code, to be run on its turn.
    fn add(&mut self, turn: usize, own: Code, function: &Function) {
        let first = self.code.frame.len() as Reg;
        let moved =
            |reg: Reg| if (reg as usize) < own.arity { TURN + 1 + reg } else { first + reg };
        self.code.frame.extend(&own.frame);
        let named = function.variables.iter().map(|(reg, name)| (moved(*reg), name.clone()));
        self.function.variables.extend(named);

        let mut part = Code { frame: std::mem::take(&mut self.code.frame), ..Code::default() };
        let mut places = Vec::new();
        for (pc, instr) in own.instrs.iter().enumerate() {
            places.push(part.instrs.len() as Pc);
            let args = instr.args.iter().copied().map(moved);
            let callee = last_call(&own, pc);
            match self.team.iter().position(|&id| Some(id) == callee) {
                Some(next) => {
                    let args = self.handed(&mut part, next, args);
                    hand_over(&mut part, args, instr.span);
                }
                None => {
                    part.push(instr.op.clone(), instr.dst.map(moved), args.collect(), instr.span)
                }
            }
        }
        places.push(part.instrs.len() as Pc);

        let start = self.code.instrs.len() as Pc + Pc::from(turn + 1 < self.team.len());
        let end = start + part.instrs.len() as Pc;
        let this_turn = part.register(Val::count(turn));
        self.code.frame = part.frame;
        if turn + 1 < self.team.len() {
            let test = Op::Test(Comparison::Equal, false, end);
            self.code.push(test, None, vec![TURN, this_turn], function.span);
        }
        let relocate = |mut instr: Instr| {
            instr.op.retarget(|to| places.get(to as usize).map_or(0, |place| start + place));
            instr
        };
        self.code.instrs.extend(part.instrs.into_iter().map(relocate));
    }
}

/// Goes round again with these arguments. All are read before any is written.
fn hand_over(code: &mut Code, args: Vec<Reg>, span: Span) {
    let held: Vec<Reg> = args.iter().map(|_| code.register(Val::NONE)).collect();
    let params = (TURN..).zip(held.iter().copied());
    for (to, from) in held.iter().copied().zip(args).chain(params) {
        code.push(Op::Copy, Some(to), vec![from], span);
    }
    // Past any place in the function's own code, which stands for the head of the relay.
    code.push(Op::Jump(Pc::MAX), None, Vec::new(), span);
}
