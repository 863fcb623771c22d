//! A roll at a glance: the dice, the grade and the reading.

use howwell::answer::{Band, Event, Reading, ResultKind, Roll, RulebookInfo, Step};
use howwell::{Fields, Name, Value};
use howwell_view::{Describe, words};
use maud::{Markup, html};
use serde_json::json;

use crate::grades::{strip, tone};
use crate::moves::{FollowUp, next_rolls};
use crate::wording::inputs;
use crate::{GRADE, named};

/// Dice shown at a glance. The rest are in the [`story`].
const DICE: usize = 8;

/// The dice, the grade and its meaning, the readings and any other results, and where the die fell.
pub fn result(book: &RulebookInfo, roll: &Roll) -> Markup {
    let grade = roll.results.get(GRADE).map(Value::to_string);
    let success = roll.results.get("success").and_then(Value::as_bool).map(words::success);
    // "failed · failure" would say it twice.
    let success =
        success.filter(|word| !roll.means.as_ref().is_some_and(|it| it.contains(&word[..4])));
    let said = |name: &str| {
        name == GRADE
            || (name == "success" && grade.is_some())
            || roll.readings.iter().any(|reading| reading.name == name)
    };
    let mut others =
        roll.results.iter().filter(|(name, value)| !said(name) && **value != Value::None);
    let lead = if grade.is_none() { others.next() } else { None };
    let headline = grade.clone().or(lead.map(|(_, value)| value.to_string())).unwrap_or_default();
    let meaning = roll.means.as_deref().into_iter().chain(success.filter(|_| grade.is_some()));
    let meaning =
        words::joined(lead.map(|(name, _)| name.as_str()).into_iter().chain(meaning), " · ");
    let others: Vec<_> = sides(roll).into_iter().chain(others).collect();
    let implied = implied_reading(book, roll);
    html! {
        div class={ "result " (tone(book, &headline)) } {
            div.verdict {
                (dice(roll))
                p.grade { strong { (headline) } " " span { (meaning) } }
                (readings(&roll.readings)) (readings(implied.as_slice()))
            }
            div.landing {
                @if let [die] = &roll.dice[..] { (strip(book, bands(roll), Some(die.face))) }
                @if !others.is_empty() {
                    // Beside a check's own bands they are asides, and otherwise what the roll was for.
                    dl.others.sought[roll.bands.is_empty()] {
                        @for (name, value) in others { div {
                            dt { (named(name)) } " " dd class=(tone(book, &value.to_string())) { (value) }
                        } }
                    }
                }
            }
            @if let Some(paid) = &roll.paid { p.notes { (words::paid(paid)) } }
        }
    }
}

/// The moves that a roll made itself.
fn steps(roll: &Roll) -> impl Iterator<Item = &Step> {
    roll.story
        .iter()
        .filter_map(|event| if let Event::Move(step) = event { Some(step) } else { None })
}

/// Each party's role and grade, where two of them made a check each.
fn sides(roll: &Roll) -> Vec<(&Name, &Value)> {
    let graded = steps(roll).filter_map(|step| step.role.as_ref().zip(step.results.get(GRADE)));
    let graded: Vec<_> = graded.collect();
    let is_news = |role: &Name| roll.results.get(role).is_none();
    match graded[..] {
        [(first, _), (second, _)] if first != second && is_news(first) => graded,
        _ => Vec::new(),
    }
}

/// What a success is worth by the stake that its move is always read for, where the results give
/// only what came of that.
fn implied_reading(book: &RulebookInfo, roll: &Roll) -> Option<Reading> {
    let name = roll.stake.as_ref().filter(|stake| roll.results.get(stake).is_none())?;
    let stake = book.stakes.iter().find(|stake| stake.name == *name)?;
    let grade = roll.results.get(GRADE)?;
    let grade = book.grades.iter().find(|known| known.success && *grade == known.name.as_str())?;
    let value = grade.readings.get(name)?.clone();
    let text =
        words::value(&value, if stake.share { ResultKind::Share } else { ResultKind::Number });
    Some(Reading { name: name.clone(), value, text, about: stake.about.clone(), amount: None })
}

/// The move's own bands, or else those of the first check that it rolled.
fn bands(roll: &Roll) -> &[Band] {
    let mut all = [&roll.bands].into_iter().chain(steps(roll).map(|step| &step.bands));
    all.find(|bands| !bands.is_empty()).map_or(&[], |it| it)
}

fn dice(roll: &Roll) -> Markup {
    html! {
        @if !roll.dice.is_empty() {
            p.dice.several[roll.dice.len() > 2] {
                @for die in roll.dice.iter().take(DICE) {
                    span.die.dropped[die.dropped] {
                        small { "d" (die.sides) } " " b { (words::face(die)) }
                        @if die.dropped { span.unseen { " (dropped)" } }
                    }
                    " "
                }
                @if roll.dice.len() > DICE { small { "+" (roll.dice.len() - DICE) } }
            }
        }
    }
}

/// Readings, in the user's units where they gave any. They are all that a hidden roll tells.
pub fn readings(readings: &[Reading]) -> Markup {
    html! {
        @for reading in readings {
            p.reading title=(reading.about) {
                strong { (reading.amount.as_ref().unwrap_or(&reading.text)) } " "
                span { (reading.name) @if reading.amount.is_some() { " " (reading.text) } }
            }
        }
    }
}

/// A roll's inputs, which unfold to how it came about: the rule's notes, each die, and the moves
/// made along the way.
pub fn story(roll: &Roll) -> Markup {
    let (story, bands, inputs) = (roll.story.clone(), roll.bands.clone(), inputs(&roll.inputs));
    html! {
        details {
            summary { @if inputs.is_empty() { "How it fell" } @else { (inputs) } }
            div.story { (Roll { story, bands, untold: roll.untold, ..Roll::default() }.describe()) }
        }
    }
}

/// The calls that a roll left to the GM, and the one answer that they share. While they are
/// undecided, `awaiting` makes what goes there instead, from the label of each answer and whether it
/// takes the calls.
pub fn calls(roll: &Roll, awaiting: Option<impl Fn([(String, bool); 2]) -> Markup>) -> Markup {
    let Some(first) = roll.calls.first() else { return html! {} };
    let to_all = match roll.calls.len() {
        1 => "",
        2 => " to both",
        _ => " to all",
    };
    let label = |word: &str, results: Option<&Fields<Value>>| {
        let grade = results.and_then(|results| results.get(GRADE));
        format!("{word}{to_all}{}", grade.map(|grade| format!(": {grade}")).unwrap_or_default())
    };
    html! {
        div.call.row {
            div { @for call in &roll.calls { p { "GM's call: " strong { (call.question) } } } }
            @if let Some(awaiting) = &awaiting {
                @let yes = label("Yes", first.otherwise.as_ref());
                span.row { (awaiting([(yes, true), (label("No", Some(&roll.results)), false)])) }
            } @else {
                (named(&format!("{}{to_all}", Value::from(first.taken))))
            }
        }
    }
}

/// A button for each roll that can take a result's grade. Its `data-fill` holds the form's new
/// `move`, the `input` that takes the grade, and `from`, by which the page knows the result.
pub fn follow_ups(book: &RulebookInfo, from: &str) -> Markup {
    html! {
        @for FollowUp { label, about, target, input } in next_rolls(book) {
            button type="button" title=(about)
                data-fill=(json!({"from": from, "input": input, "move": target})) { (named(label)) }
        }
    }
}
