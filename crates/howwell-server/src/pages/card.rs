//! One entry of the log, with what this seat can do about it.

use howwell::answer::MoveInfo;
use howwell_view::words;
use howwell_web::{GRADE, calls, follow_ups, problem, readings, result, story};
use maud::{Markup, Render, html};
use serde_json::json;

use super::Action;
use crate::game::{Entry, Rolled, Rules, Shows, Side, Table, number};

pub struct Card<'a> {
    pub rules: &'a Rules,
    pub table: &'a Table,
    pub entry: &'a Entry,
}

impl Render for Card<'_> {
    fn render(&self) -> Markup {
        let entry = self.entry;
        let (secret, notice) = (entry.is_hidden() || entry.is_private(), entry.outcome().is_none());
        html! {
            article.entry.panel.secret[secret].notice[notice] data-id=(entry.id)
                data-amends=[entry.amends] data-kind=(entry.kind.name()) {
                (self.header())
                @match &entry.shows {
                    Shows::Roll(rolled) => (self.open(rolled)),
                    Shows::Disguise(disguise) => {
                        div.verdict.said {
                            span.die aria-hidden="true" { b { "?" } }
                            p.grade { strong { "Hidden" } " " span { "only the GM knows" } }
                            (readings(&disguise.readings))
                        }
                        details { summary { "Follow up" } }
                    }
                    Shows::Nothing => @if let Some(note) = &entry.note { p.said { (note) } },
                }
                @if !notice { (self.actions()) }
            }
        }
    }
}

impl Card<'_> {
    fn is_gm(&self) -> bool {
        self.table.side == Side::Gm
    }

    /// The move, unless it was plain dice.
    fn made(&self) -> Option<&MoveInfo> {
        self.rules.find(self.entry.outcome()?.0).ok()?
    }

    fn header(&self) -> Markup {
        let entry = self.entry;
        let name = self.made().map(|made| made.name.as_str());
        let name = name.or(entry.outcome().map(|(name, _)| name));
        let task = entry.task.as_ref().map(|task| task.as_str());
        html! {
            header {
                div.said {
                    h3 { (entry.roller()) } " "
                    span.what { (words::joined(name.into_iter().chain(task), " · ")) } " "
                    @for mark in entry.marks() { span.tag { (mark) } " " }
                }
                small { (number(entry.id)) " · " time datetime=(entry.at) { (entry.at) } }
            }
        }
    }

    fn open(&self, rolled: &Rolled) -> Markup {
        let roll = &rolled.roll;
        html! {
            div.said { (result(&self.rules.book, roll)) }
            @if let Some(why) = &rolled.overruled { (problem(&howwell::Error::refused(why))) }
            @if roll.players.is_some() {
                p.told {
                    "The players see: "
                    @for reading in &roll.told { strong { (reading.name) " " (words::reading(reading)) } }
                    @if roll.told.is_empty() { "only that it was rolled" }
                }
            }
            (calls(roll, rolled.awaiting.then_some(|answers| self.decide(answers))))
            (story(roll))
        }
    }

    fn decide(&self, answers: [(String, bool); 2]) -> Markup {
        let call = format!("POST /rolls/{}/call", self.entry.id);
        html! {
            @if self.is_gm() {
                @for (label, take) in &answers { (Action::new(label, &call, json!({"take": take}))) }
            } @else {
                "Waiting for the GM"
            }
        }
    }

    fn actions(&self) -> Markup {
        let (entry, id) = (self.entry, self.entry.id);
        let follows = self.rules.has_grade(entry) && !entry.is_openly_waiting();
        let is_anothers = self.table.characters.iter().any(|member| {
            member.claimed
                && entry.who.as_ref() == Some(&member.name)
                && entry.who != self.table.you
        });
        let is_own_roll = entry.from.as_ref().is_none_or(|link| link.input != GRADE);
        html! {
            div.actions.row role="group" aria-label={ "Follow up " (number(id)) } {
                @if is_own_roll && (self.is_gm() || !is_anothers) {
                    button type="button" data-fill=(json!({"again": id.to_string()})) { "Try again" }
                }
                @if follows { (follow_ups(&self.rules.book, &id.to_string())) }
                @if self.is_gm() {
                    @if entry.is_hidden() {
                        (Action::new("Reveal", format!("POST /rolls/{id}/reveal"), json!({}))
                            .class("reveal")
                            .confirm(format!("Show all of {} to the players?", number(id))))
                    }
                    button.danger type="button" data-call={ "POST /rolls/" (id) "/correct" }
                        data-note={ "Strike out " (number(id)) "? Say why:" } { "Strike out" }
                }
            }
        }
    }
}
