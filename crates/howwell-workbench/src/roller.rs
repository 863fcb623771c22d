//! The roller: a form, the odds of what it holds, and each result with what can follow from it.
//!
//! Beyond those of a [`Form`], its fields are `from`, an earlier result's grade, and `input`, which
//! takes it.

use howwell::answer::Roll;
use howwell::{Answer, Engine, Request, Result, Value, Verb};
use howwell_web::{Fixed, Form, GRADE, Party, calls, follow_ups, grade_of, result, story};
use maud::{Markup, html};
use serde_json::json;

use crate::opened::Opened;
use crate::{Ask, forms, suggest, unexpected};

/// The input that takes an earlier result, and that result's grade.
fn following(opened: &Opened) -> Option<(String, String)> {
    let input = opened.filled.get("input")?;
    let takes_it = opened.made.inputs.iter().any(|it| it.name == input);
    Some((input.into(), opened.filled.get("from").filter(|_| takes_it)?.into()))
}

fn open<'a>(engine: &mut Engine, ask: &'a Ask) -> Result<Opened<'a>> {
    let mut opened = Opened::new(engine, ask.first()?)?;
    if let Some((input, grade)) = following(&opened) {
        opened.filled.set(&Party::First.field(&input), grade);
    }
    Ok(opened)
}

pub fn form(mut opened: Opened) -> Markup {
    if opened.filled.get("fresh").is_some() {
        suggest::no_sweeps(&opened.made, &mut opened.filled);
    }
    suggest::required(&opened.made, &mut opened.filled);
    let following = following(&opened);
    let fixed = following.as_ref().map(|(input, shown)| Fixed { input, shown });
    let form = Form { fixed, ..opened.form("roll") };
    html! {
        form {
            @if let Some(Fixed { input, shown }) = fixed {
                header {
                    h2.named { @if input == GRADE { (opened.made.name) } @else { (input) } }
                    button.quiet type="button" data-fill=(json!({"from": "", "move": ""})) { "Cancel" }
                }
                @for (name, value) in [("move", opened.made.name.as_str()), ("input", input), ("from", shown)] {
                    input type="hidden" name=(name) value=(value);
                }
            } @else {
                (forms::heading(&opened, "roll", false))
            }
            (form.inputs())
            (form.stake())
            @let paid = form.paid();
            @if !paid.0.is_empty() {
                details.more open[opened.filled.get("paid").is_some()] { summary { "More" } (paid) }
            }
            div #preview {}
            div.submit { (form.dice()) button.primary.large { "Roll" } }
        }
    }
}

pub fn preview(engine: &mut Engine, ask: &Ask) -> Result<Markup> {
    let opened = open(engine, ask)?;
    let request = opened.request(Verb::Odds);
    // Preparing a check refuses a sweep, in a roll's words, before any of it is solved.
    engine.prepare(&request)?;
    let Answer::Odds(odds) = engine.answer(&request)? else { return Err(unexpected()) };
    Ok(howwell_web::preview(&opened.book, &odds, opened.filled.get("stake")))
}

pub fn roll(engine: &mut Engine, ask: &Ask) -> Result<Markup> {
    let opened = open(engine, ask)?;
    let request = opened.request(Verb::Roll);
    let seed = ask.seed.as_deref().filter(|_| request.dice.is_none()).map(Value::from);
    let request = Request { seed, call: ask.option("call") == "yes", ..request };
    let Answer::Roll(roll) = engine.answer(&request)? else { return Err(unexpected()) };
    let awaiting = ask.option("call").is_empty() && !roll.calls.is_empty();
    let decide = |answers: [(String, bool); 2]| {
        html! { @for (label, take) in answers {
            button type="button" data-call=(Value::from(take)) { (label) }
        } }
    };
    Ok(html! {
        article.entry.panel {
            header {
                h3.named { (opened.side.dice().unwrap_or(&opened.made.name)) }
                @if request.dice.is_some() { small { "real dice" } }
            }
            (result(&opened.book, &roll))
            (calls(&roll, awaiting.then_some(decide)))
            (story(&roll))
            @if !awaiting { (next_steps(&opened, &roll)) }
        }
    })
}

fn next_steps(opened: &Opened, roll: &Roll) -> Markup {
    let book = &opened.book;
    let closing = book.retries.as_ref().and_then(|retries| retries.closed_by.as_deref());
    let closes = closing.zip(roll.results.get(GRADE)).is_some_and(|(closing, it)| *it == closing);
    let is_rolled = !roll.dice.is_empty();
    html! {
        @if closes && is_rolled { p.notes { "This approach is closed: it cannot be tried again." } }
        div.actions.row role="group" aria-label="Follow up" {
            @if !closes && is_rolled { button type="button" data-again { "Try again" } }
            @if let Some(grade) = grade_of(book, &roll.results) { (follow_ups(book, &grade.to_string())) }
        }
    }
}
