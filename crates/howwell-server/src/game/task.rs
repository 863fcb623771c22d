//! A named task: the progress that one side's log shows.

use std::collections::HashMap;

use howwell::answer::RulebookInfo;
use howwell::{Number, Value};
use howwell_web::GRADE;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Entry, EntryId, Kind, Terms};
use crate::label::Label;

/// A task as one side knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub terms: Terms,
    /// The terms as the GM last set them.
    set: Option<Terms>,
    pub attempts: u64,
    /// In estimates.
    clock: Value,
    /// The clock at the first success.
    done_at: Option<Value>,
    /// Whether any attempt is still hidden.
    pub hidden: bool,
    /// The entry that closed it, until the GM opens it for the others.
    closed_by: Option<EntryId>,
    /// Who has closed it by name, and in which entry. It never opens to them again.
    barred: Vec<(Label, EntryId)>,
}

impl Task {
    pub fn new(terms: Terms) -> Self {
        let (set, attempts, clock, done_at, hidden, closed_by, barred) = Default::default();
        Self { terms, set, attempts, clock, done_at, hidden, closed_by, barred }
    }

    /// Takes terms from the GM, which outlast any attempt.
    pub fn set(&mut self, terms: Terms) {
        (self.set, self.terms) = (Some(terms.clone()), terms);
    }

    /// Works a task out from all of its entries. An amendment counts in the place of what it amends.
    pub fn replay(self, entries: Vec<Entry>, book: &RulebookInfo) -> Self {
        let (mut standing, mut places) = (Vec::new(), HashMap::new());
        for entry in entries {
            let amended = entry.amends.and_then(|id| places.get(&id).copied());
            places.insert(entry.id, amended.unwrap_or(standing.len()));
            match amended {
                Some(place) => standing[place] = entry,
                None => standing.push(entry),
            }
        }
        let mut task = Self { set: self.set, ..Self::new(self.terms) };
        standing.iter().for_each(|entry| task.count(entry, book));
        // Terms that only struck-out rolls gave go with them.
        if task.attempts == 0 {
            task.terms = task.set.clone().unwrap_or(Terms::open(task.terms.name));
        }
        task
    }

    pub fn count(&mut self, entry: &Entry, book: &RulebookInfo) {
        if entry.kind == Kind::Opening {
            self.closed_by = None;
        }
        let Some((_, results)) = entry.outcome() else { return };
        self.attempts += 1;
        self.hidden |= entry.is_hidden();
        let spent = self.terms.spends(book).and_then(|spend| results.get(spend)?.as_number());
        if let Some(spent) = spent {
            self.clock = self.spent().plus(spent).into();
        }
        if results.get("success") == Some(&true.into()) && self.done_at.is_none() {
            self.done_at = Some(self.spent().into());
        }
        let closing = book.retries.as_ref().and_then(|retries| retries.closed_by.as_deref());
        if closing.is_some_and(|grade| results.get(GRADE).is_some_and(|it| *it == grade)) {
            self.closed_by.get_or_insert(entry.id);
            if let Some(who) = &entry.who
                && self.barred.iter().all(|(barred, _)| barred != who)
            {
                self.barred.push((who.clone(), entry.id));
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
        let own = self.barred.iter().find(|(barred, _)| Some(barred) == who);
        own.map(|&(_, entry)| entry).or(self.closed_by)
    }

    pub fn status(self, book: &RulebookInfo) -> TaskStatus {
        let elapsed = self.terms.spends(book).map(|_| self.terms.estimate().times(&self.spent()));
        let sizes = elapsed.as_ref().map(|elapsed| &elapsed.size).zip(self.terms.time_allowed());
        let state = match self.done_at.as_ref().and_then(Value::as_number) {
            Some(clock) if !self.terms.is_late(clock) => State::Done,
            _ if self.is_closed() => State::Closed,
            _ if self.terms.is_late(&self.spent()) => State::Late,
            _ => State::Open,
        };
        TaskStatus {
            state,
            closed: self.is_closed(),
            attempts: self.attempts,
            hidden: self.hidden,
            used: sizes.map(|(elapsed, end)| (elapsed.to_f64() / end.to_f64()).min(1.0)),
            clock: elapsed.as_ref().map(|_| self.spent().to_f64()),
            elapsed: elapsed.map(|elapsed| elapsed.to_string()),
            barred: self.barred.into_iter().map(|(who, _)| who).collect(),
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
    /// Whether nobody may try until the GM opens it, which can be so of a task that is done.
    pub closed: bool,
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
    /// An attempt succeeded in time, whatever came after.
    Done,
    /// The clock has passed the deadline.
    Late,
    /// Nobody may try until the GM opens it.
    Closed,
}
