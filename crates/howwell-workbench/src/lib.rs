//! The workbench: a page for designing and rolling, and the one function that fills it.
//!
//! The [`page`] and its [`files`] are the same under `howwell serve` and in the static site. Its
//! script sends an [`Ask`], over HTTP or to a worker, and shows the HTML that [`respond`] gives.
//! Nothing here does I/O or names a game.
//!
//! ```
//! use howwell::Engine;
//!
//! let ask = serde_json::from_str(r#"{"part": "answer", "sides": [{"source": "2d6"}]}"#)?;
//! let html = howwell_workbench::respond(&mut Engine::from_entropy([7; 32]), &ask);
//! assert!(html.contains("16.67%"));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod answer;
mod ask;
mod checks;
mod forms;
mod library;
mod opened;
mod page;
mod roller;
mod suggest;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use ask::{Ask, Part, Side, View};
use howwell::{Engine, Error, Result};
use howwell_sheet::Sheet;
pub use howwell_web::File;
use maud::{Markup, html};
pub use page::{Host, files, page};

/// Bytes of HTML that a page can take in without stalling.
const SHOWN: usize = 4 << 20;

/// One element of HTML: the part that was asked for, or else a `.problem` that says why not.
///
/// The work is done within the engine's budget, and all text in the answer is escaped.
pub fn respond(engine: &mut Engine, ask: &Ask) -> String {
    let shown = part(engine, ask).and_then(|part| {
        let is_file = matches!(ask.part, Part::Csv | Part::Svg);
        (is_file || part.0.len() <= SHOWN).then_some(part).ok_or_else(|| {
            let message = format!("the page shows at most {} MB at once", SHOWN >> 20);
            Error::limit(message).hint("ask for less, or use the command line")
        })
    });
    shown.unwrap_or_else(|error| howwell_web::problem(&error)).into_string()
}

fn part(engine: &mut Engine, ask: &Ask) -> Result<Markup> {
    match ask.part {
        Part::Library => library::shelves(engine),
        Part::Text => library::text(engine, ask.first()?),
        Part::HouseRule => library::house_rule(engine, ask.first()?).map(|text| carrying(&text)),
        Part::Tests => checks::tests(engine, ask.first()?),
        Part::Lint => checks::lint(engine, ask.first()?),
        Part::Forms => forms::forms(engine, ask),
        Part::Answer if ask.view == View::Roll => roller::preview(engine, ask),
        Part::Answer => answer::shown(engine, ask),
        Part::Csv => answer::csv(engine, ask).map(|text| carrying(&text)),
        Part::Svg => answer::svg(engine, ask).map(|text| carrying(&text)),
        Part::Roll => roller::roll(engine, ask),
        Part::Rows => Ok(carrying(&Sheet::from_text(ask.option("cells"))?.table())),
        Part::Rulebook => {
            Ok(carrying(&Sheet::from_text(ask.option("cells"))?.rulebook("My table")?))
        }
    }
}

/// Text for the page's script and not for the eye: a file, or rule text.
fn carrying(text: &str) -> Markup {
    html! { data value=(text) {} }
}

/// Each verb has its own kind of answer, which the engine's one door cannot promise in its type.
fn unexpected() -> Error {
    Error::input("the form asks for something that this view cannot show")
}
