//! The rules to start from: built-in rulebooks, the project's examples, and house rules.

use howwell::answer::RulebookInfo;
use howwell::{Answer, Engine, Request, Result, Rulebook, Verb};
use howwell_view::words;
use maud::{Markup, html};
use serde_json::json;

use crate::{Side, unexpected};

/// The name and text of each file in a folder.
type Folder = &'static [(&'static str, &'static str)];

const SCENES: Folder = include!(concat!(env!("OUT_DIR"), "/scenes.rs"));
const QUESTIONS: Folder = include!(concat!(env!("OUT_DIR"), "/questions.rs"));

pub fn shelves(engine: &mut Engine) -> Result<Markup> {
    let Answer::List(shelf) = engine.answer(&Request::new(Verb::List, ""))? else {
        return Err(unexpected());
    };
    let mut books = shelf.rulebooks;
    howwell_web::fullest_first(&mut books);
    let entry = |book: &RulebookInfo| entry(&book.title, &book.about, &json!({"book": book.name}));
    Ok(html! {
        div {
            section { h3 { "Rulebooks" } ul { @for book in &books { (entry(book)) } } }
            section { h3 { "Scenes" } ul { @for file in SCENES { (example(file)?) } } }
            section { h3 { "Examples" } ul { @for file in QUESTIONS { (example(file)?) } } }
        }
    })
}

pub fn entry(title: &str, about: &str, rules: &serde_json::Value) -> Markup {
    html! { li { button type="button" data-rules=(rules) { strong { (title) } small { (about) } } } }
}

/// An example comes with a title and with any scene that it uses, so that its link and its file
/// stand alone.
fn example((name, text): &(&str, &str)) -> Result<Markup> {
    let mut source = text.to_string();
    if !text.lines().any(|line| line.starts_with("rulebook ")) {
        let title = words::capitalised(&name.trim_end_matches(".rules").replace('-', " "));
        source = format!("rulebook \"{title}\"\n{text}");
    }
    for (other, text) in SCENES {
        if source.contains(&format!("\"{other}\"")) {
            source += &format!("\nincluded \"{other}\"\n{text}");
        }
    }
    let book = Rulebook::parse(name, &source)?.info();
    Ok(entry(&book.title, &book.about, &json!({ "source": source })))
}

/// What to call a side. Text that has no title is named by the engine for where it came from.
pub fn title<'a>(side: &'a Side, book: &'a RulebookInfo) -> &'a str {
    let is_own =
        side.source.as_ref().is_none_or(|text| text.contains(&format!("\"{}", book.title)));
    side.dice().unwrap_or(if is_own { &book.title } else { "Untitled" })
}

fn source(engine: &mut Engine, side: &Side) -> Result<String> {
    match engine.answer(&side.request(Verb::Show))? {
        Answer::Show(text) => Ok(text.source),
        _ => Err(unexpected()),
    }
}

pub fn text(engine: &mut Engine, side: &Side) -> Result<Markup> {
    let book = engine.rulebook(&side.request(Verb::List))?.info();
    let built_in = side.source.is_none().then(|| source(engine, side)).transpose()?;
    Ok(html! { data value=[built_in] data-title=(title(side, &book)) {} })
}

/// A built-in is extended, with its constants set out to change. Other text is copied.
pub fn house_rule(engine: &mut Engine, side: &Side) -> Result<String> {
    let (book, text) = (engine.rulebook(&side.request(Verb::List))?.info(), source(engine, side)?);
    let (title, renamed) = (format!("rulebook \"{}\"", book.title), "rulebook \"House rule\"");
    if side.source.is_some() {
        return Ok(text.replacen(&title, renamed, 1));
    }
    let mut rules = format!(
        "{renamed}\nextends {}\n\n\
         # A let, fn, table or move here replaces its namesake.\n",
        book.name
    );
    for line in text.lines().filter(|line| line.starts_with("let ")) {
        let longer = format!("{rules}{line}\n");
        if Rulebook::parse("", &longer).is_ok() {
            rules = longer;
        }
    }
    Ok(rules)
}
