//! Moves weight along the rows of a Markov chain.

use super::Weight;
use super::eliminate::untangle;
use crate::machine::Machine;
use crate::syntax::Fallible;

/// Row `n` says where state `n` goes next. Weight stops at a state whose row is empty or missing.
#[derive(Debug)]
pub(super) struct Graph<W> {
    bounds: Vec<usize>,
    targets: Vec<u32>,
    weights: Vec<W>,
    /// The sum of each row.
    totals: Vec<W>,
    words: usize,
}

pub(super) enum Outcome<W> {
    /// The weight that stopped at each state, and what the total was multiplied by.
    Absorbed(Vec<W>, W),
    /// There is no way out from this state.
    Trapped(usize),
}

impl<W> Default for Graph<W> {
    fn default() -> Self {
        Self {
            bounds: vec![0],
            targets: Vec::new(),
            weights: Vec::new(),
            totals: Vec::new(),
            words: 0,
        }
    }
}

impl<W: Weight> Graph<W> {
    pub fn len(&self) -> usize {
        self.totals.len()
    }

    pub fn bytes(&self) -> usize {
        4 * self.targets.len() + 8 * self.words + 48 * self.len()
    }

    #[inline]
    pub fn row(&self, state: usize) -> (&[u32], &[W]) {
        match self.bounds.get(state..state + 2) {
            Some(&[from, to]) => (&self.targets[from..to], &self.weights[from..to]),
            _ => (&[], &[]),
        }
    }

    pub fn push(&mut self, row: impl Iterator<Item = (u32, W)>) {
        let from = self.targets.len();
        for (target, weight) in row {
            self.targets.push(target);
            self.weights.push(weight);
        }
        let weights = &mut self.weights[from..];
        let mut total = if weights.is_empty() { 1.into() } else { W::sum(&*weights) };
        W::reduce(weights, &mut total);
        self.words += weights.len() * total.words();
        self.bounds.push(self.targets.len());
        self.totals.push(total);
    }

    /// Puts every row over the one `total`, which those before `first_new` already share.
    pub fn share_total(&mut self, first_new: usize, total: &mut W) {
        let before = total.clone();
        self.totals[first_new..].iter().for_each(|own| total.scale(&total.shortfall(own)));
        for state in if *total == before { first_new } else { 0 }..self.len() {
            let by = total.over(&std::mem::replace(&mut self.totals[state], total.clone()));
            self.weights[self.bounds[state]..self.bounds[state + 1]]
                .iter_mut()
                .for_each(|w| w.scale(&by));
        }
    }

    /// Adds `weight` times the row of `state` to `mass`, and gives the steps that it took.
    #[inline]
    fn spread(&self, state: usize, weight: &W, mass: &mut [W]) -> usize {
        let (targets, shares) = self.row(state);
        for (&target, share) in targets.iter().zip(shares) {
            mass[target as usize].add_product(weight, share);
        }
        targets.len() * weight.cost(&self.totals[state])
    }

    /// Moves all of `mass` one turn on, into `next`. The rows must share a total.
    pub fn step(&self, mass: &mut [W], next: &mut [W], machine: &mut Machine) -> Fallible<()> {
        let (mut steps, mut words) = (mass.len() / 4, 0);
        for (state, weight) in mass.iter_mut().enumerate().filter(|(_, weight)| !weight.is_zero()) {
            words += weight.words();
            steps += self.spread(state, &std::mem::take(weight), next);
        }
        machine.meter.spend(steps)?;
        machine.fits(self.bytes() + 16 * words)
    }

    /// Where the `start` weights end up among `size` states.
    pub fn absorb(&self, start: &[W], size: usize, machine: &mut Machine) -> Fallible<Outcome<W>> {
        let mut mass = start.to_vec();
        mass.resize(size, W::default());
        if let Some(layers) = self.layers(size) {
            return self.flow(&layers, mass, false, machine);
        }
        match untangle(self, start.len(), size, machine)? {
            Ok(untangled) => {
                let layers = untangled.layers(size).expect("an untangled graph has no cycles");
                untangled.flow(&layers, mass, true, machine)
            }
            Err(state) => Ok(Outcome::Trapped(state)),
        }
    }

    /// The states that have rows, each in a later layer than all that lead to it; none if there is a cycle.
    pub fn layers(&self, size: usize) -> Option<Vec<Vec<u32>>> {
        let mut sources = vec![0u32; size];
        self.targets.iter().for_each(|&target| sources[target as usize] += 1);
        let mut layer: Vec<u32> =
            (0..size as u32).filter(|&state| sources[state as usize] == 0).collect();
        let (mut layers, mut placed) = (Vec::new(), 0);
        while !layer.is_empty() {
            placed += layer.len();
            layer.retain(|&state| !self.row(state as usize).0.is_empty());
            let mut next = Vec::new();
            for &target in layer.iter().flat_map(|&state| self.row(state as usize).0) {
                sources[target as usize] -= 1;
                if sources[target as usize] == 0 {
                    next.push(target);
                }
            }
            layers.push(std::mem::replace(&mut layer, next));
        }
        (placed == size).then_some(layers)
    }

    /// Empties each layer in turn. All the weight in flight shares one total, which grows by just
    /// enough for each layer's rows to divide it.
    fn flow(
        &self,
        layers: &[Vec<u32>],
        mut mass: Vec<W>,
        was_tangled: bool,
        machine: &mut Machine,
    ) -> Fallible<Outcome<W>> {
        let mut growth = W::from(1);
        let mut in_flight: Vec<usize> =
            (0..mass.len()).filter(|&state| !mass[state].is_zero()).collect();
        for layer in layers {
            let moving = layer
                .iter()
                .map(|&state| (state as usize, std::mem::take(&mut mass[state as usize])));
            let moving: Vec<(usize, W)> = moving.filter(|(_, weight)| !weight.is_zero()).collect();
            let mut total = W::from(1);
            moving
                .iter()
                .for_each(|&(state, _)| total.scale(&total.shortfall(&self.totals[state])));
            if W::EXACT {
                in_flight.retain(|&state| !mass[state].is_zero());
                in_flight.iter().for_each(|&state| mass[state].scale(&total));
                growth.scale(&total);
                machine.meter.spend(in_flight.len() * growth.cost(&total))?;
                machine
                    .fits(self.bytes() + 8 * (in_flight.len() + moving.len()) * growth.words())?;
            }
            for (state, mut weight) in moving {
                if W::EXACT {
                    let targets = self.row(state).0.iter().map(|&target| target as usize);
                    in_flight.extend(targets.filter(|&target| mass[target].is_zero()));
                }
                let by = total.over(&self.totals[state]);
                if !by.is_one() {
                    weight.scale(&by);
                }
                machine.meter.spend(self.spread(state, &weight, &mut mass))?;
            }
            // The totals of eliminated rows are large, and mostly cancel one another.
            if was_tangled && total.words() > 8 {
                let mut weights: Vec<W> =
                    in_flight.iter().map(|&state| std::mem::take(&mut mass[state])).collect();
                W::reduce(&mut weights, &mut growth);
                in_flight.iter().zip(weights).for_each(|(&state, weight)| mass[state] = weight);
            }
        }
        Ok(Outcome::Absorbed(mass, growth))
    }
}
