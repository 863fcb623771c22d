//! Counts work and memory against a [`Budget`].

use std::time::Duration;

use crate::syntax::{Fallible, Fault};
use crate::{Budget, Error, Progress, Resource};

/// Steps between looks at the budget: about a millisecond.
const STRIDE: u64 = 1 << 18;

#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    pub progress: Progress,
    next_look: u64,
}

impl Meter {
    pub fn new(budget: &Budget) -> Self {
        let next_look = STRIDE.min(budget.steps);
        Self { budget: budget.clone(), progress: Progress::default(), next_look }
    }

    pub fn memory_budget(&self) -> usize {
        self.budget.memory
    }

    /// Gives the next question the whole budget of steps again.
    pub fn renew(&mut self) {
        self.next_look = self.next_look.saturating_sub(self.progress.steps);
        self.progress.steps = 0;
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Fallible<()> {
        self.progress.steps = self.progress.steps.saturating_add(steps as u64);
        if self.progress.steps > self.next_look { self.look() } else { Ok(()) }
    }

    /// Refuses at once work that is known to be too much.
    pub fn foresee(&self, steps: u64) -> Fallible<()> {
        if self.progress.steps.saturating_add(steps) > self.budget.steps {
            let (steps, each_second) =
                (self.budget.steps, Budget::steps_in(Duration::from_secs(1)));
            let seconds = (steps as f64 / each_second as f64 * 1e3).round() / 1e3;
            return Err(over(Resource::Time, format_args!("{seconds} s or {steps} steps of work")));
        }
        Ok(())
    }

    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Fallible<()> {
        self.progress.memory = bytes;
        if bytes > self.budget.memory {
            return Err(over(Resource::Memory, format_args!("{} MB", self.budget.memory >> 20)));
        }
        Ok(())
    }

    #[cold]
    fn look(&mut self) -> Fallible<()> {
        self.foresee(0)?;
        self.next_look = self.progress.steps.saturating_add(STRIDE).min(self.budget.steps);
        Ok(self.budget.watch.as_ref().map_or(Ok(()), |watch| watch(self.progress))?)
    }
}

#[cold]
fn over(resource: Resource, allowance: std::fmt::Arguments) -> Fault {
    Error::over_budget(resource, allowance).into()
}
