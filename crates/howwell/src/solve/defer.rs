//! Puts each roll off until it is needed. The order of dice matters at the table, but not to the odds.
//!
//! So independent parts stay apart until they meet: six scores that are rolled first and added up
//! later are solved as a running total. And a pool that is set against something rolled after it is
//! read face by face, like any other.

use crate::machine::Reading;
use crate::program::{Code, Instr, Op, Pc, Reg};

/// Whether this changed anything. `rolls` says which instructions may roll dice.
pub(super) fn defer(code: &mut Code, rolls: impl Fn(&Instr) -> bool) -> bool {
    let registers = Registers::of(code, &rolls);
    let rolled = code.instrs.iter().filter(|instr| rolls(instr)).filter_map(|instr| instr.dst);
    let rolled: Vec<Reg> = rolled.filter(|&dst| registers.is_set_once[dst as usize]).collect();
    let mut has_changed = false;
    for dst in rolled {
        let place = |code: &Code| code.instrs.iter().position(|instr| instr.dst == Some(dst));
        let Some(at) = place(code) else { continue };
        let is_listed = lists_its_dice(&code.instrs[at]);
        // Otherwise what the roll is made from would be carried along in its place.
        if is_listed || code.instrs[at].args.iter().all(|&arg| registers.is_fixed[arg as usize]) {
            let (group, landing) = follow(code, at, &registers);
            if landing - at > group.len() {
                move_down(code, &group, landing);
                has_changed = true;
            }
        }
        if is_listed && let Some(at) = place(code) {
            has_changed |= read_in_place(code, at, &registers);
        }
    }
    has_changed
}

struct Registers {
    is_set_once: Vec<bool>,
    /// Whether it has one value, however the dice fall.
    is_fixed: Vec<bool>,
}

impl Registers {
    fn of(code: &Code, rolls: impl Fn(&Instr) -> bool) -> Self {
        let mut writes = vec![0; code.frame.len()];
        code.instrs.iter().filter_map(|instr| instr.dst).for_each(|dst| writes[dst as usize] += 1);
        let is_set_once: Vec<bool> = writes
            .iter()
            .enumerate()
            .map(|(reg, &count)| count == 1 && reg >= code.arity)
            .collect();
        let mut is_fixed: Vec<bool> = writes.iter().map(|&count| count == 0).collect();
        for instr in code.instrs.iter().filter(|instr| !rolls(instr)) {
            if let Some(dst) = instr.dst.filter(|&dst| is_set_once[dst as usize]) {
                is_fixed[dst as usize] = instr.args.iter().all(|&arg| is_fixed[arg as usize]);
            }
        }
        Self { is_set_once, is_fixed }
    }
}

fn lists_its_dice(instr: &Instr) -> bool {
    let Op::Pool(pool) = &instr.op else { return false };
    pool.reads.iter().any(|read| read.reading == Some(Reading::Sorted))
}

/// The roll at `at` and what is worked out from it alone; and the last place that they can all be
/// moved in front of, which every way on from the roll comes to before it needs them.
fn follow(code: &Code, at: usize, registers: &Registers) -> (Vec<usize>, usize) {
    let targets = code.instrs[..at].iter().filter_map(|instr| instr.op.target());
    let end_of_block = targets.map(|to| to as usize).filter(|&to| to > at).min();
    let (mut group, mut outputs) = (vec![at], Vec::from_iter(code.instrs[at].dst));
    let (mut landing, mut jumped_to) = (at + 1, 0);
    for pc in at + 1..end_of_block.unwrap_or(code.instrs.len()) {
        let (instr, is_on_every_way) = (&code.instrs[pc], jumped_to <= pc);
        if is_on_every_way {
            landing = pc;
        }
        if instr.args.iter().any(|arg| outputs.contains(arg)) {
            let is_own = |arg: &Reg| outputs.contains(arg) || registers.is_fixed[*arg as usize];
            let dst = instr.dst.filter(|&dst| registers.is_set_once[dst as usize]);
            match dst.filter(|_| is_on_every_way && instr.args.iter().all(is_own)) {
                Some(dst) => outputs.push(dst),
                None => break,
            }
            group.push(pc);
            landing = pc + 1;
        } else if instr.dst.is_some_and(|dst| code.instrs[at].args.contains(&dst)) {
            break;
        }
        jumped_to = jumped_to.max(instr.op.target().unwrap_or_default() as usize);
    }
    (group, landing)
}

/// Moves the `group`, in order, to just before `landing`. Only jumps from among what it passes go to it.
fn move_down(code: &mut Code, group: &[usize], landing: usize) {
    let start = (landing - group.len()) as Pc;
    for (pc, instr) in code.instrs.iter_mut().enumerate() {
        instr.op.retarget(|to| match to as usize {
            old if old < landing => to - group.partition_point(|&member| member < old) as Pc,
            old if old == landing && (group[0]..landing).contains(&pc) => start,
            _ => to,
        });
    }
    for (moved, &member) in group.iter().rev().enumerate() {
        code.instrs[member..landing - moved].rotate_left(1);
    }
}

/// Has the pool at `at` read whatever is read from the list of its dice and is known by then.
fn read_in_place(code: &mut Code, at: usize, registers: &Registers) -> bool {
    let (Op::Pool(pool), pool_reg) = (code.instrs[at].op.clone(), code.instrs[at].dst) else {
        return false;
    };
    let (mut lists, mut written) = (Vec::new(), Vec::new());
    let (mut has_branched, mut has_changed) = (false, false);
    for pc in at + 1..code.instrs.len() {
        let instr = &code.instrs[pc];
        written.extend(instr.dst);
        has_branched |= instr.op.target().is_some();
        match (&instr.op, &instr.args[..]) {
            (Op::Loop(_), _) => break,
            (Op::Item(nth), &[of]) if Some(of) == pool_reg => {
                let read = &pool.reads[*nth as usize];
                let list = instr.dst.filter(|&dst| registers.is_set_once[dst as usize]);
                let list = list.filter(|_| read.reading == Some(Reading::Sorted));
                lists.extend(list.map(|list| (list, read.hand)));
            }
            // Any reading but a count could fail on a value that the branch would have kept from it.
            (&Op::Read(reading), &[list, arg])
                if matches!(reading, Reading::Count(_))
                    || !(has_branched || reading == Reading::PairsWon) =>
            {
                let hand = lists.iter().find(|(known, _)| *known == list);
                if let Some(&(_, hand)) = hand.filter(|_| !written.contains(&arg)) {
                    let nth = code.instrs[at].add_read(hand, reading, Some(arg));
                    let instr = &mut code.instrs[pc];
                    (instr.op, instr.args) = (Op::Item(nth), Vec::from_iter(pool_reg));
                    has_changed = true;
                }
            }
            _ => {}
        }
    }
    has_changed
}
