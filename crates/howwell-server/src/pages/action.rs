//! Buttons that call the API, which the page's script works without knowing what they do.

use maud::{Markup, html};

/// A button that calls the API. `call` is a method and a path from the page's own part of it.
#[derive(Default)]
pub struct Action<'a> {
    label: &'a str,
    /// For screen readers, where the label needs its surroundings to make sense.
    name: Option<String>,
    class: Option<&'a str>,
    call: String,
    body: serde_json::Value,
    /// Asked first.
    confirm: Option<String>,
}

impl<'a> Action<'a> {
    pub fn new(label: &'a str, call: impl Into<String>, body: serde_json::Value) -> Self {
        Self { label, call: call.into(), body, ..Self::default() }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn class(self, class: &'a str) -> Self {
        Self { class: Some(class), ..self }
    }

    pub fn confirm(self, question: impl Into<String>) -> Self {
        Self { confirm: Some(question.into()), ..self }
    }
}

impl maud::Render for Action<'_> {
    fn render(&self) -> Markup {
        html! {
            button type="button" class=[self.class] aria-label=[&self.name] data-call=(self.call)
                data-body=(self.body) data-confirm=[&self.confirm] { (self.label) }
        }
    }
}
