//! The pages. Each is an empty shell, since a link's token never leaves the browser with it: the
//! page's script then fetches the rest from under `/ui`, with the token in a header.

mod action;
mod card;
mod composer;
mod fields;
mod game;
mod owner;
mod regions;
mod settings;

use std::sync::Arc;

use axum::Router;
use axum::response::{Html, Response};
use axum::routing::{get, post};
use howwell_web::assets;
use maud::{DOCTYPE, Markup, html};

use self::action::Action;
use crate::failure::Result;
use crate::http::extract::At;
use crate::{App, http};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(async || shell("owner.js")))
        .route("/games/{id}", get(async || shell("game.js")))
        .route("/assets/{name}", get(asset))
        .route("/ui/owner", get(owner::page))
        .route("/ui/games/{id}", get(game::page))
        .route("/ui/games/{id}/log", get(game::earlier))
        .route("/ui/games/{id}/events", get(game::events))
        .route("/ui/games/{id}/form", post(composer::reshape))
        .route("/ui/games/{id}/preview", post(composer::preview))
        .route("/ui/games/{id}/rolls", post(composer::roll))
        .route("/ui/games/{id}/abilities", post(composer::save))
}

type Part = Result<Html<String>>;

fn part(markup: Markup) -> Html<String> {
    Html(markup.into_string())
}

fn shell(script: &str) -> Html<String> {
    part(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                title { "howwell" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/style.css";
                script type="module" src={ "/assets/" (script) } {}
            }
            body {
                div #page { noscript { "This page needs JavaScript." } }
                div #toast role="alert" {}
            }
        }
    })
}

async fn asset(At(name): At<String>) -> Result<Response> {
    let own = assets!["pages.css", "client.js", "composer.js", "game.js", "live.js", "owner.js"];
    http::file(howwell_web::files(&own), &name)
}

/// The top of a page: what it is, and then anything else.
fn masthead(title: &str, about: &str, beside: &Markup) -> Markup {
    html! {
        header.masthead {
            img src="/assets/icon.svg" alt="" width="34" height="34";
            div { h1 { (title) } p { (about) } }
            (beside)
        }
    }
}
