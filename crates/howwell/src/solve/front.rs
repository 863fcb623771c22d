//! The states that the solver is carrying forward. Equal states are one state, their weights added.

use std::ops::Range;

use super::weight::Weight;
use crate::machine::{Interner, Val};
use crate::program::Pc;

/// In place of an instruction, for the state of having returned.
pub(super) const RETURNED: Pc = Pc::MAX;

/// The instruction that a state waits at. It is the state's first value; its registers follow.
#[inline]
pub(super) fn place_of(state: &[Val]) -> Pc {
    (state[0].bits() >> 1) as Pc
}

/// Weighted states. They keep their numbers when the weights are taken away.
#[derive(Debug, Default)]
pub(super) struct States<W> {
    pub known: Interner,
    /// The states that have weight, in the order that they came.
    pub numbers: Vec<u32>,
    pub weights: Vec<W>,
    /// Where each state was last put in `numbers`.
    slots: Vec<u32>,
}

impl<W: Weight> States<W> {
    /// The weight of `state`, to add to.
    #[inline]
    pub fn weight(&mut self, state: &[Val]) -> &mut W {
        let number = self.known.intern(state);
        if number as usize == self.slots.len() {
            self.slots.push(u32::MAX);
        }
        let slot = &mut self.slots[number as usize];
        if self.numbers.get(*slot as usize) != Some(&number) {
            *slot = self.numbers.len() as u32;
            self.numbers.push(number);
            self.weights.push(W::default());
        }
        &mut self.weights[*slot as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[Val], &W)> {
        self.numbers.iter().map(|&number| self.known.get(number)).zip(&self.weights)
    }

    pub fn clear(&mut self) {
        self.known.clear();
        self.numbers.clear();
        self.weights.clear();
        self.slots.clear();
    }

    pub fn bytes(&self) -> usize {
        self.known.bytes() + self.weights.len() * (8 + 8 * self.weights.last().map_or(0, W::words))
    }
}

/// The states under way in a function or in one turn of a loop. All its weights share one total.
#[derive(Debug)]
pub(super) struct Front<W> {
    /// The instructions that are this front's to take up.
    pub inside: Range<Pc>,
    /// States inside, by their place in the order.
    pub waiting: Vec<(Pc, States<W>)>,
    /// States that have returned, gone round again or left.
    pub outside: States<W>,
    pub total: W,
}

impl<W: Weight> Front<W> {
    pub fn new(inside: Range<Pc>, outside: States<W>) -> Self {
        Self { inside, waiting: Vec::new(), outside, total: 1.into() }
    }

    /// Whether this is one turn of the loop at `head`.
    #[inline]
    pub fn is_turn_of(&self, head: Pc) -> bool {
        self.inside.start == head + 1
    }

    /// The weight of the tail that is left out, to add to.
    pub fn rest(&mut self) -> &mut W {
        self.outside.weight(&[Val::count(RETURNED as usize), Val::REST])
    }

    /// Multiplies the total and every weight, so that what comes next can be added in whole numbers.
    #[inline]
    pub fn scale(&mut self, by: &W) {
        if !by.is_one() {
            let all = self.waiting.iter_mut().map(|(_, states)| states).chain([&mut self.outside]);
            all.flat_map(|states| &mut states.weights)
                .chain([&mut self.total])
                .for_each(|w| w.scale(by));
        }
    }

    /// The states that come first in the order.
    pub fn next(&mut self) -> Option<States<W>> {
        let first = (0..self.waiting.len()).min_by_key(|&at| self.waiting[at].0)?;
        Some(self.waiting.swap_remove(first).1)
    }

    pub fn bytes(&self) -> usize {
        self.outside.bytes() + self.waiting.iter().map(|(_, states)| states.bytes()).sum::<usize>()
    }
}
