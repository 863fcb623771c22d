//! Takes the cycles out of a Markov chain without changing where its weight ends up.
//!
//! Within each strongly connected component, states are bypassed one by one: whatever led to a state
//! now leads where that state led. A bypassed state's own row then holds only later ones. A way back
//! to the same state is dropped and the row rescaled, so nothing is ever subtracted.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Weight;
use super::graph::Graph;
use crate::cycles::components;
use crate::machine::Machine;
use crate::syntax::Fallible;

/// The same chain with no cycles, or else a state that there is no way out from.
pub(super) fn untangle<W: Weight>(
    graph: &Graph<W>,
    starts: usize,
    size: usize,
    machine: &mut Machine,
) -> Fallible<Result<Graph<W>, usize>> {
    let component = components(size, |state| graph.row(state).0);
    let mut states: Vec<State<W>> =
        (0..size).map(|state| State::new(graph.row(state), state < starts)).collect();
    for from in 0..size {
        for &to in graph.row(from).0 {
            if component[from] == component[to as usize] {
                states[to as usize].add_source(from as u32);
            } else {
                states[to as usize].is_entry = true;
            }
        }
    }
    let tangled = states.iter().zip(0..).filter(|(state, _)| state.waiting > 0);
    let mut queue: BinaryHeap<_> =
        tangled.map(|(state, number)| Reverse((state.cost(), number))).collect();
    let mut words = graph.bytes() / 4;
    while let Some(Reverse((cost, number))) = queue.pop() {
        let state = &mut states[number as usize];
        if state.is_bypassed || cost != state.cost() {
            continue;
        }
        if state.targets.is_empty() {
            return Ok(Err(number as usize));
        }
        state.is_bypassed = true;
        let bypassed = std::mem::take(state);
        let inner = |to: &u32| component[*to as usize] == component[number as usize];
        let total = W::sum(&bypassed.weights);
        for &from in &bypassed.sources {
            let source = &mut states[from as usize];
            if source.is_bypassed {
                continue;
            }
            let before = source.words();
            let gained = source.bypass(from, number, &bypassed, &total);
            words = words + source.words() - before;
            machine.meter.spend(4 * source.targets.len() * total.cost(&total))?;
            queue.push(Reverse((source.cost(), from)));
            gained
                .iter()
                .filter(|to| inner(to))
                .for_each(|&to| states[to as usize].add_source(from));
        }
        for &to in bypassed.targets.iter().filter(|to| inner(to)) {
            states[to as usize].waiting -= 1;
            queue.push(Reverse((states[to as usize].cost(), to)));
        }
        states[number as usize] = bypassed;
        machine.fits(8 * words + 24 * queue.len())?;
    }
    machine.has_lost_digits |= !states.iter().all(|state| state.lost < super::NEGLIGIBLE);
    let mut untangled = Graph::default();
    states
        .into_iter()
        .for_each(|state| untangled.push(state.targets.into_iter().zip(state.weights)));
    Ok(Ok(untangled))
}

#[derive(Default)]
struct State<W> {
    /// Ascending.
    targets: Vec<u32>,
    weights: Vec<W>,
    /// The states of its component that lead or once led to it, and how many still do.
    sources: Vec<u32>,
    waiting: usize,
    /// Whether weight comes to it from outside its component.
    is_entry: bool,
    is_bypassed: bool,
    /// How much of a row of floats may have been lost for being too small to hold. Each rescaling
    /// of the row magnifies it.
    lost: f64,
}

impl<W: Weight> State<W> {
    fn new((targets, weights): (&[u32], &[W]), is_entry: bool) -> Self {
        let mut row: Vec<(u32, W)> = targets.iter().copied().zip(weights.iter().cloned()).collect();
        row.sort_unstable_by_key(|&(target, _)| target);
        let (targets, weights) = row.into_iter().unzip();
        Self { targets, weights, is_entry, ..Self::default() }
    }

    fn add_source(&mut self, from: u32) {
        self.sources.push(from);
        self.waiting += 1;
    }

    fn words(&self) -> usize {
        self.weights.len() * (1 + self.weights.first().map_or(0, W::words))
    }

    /// The cheapest goes first, which keeps rows short. With fractions, entries go last, so that
    /// weight leaves in one step and is not multiplied by every large total on the way.
    fn cost(&self) -> (bool, usize) {
        (W::EXACT && self.is_entry, self.waiting * self.targets.len())
    }

    /// Replaces the way to `number` by that state's own row, and gives the targets that are new.
    fn bypass(&mut self, own: u32, number: u32, bypassed: &Self, total: &W) -> Vec<u32> {
        let at = self.targets.partition_point(|&target| target < number);
        self.targets.remove(at);
        let mut through = self.weights.remove(at);
        let mut scale = total.clone();
        W::reduce(std::slice::from_mut(&mut through), &mut scale);

        if !scale.is_one() {
            self.weights.iter_mut().for_each(|weight| weight.scale(&scale));
        }

        // Late on, rows are dense and gain nothing, so most of the work is this one pass in place.
        let (mut at, mut gained) = (0, Vec::new());
        for (&to, share) in
            bypassed.targets.iter().zip(&bypassed.weights).filter(|&(&to, _)| to != own)
        {
            while self.targets.get(at).is_some_and(|&target| target < to) {
                at += 1;
            }
            match self.targets.get(at) {
                Some(&target) if target == to => self.weights[at].add_product(&through, share),
                _ => gained.push((at, to, through.times(share))),
            }
        }
        let new_targets = gained.iter().map(|&(_, to, _)| to).collect();
        self.insert(gained);
        let mut sum = W::sum(&self.weights);
        if !W::EXACT {
            let [through, kept] = [&through, &sum].map(|weight| weight.chance(&1.into()));
            self.lost = (self.lost + through * bypassed.lost + f64::MIN_POSITIVE) / kept;
        }
        W::reduce(&mut self.weights, &mut sum);
        new_targets
    }

    /// Puts each new target and weight before the old one at its place, moving each old one once.
    fn insert(&mut self, mut gained: Vec<(usize, u32, W)>) {
        let mut end = self.targets.len();
        self.targets.resize(end + gained.len(), 0);
        self.weights.resize(end + gained.len(), W::default());
        while let Some((at, target, weight)) = gained.pop() {
            let before = gained.len();
            self.targets.copy_within(at..end, at + before + 1);
            (at..end).rev().for_each(|old| self.weights.swap(old, old + before + 1));
            (self.targets[at + before], self.weights[at + before], end) = (target, weight, at);
        }
    }
}
