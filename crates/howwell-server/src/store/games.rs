//! The owner's key, and each game's name, rules and links.

use rusqlite::{Row, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Db, GameDb};
use crate::failure::{Failure, Result};
use crate::label::Label;
use crate::token;

/// A game as its owner and its GM know it.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameRecord {
    pub id: String,
    pub name: Label,
    /// When it was made, in UTC.
    pub created: String,
    /// The name of its rulebook.
    pub rulebook: String,
    /// The title of its rulebook.
    pub title: String,
    /// Sees and does everything.
    pub gm_token: String,
    /// The invitation: reads, claims a character, and rolls for anyone unclaimed.
    pub player_token: String,
    /// Whether players may type in real dice.
    pub real_dice: bool,
}

const RECORDS: &str =
    "SELECT id, name, created, rulebook, title, gm_token, player_token, real_dice FROM games";

fn record(row: &Row) -> rusqlite::Result<GameRecord> {
    let (id, name, created, rulebook, title, gm_token, player_token, real_dice) = row.try_into()?;
    Ok(GameRecord { id, name, created, rulebook, title, gm_token, player_token, real_dice })
}

impl Db<'_> {
    /// The owner's key, made the first time that it is asked for.
    pub fn owner_key(self) -> Result<String> {
        if let Some(key) = self.one("SELECT value FROM settings WHERE name = 'owner_key'", [])? {
            return Ok(key);
        }
        let key = token::secret()?;
        self.run("INSERT INTO settings VALUES ('owner_key', ?)", [&key])?;
        Ok(key)
    }

    /// Newest first.
    pub fn games(self) -> Result<Vec<GameRecord>> {
        self.all(&format!("{RECORDS} ORDER BY rowid DESC"), [], record)
    }

    pub fn add_game(self, game: &GameRecord, source: &str) -> Result<()> {
        let GameRecord { id, name, created, rulebook, title, gm_token, player_token, .. } = game;
        let name = name.as_str();
        self.run(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                id,
                name,
                created,
                rulebook,
                title,
                gm_token,
                player_token,
                game.real_dice,
                source
            ],
        )?;
        Ok(())
    }
}

fn no_game() -> Failure {
    Failure::missing("there is no such game: it may have been deleted")
}

impl GameDb<'_> {
    pub fn record(self) -> Result<GameRecord> {
        self.db
            .all(&format!("{RECORDS} WHERE id = ?"), [self.id], record)?
            .pop()
            .ok_or_else(no_game)
    }

    pub fn source(self) -> Result<String> {
        self.db.one("SELECT source FROM games WHERE id = ?", [self.id])?.ok_or_else(no_game)
    }

    /// Saves what can change: the links and the rule on real dice.
    pub fn update(self, game: &GameRecord) -> Result<()> {
        self.db.run(
            "UPDATE games SET gm_token = ?, player_token = ?, real_dice = ? WHERE id = ?",
            params![game.gm_token, game.player_token, game.real_dice, self.id],
        )?;
        Ok(())
    }

    pub fn delete(self) -> Result<()> {
        let deleted = self.db.run("DELETE FROM games WHERE id = ?", [self.id])?;
        if deleted == 0 { Err(no_game()) } else { Ok(()) }
    }
}
