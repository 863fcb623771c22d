//! Loops that go round so many times. If their turns are alike, each is one step of a chain.

use std::ops::Range;

use super::chain::Chain;
use super::front::{Front, States};
use super::{Frame, Solver, Weight, arrive};
use crate::machine::{Start, Val};
use crate::program::Pc;
use crate::syntax::Fallible;
use crate::syntax::ast::Arithmetic;

/// A counted loop with no more turns than this is simply run.
const FEW_TURNS: i64 = 4;

impl<'s, W: Weight> Solver<'s, '_, W> {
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
            exits
                .extend((mass.len()..chain.len()).filter(|&number| !chain.is_going(frame, number)));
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
                    let put_right = |stack: &mut [Val]| stack[counter] = count;
                    self.leave(frame, chain.state(exit), put_right, front)?.add(&weight);
                }
            }
            self.machine.meter.spend(16 + exits.len())?;
            self.machine.fits(front.bytes())?;
            if has_left && mass.iter().all(W::is_zero) {
                break;
            }
        }
        for (number, weight) in mass.iter().enumerate().filter(|(_, weight)| !weight.is_zero()) {
            self.leave(frame, chain.state(number), |stack| stack[counter] = last, front)?
                .add(weight);
        }
        Ok(())
    }
}
