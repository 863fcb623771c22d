//! A named task: its terms, and the progress that one side's log shows.

use std::collections::HashMap;

use howwell::answer::RulebookInfo;
use howwell::{Amount, Error, Number, Value};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Entry, EntryId, Kind};
use crate::label::Label;

/// What the table settled about a task.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Terms {
    pub name: Label,
    /// The reading that every attempt gives.
    pub stake: Option<String>,
    /// The estimate or maximum that the reading is a share of, such as `10 min`.
    pub of: Option<String>,
    /// When the clock runs out, in the units of `of`.
    pub deadline: Option<String>,
}

impl Terms {
    /// Takes on those of `asked` that are not settled yet, and refuses any that differ.
    pub fn settle(&mut self, asked: Self) -> howwell::Result<()> {
        let plain = |text: &str| text.to_lowercase().replace(' ', "");
        let terms = [
            ("stake", &mut self.stake, asked.stake),
            ("estimate", &mut self.of, asked.of),
            ("deadline", &mut self.deadline, asked.deadline),
        ];
        for (term, kept, asked) in terms {
            match (&kept, asked) {
                (None, asked) => *kept = asked,
                (Some(kept), Some(asked)) if plain(kept) != plain(&asked) => {
                    let message = format!("the {term} of “{}” is {kept}, not {asked}", self.name);
                    return Err(Error::refused(message).hint("leave it out, or start a new task"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The reading that runs the clock, if it is the stake.
    fn spends<'a>(&self, book: &'a RulebookInfo) -> Option<&'a str> {
        let spend = book.retries.as_ref()?.spend.as_str();
        self.stake.as_ref()?.eq_ignore_ascii_case(spend).then_some(spend)
    }

    /// Refuses a deadline that no clock could be held against.
    pub fn check(&self, book: &RulebookInfo) -> howwell::Result<()> {
        let Some(typed) = &self.deadline else { return Ok(()) };
        if self.spends(book).is_none() {
            let error = Error::input("a deadline needs a running clock");
            return Err(match &book.retries {
                Some(retries) => error.hint(format!("make {} the stake", retries.spend)),
                None => error.hint("this rulebook has none"),
            });
        }
        let estimate = self.estimate();
        if typed.parse().is_ok_and(|limit| has_unit_of(&limit, &estimate)) {
            return Ok(());
        }
        let example = estimate.times(&4.into());
        let message = format!("the deadline `{typed}` is not in the units of the estimate");
        Err(Error::input(message).hint(format!("write it like `{example}`")))
    }

    fn estimate(&self) -> Amount {
        let bare = || Amount::new(1.into(), "estimates");
        self.of.as_ref().and_then(|of| of.parse().ok()).unwrap_or_else(bare)
    }
}

/// Whether a deadline has no unit, or the estimate's, perhaps shortened or in the plural.
fn has_unit_of(deadline: &Amount, estimate: &Amount) -> bool {
    let (own, unit) = (deadline.unit().to_lowercase(), estimate.unit().to_lowercase());
    unit.starts_with(own.trim_end_matches('s')) || (!unit.is_empty() && own.starts_with(&unit))
}

/// A task as one side knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub terms: Terms,
    pub attempts: u64,
    /// In estimates.
    clock: Value,
    done: bool,
    /// Whether any attempt is still hidden.
    pub hidden: bool,
    /// The entry that closed it, until the GM opens it for the others.
    closed_by: Option<EntryId>,
    /// Who has closed it, and in which entry. It never opens to them again.
    barred: Vec<(Option<Label>, EntryId)>,
}

impl Task {
    pub fn new(terms: Terms) -> Self {
        let (attempts, clock, done, hidden, closed_by, barred) = Default::default();
        Self { terms, attempts, clock, done, hidden, closed_by, barred }
    }

    /// Works a task out from all of its entries. An amendment counts in the place of what it amends.
    pub fn replay(terms: Terms, entries: Vec<Entry>, book: &RulebookInfo) -> Self {
        let (mut standing, mut places) = (Vec::new(), HashMap::new());
        for entry in entries {
            let amended = entry.amends.and_then(|id| places.get(&id).copied());
            places.insert(entry.id, amended.unwrap_or(standing.len()));
            match amended {
                Some(place) => standing[place] = entry,
                None => standing.push(entry),
            }
        }
        let mut task = Self::new(terms);
        standing.iter().for_each(|entry| task.count(entry, book));
        task
    }

    pub fn count(&mut self, entry: &Entry, book: &RulebookInfo) {
        if entry.kind == Kind::Opening {
            self.closed_by = None;
        }
        let Some((_, results)) = entry.outcome() else { return };
        self.attempts += 1;
        self.hidden |= entry.is_hidden();
        self.done |= results.get("success") == Some(&true.into());
        let spent = self.terms.spends(book).and_then(|spend| results.get(spend)?.as_number());
        if let Some(spent) = spent {
            self.clock = self.spent().plus(spent).into();
        }
        let closing = book.retries.as_ref().and_then(|retries| retries.closed_by.as_deref());
        if closing.is_some_and(|grade| results.get("grade").is_some_and(|it| *it == grade)) {
            self.closed_by.get_or_insert(entry.id);
            if self.barred.iter().all(|(who, _)| *who != entry.who) {
                self.barred.push((entry.who.clone(), entry.id));
            }
        }
    }

    fn spent(&self) -> Number {
        self.clock.as_number().cloned().unwrap_or_default()
    }

    pub fn is_closed(&self) -> bool {
        self.closed_by.is_some()
    }

    /// The entry that keeps `who` from trying.
    pub fn bars(&self, who: Option<&Label>) -> Option<EntryId> {
        let own = self.barred.iter().find(|(barred, _)| barred.as_ref() == who);
        own.map(|&(_, entry)| entry).or(self.closed_by)
    }

    pub fn status(self, book: &RulebookInfo) -> TaskStatus {
        let elapsed = self.terms.spends(book).map(|_| self.terms.estimate().times(&self.spent()));
        let deadline = self.terms.deadline.as_ref().and_then(|end| end.parse::<Amount>().ok());
        let sizes = elapsed.as_ref().zip(deadline).map(|(elapsed, end)| (&elapsed.size, end.size));
        let state = match &sizes {
            _ if self.is_closed() => State::Closed,
            Some((elapsed, end)) if *elapsed > end => State::Late,
            _ if self.done => State::Done,
            _ => State::Open,
        };
        TaskStatus {
            state,
            attempts: self.attempts,
            hidden: self.hidden,
            used: sizes.map(|(elapsed, end)| (elapsed.to_f64() / end.to_f64()).min(1.0)),
            clock: elapsed.as_ref().map(|_| self.spent().to_f64()),
            elapsed: elapsed.map(|elapsed| elapsed.to_string()),
            barred: self.barred.into_iter().filter_map(|(who, _)| who).collect(),
            terms: self.terms,
        }
    }
}

/// How a task stands.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TaskStatus {
    #[serde(flatten)]
    pub terms: Terms,
    pub state: State,
    pub attempts: u64,
    /// Whether any attempt is hidden, which hides every later one.
    pub hidden: bool,
    /// The time spent, in estimates, when the clock runs.
    pub clock: Option<f64>,
    /// The same in the units of `of`.
    pub elapsed: Option<String>,
    /// The share of the time before the deadline that is spent, up to 1.
    pub used: Option<f64>,
    /// Those to whom it is closed for good.
    pub barred: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = TaskState)]
pub enum State {
    Open,
    /// An attempt succeeded.
    Done,
    /// The clock has passed the deadline.
    Late,
    /// Nobody may try until the GM opens it.
    Closed,
}
