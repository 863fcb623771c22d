//! What can be read from dice or a list, each defined once as a fold over faces, highest first.
//!
//! A roll folds over the faces that fell. The solver takes the same step for every number of dice
//! that could show each face, so it never has to list whole rolls.

use std::ops::Range;

use super::{Machine, Val};
use crate::Error;
use crate::program::Hand;
use crate::syntax::Fallible;
use crate::syntax::ast::{Arithmetic, Comparison, Keep};

/// The argument that some take is a number of dice, or the other side of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Sum,
    SumHighest,
    SumLowest,
    NthHighest,
    NthLowest,
    Size,
    Count(Comparison),
    /// How many faces are shown by at least so many dice.
    Sets,
    LargestSet,
    BestSet,
    LongestRun,
    BestRun,
    /// All the faces, as a list.
    Sorted,
    /// Against the second hand, both sorted and paired by position.
    PairsWon,
}

/// Where the dice that show one face stand in a hand, counting from its highest kept die.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seen {
    pub above: usize,
    pub here: usize,
    pub size: usize,
}

/// A reading's value so far, and for a run its current worth and last face.
pub(crate) type Fold = [Val; 3];

impl Seen {
    /// The part of `here` dice, with `above` before them, that is among the `kept` places.
    #[inline]
    pub fn clipped(above: usize, here: usize, kept: &Range<usize>) -> Self {
        let clip = |place: usize| place.clamp(kept.start, kept.end) - kept.start;
        Self { above: clip(above), here: clip(above + here) - clip(above), size: kept.len() }
    }

    fn among(self, places: &Range<usize>) -> usize {
        Self::clipped(self.above, self.here, places).here
    }
}

impl Keep {
    /// The places, from the highest die, that remain of `size` dice.
    pub fn places(self, amount: usize, size: usize) -> Range<usize> {
        let amount = amount.min(size);
        match self {
            Keep::Highest => 0..amount,
            Keep::Lowest => size - amount..size,
            Keep::AllButHighest => amount..size,
            Keep::AllButLowest => 0..size - amount,
        }
    }
}

impl Reading {
    /// How much of a [`Fold`] this uses.
    pub fn width(self) -> usize {
        if matches!(self, Self::LongestRun | Self::BestRun) { 3 } else { 1 }
    }

    /// The places that this looks at, if it goes by place.
    pub fn places(self, arg: Val, size: usize) -> Option<Range<usize>> {
        let amount = arg.as_int().map_or(0, |amount| amount.clamp(0, size as i64 + 1) as usize);
        let one = |place: usize| if (1..=size).contains(&amount) { place - 1..place } else { 0..0 };
        match self {
            Self::Sum | Self::Sorted => Some(0..size),
            Self::SumHighest => Some(Keep::Highest.places(amount, size)),
            Self::SumLowest => Some(Keep::Lowest.places(amount, size)),
            Self::NthHighest => Some(one(amount)),
            Self::NthLowest => Some(one(size + 1 - amount)),
            _ => None,
        }
    }
}

impl Machine<'_> {
    /// A reading of a hand of `size` dice, before any is looked at.
    pub fn start(&mut self, reading: Reading, arg: Val, size: usize) -> Fallible<Fold> {
        use Reading::{NthHighest, NthLowest, Sets, Sorted, SumHighest, SumLowest};
        if matches!(reading, SumHighest | SumLowest | NthHighest | NthLowest | Sets) {
            self.whole(arg)?;
        }
        let first = match reading {
            Sorted => self.heap.list(&[])?,
            Reading::Size => Val::count(size),
            _ => Val::ZERO,
        };
        Ok([first, Val::ZERO, Val::NONE])
    }

    /// Takes in the dice that show `face`, of which there may be none.
    pub fn step(
        &mut self,
        (reading, arg): (Reading, Val),
        fold: &mut Fold,
        face: Val,
        seen: Seen,
        other: Seen,
    ) -> Fallible<()> {
        let [value, run, last] = fold;
        if seen.here == 0 {
            (*run, *last) = (Val::ZERO, Val::NONE);
            return Ok(());
        }
        let counted =
            reading.places(arg, seen.size).map_or(seen.here, |places| seen.among(&places));
        let (add, here) = (Arithmetic::Add, Val::count(counted));
        *value = match reading {
            _ if counted == 0 => *value,
            Reading::Sum | Reading::SumHighest | Reading::SumLowest => {
                let worth = self.arithmetic(Arithmetic::Multiply, face, here)?;
                self.arithmetic(add, *value, worth)?
            }
            Reading::NthHighest | Reading::NthLowest => face,
            Reading::Count(test) if !self.counts(test, face, arg)? => *value,
            Reading::Size => *value,
            Reading::Count(_) => self.arithmetic(add, *value, here)?,
            Reading::Sets if self.order(here, arg)?.is_lt() => *value,
            Reading::Sets => self.arithmetic(add, *value, 1.into())?,
            Reading::LargestSet => self.greater(*value, here)?,
            Reading::BestSet => {
                let worth = self.arithmetic(Arithmetic::Multiply, face, here)?;
                self.greater(*value, worth)?
            }
            Reading::LongestRun | Reading::BestRun => {
                let follows = self.arithmetic(add, face, 1.into())? == *last;
                let worth = if reading == Reading::BestRun { face } else { 1.into() };
                *run = self.arithmetic(add, if follows { *run } else { Val::ZERO }, worth)?;
                *last = face;
                self.greater(*value, *run)?
            }
            Reading::Sorted => {
                let mut faces = self.items(*value)?.to_vec();
                faces.resize(faces.len() + counted, face);
                self.list(&faces)?
            }
            Reading::PairsWon => {
                let lower = other.above + other.here..other.size;
                self.arithmetic(add, *value, Val::count(seen.among(&lower)))?
            }
        };
        Ok(())
    }

    /// Nothing passes a test against a value of another sort, such as `none`: the dice may be read
    /// before the rule has looked at what that value is.
    #[inline]
    pub fn counts(&self, test: Comparison, face: Val, against: Val) -> Fallible<bool> {
        let is_apt = match test {
            Comparison::Equal | Comparison::Unequal => true,
            Comparison::In => against.as_list().is_some(),
            _ => face.sort_of() == against.sort_of(),
        };
        Ok(is_apt && self.compare(test, face, against)?)
    }

    /// The position of the first of `faces` that passes a test.
    pub fn first_counted(
        &self,
        test: Comparison,
        faces: &[Val],
        against: Val,
    ) -> Fallible<Option<usize>> {
        for (at, &face) in faces.iter().enumerate() {
            if self.counts(test, face, against)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn greater(&self, a: Val, b: Val) -> Fallible<Val> {
        Ok(if self.order(a, b)?.is_lt() { b } else { a })
    }

    pub fn sort(&self, faces: &mut [Val]) {
        faces.sort_unstable_by(|&a, &b| self.merit(b, a));
    }

    /// Reads faces that are in hand, sorted highest first, as are the `others` that they may face.
    pub fn read(
        &mut self,
        reading: Reading,
        arg: Val,
        faces: &[Val],
        others: &[Val],
    ) -> Fallible<Val> {
        if reading == Reading::Sorted {
            return self.list(faces);
        }
        let mut fold = self.start(reading, arg, faces.len())?;
        let mut above = 0;
        for same in faces.chunk_by(|a, b| a == b) {
            let seen = Seen { above, here: same.len(), size: faces.len() };
            let not_lower = others.partition_point(|&other| self.merit(other, same[0]).is_ge());
            let other = Seen { above: not_lower, here: 0, size: others.len() };
            self.step((reading, arg), &mut fold, same[0], seen, other)?;
            above += same.len();
        }
        Ok(fold[0])
    }

    /// Reads a list, in any order.
    pub fn read_list(&mut self, reading: Reading, list: Val, arg: Val) -> Fallible<Val> {
        let mut faces = std::mem::take(&mut self.scratch);
        faces.clear();
        faces.extend_from_slice(self.items(list)?);
        if reading == Reading::Size {
            let size = Val::count(faces.len());
            self.scratch = faces;
            return Ok(size);
        }
        self.meter.spend(4 * faces.len())?;
        if !matches!(reading, Reading::Sum | Reading::Count(_)) {
            self.sort(&mut faces);
        }
        let mut others =
            if reading == Reading::PairsWon { self.items(arg)?.to_vec() } else { Vec::new() };
        self.sort(&mut others);
        let value = self.read(reading, arg, &faces, &others);
        self.scratch = faces;
        value
    }

    /// The places that a hand of `size` dice keeps.
    pub fn kept(&self, hand: &Hand, args: &[Val], size: usize) -> Fallible<Range<usize>> {
        hand.keep
            .map_or(Ok(0..size), |(keep, at)| Ok(keep.places(self.dice_count(args[at])?, size)))
    }

    /// A number of dice to roll or keep. Fewer than none is none.
    pub fn dice_count(&self, count: Val) -> Fallible<usize> {
        let count = self.whole(count)?.max(0);
        usize::try_from(count).ok().filter(|&count| count <= crate::limits::POOL).ok_or_else(|| {
            let most = crate::limits::POOL;
            Error::limit(format!("a pool may have at most {most} dice, and this has {count}"))
                .into()
        })
    }
}
