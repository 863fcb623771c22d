//! The dice that a resolution table is for, and whether it wants them low or high.

use howwell::{Number, Result};

use crate::caption::{self, Caption};
use crate::cell::Cell;
use crate::levels;

/// A d100 table goes higher than this.
const SMALL: i64 = 20;
/// Bounds the work of counting the ways that dice can fall. It allows 100d10.
const MOST_ROLLS: f64 = 1e101;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    count: i64,
    sides: i64,
    pub high_is_good: bool,
}

impl Dice {
    const PERCENTILE: Self = Self { count: 1, sides: 100, high_is_good: false };

    /// What the words around a table name, or else a d100 rolled low. Where the cells would be
    /// misread for want of such words, that is an error.
    pub fn of(caption: &Caption, cells: &[&Cell]) -> Result<Self> {
        let filled = || cells.iter().filter(|cell| !is_blank(cell));
        let (named, is_low) = (caption.dice, caption.says_low);
        let is_high = caption.says_high || filled().all(|cell| cell.text.ends_with('+'));
        let is_small = |cell: &&Cell| levels::span(&cell.text).is_some_and(|(_, top)| top <= SMALL);
        let doubt = match named {
            None if filled().all(is_small) => {
                format!("no roll in the table is above {SMALL}, so it may not be for a d100")
            }
            None if is_low && is_high => {
                "it is not clear whether the d100 should be low or high".into()
            }
            Some(dice) if is_low == is_high && (is_low || dice != Self::PERCENTILE) => {
                format!("it is not clear whether the {} should be low or high", dice.name())
            }
            _ => return Ok(Self { high_is_good: is_high, ..named.unwrap_or(Self::PERCENTILE) }),
        };
        Err(caption::doubt(doubt))
    }

    /// Dice such as `2d6`. A d66 is none: it is two d6 read as digits.
    pub fn named(word: &str) -> Option<Self> {
        let (count, sides) = word.split_once('d')?;
        let count: u8 = if count.is_empty() { 1 } else { count.parse().ok()? };
        let sides: u16 = sides.parse().ok()?;
        let dice = Self { count: count.into(), sides: sides.into(), high_is_good: false };
        let is_countable = f64::from(sides).powi(count.into()) < MOST_ROLLS;
        (count > 0 && sides > 1 && is_countable && !matches!(sides, 66 | 666)).then_some(dice)
    }

    /// As a rule writes them.
    pub fn name(self) -> String {
        let count = if self.count > 1 { self.count.to_string() } else { String::new() };
        format!("{count}d{}", self.sides)
    }

    /// Which end of a grade's rolls its cell has.
    pub fn end(self) -> &'static str {
        if self.high_is_good { "lowest" } else { "highest" }
    }

    /// How many totals there are.
    pub fn totals(self) -> i64 {
        self.count * (self.sides - 1) + 1
    }

    /// The least [reach](Self::reach) that takes in nine rolls of ten.
    pub fn nearly_all(self) -> i64 {
        // The ways to roll each total or less. Floats are exact for any handful of dice.
        let sides = self.sides as usize;
        let mut within = vec![1.0_f64];
        for _ in 0..self.count {
            let up_to = |total: usize| within[total.min(within.len() - 1)];
            let ways = (0..within.len() + sides - 1)
                .map(|total| up_to(total) - total.checked_sub(sides).map_or(0.0, up_to));
            let running = ways.scan(0.0, |sum, ways| {
                *sum += ways;
                Some(*sum)
            });
            within = running.collect();
        }
        let all = within[within.len() - 1];
        within.iter().take_while(|&&ways| 10.0 * ways < 9.0 * all).count() as i64 + 1
    }

    /// How many totals are `roll` or better. Counting so makes high and low tables alike.
    pub fn reach(self, roll: i64) -> i64 {
        if self.high_is_good { self.count * self.sides + 1 - roll } else { roll + 1 - self.count }
    }

    /// The roll that has this [reach](Self::reach).
    pub fn roll(self, reach: i64) -> i64 {
        if self.high_is_good { self.count * self.sides + 1 - reach } else { reach - 1 + self.count }
    }

    /// Faces that add up to `total`.
    pub fn faces(self, total: i64) -> String {
        let faces = (0..self.count).map(|nth| ((total + nth) / self.count).to_string());
        faces.collect::<Vec<_>>().join(", ")
    }

    /// The reach of `28`, `28%`, `28+` or the band `16-28`; or 0 for a grade that no roll earns.
    pub fn read(self, cell: &Cell) -> Result<i64> {
        if is_blank(cell) {
            return Ok(0);
        }
        let is_wrong_way = cell.text.ends_with('+') && !self.high_is_good;
        match levels::span(cell.text.trim_end_matches('%')).filter(|_| !is_wrong_way) {
            Some((0, 0)) => Ok(0),
            Some((low @ 0.., high)) => Ok(self.reach(if self.high_is_good { low } else { high })),
            _ => {
                let is_share = cell.number().is_some_and(|n| Number::default() < n && n < 1.into());
                let hint = if is_share {
                    "write a chance as a percentage".into()
                } else {
                    format!("write the {} roll that earns the grade, or 0", self.end())
                };
                Err(cell.error(&format!("is not a roll of a {}", self.name())).hint(hint))
            }
        }
    }

    /// Refuses a cell that these dice cannot roll, which suggests that the table is for others.
    pub fn check(self, cell: &Cell) -> Result<()> {
        let (least, most) = (self.count, self.count * self.sides);
        match levels::span(cell.text.trim_end_matches('%')) {
            Some((low, high)) if high != 0 && (low < least || high > most) => {
                let hint = format!(
                    "write {least} to {most}, or 0 if no roll earns the grade; or name other dice in a title"
                );
                Err(cell.error(&format!("is not a roll of a {}", self.name())).hint(hint))
            }
            _ => Ok(()),
        }
    }
}

fn is_blank(cell: &Cell) -> bool {
    matches!(&cell.text[..], "" | "-")
}
