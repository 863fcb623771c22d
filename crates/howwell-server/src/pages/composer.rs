//! The form for a roll: the move's own fields, with who rolls, for what task, and who may see.
//!
//! Beyond those of [`Filled`], its fields are `who`, `task`, `deadline`, `secrecy`, `other` (plain
//! dice), `again` (an entry), and `from` (an entry) with `input`. A button that changes the form
//! may also send `ability`, `attempt` or `fresh`.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::StatusCode;
use howwell::{Error, Request, Value, Verb};
use howwell_view::words;
use howwell_web::{Filled, Fixed, Form, GRADE, is_attempt, named, problem, usual_move};
use maud::{Markup, html};

use super::{Part, part};
use crate::failure::Result;
use crate::game::{
    Ability, Entry, EntryId, Link, Order, Rules, Seat, Sheet, SheetChange, Visit, number,
};
use crate::http::extract::Body;
use crate::label::Label;
use crate::store::GameDb;

type Typed = Body<BTreeMap<String, String>>;

pub async fn reshape(visit: Visit, Body(typed): Typed) -> Part {
    visit.read(|visit, db| fields(visit, db, typed.into_iter().collect()).map(part)).await
}

/// A mistake in the form is part of the preview, not a failure of it.
pub async fn preview(visit: Visit, Body(typed): Typed) -> Part {
    let (rules, filled) = (visit.rules(), typed.into_iter().collect());
    let preview = match async { visit.preview(order(rules, &filled)?).await }.await {
        Ok(preview) => preview,
        Err(failure) => return Ok(part(problem(&failure.error))),
    };
    let notes = [
        preview.task.map(|task| format!("An attempt at “{task}”.")),
        preview.standing.map(|standing| format!("With the standing {standing:+}.")),
        preview.assumed.map(|grade| format!("Assuming that the hidden result is {grade}.")),
        preview.hidden.then(|| "This roll will be hidden.".into()),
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
    let Request { target, inputs, stake, of, .. } = request;
    let ability = Ability { name, target, inputs, stake, of: of.as_ref().map(Value::to_string) };
    let change = SheetChange { name: who, standing: None, save: Some(ability), forget: None };
    visit.change_sheet(change).await.map(Json)
}

fn label(filled: &Filled, field: &str) -> howwell::Result<Option<Label>> {
    filled.get(field).map(|typed| typed.to_owned().try_into()).transpose().map_err(Error::input)
}

fn entry_id(filled: &Filled, field: &str) -> Option<EntryId> {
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

/// Does to the form what the button that was pressed asks for.
fn adapt(visit: &Visit, db: GameDb, filled: &mut Filled) -> Result<()> {
    let rules = visit.rules();
    let target = filled.get("move").unwrap_or_default().to_owned();
    let following = filled.get("from").is_some();
    let mut loaded = filled.get("fresh").is_some();
    if let Some(ability) = chosen_ability(visit, db, filled)? {
        let Ability { target: saved, inputs, stake, of, .. } = ability;
        let is_dice = rules.find(&saved)?.is_none();
        filled.set("other", if is_dice { saved.as_str() } else { "" });
        let target = if following || is_dice { target.clone() } else { saved };
        filled.load(&Request {
            target,
            inputs,
            stake,
            of: of.map(Value::from),
            ..Request::default()
        });
        filled.set("again", "");
        loaded = true;
    }
    let opposed = rules.find(&target)?.is_some_and(|made| !made.vs.is_empty());
    if loaded && following && opposed && filled.get("input") == Some(GRADE) {
        filled.change_sides();
    }
    if filled.get("attempt").is_some() && !rules.find(&target)?.is_some_and(is_attempt) {
        ["move", "from"].into_iter().for_each(|field| filled.set(field, ""));
    }
    let task = label(filled, "task")?.map(|name| db.task(visit.side(), &name)).transpose()?;
    if let Some(terms) = task.flatten().map(|task| task.terms).filter(|terms| terms.stake.is_some())
    {
        filled.set("stake", terms.stake.unwrap_or_default());
        filled.set("of", terms.of.unwrap_or_default());
    }
    Ok(())
}

fn chosen_ability(visit: &Visit, db: GameDb, filled: &Filled) -> Result<Option<Ability>> {
    let Some((who, name)) = label(filled, "who")?.zip(label(filled, "ability")?) else {
        return Ok(None);
    };
    let sheet = visit.table(db)?.characters.into_iter().find(|member| member.name == who);
    let abilities = sheet.and_then(|member| member.sheet).unwrap_or_default().abilities;
    Ok(abilities.into_iter().find(|ability| ability.name == name))
}

/// What goes inside the form.
pub fn fields(visit: &Visit, db: GameDb, mut filled: Filled) -> Result<Markup> {
    adapt(visit, db, &mut filled)?;
    let (rules, filled) = (visit.rules(), &filled);
    let made = rules.find(filled.get("move").unwrap_or_default())?.or(usual_move(&rules.book));
    let made = made.ok_or_else(|| Error::rules("these rules have no move to roll"))?;
    let earlier = |field| entry_id(filled, field).map(|id| db.latest(visit.side(), id)).transpose();
    let (again, from) = (earlier("again")?, earlier("from")?);
    let shown = from.as_ref().map(summary).unwrap_or_default();
    let fixed = from.as_ref().and(filled.get("input")).map(|input| Fixed { input, shown: &shown });
    let form = Form { fixed, ..Form::new("roll", &rules.book, made, filled) };
    let text = |name: &str, label: &str, list: Option<&str>, example: &str| {
        html! { div.field {
            label for={ "roll-" (name) } { (label) }
            input id={ "roll-" (name) } name=(name) value=[filled.get(name)] list=[list]
                placeholder=(example) autocomplete="off";
        } }
    };
    let carry = |name: &str| html! { input type="hidden" name=(name) value=[filled.get(name)]; };
    Ok(html! {
        @if let Some(entry) = &again {
            (banner("Try again")) (carry("again"))
            p.fixed { "The same roll as " strong { (summary(entry)) } }
        } @else {
            @if let Some(fixed) = fixed {
                (banner(if fixed.input == GRADE { &made.name } else { fixed.input }))
                (carry("move")) (carry("from")) (carry("input"))
            } @else if rules.book.moves.len() > 1 {
                (form.moves())
            }
            (form.inputs())
            (form.stake())
        }
        div #odds {}
        div.fields {
            @if again.is_none() {
                @if visit.seat.character().is_none() { (text("who", "Who", Some("character-names"), "nobody")) }
                (text("task", "Task", Some("task-names"), "none"))
            }
            div.real-dice { (form.dice()) }
        }
        @if again.is_none() {
            details.more open[["deadline", "paid", "other"].iter().any(|it| filled.get(it).is_some())] {
                summary { "More" }
                div.fields {
                    @if rules.book.retries.is_some() { (text("deadline", "Deadline", None, "for a new task")) }
                    (form.paid())
                    @if fixed.is_none() { (text("other", "Plain dice instead", None, "3d6+2")) }
                }
                @if visit.seat != Seat::Guest && fixed.is_none() {
                    div.inline {
                        (text("save_as", "Save as an ability", None, "Its name"))
                        button type="button" data-save { "Save" }
                    }
                }
            }
        }
        (submit(visit, filled))
    })
}

fn banner(doing: &str) -> Markup {
    html! {
        header.banner {
            h2 { (named(doing)) }
            button type="button" data-fill=r#"{"from":"","again":"","move":""}"# { "Cancel" }
        }
    }
}

/// An earlier roll in a few words, from this seat's own log.
fn summary(entry: &Entry) -> String {
    let grade = entry.outcome().and_then(|(_, results)| results.get(GRADE));
    let result = grade.map(Value::to_string).or(entry.is_hidden().then(|| "hidden".into()));
    let result = result.map(|result| format!(", {result}")).unwrap_or_default();
    format!("{} ({}{result})", number(entry.id), entry.roller())
}

fn submit(visit: &Visit, filled: &Filled) -> Markup {
    let choices: &[_] = match visit.seat {
        Seat::Gm => &[
            ("", "Open", "Everyone sees all of it"),
            ("hidden", "Hidden", "The players see only the staked reading"),
            ("private", "Private", "The players see nothing"),
        ],
        _ => &[
            ("", "Open", "Everyone sees all of it"),
            ("hidden", "Blind", "Only the GM sees how it went"),
        ],
    };
    html! {
        div.submit {
            fieldset.choices {
                legend.unseen { "Who sees it" }
                @for &(value, label, about) in choices {
                    label title=(about) {
                        input type="radio" name="secrecy" value=(value)
                            checked[filled.get("secrecy").unwrap_or_default() == value];
                        span { (label) }
                    }
                }
            }
            button.primary.large { "Roll" }
        }
    }
}
