//! What the GM does to a roll afterwards. Each is a new entry that takes the old one's place.

use howwell::Error;

use super::record::Record;
use super::{Entry, EntryId, Kind, Origin, Rolled, Shows, Side, Turn, Visit, number};
use crate::failure::Result;
use crate::label::{Label, one_line};
use crate::limits;
use crate::store::{GameDb, Stored};

/// A roll that is about to be amended.
struct Amending {
    turn: Turn,
    entry: Entry,
    rolled: Rolled,
    origin: Origin,
}

impl Visit {
    /// Shows a hidden or private roll to everyone.
    pub async fn reveal(&self, id: EntryId) -> Result<Stored> {
        let amending = self.amending(id, "reveal a roll").await?;
        if !amending.rolled.hidden {
            Err(Error::refused(format!("{} is not hidden", number(id))))?;
        }
        let mut rolled = Rolled { hidden: false, ..amending.rolled.clone() };
        (rolled.roll.players, rolled.roll.told) = (None, Vec::new());
        amending.commit(Kind::Reveal, Shows::Roll(rolled.into()), false, None).await
    }

    /// Decides the calls that a roll left open, by replaying its dice.
    pub async fn decide(&self, id: EntryId, take: bool) -> Result<Stored> {
        let amending = self.amending(id, "make a call").await?;
        let Amending { rolled: before, origin, .. } = &amending;
        if !before.awaiting {
            Err(Error::refused(format!("{} has no call waiting", number(id))))?;
        }
        let mut rolled = Rolled { awaiting: false, ..before.clone() };
        if take {
            let hidden = origin.played.hidden && before.hidden;
            let replay = howwell::Request { call: true, hidden, ..origin.played.clone() };
            rolled.roll = self.rules().roll(&self.games.engines, &replay).await?;
            rolled.roll.seed = None;
        }
        // That there was a call at all is part of a hidden roll's secret.
        let untold = before.hidden && rolled.roll.players == before.roll.players;
        let private = untold || origin.known_as.is_none();
        amending.commit(Kind::Call, Shows::Roll(rolled.into()), private, None).await
    }

    /// Strikes out a roll. It stays in the log, but no longer counts towards its task.
    pub async fn correct(&self, id: EntryId, note: &str) -> Result<Stored> {
        let note = Some(one_line(note)).filter(|note| !note.is_empty());
        if note.as_ref().is_some_and(|note| note.chars().count() > limits::NOTE) {
            Err(Error::limit(format!("a note may have at most {} characters", limits::NOTE)))?;
        }
        let amending = self.amending(id, "strike out a roll").await?;
        let private = amending.origin.known_as.is_none();
        amending.commit(Kind::Correction, Shows::Nothing, private, note).await
    }

    /// Opens a closed task to all but those who closed it.
    pub async fn open_task(&self, name: Label) -> Result<Stored> {
        self.require_gm("open a task")?;
        let open = move |visit: &Self, db: GameDb| {
            let task = db.task(Side::Gm, &name)?.filter(|task| task.is_closed());
            let task = task.ok_or_else(|| Error::refused(format!("no task “{name}” is closed")))?;
            let id = visit.opening(db, task.terms.name)?;
            db.stored(Side::Gm, id)
        };
        self.turn().await?.commit(open).await
    }

    /// Players who never knew that a task was closed are not told that it is open.
    fn opening(&self, db: GameDb, task: Label) -> Result<EntryId> {
        let private = !is_closed(db, Side::Players, &task)?;
        let entry =
            Entry { task: Some(task), ..Entry::new(Kind::Opening, Side::Gm, Shows::Nothing) };
        self.record(db, Record { entry, private, origin: None, terms: None, amends: None })
    }

    async fn amending(&self, id: EntryId, to: &str) -> Result<Amending> {
        self.require_gm(to)?;
        let turn = self.turn().await?;
        let (entry, origin) = self.read(move |visit, db| visit.standing_roll(id, db)).await?;
        let rolled = entry.rolled().cloned();
        let rolled =
            rolled.ok_or_else(|| Error::refused(format!("{} is not a roll", number(id))))?;
        Ok(Amending { turn, entry, rolled, origin })
    }
}

fn is_closed(db: GameDb, side: Side, task: &Label) -> Result<bool> {
    Ok(db.task(side, task)?.is_some_and(|task| task.is_closed()))
}

impl Amending {
    async fn commit(
        self,
        kind: Kind,
        shows: Shows,
        private: bool,
        note: Option<String>,
    ) -> Result<Stored> {
        let Entry { id, by, who, task, from, again, .. } = self.entry;
        let (amends, is_roll) = (self.origin.known_as, kind != Kind::Correction);
        let entry = Entry {
            who,
            task: task.clone(),
            amends: Some(id),
            from: from.filter(|_| is_roll),
            again: again.filter(|_| is_roll),
            note,
            ..Entry::new(kind, by, shows)
        };
        let origin = is_roll.then_some(self.origin);
        let save = move |visit: &Visit, db: GameDb| {
            let id = visit.record(db, Record { entry, private, origin, terms: None, amends })?;
            // Revealing what closed a task also reveals that the GM has opened it since.
            if let Some(task) = task
                && is_closed(db, Side::Players, &task)?
                && !is_closed(db, Side::Gm, &task)?
            {
                visit.opening(db, task)?;
            }
            db.stored(Side::Gm, id)
        };
        self.turn.commit(save).await
    }
}
