//! Cuts each function down to what its caller reads.
//!
//! The cut code is the same instructions, less those that cannot affect the wanted results: so a
//! result that does not depend on a count of attempts is solved without that count.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::defer::defer;
use super::live::{ALL, Demand, Liveness, part};
use super::pauses::{self, Pause};
use crate::machine::{Builtin, Val};
use crate::program::{Code, FunctionId, Instr, Op, PoolDie, Program, Reg, Symbol};
use crate::syntax::Fallible;
use crate::syntax::ast::Comparison;
use crate::{Error, limits};

const MOST_WORK: usize = 100_000_000;

/// A place in a [`Plan`]. Calls in a plan's code are to these.
pub(crate) type CutId = u32;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(super) codes: Vec<Code>,
    pub(super) cuts: Vec<Cut>,
    known: FxHashMap<(FunctionId, Demand, u64), CutId>,
    /// The field that each bit of a [`Demand`] stands for.
    fields: Vec<Symbol>,
    /// Whether each of the program's functions can come to a die.
    may_roll: Vec<bool>,
    /// Whether anything planned could go on without end.
    pub(crate) may_be_unbounded: bool,
    depth: usize,
    /// Registers looked at so far. Planning comes before any budget, so it has a bound of its own.
    work: usize,
}

#[derive(Debug)]
pub(super) struct Cut {
    pub function: FunctionId,
    rolls: bool,
    is_finished: bool,
    /// What it needs of each argument.
    needs: Vec<Demand>,
    /// For each instruction that pauses, why.
    pub pauses: Vec<Pause>,
}

/// One of the things that tell a state from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Carried {
    Register(FunctionId, Reg),
    /// One reading of the pool that writes this register.
    Reading(FunctionId, Reg, usize),
}

impl Plan {
    pub fn new(program: &Program) -> Self {
        let mut callers = vec![Vec::new(); program.codes.len()];
        let (mut may_roll, mut found) = (vec![false; program.codes.len()], Vec::new());
        for (id, code) in program.codes.iter().enumerate() {
            code.instrs
                .iter()
                .flat_map(Instr::callees)
                .for_each(|callee| callers[callee as usize].push(id));
            found.extend(
                code.instrs.iter().any(|i| matches!(i.op, Op::Die | Op::Pool(_))).then_some(id),
            );
        }
        while let Some(id) = found.pop() {
            if !std::mem::replace(&mut may_roll[id], true) {
                found.extend(&callers[id]);
            }
        }
        Self { may_roll, ..Self::default() }
    }

    /// Plans a function for these of its results, or for all, knowing which arguments are `none`.
    pub fn entry(
        &mut self,
        program: &Program,
        id: FunctionId,
        results: Option<&[Symbol]>,
        args: &[Val],
    ) -> Fallible<CutId> {
        let demand =
            results.map_or(ALL, |names| names.iter().fold(0, |all, &name| all | self.field(name)));
        self.cut(program, id, demand, mask(args.iter().map(|&arg| arg == Val::NONE)))
    }

    /// Everything that is carried from one die to the next in a function and in those that it calls.
    pub fn carried(&self, id: CutId) -> FxHashSet<Carried> {
        let (mut carried, mut seen, mut waiting) =
            (FxHashSet::default(), FxHashSet::default(), vec![id]);
        while let Some(id) = waiting.pop() {
            let Cut { function, pauses, .. } = &self.cuts[id as usize];
            let instrs = self.codes[id as usize].instrs.iter().zip(pauses);
            for (instr, pause) in instrs.filter(|(instr, _)| instr.pause) {
                carried.extend(pause.key.iter().map(|&reg| Carried::Register(*function, reg)));
                if let (Op::Pool(pool), Some(dst)) = (&instr.op, instr.dst) {
                    let reads =
                        (0..pool.reads.len()).filter(|&nth| pool.reads[nth].reading.is_some());
                    carried.extend(reads.map(|nth| Carried::Reading(*function, dst, nth)));
                }
                waiting.extend(instr.callees().into_iter().filter(|&callee| seen.insert(callee)));
            }
        }
        carried
    }

    /// For an instruction whose calls are still to the program's own functions.
    fn may_roll(&self, instr: &Instr) -> bool {
        match instr.op {
            Op::Call(id) => self.may_roll[id as usize],
            _ => matches!(instr.op, Op::Die | Op::Pool(_)),
        }
    }

    fn field(&mut self, name: Symbol) -> Demand {
        let nth = self.fields.iter().position(|&known| known == name).unwrap_or(self.fields.len());
        if nth == self.fields.len() && part(nth) != ALL {
            self.fields.push(name);
        }
        part(nth)
    }

    fn cut(
        &mut self,
        program: &Program,
        function: FunctionId,
        demand: Demand,
        nones: u64,
    ) -> Fallible<CutId> {
        if let Some(&id) = self.known.get(&(function, demand, nones)) {
            let cut = &self.cuts[id as usize];
            self.may_be_unbounded |= cut.rolls && !cut.is_finished;
            return Ok(id);
        }

        self.depth += 1;
        if self.depth > limits::CALL_DEPTH {
            let message = format!("calls may nest at most {} deep", limits::CALL_DEPTH);
            return Err(Error::limit(message).at(program.function(function).span));
        }
        // Until it is finished, a call of it from within assumes the worst.
        let (id, mut code) = (self.cuts.len(), program.codes[function as usize].clone());
        let (rolls, needs) = (self.may_roll[function as usize], vec![ALL; code.arity]);
        self.cuts.push(Cut { function, rolls, is_finished: false, needs, pauses: Vec::new() });
        self.codes.push(Code::default());
        self.known.insert((function, demand, nones), id as CutId);

        let unset = settle_nones(&mut code, nones);
        let mut live = self.prune(program, &mut code, demand, &unset)?;
        if rolls && defer(&mut code, |instr| self.may_roll(instr)) {
            live = self.prune(program, &mut code, demand, &unset)?;
        }
        self.narrow(program, &mut code, &live, &unset)?;
        let pauses = pauses::mark(&mut code, &live);
        self.may_be_unbounded |=
            code.instrs.iter().any(|i| i.pause && matches!(i.op, Op::Loop(_)) && i.args.is_empty());
        let rolls = code.instrs.iter().any(|instr| instr.pause);
        let needs = (0..code.arity as Reg).map(|param| live.0[0].demand(param)).collect();
        (self.cuts[id], self.codes[id]) =
            (Cut { function, rolls, is_finished: true, needs, pauses }, code);
        self.depth -= 1;
        Ok(id as CutId)
    }

    /// Drops what is not needed, and then any branch that no longer chooses anything, until done.
    fn prune(
        &mut self,
        program: &Program,
        code: &mut Code,
        demand: Demand,
        unset: &[bool],
    ) -> Fallible<Liveness> {
        loop {
            drop_idle_jumps(code);
            let live = Liveness::of(code, |instr, wanted| match instr.op {
                Op::Return => Ok(vec![demand]),
                _ => self.needs(program, instr, wanted, unset),
            })?;
            self.work += live.0.iter().map(|live| 64 + live.regs().count()).sum::<usize>();
            if self.work > MOST_WORK {
                return Err(
                    Error::limit("these rules have too many parts to solve together").into()
                );
            }
            let keep: Vec<bool> =
                (0..code.instrs.len()).map(|pc| live.of_result(code, pc) != 0).collect();
            if !keep.contains(&false) {
                return Ok(live);
            }
            code.retain(&keep);
        }
    }

    fn needs(
        &mut self,
        program: &Program,
        instr: &Instr,
        wanted: Demand,
        unset: &[bool],
    ) -> Fallible<Vec<Demand>> {
        let mut needs = vec![ALL; instr.args.len()];
        match &instr.op {
            Op::Copy | Op::Builtin(Builtin::Results) => needs[0] = wanted,
            Op::With(name) => {
                (needs[0], needs[1]) =
                    (wanted, if self.field(*name) & wanted == 0 { 0 } else { ALL });
            }
            // A field that a record lacks is looked for among its grade's columns.
            Op::Field(name) => needs[0] = self.field(*name) | self.field(Symbol::GRADE),
            Op::Item(nth) => needs[0] = part(*nth as usize),
            Op::Record(names) => {
                for (need, &name) in needs.iter_mut().zip(names) {
                    *need = if self.field(name) & wanted == 0 { 0 } else { ALL };
                }
            }
            _ => {}
        }
        for (callee, args) in self.callees(program, instr, wanted, unset)? {
            needs[args].copy_from_slice(&self.cuts[callee as usize].needs);
        }
        Ok(needs)
    }

    fn callees(
        &mut self,
        program: &Program,
        instr: &Instr,
        wanted: Demand,
        unset: &[bool],
    ) -> Fallible<Vec<(CutId, std::ops::Range<usize>)>> {
        let wanted = if matches!(instr.op, Op::Call(_)) { wanted } else { ALL };
        let plan = |(function, args): (FunctionId, std::ops::Range<usize>)| {
            let nones = mask(instr.args[args.clone()].iter().map(|&reg| unset[reg as usize]));
            Ok((self.cut(program, function, wanted, nones)?, args))
        };
        instr.calls().into_iter().map(plan).collect()
    }

    /// Points calls at their cuts, leaves out what is not read, and marks what rolls dice.
    fn narrow(
        &mut self,
        program: &Program,
        code: &mut Code,
        live: &Liveness,
        unset: &[bool],
    ) -> Fallible<()> {
        let none = code.register(Val::NONE);
        for pc in 0..code.instrs.len() {
            let wanted = live.of_result(code, pc);
            let instr = &mut code.instrs[pc];
            let needs = self.needs(program, instr, wanted, unset)?;
            let mut callees =
                self.callees(program, instr, wanted, unset)?.into_iter().map(|(id, _)| id);
            instr
                .args
                .iter_mut()
                .zip(&needs)
                .filter(|(_, need)| **need == 0)
                .for_each(|(arg, _)| *arg = none);
            match &mut instr.op {
                Op::Die => instr.pause = true,
                Op::Call(callee) => {
                    *callee = callees.next().unwrap_or(*callee);
                    instr.pause = self.cuts[*callee as usize].rolls;
                }
                Op::Record(names) => {
                    let fields = names.iter().zip(&instr.args).filter(|&(_, &arg)| arg != none);
                    (*names, instr.args) = fields.map(|(&name, &arg)| (name, arg)).unzip();
                }
                Op::Pool(pool) => {
                    let pool = Arc::make_mut(pool);
                    for group in pool.hands.iter_mut().flat_map(|hand| &mut hand.groups) {
                        if let PoolDie::Call(callee, _) = &mut group.die {
                            *callee = callees.next().unwrap_or(*callee);
                        }
                    }
                    for (nth, read) in pool.reads.iter_mut().enumerate() {
                        read.reading = read.reading.filter(|_| part(nth) & wanted != 0);
                    }
                    instr.pause = true;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn mask(bits: impl Iterator<Item = bool>) -> u64 {
    bits.take(64).enumerate().fold(0, |mask, (nth, bit)| mask | u64::from(bit) << nth)
}

/// Decides the tests on inputs that were not given, drops the notes, and says which registers are
/// always `none`.
fn settle_nones(code: &mut Code, nones: u64) -> Vec<bool> {
    let is_given = |reg: usize| reg < code.arity && (reg >= 64 || nones >> reg & 1 == 0);
    let mut unset: Vec<bool> =
        code.frame.iter().enumerate().map(|(reg, &v)| v == Val::NONE && !is_given(reg)).collect();
    code.instrs.iter().filter_map(|instr| instr.dst).for_each(|dst| unset[dst as usize] = false);
    for (instr, next) in code.instrs.iter_mut().zip(1..) {
        let to = match instr.op {
            Op::Note(_) | Op::Chosen(_) => next,
            Op::Test(test @ (Comparison::Equal | Comparison::Unequal), on, to)
                if instr.args.iter().all(|&reg| unset[reg as usize]) =>
            {
                if (test == Comparison::Equal) == on { to } else { next }
            }
            _ => continue,
        };
        (instr.op, instr.args) = (Op::Jump(to), Vec::new());
    }
    unset
}

/// Drops what cannot be reached, and jumps that lead where the code would have gone anyway.
fn drop_idle_jumps(code: &mut Code) {
    let count = code.instrs.len();
    let mut keep = vec![false; count + 1];
    keep[0] = true;
    for (pc, instr) in code.instrs.iter().enumerate() {
        if keep[pc] {
            instr.successors(pc).for_each(|next| keep[next] = true);
        }
    }
    // Where each place leads, past any forward jumps and anything dropped.
    let mut leads: Vec<usize> = (0..=count).collect();
    let mut next_kept = count;
    for pc in (0..count).rev().filter(|&pc| keep[pc]).collect::<Vec<_>>() {
        let instr = &code.instrs[pc];
        if let Some(to) = instr.op.target().filter(|_| !matches!(instr.op, Op::Loop(_))) {
            let to = leads[to as usize];
            keep[pc] = to != leads[next_kept] || to <= pc;
            if to > pc && (!keep[pc] || matches!(instr.op, Op::Jump(_))) {
                leads[pc] = to;
            }
        }
        next_kept = if keep[pc] { pc } else { next_kept };
    }
    code.retain(&keep[..count]);
}
