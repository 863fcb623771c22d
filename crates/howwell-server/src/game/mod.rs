//! Shared games: who may do what, and what each of them is told. Nothing here knows HTTP.

mod amend;
mod character;
mod entry;
pub mod export;
mod inputs;
mod order;
mod plan;
mod record;
mod roll;
mod rules;
mod seat;
mod table;
mod task;
mod terms;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

pub use character::{Ability, Character, Claim, Sheet, SheetChange};
pub use entry::{Entry, EntryId, Kind, Link, Origin, Rolled, Shows, number};
pub use order::Order;
pub use rules::Rules;
pub use seat::{Seat, Side};
pub use table::{Member, Settings, Table};
pub use task::{State, Task, TaskStatus};
pub use terms::Terms;
use tokio::sync::{OwnedMutexGuard, OwnedSemaphorePermit, Semaphore, watch};

use crate::engines::Engines;
use crate::failure::{Failure, Result};
use crate::label::Label;
use crate::limits::{self, Throttle};
use crate::store::{Db, GameDb, GameRecord, Store};
use crate::{lock, token};

/// Every game.
pub struct Games {
    pub store: Arc<Store>,
    pub engines: Engines,
    open: Mutex<HashMap<String, Arc<Game>>>,
}

/// What is kept in memory of a game that has been visited.
struct Game {
    id: String,
    rules: Rules,
    turn: Arc<tokio::sync::Mutex<()>>,
    changed: watch::Sender<()>,
    changes: Throttle<String>,
    gm_watchers: Arc<Semaphore>,
    player_watchers: Arc<Semaphore>,
}

impl Games {
    pub fn new(store: Store) -> Self {
        Self { store: store.into(), engines: Engines::new(), open: Mutex::default() }
    }

    pub async fn create(&self, name: Label, rules: Rules) -> Result<GameRecord> {
        let record = GameRecord {
            id: token::id()?,
            name,
            created: now(),
            rulebook: rules.book.name.to_string(),
            title: rules.book.title.to_string(),
            gm_token: token::secret()?,
            player_token: token::secret()?,
            real_dice: true,
        };
        self.store.write(move |db| db.add_game(&record, &rules.source).map(|()| record)).await
    }

    pub async fn delete(&self, id: String) -> Result<()> {
        let id = self.store.write(|db| db.game(&id).delete().map(|()| id)).await?;
        if let Some(game) = lock(&self.open).remove(&id) {
            game.changed.send_replace(());
        }
        Ok(())
    }

    /// Lets the bearer of a token into a game.
    pub async fn visit(self: &Arc<Self>, id: &str, token: &str) -> Result<Visit> {
        let (key, token) = (id.to_owned(), Arc::<str>::from(token));
        let offered = token.clone();
        let seat = self.store.read(move |db| Seat::of(&offered, db.game(&key))).await?;
        let open = lock(&self.open).get(id).cloned();
        let game = match open {
            Some(game) => game,
            None => self.load(id.into()).await?,
        };
        Ok(Visit { games: self.clone(), game, seat, token })
    }

    async fn load(&self, id: String) -> Result<Arc<Game>> {
        let read = |game: GameDb| Ok((game.record()?, game.source()?));
        let (record, source) = self.store.read(move |db| read(db.game(&id))).await?;
        let game = Game {
            id: record.id.clone(),
            rules: Rules::load(&self.engines, &record.rulebook, source).await?,
            turn: Arc::default(),
            changed: watch::Sender::new(()),
            changes: Throttle::new(limits::CHANGES),
            gm_watchers: Semaphore::new(limits::WATCHERS).into(),
            player_watchers: Semaphore::new(limits::WATCHERS).into(),
        };
        Ok(lock(&self.open).entry(record.id).or_insert(game.into()).clone())
    }
}

/// Someone in a game.
#[derive(Clone)]
pub struct Visit {
    games: Arc<Games>,
    game: Arc<Game>,
    pub seat: Seat,
    token: Arc<str>,
}

impl Visit {
    pub fn id(&self) -> &str {
        &self.game.id
    }

    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    pub fn side(&self) -> Side {
        self.seat.side()
    }

    /// Reads the game, unless this visitor's link has been replaced since they came in.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Self, GameDb) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let visit = self.clone();
        self.games.store.read(move |db| query(&visit, visit.admitted(db)?)).await
    }

    fn admitted<'a>(&'a self, db: Db<'a>) -> Result<GameDb<'a>> {
        let game = db.game(self.id());
        Seat::of(&self.token, game).map(|_| game)
    }

    /// Hears of each change to the game, for as long as the permit is kept.
    pub fn watch(&self) -> Result<(watch::Receiver<()>, OwnedSemaphorePermit)> {
        let watchers = match self.side() {
            Side::Gm => &self.game.gm_watchers,
            Side::Players => &self.game.player_watchers,
        };
        let full = format!("a game may have at most {} live connections", limits::WATCHERS);
        let permit = watchers.clone().try_acquire_owned().map_err(|_| Failure::busy(full))?;
        Ok((self.game.changed.subscribe(), permit))
    }

    pub fn require_gm(&self, to: &str) -> Result<()> {
        match self.seat {
            Seat::Gm => Ok(()),
            _ => Err(Failure::forbidden(format!("only the GM may {to}"))),
        }
    }

    /// Waits until nobody else is changing the game.
    async fn turn(&self) -> Result<Turn> {
        self.game.changes.admit(self.seat.key(), Instant::now())?;
        Ok(Turn { visit: self.clone(), _alone: self.game.turn.clone().lock_owned().await })
    }
}

/// The sole right to change a game: what was read during it still holds when it is committed.
struct Turn {
    visit: Visit,
    _alone: OwnedMutexGuard<()>,
}

impl Turn {
    /// Saves a change and tells the watchers, even if the caller hangs up meanwhile.
    async fn commit<T: Send + 'static>(
        self,
        change: impl FnOnce(&Visit, GameDb) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let visit = self.visit.clone();
        let checked = move |db: Db| change(&visit, visit.admitted(db)?);
        let save = async move {
            let turn = self;
            let made = turn.visit.games.store.write(checked).await?;
            turn.visit.game.changed.send_replace(());
            Ok(made)
        };
        tokio::spawn(save).await?
    }
}

fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}
