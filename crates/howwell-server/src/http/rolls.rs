//! Calls on a game's log.

use std::sync::Arc;

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::TryStreamExt;
use howwell::answer::Odds;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::events::{self, After, Resume, Wording};
use super::extract::{Asking, At, Body};
use super::games::InGame;
use crate::App;
use crate::failure::Result;
use crate::game::export::Format;
use crate::game::{Entry, Order, Visit};
use crate::store::{GameDb, Stored};

pub fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(roll, list_rolls))
        .routes(routes!(preview))
        .routes(routes!(reveal))
        .routes(routes!(decide))
        .routes(routes!(correct))
        .routes(routes!(watch))
        .routes(routes!(export))
}

/// An entry, sent exactly as it is stored.
type Written = Result<Json<Box<RawValue>>>;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OnEntry {
    /// The entry's `id`.
    entry: i64,
}

#[derive(Serialize, ToSchema)]
struct Page {
    /// Oldest first.
    #[schema(value_type = Vec<Entry>)]
    rolls: Vec<Box<RawValue>>,
    /// Whether more follow the last of these.
    more: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Decision {
    take: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Correction {
    /// What was wrong. Everyone who has the roll sees it.
    #[serde(default)]
    note: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Export {
    #[serde(default)]
    format: Format,
}

/// Rolls, and gives the entry as this token may see it.
#[utoipa::path(post, path = "/api/v1/games/{id}/rolls", tag = "rolls", params(InGame),
    request_body = Order, responses((status = OK, body = Entry)))]
async fn roll(visit: Visit, Body(order): Body<Order>) -> Written {
    visit.roll(order).await?.into_raw().map(Json)
}

/// A page of the log, as this token may see it.
#[utoipa::path(get, path = "/api/v1/games/{id}/rolls", tag = "rolls", params(InGame, After),
    responses((status = OK, body = Page)))]
async fn list_rolls(visit: Visit, Asking(After { after }): Asking<After>) -> Result<Json<Page>> {
    let page = move |visit: &Visit, db: GameDb| {
        let (side, length) = (visit.side(), db.length(visit.side())?);
        let page = db.after(side, db.place(side, after)?)?;
        let more = page.last().is_some_and(|last| last.place < length);
        Ok(Page { rolls: page.into_iter().map(Stored::into_raw).collect::<Result<_>>()?, more })
    };
    visit.read(page).await.map(Json)
}

/// The odds of a roll. For a player, a hidden grade counts as the rulebook's disguise.
#[utoipa::path(post, path = "/api/v1/games/{id}/odds", tag = "rolls", params(InGame),
    request_body = Order, responses((status = OK, body = Odds)))]
async fn preview(visit: Visit, Body(order): Body<Order>) -> Result<Json<Odds>> {
    Ok(Json(visit.preview(order).await?.odds))
}

/// Shows a hidden or private roll to everyone. For the GM.
#[utoipa::path(post, path = "/api/v1/games/{id}/rolls/{entry}/reveal", tag = "rolls",
    params(InGame, OnEntry), responses((status = OK, body = Entry)))]
async fn reveal(visit: Visit, At(on): At<OnEntry>) -> Written {
    visit.reveal(on.entry).await?.into_raw().map(Json)
}

/// Decides the calls that a roll left open. For the GM.
#[utoipa::path(post, path = "/api/v1/games/{id}/rolls/{entry}/call", tag = "rolls",
    params(InGame, OnEntry), request_body = Decision, responses((status = OK, body = Entry)))]
async fn decide(visit: Visit, At(on): At<OnEntry>, Body(decision): Body<Decision>) -> Written {
    visit.decide(on.entry, decision.take).await?.into_raw().map(Json)
}

/// Strikes out a roll, by a new entry. For the GM.
#[utoipa::path(post, path = "/api/v1/games/{id}/rolls/{entry}/correct", tag = "rolls",
    params(InGame, OnEntry), request_body = Correction, responses((status = OK, body = Entry)))]
async fn correct(visit: Visit, At(on): At<OnEntry>, Body(correction): Body<Correction>) -> Written {
    visit.correct(on.entry, &correction.note).await?.into_raw().map(Json)
}

/// Server-sent events: an `entry` for each in the log, and `table` whenever that changes.
#[utoipa::path(get, path = "/api/v1/games/{id}/events", tag = "rolls", params(InGame, After),
    responses((status = OK, content_type = "text/event-stream", body = String)))]
async fn watch(visit: Visit, resume: Resume) -> Result<Response> {
    let wording = Wording {
        entry: |_, _, stored| Ok(stored.json().into()),
        table: |_, table| Ok(serde_json::to_string(table)?),
    };
    events::stream(visit, resume, wording).await
}

/// The whole log as a file, as this token may see it.
#[utoipa::path(get, path = "/api/v1/games/{id}/export", tag = "rolls", params(InGame, Export),
    responses((status = OK, content(("application/json"), ("text/csv"), ("text/markdown")))))]
async fn export(visit: Visit, Asking(Export { format }): Asking<Export>) -> Response {
    let (media, extension) = format.kind();
    let saved_as = format!("attachment; filename=\"log.{extension}\"");
    let body = axum::body::Body::from_stream(visit.export(format).map_err(|it| *it.error));
    ([(header::CONTENT_TYPE, media), (header::CONTENT_DISPOSITION, &saved_as)], body)
        .into_response()
}
