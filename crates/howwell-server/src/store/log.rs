//! A game's two logs, which only grow. Every query here is by index, whatever their length.

use howwell::Error;
use rusqlite::{Row, params};
use serde_json::value::RawValue;

use super::{GameDb, Json};
use crate::failure::Result;
use crate::game::{Entry, EntryId, Origin, Side};
use crate::label::Label;
use crate::limits;

/// An entry as it was written.
pub struct Stored {
    /// Its position in its side's log, from 1.
    pub place: i64,
    pub id: EntryId,
    json: String,
}

impl Stored {
    pub fn entry(&self) -> Result<Entry> {
        Ok(serde_json::from_str(&self.json)?)
    }

    pub fn json(&self) -> &str {
        &self.json
    }

    pub fn into_raw(self) -> Result<Box<RawValue>> {
        Ok(RawValue::from_string(self.json)?)
    }
}

fn stored(row: &Row) -> rusqlite::Result<Stored> {
    let (place, id, json) = row.try_into()?;
    Ok(Stored { place, id, json })
}

const ENTRIES: &str = "SELECT place, id, entry FROM log WHERE game = ? AND side = ?";

impl GameDb<'_> {
    /// Private entries count down from -1, so they leave no gap in the ids that players see.
    pub fn next_id(self, private: bool) -> Result<EntryId> {
        let sql = match private {
            true => "SELECT min(0, ifnull(min(id), 0)) - 1 FROM log WHERE game = ? AND side = ?",
            false => "SELECT max(0, ifnull(max(id), 0)) + 1 FROM log WHERE game = ? AND side = ?",
        };
        Ok(self.db.one(sql, params![self.id, Side::Gm])?.unwrap_or_default())
    }

    /// How many entries a side has, which is also the place of its last.
    pub fn length(self, side: Side) -> Result<i64> {
        let sql = "SELECT ifnull(max(place), 0) FROM log WHERE game = ? AND side = ?";
        Ok(self.db.one(sql, params![self.id, side])?.unwrap_or_default())
    }

    pub fn append(self, side: Side, entry: &Entry) -> Result<()> {
        let (place, task) = (self.length(side)? + 1, entry.task.as_ref().map(Label::key));
        self.db.run(
            "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![self.id, side, place, entry.id, task, entry.amends, Json(entry)],
        )?;
        Ok(())
    }

    pub fn stored(self, side: Side, id: EntryId) -> Result<Stored> {
        let sql = format!("{ENTRIES} AND id = ?");
        let found = self.db.all(&sql, params![self.id, side, id], stored)?.pop();
        Ok(found.ok_or_else(|| Error::input(format!("this game has no entry {id}")))?)
    }

    /// The entry numbered `id`, or the last of those that amend it.
    pub fn latest(self, side: Side, id: EntryId) -> Result<Entry> {
        let sql = format!("{ENTRIES} AND amends = ?");
        let mut latest = self.stored(side, id)?;
        while let Some(next) = self.db.all(&sql, params![self.id, side, latest.id], stored)?.pop() {
            latest = next;
        }
        latest.entry()
    }

    /// The place of the entry numbered `id`, where 0 comes before the first.
    pub fn place(self, side: Side, id: EntryId) -> Result<i64> {
        match id {
            0 => Ok(0),
            _ if id >= self.next_id(false)? => self.length(side),
            _ => Ok(self.stored(side, id)?.place),
        }
    }

    /// A page of the entries that follow a place, oldest first.
    pub fn after(self, side: Side, place: i64) -> Result<Vec<Stored>> {
        self.between(side, place, place + limits::PAGE as i64)
    }

    /// The entries after one place, up to and including another.
    pub fn between(self, side: Side, after: i64, last: i64) -> Result<Vec<Stored>> {
        let sql = format!("{ENTRIES} AND place > ? AND place <= ? ORDER BY place");
        self.db.all(&sql, params![self.id, side, after, last], stored)
    }

    pub fn on_task(self, side: Side, task: &Label) -> Result<Vec<Entry>> {
        let sql = "SELECT entry FROM log INDEXED BY log_by_task
                   WHERE game = ? AND side = ? AND task = ? ORDER BY place";
        let entry = |row: &Row| row.get(0).map(|Json(entry)| entry);
        self.db.all(sql, params![self.id, side, task.key()], entry)
    }

    pub fn origin(self, id: EntryId) -> Result<Option<Origin>> {
        let sql = "SELECT origin FROM origins WHERE game = ? AND id = ?";
        Ok(self.db.one(sql, params![self.id, id])?.map(|Json(origin)| origin))
    }

    pub fn set_origin(self, id: EntryId, origin: &Origin) -> Result<()> {
        self.db.run("INSERT INTO origins VALUES (?, ?, ?)", params![self.id, id, Json(origin)])?;
        Ok(())
    }

    /// The entry that this seat's request made, if it has been seen before.
    pub fn answered(self, seat: &str, request_id: &str) -> Result<Option<EntryId>> {
        let sql = "SELECT entry FROM requests WHERE game = ? AND seat = ? AND request_id = ?";
        self.db.one(sql, [self.id, seat, request_id])
    }

    pub fn set_answered(self, seat: &str, request_id: &str, id: EntryId) -> Result<()> {
        let sql = "INSERT INTO requests VALUES (?, ?, ?, ?)";
        self.db.run(sql, params![self.id, seat, request_id, id])?;
        Ok(())
    }
}
