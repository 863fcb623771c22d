//! Turns what someone asked for into the roll that the game allows.
//!
//! Nothing here may fail, or differ in what a player sees, because of a hidden result.

use howwell::answer::{InputKind, MoveInfo};
use howwell::{Error, Fields, Request, Value};
use howwell_web::{GRADE, gives_grade, is_attempt};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Entry, EntryId, Link, Origin, Seat, Side, Terms, Visit, number};
use crate::failure::{Failure, Result};
use crate::label::{Label, one_line};
use crate::limits;
use crate::store::GameDb;

/// A roll in a game. Of a request it takes `move`, `inputs`, `dice`, `stake`, `of`, `paid`,
/// `hidden` and `call`.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    #[serde(flatten)]
    pub request: Request,
    /// Whose roll it is. A player's own character by default.
    pub who: Option<Label>,
    /// The task that this is an attempt at. A new name starts one.
    pub task: Option<Label>,
    /// For a new task, when its clock runs out, in the units of `of`.
    #[schema(value_type = Option<String>)]
    pub deadline: Option<Value>,
    /// The GM's alone: the players get no entry at all.
    pub private: bool,
    pub from: Option<Link>,
    /// Rolls this entry's move again, with the same inputs, stake and task.
    #[schema(value_type = Option<i64>)]
    pub again: Option<EntryId>,
    /// Sent again with the same token, gives the same entry and rolls nothing.
    #[schema(value_type = Option<String>)]
    pub request_id: Option<Value>,
}

impl Order {
    pub fn request_id(&self) -> Option<String> {
        self.request_id.as_ref().map(Value::to_string)
    }

    fn check(&self) -> howwell::Result<()> {
        if self.request.seed.is_some() {
            let error = Error::input("a game takes no seed, so that nobody can choose their roll");
            return Err(error.hint("leave it out, or give real `dice`"));
        }
        let Request { target, inputs, dice, stake, of, paid, hidden, call, .. } =
            self.request.clone();
        let taken =
            Request { target, inputs, dice, stake, of, paid, hidden, call, ..Request::default() };
        if taken != self.request {
            let error = Error::input("a roll in a game cannot take all of these options");
            return Err(error.hint("it takes move, inputs, dice, stake, of, paid, hidden and call"));
        }
        if self.again.is_some() && (self.from.is_some() || !taken.inputs.is_empty()) {
            return Err(Error::input("trying again keeps the inputs, so none can be given"));
        }
        if self.deadline.is_some() && self.task.is_none() {
            return Err(Error::input("a deadline belongs to a task").hint("name the `task`"));
        }
        let texts = [&self.request_id, &self.deadline, &taken.of];
        if texts.into_iter().flatten().any(|text| text.to_string().chars().count() > limits::NAME) {
            let fields = "`request_id`, `deadline` and `of`";
            return Err(Error::limit(format!(
                "{fields} may have at most {} characters",
                limits::NAME
            )));
        }
        Ok(())
    }
}

/// A roll that the game allows.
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
        let (typed_grade, typed_dice) = (names_grade(&request.inputs), request.dice.is_some());
        if private {
            self.require_gm("roll privately")?;
        }
        if request.call {
            self.require_gm("make a call")?;
        }
        let (terms, standing, secret, closed_by) = Default::default();
        let mut plan = Plan {
            asked: request,
            who,
            terms,
            from: None,
            again,
            private,
            standing,
            secret,
            closed_by,
        };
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
        if self.seat != Seat::Gm && (typed_dice || typed_grade) {
            if plan.asked.hidden {
                Err(Failure::forbidden("a hidden roll by a player uses the server's dice"))?;
            }
            if !db.record()?.real_dice {
                Err(Failure::forbidden("the GM has turned off real dice and typed results"))?;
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

    /// Takes the inputs of an earlier roll, and gives its task.
    fn repeat(&self, plan: &mut Plan, id: EntryId, db: GameDb) -> Result<Option<Label>> {
        let (entry, origin, id) = self.inherit(plan, id, db)?;
        let Request { target, inputs, stake, of, paid, .. } = origin.asked;
        plan.asked = Request { target, inputs, stake, of, paid, ..plan.asked.clone() };
        plan.secret = entry.is_hidden().then_some(Secret::Inputs);
        plan.who = plan.who.take().or(entry.who);
        (plan.again, plan.from) = (Some(id), entry.from);
        Ok(entry.task)
    }

    /// Gives an earlier roll's grade to one of the inputs.
    fn follow(&self, plan: &mut Plan, link: Link, db: GameDb) -> Result<()> {
        let (entry, origin, id) = self.inherit(plan, link.entry, db)?;
        if !self.rules().find(&origin.asked.target)?.is_some_and(gives_grade) {
            Err(Error::input(format!("{} has no grade to follow from", number(id))))?;
        }
        if entry.rolled().is_some_and(|rolled| rolled.awaiting && !rolled.hidden) {
            Err(Error::refused(format!("{} waits for the GM's call", number(id))))?;
        }
        let inputs = self.rules().find(&plan.asked.target)?.map_or(&[][..], |found| &found.inputs);
        let graded = || inputs.iter().filter(|it| it.kind == InputKind::Grade).map(|it| &it.name);
        let Some(input) = graded().find(|name| name.eq_ignore_ascii_case(&link.input)) else {
            let error =
                Error::input(format!("this move has no input `{}` for a grade", link.input));
            return Err(error.suggest(&link.input, graded()).into());
        };
        let grade = entry.outcome().and_then(|(_, results)| results.get(GRADE));
        plan.asked.inputs.push(input.clone(), grade.cloned().unwrap_or_default());
        plan.secret = entry.is_hidden().then_some(Secret::Grade);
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
        if rules.book.retries.is_some() && !found.is_some_and(is_attempt) {
            Err(Error::input("only a single check can be an attempt at a task"))?;
        }
        // With a known result, the reading would tell whether the task is secretly closed.
        if plan.from.as_ref().is_some_and(|link| link.input == GRADE) {
            self.require_gm("count an earlier result as an attempt")?;
        }
        let text = |value: &Value| one_line(&value.to_string());
        let staked = plan.asked.stake.as_deref().or(found.and_then(|it| it.stake.as_deref()));
        let mut terms = Terms {
            name,
            stake: staked.map(|stake| rules.stake(stake)).transpose()?,
            of: plan.asked.of.as_ref().map(text),
            deadline: deadline.as_ref().map(text),
        };
        if let Some(seen) = db.task(Side::Players, &terms.name)? {
            if let Some(id) = seen.bars(plan.who.as_ref()) {
                let message =
                    format!("{} closed this approach to “{}”", number(id), seen.terms.name);
                let hint =
                    "try another approach as a new task; the GM may open this one for others";
                Err(Error::refused(message).hint(hint))?;
            }
            plan.asked.hidden |= seen.hidden;
            let asked = std::mem::replace(&mut terms, seen.terms);
            terms.settle(asked)?;
        }
        terms.check(&rules.book)?;
        let truth = db.task(Side::Gm, &terms.name)?;
        plan.closed_by = truth.and_then(|task| task.bars(plan.who.as_ref()));
        plan.asked.stake = terms.stake.clone();
        plan.asked.of = terms.of.clone().map(Value::from);
        plan.terms = Some(terms);
        Ok(())
    }
}

/// Whether a result is simply stated, in place of the roller's own check.
fn names_grade(inputs: &Fields<Value>) -> bool {
    inputs.names().any(|name| spells(name, GRADE))
}

/// Whether the engine would read `typed` as the input `name`.
fn spells(typed: &str, name: &str) -> bool {
    use unicode_normalization::UnicodeNormalization;
    let letters = |text: &str| -> String {
        text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    letters(typed) == letters(name)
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

/// Adds to the roller's first input that adds up, unless another input stands instead of it.
/// Against a result already rolled, the roller is the second party.
fn add_standing(inputs: &mut Fields<Value>, found: &MoveInfo, standing: i64) -> bool {
    let second = names_grade(inputs) && !found.vs.is_empty();
    let (inputs, known) = match inputs.0.iter_mut().find(|(name, _)| second && spells(name, "vs")) {
        Some((_, Value::Record(vs))) => (vs, &found.vs),
        Some(_) => return false,
        None => (inputs, &found.inputs),
    };
    let Some(modifier) = known.iter().find(|input| input.repeatable) else { return false };
    let mut rivals = known.iter().filter(|input| input.instead_of.contains(&modifier.name));
    if rivals.any(|rival| inputs.names().any(|name| spells(name, &rival.name))) {
        return false;
    }
    match inputs.0.iter_mut().find(|(name, _)| spells(name, &modifier.name)) {
        Some((_, Value::List(given))) => given.push(standing.into()),
        Some((_, given)) => *given = Value::List(vec![given.clone(), standing.into()]),
        None => inputs.push(modifier.name.clone(), standing),
    }
    true
}

/// The same request with the first check replaced by a result, and no dice.
pub fn with_result(request: &Request, found: &MoveInfo, grade: &str) -> Request {
    let given = found.inputs.iter().find(|input| input.name == GRADE);
    let replaced = given.iter().flat_map(|input| input.instead_of.iter().chain([&input.name]));
    let replaced: Vec<_> = replaced.collect();
    let mut request = Request { dice: None, ..request.clone() };
    request.inputs.0.retain(|(name, _)| !replaced.iter().any(|it| spells(name, it)));
    request.input(GRADE, grade)
}
