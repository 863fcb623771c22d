//! What a game's log holds, and the one place where the players' copy of an entry is made.

use howwell::answer::{Reading, Roll};
use howwell::{Fields, Name, Request, Value};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Side;
use crate::label::Label;

/// From 1 upwards for entries that everyone has, and from -1 downwards for the GM's private ones.
pub type EntryId = i64;

/// One thing that happened in a game.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Entry {
    /// From 1 upwards. The GM's private entries count down from -1.
    #[schema(value_type = i64)]
    pub id: EntryId,
    /// When it happened, in UTC.
    pub at: String,
    pub kind: Kind,
    /// The side that rolled. An amendment keeps it, though every one is the GM's.
    pub by: Side,
    /// Whose roll it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub who: Option<Label>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<Label>,
    /// The entry whose place this one takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub amends: Option<EntryId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Link>,
    /// The entry whose inputs were rolled again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub again: Option<EntryId>,
    /// The reason for a correction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(flatten)]
    pub shows: Shows,
}

/// What kind of thing happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = EntryKind)]
pub enum Kind {
    Roll,
    /// The GM decided the calls that a roll left open.
    Call,
    /// The GM showed a hidden or private roll to everyone.
    Reveal,
    /// The GM struck out a roll.
    Correction,
    /// The GM opened a closed task to those who had not closed it.
    Opening,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Call => "call",
            Self::Reveal => "reveal",
            Self::Correction => "correction",
            Self::Opening => "opening",
        }
    }
}

/// An earlier entry whose grade is one of this roll's inputs.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Link {
    #[schema(value_type = i64)]
    pub entry: EntryId,
    /// The input that takes its grade.
    pub input: String,
}

/// How much of a roll an entry has.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "shows", rename_all = "lowercase")]
pub enum Shows {
    Roll(Box<Rolled>),
    Disguise(Disguise),
    Nothing,
}

/// All that is known of a roll.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Rolled {
    #[serde(flatten)]
    pub roll: Roll,
    /// Whether the players have only its disguise, or nothing.
    pub hidden: bool,
    /// Whether the dice were typed in.
    pub real_dice: bool,
    /// Whether its calls wait for the GM.
    pub awaiting: bool,
    /// The character's standing modifier, which is among its inputs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standing: Option<i64>,
    /// Why the result is not what the dice say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overruled: Option<String>,
}

/// A hidden roll as the players have it. It has no place for the truth.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Disguise {
    #[serde(rename = "move")]
    pub name: String,
    /// The staked reading, which for a failure is that of the rulebook's disguise.
    pub results: Fields<Value>,
    /// The same, worded for the table.
    pub readings: Vec<Reading>,
}

/// How a roll was asked for. It stays on the server, since it holds the seed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    /// The move, inputs and stake, to try again with.
    pub asked: Request,
    /// The same with the standing modifier and the dice or seed, to replay.
    pub played: Request,
    /// The players' latest entry for this roll, if they have one.
    pub known_as: Option<EntryId>,
    /// The grade that the players take it for while it is hidden.
    pub seems: Option<Name>,
}

impl Entry {
    /// An entry of this moment, which gets its id when it is written.
    pub fn new(kind: Kind, by: Side, shows: Shows) -> Self {
        let (who, task, amends, from, again, note) = Default::default();
        Self { id: 0, at: super::now(), kind, by, who, task, amends, from, again, note, shows }
    }

    /// The players' copy. `amends` is the id by which they know the entry that this one amends.
    pub fn for_players(&self, amends: Option<EntryId>) -> Self {
        let shows = match &self.shows {
            Shows::Roll(rolled) if rolled.hidden => {
                let told = rolled.roll.for_players();
                let (name, results, readings) = (told.name.into(), told.players, told.readings);
                Shows::Disguise(Disguise { name, results, readings })
            }
            open => open.clone(),
        };
        Self {
            id: self.id,
            at: self.at.clone(),
            kind: self.kind,
            by: self.by,
            who: self.who.clone(),
            task: self.task.clone(),
            amends,
            from: self.from.clone().filter(|link| link.entry > 0),
            again: self.again.filter(|&id| id > 0),
            note: self.note.clone(),
            shows,
        }
    }

    pub fn is_private(&self) -> bool {
        self.id < 0
    }

    pub fn is_hidden(&self) -> bool {
        matches!(self.shows, Shows::Disguise(_)) || self.rolled().is_some_and(|it| it.hidden)
    }

    /// Whether everyone knows that its result may yet change by the GM's call.
    pub fn is_openly_waiting(&self) -> bool {
        self.rolled().is_some_and(|rolled| rolled.awaiting && !rolled.hidden)
    }

    pub fn rolled(&self) -> Option<&Rolled> {
        if let Shows::Roll(rolled) = &self.shows { Some(rolled) } else { None }
    }

    /// `RULEBOOK.MOVE` or the dice expression, and the results as far as they are shown.
    pub fn outcome(&self) -> Option<(&str, &Fields<Value>)> {
        match &self.shows {
            Shows::Roll(rolled) => Some((&rolled.roll.name, &rolled.roll.results)),
            Shows::Disguise(disguise) => Some((&disguise.name, &disguise.results)),
            Shows::Nothing => None,
        }
    }

    pub fn readings(&self) -> &[Reading] {
        match &self.shows {
            Shows::Roll(rolled) => &rolled.roll.readings,
            Shows::Disguise(disguise) => &disguise.readings,
            Shows::Nothing => &[],
        }
    }

    /// Whose roll it is, for one that names nobody too.
    pub fn roller(&self) -> &str {
        match (&self.who, self.by) {
            (Some(who), _) => who.as_str(),
            (None, Side::Gm) => "GM",
            (None, Side::Players) => "A guest",
        }
    }

    /// What a reader should know of how it came about, a few words each.
    pub fn marks(&self) -> Vec<String> {
        let amended = self.amends.map(number);
        let kind = match self.kind {
            Kind::Roll => None,
            Kind::Call => Some(format!("GM's call on {}", amended.unwrap_or_default())),
            Kind::Reveal => Some(amended.map_or("revealed".into(), |it| format!("{it} revealed"))),
            Kind::Correction => Some(format!("{} struck out", amended.unwrap_or_default())),
            Kind::Opening => Some("opened for the others".into()),
        };
        let rolled = self.rolled();
        let marks = [
            kind,
            (self.is_private() || self.is_hidden())
                .then(|| if self.is_private() { "private" } else { "hidden" }.into()),
            self.again.map(|id| format!("{} again", number(id))),
            self.from.as_ref().map(|link| format!("{} from {}", link.input, number(link.entry))),
            rolled.and_then(|it| it.standing).map(|standing| format!("standing {standing:+}")),
            rolled.filter(|it| it.real_dice).map(|_| "real dice".into()),
            rolled.filter(|it| it.roll.dice.is_empty()).map(|_| "no dice".into()),
        ];
        marks.into_iter().flatten().collect()
    }
}

/// An id as people see it: `#7`, or `P2` for the second private entry.
pub fn number(id: EntryId) -> String {
    if id < 0 { format!("P{}", id.unsigned_abs()) } else { format!("#{id}") }
}
