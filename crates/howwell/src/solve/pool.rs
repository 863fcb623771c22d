//! The chances of a pool's readings, face by face and not roll by roll.
//!
//! Going from the highest face down, a state is how many dice of each kind are still unplaced, and
//! each reading so far. (Albert Julius Liu, "Icepool", AIIDE 2022.)

use std::ops::Range;

use super::front::States;
use super::{Chances, ESTIMATE_IT, Solver, Weight, sums};
use crate::machine::{Fold, Reading, Seen, Val};
use crate::program::{Pool, PoolDie};
use crate::syntax::Fallible;
use crate::{Error, limits};

/// So many of one die, with its faces highest first.
pub(super) struct Dice<W> {
    hand: usize,
    pub count: usize,
    pub die: Chances<W>,
}

/// A reading that is needed, and where its fold is in a state.
struct Wanted {
    nth: usize,
    hand: usize,
    reading: (Reading, Val),
    fold: Range<usize>,
}

impl<W: Weight> Solver<'_, '_, W> {
    pub(super) fn pool(&mut self, pool: &Pool, args: &[Val]) -> Fallible<Chances<W>> {
        let (mut groups, mut kept) = (Vec::new(), Vec::new());
        // The chances that every die so far is accounted for, and that one is in a tail.
        let (mut whole, mut rest) = (W::from(1), None::<W>);
        for (hand, dice) in pool.hands.iter().enumerate() {
            let mut size = 0;
            for group in &dice.groups {
                let count = self.machine.dice_count(args[group.count])?;
                size += count;
                let die = match &group.die {
                    _ if count == 0 => continue,
                    PoolDie::Faces(at) => self.die(args[*at])?,
                    PoolDie::Call(callee, passed) => {
                        Chances::clone(&*self.call(*callee, &args[passed.clone()])?)
                    }
                };
                let (tail, mut faces): (Vec<_>, Vec<_>) =
                    die.values.into_iter().zip(die.weights).partition(|(v, _)| *v == Val::REST);
                faces.sort_unstable_by(|a, b| self.machine.merit(b.0, a.0));
                let (values, weights): (Vec<Val>, Vec<W>) = faces.into_iter().unzip();
                for (_, tail) in std::iter::repeat_n(&tail, count).flatten() {
                    rest.get_or_insert_default().add_product(&whole, tail);
                    whole.scale(&W::sum(&weights));
                }
                groups.push(Dice {
                    hand,
                    count,
                    die: Chances { values, weights, total: die.total },
                });
            }
            kept.push(self.machine.kept(dice, args, size)?);
        }

        let mut width = groups.len();
        let wanted = pool.reads.iter().enumerate().filter_map(|(nth, read)| {
            let reading = (read.reading?, read.arg.map_or(Val::NONE, |at| args[at]));
            width += reading.0.width();
            Some(Wanted { nth, hand: read.hand, reading, fold: width - reading.0.width()..width })
        });
        let wanted: Vec<Wanted> = wanted.collect();
        let outcomes = match self.summed(&groups, &kept, &wanted)? {
            Some(sums) => sums,
            None => self.face_by_face(&mut groups, &kept, &wanted)?,
        };

        let mut merged = States::<W>::default();
        let mut readings = vec![Val::NONE; pool.reads.len()];
        for (values, weight) in outcomes.values.chunks(wanted.len().max(1)).zip(&outcomes.weights) {
            wanted.iter().zip(values).for_each(|(wanted, &value)| readings[wanted.nth] = value);
            merged.weight(&[self.machine.list(&readings)?]).add(weight);
        }
        rest.iter().for_each(|rest| merged.weight(&[Val::REST]).add(rest));
        let mut total = W::from(1);
        groups.iter().for_each(|dice| (0..dice.count).for_each(|_| total.scale(&dice.die.total)));
        Ok(Chances::new(merged.iter().map(|(value, _)| value[0]).collect(), merged.weights, total))
    }

    /// If all that is wanted is one sum, convolution finds it sooner.
    fn summed(
        &mut self,
        groups: &[Dice<W>],
        kept: &[Range<usize>],
        wanted: &[Wanted],
    ) -> Fallible<Option<Outcomes<W>>> {
        let ([kept], [Wanted { reading: (reading, arg), .. }]) = (kept, wanted) else {
            return Ok(None);
        };
        self.machine.start(*reading, *arg, kept.len())?;
        let Some(places) = reading.places(*arg, kept.len()).filter(|_| *reading != Reading::Sorted)
        else {
            return Ok(None);
        };
        sums::sum(groups, kept.start + places.start..kept.start + places.end, self.machine)
    }

    fn face_by_face(
        &mut self,
        groups: &mut [Dice<W>],
        kept: &[Range<usize>],
        wanted: &[Wanted],
    ) -> Fallible<Outcomes<W>> {
        let size: usize = groups.iter().map(|dice| dice.count).sum();
        allow_sorting(size)?;
        self.allow_listing(groups, kept, wanted)?;
        if kept.iter().map(Range::len).sum::<usize>() == size {
            groups.iter_mut().try_for_each(|dice| self.merge_alike(&mut dice.die, wanted))?;
        }
        let mut faces: Vec<Val> =
            groups.iter().flat_map(|dice| &dice.die.values).copied().collect();
        self.machine.sort(&mut faces);
        faces.dedup();

        let mut start: Vec<Val> = groups.iter().map(|dice| Val::count(dice.count)).collect();
        for &Wanted { hand, reading: (reading, arg), ref fold, .. } in wanted {
            start.extend(&self.machine.start(reading, arg, kept[hand].len())?[..fold.len()]);
        }
        let (mut states, mut next) = (States::<W>::default(), States::default());
        if groups.iter().all(|dice| !dice.die.values.is_empty()) {
            states.weight(&start).add(&1.into());
        }
        let mut unseen: Vec<Vec<W>> =
            groups.iter().map(|dice| sums_from_lowest(&dice.die)).collect();
        let lowest_first: Vec<Val> = faces.iter().rev().copied().collect();
        let lowest_counted = wanted.iter().map(|wanted| match wanted.reading {
            (Reading::Count(test), against) => {
                self.machine.first_counted(test, &lowest_first, against)
            }
            _ => Ok(None),
        });
        let lowest_counted: Vec<Option<usize>> = lowest_counted.collect::<Fallible<_>>()?;
        for (at, &face) in faces.iter().enumerate() {
            let ways =
                groups.iter().zip(&mut unseen).map(|(dice, unseen)| Ways::of(dice, face, unseen));
            let can_count =
                |nth: usize| lowest_counted[nth].is_some_and(|up| up < faces.len() - at);
            let settled_at = settled_at(kept, wanted, can_count);
            let step = Step { face, ways: ways.collect(), settled_at, groups, kept, wanted };
            self.machine.meter.spend(16 + size * size)?;
            for (state, weight) in states.iter() {
                self.place(&step, state, weight, &mut next)?;
                self.machine.fits(states.bytes() + next.bytes())?;
            }
            std::mem::swap(&mut states, &mut next);
            next.clear();
        }
        let values = states
            .iter()
            .flat_map(|(state, _)| wanted.iter().map(|wanted| state[wanted.fold.start]));
        Ok(Outcomes { values: values.collect(), weights: states.weights })
    }

    /// Refuses at once to list more sorted rolls than there is room for.
    fn allow_listing(
        &mut self,
        groups: &[Dice<W>],
        kept: &[Range<usize>],
        wanted: &[Wanted],
    ) -> Fallible<()> {
        for &Wanted { hand, .. } in wanted.iter().filter(|it| it.reading.0 == Reading::Sorted) {
            // The rolls of a mixed pool have no simple count, and are left to the budget.
            let mut kinds = groups.iter().filter(|dice| dice.hand == hand);
            let (Some(dice), None) = (kinds.next(), kinds.next()) else { continue };
            let (size, sides) = (kept[hand].len(), dice.die.values.len());
            let rolls: f64 = (0..size).map(|nth| (sides + nth) as f64 / (1 + nth) as f64).product();
            self.machine.fits((rolls * (100 + 16 * size) as f64) as usize).map_err(|fault| {
                fault.hint(
                    "these dice are used as a list, so every sorted roll must be tried: read them \
                     with `count`, `highest` and the like, or score each as in `sum(9 of points(d10))`",
                )
            })?;
        }
        Ok(())
    }

    /// Where only counts are read, faces that pass the same tests are as one.
    fn merge_alike(&mut self, die: &mut Chances<W>, wanted: &[Wanted]) -> Fallible<()> {
        let mut classes = States::<W>::default();
        let mut firsts = Vec::new();
        for (face, weight) in die.iter() {
            let mut passes = Vec::new();
            for wanted in wanted {
                match wanted.reading {
                    (Reading::Count(test), against) => {
                        passes.push(self.machine.counts(test, face, against)?.into())
                    }
                    (Reading::Size, _) => {}
                    _ => return Ok(()),
                }
            }
            classes.weight(&passes).add(weight);
            firsts.resize(classes.weights.len(), face);
        }
        (die.values, die.weights) = (firsts, classes.weights);
        Ok(())
    }

    /// Follows one state through every number of its unplaced dice that could show this face.
    fn place(
        &mut self,
        step: &Step<W>,
        state: &[Val],
        weight: &W,
        next: &mut States<W>,
    ) -> Fallible<()> {
        let unplaced = |nth: usize| state[nth].as_int().unwrap_or_default() as usize;
        let choices = |nth: usize| match &step.ways[nth] {
            Ways { table: None, .. } => 0..=0,
            Ways { is_last, .. } => (if *is_last { unplaced(nth) } else { 0 })..=unplaced(nth),
        };
        let mut showing: Vec<usize> =
            (0..step.groups.len()).map(|nth| *choices(nth).start()).collect();
        let mut after = state.to_vec();
        let mut above = [0; 2];
        step.groups
            .iter()
            .enumerate()
            .for_each(|(nth, dice)| above[dice.hand] += dice.count - unplaced(nth));
        if above[0] >= step.settled_at[0] && above[1] >= step.settled_at[1] {
            let mut weight = weight.clone();
            for (nth, ways) in step.ways.iter().enumerate() {
                weight.scale(&ways.anyhow[unplaced(nth)]);
                after[nth] = Val::ZERO;
            }
            next.weight(&after).add(&weight);
            return self.machine.meter.spend(16 + weight.cost(&weight));
        }
        loop {
            let mut weight = weight.clone();
            let mut here = [0; 2];
            for (nth, dice) in step.groups.iter().enumerate() {
                after[nth] = Val::count(unplaced(nth) - showing[nth]);
                here[dice.hand] += showing[nth];
                step.ways[nth]
                    .table
                    .iter()
                    .for_each(|table| weight.scale(&table[unplaced(nth)][showing[nth]]));
            }
            let seen = |hand: usize| {
                step.kept
                    .get(hand)
                    .map_or_else(Seen::default, |kept| Seen::clipped(above[hand], here[hand], kept))
            };
            for Wanted { hand, reading, fold: slots, .. } in step.wanted {
                let mut fold: Fold = [Val::NONE; 3];
                fold[..slots.len()].copy_from_slice(&state[slots.clone()]);
                self.machine.step(*reading, &mut fold, step.face, seen(*hand), seen(1 - hand))?;
                after[slots.clone()].copy_from_slice(&fold[..slots.len()]);
            }
            self.machine.meter.spend(16 + weight.cost(&weight))?;
            next.weight(&after).add(&weight);

            let Some(nth) = (0..showing.len()).find(|&nth| showing[nth] < *choices(nth).end())
            else {
                return Ok(());
            };
            showing[nth] += 1;
            (0..nth).for_each(|earlier| showing[earlier] = *choices(earlier).start());
        }
    }
}

/// For each hand, how many dice must be placed for the faces that are left to change no reading of it.
/// `can_count` says whether any of those faces passes the test of the count at a place in `wanted`.
fn settled_at(
    kept: &[Range<usize>],
    wanted: &[Wanted],
    can_count: impl Fn(usize) -> bool,
) -> [usize; 2] {
    let mut settled_at = [0; 2];
    for (nth, &Wanted { hand, reading: (reading, arg), .. }) in wanted.iter().enumerate() {
        let needed = match reading {
            Reading::Size => 0,
            Reading::PairsWon => return [usize::MAX; 2],
            Reading::Count(_) if !can_count(nth) => 0,
            _ => reading
                .places(arg, kept[hand].len())
                .map_or(kept[hand].end, |places| kept[hand].start + places.end),
        };
        settled_at[hand] = settled_at[hand].max(needed);
    }
    settled_at
}

/// For each of a die's faces from the lowest, the weight of it and all below it.
fn sums_from_lowest<W: Weight>(die: &Chances<W>) -> Vec<W> {
    let mut sum = W::default();
    let add = |weight| {
        sum.add(weight);
        sum.clone()
    };
    die.weights.iter().rev().map(add).collect()
}

/// For each outcome, the wanted readings in order, and its weight.
pub(super) struct Outcomes<W> {
    pub values: Vec<Val>,
    pub weights: Vec<W>,
}

struct Step<'a, W> {
    face: Val,
    ways: Vec<Ways<W>>,
    settled_at: [usize; 2],
    groups: &'a [Dice<W>],
    kept: &'a [Range<usize>],
    wanted: &'a [Wanted],
}

/// How one kind of die can show the face in hand.
struct Ways<W> {
    /// `table[n][k]` is the weight of some `k` of `n` dice showing it: Pascal's triangle, weighted.
    /// Absent if the die lacks the face.
    table: Option<Vec<Vec<W>>>,
    /// `anyhow[n]` is the weight of `n` dice showing this face or lower ones.
    anyhow: Vec<W>,
    /// Whether it has no lower face, so that all its unplaced dice show this one.
    is_last: bool,
}

impl<W: Weight> Ways<W> {
    /// `unseen` is what is left of [`sums_from_lowest`] for the die, and loses this face.
    fn of(dice: &Dice<W>, face: Val, unseen: &mut Vec<W>) -> Self {
        let passed = dice.die.values.len() - unseen.len();
        let (one, left) = (W::from(1), &dice.die.weights[passed..]);
        let has_face = dice.die.values.get(passed) == Some(&face);
        let any = if has_face { unseen.pop() } else { unseen.last().cloned() }.unwrap_or_default();
        let rows = std::iter::successors(Some(vec![one.clone()]), |row| {
            Some(sums::next_row(row, &one, &left[0]))
        });
        Self {
            table: has_face.then(|| rows.take(dice.count + 1).collect()),
            anyhow: std::iter::successors(Some(one.clone()), |power| Some(power.times(&any)))
                .take(dice.count + 1)
                .collect(),
            is_last: left.len() == 1,
        }
    }
}

/// Past this, the numbers of ways to choose dice do not fit in a float.
pub(super) fn allow_sorting(size: usize) -> Fallible<()> {
    if size > limits::SORTED_POOL {
        let most = limits::SORTED_POOL;
        let message = format!("odds can sort or count at most {most} dice, and this has {size}");
        return Err(Error::limit(message).hint(ESTIMATE_IT).into());
    }
    Ok(())
}
