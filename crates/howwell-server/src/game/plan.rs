//! Turns what someone asked for into the roll that the game allows.
//!
//! Nothing here may fail, or differ in what a player sees, because of a hidden result.

use howwell::answer::{InputKind, MoveInfo};
use howwell::typed::same;
use howwell::{Error, Name, Request, Value};
use howwell_web::{GRADE, grade_of};

use super::inputs::{add_standing, gives};
use super::{Entry, EntryId, Link, Order, Origin, Seat, Side, Terms, Visit, number};
use crate::failure::{Failure, Result};
use crate::label::{Label, one_line};
use crate::store::GameDb;

/// A roll that the game allows.
#[derive(Default)]
pub struct Plan {
    /// The move, inputs and stake, with the true grade of any entry that it is rolled from.
    pub asked: Request,
    pub who: Option<Label>,
    pub terms: Option<Terms>,
    pub from: Option<Link>,
    pub again: Option<EntryId>,
    pub private: bool,
    pub standing: Option<i64>,
    pub secret: Option<Secret>,
    /// What the players take for the grade of the hidden entry that it is rolled from.
    pub seeming: Option<Name>,
    /// The entry that closed the task to this roller, unknown to the players.
    pub closed_by: Option<EntryId>,
}

/// What the players do not know of a roll's inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Secret {
    /// The grade of the entry that it is rolled from.
    Grade,
    /// All of them, as it tries a hidden entry again.
    Inputs,
}

impl Visit {
    pub(super) fn plan(&self, order: Order, db: GameDb) -> Result<Plan> {
        order.check()?;
        let Order { request, who, mut task, deadline, private, from, again, .. } = order;
        let is_typed_in = gives(&request.inputs, GRADE) || request.dice.is_some();
        if private {
            self.require_gm("roll privately")?;
        }
        if request.call {
            self.require_gm("make a call")?;
        }
        let mut plan = Plan { asked: request, who, private, ..Plan::default() };
        if let Some(id) = again {
            task = task.or(self.repeat(&mut plan, id, db)?);
        }
        if let Some(link) = from {
            self.follow(&mut plan, link, db)?;
        }
        self.choose_roller(&mut plan, db)?;
        if let Some(name) = task {
            self.attempt(&mut plan, name, deadline, db)?;
        }
        if self.seat != Seat::Gm && is_typed_in {
            if plan.asked.hidden {
                let failure =
                    Failure::forbidden("a hidden roll by a player uses the server's dice");
                Err(failure.hint("leave out your own dice or result"))?;
            }
            if !db.record()?.real_dice {
                let failure =
                    Failure::forbidden("the GM has turned off real dice and typed results");
                Err(failure.hint("leave them out, and the server rolls"))?;
            }
        }
        Ok(plan)
    }

    /// The roll that stands for an entry that this seat has, and how it was asked for.
    pub(super) fn standing_roll(&self, id: EntryId, db: GameDb) -> Result<(Entry, Origin)> {
        db.stored(self.side(), id)?;
        let entry = db.latest(Side::Gm, id)?;
        let gone = || Error::refused(format!("{} is not a roll, or was struck out", number(id)));
        let origin = db.origin(entry.id)?.ok_or_else(gone)?;
        Ok((entry, origin))
    }

    /// The same, for a roll that takes on its secrecy. Also gives the id that the players know.
    fn inherit(
        &self,
        plan: &mut Plan,
        id: EntryId,
        db: GameDb,
    ) -> Result<(Entry, Origin, EntryId)> {
        let (entry, origin) = self.standing_roll(id, db)?;
        plan.private |= origin.known_as.is_none();
        plan.asked.hidden |= origin.known_as.is_some() && entry.is_hidden();
        let id = origin.known_as.unwrap_or(entry.id);
        Ok((entry, origin, id))
    }

    /// Takes the inputs of an earlier roll, follows afresh what it followed, and gives its task.
    fn repeat(&self, plan: &mut Plan, id: EntryId, db: GameDb) -> Result<Option<Label>> {
        let (entry, origin, id) = self.inherit(plan, id, db)?;
        let Request { target, inputs, stake, of, paid, .. } = origin.asked;
        plan.asked = Request { target, inputs, stake, of, paid, ..plan.asked.clone() };
        // A player was never told of a link to a private entry, so theirs is the grade as revealed.
        if let Some(link) = entry.from.clone().filter(|it| it.entry > 0 || self.seat == Seat::Gm) {
            plan.asked.inputs.0.retain(|(name, _)| !same(name, &link.input));
            self.follow(plan, link, db)?;
        }
        if entry.is_hidden() {
            plan.secret = Some(Secret::Inputs);
        }
        plan.who = plan.who.take().or(entry.who);
        plan.again = Some(id);
        Ok(entry.task)
    }

    /// Gives an earlier roll's grade to one of the inputs.
    fn follow(&self, plan: &mut Plan, link: Link, db: GameDb) -> Result<()> {
        let (entry, origin, id) = self.inherit(plan, link.entry, db)?;
        // Whether a hidden result came out as a grade at all is part of its secret.
        if !self.rules().has_grade(&db.latest(self.side(), link.entry)?) {
            let error = Error::input(format!("{} has no grade to follow from", number(id)));
            Err(error.hint("follow up a graded roll"))?;
        }
        if entry.is_openly_waiting() {
            let error = Error::refused(format!("{} waits for the GM's call", number(id)));
            Err(error.hint("follow it up once that is made"))?;
        }
        let inputs = self.rules().find(&plan.asked.target)?.map_or(&[][..], |found| &found.inputs);
        let graded = || inputs.iter().filter(|it| it.kind == InputKind::Grade).map(|it| &it.name);
        let Some(input) = graded().find(|name| same(&link.input, name)) else {
            let error =
                Error::input(format!("this move has no input `{}` for a grade", link.input));
            return Err(error.suggest(&link.input, graded()).into());
        };
        let grade = entry.outcome().and_then(|(_, results)| grade_of(&self.rules().book, results));
        plan.asked.inputs.push(input.clone(), grade.cloned().unwrap_or_default());
        plan.secret = entry.is_hidden().then_some(Secret::Grade);
        plan.seeming = origin.seems.filter(|_| entry.is_hidden());
        // Reading a result again does not undo what was paid for.
        if input == GRADE && (self.seat == Seat::Gm || !entry.is_hidden()) {
            plan.asked.paid = origin.asked.paid.or(plan.asked.paid.take());
        }
        plan.from = Some(Link { entry: id, input: input.to_string() });
        Ok(())
    }

    fn choose_roller(&self, plan: &mut Plan, db: GameDb) -> Result<()> {
        plan.who = plan.who.take().or_else(|| self.seat.character().cloned());
        let Some(who) = &plan.who else { return Ok(()) };
        let Some(character) = db.character(who)? else { return Ok(()) };
        if character.token.is_some() && self.seat.character() != Some(who) {
            self.require_gm(&format!("roll for {}, whom a player has claimed", character.name))?;
        }
        plan.standing = Some(character.sheet.standing).filter(|&standing| standing != 0);
        plan.who = Some(character.name);
        Ok(())
    }

    /// Holds the roll to its task's terms, and to what the players know of its state.
    fn attempt(
        &self,
        plan: &mut Plan,
        name: Label,
        deadline: Option<Value>,
        db: GameDb,
    ) -> Result<()> {
        let rules = self.rules();
        if plan.private {
            let error = Error::input("a task is shared, so an attempt at it cannot be private");
            Err(error.hint("make it a hidden roll"))?;
        }
        let found = rules.find(&plan.asked.target)?;
        if !rules.can_attempt(found) {
            let error = Error::input("only a single check can be an attempt at a task");
            Err(error.hint("leave the task out"))?;
        }
        // With a known result, the reading would tell whether the task is secretly closed.
        if plan.from.as_ref().is_some_and(|link| link.input == GRADE) {
            self.require_gm("count an earlier result as an attempt")?;
        }
        let text = |value: &Value| one_line(&value.to_string());
        let staked = plan.asked.stake.as_deref().or(found.and_then(|it| it.stake.as_deref()));
        let asked = Terms {
            name,
            stake: staked.map(|stake| rules.stake(stake)).transpose()?,
            paid: plan.asked.paid.as_deref().map(|paid| rules.stake(paid)).transpose()?,
            of: plan.asked.of.as_ref().map(text),
            deadline: deadline.as_ref().map(text),
        };
        let (mut terms, mut is_tried) = (Terms::open(asked.name.clone()), false);
        if let Some(seen) = db.task(Side::Players, &terms.name)? {
            if let Some(id) = seen.bars(plan.who.as_ref()) {
                let message =
                    format!("{} closed this approach to “{}”", number(id), seen.terms.name);
                let hint =
                    "try another approach as a new task; the GM may open this one for others";
                Err(Error::refused(message).hint(hint))?;
            }
            plan.asked.hidden |= seen.hidden;
            (terms, is_tried) = (seen.terms, seen.attempts > 0);
        }
        terms.settle(asked).map_err(|error| match is_tried {
            true => error,
            false => error.hint("leave it out, or have the GM set the task again"),
        })?;
        terms.check(&rules.book)?;
        let truth = db.task(Side::Gm, &terms.name)?;
        plan.closed_by = truth.and_then(|task| task.bars(plan.who.as_ref()));
        plan.asked.stake = terms.stake.clone();
        plan.asked.paid = terms.paid.clone();
        plan.asked.of = terms.of.clone().map(Value::from);
        plan.terms = Some(terms);
        Ok(())
    }
}

impl Plan {
    /// What to ask the engine, and the standing modifier if the move had a place for it.
    pub fn request(&self, found: Option<&MoveInfo>) -> (Request, Option<i64>) {
        let mut request = self.asked.clone();
        let applied = self.standing.zip(found).and_then(|(standing, found)| {
            add_standing(&mut request.inputs, found, standing).then_some(standing)
        });
        (request, applied)
    }
}
