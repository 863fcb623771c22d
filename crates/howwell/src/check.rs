//! A move with its inputs set: the quick way to roll from Rust.

use std::borrow::Cow;

use crate::answer::{Estimate, Odds};
use crate::machine::{Machine, Val};
use crate::program::FunctionId;
use crate::question::{Options, Question};
use crate::roll::{Bands, Given, Roller, Story, Tree};
use crate::solve::Chances;
use crate::syntax::Fallible;
use crate::{Budget, Dice, Error, Fields, Result, Rulebook, Sweep, Value, limits};

/// A move with its inputs set, from [`Rulebook::prepare`]. It can be shared between threads.
///
/// A small move is tabulated as it is prepared, and then rolls in a few nanoseconds. The GM is taken
/// to decline any call that the rule leaves open; [`Engine`](crate::Engine) can ask.
#[derive(Clone, Debug)]
pub struct Check {
    question: Question,
    args: Vec<Val>,
    tree: Option<Tree>,
    /// One for each of the tree's leaves.
    outcomes: Vec<Outcome>,
}

/// What one roll of a [`Check`] gave.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Outcome {
    /// The side that came up on each die, in the order rolled.
    pub faces: Vec<u32>,
    /// Every result, and every reading of the grade.
    pub results: Fields<Value>,
    #[serde(skip)]
    grade: Option<crate::Name>,
    #[serde(skip)]
    success: bool,
}

impl Outcome {
    /// The result called `grade`.
    #[inline]
    pub fn grade(&self) -> Option<&str> {
        self.grade.as_deref()
    }

    /// Whether the grade is a success.
    #[inline]
    pub fn is_success(&self) -> bool {
        self.success
    }

    /// The result or reading with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.results.get(name)
    }
}

impl Check {
    pub(crate) fn new(
        rulebook: Rulebook,
        id: FunctionId,
        inputs: &Fields<Value>,
        budget: &Budget,
    ) -> Result<Self> {
        Self::of(Question::new(rulebook, id, inputs, Options::default(), budget)?)
    }

    pub(crate) fn of(mut question: Question) -> Result<Self> {
        /// Tabulating is only worth a few milliseconds.
        const STEPS: u64 = 2_000_000;
        question.inputs.refuse_sweep()?;
        let mut machine = question.machine();
        let args = question.inputs.args(&mut machine, 0).map_err(|fault| question.placed(fault))?;
        machine.meter =
            crate::machine::Meter::new(&Budget { steps: STEPS, ..question.budget.clone() });
        let tree = Tree::grow(&mut machine, question.id, &args);
        let leaves = tree.iter().flat_map(|tree| &tree.leaves);
        let outcomes = leaves
            .map(|(faces, result)| outcome(&question, &machine, faces.clone(), *result))
            .collect();
        question.heap = machine.heap;
        Ok(Self { question, args, tree, outcomes })
    }

    /// Rolls it. This fails only if the rule does: by dividing by zero, say, or never ending.
    #[inline]
    pub fn roll(&self, dice: &mut Dice) -> Result<Cow<'_, Outcome>> {
        match &self.tree {
            Some(tree) => Ok(Cow::Borrowed(&self.outcomes[tree.roll(dice)])),
            None => self.evaluate(dice).map(Cow::Owned),
        }
    }

    /// What it gives for these faces, in the order that the rule rolls them. All must be used.
    ///
    /// If they run out, the error's [`needs`](Error::needs) says which die is next.
    pub fn read(&self, faces: &[u32]) -> Result<Outcome> {
        let faces: Vec<Value> = faces.iter().map(|&face| i64::from(face).into()).collect();
        let mut given = Given::new(&faces);
        let outcome = self.evaluate(&mut given)?;
        given.check_all_used().map(|()| outcome).map_err(|fault| self.question.placed(fault))
    }

    fn evaluate(&self, source: &mut dyn crate::roll::FaceSource) -> Result<Outcome> {
        let (mut machine, mut bands) = (self.question.machine(), Bands::default());
        let mut story = Story::of_dice(&mut bands);
        let result =
            Roller::new(source, Some(&mut story)).roll(&mut machine, self.question.id, &self.args);
        let result = result.map_err(|fault| self.question.placed(fault))?;
        Ok(outcome(
            &self.question,
            &machine,
            story.dice.iter().map(|die| die.face).collect(),
            result,
        ))
    }

    /// The chance of each value of each result, as decimals.
    pub fn odds(&self) -> Result<Odds> {
        Sweep::new(self.question.clone())?.solver().point(0)
    }

    /// The same, with exact fractions too.
    pub fn exact_odds(&self) -> Result<Odds> {
        let mut question = self.question.clone();
        question.options.exact = true;
        Sweep::new(question)?.solver().point(0)
    }

    /// An estimate of the odds from this many plays, for a move too large to solve.
    pub fn tally(&self, plays: u64, seed: &str) -> Result<Odds> {
        if plays == 0 {
            return Err(Error::input("a tally needs at least one play"));
        }
        if plays > limits::PLAYS {
            return Err(Error::limit(format!("a tally may have at most {} plays", limits::PLAYS)));
        }
        let (question, mut machine) = (&self.question, self.question.machine());
        let counts = self
            .count(&mut machine, plays, &mut Dice::seeded(seed))
            .map_err(|f| question.placed(f))?;
        let mut odds = question.blank_odds(&machine, 0);
        for name in question.wanted()? {
            odds.results.0.extend(question.result_odds(&machine, &counts, name));
        }
        // The widest that a 95% interval for a proportion can be.
        let margin = 0.98 / (plays as f64).sqrt();
        Ok(Odds { estimate: Some(Estimate { plays, margin, seed: seed.into() }), ..odds })
    }

    fn count(&self, machine: &mut Machine, plays: u64, dice: &mut Dice) -> Fallible<Chances<f64>> {
        let leaves = self.tree.as_ref().map_or(&[][..], |tree| &tree.leaves);
        let mut by_leaf = vec![0u64; leaves.len()];
        let mut by_result = rustc_hash::FxHashMap::<Val, u64>::default();
        for play in 0..plays {
            machine.meter.progress.done = Some((play, plays));
            machine.meter.spend(1)?;
            match &self.tree {
                Some(tree) => by_leaf[tree.roll(dice)] += 1,
                None => {
                    *by_result
                        .entry(Roller::new(dice, None).roll(
                            machine,
                            self.question.id,
                            &self.args,
                        )?)
                        .or_default() += 1
                }
            }
        }
        let counts = leaves.iter().map(|&(_, result)| result).zip(by_leaf).chain(by_result);
        let (values, weights) =
            counts.filter(|&(_, count)| count > 0).map(|(v, count)| (v, count as f64)).unzip();
        Ok(Chances { values, weights, total: plays as f64 })
    }
}

fn outcome(question: &Question, machine: &Machine, faces: Vec<u32>, result: Val) -> Outcome {
    let results = crate::roll::named(machine, result, question.offered());
    let grade = results.get("grade").and_then(Value::as_str).map(Into::into);
    let success = machine.field_of(result, crate::program::Symbol::SUCCESS) == Some(Val::YES);
    Outcome { faces, results, grade, success }
}
