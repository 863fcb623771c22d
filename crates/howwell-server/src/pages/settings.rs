//! The game's links, the GM's settings and the exports.

use howwell::answer::RulebookInfo;
use maud::{Markup, html};
use qrcode::{Color, QrCode};
use serde_json::json;

use super::Action;
use crate::game::{Seat, Visit};
use crate::reach::is_local;
use crate::store::GameRecord;

/// `address` is the game's page, to which a link adds a token.
pub fn panels(visit: &Visit, game: &GameRecord, address: &str) -> Markup {
    let book = &visit.rules().book;
    let link = |token: &str| format!("{address}#{token}");
    let replace = |side: &str, warning| {
        let body = json!({"replace_link": side});
        Action::new("Replace this link", "PATCH ", body).class("danger").confirm(warning)
    };
    html! {
        section.panel.settings aria-label="Game" {
            @if visit.seat == Seat::Gm {
                details #invite {
                    summary { "Invite players" }
                    @if is_local(address) {
                        small { "This link works only on this machine. For others, start the server with " code { "--host 0.0.0.0" } "." }
                    }
                    (shared("Invitation", &link(&game.player_token)))
                    (replace("players", "The old invitation will stop working. Claimed characters keep their own links."))
                }
                details {
                    summary { "Set a task" }
                    (new_task(book))
                }
                details {
                    summary { "Add a character" }
                    form.inline data-call="POST /characters" {
                        input name="name" aria-label="Character's name" required autocomplete="off";
                        button { "Add" }
                    }
                }
                details #dice-rule {
                    summary { "Real dice" }
                    small { "Players " @if game.real_dice { "may" } @else { "may not" } " type in their own dice." }
                    (Action::new(if game.real_dice { "Turn off" } else { "Turn on" }, "PATCH ", json!({"real_dice": !game.real_dice})))
                }
            }
            @if visit.seat != Seat::Guest {
                details #own-link {
                    summary { "Your own link" }
                    small { "For your other devices. Whoever has it can do all that you can." }
                    (shared("Your own link", &link(visit.token())))
                    @if visit.seat == Seat::Gm { (replace("gm", "Your old link will stop working on every other device.")) }
                }
            }
            details {
                summary { "Export the log" }
                div.row { @for (label, format) in [("JSON", "json"), ("CSV", "csv"), ("Markdown", "md")] {
                    button type="button" data-export=(format) { (label) }
                } }
            }
        }
        @if !book.credit.is_empty() { p.notes { (book.credit) } }
    }
}

fn new_task(book: &RulebookInfo) -> Markup {
    let field = |name: &str, label: &str, example: &str| {
        html! { div.field {
            label for={ "task-" (name) } { (label) }
            input id={ "task-" (name) } name=(name) placeholder=(example) autocomplete="off"
                required[name == "name"] list=[(name == "name").then_some("task-names")];
        } }
    };
    html! {
        form.stack data-call="POST /tasks" aria-label="Set a task" {
            (field("name", "Name", "Pick the lock"))
            @if !book.stakes.is_empty() {
                div.fields {
                    div.field {
                        label for="task-stake" { "Stake" }
                        select #task-stake name="stake" {
                            option value="" { "–" }
                            @for stake in &book.stakes { option { (stake.name) } }
                        }
                    }
                    (field("of", "Out of", "10 min"))
                    @if book.retries.is_some() { (field("deadline", "Deadline", "45 min")) }
                }
            }
            button { "Set" }
        }
    }
}

/// A link to scan or to copy.
fn shared(name: &str, link: &str) -> Markup {
    html! {
        (qr_code(link))
        div.inline {
            input readonly value=(link) aria-label=(name);
            button type="button" data-copy { "Copy" }
        }
    }
}

fn qr_code(link: &str) -> Markup {
    const MARGIN: usize = 4;
    let Ok(code) = QrCode::new(link) else { return html! {} };
    let width = code.width();
    let dark =
        code.into_colors().into_iter().enumerate().filter(|&(_, color)| color == Color::Dark);
    let path: String = dark
        .map(|(at, _)| format!("M{} {}h1v1h-1z", MARGIN + at % width, MARGIN + at / width))
        .collect();
    let size = width + 2 * MARGIN;
    html! {
        svg.qr role="img" aria-label="The link as a QR code" viewBox={ "0 0 " (size) " " (size) } {
            path d=(path) {}
        }
    }
}
