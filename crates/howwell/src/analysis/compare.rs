//! Moves side by side: at the same inputs, or each at its own with the nearest chance of success.

use rustc_hash::FxHashSet;

use super::convert::Candidates;
use super::dial::{self, Dial};
use super::measure::{Order, success};
use super::subject::Grid;
use super::{Hoard, Subject, difference};
use crate::answer::{
    Axis, Compared, ComparedPoint, Comparison, Figures, Largest, Measure, MeasureKind, Measured,
    Odds, ResultKind,
};
use crate::{Error, Fields, Name, Result, Sweep, Value};

/// A result with more outcomes than this is shown in each side's odds, but not measured.
const MOST_OUTCOMES: usize = 32;

/// One move, solved at every setting of its inputs.
struct Side {
    subject: Subject,
    is_lined_up: bool,
    grid: Grid,
    fixed: Fields<Value>,
    points: Vec<Odds>,
}

/// Each of the `others` comes with whether it has inputs of its own.
pub(crate) fn compare(first: Subject, others: Vec<(Subject, bool)>) -> Result<Comparison> {
    let mut hoard = Hoard::new(&first.budget);
    let mut subjects = share_inputs([(first, false)].into_iter().chain(others).collect())?;
    share_results(&mut subjects);
    let lined_up = subjects.iter().any(|&(_, is_lined_up)| is_lined_up);
    let solve = |(subject, is_lined_up): (Subject, bool)| {
        let subject = if lined_up { subject.with_success() } else { subject };
        let question = subject.question()?;
        let (grid, fixed) = (Grid::of(&question)?, question.inputs.fixed(&question.machine()));
        let points = hoard.gather(&Sweep::new(question)?)?;
        Ok(Side { subject, is_lined_up, grid, fixed, points })
    };
    let sides = subjects.into_iter().map(solve).collect::<Result<Vec<Side>>>()?;

    let grid = shared_grid(&sides)?;
    Hoard::allow_points(grid.count())?;
    let first = sides[0].matching(&grid);
    let picks = sides.iter().map(|side| match side.points.len() {
        _ if !side.is_lined_up => Ok(side.matching(&grid)),
        1 => Ok(vec![0; first.len()]),
        _ => {
            let candidates = Candidates::new(&side.points)?;
            first.iter().map(|&at| Ok(candidates.nearest(success(&sides[0].points[at])?))).collect()
        }
    });
    let picks = picks.collect::<Result<Vec<Vec<usize>>>>()?;

    let (measures, order) = (measures(&sides), Order::of(sides[0].subject.program()));
    let mut points = Vec::new();
    for point in 0..grid.count() {
        let odds = sides.iter().zip(&picks).map(|(side, picks)| side.points[picks[point]].clone());
        let sides = odds.map(|odds| hoard.keep(odds)).collect::<Result<Vec<Odds>>>()?;
        hoard.add(measures.len() * (size_of::<Figures>() + 32 * sides.len()))?;
        let figures = measures.iter().map(|(measure, has)| figures(measure, has, &sides, &order));
        points.push(ComparedPoint { figures: figures.collect(), at: grid.values(point), sides });
    }
    let measured = |(nth, (measure, _))| {
        let largest = (1..sides.len()).filter_map(|side| largest(&points, nth, side)).collect();
        Measured { measure, largest }
    };
    let measures = measures.into_iter().enumerate().map(measured).collect();
    let moves = sides.into_iter().map(Side::described).collect();
    Ok(Comparison { moves, lined_up, axes: grid.axes, measures, points })
}

/// Hands each sharing side those of the first side's inputs that it takes. A side that has a scale
/// of its own and nothing in common with the rest is lined up instead.
fn share_inputs(sides: Vec<(Subject, bool)>) -> Result<Vec<(Subject, bool)>> {
    let typed = sides[0].0.inputs.clone();
    let settings = dial::settings(&typed);
    let takes = |side: &Subject, is_second, name: &Name| {
        side.dials().iter().any(|dial| dial.answers_to(is_second, name))
    };
    let sharers = || sides.iter().filter(|(_, has_own)| !has_own).map(|(side, _)| side);
    let stray = |&&(is_second, name, _): &&(bool, &Name, &Value)| {
        !sharers().any(|side| takes(side, is_second, name))
    };
    if let Some((_, name, _)) = settings.iter().find(stray) {
        let mut known: Vec<Name> =
            sharers().flat_map(Subject::dials).map(|dial| dial.input().name.clone()).collect();
        known.sort_unstable();
        known.dedup();
        let shown = crate::error::shortened(name);
        let error = Error::input(format!("no move that shares these inputs takes `{shown}`"));
        return Err(error.suggest(name, known));
    }

    // With no inputs given, the sides run over the first scale that any of them has.
    let scaled = |side: &Subject| side.sweeping(&side.scale());
    let common = sharers().map(|side| scaled(side).inputs).find(|inputs| !inputs.is_empty());
    let share = |(nth, (side, has_own)): (usize, &(Subject, bool))| {
        let mut side = side.clone();
        if !has_own {
            side.inputs = Fields::new();
            for &(is_second, name, value) in &settings {
                if takes(&side, is_second, name) {
                    dial::put(&mut side.inputs, is_second, name, value.clone());
                }
            }
        }
        let scale: Vec<Dial> = if *has_own { side.or_first(side.scale()) } else { side.scale() };
        if !side.inputs.is_empty() || scale.is_empty() || (nth == 0 && !settings.is_empty()) {
            return (side.completed(), *has_own);
        }
        let side = side.sweeping(&scale);
        let shares = !has_own && settings.is_empty() && common.as_ref() == Some(&side.inputs);
        (side.completed(), !shares)
    };
    Ok(sides.iter().enumerate().map(share).collect())
}

/// Of the results asked for, a side gives those that it has. It is left to refuse one that no side
/// has, and all of them if it has none.
fn share_results(sides: &mut [(Subject, bool)]) {
    let mut unknown = sides[0].0.options.only.clone();
    unknown.retain(|name| !sides.iter().any(|(side, _)| side.offers(name)));
    for (side, _) in sides {
        let mut own = side.options.only.clone();
        own.retain(|name| side.offers(name) || unknown.contains(name));
        if !own.is_empty() {
            side.options.only = own;
        }
    }
}

/// Every axis of the sides that share their inputs.
fn shared_grid(sides: &[Side]) -> Result<Grid> {
    let mut axes: Vec<Axis> = Vec::new();
    for axis in sides.iter().filter(|side| !side.is_lined_up).flat_map(|side| &side.grid.axes) {
        match axes.iter().find(|known| known.name == axis.name) {
            None => axes.push(axis.clone()),
            Some(known) if known.values == axis.values => {}
            Some(_) => {
                let message = format!("`{}` runs over different values in these moves", axis.name);
                let hint = "list the values, as in 1,2,3, or give each side its own after `with`";
                return Err(Error::input(message).hint(hint));
            }
        }
    }
    Ok(Grid { axes })
}

impl Side {
    /// Its own point for each of the shared ones.
    fn matching(&self, shared: &Grid) -> Vec<usize> {
        let place = |point, own: &Axis| {
            shared.places(point).find(|(axis, _)| axis.name == own.name).map_or(0, |(_, at)| at)
        };
        (0..shared.count()).map(|point| self.grid.point(|own| place(point, own))).collect()
    }

    /// Everything that can be measured of it.
    fn measures(&self) -> Vec<Measure> {
        let (program, first) = (self.subject.program(), &self.points[0]);
        let mut measures = Vec::from_iter(success(first).ok().map(|_| Measure::success(true)));
        for (name, result) in first.results.iter().filter(|(name, _)| *name != "success") {
            if matches!(result.kind, ResultKind::Number | ResultKind::Share) {
                measures.push(Measure::mean(name, result.kind == ResultKind::Share));
                continue;
            }
            let all = self.points.iter().filter_map(|odds| odds.results.get(name));
            let seen =
                all.flat_map(|result| &result.rows).map(|row| (row.value.clone(), row.success));
            let grades = program.book.grades.filter(|_| name == "grade").into_iter();
            let grades = grades.flat_map(|grades| program.tables[grades as usize].firsts());
            let grades = grades.filter_map(|grade| {
                Some((program.text(grade)?.clone().into(), program.is_success(grade)))
            });
            let mut values = Vec::from_iter(seen.chain(grades).collect::<FxHashSet<_>>());
            let order = Order::of(program);
            values.sort_by(|a, b| order.compare(&a.0, &b.0));
            if values.len() > MOST_OUTCOMES {
                continue;
            }
            // The chance of no says nothing that the chance of yes does not.
            let chances = values.iter().filter(|(value, _)| *value != Value::Bool(false));
            let chances = chances.map(|(value, _)| (MeasureKind::Chance, value));
            let successes = values.iter().filter(|(_, success)| *success == Some(true));
            let splits = successes.clone().map(|(value, _)| (MeasureKind::Split, value));
            let all =
                chances.chain(splits.filter(|_| name == "grade" && successes.clone().count() > 1));
            measures.extend(all.map(|(kind, value)| Measure::chance(kind, name, value.clone())));
        }
        measures
    }

    fn described(self) -> Compared {
        Compared {
            name: self.points[0].name.clone(),
            title: self.points[0].title.clone(),
            idle: self.points[0].idle.clone(),
            inputs: self.fixed,
            axes: self.grid.axes,
        }
    }
}

/// The first side's measures that another has too, each with which sides have it.
fn measures(sides: &[Side]) -> Vec<(Measure, Vec<bool>)> {
    let each: Vec<Vec<Measure>> = sides.iter().map(Side::measures).collect();
    let mut common: Vec<(Measure, Vec<bool>)> = Vec::new();
    for measure in each.iter().flatten() {
        let has = sides.iter().zip(&each).map(|(side, own)| {
            // An outcome that a side never gives has a chance of 0, if it is one that it knows.
            let is_known = |name: &str| Order::of(side.subject.program()).names().contains(&name);
            let could = measure.kind == MeasureKind::Chance
                && side.points[0].results.get(&measure.result).is_some()
                && measure.value.as_ref().is_some_and(|value| value.as_str().is_none_or(is_known));
            could || own.iter().any(|own| own.label == measure.label)
        });
        let has: Vec<bool> = has.collect();
        let is_new = common.iter().all(|(known, _)| known.label != measure.label);
        if is_new && has[0] && has[1..].contains(&true) {
            common.push((measure.clone(), has));
        }
    }
    common.sort_by_key(|(measure, _)| measure.kind as u8);
    common
}

fn figures(measure: &Measure, has: &[bool], sides: &[Odds], order: &Order) -> Figures {
    let read = |(odds, &has): (&Odds, &bool)| measure.read(odds, order).filter(|_| has);
    let values: Vec<Option<f64>> = sides.iter().zip(has).map(read).collect();
    let differences = values.iter().map(|&value| Some(difference(value?, values[0]?))).collect();
    Figures { label: measure.label.clone(), values, differences }
}

fn largest(points: &[ComparedPoint], measure: usize, side: usize) -> Option<Largest> {
    let all = points.iter().enumerate().filter_map(|(point, at)| {
        Some(Largest { side, point, difference: at.figures[measure].differences[side]? })
    });
    all.reduce(|most, next| {
        if difference(next.difference.abs(), most.difference.abs()) > 0.0 { next } else { most }
    })
}
