//! A game's characters and tasks.

use rusqlite::{Row, params};

use super::{GameDb, Json};
use crate::failure::Result;
use crate::game::{Character, Side, Task};
use crate::label::Label;

const CHARACTERS: &str = "SELECT name, token, sheet FROM characters WHERE game = ?";

fn character(row: &Row) -> rusqlite::Result<Character> {
    let (name, token, Json(sheet)) = row.try_into()?;
    Ok(Character { name, token, sheet })
}

impl GameDb<'_> {
    pub fn characters(self) -> Result<Vec<Character>> {
        self.db.all(&format!("{CHARACTERS} ORDER BY key"), [self.id], character)
    }

    /// The name and token of each character that a player has claimed.
    pub fn claims(self) -> Result<Vec<(Label, String)>> {
        let sql = "SELECT name, token FROM characters WHERE game = ? AND token IS NOT NULL";
        self.db.all(sql, [self.id], |row| row.try_into())
    }

    pub fn character(self, name: &Label) -> Result<Option<Character>> {
        let sql = format!("{CHARACTERS} AND key = ?");
        Ok(self.db.all(&sql, [self.id, &name.key()], character)?.pop())
    }

    pub fn set_character(self, Character { name, token, sheet }: &Character) -> Result<()> {
        self.db.run(
            "INSERT OR REPLACE INTO characters VALUES (?, ?, ?, ?, ?)",
            params![self.id, name.key(), name.as_str(), token, Json(sheet)],
        )?;
        Ok(())
    }

    pub fn remove_character(self, name: &Label) -> Result<()> {
        self.db.run("DELETE FROM characters WHERE game = ? AND key = ?", [self.id, &name.key()])?;
        Ok(())
    }

    /// The tasks that were last worked on, latest first.
    pub fn recent_tasks(self, side: Side, most: u32) -> Result<Vec<Task>> {
        let sql =
            "SELECT task FROM tasks WHERE game = ? AND side = ? ORDER BY touched DESC LIMIT ?";
        self.db.all(sql, params![self.id, side, most], |row| row.get(0).map(|Json(task)| task))
    }

    pub fn task(self, side: Side, name: &Label) -> Result<Option<Task>> {
        let sql = "SELECT task FROM tasks WHERE game = ? AND side = ? AND key = ?";
        Ok(self.db.one(sql, params![self.id, side, name.key()])?.map(|Json(task)| task))
    }

    pub fn set_task(self, side: Side, task: &Task) -> Result<()> {
        self.db.run(
            "INSERT OR REPLACE INTO tasks
             SELECT ?1, ?2, ?3, ifnull(max(touched), 0) + 1, ?4 FROM tasks WHERE game = ?1 AND side = ?2",
            params![self.id, side, task.terms.name.key(), Json(task)],
        )?;
        Ok(())
    }
}
