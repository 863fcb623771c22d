//! What is settled about a task before it is tried.

use howwell::answer::RulebookInfo;
use howwell::{Amount, Error, Number};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::label::Label;

/// What the table settled about a task.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Terms {
    pub name: Label,
    /// The reading that every attempt gives.
    pub stake: Option<String>,
    /// The reading that a penalty has bought, which no attempt may then stake.
    pub paid: Option<String>,
    /// The estimate or maximum that the reading is a share of, such as `10 min`.
    pub of: Option<String>,
    /// When the clock runs out. A bare number is in the units of `of`, or without one in estimates.
    pub deadline: Option<String>,
}

impl Terms {
    /// With nothing settled.
    pub fn open(name: Label) -> Self {
        Self { name, stake: None, paid: None, of: None, deadline: None }
    }

    /// Takes on those of `asked` that are not settled yet, and refuses any that differ.
    pub fn settle(&mut self, mut asked: Self) -> howwell::Result<()> {
        // A bare number would otherwise take on the units of an estimate that is given later.
        if let (None, None, Some(count)) = (&self.of, &asked.of, asked.estimates_allowed()) {
            asked.deadline = Some(one_estimate().times(&count).to_string());
        }
        let plain = |text: &str| text.to_lowercase().replace(' ', "");
        let terms = [
            ("stake", &mut self.stake, asked.stake),
            ("reading paid for", &mut self.paid, asked.paid),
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

    /// Takes the stake, `paid` and `of` that are asked for, and keeps the others if they still fit.
    pub fn replace(&mut self, asked: &Self, book: &RulebookInfo) {
        self.stake = asked.stake.clone().or(self.stake.take());
        let paid = self.paid.take().filter(|paid| self.stake.as_ref() != Some(paid));
        self.paid = asked.paid.clone().or(paid);
        let fits = self.check_estimate(book).is_ok();
        self.of = asked.of.clone().or(self.of.take().filter(|_| fits));
    }

    /// The reading that runs the clock, if it is the stake.
    pub(super) fn spends<'a>(&self, book: &'a RulebookInfo) -> Option<&'a str> {
        let spend = book.retries.as_ref()?.spend.as_str();
        self.stake.as_ref()?.eq_ignore_ascii_case(spend).then_some(spend)
    }

    /// Refuses terms under which no attempt could be rolled.
    pub fn check(&self, book: &RulebookInfo) -> howwell::Result<()> {
        if let Some(paid) = self.paid.as_ref().filter(|_| self.paid == self.stake) {
            let message =
                format!("in “{}”, {paid} cannot be both paid for and the stake", self.name);
            return Err(Error::refused(message).hint("leave one out, or start a new task"));
        }
        self.check_estimate(book)?;
        self.check_deadline(book)
    }

    fn check_estimate(&self, book: &RulebookInfo) -> howwell::Result<()> {
        let Some(of) = &self.of else { return Ok(()) };
        of.parse::<Amount>()?;
        let staked = book.stakes.iter().find(|stake| self.stake.as_deref() == Some(&stake.name));
        match staked.filter(|stake| !stake.share) {
            None => Ok(()),
            Some(stake) => {
                let error = Error::input(format!("{} is not a share of anything", stake.name));
                Err(error.hint(format!("leave out `{of}`, or choose another stake")))
            }
        }
    }

    fn check_deadline(&self, book: &RulebookInfo) -> howwell::Result<()> {
        let Some(typed) = &self.deadline else { return Ok(()) };
        if self.spends(book).is_none() {
            let error = Error::input("a deadline needs a running clock");
            return Err(match &book.retries {
                Some(retries) => error.hint(format!("make {} the stake", retries.spend)),
                None => error.hint("this rulebook has none"),
            });
        }
        if self.time_allowed().is_some() {
            return Ok(());
        }
        let example = self.estimate().times(&4.into());
        let message = format!("the deadline `{typed}` is not in the units of the estimate");
        let or = if self.of.is_none() { ", or say what the time is out of" } else { "" };
        Err(Error::input(message).hint(format!("write it like `{example}`{or}")))
    }

    pub(super) fn estimate(&self) -> Amount {
        self.of.as_ref().and_then(|of| of.parse().ok()).unwrap_or_else(one_estimate)
    }

    /// Whether so many estimates are past the deadline.
    pub(super) fn is_late(&self, clock: &Number) -> bool {
        self.time_allowed().is_some_and(|end| self.estimate().size.times(clock) > end)
    }

    /// The deadline, in the units of the estimate.
    pub(super) fn time_allowed(&self) -> Option<Number> {
        self.deadline_in(&self.estimate()).or_else(|| Some(self.converted_deadline()?.size))
    }

    /// What a deadline in estimates comes to, once the estimate has units of its own.
    pub fn converted_deadline(&self) -> Option<Amount> {
        let estimate = self.estimate();
        let count = self.estimates_allowed().filter(|_| self.deadline_in(&estimate).is_none())?;
        Some(estimate.times(&count))
    }

    fn estimates_allowed(&self) -> Option<Number> {
        self.deadline_in(&one_estimate())
    }

    fn deadline_in(&self, units: &Amount) -> Option<Number> {
        self.deadline.as_ref()?.parse::<Amount>().ok()?.size_in_units_of(units)
    }
}

fn one_estimate() -> Amount {
    Amount::new(1.into(), "estimate")
}
