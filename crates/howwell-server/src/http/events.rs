//! Server-sent events. Each watcher reads its side's log from where it left off, so a slow or
//! returning one misses nothing, and nothing is queued for it.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use tokio::sync::{OwnedSemaphorePermit, watch};
use utoipa::IntoParams;

use super::extract::Asking;
use crate::failure::{Failure, Result};
use crate::game::{EntryId, Table, Visit};
use crate::store::{GameDb, Stored};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct After {
    /// The `id` of the last entry that you have. By default, none.
    #[serde(default)]
    pub after: i64,
}

/// The last entry that a watcher has, from `Last-Event-ID` or else from `after`.
pub struct Resume(EntryId);

impl<S: Sync> FromRequestParts<S> for Resume {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let Asking(After { after }) = Asking::from_request_parts(parts, state).await?;
        let last = parts.headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
        Ok(Self(last.unwrap_or(after)))
    }
}

/// How to write each kind of event.
#[derive(Clone, Copy)]
pub struct Wording {
    pub entry: fn(&Visit, &Table, &Stored) -> Result<String>,
    pub table: fn(&Visit, &Table) -> Result<String>,
}

/// Goes on until the link is replaced or the game is deleted.
pub async fn stream(visit: Visit, Resume(after): Resume, wording: Wording) -> Result<Response> {
    let (changed, _permit) = visit.watch()?;
    let place = visit.read(move |visit, db| db.place(visit.side(), after)).await?;
    let watcher =
        Watcher { visit, wording, changed, place, behind: true, table: String::new(), _permit };
    let batches =
        stream::unfold(watcher, async |mut watcher| Some((watcher.next().await?, watcher)));
    let events = batches.flat_map(stream::iter).map(Ok::<_, Infallible>);
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new()))
        .into_response())
}

struct Watcher {
    visit: Visit,
    wording: Wording,
    changed: watch::Receiver<()>,
    /// Of the last entry sent.
    place: i64,
    behind: bool,
    /// As last sent.
    table: String,
    _permit: OwnedSemaphorePermit,
}

impl Watcher {
    /// What is new, which after a private roll is nothing at all for a player.
    async fn next(&mut self) -> Option<Vec<Event>> {
        if !self.behind {
            self.changed.changed().await.ok()?;
        }
        let (wording, after) = (self.wording, self.place);
        let news = move |visit: &Visit, db: GameDb| {
            let (table, page) = (visit.table(db)?, db.after(visit.side(), after)?);
            let event = |stored: &Stored| {
                let data = (wording.entry)(visit, &table, stored)?;
                Ok(Event::default().event("entry").id(stored.id.to_string()).data(data))
            };
            let events = page.iter().map(event).collect::<Result<Vec<_>>>()?;
            Ok((events, (wording.table)(visit, &table)?, db.length(visit.side())?))
        };
        let (mut events, table, length) = self.visit.read(news).await.ok()?;
        self.place += events.len() as i64;
        self.behind = self.place < length;
        if table != self.table {
            events.push(Event::default().event("table").data(&table));
            self.table = table;
        }
        Some(events)
    }
}
