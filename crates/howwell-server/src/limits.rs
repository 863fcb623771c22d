//! What the server will spend on one request, one link and one game.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::failure::{Failure, Result};
use crate::lock;

/// Bytes in a request to a game. Only requests that may hold rule text get the engine's limit.
pub const GAME_BODY: usize = 64 << 10;
/// How long a request's headers may take to arrive, and then its body.
pub const ARRIVAL_TIME: Duration = Duration::from_secs(30);
/// Connections that are open at once.
pub const CONNECTIONS: u64 = 4_000;
/// Those of them from one address on another machine.
pub const MACHINE_CONNECTIONS: usize = 1_000;
/// How long a roll in a game may take.
pub const ROLL_TIME: Duration = Duration::from_secs(1);
/// How long a question is tried before it joins the queue of heavy ones.
pub const BRIEF_TIME: Duration = Duration::from_millis(50);
/// How long a heavy question may take.
pub const SOLVE_TIME: Duration = Duration::from_secs(5);
/// Bytes that one question may hold.
pub const SOLVE_MEMORY: usize = 256 << 20;
/// Heavy questions that may wait their turn.
pub const SOLVE_QUEUE: usize = 8;
/// Other questions that may wait their turn.
pub const BRIEF_QUEUE: usize = 1_000;
/// Characters in a name or a `request_id`.
pub const NAME: usize = 200;
/// Characters in the reason for a correction.
pub const NOTE: usize = 1_000;
/// Bytes in one entry of a game's log.
pub const ENTRY: usize = 256 << 10;
/// Characters in a game.
pub const CHARACTERS: usize = 200;
/// Saved abilities of a character.
pub const ABILITIES: usize = 100;
/// Bytes in a saved ability.
pub const ABILITY: usize = 2 << 10;
/// Live connections to a game, for the GM and for the players.
pub const WATCHERS: usize = 250;
/// Entries in a page of the log.
pub const PAGE: usize = 200;
/// Changes to a game through one link.
pub const CHANGES: Rate = Rate { burst: 1_000.0, per_second: 100.0 };
/// Stateless calls from one address on another machine.
pub const CALLS: Rate = Rate { burst: 2_000.0, per_second: 500.0 };

/// How often something may be done.
#[derive(Clone, Copy)]
pub struct Rate {
    burst: f64,
    per_second: f64,
}

/// A token bucket for each caller.
pub struct Throttle<K> {
    rate: Rate,
    spent: Mutex<HashMap<K, (f64, Instant)>>,
}

impl<K: Eq + Hash> Throttle<K> {
    pub fn new(rate: Rate) -> Self {
        Self { rate, spent: Mutex::default() }
    }

    pub fn admit(&self, caller: K, now: Instant) -> Result<()> {
        let Rate { burst, per_second } = self.rate;
        let owed = |(spent, at): (f64, Instant)| {
            (spent - now.saturating_duration_since(at).as_secs_f64() * per_second).max(0.0)
        };
        let mut spent = lock(&self.spent);
        if spent.len() == spent.capacity() {
            spent.retain(|_, bucket| owed(*bucket) > 0.0);
        }
        let bucket = spent.entry(caller).or_insert((0.0, now));
        let owing = owed(*bucket) + 1.0;
        if owing > burst {
            let limit = format!("the limit is {burst} at once, then {per_second} a second");
            return Err(Failure::busy(format!("too many requests: {limit}")));
        }
        *bucket = (owing, now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_admitted_and_then_the_steady_rate() {
        let throttle = Throttle::new(Rate { burst: 100.0, per_second: 10.0 });
        let start = Instant::now();
        let admitted = |who, at| (0..200).filter(|_| throttle.admit(who, at).is_ok()).count();
        assert_eq!(admitted("one", start), 100);
        assert_eq!(admitted("another", start), 100);
        assert_eq!(admitted("one", start + Duration::from_secs(2)), 20);
    }
}
