//! Rolling in a game, and the odds beforehand.

use howwell::answer::{Odds, Roll};
use howwell::{Answer, Error, Name, Request, Verb};
use howwell_web::GRADE;

use super::inputs::{rollers_role, with_result};
use super::plan::{Plan, Secret};
use super::record::Record;
use super::{Entry, EntryId, Kind, Order, Origin, Rolled, Shows, Side, Visit, number};
use crate::failure::Result;
use crate::label::Label;
use crate::store::{GameDb, Stored};
use crate::{limits, token};

/// The odds of a roll, as far as the one who asks may know them.
pub struct Preview {
    pub odds: Odds,
    /// The grade that stands in for a hidden one.
    pub assumed: Option<String>,
    pub standing: Option<i64>,
    /// The roller's side, where the move has two.
    pub role: Option<Name>,
    pub stake: Option<String>,
    pub task: Option<Label>,
    pub hidden: bool,
    pub private: bool,
}

impl Visit {
    /// Rolls, and gives the entry as this seat has it.
    pub async fn roll(&self, order: Order) -> Result<Stored> {
        let turn = self.turn().await?;
        let request_id = order.request_id();
        if let Some(request_id) = request_id.clone() {
            let earlier = move |visit: &Self, db: GameDb| {
                let id = db.answered(&visit.seat.key(), &request_id)?;
                id.map(|id| db.stored(visit.side(), id)).transpose()
            };
            if let Some(stored) = self.read(earlier).await? {
                return Ok(stored);
            }
        }
        let plan = self.read(|visit, db| visit.plan(order, db)).await?;
        let (rolled, played, seems) = self.play(&plan).await?;
        let Plan { asked, who, terms, from, again, private, .. } = plan;
        let task = terms.as_ref().map(|terms| terms.name.clone());
        let entry = Entry::new(Kind::Roll, self.side(), Shows::Roll(rolled.into()));
        let entry = Entry { who, task, from, again, ..entry };
        let origin = Origin { asked, played, known_as: None, seems };
        let save = move |visit: &Self, db: GameDb| {
            let record = Record { entry, private, origin: Some(origin), terms, amends: None };
            let id = visit.record(db, record)?;
            if let Some(request_id) = request_id {
                db.set_answered(&visit.seat.key(), &request_id, id)?;
            }
            db.stored(visit.side(), id)
        };
        turn.commit(save).await
    }

    /// Rolls the dice. Also gives the request that replays them, and the grade that they seem to give.
    async fn play(&self, plan: &Plan) -> Result<(Rolled, Request, Option<Name>)> {
        let (rules, engines) = (self.rules(), &self.games.engines);
        let found = rules.find(&plan.asked.target)?;
        let (mut request, standing) = plan.request(found);
        if request.dice.is_none() {
            request.seed = Some(token::secret()?.into());
        }
        // What a player's own roll tells them, errors and readings alike, comes only from what they
        // know. Otherwise they could choose inputs that give a hidden grade away.
        let mut stand_in = None;
        if let Some(grade) = plan.seeming.as_ref().filter(|_| self.side() == Side::Players) {
            let assumed = assume(plan, &request, grade);
            stand_in = Some((rules.roll(engines, &assumed).await?, assumed, grade));
        }
        let mut overruled = None;
        let assumed_grade = stand_in.as_ref().and_then(|(roll, ..)| self.seeming(roll));
        let mut roll = match (rules.roll(engines, &request).await, stand_in) {
            (roll, None) => roll?,
            (Ok(truth), Some((Roll { players, told, .. }, _, grade))) => {
                overruled = (truth.players != players)
                    .then(|| format!("The players' reading is as if from {grade}."));
                Roll { players, told, ..truth }
            }
            (Err(failure), Some((roll, assumed, grade))) => {
                let why = &failure.error.message;
                overruled = Some(format!("Rolled as if from {grade}: with the true grade, {why}."));
                request = assumed;
                roll
            }
        };
        let mut seems = assumed_grade.or_else(|| self.seeming(&roll));
        let failing = rules.book.grades.iter().find(|grade| !grade.success);
        if let (Some(_), Some(found), Some(failing)) = (&plan.terms, found, failing)
            && request.hidden
            && rules.book.retries.is_some()
        {
            // Asked whether or not it is needed, so that neither time nor an error tells.
            let failure = rules.roll(engines, &with_result(&request, found, &failing.name)).await?;
            if let Some(closed_by) = plan.closed_by {
                seems = self.seeming(&failure);
                overruled = Some(doom(&mut roll, failure, closed_by));
            }
        }
        roll.seed = None;
        if serde_json::to_vec(&roll)?.len() > limits::ENTRY {
            (roll.untold, roll.story) = (Some(roll.story.len()), Vec::new());
            roll.dice.truncate(howwell::limits::STORY);
        }
        let rolled = Rolled {
            hidden: request.hidden || plan.private,
            real_dice: request.dice.as_ref().is_some_and(|dice| !dice.is_empty()),
            awaiting: !roll.calls.is_empty() && !request.call,
            standing,
            overruled,
            roll,
        };
        Ok((rolled, request, seems))
    }

    /// The grade that the players take a hidden roll for: a success that they were given a reading of,
    /// or else the disguise.
    fn seeming(&self, roll: &Roll) -> Option<Name> {
        let book = &self.rules().book;
        let is_plain = !roll.told.is_empty() && roll.results.get("success") == Some(&true.into());
        let own = roll.results.get(GRADE).and_then(|grade| grade.as_str()).filter(|_| is_plain);
        let mask = book.disguise.as_ref().or(book.grades.first().map(|grade| &grade.name));
        own.map(Name::from).or(mask.cloned())
    }

    /// The odds of the roll that an order would make.
    pub async fn preview(&self, mut order: Order) -> Result<Preview> {
        order.request.dice = None;
        let plan = self.read(|visit, db| visit.plan(order, db)).await?;
        let rules = self.rules();
        let found = rules.find(&plan.asked.target)?;
        let (mut request, standing) = plan.request(found);
        let mut assumed = None;
        match (plan.secret.filter(|_| self.side() == Side::Players), &rules.book.disguise) {
            (Some(Secret::Grade), Some(disguise)) => {
                (request, assumed) =
                    (assume(&plan, &request, disguise), Some(disguise.to_string()));
            }
            (Some(_), _) => {
                let error = Error::refused("these odds rest on a hidden roll");
                Err(error.hint("you can still roll, and the GM will see how it went"))?;
            }
            (None, _) => {}
        }
        let Request { target, inputs, stake, hidden, .. } = request;
        let role = found.and_then(|found| rollers_role(&inputs, found));
        let asked = Request { target, inputs, ..Request::default() };
        let (task, private) = (plan.terms.map(|terms| terms.name), plan.private);
        match self.games.engines.answer(rules.request(Verb::Odds, &asked)?).await? {
            Answer::Odds(odds) => {
                Ok(Preview { odds: *odds, assumed, standing, role, stake, task, hidden, private })
            }
            _ => Err(Error::input("a roll takes one value for each input, not a range").into()),
        }
    }
}

/// The same request with this grade in place of that of the entry that it is rolled from.
fn assume(plan: &Plan, request: &Request, grade: &Name) -> Request {
    let mut request = request.clone();
    let linked = |name: &str| plan.from.as_ref().is_some_and(|link| link.input == name);
    for (_, value) in request.inputs.0.iter_mut().filter(|(name, _)| linked(name)) {
        *value = grade.clone().into();
    }
    request
}

/// Turns a success on a secretly closed task into the mildest failure, and says why.
fn doom(roll: &mut Roll, failure: Roll, closed_by: EntryId) -> String {
    let why = format!("This could not succeed: {} closed the approach.", number(closed_by));
    roll.calls.clear();
    if roll.results.get("success") == Some(&false.into()) {
        return why;
    }
    let grade = roll.results.get(GRADE).cloned().unwrap_or_default();
    for (name, value) in &mut roll.results.0 {
        let failed = failure.results.get(name).filter(|failed| **failed != howwell::Value::None);
        *value = failed.unwrap_or(value).clone();
    }
    (roll.means, roll.readings, roll.paid) = (failure.means, failure.readings, failure.paid);
    (roll.players, roll.told) = (failure.players, failure.told);
    format!("{why} The dice alone gave {grade}.")
}
