//! What is done with the form for a roll: showing its odds, rolling it and saving it.
//!
//! Beyond those of [`Filled`], its fields are `who`, `task`, `deadline`, `secrecy`, `other` (plain
//! dice), `again` (an entry), and `from` (an entry) with `input`.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::StatusCode;
use howwell::{Error, Request, Value, Verb};
use howwell_view::words;
use howwell_web::{Filled, problem};
use maud::html;

use super::{Part, fields, part};
use crate::failure::Result;
use crate::game::{Ability, EntryId, Link, Order, Rules, Sheet, SheetChange, Visit};
use crate::http::extract::Body;
use crate::label::Label;

type Typed = Body<BTreeMap<String, String>>;

pub async fn reshape(visit: Visit, Body(typed): Typed) -> Part {
    visit.read(|visit, db| fields::of(visit, db, typed.into_iter().collect()).map(part)).await
}

/// A mistake in the form is part of the preview, not a failure of it.
pub async fn preview(visit: Visit, Body(typed): Typed) -> Part {
    let (rules, filled) = (visit.rules(), typed.into_iter().collect());
    let preview = match async { visit.preview(order(rules, &filled)?).await }.await {
        Ok(preview) => preview,
        Err(failure) => return Ok(part(problem(&failure.error))),
    };
    let side = preview.role.map(|role| format!(" on the {role} side")).unwrap_or_default();
    let notes = [
        preview.task.map(|task| format!("An attempt at “{task}”.")),
        preview.standing.map(|standing| format!("With the standing {standing:+}{side}.")),
        preview.assumed.map(|grade| format!("Assuming that the hidden result is {grade}.")),
        preview.private.then(|| "This roll will be private.".into()),
        (preview.hidden && !preview.private).then(|| "This roll will be hidden.".into()),
    ];
    let notes = words::joined(notes.into_iter().flatten(), " ");
    Ok(part(html! {
        @if !notes.is_empty() { p.notes.caveat { (notes) } }
        (howwell_web::preview(&rules.book, &preview.odds, preview.stake.as_deref()))
    }))
}

/// The result comes back with everyone else's, as an event.
pub async fn roll(visit: Visit, Body(typed): Typed) -> Result<StatusCode> {
    visit.roll(order(visit.rules(), &typed.into_iter().collect())?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Saves the form as an ability called `save_as`.
pub async fn save(visit: Visit, Body(typed): Typed) -> Result<Json<Sheet>> {
    let filled = typed.into_iter().collect();
    let Order { request, who, .. } = order(visit.rules(), &filled)?;
    let who = who.or(visit.seat.character().cloned());
    let who = who.ok_or_else(|| Error::input("say whose ability it is, under “Who”"))?;
    let name = label(&filled, "save_as")?.ok_or_else(|| Error::input("give the ability a name"))?;
    let Request { target, inputs, stake, of, paid, .. } = request;
    let of = of.as_ref().map(Value::to_string);
    let ability = Ability { name, target, inputs, stake, of, paid };
    let change = SheetChange { name: who, standing: None, save: Some(ability), forget: None };
    visit.change_sheet(change).await.map(Json)
}

pub fn label(filled: &Filled, field: &str) -> howwell::Result<Option<Label>> {
    filled.get(field).map(|typed| typed.to_owned().try_into()).transpose().map_err(Error::input)
}

pub fn entry_id(filled: &Filled, field: &str) -> Option<EntryId> {
    filled.get(field)?.parse().ok()
}

fn order(rules: &Rules, filled: &Filled) -> howwell::Result<Order> {
    let mut request =
        filled.request(Verb::Roll, rules.find(filled.get("move").unwrap_or_default())?);
    if let Some(dice) = filled.get("other") {
        request = Request { dice: request.dice, ..Request::new(Verb::Roll, dice) };
    }
    request.hidden = filled.get("secrecy") == Some("hidden");
    let from = entry_id(filled, "from").zip(filled.get("input"));
    Ok(Order {
        request,
        who: label(filled, "who")?,
        task: label(filled, "task")?,
        deadline: filled.get("deadline").map(Value::from),
        private: filled.get("secrecy") == Some("private"),
        from: from.map(|(entry, input)| Link { entry, input: input.into() }),
        again: entry_id(filled, "again"),
        request_id: filled.get("request_id").map(Value::from),
    })
}
