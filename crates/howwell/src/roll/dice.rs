//! Where faces come from: our own dice, or the ones on the table.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use crate::machine::{Faces, Machine};
use crate::syntax::{Fallible, Fault};
use crate::{Error, ErrorKind, Needs, Number, Value, typed};

/// Fair dice. The same seed gives the same faces on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice seeded by the operating system.
    #[cfg(feature = "system-dice")]
    pub fn new() -> crate::Result<Self> {
        let mut entropy = [0; 32];
        getrandom::fill(&mut entropy).map_err(|cause| {
            Error::limit(format!("the system has no randomness to give: {cause}"))
        })?;
        Ok(Self::from_entropy(entropy))
    }

    /// Dice that can be replayed. The seed `42` of a request is `"42"` here.
    pub fn seeded(seed: &str) -> Self {
        Self::from_entropy(Sha256::digest(seed).into())
    }

    /// Dice seeded by the caller, who should use a secure source.
    pub fn from_entropy(entropy: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(entropy))
    }

    /// A face from 1 to `sides`, each exactly as likely as the next.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        // Lemire's method: the few draws that would favour some faces are thrown away.
        loop {
            let scaled = u64::from(self.0.next_u32()) * u64::from(sides);
            if scaled as u32 >= sides || scaled as u32 >= sides.wrapping_neg() % sides {
                return (scaled >> 32) as u32 + 1;
            }
        }
    }

    /// A seed that is short enough to type.
    pub(crate) fn fresh_seed(&mut self) -> String {
        format!("{:016x}", self.0.next_u64())
    }
}

pub(crate) trait FaceSource {
    /// The side that comes up, from 1.
    fn side(&mut self, machine: &Machine, faces: Faces) -> Fallible<u32>;
}

impl FaceSource for Dice {
    #[inline]
    fn side(&mut self, _: &Machine, faces: Faces) -> Fallible<u32> {
        Ok(self.roll(faces.sides))
    }
}

/// Sides that came up before.
impl FaceSource for std::slice::Iter<'_, u32> {
    fn side(&mut self, _: &Machine, faces: Faces) -> Fallible<u32> {
        self.next().copied().filter(|&side| side <= faces.sides).ok_or_else(|| ran_out(faces.sides))
    }
}

/// Faces as a person gave them.
pub(crate) struct Given<'a> {
    faces: &'a [Value],
    used: usize,
}

impl<'a> Given<'a> {
    pub fn new(faces: &'a [Value]) -> Self {
        Self { faces, used: 0 }
    }

    pub fn check_all_used(&self) -> Fallible<()> {
        let (given, used) = (self.faces.len(), self.used);
        if used < given {
            let dice = if used == 1 { "die" } else { "dice" };
            let error =
                Error::input(format!("this roll takes {used} {dice}, but was given {given}"));
            return Err(error
                .hint("give the faces in the order that the rule rolls them, and no others")
                .into());
        }
        Ok(())
    }
}

impl FaceSource for Given<'_> {
    fn side(&mut self, machine: &Machine, faces: Faces) -> Fallible<u32> {
        let face = self.faces.get(self.used).ok_or_else(|| ran_out(faces.sides))?;
        self.used += 1;
        let given = face.to_string();
        let (sides, shown) = (faces.sides, crate::error::shortened(&given));
        // For a die with faces of its own, text is what it shows, and a number is which side is up.
        if let (Some(own), Value::Text(_)) = (faces.own, face) {
            let text = typed::fold(&given);
            let text = if matches!(&*text, "+" | "-") { text + "1" } else { text };
            let text = text.parse::<Number>().map_or(text, |number| number.to_string());
            let written = || own.iter().map(|&face| machine.export(face).to_string());
            let side = written().position(|face| typed::fold(&face) == text);
            let lacking =
                || Error::input(format!("this die has no face `{shown}`")).suggest("", written());
            return Ok(side.ok_or_else(lacking)? as u32 + 1);
        }
        let side = match crate::number::plain(&given).trim().parse::<u32>().ok() {
            Some(0) if faces.own.is_none() && matches!(sides, 10 | 100 | 1000) => Some(sides),
            side => side,
        };
        side.filter(|side| (1..=sides).contains(side)).ok_or_else(|| {
            Error::input(format!("a d{sides} has no face `{shown}`"))
                .hint(match faces.own {
                    // Its 10 would pass for the 10 of a plain d10, so none of its faces is taken.
                    None if sides == 10
                        && side.is_some_and(|side| side < 100 && side % 10 == 0) =>
                    {
                        "give a tens die by its first figure: 7 for 70, 1 for 10, 0 for 00".into()
                    }
                    None => format!("its faces are 1 to {sides}"),
                    Some(_) => format!("give what it shows as text, or a side from 1 to {sides}"),
                })
                .into()
        })
    }
}

fn ran_out(sides: u32) -> Fault {
    let error = Error::new(
        ErrorKind::Dice,
        format!("the faces given ran out, and the rule rolls a d{sides} next"),
    );
    Error { needs: Some(Needs { sides }), ..error.hint("roll it, and add its face to the others") }
        .into()
}
