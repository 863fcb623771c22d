//! Characters: who has claimed them, and what they have saved.

use howwell::{Error, Fields, Value};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Seat, Visit};
use crate::failure::{Failure, Result};
use crate::label::Label;
use crate::store::GameDb;
use crate::{limits, token};

pub struct Character {
    pub name: Label,
    /// The token of the player who has claimed them.
    pub token: Option<String>,
    pub sheet: Sheet,
}

/// What makes a character's usual rolls quick.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Sheet {
    /// Added to each of their rolls that takes modifiers, as for wounds.
    pub standing: i64,
    pub abilities: Vec<Ability>,
}

/// A roll, saved under a name.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: Label,
    #[serde(default, rename = "move")]
    pub target: String,
    #[serde(default)]
    pub inputs: Fields<Value>,
    pub stake: Option<String>,
    pub of: Option<String>,
    /// The reading that a penalty among its inputs buys.
    pub paid: Option<String>,
}

/// A change to a character's sheet.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SheetChange {
    /// The character.
    pub name: Label,
    pub standing: Option<i64>,
    /// Takes the place of any ability with the same name.
    pub save: Option<Ability>,
    /// The name of an ability to drop.
    pub forget: Option<Label>,
}

/// A character in the game.
#[derive(Debug, Serialize, ToSchema)]
pub struct Claim {
    pub name: Label,
    /// The claiming player's own token. The GM, who only adds the character, gets none.
    pub token: Option<String>,
}

fn existing(db: GameDb, name: &Label) -> Result<Character> {
    let unknown = || Error::input(format!("this game has no character called {name}"));
    Ok(db.character(name)?.ok_or_else(unknown)?)
}

impl Visit {
    /// Claims a character for a player, or adds one for the GM.
    pub async fn claim(&self, name: Label) -> Result<Claim> {
        let claim = |visit: &Self, db: GameDb| {
            let known = db.character(&name)?;
            if known.is_none() && db.characters()?.len() >= limits::CHARACTERS {
                let most = limits::CHARACTERS;
                let error = Error::limit(format!("a game may have at most {most} characters"));
                Err(error.hint("the GM can remove one"))?;
            }
            let mut character =
                known.unwrap_or(Character { name, token: None, sheet: Sheet::default() });
            if character.token.is_some() {
                let taken = Error::refused(format!("{} is already claimed", character.name));
                Err(taken.hint("choose another name, or ask the GM to release them"))?;
            }
            character.token = match visit.seat {
                Seat::Gm => None,
                Seat::Guest => Some(token::secret()?),
                // Or a leaked character's link would outlive its replacement.
                Seat::Player(_) => Err(Failure::forbidden("claim a character by the invitation"))?,
            };
            db.set_character(&character)?;
            Ok(Claim { name: character.name, token: character.token })
        };
        self.turn().await?.commit(claim).await
    }

    /// Ends a player's claim and their link, but keeps the sheet. Removes an unclaimed character.
    pub async fn release(&self, name: Label) -> Result<()> {
        self.require_gm("release a character")?;
        let release = move |_: &Self, db: GameDb| match existing(db, &name)? {
            Character { token: None, .. } => db.remove_character(&name),
            claimed => db.set_character(&Character { token: None, ..claimed }),
        };
        self.turn().await?.commit(release).await
    }

    pub async fn change_sheet(&self, change: SheetChange) -> Result<Sheet> {
        let SheetChange { name, standing, save, forget } = change;
        if self.seat.character() != Some(&name) {
            self.require_gm("change another's sheet")?;
        }
        if let Some(ability) = &save {
            self.rules().find(&ability.target)?;
            if serde_json::to_vec(ability)?.len() > limits::ABILITY {
                let most = limits::ABILITY;
                Err(Error::limit(format!("an ability may have at most {most} bytes")))?;
            }
        }
        let apply = move |_: &Self, db: GameDb| {
            let mut character = existing(db, &name)?;
            let sheet = &mut character.sheet;
            sheet.standing = standing.unwrap_or(sheet.standing);
            let dropped = [forget.as_ref(), save.as_ref().map(|ability| &ability.name)];
            sheet.abilities.retain(|ability| !dropped.contains(&Some(&ability.name)));
            sheet.abilities.extend(save);
            sheet.abilities.sort_by_cached_key(|ability| ability.name.key());
            if sheet.abilities.len() > limits::ABILITIES {
                let most = limits::ABILITIES;
                let error = Error::limit(format!("a character may have at most {most} abilities"));
                Err(error.hint("forget one first"))?;
            }
            db.set_character(&character)?;
            Ok(character.sheet)
        };
        self.turn().await?.commit(apply).await
    }
}
