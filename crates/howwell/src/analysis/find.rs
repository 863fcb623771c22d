//! The first point of a sweep that gives a wanted chance or mean.

use super::measure::Order;
use super::subject::{Grid, spelt};
use super::want::Want;
use super::{Hoard, Subject, figure};
use crate::answer::{Found, Tried};
use crate::{Error, Result, Sweep};

/// Tries every point in turn, since nothing says that a rule's chances only rise.
pub(crate) fn find(subject: Subject, want: &str, from_last: bool) -> Result<Found> {
    let mut search = subject.or_sweeping(subject.scale()).question()?;
    Hoard::allow_points(search.inputs.count())?;
    let (grid, order) = (Grid::of(&search)?, Order::of(subject.program()));
    let points = (0..grid.count()).map(|nth| if from_last { grid.count() - 1 - nth } else { nth });

    search.options.exact = false;
    let (want, result) = understand(want, &Sweep::new(search.clone())?, points.clone(), &order)?;
    search.options.only = vec![result];
    let sweep = Sweep::new(search)?;
    let mut solver = sweep.solver();

    let tried = |(point, figure)| Tried { at: grid.labels(point), figure };
    let (mut missed, mut nearest) = (None, None::<(usize, f64)>);
    for point in points {
        let odds = solver.next_point(point)?;
        let Some(figure) = want.measure.read(&odds, &order) else { continue };
        if want.is_met_by(figure) {
            return Ok(Found {
                odds: subject.explained(odds.inputs)?,
                want: want.describe(),
                target: want.target,
                found: tried((point, figure)),
                missed: missed.map(tried),
                measure: want.measure,
                axes: grid.axes.clone(),
            });
        }
        missed = Some((point, figure));
        let off = |figure: f64| (figure - want.target).abs();
        if nearest.is_none_or(|(_, best)| super::difference(off(figure), off(best)) < 0.0) {
            nearest = missed;
        }
    }
    let error = Error::input(format!("nothing that was tried gives {}", want.describe()));
    Err(match nearest.map(tried) {
        Some(Tried { at, figure: best }) if !at.is_empty() => error.hint(format!(
            "the nearest is {}, at {}; try a wider range",
            figure(best, want.measure.share),
            spelt(&at)
        )),
        _ => error.hint("write the input to search as a range, such as 1..20"),
    })
}

/// The want, and the one result to solve for it, from the first point that shows which that is.
fn understand(
    typed: &str,
    sweep: &Sweep,
    points: impl Iterator<Item = usize>,
    order: &Order,
) -> Result<(Want, String)> {
    let mut solver = sweep.solver();
    for point in points {
        let sample = solver.next_point(point)?;
        if let Some(want) = Want::read(typed, &sample, order)? {
            let result = sample.results.names().find(|name| **name == want.measure.result);
            return Ok((want, result.map_or("grade".into(), |name| name.to_string())));
        }
    }
    let error = Error::input("no result has that value anywhere that was tried");
    Err(error.hint("try a wider range, or put the result's name before the value"))
}
