//! Names, inputs and errors as a page words them.

use howwell::{Error, Fields, Value};
use howwell_view::{Describe, words};
use maud::{Markup, html};

/// A name from a rule file as a label: it starts with a capital, and initials are all capitals.
pub fn named(name: &str) -> Markup {
    let is_initials = name.len() <= 2 && name != "no";
    html! { span.named.initials[is_initials] { (name.replace('_', " ")) } }
}

/// A roll's inputs in a line, such as `score 17, ef 4 vs score 12`, leaving out any at 0 or `no`
/// but the first.
pub(crate) fn inputs(given: &Fields<Value>) -> String {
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
