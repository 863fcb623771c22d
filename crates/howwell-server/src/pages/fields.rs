//! The form for a roll: the move's own fields, with who rolls, for what task, and who may see.
//!
//! A button that changes the form sends its fields, and may add `ability`, `attempt` or `fresh`.

use howwell::{Error, Request, Value};
use howwell_web::{Filled, Fixed, Form, GRADE, choices, grade_of, is_attempt, named, usual_move};
use maud::{Markup, html};

use super::composer::{entry_id, label};
use crate::failure::Result;
use crate::game::{Ability, Entry, Rules, Seat, Visit, number};
use crate::store::GameDb;

/// Does to the form what the button that was pressed asks for.
fn adapt(visit: &Visit, db: GameDb, filled: &mut Filled) -> Result<()> {
    let rules = visit.rules();
    let target = filled.get("move").unwrap_or_default().to_owned();
    let following = filled.get("from").is_some();
    let mut is_on_first_side = filled.get("fresh").is_some();
    if let Some(ability) = chosen_ability(visit, db, filled)? {
        let Ability { target: saved, inputs, stake, of, paid, .. } = ability;
        let is_dice = rules.find(&saved)?.is_none();
        filled.set("other", if is_dice { saved.as_str() } else { "" });
        let target = if following || is_dice { target.clone() } else { saved };
        filled.load(&Request {
            target,
            inputs,
            stake,
            of: of.map(Value::from),
            paid,
            ..Request::default()
        });
        filled.set("again", "");
        is_on_first_side = !filled.has_second_side();
    }
    let opposed = rules.find(&target)?.is_some_and(|made| !made.vs.is_empty());
    if is_on_first_side && following && opposed && filled.get("input") == Some(GRADE) {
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
pub fn of(visit: &Visit, db: GameDb, mut filled: Filled) -> Result<Markup> {
    adapt(visit, db, &mut filled)?;
    let (rules, filled) = (visit.rules(), &filled);
    let made = rules.find(filled.get("move").unwrap_or_default())?.or(usual_move(&rules.book));
    let made = made.ok_or_else(|| Error::rules("these rules have no move to roll"))?;
    let earlier = |field| entry_id(filled, field).map(|id| db.latest(visit.side(), id)).transpose();
    let (again, from) = (earlier("again")?, earlier("from")?);
    let shown = from.as_ref().map(|entry| summary(rules, entry)).unwrap_or_default();
    let fixed = from.as_ref().and(filled.get("input")).map(|input| Fixed { input, shown: &shown });
    let form = Form { fixed, ..Form::new("roll", &rules.book, made, filled) };
    let is_given = fixed.is_some_and(|fixed| fixed.input == GRADE);
    let attempts = again.is_none() && rules.can_attempt(Some(made)) && !is_given;
    let nobody = if visit.seat == Seat::Gm { "the GM" } else { "a guest" };
    let carry = |name: &str| html! { input type="hidden" name=(name) value=[filled.get(name)]; };
    Ok(html! {
        @if let Some(entry) = &again {
            (banner("Try again")) (carry("again"))
            p.fixed { "The same roll as " strong { (summary(rules, entry)) } }
        } @else {
            @if let Some(fixed) = fixed {
                (banner(if is_given { &made.name } else { fixed.input }))
                (carry("move")) (carry("from")) (carry("input"))
            } @else if rules.book.moves.len() > 1 {
                (form.moves())
            }
            (form.inputs())
            (form.stake())
        }
        div.fields {
            @if again.is_none() && visit.seat.character().is_none() {
                (form.text("who", "Who", nobody, Some("character-names")))
            }
            @if attempts { (form.text("task", "Task", "none", Some("task-names"))) }
            div.real-dice { (form.dice()) }
        }
        div #odds {}
        @if again.is_none() {
            details.more open[["deadline", "paid", "other"].iter().any(|it| filled.get(it).is_some())] {
                summary { "More" }
                div.fields {
                    @if attempts && rules.book.retries.is_some() {
                        (form.text("deadline", "Deadline", "for a new task", None))
                    }
                    (form.paid())
                    @if fixed.is_none() { (form.text("other", "Plain dice instead", "3d6+2", None)) }
                }
                @if visit.seat != Seat::Guest && fixed.is_none() {
                    div.inline {
                        (form.text("save_as", "Save as an ability", "Its name", None))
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
fn summary(rules: &Rules, entry: &Entry) -> String {
    let grade = entry.outcome().and_then(|(_, results)| grade_of(&rules.book, results));
    let result = grade.map(Value::to_string).or(entry.is_hidden().then(|| "hidden".into()));
    let result = result.map(|result| format!(", {result}")).unwrap_or_default();
    format!("{} ({}{result})", number(entry.id), entry.roller())
}

fn submit(visit: &Visit, filled: &Filled) -> Markup {
    let open = ["", "Open", "Everyone sees all of it"];
    let secrecies = match visit.seat {
        Seat::Gm => vec![
            open,
            ["hidden", "Hidden", "The players see only the staked reading"],
            ["private", "Private", "The players see nothing"],
        ],
        _ => vec![open, ["hidden", "Blind", "Only the GM sees how it went"]],
    };
    let chosen = filled.get("secrecy").unwrap_or_default();
    html! {
        div.submit {
            (choices("Who sees it", "secrecy", chosen, false, secrecies))
            button.primary.large { "Roll" }
        }
    }
}
