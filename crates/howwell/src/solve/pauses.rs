//! Where the machine must pause for the solver, and what makes up a state there.

use std::ops::Range;

use super::convolve::Meeting;
use super::live::Liveness;
use crate::machine::Builtin;
use crate::program::{Code, Instr, Op, Pc, Reg};
use crate::syntax::ast::Arithmetic;

#[derive(Clone, Debug, Default)]
pub(super) struct Pause {
    /// The registers that tell one state here from another.
    pub key: Vec<Reg>,
    /// States are taken up in this order, which lets all that can meet do so first.
    pub order: Pc,
    /// Whether this instruction rolls, or heads a loop that does.
    pub branches: bool,
    /// For a roll, where it is only added to or compared with a value of the state.
    pub meeting: Option<Meeting>,
    /// The loop that has been left by the time this is reached, if its count must then be put right.
    pub left: Option<Pc>,
    /// The open loop in whose turn this is a waypoint: a state here holds no more than one at the
    /// head, so many turns come to the same ones, and can share the rest of the way.
    pub waypoint_of: Option<Pc>,
    /// For a counted loop, whether each turn is like the last: it reads its counter only to leave.
    pub is_steady: bool,
    /// For an open loop, the registers that only keep count, and never steer it.
    pub tallies: Vec<Reg>,
    /// For an open loop that only adds to its one tally: that, and the registers it passes through.
    pub carriers: Vec<Reg>,
}

/// Given code in which the rolls are marked, marks the loops around them and describes each pause.
pub(super) fn mark(code: &mut Code, live: &Liveness) -> Vec<Pause> {
    let pauses = code.instrs.iter().zip(0..).map(|(instr, pc)| Pause {
        branches: instr.pause,
        order: 2 * pc,
        ..Pause::default()
    });
    let mut marker = Marker { pauses: pauses.collect(), code, live };
    for head in 0..marker.code.instrs.len() {
        if let Op::Loop(end) = marker.code.instrs[head].op {
            marker.mark_loop(head, end);
        }
    }
    // What is written only before the first pause is the same in every state.
    let mut pauses = marker.pauses;
    let mut varies = vec![false; code.frame.len()];
    for dst in code.instrs.iter().skip_while(|instr| !instr.pause).filter_map(|instr| instr.dst) {
        varies[dst as usize] = true;
    }
    for (pc, pause) in pauses.iter_mut().enumerate().filter(|(pc, _)| code.instrs[*pc].pause) {
        pause.key = live.0[pc].regs().filter(|&reg| varies[reg as usize]).collect();
        pause.meeting = Meeting::after(code, live, pc, &pause.key);
    }
    pauses
}

struct Marker<'a> {
    code: &'a mut Code,
    live: &'a Liveness,
    pauses: Vec<Pause>,
}

impl Marker<'_> {
    fn mark_loop(&mut self, head: usize, end: Pc) {
        let body = head + 1..end as usize;
        if !self.pauses[body.clone()].iter().any(|pause| pause.branches) {
            return;
        }
        self.code.instrs[head].pause = true;
        (self.pauses[head].branches, self.pauses[head].order) = (true, 2 * end - 1);
        let turn = Turn::of(self.code, head, body);
        match self.code.instrs[head].dst {
            Some(counter) => self.mark_counted(head, &turn, counter),
            None => self.mark_open(head, &turn),
        }
    }

    fn mark_counted(&mut self, head: usize, turn: &Turn, counter: Reg) {
        if turn.staying.iter().any(|&pc| self.code.instrs[pc].args.contains(&counter)) {
            return;
        }
        self.pauses[head].is_steady = true;
        let reads_counter = |&&exit: &&usize| self.live.0[exit].demand(counter) != 0;
        for &exit in Vec::from_iter(turn.exits.iter().filter(reads_counter)) {
            self.mark_exit(head, turn, exit);
        }
    }

    fn mark_open(&mut self, head: usize, turn: &Turn) {
        let (code, at_head) = (&*self.code, &self.live.0[head]);
        let staying: Vec<&Instr> = turn.staying.iter().map(|&pc| &code.instrs[pc]).collect();
        let steers = steering(&staying, code.frame.len());
        let riders = at_head.regs().filter(|&reg| !steers[reg as usize]);
        let tallies: Vec<Reg> =
            riders.filter(|&reg| fed_by(&staying, reg)[1..].contains(&reg)).collect();
        let carriers = match tallies[..] {
            [tally] => Some(fed_by(&staying, tally)),
            _ => None,
        };
        let carriers = carriers.filter(|carriers| {
            let is_alone =
                carriers.iter().all(|&reg| reg == carriers[0] || at_head.demand(reg) == 0);
            is_alone && staying.iter().all(|instr| only_adds(instr, carriers))
        });

        let counters = staying.iter().filter(|instr| matches!(instr.op, Op::Loop(_)));
        let counters: Vec<Reg> = counters.flat_map(|inner| inner.args.clone()).collect();
        for &pc in &turn.staying {
            let is_held = |reg| at_head.demand(reg) != 0 || counters.contains(&reg);
            if self.live.0[pc].regs().all(is_held) {
                self.pauses[pc].waypoint_of = Some(head as Pc);
            }
        }
        self.pauses[head].tallies = tallies;
        if let Some(carriers) = carriers {
            self.pauses[head].carriers = carriers;
            turn.exits.iter().for_each(|&exit| self.mark_exit(head, turn, exit));
        }
    }

    fn mark_exit(&mut self, head: usize, turn: &Turn, exit: usize) {
        self.code.instrs[exit].pause = true;
        if turn.body.contains(&exit) {
            self.pauses[exit].left = Some(head as Pc);
        }
    }
}

/// The parts of a loop's body.
struct Turn {
    body: Range<usize>,
    /// The places from which it may still go round again.
    staying: Vec<usize>,
    /// The places at which a turn is first sure to be the last.
    exits: Vec<usize>,
}

impl Turn {
    fn of(code: &Code, head: usize, body: Range<usize>) -> Self {
        // An inner loop counts as staying throughout, so that no exit falls inside it.
        let mut stays = vec![false; code.instrs.len() + 1];
        stays[head] = true;
        for pc in body.clone() {
            if let Op::Loop(end) = code.instrs[pc].op {
                stays[pc..end as usize].fill(true);
            }
        }
        for pc in body.clone().rev() {
            stays[pc] |= code.instrs[pc].successors(pc).any(|next| stays[next]);
        }
        let staying: Vec<usize> = body.clone().filter(|&pc| stays[pc]).collect();
        let next = staying.iter().flat_map(|&pc| code.instrs[pc].successors(pc));
        let exits = next.chain([body.start]).filter(|&pc| !stays[pc]).collect();
        Self { body, staying, exits }
    }
}

/// Whether each of `size` registers has any say in which way a loop's body goes.
fn steering(body: &[&Instr], size: usize) -> Vec<bool> {
    let (mut steers, mut has_grown) = (vec![false; size], true);
    while std::mem::take(&mut has_grown) {
        for instr in body.iter().rev().filter(|instr| !matches!(instr.op, Op::Return)) {
            if matches!(instr.op, Op::Loop(_)) || instr.dst.is_none_or(|dst| steers[dst as usize]) {
                for &arg in &instr.args {
                    has_grown |= !std::mem::replace(&mut steers[arg as usize], true);
                }
            }
        }
    }
    steers
}

/// `reg`, then each register that is built up from it with nothing to cap it.
fn fed_by(body: &[&Instr], reg: Reg) -> Vec<Reg> {
    let mut fed = vec![reg];
    for instr in body {
        let builds = match instr.op {
            Op::Arithmetic(operation) => operation != Arithmetic::Modulo,
            _ => matches!(instr.op, Op::Copy | Op::Builtin(Builtin::Append)),
        };
        if builds && instr.args.iter().any(|arg| fed.contains(arg)) {
            fed.extend(instr.dst);
        }
    }
    fed
}

/// Whether an instruction leaves each of the `carriers` at the count plus something apart from it.
fn only_adds(instr: &Instr, carriers: &[Reg]) -> bool {
    let carried: Vec<bool> = instr.args.iter().map(|arg| carriers.contains(arg)).collect();
    if !instr.dst.is_some_and(|dst| carriers.contains(&dst)) {
        return !carried.contains(&true);
    }
    matches!(
        (&instr.op, &carried[..]),
        (Op::Copy, [true])
            | (Op::Arithmetic(Arithmetic::Add), [true, false] | [false, true])
            | (Op::Arithmetic(Arithmetic::Subtract), [true, false])
    )
}
