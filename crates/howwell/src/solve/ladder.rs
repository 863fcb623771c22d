//! An open loop that keeps a count, such as of its rounds, solved without a copy of it for each count.
//!
//! The count never steers the loop, so the chain is explored once, with the count at 0. A state that
//! has added to it is a rung: weight that stops there starts again from the same state at 0, on a
//! higher level. Only floats climb, since a count seldom has a bound.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use super::chain::Chain;
use super::eliminate::untangle;
use super::front::{Front, RETURNED, States, place_of};
use super::graph::Graph;
use super::{Frame, NEGLIGIBLE, Solver, Weight};
use crate::Number;
use crate::cycles::components;
use crate::machine::Val;
use crate::program::{Pc, Reg};
use crate::syntax::Fallible;
use crate::syntax::ast::Arithmetic;

pub(super) struct Ladder<W> {
    chain: Chain<W>,
    /// What each state has added to the count. A rung's row in the chain leads to its state at 0.
    added: Vec<Val>,
    /// For each value of the count, the weight that is yet to start there.
    levels: BTreeMap<Number, Vec<(u32, W)>>,
    /// Whether the count goes up rather than down.
    rises: bool,
}

/// Where the count is in a state of the loop at `head`, if it is there at all.
fn slot_of_count(frame: Frame, head: Pc, state: &[Val]) -> Option<usize> {
    let count = frame.pauses[head as usize].carriers.first()?;
    Some(1 + frame.pauses[place_of(state) as usize].key.iter().position(|reg| reg == count)?)
}

fn at_zero(state: &[Val], slot: usize) -> Vec<Val> {
    let mut state = state.to_vec();
    state[slot] = Val::ZERO;
    state
}

impl<'s, W: Weight> Solver<'s, '_, W> {
    /// None unless the loop has one count, which only ever moves one way, and is otherwise finite.
    pub(super) fn ladder(
        &mut self,
        frame: Frame<'s>,
        span: Range<Pc>,
        states: &States<W>,
    ) -> Fallible<Option<Ladder<W>>> {
        let head = span.start;
        let slot = slot_of_count(frame, head, states.known.get(0));
        let Some(slot) = slot.filter(|_| !W::EXACT) else { return Ok(None) };
        let mut chain = Chain::<W>::new(span, States::default());
        let mut levels = BTreeMap::<Number, Vec<(u32, W)>>::new();
        for (state, weight) in states.iter() {
            let Some(level) = self.machine.heap.as_number(state[slot]) else { return Ok(None) };
            let start = at_zero(state, slot);
            chain.turn.outside.weight(&start);
            let number = chain.turn.outside.known.intern(&start);
            levels.entry(level).or_default().push((number, weight.clone()));
        }
        chain.take_start();

        let (mut added, mut rises) = (Vec::new(), None);
        while added.len() < chain.len() {
            let state = chain.state(added.len());
            // Something else is growing, and would meet a limit however unlikely it is to get there.
            if state.iter().any(|&value| self.machine.heap.is_bulky(value)) {
                return Ok(None);
            }
            let slot =
                chain.is_going(frame, added.len()).then(|| slot_of_count(frame, head, state));
            let slot = slot.flatten().filter(|&slot| state[slot] != Val::ZERO);
            added.push(slot.map_or(Val::ZERO, |slot| state[slot]));
            if let Some(slot) = slot {
                let is_up = self.machine.order(state[slot], Val::ZERO)?.is_gt();
                if *rises.get_or_insert(is_up) != is_up {
                    return Ok(None);
                }
                let again = at_zero(state, slot);
                chain.turn.outside.weight(&again).add(&1.into());
                chain.close_row(None);
            } else {
                self.explore(frame, &mut chain, false)?;
            }
            if added.len().is_power_of_two() && chain.is_vast() {
                return Ok(None);
            }
        }
        Ok(Some(Ladder { chain, added, levels, rises: rises != Some(false) }))
    }

    /// Empties each level in turn: out of the loop, or on to later levels.
    pub(super) fn climb(
        &mut self,
        frame: Frame<'s>,
        Ladder { chain, added, mut levels, rises }: Ladder<W>,
        front: &mut Front<W>,
    ) -> Fallible<()> {
        let has_no_top = self.can_climb_for_ever(frame, &chain, &added)?;
        let mut floor = Floor::of(&chain.graph, &added, self)?;
        let weight_of = |starts: &Vec<(u32, W)>| W::sum(starts.iter().map(|(_, weight)| weight));
        let waiting =
            |levels: &BTreeMap<_, _>| W::sum(&Vec::from_iter(levels.values().map(weight_of)));
        let (whole, held) = (waiting(&levels), chain.graph.bytes() + floor.graph.bytes());
        let is_slight = |weight: &W| has_no_top && weight.chance(&whole) <= NEGLIGIBLE;
        let mut entries: usize = levels.values().map(Vec::len).sum();

        while let Some(next) = if rises { levels.first_entry() } else { levels.last_entry() } {
            let is_near_the_end = is_slight(&weight_of(next.get()));
            let (level, starts) = next.remove_entry();
            entries -= starts.len();
            let (mut stops, steps) = floor.cross(starts);
            self.machine.meter.spend(64 + steps + 16 * stops.len())?;
            stops.sort_unstable_by_key(|&(state, _)| added[state].bits());
            let count = self.machine.heap.number(&level);
            for alike in stops.chunk_by(|(a, _), (b, _)| added[*a] == added[*b]) {
                let rise = added[alike[0].0];
                if rise == Val::ZERO {
                    for (exit, weight) in alike {
                        self.step_off(frame, chain.head, chain.state(*exit), count, front)?
                            .add(weight);
                    }
                    continue;
                }
                let again =
                    |(rung, weight): &(usize, W)| (chain.graph.row(*rung).0[0], weight.clone());
                let later = level.plus(&self.machine.number(rise)?);
                levels.entry(later).or_default().extend(alike.iter().map(again));
                entries += alike.len();
            }
            self.machine.fits(held + 16 * entries + 128 * levels.len() + front.bytes())?;
            if is_near_the_end && is_slight(&waiting(&levels)) {
                break;
            }
        }
        if has_no_top {
            front.rest().add(&waiting(&levels));
        }
        Ok(())
    }

    /// Whether some rung is on a cycle. It is an error if a cycle has no way out.
    fn can_climb_for_ever(&self, frame: Frame, chain: &Chain<W>, added: &[Val]) -> Fallible<bool> {
        let component = components(chain.len(), |state| chain.graph.row(state).0);
        let stays = |state: usize| {
            let targets = chain.graph.row(state).0;
            !targets.is_empty()
                && targets.iter().all(|&to| component[to as usize] == component[state])
        };
        let mut has_way_out = vec![false; chain.len()];
        for state in (0..chain.len()).filter(|&state| !stays(state)) {
            has_way_out[component[state] as usize] = true;
        }
        match (0..chain.len()).find(|&state| !has_way_out[component[state] as usize]) {
            Some(trap) => Err(self.never_ends(frame, chain.state(trap))),
            None => Ok((0..chain.len()).any(|state| added[state] != Val::ZERO && stays(state))),
        }
    }

    /// Leaves the loop from the level at which its count was `count`.
    fn step_off<'f>(
        &mut self,
        frame: Frame,
        head: Pc,
        exit: &[Val],
        count: Val,
        front: &'f mut Front<W>,
    ) -> Fallible<&'f mut W> {
        let mut state = exit.to_vec();
        let key: &[Reg] = match place_of(exit) {
            RETURNED => &[],
            pc => &frame.pauses[pc as usize].key,
        };
        for (reg, value) in key.iter().zip(&mut state[1..]) {
            if frame.pauses[head as usize].carriers.contains(reg) {
                *value = self.machine.arithmetic(Arithmetic::Add, *value, count)?;
            }
        }
        self.leave(frame, &state, |_| (), front)
    }
}

/// The chain as it is on any one level: weight stops at its rungs, and it has no cycles.
struct Floor<W> {
    graph: Graph<W>,
    /// Each state's is higher than those of all that lead to it.
    ranks: Vec<u32>,
    /// All zero between crossings.
    mass: Vec<W>,
}

impl<W: Weight> Floor<W> {
    fn of(chain: &Graph<W>, added: &[Val], solver: &mut Solver<W>) -> Fallible<Self> {
        let (size, mut level) = (added.len(), Graph::default());
        for (state, &added) in added.iter().enumerate() {
            let (targets, weights) =
                if added == Val::ZERO { chain.row(state) } else { <_>::default() };
            level.push(targets.iter().copied().zip(weights.iter().cloned()));
        }
        let graph = match level.layers(size) {
            Some(_) => level,
            None => untangle(&level, 0, size, solver.machine)?.expect("every cycle has a way out"),
        };
        let mut ranks = vec![0; size];
        for (layer, rank) in graph.layers(size).into_iter().flatten().zip(0..) {
            layer.iter().for_each(|&state| ranks[state as usize] = rank);
        }
        Ok(Self { graph, ranks, mass: vec![W::default(); size] })
    }

    /// Where the weight that starts at these states stops, and the steps that it took. Only the
    /// states that it reaches are looked at, which on one level may be few.
    fn cross(&mut self, starts: Vec<(u32, W)>) -> (Vec<(usize, W)>, usize) {
        let Self { graph, ranks, mass } = self;
        let (mut moving, mut stopped, mut steps) = (BinaryHeap::new(), Vec::new(), 0);
        let mut receive = |moving: &mut BinaryHeap<_>, mass: &mut [W], state: u32, weight: W| {
            let state = state as usize;
            if mass[state].is_zero() && !weight.is_zero() {
                match graph.row(state).0 {
                    [] => stopped.push(state),
                    _ => moving.push(Reverse((ranks[state], state))),
                }
            }
            mass[state].add(&weight);
        };
        starts.into_iter().for_each(|(state, weight)| receive(&mut moving, mass, state, weight));
        while let Some(Reverse((_, state))) = moving.pop() {
            let (weight, (targets, shares)) = (std::mem::take(&mut mass[state]), graph.row(state));
            steps += 16 + targets.len();
            for (&target, share) in targets.iter().zip(shares) {
                receive(&mut moving, mass, target, weight.times(share));
            }
        }
        (
            stopped.into_iter().map(|state| (state, std::mem::take(&mut mass[state]))).collect(),
            steps,
        )
    }
}
