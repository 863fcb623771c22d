//! The forms of the odds and the table, in which any input can be swept.

use howwell::{Engine, Result};
use howwell_web::{Form, choices};
use maud::{Markup, html};

use crate::opened::Opened;
use crate::suggest::{self, Field};
use crate::{Ask, View, roller};

/// The field that says whether a second side has inputs of its own.
const INPUTS: &str = "inputs";
const SAME: &str = "same";
const OWN: &str = "own";
/// A table has an input down its side and another across its top.
const AXES: usize = 2;

pub fn forms(engine: &mut Engine, ask: &Ask) -> Result<Markup> {
    let mut first = Opened::new(engine, ask.first()?)?;
    if ask.view == View::Roll {
        return Ok(html! { div.forms { (roller::form(first)) } });
    }
    let Opened { made, filled, .. } = &mut first;
    let is_blank = suggest::fields(made).iter().all(|field| filled.get(&field.name).is_none());
    match (filled.get("fresh"), ask.view) {
        (Some(_), View::Table) => suggest::usual_sweeps(made, filled, AXES),
        (Some(_), _) if is_blank => suggest::usual_sweeps(made, filled, 1),
        _ => {}
    }
    suggest::required(made, filled);
    let second = ask.sides.get(1).map(|side| Opened::new(engine, side)).transpose()?;
    Ok(html! {
        div.forms {
            form {
                (heading(&first, "a", second.is_some()))
                (inputs(&first, "a"))
            }
            @if let Some(second) = second { (beside(&first, second)) }
        }
    })
}

/// Whether a second side's form gives it inputs of its own.
pub fn has_own_inputs(second: &Opened) -> bool {
    second.filled.get(INPUTS) == Some(OWN)
}

fn beside(first: &Opened, mut second: Opened) -> Markup {
    let namesake = second.book.moves.iter().find(|made| made.name == first.made.name);
    if let Some(made) = namesake.filter(|_| second.filled.get("move").is_none()) {
        second.made = made.clone();
    }
    let theirs = suggest::fields(&second.made);
    let is_taken = |field: &Field| {
        first.filled.get(&field.name).is_none() || theirs.iter().any(|it| it.name == field.name)
    };
    let can_share = suggest::fields(&first.made).iter().all(is_taken)
        && suggest::is_complete(&second.made, &first.filled);
    let (has_inputs, own) = (!theirs.is_empty(), has_own_inputs(&second) || !can_share);
    if own && theirs.iter().all(|field| second.filled.get(&field.name).is_none()) {
        suggest::usual_sweeps(&second.made, &mut second.filled, AXES);
    }
    suggest::required(&second.made, &mut second.filled);
    html! {
        form {
            (heading(&second, "b", true))
            @if can_share && has_inputs {
                (choices("Inputs", INPUTS, if own { OWN } else { SAME }, true, [
                    [SAME, "The same inputs", "B takes A's inputs"],
                    [OWN, "Its own inputs", "B is lined up with A by chance of success"],
                ]))
            } @else if own {
                input type="hidden" name=(INPUTS) value=(OWN);
            }
            @if own && has_inputs {
                (inputs(&second, "b"))
                p.notes { "Where these are swept, the nearest chance of success is set beside each of A's." }
            }
        }
    }
}

/// What the rules are, and the choice of move.
pub fn heading(opened: &Opened, id: &str, compared: bool) -> Markup {
    let Opened { book, made, .. } = opened;
    let has_choice = book.moves.len() > 1;
    let about = if has_choice || book.about.is_empty() { &made.about } else { &book.about };
    html! {
        @if compared {
            header {
                b class={ "badge " (id) } { (id.to_uppercase()) }
                h2 { (crate::library::title(opened.side, book)) }
                @if id == "b" { button.quiet type="button" data-alone { "Remove" } }
            }
        }
        @if has_choice { div.moves { (opened.form(id).moves()) } }
        @if !about.is_empty() && !compared { p.about { (about) } }
    }
}

fn inputs(opened: &Opened, id: &str) -> Markup {
    let fields = suggest::fields(&opened.made);
    html! {
        @if !fields.is_empty() {
            div.inputs { (Form { sweeps: true, ..opened.form(id) }.inputs()) }
            // The page's script moves each of these to its field.
            @for Field { name, input, .. } in &fields {
                @let range = suggest::sweep(input);
                button type="button" data-sweep=(name) data-range=(range) title=(range)
                    aria-label={ "Sweep " (input.name) }
                    data-single=[input.required.then_some(&input.example)] { "sweep" }
            }
        }
    }
}
