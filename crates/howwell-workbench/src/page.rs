//! The page as it arrives, before its script has asked for anything, and the files that it loads.

use howwell_web::{File, assets};
use maud::{DOCTYPE, Markup, html};
use serde_json::json;

use crate::library::entry;

/// Where the engine is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host<'a> {
    /// On a server that answers an [`Ask`](crate::Ask) posted to this path, and has the files under it.
    Server(&'a str),
    /// In a worker. The files are beside the page, with those that `cargo xtask site` adds.
    Site,
}

const SCRIPTS: &[(&str, &str)] = &assets![
    "main.js",
    "bench.js",
    "busy.js",
    "checks.js",
    "drafts.js",
    "editor.js",
    "engine.js",
    "highlight.js",
    "library.js",
    "link.js",
    "paste.js",
    "roller.js",
    "session.js",
    "tips.js",
    "work.js"
];
const STYLES: &[(&str, &str)] = &assets!["frame.css", "editor.css", "work.css", "dialogs.css"];

/// A static host sends no policy of its own.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";

/// The scripts, the stylesheet and the icon.
pub fn files() -> Vec<File> {
    howwell_web::files(&[SCRIPTS, STYLES].concat())
}

/// The whole page, as HTML.
pub fn page(host: Host) -> String {
    let endpoint = match host {
        Host::Server(path) => Some(path),
        Host::Site => None,
    };
    let file = |name: &str| format!("{}/{name}", endpoint.unwrap_or("."));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                @if host == Host::Site {
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="manifest" href="manifest.json";
                    link rel="apple-touch-icon" href="icon-192.png";
                }
                meta name="theme-color" media="(prefers-color-scheme: light)" content="#f4f1ea";
                meta name="theme-color" media="(prefers-color-scheme: dark)" content="#11171b";
                meta name="description" content="Write a dice rule, see its exact odds, print its table and roll it.";
                title { "howwell" }
                link rel="icon" href=(file("icon.svg"));
                link rel="stylesheet" href=(file("style.css"));
                @for script in files().iter().filter(|file| file.name.ends_with(".js")) {
                    link rel="modulepreload" href=(file(script.name));
                }
                script type="module" src=(file("main.js")) {}
            }
            body data-endpoint=[endpoint] data-pane="work" data-showing="odds" data-sides="1" {
                (masthead(&file("icon.svg")))
                noscript { "This page needs JavaScript." }
                main { (tabs()) (work()) (rules()) }
                (dialogs())
                div #tip hidden {}
                div #toast role="status" {}
            }
        }
    };
    page.into_string()
}

fn icon(path: &str) -> Markup {
    html! { svg.icon viewBox="0 0 24 24" aria-hidden="true" { path d=(path) {} } }
}

fn masthead(logo: &str) -> Markup {
    html! {
        header.masthead {
            img src=(logo) alt="" width="30" height="30";
            h1 { "howwell" }
            button #pick type="button" data-open aria-haspopup="dialog" title="Choose other rules" {
                span.unseen { "Rules: " } span #title { "…" } (icon("m7 10 5 5 5-5"))
            }
            button type="button" data-compare aria-haspopup="dialog" {
                (icon("M4 5h6v14H4zM14 5h6v14h-6z")) span { "Compare" }
            }
            button.primary type="button" data-share-link {
                (icon("M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3A4 4 0 0 0 11 18.7l1-1"))
                span { "Share" }
            }
        }
    }
}

fn tabs() -> Markup {
    let tabs = [
        ("Rules", "M5 6h14M5 10h9M5 14h14M5 18h7"),
        ("Odds", "M5 19v-6M10 19V5M15 19V9M20 19v-4"),
        ("Table", "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14"),
        (
            "Roll",
            "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
        ),
    ];
    html! {
        nav.tabs aria-label="Views" {
            @for (view, path) in tabs {
                button type="button" data-view=(view.to_lowercase()) { (icon(path)) (view) }
            }
        }
        div.sides role="group" aria-label="Side" {
            @for (at, id) in ["a", "b"].into_iter().enumerate() {
                button type="button" data-edit=(at) {
                    b class={ "badge " (id) } { (id.to_uppercase()) } span {}
                }
            }
        }
    }
}

fn work() -> Markup {
    html! {
        div #work {
            div #forms {}
            div.answers {
                div.notices {
                    div #busy hidden {
                        span { "Solving" } progress aria-label="Solving" {} small #elapsed {}
                        button type="button" { "Stop" }
                    }
                    p #stopped { "Stopped. " button type="button" data-retry { "Solve again" } }
                    div #trouble role="alert" {}
                }
                div #output {}
                div #log aria-live="polite" {}
            }
        }
    }
}

fn rules() -> Markup {
    html! {
        section #rules aria-label="Rules" {
            div.tools {
                h2 { "Rules" }
                button.quiet type="button" data-sheet { "Paste a table" }
                button.quiet type="button" data-save { "Save" }
                button.quiet type="button" data-help { "Help" }
            }
            div #editor { div.leaf {
                div #lines aria-hidden="true" {}
                textarea #source aria-label="Rule text" wrap="off" spellcheck="false" readonly
                    autocapitalize="off" autocomplete="off" autocorrect="off" {}
            } }
            div #checks { div #tested {} div #linted {} }
        }
    }
}

fn dialog(id: &str, title: &Markup, body: &Markup) -> Markup {
    html! {
        dialog id=(id) aria-labelledby={ (id) "-title" } closedby="any" {
            header {
                h2 id={ (id) "-title" } { (title) }
                button.quiet type="button" data-close aria-label="Close" { (icon("m6 6 12 12M18 6 6 18")) }
            }
            div.body { (body) }
        }
    }
}

fn dialogs() -> Markup {
    let way = |title: &str, about: &str| html! { strong { (title) } small { (about) } };
    let library = html! {
        input #search type="search" aria-label="Search" placeholder="Search";
        section.start { h3.unseen { "Start" } ul {
            li.to-compare { button type="button" data-beside="house-rule" {
                (way("A house rule", "The same rules, with something changed."))
            } }
            li.to-compare { button type="button" data-beside="same" {
                (way("Another move", "The same rules, with another move or other inputs."))
            } }
            (entry("A new rulebook", "A small one that works, to make your own.", &json!({"source": howwell::STARTER})))
            (entry("Plain dice", "One line, such as 4d6kh3.", &json!({"source": "4d6kh3"})))
            li.to-open { button type="button" data-sheet {
                (way("A spreadsheet", "Paste a table of rolls, and get a rulebook."))
            } }
            li { button type="button" data-browse { (way("A file", "Open a .rules file from this device.")) } }
        } }
        input #file type="file" hidden data-limit=(howwell::limits::RULE_TEXT);
        section #drafts { h3 { "Your drafts" } ul {} }
        div #shelves {}
    };
    let sheet = html! {
        p { "Copy the cells in your spreadsheet, with their headings, and paste them here." }
        textarea aria-label="Cells" rows="9" wrap="off" spellcheck="false" {}
        div #sheet-problem role="alert" {}
        div.row {
            button.primary type="button" data-cells-as="rulebook" { "Make a rulebook" }
            button type="button" data-cells-as="rows" { "Add to the rules as a table" }
        }
    };
    let share = html! {
        p { "Copy this link. It holds everything on the page, and nothing was uploaded." }
        input #link readonly aria-label="Link";
    };
    let titles = html! { span.to-open { "Choose rules" } span.to-compare { "Compare with" } };
    let help = maud::PreEscaped(include_str!("../assets/help.html").into());
    html! {
        (dialog("library", &titles, &library))
        (dialog("sheet", &html! { "Paste a table" }, &sheet))
        (dialog("share", &html! { "Share" }, &share))
        (dialog("help", &html! { "Writing rules" }, &help))
    }
}
