//! The game page, and the log as it grows.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use howwell_web::Filled;
use maud::{Markup, html};
use serde::Deserialize;

use super::card::Card;
use super::regions::Regions;
use super::{Part, fields, masthead, part, settings};
use crate::App;
use crate::failure::Result;
use crate::game::{Seat, Table, Visit};
use crate::http::events::{self, Resume, Wording};
use crate::http::extract::Asking;
use crate::store::{GameDb, Stored};

/// Entries on a page when it opens, however long the game.
const SHOWN: i64 = 40;

#[derive(Deserialize)]
pub struct Opened {
    /// Where the browser found this server.
    #[serde(default)]
    origin: String,
}

pub async fn page(
    State(app): State<Arc<App>>,
    visit: Visit,
    Asking(opened): Asking<Opened>,
) -> Part {
    let render = move |visit: &Visit, db: GameDb| {
        let (table, book) = (visit.table(db)?, &visit.rules().book);
        let regions = Regions { book, table: &table };
        let length = db.length(visit.side())?;
        let last = db.between(visit.side(), length - 1, length)?.pop().map_or(0, |last| last.id);
        let address = format!("{}/games/{}", app.reach.origin_for(&opened.origin), visit.id());
        let (seat, you) = match &visit.seat {
            Seat::Gm => ("gm", "You are the GM".into()),
            Seat::Guest => ("guest", "You are a guest".into()),
            Seat::Player(name) => ("player", format!("You are {name}")),
        };
        Ok(part(html! {
            div #game data-seat=(seat) data-view="log" data-last=(last) {
                (masthead(table.name.as_str(), &format!("{} · {you}", book.title), &html! {
                    p #status role="status" {}
                }))
                main {
                    div.roller {
                        (regions.abilities())
                        form #composer .panel.stack.docked aria-label="Roll" novalidate {
                            (fields::of(visit, db, Filled::default())?)
                        }
                    }
                    div.feed {
                        @if visit.seat == Seat::Guest { (join(&regions)) }
                        section #log aria-label="Log" tabindex="-1" { (entries(visit, db, &table, length)?) }
                        p.empty { "Nothing has been rolled yet." }
                    }
                    div.side {
                        (regions.tasks())
                        div.table.stack { (regions.party()) (settings::panels(visit, &db.record()?, &address)) }
                    }
                }
                nav.tabs aria-label="Parts of the page" {
                    @for (view, label) in [("log", "Log"), ("roll", "New roll"), ("table", "Table")] {
                        button type="button" data-show=(view) aria-pressed=(view == "log") { (label) }
                    }
                }
                p #announcer .unseen aria-live="polite" {}
            }
        }))
    };
    visit.read(render).await
}

fn join(regions: &Regions) -> Markup {
    html! {
        form.panel.stack.join data-call="POST /characters" {
            div {
                h2 { label for="character" { "Who are you playing?" } }
                small { "Once you claim a character, only you and the GM can roll for them." }
            }
            (regions.unclaimed())
            div.inline {
                input #character name="name" required autocomplete="off" placeholder="Your character's name";
                button.primary { "Claim" }
            }
        }
    }
}

/// The entries up to a place in the log, newest first, and a button for those before them.
fn entries(visit: &Visit, db: GameDb, table: &Table, last: i64) -> Result<Markup> {
    let before = last.saturating_sub(SHOWN);
    let page = db.between(visit.side(), before, last)?;
    Ok(html! {
        @for stored in page.iter().rev() { (card(visit, table, stored)?) }
        @if before > 0 { button.earlier type="button" data-earlier=(before) { "Earlier entries" } }
    })
}

fn card(visit: &Visit, table: &Table, stored: &Stored) -> Result<Markup> {
    Ok(html! { (Card { rules: visit.rules(), table, entry: &stored.entry()? }) })
}

#[derive(Deserialize)]
pub struct Earlier {
    last: i64,
}

pub async fn earlier(visit: Visit, Asking(Earlier { last }): Asking<Earlier>) -> Part {
    visit.read(move |visit, db| entries(visit, db, &visit.table(db)?, last).map(part)).await
}

pub async fn events(visit: Visit, resume: Resume) -> Result<Response> {
    let wording = Wording {
        entry: |visit, table, stored| Ok(card(visit, table, stored)?.into_string()),
        table: |visit, table| Ok(Regions { book: &visit.rules().book, table }.all().into_string()),
    };
    events::stream(visit, resume, wording).await
}
