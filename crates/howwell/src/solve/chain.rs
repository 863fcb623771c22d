//! A loop as a Markov chain. Each state's turn is worked out once, and is a row of a [`Graph`].

use std::ops::Range;

use super::front::{Front, RETURNED, States, place_of};
use super::graph::Graph;
use super::pauses::Pause;
use super::{Frame, Solver, Weight};
use crate::Error;
use crate::machine::{Start, Val};
use crate::program::Pc;
use crate::syntax::{Fallible, Fault};

/// A chain that shows no sure sign of being endless is taken to be once it is this large and deep.
const VAST: (usize, usize) = (1 << 15, 500);

/// A loop's states, those that have left it included, and the rows of the first few.
pub(super) struct Chain<W> {
    pub head: Pc,
    /// Its `outside` numbers every state, and gathers each row in turn.
    pub turn: Front<W>,
    pub graph: Graph<W>,
    /// The state from which each was first reached.
    parents: Vec<Option<u32>>,
}

impl<W: Weight> Chain<W> {
    pub fn new(span: Range<Pc>, states: States<W>) -> Self {
        let turn = Front::new(span.start + 1..span.end, states);
        Self { head: span.start, turn, graph: Graph::default(), parents: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.turn.outside.known.len()
    }

    pub fn state(&self, number: usize) -> &[Val] {
        self.turn.outside.known.get(number as u32)
    }

    /// Whether a state is still in the loop.
    pub fn is_going(&self, frame: Frame, number: usize) -> bool {
        let pc = place_of(self.state(number));
        let is_waypoint = || frame.pauses[pc as usize].waypoint_of == Some(self.head);
        pc == self.head || (pc != RETURNED && is_waypoint())
    }

    /// The weights put in so far, which are those of the states that it starts from.
    pub fn take_start(&mut self) -> Vec<W> {
        self.parents.resize(self.len(), None);
        self.turn.outside.numbers.clear();
        std::mem::take(&mut self.turn.outside.weights)
    }

    /// Gives the first state that has no row the weights put in since the last, but for any on `except`.
    pub fn close_row(&mut self, except: Option<usize>) {
        self.parents.resize(self.len(), Some(self.graph.len() as u32));
        let States { numbers, weights, .. } = &mut self.turn.outside;
        let row = numbers.drain(..).zip(weights.drain(..));
        self.graph.push(row.filter(|&(to, _)| Some(to as usize) != except));
    }

    /// The newest state, and those by which it was reached.
    pub fn descent(&self) -> impl Iterator<Item = usize> {
        let newest = Some(self.len() as u32 - 1);
        std::iter::successors(newest, |&state| self.parents[state as usize]).map(|n| n as usize)
    }

    pub fn is_vast(&self) -> bool {
        self.len() >= VAST.0 && self.descent().nth(VAST.1).is_some()
    }
}

impl<'s, W: Weight> Solver<'s, '_, W> {
    /// Works out the row of the first state that has none.
    pub(super) fn explore(
        &mut self,
        frame: Frame<'s>,
        chain: &mut Chain<W>,
        is_timed: bool,
    ) -> Fallible<()> {
        let number = chain.graph.len();
        let is_going = chain.is_going(frame, number);
        if is_going {
            let pc = place_of(chain.state(number));
            self.load(frame, chain.state(number));
            chain.turn.total = 1.into();
            let start = Start::At(if pc == chain.head { pc + 1 } else { pc });
            self.advance(frame, &mut chain.turn, start)?.add(&1.into());
            let bytes = chain.graph.bytes();
            self.machine.held += bytes;
            self.drain(frame, &mut chain.turn)?;
            self.machine.fits(chain.turn.bytes())?;
            self.machine.held -= bytes;
        }
        // With no clock, a turn that changes nothing might as well not have happened.
        chain.close_row((!is_timed).then_some(number));
        if is_going && chain.graph.row(number).0.is_empty() {
            return Err(self.never_ends(frame, chain.state(number)));
        }
        self.machine.meter.spend(16)
    }

    /// Hands a state back to the front around its loop, once the loop's count is put right in it.
    pub(super) fn leave<'f>(
        &mut self,
        frame: Frame,
        state: &[Val],
        put_right: impl FnOnce(&mut [Val]),
        front: &'f mut Front<W>,
    ) -> Fallible<&'f mut W> {
        let pc = place_of(state);
        if pc == RETURNED {
            return Ok(front.outside.weight(state));
        }
        self.load(frame, state);
        put_right(&mut self.machine.stack);
        self.advance(frame, front, Start::At(pc))
    }

    pub(super) fn never_ends(&self, frame: Frame, state: &[Val]) -> Fault {
        let names =
            &self.machine.program.function(self.plan.cuts[frame.id as usize].function).variables;
        let Pause { key, tallies, .. } = &frame.pauses[place_of(state) as usize];
        let steering = key.iter().zip(&state[1..]).filter(|(reg, _)| !tallies.contains(reg));
        let named = steering.filter_map(|(reg, &value)| {
            let (_, name) = names.iter().find(|(named, _)| named == reg)?;
            Some(format!("`{name}` is {}", self.machine.export(value)))
        });
        let once = named.collect::<Vec<_>>().join(" and ");
        let message = if once.is_empty() {
            "this loop never ends".into()
        } else {
            format!("this loop never ends once {once}")
        };
        Error::limit(message)
            .hint("no roll leads out of it from there: give it another way to end")
            .into()
    }
}
