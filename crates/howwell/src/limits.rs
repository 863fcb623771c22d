//! The limits that keep any input from exhausting the host, and the budget that a caller can set.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// Bytes in one rule file.
pub const RULE_TEXT: usize = 1 << 20;
/// Files that one rule file may bring in, directly or not.
pub const FILES: usize = 64;
/// Brackets, blocks and operators inside one another.
pub const NESTING: usize = 200;
/// Calls inside one another. Functions that end by calling themselves or one another are a loop, and
/// do not count.
pub const CALL_DEPTH: usize = 200;
/// Names and intermediate values in one function.
pub const FUNCTION: usize = 2_000;
/// Turns of loops in one roll.
pub const TURNS: usize = 10_000_000;
/// Rounds that the solver follows a loop for while new states keep coming.
pub const ROUNDS: usize = 200_000;
/// Dice in one pool.
pub const POOL: usize = 10_000;
/// Dice in a pool whose odds need more than its sum.
pub const SORTED_POOL: usize = 1_000;
/// Dice in one roll of a move.
pub const DICE: usize = 1_000_000;
/// Sides of a die.
pub const SIDES: u32 = 1_000_000;
/// Items in a list.
pub const LIST: usize = 100_000;
/// Digits in a number's numerator or denominator.
pub const DIGITS: usize = 1_000;
/// Points in a sweep.
pub const SWEEP: usize = 10_000_000;
/// Points in a sweep that is answered all at once rather than streamed.
pub const GATHERED_SWEEP: usize = 250_000;
/// Moves in one comparison.
pub const SIDES_COMPARED: usize = 16;
/// Inputs of a move that is linted, those of its checks included.
pub const LINTED_INPUTS: usize = 100;
/// Plays in one tally.
pub const PLAYS: u64 = 1_000_000_000;
/// Events in the story of one roll; the rest are counted but not told.
pub const STORY: usize = 2_000;
/// Bytes in one request.
pub const REQUEST: usize = 2 << 20;

/// How long one question may take, where the host has a clock and sets no other limit.
pub const TIME: Duration = Duration::from_secs(60);

/// Refuses a request of this many bytes if it is past [`REQUEST`].
pub fn allow_request(bytes: usize) -> crate::Result<()> {
    if bytes > REQUEST {
        return Err(crate::Error::limit(format!(
            "a request may have at most {} MB",
            REQUEST >> 20
        )));
    }
    Ok(())
}

/// How much one question may spend.
///
/// This crate has no clock, so a time limit or a cancel button is a [`Budget::watch`].
#[derive(Clone)]
pub struct Budget {
    /// Bytes of states and chances that may be held at once.
    pub memory: usize,
    /// Steps of work, each a few nanoseconds.
    pub steps: u64,
    /// Called every millisecond or so of work. An error stops the work and becomes its answer.
    pub watch: Option<Watch>,
}

/// See [`Budget::watch`].
pub type Watch = Arc<dyn Fn(Progress) -> crate::Result<()> + Send + Sync>;

/// How much a question has spent so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Steps of work.
    pub steps: u64,
    /// Bytes held, roughly.
    pub memory: usize,
    /// Plays or points finished and wanted, where the total is known.
    pub done: Option<(u64, u64)>,
}

impl Budget {
    /// About as many steps as `time` allows. Work that is known to take more is refused at once.
    pub fn steps_in(time: Duration) -> u64 {
        (Self::default().steps as f64 * time.div_duration_f64(TIME)) as u64
    }
}

impl Default for Budget {
    /// One gigabyte, and about as much work as [`TIME`] allows.
    fn default() -> Self {
        Self { memory: 1 << 30, steps: 10_000_000_000, watch: None }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory)
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
