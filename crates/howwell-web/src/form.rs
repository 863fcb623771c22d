//! The fields for a move, made from its inputs.

use howwell::Value;
use howwell::answer::{InputInfo, InputKind, MoveInfo, RulebookInfo};
use howwell_view::words;
use maud::{Markup, Render, html};

use crate::card::is_idle;
use crate::filled::{FIRST, Filled, SECOND};

/// The fields for one move, to go inside a `<form>`. Rendering it gives all of its parts.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    /// Starts the `id` of each field, so that a page can hold several forms.
    pub id: &'a str,
    /// The rulebook.
    pub book: &'a RulebookInfo,
    /// The move.
    pub made: &'a MoveInfo,
    /// What the fields start with.
    pub filled: &'a Filled,
    /// An input that the page supplies itself.
    pub fixed: Option<Fixed<'a>>,
    /// Whether every input takes free text, so that it can be swept with `1..20` or `0,4,8`.
    pub sweeps: bool,
}

/// One of the first party's inputs that is shown but cannot be typed, and is not sent.
#[derive(Clone, Copy)]
pub struct Fixed<'a> {
    /// The input. Those that it stands instead of are left out.
    pub input: &'a str,
    /// What to show for it.
    pub shown: &'a str,
}

impl Render for Form<'_> {
    fn render(&self) -> Markup {
        html! { (self.moves()) (self.inputs()) (self.stake()) (self.dice()) }
    }
}

impl<'a> Form<'a> {
    /// A form with nothing fixed and no sweeps.
    pub fn new(
        id: &'a str,
        book: &'a RulebookInfo,
        made: &'a MoveInfo,
        filled: &'a Filled,
    ) -> Self {
        Self { id, book, made, filled, fixed: None, sweeps: false }
    }

    /// The choice of move. Its field has `data-reshapes`: a change to it needs a new form.
    pub fn moves(&self) -> Markup {
        html! {
            fieldset.choices {
                legend.unseen { "Move" }
                @for made in &self.book.moves {
                    label title=(made.about) {
                        input type="radio" name="move" value=(made.name) data-reshapes
                            checked[made.name == self.made.name];
                        span { (named(&made.name)) }
                    }
                }
            }
        }
    }

    /// Each party's inputs: the usual ones in view, and the rest folded away.
    pub fn inputs(&self) -> Markup {
        let role = |at: usize, or| self.made.roles.get(at).map_or(or, |role| role.as_str());
        html! {
            @if self.made.vs.is_empty() {
                div.party { (self.party(FIRST, &self.made.inputs, self.fixed)) }
            } @else {
                fieldset.party {
                    legend { (named(role(0, "first"))) }
                    (self.party(FIRST, &self.made.inputs, self.fixed))
                }
                fieldset.party {
                    legend { (named(role(1, "second"))) }
                    (self.party(SECOND, &self.made.vs, None))
                }
            }
        }
    }

    fn party(&self, party: &str, inputs: &[InputInfo], fixed: Option<Fixed>) -> Markup {
        let given = fixed.and_then(|fixed| inputs.iter().find(|input| input.name == fixed.input));
        let excluded = |input: &InputInfo| {
            given.is_some_and(|given| {
                given.name == input.name
                    || given.instead_of.contains(&input.name)
                    || input.instead_of.contains(&given.name)
            })
        };
        let (usual, rare): (Vec<_>, Vec<_>) =
            inputs.iter().filter(|input| !excluded(input)).partition(|input| is_usual(input));
        let in_use = rare.iter().any(|input| self.filled.get(&field_name(party, input)).is_some());
        html! {
            @if let Some((fixed, given)) = fixed.zip(given) {
                p.fixed title=(given.about) { (named(&given.name)) " " strong { (fixed.shown) } }
            }
            div.fields { @for input in usual { (self.field(party, input)) } }
            @if !rare.is_empty() {
                details.more open[in_use] {
                    summary { "With " (words::either(rare.iter().map(|input| &input.name))) }
                    div.fields { @for input in rare { (self.field(party, input)) } }
                }
            }
        }
    }

    fn field(&self, party: &str, input: &InputInfo) -> Markup {
        let name = field_name(party, input);
        let field = Field {
            id: format!("{}-{name}", self.id),
            typed: self.filled.get(&name),
            rivals: Some(input.instead_of.iter().map(|it| format!("{party}{}", it.to_lowercase())))
                .filter(|rivals| rivals.len() > 0)
                .map(|rivals| words::joined(rivals, " ")),
            name,
            input,
        };
        let chosen = matches!(input.kind, InputKind::YesNo | InputKind::Grade | InputKind::Choice);
        html! {
            div.field {
                label for=(field.id) { (named(&input.name)) }
                @if chosen && !self.sweeps { (field.select()) } @else { (field.text(self.sweeps)) }
                small id={ (field.id) "-about" } { (input.about) }
            }
        }
    }

    /// What is at stake, and what that is a share of. Empty if the move is read for no stake.
    pub fn stake(&self) -> Markup {
        let stakes = &self.book.stakes;
        if stakes.is_empty() || !(self.made.read || self.made.stake.is_some()) {
            return html! {};
        }
        let always = self.made.stake.as_deref();
        let chosen = always.or(self.filled.get("stake"));
        let offered = stakes.iter().filter(|stake| always.is_none_or(|it| stake.name == it));
        let id = format!("{}-of", self.id);
        html! {
            div.stake {
                fieldset.choices {
                    legend { "At stake" }
                    @if always.is_none() {
                        label {
                            input type="radio" name="stake" value="" checked[chosen.is_none()];
                            span { "Nothing" }
                        }
                    }
                    @for stake in offered {
                        label title=(stake.about) {
                            input type="radio" name="stake" value=(stake.name)
                                data-share[stake.share] checked[chosen == Some(&stake.name)];
                            span { (named(&stake.name)) }
                        }
                    }
                }
                div.field.of {
                    label for=(id) { "Out of" }
                    input id=(id) name="of" value=[self.filled.get("of")] autocomplete="off"
                        placeholder="10 min, 200 coins";
                }
            }
        }
    }

    /// The reading that a penalty has already bought. Empty if the move is read for no stake.
    pub fn paid(&self) -> Markup {
        let (id, paid) = (format!("{}-paid", self.id), self.filled.get("paid"));
        html! {
            @if self.made.read && !self.book.stakes.is_empty() {
                div.field {
                    label for=(id) { "Penalty paid for" }
                    select id=(id) name="paid" {
                        option value="" { "nothing" }
                        @for stake in &self.book.stakes {
                            option selected[paid == Some(&stake.name)] { (stake.name) }
                        }
                    }
                }
            }
        }
    }

    /// The faces of real dice.
    pub fn dice(&self) -> Markup {
        let id = format!("{}-dice", self.id);
        html! {
            div.field {
                label for=(id) { "Real dice" }
                input id=(id) name="dice" value=[self.filled.get("dice")] autocomplete="off"
                    placeholder="as they fell";
            }
        }
    }
}

/// A name from a rule file as a label: it starts with a capital, and initials are all capitals.
pub fn named(name: &str) -> Markup {
    let is_initials = name.len() <= 2 && name != "no";
    html! { span.named.initials[is_initials] { (name.replace('_', " ")) } }
}

fn field_name(party: &str, input: &InputInfo) -> String {
    format!("{party}{}", input.name.to_lowercase())
}

/// An input whose default is nothing, 0 or no does nothing until it is given.
fn is_usual(input: &InputInfo) -> bool {
    let acts = input.default.as_ref().is_some_and(|default| !is_idle(default));
    acts || input.required || input.repeatable || !input.usual.is_empty()
}

struct Field<'a> {
    id: String,
    name: String,
    typed: Option<&'a str>,
    /// The fields that may not be given with this one.
    rivals: Option<String>,
    input: &'a InputInfo,
}

impl Field<'_> {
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
    fn text(&self, sweeps: bool) -> Markup {
        let input = self.input;
        let mut suggested: Vec<_> = input.words.names().map(ToString::to_string).collect();
        suggested.extend(self.choices().iter().map(Value::to_string));
        let list = (!suggested.is_empty()).then(|| format!("{}-list", self.id));
        let steps = matches!(input.kind, InputKind::Whole | InputKind::Percent | InputKind::Number);
        let unsigned = input.min.as_ref().and_then(Value::as_i64).is_some_and(|min| min >= 0);
        let digits = unsigned && input.kind != InputKind::Number && list.is_none() && !sweeps;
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
