//! Who is at the table.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::failure::{Failure, Result};
use crate::label::Label;
use crate::store::GameDb;
use crate::token;

/// The two sides of the GM's screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Gm,
    Players,
}

/// Who a token says that its bearer is.
#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    Gm,
    /// Holds the invitation.
    Guest,
    /// Has claimed this character.
    Player(Label),
}

impl Side {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gm => "gm",
            Self::Players => "players",
        }
    }
}

impl Seat {
    pub(super) fn of(offered: &str, db: GameDb) -> Result<Self> {
        let record = db.record()?;
        if token::matches(offered, &record.gm_token) {
            return Ok(Self::Gm);
        }
        if token::matches(offered, &record.player_token) {
            return Ok(Self::Guest);
        }
        let claim = db.claims()?.into_iter().find(|(_, token)| token::matches(offered, token));
        let unknown = || {
            Failure::forbidden("this link is not for this game, or has been replaced")
                .hint("ask the GM for the invitation, or the owner for the GM's link")
        };
        claim.map(|(name, _)| Self::Player(name)).ok_or_else(unknown)
    }

    pub fn side(&self) -> Side {
        if *self == Self::Gm { Side::Gm } else { Side::Players }
    }

    pub fn character(&self) -> Option<&Label> {
        if let Self::Player(name) = self { Some(name) } else { None }
    }

    /// Each seat has its own rate and its own `request_id`s, so neither tells of another's rolls.
    pub(super) fn key(&self) -> String {
        match self {
            Self::Gm => "gm".into(),
            Self::Guest => "guest".into(),
            Self::Player(name) => format!("player {}", name.key()),
        }
    }
}
