//! Follows one branch of a program: a roll.

mod bands;
mod dice;
mod story;
mod tree;

pub(crate) use bands::Bands;
pub use dice::Dice;
pub(crate) use dice::{FaceSource, Given};
pub(crate) use story::{Story, named};
pub(crate) use tree::Tree;

use crate::machine::{Driver, Machine, Reading, Val};
use crate::program::{FunctionId, Pool, PoolDie};
use crate::syntax::ast::Piece;
use crate::syntax::{Fallible, Span};
use crate::{Error, limits};

/// Rolls a function's dice, and tells the story if anyone is listening.
pub(crate) struct Roller<'r, 'b> {
    source: &'r mut dyn FaceSource,
    story: Option<&'r mut Story<'b>>,
    /// Gathers the lines of `when`s that are chosen.
    lines: Option<&'r mut Vec<Span>>,
    rolled: usize,
}

impl<'r, 'b> Roller<'r, 'b> {
    pub fn new(source: &'r mut dyn FaceSource, story: Option<&'r mut Story<'b>>) -> Self {
        Self { source, story, lines: None, rolled: 0 }
    }

    pub fn tracing(self, lines: &'r mut Vec<Span>) -> Self {
        Self { lines: Some(lines), ..self }
    }

    pub fn roll(mut self, machine: &mut Machine, id: FunctionId, args: &[Val]) -> Fallible<Val> {
        machine.aside(|machine| machine.call(&mut self, &machine.program.codes, id, args))
    }

    fn rolled_so_far(&self) -> usize {
        self.story.as_ref().map_or(0, |story| story.dice.len())
    }

    /// Marks the dice that a pool passed over: those not kept, and those that no reading looks at
    /// when some pick by place.
    fn mark_dropped(
        &mut self,
        machine: &Machine,
        pool: &Pool,
        args: &[Val],
        nth: usize,
        hand: &Rolled,
    ) {
        let Some(story) = &mut self.story else { return };
        let readings = pool.reads.iter().filter(|read| read.hand == nth);
        let readings = readings
            .filter_map(|read| Some((read.reading?, read.arg.map_or(Val::NONE, |at| args[at]))));
        let picks = readings.clone().any(|(reading, arg)| reading.places(arg, 0).is_some());
        for (place, (face, dice)) in hand.dice.iter().enumerate() {
            let is_read = |(reading, arg): (Reading, Val)| match (
                reading.places(arg, hand.kept.len()),
                reading,
            ) {
                (Some(places), _) => places.contains(&(place - hand.kept.start)),
                (None, Reading::Count(test)) => machine.counts(test, *face, arg).unwrap_or(true),
                (None, _) => reading != Reading::Size,
            };
            if !hand.kept.contains(&place) || (picks && !readings.clone().any(is_read)) {
                story.dice[dice.clone()].iter_mut().for_each(|die| die.dropped = true);
            }
        }
    }
}

/// A hand as it fell: each die's value, highest first, with its places among the story's dice.
struct Rolled {
    dice: Vec<(Val, std::ops::Range<usize>)>,
    kept: std::ops::Range<usize>,
}

impl Driver for Roller<'_, '_> {
    fn die(&mut self, machine: &mut Machine, die: Val) -> Fallible<Val> {
        self.rolled += 1;
        if self.rolled > limits::DICE {
            let error = Error::limit(format!("one roll may use at most {} dice", limits::DICE));
            return Err(error.hint("check that its loops and explosions can end").into());
        }
        let faces = machine.faces(die)?;
        let side = self.source.side(machine, faces)?;
        if let Some(story) = &mut self.story {
            story.die(machine, faces, side);
        }
        Ok(faces.shown(side))
    }

    fn pool(&mut self, machine: &mut Machine, pool: &Pool, args: &[Val]) -> Fallible<Val> {
        let mut hands = [Vec::new(), Vec::new()];
        for (nth, hand) in pool.hands.iter().enumerate() {
            self.story.iter_mut().for_each(|story| story.open_pools += 1);
            let mut dice = Vec::new();
            for group in &hand.groups {
                let count = machine.dice_count(args[group.count])?;
                machine.meter.spend(8 * count)?;
                for _ in 0..count {
                    let first = self.rolled_so_far();
                    let face = match &group.die {
                        PoolDie::Faces(at) => self.die(machine, args[*at])?,
                        PoolDie::Call(id, passed) => machine.call(
                            self,
                            &machine.program.codes,
                            *id,
                            &args[passed.clone()],
                        )?,
                    };
                    dice.push((face, first..self.rolled_so_far()));
                }
            }
            dice.sort_by(|a, b| machine.merit(b.0, a.0));
            let rolled = Rolled { kept: machine.kept(hand, args, dice.len())?, dice };
            self.mark_dropped(machine, pool, args, nth, &rolled);
            self.story.iter_mut().for_each(|story| story.close_pool());
            hands[nth] = rolled.dice[rolled.kept].iter().map(|&(face, _)| face).collect();
        }
        let readings = pool.reads.iter().map(|read| {
            let arg = read.arg.map_or(Val::NONE, |at| args[at]);
            read.reading.map_or(Ok(Val::NONE), |reading| {
                machine.read(reading, arg, &hands[read.hand], &hands[1 - read.hand])
            })
        });
        let readings: Vec<Val> = readings.collect::<Fallible<_>>()?;
        machine.list(&readings)
    }

    fn gm(&mut self, machine: &Machine, question: Val) -> bool {
        self.story.iter_mut().for_each(|story| story.questions.push(question));
        machine.gm
    }

    fn note(&mut self, machine: &Machine, pieces: &[Piece], values: &[Val]) {
        self.story.iter_mut().for_each(|story| story.note(machine, pieces, values));
    }

    fn chosen(&mut self, line: Span) {
        self.lines.iter_mut().for_each(|lines| lines.push(line));
    }

    #[inline]
    fn enter(&mut self, machine: &Machine, id: FunctionId, args: &[Val]) {
        self.story.iter_mut().for_each(|story| story.enter(machine, id, args));
    }

    #[inline]
    fn leave(&mut self, machine: &mut Machine, id: FunctionId, result: Val) {
        self.story.iter_mut().for_each(|story| story.leave(machine, id, result));
    }
}
