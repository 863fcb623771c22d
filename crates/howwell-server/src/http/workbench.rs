//! The workbench: its page, its files, and the one call that fills it. It keeps nothing.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::response::{Html, Redirect, Response};
use axum::routing::get;
use howwell_workbench::{Ask, Host, files, page, respond};

use super::extract::{At, Body, RuleBody};
use crate::App;
use crate::failure::Result;

pub const PATH: &str = "/workbench";

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route(PATH, get(async || Html(page(Host::Server(PATH)))).post(answer))
        .route(&format!("{PATH}/"), get(async || Redirect::permanent(PATH)))
        .route(&format!("{PATH}/{{name}}"), get(file))
}

/// The HTML goes as plain text: it is for the page's script, and never a page of this site's.
async fn answer(State(app): State<Arc<App>>, Body(ask): RuleBody<Ask>) -> Result<String> {
    app.games.engines.solve(move |engine| Ok(respond(engine, &ask))).await
}

async fn file(At(name): At<String>) -> Result<Response> {
    super::file(files(), &name)
}
