//! Which registers, and which fields of them, can still matter at each instruction.

use crate::program::{Code, Instr, Op, Reg};
use crate::syntax::Fallible;

/// The parts of a value that are needed: a bit for each field of a record or reading of a pool.
pub(super) type Demand = u64;

pub(super) const ALL: Demand = Demand::MAX;

/// The one bit for part number `nth`, or all of them once the bits have run out.
pub(super) fn part(nth: usize) -> Demand {
    if nth < Demand::BITS as usize - 1 { 1 << nth } else { ALL }
}

/// Sorted by register.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Live(Vec<(Reg, Demand)>);

impl Live {
    pub fn demand(&self, reg: Reg) -> Demand {
        self.0.binary_search_by_key(&reg, |&(reg, _)| reg).map_or(0, |at| self.0[at].1)
    }

    pub fn regs(&self) -> impl Iterator<Item = Reg> {
        self.0.iter().map(|&(reg, _)| reg)
    }

    fn add(&mut self, reg: Reg, demand: Demand) {
        match self.0.binary_search_by_key(&reg, |&(reg, _)| reg) {
            Ok(at) => self.0[at].1 |= demand,
            Err(at) if demand != 0 => self.0.insert(at, (reg, demand)),
            Err(_) => {}
        }
    }
}

/// What is live before each instruction.
pub(super) struct Liveness(pub Vec<Live>);

impl Liveness {
    /// `needs` says what an instruction needs of each argument, given what is needed of its result.
    /// An instruction whose result is not needed needs nothing, so dead chains die whole.
    pub fn of(
        code: &Code,
        mut needs: impl FnMut(&Instr, Demand) -> Fallible<Vec<Demand>>,
    ) -> Fallible<Self> {
        let is_variable = code.variables();
        let has_loop = code.instrs.iter().any(|instr| matches!(instr.op, Op::Loop(_)));
        let mut all = Self(vec![Live::default(); code.instrs.len() + 1]);
        loop {
            let mut changed = false;
            for (pc, instr) in code.instrs.iter().enumerate().rev() {
                let demand = all.of_result(code, pc);
                let mut successors = instr.successors(pc);
                let mut live =
                    successors.next().map(|next| all.0[next].clone()).unwrap_or_default();
                for &(reg, demand) in successors.flat_map(|other| &all.0[other].0) {
                    live.add(reg, demand);
                }
                live.0.retain(|&(reg, _)| Some(reg) != instr.dst);
                if demand != 0 {
                    let args = instr.args.iter().zip(needs(instr, demand)?);
                    args.filter(|&(&reg, _)| is_variable[reg as usize])
                        .for_each(|(&reg, need)| live.add(reg, need));
                }
                changed |= live != all.0[pc];
                all.0[pc] = live;
            }
            if !(changed && has_loop) {
                return Ok(all);
            }
        }
    }

    /// What is needed of the instruction at `pc`. One that steers is always needed.
    pub fn of_result(&self, code: &Code, pc: usize) -> Demand {
        match &code.instrs[pc] {
            Instr { op: Op::Loop(_), .. } | Instr { dst: None, .. } => ALL,
            Instr { dst: Some(dst), .. } => self.0[pc + 1].demand(*dst),
        }
    }
}
