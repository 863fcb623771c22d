//! The workbench: its page, its files, and the one call that fills it. It keeps nothing.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::get;
use howwell_workbench::{Ask, Host, files, page, respond};

use super::extract::{At, Body, RuleBody};
use crate::App;
use crate::failure::{Failure, Result};

const PATH: &str = "/workbench";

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

async fn file(At(name): At<String>) -> Result<impl IntoResponse> {
    let found = files().into_iter().find(|file| file.name == name);
    let file = found.ok_or_else(|| Failure::missing("there is no such file"))?;
    Ok(([(header::CONTENT_TYPE, file.media)], file.text))
}
