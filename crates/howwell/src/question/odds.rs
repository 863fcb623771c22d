//! The odds of a question, at one point or at many.

use dashu_int::UBig;
use rustc_hash::FxHashSet;

use super::Question;
use crate::answer::{Event, Odds};
use crate::machine::{Machine, Val};
use crate::program::{Op, Symbol};
use crate::roll::{Bands, Roller, Story};
use crate::solve::{Chances, CutId, ESTIMATE_IT, Plan, Weight, Workspace};
use crate::syntax::Fallible;
use crate::{Error, Name, Result};

/// The most that may be left out of an answer.
pub(super) const MOST_REST: f64 = 1e-12;

/// An answer is written out after its budget has been spent, so that is allowed for beforehand.
const STEPS_TO_SHOW_A_ROW: u64 = 1_000;

/// The points of an `odds` request. With nothing swept there is one.
#[derive(Debug)]
pub struct Sweep {
    question: Question,
    plan: Plan,
    wanted: Vec<Symbol>,
    groups: Vec<Group>,
}

/// Results that are solved together.
#[derive(Debug)]
struct Group {
    cut: CutId,
    results: Vec<Symbol>,
    /// The same results one by one, in case one of them has no bound and the others have.
    apart: Vec<Group>,
}

impl Sweep {
    pub(crate) fn new(question: Question) -> Result<Self> {
        let (wanted, mut plan) = (question.wanted()?, Plan::new(question.program()));
        let groups =
            group(&question, &mut plan, &wanted).map_err(|fault| question.placed(fault))?;
        Ok(Self { question, plan, wanted, groups })
    }

    /// How many points there are.
    pub fn count(&self) -> usize {
        self.question.inputs.count()
    }

    /// The inputs that vary, slowest first. The second party's are written `vs.NAME`.
    pub fn swept(&self) -> Vec<Name> {
        self.question.inputs.swept()
    }

    /// A solver for one thread. It shares its work between the points that it is asked for.
    pub fn solver(&self) -> PointSolver<'_> {
        let (floats, fractions) = Default::default();
        PointSolver { sweep: self, machine: self.question.machine(), floats, fractions }
    }
}

/// Puts together the results that carry the same things, so that no work is done twice and no state
/// holds what only different results need.
fn group(question: &Question, plan: &mut Plan, wanted: &[Symbol]) -> Fallible<Vec<Group>> {
    let (program, id) = (question.program(), question.id);
    let args = question.inputs.args(&mut question.machine(), 0)?;
    let together = |plan: &mut Plan, results: Vec<Symbol>| -> Fallible<Group> {
        let fields = results
            .iter()
            .map(|&name| if program.results(id).contains(&name) { name } else { Symbol::GRADE });
        let cut = plan.entry(program, id, Some(&fields.collect::<Vec<_>>()), &args)?;
        Ok(Group { cut, results, apart: Vec::new() })
    };
    let all = together(plan, wanted.to_vec())?;
    let is_plain = !plan.may_be_unbounded && plan.carried(all.cut).len() < 2;
    if wanted.len() < 2 || is_plain {
        return Ok(vec![all]);
    }
    let single = |&name| together(plan, vec![name]).map(|group| (plan.carried(group.cut), group));
    let mut singles: Vec<_> = wanted.iter().map(single).collect::<Fallible<_>>()?;
    singles.sort_by_key(|(carried, _)| std::cmp::Reverse(carried.len()));
    let mut sets: Vec<(FxHashSet<_>, Vec<Group>)> = Vec::new();
    for (carried, single) in singles {
        match sets.iter_mut().find(|(most, _)| most.is_superset(&carried)) {
            Some((_, set)) => set.push(single),
            None => sets.push((carried, vec![single])),
        }
    }
    let mut groups = Vec::new();
    for (most, apart) in sets {
        let group = together(plan, apart.iter().map(|single| single.results[0]).collect())?;
        if apart.iter().all(|single| single.cut == group.cut) {
            groups.push(group);
        } else if most.is_superset(&plan.carried(group.cut)) {
            groups.push(Group { apart, ..group });
        } else {
            // One is settled early, and would have to be carried along with the others.
            groups.extend(apart);
        }
    }
    Ok(groups)
}

/// Solves the points of a [`Sweep`].
pub struct PointSolver<'a> {
    sweep: &'a Sweep,
    machine: Machine<'a>,
    floats: Workspace<f64>,
    fractions: Workspace<UBig>,
}

impl PointSolver<'_> {
    /// The odds at the point numbered `index`, from 0. Each point has the whole budget.
    pub fn point(&mut self, index: usize) -> Result<Odds> {
        self.machine.meter.renew();
        self.next_point(index)
    }

    /// The work done since the budget was last renewed.
    pub(crate) fn steps(&self) -> u64 {
        self.machine.meter.progress.steps
    }

    /// The same as [`Self::point`], on what is left of the budget.
    pub(crate) fn next_point(&mut self, index: usize) -> Result<Odds> {
        let (sweep, question) = (self.sweep, &self.sweep.question);
        if index >= sweep.count() {
            return Err(Error::input(format!("this sweep has only {} points", sweep.count())));
        }
        if self.machine.heap.bytes() > question.budget.memory / 16 + question.heap.bytes() {
            (self.machine.heap, self.floats, self.fractions) =
                (question.heap.clone(), Default::default(), Default::default());
        }
        self.machine.meter.progress.done =
            (sweep.count() > 1).then_some((index as u64, sweep.count() as u64));
        self.solve_point(index).map_err(|fault| {
            let is_too_much = fault.error().budget.is_some();
            question.placed(if is_too_much { fault.hint(ESTIMATE_IT) } else { fault })
        })
    }

    fn solve_point(&mut self, index: usize) -> Fallible<Odds> {
        let (sweep, question) = (self.sweep, &self.sweep.question);
        let args = question.inputs.args(&mut self.machine, index)?;
        let mut odds = question.blank_odds(&self.machine, index);
        sweep.groups.iter().try_for_each(|group| self.solve(group, &args, &mut odds))?;
        if sweep.wanted.len() > 1 {
            let symbols = &question.program().symbols;
            odds.results.0.sort_by_key(|(name, _)| {
                sweep.wanted.iter().position(|&wanted| symbols.name(wanted) == name)
            });
        }
        if sweep.count() == 1 {
            self.explain(&args, &mut odds);
        }
        Ok(odds)
    }

    /// Floats go first wherever there could be a tail, as fractions cannot leave one out. Fractions
    /// follow if they were asked for, or if floats could not hold the chances.
    fn solve(&mut self, group: &Group, args: &[Val], odds: &mut Odds) -> Fallible<()> {
        let Sweep { plan, question, .. } = self.sweep;
        if std::mem::take(&mut self.machine.has_lost_digits) {
            self.floats = Workspace::default();
        }
        if !question.options.exact || plan.may_be_unbounded {
            let chances = self.floats.solve(&mut self.machine, plan, group.cut, args)?;
            match chances.rest() {
                None if self.machine.has_lost_digits => {}
                Some(_) if !group.apart.is_empty() => {
                    return group
                        .apart
                        .iter()
                        .try_for_each(|single| self.solve(single, args, odds));
                }
                Some(_) if self.machine.has_lost_digits => {
                    let error =
                        Error::limit("this turns on chances too small for decimals to hold");
                    return Err(error
                        .hint("give it a bound, and it can be solved in fractions")
                        .into());
                }
                Some(rest) if rest > MOST_REST => {
                    let error =
                        Error::limit(format!("this has a chance of {rest:.2e} of never ending"));
                    return Err(error
                        .hint("give its recursion a way out that it is sure to take")
                        .into());
                }
                None if question.options.exact => {}
                _ => return self.report(group, &chances, odds),
            }
        }
        let chances = self.fractions.solve(&mut self.machine, plan, group.cut, args)?;
        self.report(group, &chances, odds)
    }

    fn report<W: Weight>(
        &mut self,
        group: &Group,
        chances: &Chances<W>,
        odds: &mut Odds,
    ) -> Fallible<()> {
        // Each row takes room to answer with, and each fraction a gcd.
        let rows = chances.values.len();
        self.machine.fits(rows.saturating_mul(256 + 64 * chances.total.words()))?;
        self.machine.meter.foresee(rows as u64 * STEPS_TO_SHOW_A_ROW)?;
        self.machine.meter.spend(rows * (16 + chances.total.cost(&chances.total)))?;
        for &name in &group.results {
            odds.results.0.extend(self.sweep.question.result_odds(&self.machine, chances, name));
        }
        Ok(())
    }

    /// Adds what the rule says before its first die, and the bands if that is its only one.
    fn explain(&mut self, args: &[Val], odds: &mut Odds) {
        let (question, mut bands) = (&self.sweep.question, Bands::default());
        odds.bands = bands.of(&mut self.machine, question.id, args);
        // What a loop says on its first turn is part of one roll's story, not of the odds.
        let code = &question.program().codes[question.id as usize];
        if code.instrs.iter().any(|instr| matches!(instr.op, Op::Loop(_))) && odds.bands.is_empty()
        {
            return;
        }
        let mut story = Story::new(&mut bands);
        // With no faces to give, this stops at the first die.
        let _ = Roller::new(&mut [].iter(), Some(&mut story)).roll(
            &mut self.machine,
            question.id,
            args,
        );
        let note = |event| if let Event::Note(note) = event { Some(note) } else { None };
        odds.notes = story.events.into_iter().filter_map(note).collect();
    }
}
