//! Loops as Markov chains. Each state's turn is worked out once, and is a row of a [`Graph`].

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::front::{Front, RETURNED, States, place_of};
use super::graph::{Graph, Outcome};
use super::{Frame, NEGLIGIBLE, Solver, Weight, arrive};
use crate::machine::{Start, Val};
use crate::program::Pc;
use crate::syntax::ast::Arithmetic;
use crate::syntax::{Fallible, Fault};
use crate::{Error, limits};

/// A counted loop with no more turns than this is simply run.
const FEW_TURNS: i64 = 4;
/// Whether a chain has an end is first asked at this many states, then at each doubling.
const FIRST_LOOK: usize = 64;
/// A chain that shows no sure sign of being endless is taken to be once it is this large and deep.
const SUSPECT: (usize, usize) = (1 << 15, 500);

/// A loop's states, those that have left it included, and the rows of the first few.
struct Chain<W> {
    head: Pc,
    /// Its `outside` numbers every state, and gathers each row in turn.
    turn: Front<W>,
    graph: Graph<W>,
}

impl<W: Weight> Chain<W> {
    fn new(span: Range<Pc>, states: States<W>) -> Self {
        Self {
            head: span.start,
            turn: Front::new(span.start + 1..span.end, states),
            graph: Graph::default(),
        }
    }

    fn len(&self) -> usize {
        self.turn.outside.known.len()
    }

    fn state(&self, number: usize) -> &[Val] {
        self.turn.outside.known.get(number as u32)
    }

    fn is_going(&self, number: usize) -> bool {
        place_of(self.state(number)) == self.head
    }

    /// The weights put in so far, which are those of the states that it starts from.
    fn take_start(&mut self) -> Vec<W> {
        self.turn.outside.numbers.clear();
        std::mem::take(&mut self.turn.outside.weights)
    }
}

impl<'s, W: Weight> Solver<'s, '_, W> {
    /// Works out the row of the first state that has none.
    fn explore(&mut self, frame: Frame<'s>, chain: &mut Chain<W>, is_timed: bool) -> Fallible<()> {
        let number = chain.graph.len();
        if chain.is_going(number) {
            self.load(frame, chain.state(number));
            chain.turn.total = 1.into();
            self.advance(frame, &mut chain.turn, Start::At(chain.head + 1))?.add(&1.into());
            let bytes = chain.graph.bytes();
            self.machine.held += bytes;
            self.drain(frame, &mut chain.turn)?;
            self.machine.fits(chain.turn.bytes())?;
            self.machine.held -= bytes;
        }
        // With no clock, a turn that changes nothing might as well not have happened.
        let States { numbers, weights, .. } = &mut chain.turn.outside;
        let row = numbers.drain(..).zip(weights.drain(..));
        chain.graph.push(row.filter(|&(to, _)| is_timed || to as usize != number));
        if chain.is_going(number) && chain.graph.row(number).0.is_empty() {
            return Err(self.never_ends(frame, chain.state(number)));
        }
        self.machine.meter.spend(16)
    }

    pub(super) fn counted_loop(
        &mut self,
        frame: Frame<'s>,
        span: Range<Pc>,
        states: &States<W>,
        front: &mut Front<W>,
    ) -> Fallible<()> {
        let (head, pause) =
            (&frame.code.instrs[span.start as usize], &frame.pauses[span.start as usize]);
        let [counter, last] = [0, 1].map(|nth| frame.base + head.args[nth] as usize);
        let mut together: Option<(Chain<W>, [Val; 2])> = None;
        self.machine.meter.spend(8 * states.numbers.len())?;
        for (state, weight) in states.iter() {
            self.load(frame, state);
            let count = [self.machine.stack[counter], self.machine.stack[last]];
            let turns = self.machine.whole(count[1])? - self.machine.whole(count[0])?;
            let sum = if !pause.is_steady || turns <= FEW_TURNS {
                let next =
                    if self.machine.turn(head, frame.base)? { span.start + 1 } else { span.end };
                self.advance(frame, front, Start::At(next))?
            } else {
                match together
                    .get_or_insert_with(|| (Chain::new(span.clone(), States::default()), count))
                {
                    (chain, shared) if *shared == count => chain.turn.outside.weight(state),
                    // A state with another count waits for a chain of its own.
                    _ => arrive(frame, front, state, &mut self.work.spare),
                }
            };
            sum.add(weight);
        }
        together.map_or(Ok(()), |(chain, count)| self.steady_loop(frame, chain, count, front))
    }

    /// Every turn is alike, so the counter stays as it was in the chain's states, and is put right in
    /// those that leave.
    fn steady_loop(
        &mut self,
        frame: Frame<'s>,
        mut chain: Chain<W>,
        [first, last]: [Val; 2],
        front: &mut Front<W>,
    ) -> Fallible<()> {
        let counter = frame.base + frame.code.instrs[chain.head as usize].args[0] as usize;
        let turns = self.machine.whole(last)? - self.machine.whole(first)?;
        self.machine.meter.foresee(turns.unsigned_abs().saturating_mul(16))?;
        let (mut mass, mut next) = (chain.take_start(), Vec::new());
        let (mut exits, mut total, mut count) = (Vec::new(), W::from(1), first);
        for _ in 0..turns {
            let explored = chain.graph.len();
            for _ in explored..mass.len() {
                self.explore(frame, &mut chain, true)?;
            }
            exits.extend((mass.len()..chain.len()).filter(|&number| !chain.is_going(number)));
            chain.graph.share_total(explored, &mut total);
            next.resize(chain.len(), W::default());
            chain.graph.step(&mut mass, &mut next, self.machine)?;
            std::mem::swap(&mut mass, &mut next);
            front.scale(&total);
            count = self.machine.arithmetic(Arithmetic::Add, count, 1.into())?;
            let mut has_left = false;
            for &exit in &exits {
                let weight = std::mem::take(&mut mass[exit]);
                if !weight.is_zero() {
                    has_left = true;
                    self.leave(frame, chain.state(exit), (counter, count), front)?.add(&weight);
                }
            }
            self.machine.meter.spend(16 + exits.len())?;
            self.machine.fits(front.bytes())?;
            if has_left && mass.iter().all(W::is_zero) {
                break;
            }
        }
        for (number, weight) in mass.iter().enumerate().filter(|(_, weight)| !weight.is_zero()) {
            self.leave(frame, chain.state(number), (counter, last), front)?.add(weight);
        }
        Ok(())
    }

    /// Hands a steady loop's state back to the front around it, with its counter put right.
    fn leave<'f>(
        &mut self,
        frame: Frame,
        state: &[Val],
        (counter, count): (usize, Val),
        front: &'f mut Front<W>,
    ) -> Fallible<&'f mut W> {
        let pc = place_of(state);
        if pc == RETURNED {
            return Ok(front.outside.weight(state));
        }
        self.load(frame, state);
        self.machine.stack[counter] = count;
        self.advance(frame, front, Start::At(pc))
    }

    pub(super) fn open_loop(
        &mut self,
        frame: Frame<'s>,
        span: Range<Pc>,
        states: &States<W>,
        front: &mut Front<W>,
    ) -> Fallible<()> {
        let mut chain = Chain::new(span, self.spare());
        states.iter().for_each(|(state, weight)| chain.turn.outside.weight(state).add(weight));
        let start = chain.take_start();
        // The state from which each was first reached.
        let mut parents = vec![None; start.len()];
        let (mut next_look, mut last_rest) = (FIRST_LOOK, f64::INFINITY);
        let (mass, growth) = loop {
            while chain.graph.len() < chain.len().min(next_look) {
                let number = chain.graph.len() as u32;
                self.explore(frame, &mut chain, false)?;
                parents.resize(chain.len(), Some(number));
            }
            next_look *= 2;
            let is_whole = chain.graph.len() == chain.len();
            let line =
                || std::iter::successors(Some(chain.len() as u32 - 1), |&n| parents[n as usize]);
            let (depth, size) = (line().count(), chain.len());
            let is_endless =
                || (size >= SUSPECT.0 && depth >= SUSPECT.1) || keeps_count(frame, &chain, line());
            if !is_whole && (W::EXACT || !is_endless()) {
                continue;
            }
            let (mass, growth) = match chain.graph.absorb(&start, size, self.machine)? {
                Outcome::Absorbed(mass, growth) => (mass, growth),
                Outcome::Trapped(number) => return Err(self.never_ends(frame, chain.state(number))),
            };
            let unexplored = (chain.graph.len()..size).filter(|&number| chain.is_going(number));
            let rest = W::sum(unexplored.map(|number| &mass[number])).chance(&W::sum(&start));
            if is_whole || rest <= NEGLIGIBLE || rest.is_nan() {
                break (mass, growth);
            }
            if depth > limits::ROUNDS || (size > SUSPECT.0 && rest >= last_rest * (1.0 - 1e-9)) {
                let message = format!(
                    "this loop may never end: after {depth} rounds, its chance of still going is {rest:.2e}"
                );
                return Err(Error::limit(message)
                    .hint("give it a limit, or a way out that it is sure to take")
                    .into());
            }
            last_rest = rest;
        };
        front.scale(&growth);
        for (number, weight) in mass.iter().enumerate() {
            if !chain.is_going(number) {
                arrive(frame, front, chain.state(number), &mut self.work.spare).add(weight);
            } else if number >= chain.graph.len() {
                front.outside.weight(&[Val::count(RETURNED as usize), Val::REST]).add(weight);
            }
        }
        self.recycle(chain.turn.outside);
        Ok(())
    }

    fn never_ends(&self, frame: Frame, state: &[Val]) -> Fault {
        let names =
            &self.machine.program.function(self.plan.cuts[frame.id as usize].function).variables;
        let named = frame.pauses[place_of(state) as usize].key.iter().zip(&state[1..]).filter_map(
            |(reg, &value)| {
                let (_, name) = names.iter().find(|(named, _)| named == reg)?;
                Some(format!("`{name}` is {}", self.machine.export(value)))
            },
        );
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

/// Whether two states on one line of descent differ only in their tallies. What led from one to the
/// other can then happen again and again, so the chain has no end.
fn keeps_count<W: Weight>(frame: Frame, chain: &Chain<W>, line: impl Iterator<Item = u32>) -> bool {
    let pause = &frame.pauses[chain.head as usize];
    let steering = |number: u32| -> Vec<Val> {
        let registers = pause.key.iter().zip(&chain.state(number as usize)[1..]);
        registers.filter(|(reg, _)| !pause.tallies.contains(reg)).map(|(_, &value)| value).collect()
    };
    let mut seen = FxHashSet::default();
    !pause.tallies.is_empty()
        && line.filter(|&n| chain.is_going(n as usize)).any(|n| !seen.insert(steering(n)))
}
