//! The check of one rulebook that is nearest to a check of another, by chance of success.

use super::measure::success;
use super::subject::Grid;
use super::{CLOSE, Hoard, Subject, difference};
use crate::answer::{Conversion, Odds};
use crate::{Error, Result, Sweep};

pub(crate) fn convert(from: Subject, to: Subject) -> Result<Conversion> {
    let (from, to) = (from.with_success(), to.with_success());
    let question = from.question()?;
    if let Some(swept) = question.inputs.swept().first() {
        let error = Error::input(format!("`convert` takes one value of `{swept}`, not a sweep"));
        return Err(error.hint("`compare ... with` lines up a whole range"));
    }
    let from = Sweep::new(question)?.solver().point(0)?;
    let chance = success(&from)?;

    let mut search = to.or_sweeping(to.scale()).question()?;
    search.options.exact = false;
    let grid = Grid::of(&search)?;
    let candidates = Hoard::new(&to.budget).gather(&Sweep::new(search)?)?;
    let nearest = Candidates::new(&candidates)?.nearest(chance);
    let to = to.explained(candidates[nearest].inputs.clone())?;
    let difference = difference(success(&to)?, chance);
    Ok(Conversion { to, chosen: grid.labels(nearest), from, difference })
}

/// Each chance of success that a sweep has, ascending, with the first point that has it.
pub(super) struct Candidates(Vec<(f64, usize)>);

impl Candidates {
    pub fn new(points: &[Odds]) -> Result<Self> {
        let chances = points.iter().enumerate().map(|(point, odds)| Ok((success(odds)?, point)));
        let mut chances = chances.collect::<Result<Vec<_>>>()?;
        chances.sort_by(|a, b| a.0.total_cmp(&b.0));
        let runs = chances.chunk_by(|a, b| difference(a.0, b.0) == 0.0);
        Ok(Self(
            runs.filter_map(|same| same.iter().copied().min_by_key(|&(_, point)| point)).collect(),
        ))
    }

    /// Of two that are equally near, the earlier.
    pub fn nearest(&self, chance: f64) -> usize {
        let next = self.0.partition_point(|&(own, _)| own < chance);
        let [below, above] =
            [next.saturating_sub(1), next.min(self.0.len() - 1)].map(|at| self.0[at]);
        match (above.0 - chance).abs() - (below.0 - chance).abs() {
            further if further.abs() <= CLOSE => below.1.min(above.1),
            ..0.0 => above.1,
            _ => below.1,
        }
    }
}
