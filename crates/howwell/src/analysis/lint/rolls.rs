//! Rolls a move at one setting in every way that its dice can fall, or else in a sample of them.

use crate::machine::{Faces, Machine, Val};
use crate::program::FunctionId;
use crate::roll::{FaceSource, Roller};
use crate::syntax::{Fallible, Span};
use crate::{Dice, ErrorKind};

/// Enough for four d6, or a d1000.
const MOST_WAYS: u64 = 1_296;
/// Dice with one side add no ways, but must not be counted through for ever.
const MOST_DICE: usize = 64;
const SAMPLE: usize = 16;

/// One way that the dice fell.
pub(super) struct Roll<'r> {
    pub faces: &'r [u32],
    /// There are this many ways as likely as it, if every roll is being tried.
    pub ways: Option<u64>,
    /// The lines of `when`s that were chosen.
    pub lines: &'r [Span],
    pub result: Fallible<Val>,
}

/// A source of faces that counts through every roll like an odometer, or draws them at random.
pub(super) struct Rolls {
    faces: Vec<u32>,
    sides: Vec<u32>,
    lines: Vec<Span>,
    dice: Dice,
    is_sampling: bool,
}

impl FaceSource for Rolls {
    fn side(&mut self, _: &Machine, faces: Faces) -> Fallible<u32> {
        let nth = self.sides.len();
        self.sides.push(faces.sides);
        if nth == self.faces.len() {
            // Low faces for ever might never end the roll.
            self.is_sampling = self.is_sampling || nth >= MOST_DICE || self.ways() > MOST_WAYS;
            self.faces.push(if self.is_sampling { self.dice.roll(faces.sides) } else { 1 });
        }
        Ok(self.faces[nth])
    }
}

impl Rolls {
    pub fn new() -> Self {
        let (faces, sides, lines) = Default::default();
        Self { faces, sides, lines, dice: Dice::seeded("lint"), is_sampling: false }
    }

    /// Hands each roll to `see`, and says whether that was every one. A limit cuts it short.
    pub fn each(
        &mut self,
        machine: &mut Machine,
        id: FunctionId,
        args: &[Val],
        mut see: impl FnMut(&Machine, Roll),
    ) -> bool {
        self.faces.clear();
        self.is_sampling = false;
        let (mut lines, mut sampled) = (std::mem::take(&mut self.lines), 0);
        let is_every = loop {
            lines.clear();
            self.sides.clear();
            let result = Roller::new(self, None).tracing(&mut lines).roll(machine, id, args);
            let is_over =
                result.as_ref().is_err_and(|fault| fault.error().kind == ErrorKind::Limit);
            let ways = (!self.is_sampling).then(|| self.ways());
            see(machine, Roll { faces: &self.faces, ways, lines: &lines, result });
            if self.is_sampling {
                sampled += 1;
                self.faces.clear();
            }
            if is_over || sampled == SAMPLE {
                break false;
            }
            if !self.is_sampling && !self.advance() {
                break true;
            }
        };
        self.lines = lines;
        is_every
    }

    fn ways(&self) -> u64 {
        self.sides.iter().fold(1, |ways, &sides| ways.saturating_mul(sides.into()))
    }

    /// Turns the last die that has a face to go, and forgets those after it.
    fn advance(&mut self) -> bool {
        let turned = self.faces.iter().zip(&self.sides).rposition(|(face, sides)| face < sides);
        turned.is_some_and(|at| {
            self.faces.truncate(at + 1);
            self.faces[at] += 1;
            true
        })
    }
}
