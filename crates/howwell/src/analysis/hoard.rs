//! Keeps an answer that is gathered whole within the memory budget.

use crate::answer::{Odds, Row};
use crate::machine::Meter;
use crate::{Budget, Error, Result, Sweep, limits};

pub(crate) struct Hoard {
    meter: Meter,
    bytes: usize,
}

impl Hoard {
    pub fn new(budget: &Budget) -> Self {
        Self { meter: Meter::new(budget), bytes: 0 }
    }

    pub fn allow_points(count: usize) -> Result<()> {
        let most = limits::GATHERED_SWEEP;
        if count > most {
            let message =
                format!("a sweep that is answered at once may have at most {most} points");
            return Err(Error::limit(message).hint("the `odds` command streams longer ones"));
        }
        Ok(())
    }

    pub fn add(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.meter.hold(self.bytes).map_err(|fault| fault.placed(&[]))
    }

    pub fn keep(&mut self, odds: Odds) -> Result<Odds> {
        let rows = odds.results.iter().flat_map(|(_, result)| &result.rows);
        let size = |row: &Row| size_of_val(row) + row.exact.as_ref().map_or(0, |exact| exact.len());
        self.add(1024 + rows.map(size).sum::<usize>())?;
        Ok(odds)
    }

    /// Every point of a sweep, all solved within one budget.
    pub fn gather(&mut self, sweep: &Sweep) -> Result<Vec<Odds>> {
        Self::allow_points(sweep.count())?;
        let mut solver = sweep.solver();
        (0..sweep.count()).map(|index| self.keep(solver.next_point(index)?)).collect()
    }
}
