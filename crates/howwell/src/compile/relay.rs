//! Functions that end by calling one another, such as two fighters' turns, made into one loop.
//!
//! Their code moves to a new function, whose first argument says whose turn it is. Its odds are then
//! solved as any loop's are, and a roll of it goes no deeper however long it lasts.

use crate::cycles::components;
use crate::limits;
use crate::machine::Val;
use crate::program::{Code, Function, FunctionId, Op, Pc, Program, Reg};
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
    ids.sort_unstable_by_key(|&id| (component[id as usize], id));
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
            self.add(turn, &own, program.function(id));
        }
        self.code.instrs[0].op = Op::Loop(self.code.instrs.len() as Pc);
        program.codes.push(self.code);
        program.functions.push(self.function);
    }

    /// A function that starts the relay at this turn.
    fn stand_in(&self, relay: FunctionId, turn: usize, arity: usize) -> Code {
        let span = self.function.span;
        let mut code = Code { instrs: Vec::new(), frame: vec![Val::NONE; arity], arity };
        let args = arguments(&mut code, turn, 0..arity as Reg).take(self.code.arity).collect();
        let result = code.register(Val::NONE);
        code.push(Op::Call(relay), Some(result), args, span);
        code.push(Op::Return, None, vec![result], span);
        code
    }

    /// Adds one function's code, to be run on its turn.
    fn add(&mut self, turn: usize, own: &Code, function: &Function) {
        let Self { team, code, function: relay } = self;
        let first = code.frame.len() as Reg;
        let moved =
            |reg: Reg| if (reg as usize) < own.arity { TURN + 1 + reg } else { first + reg };
        code.frame.extend(&own.frame);
        let named = function.variables.iter().map(|(reg, name)| (moved(*reg), name.clone()));
        relay.variables.extend(named);

        // If it is none of the others' turns, it is the last one's.
        let skip = (turn + 1 < team.len()).then_some(code.instrs.len());
        if skip.is_some() {
            let args = vec![TURN, code.register(Val::count(turn))];
            code.push(Op::Test(Comparison::Equal, false, 0), None, args, function.span);
        }
        let mut places = Vec::new();
        for (pc, instr) in own.instrs.iter().enumerate() {
            places.push(code.instrs.len() as Pc);
            let args = instr.args.iter().copied().map(moved);
            match team.iter().position(|&id| Some(id) == last_call(own, pc)) {
                Some(next) => hand_over(code, next, args, instr.span),
                None => {
                    code.push(instr.op.clone(), instr.dst.map(moved), args.collect(), instr.span)
                }
            }
        }
        let end = *places.push_mut(code.instrs.len() as Pc);
        for (_, &place) in own.instrs.iter().zip(&places).filter(|(it, _)| it.op.target().is_some())
        {
            code.instrs[place as usize].op.retarget(|to| places[to as usize]);
        }
        if let Some(skip) = skip {
            code.instrs[skip].op.retarget(|_| end);
        }
    }
}

/// The registers in `code` that start this turn with these arguments, and `none` for any others.
fn arguments(
    code: &mut Code,
    turn: usize,
    args: impl Iterator<Item = Reg>,
) -> impl Iterator<Item = Reg> {
    let (turn, none) = (code.register(Val::count(turn)), code.register(Val::NONE));
    [turn].into_iter().chain(args).chain(std::iter::repeat(none))
}

/// Goes round again, for another turn. All its arguments are read before any is written.
fn hand_over(code: &mut Code, turn: usize, args: impl Iterator<Item = Reg>, span: Span) {
    let held: Vec<Reg> = (0..code.arity).map(|_| code.register(Val::NONE)).collect();
    let reads = Vec::from_iter(held.iter().copied().zip(arguments(code, turn, args)));
    for (to, from) in reads.into_iter().chain((TURN..).zip(held)) {
        code.push(Op::Copy, Some(to), vec![from], span);
    }
    code.push(Op::Jump(0), None, Vec::new(), span);
}
