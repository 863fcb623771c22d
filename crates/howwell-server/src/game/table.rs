//! How a game stands now, and the GM's settings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Seat, Sheet, Side, Task, TaskStatus, Terms, Visit};
use crate::failure::Result;
use crate::label::Label;
use crate::store::{GameDb, GameRecord};
use crate::token;

const RECENT_TASKS: u32 = 30;

/// How a game stands, as far as one seat may know.
#[derive(Debug, Serialize, ToSchema)]
pub struct Table {
    pub name: Label,
    pub rulebook: String,
    pub side: Side,
    /// The character that this token has claimed.
    pub you: Option<Label>,
    /// Whether players may type in real dice.
    pub real_dice: bool,
    pub characters: Vec<Member>,
    /// The 30 that were last worked on, latest first.
    pub tasks: Vec<TaskStatus>,
}

/// A character, as one seat may know them.
#[derive(Debug, Serialize, ToSchema)]
pub struct Member {
    pub name: Label,
    pub claimed: bool,
    /// For their own player and the GM.
    pub sheet: Option<Sheet>,
}

/// What the GM may change. Whatever is left out stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether players may type in real dice.
    real_dice: Option<bool>,
    /// The side whose link has leaked: the GM's own, or the invitation. It stops working at once.
    replace_link: Option<Side>,
}

impl Visit {
    pub fn table(&self, db: GameDb) -> Result<Table> {
        let (record, you) = (db.record()?, self.seat.character());
        let members = db.characters()?.into_iter().map(|character| Member {
            claimed: character.token.is_some(),
            sheet: (self.seat == Seat::Gm || you == Some(&character.name))
                .then_some(character.sheet),
            name: character.name,
        });
        let tasks = db.recent_tasks(self.side(), RECENT_TASKS)?;
        Ok(Table {
            name: record.name,
            rulebook: record.rulebook,
            side: self.side(),
            you: you.cloned(),
            real_dice: record.real_dice,
            characters: members.collect(),
            tasks: tasks.into_iter().map(|task| task.status(&self.rules().book)).collect(),
        })
    }

    pub async fn configure(&self, settings: Settings) -> Result<GameRecord> {
        self.require_gm("change the game's settings")?;
        let apply = move |_: &Self, db: GameDb| {
            let mut record = db.record()?;
            record.real_dice = settings.real_dice.unwrap_or(record.real_dice);
            match settings.replace_link {
                Some(Side::Gm) => record.gm_token = token::secret()?,
                Some(Side::Players) => record.player_token = token::secret()?,
                None => {}
            }
            db.update(&record).map(|()| record)
        };
        self.turn().await?.commit(apply).await
    }

    /// Sets a task's terms. Once it has been tried, only its deadline can move.
    pub async fn set_task(&self, mut asked: Terms) -> Result<TaskStatus> {
        self.require_gm("set a task or move its deadline")?;
        let apply = move |visit: &Self, db: GameDb| {
            let book = &visit.rules().book;
            asked.stake = asked.stake.map(|stake| visit.rules().stake(&stake)).transpose()?;
            asked.paid = asked.paid.map(|paid| visit.rules().stake(&paid)).transpose()?;
            let known = db.task(Side::Gm, &asked.name)?;
            let mut task = known.unwrap_or_else(|| Task::new(asked.clone()));
            let mut terms = Terms { deadline: None, ..task.terms.clone() };
            if task.attempts == 0 {
                terms.replace(&asked, book);
            }
            terms.settle(asked)?;
            terms.check(book)?;
            let mut seen = db.task(Side::Players, &terms.name)?.unwrap_or(Task::new(terms.clone()));
            seen.set(terms.clone());
            task.set(terms);
            db.set_task(Side::Players, &seen)?;
            db.set_task(Side::Gm, &task)?;
            Ok(task.status(book))
        };
        self.turn().await?.commit(apply).await
    }
}
