//! The pages. Each is an empty shell, since a link's token never leaves the browser with it: the
//! page's script then fetches the rest from under `/ui`, with the token in a header.

mod card;
mod composer;
mod game;
mod owner;
mod regions;
mod settings;

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use maud::{DOCTYPE, Markup, html};

use crate::App;
use crate::failure::{Failure, Result};
use crate::http::extract::At;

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
    const SCRIPT: &str = "text/javascript; charset=utf-8";
    let styles = || howwell_web::STYLES.concat() + include_str!("../../assets/pages.css");
    let (media, text) = match name.as_str() {
        "style.css" => {
            return Ok(
                ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], styles()).into_response()
            );
        }
        "icon.svg" => ("image/svg+xml", howwell_web::ICON),
        "form.js" => (SCRIPT, howwell_web::SCRIPT),
        "client.js" => (SCRIPT, include_str!("../../assets/client.js")),
        "composer.js" => (SCRIPT, include_str!("../../assets/composer.js")),
        "game.js" => (SCRIPT, include_str!("../../assets/game.js")),
        "live.js" => (SCRIPT, include_str!("../../assets/live.js")),
        "owner.js" => (SCRIPT, include_str!("../../assets/owner.js")),
        _ => return Err(Failure::missing("there is no such file")),
    };
    Ok(([(header::CONTENT_TYPE, media)], text).into_response())
}

/// A button that calls the API. `call` is a method and a path from the page's own part of it.
#[derive(Default)]
struct Action<'a> {
    label: &'a str,
    /// For screen readers, where the label needs its surroundings to make sense.
    name: Option<String>,
    class: Option<&'a str>,
    call: String,
    body: serde_json::Value,
    /// Asked first.
    confirm: Option<String>,
}

impl<'a> Action<'a> {
    fn new(label: &'a str, call: impl Into<String>, body: serde_json::Value) -> Self {
        Self { label, call: call.into(), body, ..Self::default() }
    }

    fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    fn class(self, class: &'a str) -> Self {
        Self { class: Some(class), ..self }
    }

    fn confirm(self, question: impl Into<String>) -> Self {
        Self { confirm: Some(question.into()), ..self }
    }
}

impl maud::Render for Action<'_> {
    fn render(&self) -> Markup {
        html! {
            button type="button" class=[self.class] aria-label=[&self.name] data-call=(self.call)
                data-body=(self.body) data-confirm=[&self.confirm] { (self.label) }
        }
    }
}
