//! Where the machine must pause for the solver, and what makes up a state there.

use super::live::{ALL, Liveness};
use crate::machine::Builtin;
use crate::program::{Code, Instr, Op, Pc, Reg};
use crate::syntax::Fallible;

#[derive(Clone, Debug, Default)]
pub(super) struct Pause {
    /// The registers that tell one state here from another.
    pub key: Vec<Reg>,
    /// States are taken up in this order, which lets all that can meet do so first.
    pub order: Pc,
    /// Whether this instruction rolls, or heads a loop that does.
    pub branches: bool,
    /// For a counted loop, whether each turn is like the last: it reads its counter only to leave.
    pub is_steady: bool,
    /// The steady loop that has been left by the time this is reached.
    pub left: Option<Pc>,
    /// For an open loop, the registers that only keep count, and never steer it.
    pub tallies: Vec<Reg>,
}

/// Given code in which the rolls are marked, marks the loops around them and describes each pause.
pub(super) fn mark(code: &mut Code, live: &Liveness) -> Fallible<Vec<Pause>> {
    let mut pauses: Vec<Pause> =
        code.instrs.iter().map(|i| Pause { branches: i.pause, ..Pause::default() }).collect();
    let mut steering = None;
    for head in 0..code.instrs.len() {
        pauses[head].order = 2 * head as Pc;
        let Op::Loop(end) = code.instrs[head].op else { continue };
        let body = head + 1..end as usize;
        if !pauses[body.clone()].iter().any(|pause| pause.branches) {
            continue;
        }
        (code.instrs[head].pause, pauses[head].branches, pauses[head].order) =
            (true, true, 2 * end - 1);
        if let Some(counter) = code.instrs[head].dst {
            let Some(exits) = exits_if_steady(code, head, body, counter) else { continue };
            pauses[head].is_steady = true;
            for exit in exits.into_iter().filter(|&exit| live.0[exit].demand(counter) != 0) {
                (code.instrs[exit].pause, pauses[exit].left) = (true, Some(head as Pc));
            }
        } else {
            let needs = |instr: &Instr, _| {
                Ok(vec![if matches!(instr.op, Op::Return) { 0 } else { ALL }; instr.args.len()])
            };
            let steering = match &steering {
                Some(known) => known,
                None => steering.insert(Liveness::of(code, needs)?),
            };
            let riders = live.0[head].regs().filter(|&reg| steering.0[head].demand(reg) == 0);
            pauses[head].tallies =
                riders.filter(|&reg| feeds_itself(&code.instrs[body.clone()], reg)).collect();
        }
    }
    // What is written only before the first pause is the same in every state.
    let mut varies = vec![false; code.frame.len()];
    for dst in code.instrs.iter().skip_while(|instr| !instr.pause).filter_map(|instr| instr.dst) {
        varies[dst as usize] = true;
    }
    for (pc, pause) in pauses.iter_mut().enumerate().filter(|(pc, _)| code.instrs[*pc].pause) {
        pause.key = live.0[pc].regs().filter(|&reg| varies[reg as usize]).collect();
    }
    Ok(pauses)
}

/// The places at which a turn is first sure to be the last, if only what follows them reads the counter.
fn exits_if_steady(
    code: &Code,
    head: usize,
    body: std::ops::Range<usize>,
    counter: Reg,
) -> Option<Vec<usize>> {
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
    let staying = || body.clone().filter(|&pc| stays[pc]);
    if staying().any(|pc| code.instrs[pc].args.contains(&counter)) {
        return None;
    }
    let next = staying().flat_map(|pc| code.instrs[pc].successors(pc)).chain([body.start]);
    Some(next.filter(|&pc| body.contains(&pc) && !stays[pc]).collect())
}

/// Whether a loop's body builds `reg` up from its own last value, with nothing to cap it.
fn feeds_itself(body: &[Instr], reg: Reg) -> bool {
    let mut fed = vec![reg];
    for instr in body
        .iter()
        .filter(|i| matches!(i.op, Op::Copy | Op::Arithmetic(_) | Op::Builtin(Builtin::Append)))
    {
        if instr.args.iter().any(|arg| fed.contains(arg)) {
            fed.extend(instr.dst);
        }
    }
    fed[1..].contains(&reg)
}
