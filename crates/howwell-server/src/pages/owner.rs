//! The owner's page: the games on this server, and a form for another.

use std::sync::Arc;

use axum::extract::State;
use howwell::answer::RulebookInfo;
use howwell::{Answer, Request, Verb};
use maud::{Markup, html};
use serde_json::json;

use super::{Action, Part, masthead, part};
use crate::App;
use crate::http::WORKBENCH;
use crate::http::extract::Owner;
use crate::store::GameRecord;

pub async fn page(State(app): State<Arc<App>>, _: Owner) -> Part {
    let games = app.games.store.read(|db| db.games()).await?;
    let mut books = match app.games.engines.answer(Request::new(Verb::List, "")).await? {
        Answer::List(shelf) => shelf.rulebooks,
        _ => Vec::new(),
    };
    howwell_web::fullest_first(&mut books);
    Ok(part(html! {
        (masthead("howwell", "Not just whether, but how well.", &html! {
            a.button href=(WORKBENCH) title="Write rules, see their odds and roll alone" { "Workbench" }
        }))
        main.owner.stack {
            @if !games.is_empty() {
                section.stack aria-labelledby="games" {
                    h2 #games { "Your games" }
                    @for game in &games { (listed(game)) }
                }
            }
            (new_game(&books))
        }
    }))
}

fn listed(game: &GameRecord) -> Markup {
    let delete = Action::new("Delete", format!("DELETE /{}", game.id), json!({}))
        .named(format!("Delete {}", game.name))
        .class("danger")
        .confirm(format!("Delete “{}” and its whole log? This cannot be undone.", game.name));
    html! {
        article.panel.listed {
            div {
                h3 { (game.name) }
                small { (game.title) " · since " (game.created.split('T').next().unwrap_or_default()) }
            }
            a.button.primary href={ "/games/" (game.id) "#" (game.gm_token) } { "Open as GM" }
            (delete)
        }
    }
}

fn new_game(books: &[RulebookInfo]) -> Markup {
    html! {
        form.panel.stack.docked data-call="POST " aria-labelledby="new-game" {
            h2 #new-game { "Start a game" }
            div.field {
                label for="name" { "Name" }
                input #name name="name" required autocomplete="off" placeholder="Thursday night";
            }
            fieldset.books {
                legend { "Rules" }
                @for (at, book) in books.iter().enumerate() {
                    label title=(book.credit) {
                        input type="radio" name="rulebook" value=(book.name) checked[at == 0];
                        strong { (book.title) } small { (book.about) }
                    }
                }
                label {
                    input #own type="radio" name="rulebook" value="";
                    strong { "Your own rules" } small { "A rule file, which may extend any of these." }
                }
            }
            div #own-rules .field hidden {
                label for="source" { "Rule text" }
                textarea #source name="source" rows="10" spellcheck="false" required disabled {}
                input #file type="file" aria-label="Load a rule file";
            }
            div.submit { button.primary.large { "Start the game" } }
        }
    }
}
