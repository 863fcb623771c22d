//! Writes an entry to each side's log.

use super::{Entry, EntryId, Origin, Side, Task, Terms, Visit};
use crate::failure::Result;
use crate::store::GameDb;

/// An entry to be written.
pub(super) struct Record {
    pub entry: Entry,
    pub private: bool,
    pub origin: Option<Origin>,
    /// Its task's terms, if it settles any.
    pub terms: Option<Terms>,
    /// The id by which the players know the entry that it amends.
    pub amends: Option<EntryId>,
}

impl Visit {
    /// Writes an entry to the GM's log and, unless it is private, its copy to the players'.
    pub(super) fn record(&self, db: GameDb, record: Record) -> Result<EntryId> {
        let Record { mut entry, private, origin, terms, amends } = record;
        entry.id = db.next_id(private)?;
        if let Some(origin) = origin {
            let known_as = if private { origin.known_as } else { Some(entry.id) };
            db.set_origin(entry.id, &Origin { known_as, ..origin })?;
        }
        if !private {
            self.append(db, Side::Players, &entry.for_players(amends), terms.clone())?;
        }
        self.append(db, Side::Gm, &entry, terms)?;
        Ok(entry.id)
    }

    /// Adds to one side's log, and brings that side's task up to date from it.
    fn append(&self, db: GameDb, side: Side, entry: &Entry, terms: Option<Terms>) -> Result<()> {
        db.append(side, entry)?;
        let (Some(name), book) = (&entry.task, &self.rules().book) else { return Ok(()) };
        let known = db.task(side, name)?;
        let Some(mut task) = known.or_else(|| terms.clone().map(Task::new)) else { return Ok(()) };
        task.terms = terms.unwrap_or(task.terms);
        match entry.amends {
            Some(_) => task = task.replay(db.on_task(side, name)?, book),
            None => task.count(entry, book),
        }
        db.set_task(side, &task)
    }
}
