//! Calls on games, their characters and their tasks.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use howwell::Error;
use howwell::answer::RuleText;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::extract::{At, Body, Owner, RuleBody};
use crate::App;
use crate::failure::Result;
use crate::game::{
    Claim, Entry, Rules, Settings, Sheet, SheetChange, Table, TaskStatus, Terms, Visit,
};
use crate::label::Label;
use crate::store::GameRecord;

pub fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(create_game, list_games))
        .routes(routes!(table, configure, delete_game))
        .routes(routes!(rules))
        .routes(routes!(claim, change_sheet))
        .routes(routes!(release))
        .routes(routes!(set_task))
        .routes(routes!(open_task))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct InGame {
    /// The game.
    id: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewGame {
    name: Label,
    /// A built-in rulebook or, with `source`, what to call that text.
    rulebook: Option<Label>,
    /// Your own rule text.
    source: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct GameList {
    games: Vec<GameRecord>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Named {
    name: Label,
}

/// Makes a game. For the owner.
#[utoipa::path(post, path = "/api/v1/games", tag = "games", request_body = NewGame,
    responses((status = OK, body = GameRecord)))]
async fn create_game(
    State(app): State<Arc<App>>,
    _: Owner,
    Body(NewGame { name, rulebook, source }): RuleBody<NewGame>,
) -> Result<Json<GameRecord>> {
    if rulebook.is_none() && source.is_none() {
        Err(Error::input("a game needs a `rulebook`, or your own rule text as `source`"))?;
    }
    let rulebook = rulebook.as_ref().map_or("", Label::as_str);
    let rules = Rules::gather(&app.games.engines, rulebook, source).await?;
    app.games.create(name, rules).await.map(Json)
}

/// Every game, newest first. For the owner.
#[utoipa::path(get, path = "/api/v1/games", tag = "games", responses((status = OK, body = GameList)))]
async fn list_games(State(app): State<Arc<App>>, _: Owner) -> Result<Json<GameList>> {
    Ok(Json(GameList { games: app.games.store.read(|db| db.games()).await? }))
}

/// Deletes a game and all that happened in it. For the owner.
#[utoipa::path(delete, path = "/api/v1/games/{id}", tag = "games", params(InGame),
    responses((status = NO_CONTENT)))]
async fn delete_game(
    State(app): State<Arc<App>>,
    _: Owner,
    At(at): At<InGame>,
) -> Result<StatusCode> {
    app.games.delete(at.id).await.map(|()| StatusCode::NO_CONTENT)
}

/// How the game stands: its characters and its tasks.
#[utoipa::path(get, path = "/api/v1/games/{id}", tag = "games", params(InGame),
    responses((status = OK, body = Table)))]
async fn table(visit: Visit) -> Result<Json<Table>> {
    visit.read(Visit::table).await.map(Json)
}

/// Turns players' real dice on or off, or replaces a link. For the GM.
#[utoipa::path(patch, path = "/api/v1/games/{id}", tag = "games", params(InGame),
    request_body = Settings, responses((status = OK, body = GameRecord)))]
async fn configure(visit: Visit, Body(settings): Body<Settings>) -> Result<Json<GameRecord>> {
    visit.configure(settings).await.map(Json)
}

/// The rule text that the game is played with.
#[utoipa::path(get, path = "/api/v1/games/{id}/rules", tag = "games", params(InGame),
    responses((status = OK, body = RuleText)))]
async fn rules(visit: Visit) -> Json<RuleText> {
    Json(RuleText { name: visit.rules().book.name.clone(), source: visit.rules().source.clone() })
}

/// With the invitation, claims a character. With the GM's token, adds one unclaimed.
#[utoipa::path(post, path = "/api/v1/games/{id}/characters", tag = "characters", params(InGame),
    request_body = Named, responses((status = OK, body = Claim)))]
async fn claim(visit: Visit, Body(Named { name }): Body<Named>) -> Result<Json<Claim>> {
    visit.claim(name).await.map(Json)
}

/// Sets a standing modifier, or saves or drops an ability. For the character's player and the GM.
#[utoipa::path(patch, path = "/api/v1/games/{id}/characters", tag = "characters", params(InGame),
    request_body = SheetChange, responses((status = OK, body = Sheet)))]
async fn change_sheet(visit: Visit, Body(change): Body<SheetChange>) -> Result<Json<Sheet>> {
    visit.change_sheet(change).await.map(Json)
}

/// Ends a player's claim and their token, or removes an unclaimed character. For the GM.
#[utoipa::path(post, path = "/api/v1/games/{id}/characters/release", tag = "characters",
    params(InGame), request_body = Named, responses((status = NO_CONTENT)))]
async fn release(visit: Visit, Body(Named { name }): Body<Named>) -> Result<StatusCode> {
    visit.release(name).await.map(|()| StatusCode::NO_CONTENT)
}

/// Sets a task up, or moves or lifts its deadline. For the GM.
#[utoipa::path(post, path = "/api/v1/games/{id}/tasks", tag = "tasks", params(InGame),
    request_body = Terms, responses((status = OK, body = TaskStatus)))]
async fn set_task(visit: Visit, Body(terms): Body<Terms>) -> Result<Json<TaskStatus>> {
    visit.set_task(terms).await.map(Json)
}

/// Opens a closed task to all but those who closed it. For the GM.
#[utoipa::path(post, path = "/api/v1/games/{id}/tasks/open", tag = "tasks", params(InGame),
    request_body = Named, responses((status = OK, body = Entry)))]
async fn open_task(visit: Visit, Body(Named { name }): Body<Named>) -> Result<Json<Box<RawValue>>> {
    visit.open_task(name).await?.into_raw().map(Json)
}
