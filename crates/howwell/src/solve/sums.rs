//! Sums of dice with whole-number faces, by convolution: of all the dice, or the highest or lowest few.

use std::ops::Range;

use super::Weight;
use super::pool::{Dice, Outcomes, allow_sorting};
use crate::machine::{Machine, Val};
use crate::syntax::Fallible;

/// The weights of consecutive whole numbers.
#[derive(Clone)]
pub(super) struct Run<W> {
    lowest: i64,
    weights: Vec<W>,
}

/// The sum of the dice in these `places`, counted from the highest, if it is one that convolution finds.
pub(super) fn sum<W: Weight>(
    groups: &[Dice<W>],
    places: Range<usize>,
    machine: &mut Machine,
) -> Fallible<Option<Outcomes<W>>> {
    let as_run = |dice: &Dice<W>| Run::of(&Vec::from_iter(dice.die.iter()));
    let Some(dice) = groups.iter().map(as_run).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let size = groups.iter().map(|dice| dice.count).sum();
    let run = match &dice[..] {
        _ if places == (0..size) => {
            let each = groups
                .iter()
                .zip(&dice)
                .flat_map(|(group, die)| std::iter::repeat_n(die, group.count));
            let bits: f64 = groups
                .iter()
                .map(|dice| dice.count as f64 * dice.die.total.chance(&1.into()).log2())
                .sum();
            let length: usize = each.clone().map(|die| die.weights.len()).sum();
            machine.fits(length.saturating_mul(200 + bits.min(1e9) as usize / 2))?;
            machine.meter.foresee(size as u64 * length as u64)?;
            each.into_iter()
                .try_fold(Run::certain(0, 1.into()), |sum, die| sum.plus(die, machine))?
        }
        _ if places.is_empty() => return Ok(None),
        [die] if places.start == 0 => die.highest(size, places.len(), machine)?,
        [die] if places.end == size => {
            die.clone().negated().highest(size, places.len(), machine)?.negated()
        }
        _ => return Ok(None),
    };
    let (values, weights) = run.outcomes().unzip();
    Ok(Some(Outcomes { values, weights }))
}

/// The next row of Pascal's triangle, where each step straight down is times `stay` and each step
/// across is times `cross`.
pub(super) fn next_row<W: Weight>(row: &[W], stay: &W, cross: &W) -> Vec<W> {
    let mut next: Vec<W> =
        row.iter().map(|weight| weight.times(stay)).chain([W::default()]).collect();
    next[1..].iter_mut().zip(row).for_each(|(sum, weight)| sum.add_product(weight, cross));
    next
}

impl<W: Weight> Run<W> {
    fn certain(value: i64, weight: W) -> Self {
        Self { lowest: value, weights: vec![weight] }
    }

    /// Weighted values, if they are whole, not huge and not too far apart.
    pub fn of(values: &[(Val, &W)]) -> Option<Self> {
        let whole = |(value, _): &(Val, &W)| value.as_int().filter(|value| value.abs() < 1 << 40);
        let wholes: Vec<i64> = values.iter().map(whole).collect::<Option<_>>()?;
        let lowest = *wholes.iter().min()?;
        let span = usize::try_from(wholes.iter().max()? - lowest).ok()?;
        let mut weights = (span < 16 * values.len()).then(|| vec![W::default(); span + 1])?;
        for (whole, (_, weight)) in wholes.iter().zip(values) {
            weights[(whole - lowest) as usize].add(weight);
        }
        Some(Self { lowest, weights })
    }

    /// Each value that has any weight.
    pub fn outcomes(self) -> impl Iterator<Item = (Val, W)> {
        let sums = (self.lowest..).zip(self.weights).filter(|(_, weight)| !weight.is_zero());
        sums.filter_map(|(sum, weight)| Some((Val::int(sum)?, weight)))
    }

    pub fn negated(mut self) -> Self {
        self.weights.reverse();
        Self { lowest: 1 - self.lowest - self.weights.len() as i64, weights: self.weights }
    }

    /// This plus one more die.
    pub fn plus(self, die: &Self, machine: &mut Machine) -> Fallible<Self> {
        let (lowest, die) = (die.lowest, &die.weights);
        let length = self.weights.len() + die.len() - 1;
        let cost = length * self.weights[self.weights.len() / 2].cost(&die[die.len() / 2]);
        let weights = if die.len() > 4 && die.iter().all(|weight| *weight == die[0]) {
            machine.meter.spend(2 * cost)?;
            let mut sums = window_sums(self.weights, die.len());
            sums.iter_mut().filter(|_| !die[0].is_one()).for_each(|sum| sum.scale(&die[0]));
            sums
        } else {
            machine.meter.foresee((die.len() as u64).saturating_mul(cost as u64 / 8))?;
            let mut sums = vec![W::default(); length];
            for (offset, share) in die.iter().enumerate().filter(|(_, share)| !share.is_zero()) {
                machine.meter.spend(cost / 4)?;
                sums[offset..]
                    .iter_mut()
                    .zip(&self.weights)
                    .for_each(|(sum, w)| sum.add_product(w, share));
            }
            sums
        };
        Ok(Self { lowest: self.lowest + lowest, weights })
    }

    /// The sum of the `keep` highest of `count` such dice.
    ///
    /// Say the lowest die kept shows `t`, and `j` dice show more. The sum is `keep * t`, plus what
    /// those `j` show above `t`: a polynomial in that excess, which Horner's rule evaluates.
    fn highest(&self, count: usize, keep: usize, machine: &mut Machine) -> Fallible<Self> {
        allow_sorting(count)?;
        let (sides, one) = (self.weights.len(), W::from(1));
        machine.fits((keep * sides).saturating_mul(200))?;
        machine.meter.foresee((keep * sides) as u64 * ((keep - 1) * sides) as u64 / 4)?;
        let choose = (0..count).fold(vec![one.clone()], |row, _| next_row(&row, &one, &one));
        let mut sums = vec![W::default(); keep * (sides - 1) + 1];
        let mut below = W::default();
        for (t, equal) in self.weights.iter().enumerate().filter(|(_, equal)| !equal.is_zero()) {
            // `row[n]` is the weight of `n` dice falling below `t` and the others on it. No more
            // than `count - keep` may fall below.
            let mut row = vec![one.clone()];
            let mut none_above = Vec::new();
            for _ in 0..count {
                row = next_row(&row, equal, &below);
                row.truncate(count - keep + 1);
                none_above.push(W::sum(&row));
                machine.meter.spend(row.len() * row[0].cost(equal))?;
            }
            let term = |j: usize| choose[j].times(&none_above[count - j - 1]);
            let most_above = if t + 1 == sides { 0 } else { keep - 1 };
            let above = if most_above == 0 { &[] } else { &self.weights[t + 1..] };
            let above = Self { lowest: 0, weights: above.to_vec() };
            let mut excess = Run::certain(0, term(most_above));
            for j in (0..most_above).rev() {
                excess = excess.plus(&above, machine)?;
                excess.weights.insert(0, term(j));
            }
            sums[keep * t..]
                .iter_mut()
                .zip(&excess.weights)
                .for_each(|(sum, weight)| sum.add(weight));
            below.add(equal);
        }
        Ok(Self { lowest: keep as i64 * self.lowest, weights: sums })
    }
}

/// The sum of each `width` consecutive weights, in time that does not grow with the width.
///
/// A running sum would subtract. Cut into blocks of that width instead, each window is the end of
/// one block and the start of the next.
fn window_sums<W: Weight>(mut ends: Vec<W>, width: usize) -> Vec<W> {
    let mut sums = ends.clone();
    sums.resize(ends.len() + width - 1, W::default());
    for block in sums.chunks_mut(width) {
        for at in 1..block.len() {
            let (before, from) = block.split_at_mut(at);
            from[0].add(&before[at - 1]);
        }
    }
    for (block, later) in ends.chunks_mut(width).zip(sums[width - 1..].chunks_mut(width)) {
        for at in (1..block.len()).rev() {
            later[at].add(&block[at]);
            let (before, from) = block.split_at_mut(at);
            before[at - 1].add(&from[0]);
        }
    }
    sums
}
