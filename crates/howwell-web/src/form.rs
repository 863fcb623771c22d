//! The fields for a move, made from its inputs.

use howwell::answer::{InputInfo, MoveInfo, RulebookInfo};
use howwell_view::words;
use maud::{Markup, html};

use crate::field::Field;
use crate::wording::is_idle;
use crate::{Filled, Party, named};

/// The fields for one move, to go inside a `<form>`.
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

    /// The choice of move.
    pub fn moves(&self) -> Markup {
        let moves = self
            .book
            .moves
            .iter()
            .map(|made| [&made.name, &made.name, &made.about].map(|it| it.as_str()));
        choices("Move", "move", &self.made.name, true, moves)
    }

    /// Each party's inputs: the usual ones in view, and the rest folded away.
    pub fn inputs(&self) -> Markup {
        let role = |at: usize, or| self.made.roles.get(at).map_or(or, |role| role.as_str());
        html! {
            @if self.made.vs.is_empty() {
                div.party { (self.party(Party::First, &self.made.inputs, self.fixed)) }
            } @else {
                fieldset.party {
                    legend { (named(role(0, "first"))) }
                    (self.party(Party::First, &self.made.inputs, self.fixed))
                }
                fieldset.party {
                    legend { (named(role(1, "second"))) }
                    (self.party(Party::Second, &self.made.vs, None))
                }
            }
        }
    }

    fn party(&self, party: Party, inputs: &[InputInfo], fixed: Option<Fixed>) -> Markup {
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
        let in_use = rare.iter().any(|input| self.filled.get(&party.field(&input.name)).is_some());
        let field = |input| Field::new(self, party, input);
        html! {
            @if let Some((fixed, given)) = fixed.zip(given) {
                p.fixed title=(given.about) { (named(&given.name)) " " strong { (fixed.shown) } }
            }
            div.fields { @for input in usual { (field(input)) } }
            @if !rare.is_empty() {
                details.more open[in_use] {
                    summary { "With " (words::either(rare.iter().map(|input| &input.name))) }
                    div.fields { @for input in rare { (field(input)) } }
                }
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
        // A move that only works from its stake gives no reading for an estimate to scale.
        let scales = always.is_none_or(|stake| self.made.results.iter().any(|it| it == stake));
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
                                data-share[stake.share && scales] checked[chosen == Some(&stake.name)];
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
        self.text("dice", "Real dice", "as they fell", None)
    }

    /// A field of plain text, which suggests what is in the `<datalist>` with the id `list`.
    pub fn text(&self, name: &str, label: &str, blank: &str, list: Option<&str>) -> Markup {
        let id = format!("{}-{name}", self.id);
        html! {
            div.field {
                label for=(id) { (label) }
                input id=(id) name=(name) value=[self.filled.get(name)] placeholder=(blank)
                    list=[list] autocomplete="off";
            }
        }
    }
}

/// A row of buttons of which one is chosen, each given as its value, its label and what it means.
/// If it `reshapes`, its field has `data-reshapes`: a change to it needs a new form.
pub fn choices<'a>(
    legend: &str,
    name: &str,
    chosen: &str,
    reshapes: bool,
    options: impl IntoIterator<Item = [&'a str; 3]>,
) -> Markup {
    html! {
        fieldset.choices {
            legend.unseen { (legend) }
            @for [value, label, about] in options {
                label title=(about) {
                    input type="radio" name=(name) value=(value) data-reshapes[reshapes]
                        checked[value == chosen];
                    span { (named(label)) }
                }
            }
        }
    }
}

/// An input whose default is nothing, 0 or no does nothing until it is given.
fn is_usual(input: &InputInfo) -> bool {
    let acts = input.default.as_ref().is_some_and(|default| !is_idle(default));
    acts || input.required || input.repeatable || !input.usual.is_empty()
}
