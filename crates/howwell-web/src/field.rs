//! The control for one of a move's inputs.

use howwell::Value;
use howwell::answer::{InputInfo, InputKind};
use howwell_view::words;
use maud::{Markup, Render, html};

use crate::{Form, Party, named};

pub(crate) struct Field<'a> {
    id: String,
    name: String,
    typed: Option<&'a str>,
    /// The fields that may not be given with this one.
    rivals: Option<String>,
    input: &'a InputInfo,
    sweeps: bool,
}

impl Render for Field<'_> {
    fn render(&self) -> Markup {
        let input = self.input;
        let chosen = matches!(input.kind, InputKind::YesNo | InputKind::Grade | InputKind::Choice);
        html! {
            div.field {
                label for=(self.id) { (named(&input.name)) }
                @if chosen && !self.sweeps { (self.select()) } @else { (self.text()) }
                small id={ (self.id) "-about" } { (input.about) }
            }
        }
    }
}

impl<'a> Field<'a> {
    pub fn new(form: &Form<'a>, party: Party, input: &'a InputInfo) -> Self {
        let name = party.field(&input.name);
        let rivals = words::joined(input.instead_of.iter().map(|rival| party.field(rival)), " ");
        Self {
            id: format!("{}-{name}", form.id),
            typed: form.filled.get(&name),
            rivals: Some(rivals).filter(|rivals| !rivals.is_empty()),
            name,
            input,
            sweeps: form.sweeps,
        }
    }

    fn choices(&self) -> Vec<Value> {
        match self.input.kind {
            InputKind::YesNo => vec![true.into(), false.into()],
            _ => self.input.choices.clone(),
        }
    }

    /// The default is sent as a blank, so that it never contradicts an input given instead of it.
    fn select(&self) -> Markup {
        let default = self.input.default.as_ref().filter(|it| self.choices().contains(it));
        let is_typed = |choice: &Value| {
            self.typed.is_some_and(|typed| match choice.as_number() {
                Some(number) => typed.parse().as_ref() == Ok(number),
                None => typed.eq_ignore_ascii_case(&choice.to_string()),
            })
        };
        let choices = self.choices();
        let unlisted = self.typed.filter(|_| !choices.iter().any(is_typed));
        html! {
            select id=(self.id) name=(self.name) data-instead-of=[&self.rivals]
                aria-describedby={ (self.id) "-about" } {
                @if default.is_none() { option value="" { "–" } }
                @for choice in &choices {
                    @if default == Some(choice) {
                        option value="" selected[self.typed.is_none() || is_typed(choice)] { (choice) }
                    } @else {
                        option selected[is_typed(choice)] { (choice) }
                    }
                }
                @if let Some(typed) = unlisted { option selected { (typed) } }
            }
        }
    }

    /// Text, not a number field, which would refuse `½`, `hard` and `-2 +1`.
    fn text(&self) -> Markup {
        let input = self.input;
        let mut suggested: Vec<_> = input.words.names().map(ToString::to_string).collect();
        suggested.extend(self.choices().iter().map(Value::to_string));
        let list = (!suggested.is_empty()).then(|| format!("{}-list", self.id));
        let steps = matches!(input.kind, InputKind::Whole | InputKind::Percent | InputKind::Number);
        let unsigned = input.min.as_ref().and_then(Value::as_i64).is_some_and(|min| min >= 0);
        let digits = unsigned && input.kind != InputKind::Number && list.is_none() && !self.sweeps;
        let default = input.default.clone().filter(|default| *default != Value::None);
        let default = default.or(input.repeatable.then(|| 0.into()));
        let step = |by: i8, sign: &str| {
            html! { @if steps {
                button type="button" tabindex="-1" data-step=(by)
                    aria-label={ (input.name) " " (sign) "1" } { (sign) }
            } }
        };
        html! {
            div.stepper {
                (step(-1, "−"))
                input id=(self.id) name=(self.name) value=[self.typed] placeholder=[&default]
                    list=[&list] inputmode=[digits.then_some("numeric")] autocomplete="off"
                    autocapitalize="off" aria-describedby={ (self.id) "-about" }
                    data-required[input.required] data-instead-of=[&self.rivals] data-steps[steps]
                    data-start=(default.as_ref().unwrap_or(&input.example))
                    data-min=[&input.min] data-max=[&input.max];
                (step(1, "+"))
            }
            @if let Some(list) = list {
                datalist id=(list) { @for word in suggested { option value=(word) {} } }
            }
        }
    }
}
