//! The parts of the game page that follow the table as it changes.

use howwell::answer::RulebookInfo;
use howwell_view::words;
use howwell_web::usual_move;
use maud::{Markup, html};
use serde_json::json;

use super::Action;
use crate::game::{Ability, Member, Sheet, Side, State, Table, TaskStatus};

/// Each has an `id`, by which the page's script swaps it for a newer one.
pub struct Regions<'a> {
    pub book: &'a RulebookInfo,
    pub table: &'a Table,
}

impl Regions<'_> {
    pub fn all(&self) -> Markup {
        html! { (self.abilities()) (self.tasks()) (self.party()) (self.unclaimed()) }
    }

    fn is_gm(&self) -> bool {
        self.table.side == Side::Gm
    }

    /// The saved rolls of a player's own character, or of those that the GM plays.
    pub fn abilities(&self) -> Markup {
        let played = self.table.characters.iter().filter(|member| member.claimed != self.is_gm());
        html! {
            div #abilities role="group" aria-label="Saved abilities" {
                @for member in played { @for ability in member.sheet.iter().flat_map(|it| &it.abilities) {
                    button type="button" data-fill=(loads(member, ability)) {
                        @if self.is_gm() { small { (member.name) } " " }
                        (ability.name)
                    }
                } }
            }
        }
    }

    pub fn unclaimed(&self) -> Markup {
        html! {
            div #unclaimed .row {
                @for member in self.table.characters.iter().filter(|member| !member.claimed) {
                    (Action::new(member.name.as_str(), "POST /characters", json!({"name": member.name})))
                }
            }
        }
    }

    pub fn tasks(&self) -> Markup {
        let tasks = &self.table.tasks;
        html! {
            section #tasks aria-label="Tasks" hidden[tasks.is_empty()] {
                @for task in tasks { (self.task(task)) }
                datalist #task-names { @for task in tasks { option value=(task.terms.name) {} } }
            }
        }
    }

    fn task(&self, task: &TaskStatus) -> Markup {
        let terms = &task.terms;
        let (class, state) = match task.state {
            State::Open if task.hidden => ("unknown", "hidden"),
            State::Open => ("open", "open"),
            State::Done => ("done", "done"),
            State::Late => ("late", "too late"),
            State::Closed => ("closed", "closed"),
        };
        let barred = self.table.you.as_ref().is_some_and(|you| task.barred.contains(you));
        html! {
            article class={ "task panel " (class) } {
                header { h3 { (terms.name) } span.tag.state { (state) } }
                @if let Some(elapsed) = &task.elapsed {
                    p.clock {
                        strong { (elapsed) }
                        @if let Some(deadline) = &terms.deadline { " of " (deadline) } @else { " spent" }
                        @if let Some(converted) = terms.converted_deadline() { " (" (converted) ")" }
                    }
                }
                @if let Some(used) = task.used { progress value=(used) aria-label="Time used" {} }
                footer {
                    small {
                        (words::several(task.attempts, "attempt"))
                        @if let (Some(stake), None) = (&terms.stake, &task.elapsed) { " · for " (stake) }
                        @if let Some(paid) = &terms.paid { " · " (paid) " paid for" }
                        @if !task.closed && !task.barred.is_empty() {
                            " · closed to " (words::joined(&task.barred, ", "))
                        }
                    }
                    @if task.closed && self.is_gm() {
                        (Action::new("Open for the others", "POST /tasks/open", json!({"name": terms.name})))
                    } @else if task.state == State::Open && !barred {
                        button type="button" aria-label={ "Attempt " (terms.name) }
                            data-fill=(json!({"task": terms.name, "attempt": "yes"})) { "Attempt" }
                    }
                }
            }
        }
    }

    pub fn party(&self) -> Markup {
        let characters = &self.table.characters;
        html! {
            section #party .panel.stack aria-labelledby="party-title"
                data-no-dice[!self.table.real_dice && !self.is_gm()] {
                h2 #party-title { "Characters" }
                @for member in characters { (self.member(member)) }
                @if characters.is_empty() { small { "Nobody has joined yet." } }
                datalist #character-names {
                    @for member in characters.iter().filter(|it| self.is_gm() || !it.claimed) {
                        option value=(member.name) {}
                    }
                }
            }
        }
    }

    fn member(&self, member: &Member) -> Markup {
        let name = &member.name;
        let (release, warning) = match member.claimed {
            true => (
                "Release",
                format!("End the claim on {name}? Their player's link will stop working."),
            ),
            false => ("Remove", format!("Remove {name} and their saved abilities?")),
        };
        html! {
            div.member {
                header {
                    h3 { (name) @if !member.claimed { " " small { "unclaimed" } } }
                    @if let Some(sheet) = &member.sheet { (self.standing(member, sheet)) }
                }
                @if let Some(sheet) = &member.sheet {
                    details data-key={ "sheet " (name) } {
                        summary {
                            "Abilities (" (sheet.abilities.len()) ")"
                            @if self.is_gm() { " · " (release) }
                        }
                        div.row {
                            @for ability in &sheet.abilities { span.saved {
                                button type="button" data-fill=(loads(member, ability)) { (ability.name) }
                                (Action::new("×", "PATCH /characters", json!({"name": name, "forget": ability.name}))
                                    .named(format!("Forget {}", ability.name))
                                    .confirm(format!("Forget {}?", ability.name)))
                            } }
                            @if self.is_gm() {
                                (Action::new(release, "POST /characters/release", json!({"name": name}))
                                    .named(format!("{release} {name}")).class("danger").confirm(warning))
                            } @else if sheet.abilities.is_empty() {
                                small { "Fill in a roll, then save it under “More”." }
                            }
                        }
                    }
                }
            }
        }
    }

    fn standing(&self, member: &Member, sheet: &Sheet) -> Markup {
        let inputs = usual_move(self.book).map_or(&[][..], |made| &made.inputs);
        let Some(input) = inputs.iter().find(|input| input.repeatable) else { return html! {} };
        let by = |sign, change: i64| {
            let body =
                json!({"name": member.name, "standing": sheet.standing.saturating_add(change)});
            let name = format!("{}'s standing {} {sign}1", member.name, input.name);
            Action::new(sign, "PATCH /characters", body).named(name)
        };
        html! {
            span.standing title={ "Added to every roll's " (input.name) ", as for wounds" } {
                (by("−", -1))
                span.hurt[sheet.standing < 0] {
                    small { (input.name) } " "
                    @if sheet.standing == 0 { "0" } @else { (format!("{:+}", sheet.standing)) }
                }
                (by("+", 1))
            }
        }
    }
}

fn loads(member: &Member, ability: &Ability) -> serde_json::Value {
    json!({"who": member.name, "ability": ability.name})
}
