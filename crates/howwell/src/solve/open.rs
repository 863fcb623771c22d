//! Loops that go on until something happens. Their weight is passed through the chain to its ends.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::chain::Chain;
use super::front::{Front, States, place_of};
use super::graph::Outcome;
use super::{Frame, NEGLIGIBLE, Solver, Weight, arrive};
use crate::machine::Val;
use crate::program::Pc;
use crate::syntax::Fallible;
use crate::{Error, limits};

/// Whether a chain has an end is first asked at this many states, then at each doubling.
const FIRST_LOOK: usize = 64;

impl<'s, W: Weight> Solver<'s, '_, W> {
    pub(super) fn open_loop(
        &mut self,
        frame: Frame<'s>,
        span: Range<Pc>,
        states: &States<W>,
        front: &mut Front<W>,
    ) -> Fallible<()> {
        if let Some(ladder) = self.ladder(frame, span.clone(), states)? {
            return self.climb(frame, ladder, front);
        }
        let mut chain = Chain::new(span, self.spare());
        states.iter().for_each(|(state, weight)| chain.turn.outside.weight(state).add(weight));
        let (mass, growth) = self.settle(frame, &mut chain)?;
        front.scale(&growth);
        for (number, weight) in mass.iter().enumerate() {
            if !chain.is_going(frame, number) {
                arrive(frame, front, chain.state(number), &mut self.work.spare).add(weight);
            } else if number >= chain.graph.len() {
                front.rest().add(weight);
            }
        }
        self.recycle(chain.turn.outside);
        Ok(())
    }

    /// The weight that stops at each state, and what the total was multiplied by. A chain that has no
    /// end is explored until next to nothing stops short of one.
    fn settle(&mut self, frame: Frame<'s>, chain: &mut Chain<W>) -> Fallible<(Vec<W>, W)> {
        let start = chain.take_start();
        let (mut next_look, mut last_rest) = (FIRST_LOOK, 1.0);
        loop {
            while chain.graph.len() < chain.len().min(next_look) {
                self.explore(frame, chain, false)?;
            }
            next_look *= 2;
            let (size, is_whole) = (chain.len(), chain.graph.len() == chain.len());
            if !is_whole && (W::EXACT || !(chain.is_vast() || keeps_count(frame, chain))) {
                continue;
            }
            let (mass, growth) = match chain.graph.absorb(&start, size, self.machine)? {
                Outcome::Absorbed(mass, growth) => (mass, growth),
                Outcome::Trapped(number) => return Err(self.never_ends(frame, chain.state(number))),
            };
            let unexplored = (chain.graph.len()..size).filter(|&at| chain.is_going(frame, at));
            let rest = W::sum(unexplored.map(|number| &mass[number])).chance(&W::sum(&start));
            let is_adrift = self.machine.has_lost_digits;
            if is_whole || W::sum(&start).is_zero() || (rest <= NEGLIGIBLE && !is_adrift) {
                return Ok((mass, growth));
            }
            let depth = chain.descent().count();
            let is_stuck = chain.is_vast() && rest >= last_rest * (1.0 - 1e-9);
            if depth > limits::ROUNDS || is_stuck || is_adrift {
                let error = Error::limit(format!(
                    "this loop may never end: after {depth} rounds, its chance of still going is {last_rest:.2e}"
                ));
                let hint = "give it a limit, or a way out that it is sure to take";
                return Err(error.hint(hint).into());
            }
            last_rest = rest;
        }
    }
}

/// Whether two states on one line of descent differ only in their tallies. What led from one to the
/// other can then happen again and again, so the chain has no end.
fn keeps_count<W: Weight>(frame: Frame, chain: &Chain<W>) -> bool {
    let pause = &frame.pauses[chain.head as usize];
    let steering = |state: &[Val]| -> Vec<Val> {
        let registers = pause.key.iter().zip(&state[1..]);
        registers.filter(|(reg, _)| !pause.tallies.contains(reg)).map(|(_, &value)| value).collect()
    };
    let states = chain.descent().map(|number| chain.state(number));
    let mut at_head = states.filter(|state| place_of(state) == chain.head);
    let mut seen = FxHashSet::default();
    !pause.tallies.is_empty() && at_head.any(|state| !seen.insert(steering(state)))
}
