//! A roll at a glance: the dice, the grade and the reading.

use howwell::answer::{Band, Event, Reading, Roll, RulebookInfo};
use howwell::{Error, Fields, Value};
use howwell_view::{Describe, words};
use maud::{Markup, html};

use crate::grades::{strip, tone};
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
    let others: Vec<_> = others.collect();
    html! {
        div class={ "result " (tone(book, &headline)) } {
            div.verdict {
                (dice(roll))
                p.grade { strong { (headline) } " " span { (meaning) } }
                (readings(&roll.readings))
            }
            div.landing {
                @if let [die] = &roll.dice[..] { (strip(book, bands(roll), Some(die.face))) }
                @if !others.is_empty() {
                    dl.others { @for (name, value) in others { div { dt { (named(name)) } dd { (value) } } } }
                }
            }
            @if let Some(paid) = &roll.paid { p.notes { (words::paid(paid)) } }
        }
    }
}

/// The move's own bands, or else those of the first check that it rolled.
fn bands(roll: &Roll) -> &[Band] {
    let inner = roll.story.iter().filter_map(|event| match event {
        Event::Move(step) => Some(&step.bands),
        _ => None,
    });
    [&roll.bands].into_iter().chain(inner).find(|bands| !bands.is_empty()).map_or(&[], |it| it)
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

/// A roll's inputs in a line, such as `score 17, ef 4 vs score 12`, leaving out any at 0 or `no`
/// but the first.
pub fn inputs(given: &Fields<Value>) -> String {
    let worded = given.iter().enumerate().filter_map(|(at, (name, value))| match value {
        Value::Record(_) => None,
        _ => (at == 0 || !is_idle(value)).then(|| format!("{name} {value}")),
    });
    let own = words::joined(worded, ", ");
    match given.get("vs") {
        Some(Value::Record(theirs)) => format!("{own} vs {}", inputs(theirs)),
        _ => own,
    }
}

pub(crate) fn is_idle(value: &Value) -> bool {
    *value == 0 || matches!(value, Value::None | Value::Bool(false))
}

/// How a roll came about: the rule's notes, each die, and the moves made along the way.
pub fn story(roll: &Roll) -> Markup {
    let (story, bands) = (roll.story.clone(), roll.bands.clone());
    html! { div.story { (Roll { story, bands, untold: roll.untold, ..Roll::default() }.describe()) } }
}

/// What went wrong and what to do about it, with the line of rule text if one is at fault.
pub fn problem(error: &Error) -> Markup {
    html! {
        div.problem {
            @if error.place.is_some() {
                (error.describe())
            } @else {
                p { (quoting(&error.message)) }
                @if let Some(hint) = &error.hint { p.hint { (quoting(hint)) } }
            }
        }
    }
}

/// Messages quote names in backticks.
fn quoting(message: &str) -> Markup {
    html! {
        @for (at, part) in message.split('`').enumerate() {
            @if at % 2 == 0 { (part) } @else { code { (part) } }
        }
    }
}
