//! How the grades go with the inputs and the roll: reversals, flat steps, cliffs, and grades that
//! never come.

use super::plan::Aim;
use super::survey::{Point, Run, Sum, Survey};
use super::{Findings, listed};
use crate::analysis::dial::{Dial, Party};
use crate::analysis::subject::spelt;
use crate::analysis::{CLOSE, figure};
use crate::answer::{Axis, FindingKind};
use crate::program::{Table, Takes};
use crate::{Name, Value};

/// A cliff moves some chance by at least this much, and by so many times more than its neighbours.
const CLIFF: f64 = 0.1 - CLOSE;
const STEEPER: f64 = 3.0;

pub(super) fn check(survey: &Survey, findings: &mut Findings) {
    let Some(grades) = survey.grades() else { return };
    let dials = survey.subject.dials();
    for run in survey.runs.iter().filter(|run| run.course.shows_trends()) {
        for (nth, axis) in run.grid.axes.iter().enumerate() {
            let own =
                dials.iter().find(|dial| dial.party == Party::Own && dial.name() == axis.name);
            let Some(&dial) = own.filter(|dial| is_ordered(**dial, axis)) else { continue };
            let trend = Trend { run, grades, dial, axis, lines: lines(run, nth) };
            trend.check_direction(findings);
            // Without `usually`, the first input is what a table would run over.
            let is_main = dials.iter().all(|dial| dial.input().usual.is_empty())
                && dials[0].name() == axis.name;
            if run.course.aim == Aim::Usual || is_main {
                trend.check_flats(findings);
                trend.check_cliffs(findings);
            }
        }
    }
    // A move that takes a check has that check's faults, which are reported once.
    if dials.iter().all(|dial| dial.party == Party::Own) {
        check_rolls(survey, grades, findings);
    }
}

fn is_ordered(dial: Dial, axis: &Axis) -> bool {
    let numbers: Option<Vec<_>> = axis.values.iter().map(Value::as_number).collect();
    dial.input().takes == Takes::Grade
        || numbers.is_some_and(|it| it.is_sorted() || it.is_sorted_by(|a, b| a >= b))
}

fn name_of(grades: &Table, grade: usize) -> &Name {
    &grades.written[grade + 1][0].text
}

/// One input, turned at each setting of the others.
struct Trend<'a> {
    run: &'a Run,
    grades: &'a Table,
    dial: Dial<'a>,
    axis: &'a Axis,
    lines: Vec<Vec<Option<Step>>>,
}

/// From one value of an input to the next.
struct Step {
    /// How far along the axis it starts.
    nth: usize,
    points: [usize; 2],
    /// The chance of each grade or better, before and after.
    chances: Vec<[f64; 2]>,
}

/// The steps along one axis, for each setting of the other; none where the chances are not known.
fn lines(run: &Run, axis: usize) -> Vec<Vec<Option<Step>>> {
    let length = run.grid.axes[axis].values.len();
    let stride: usize = run.grid.axes[axis + 1..].iter().map(|axis| axis.values.len()).product();
    let step = |nth: usize, from: usize| {
        let points = [from, from + stride];
        let [before, after] =
            points.map(|at| run.points.get(at).filter(|it| !it.chances.is_empty()));
        let chances = before?.chances.iter().zip(&after?.chances).scan([0.0; 2], |sums, (a, b)| {
            *sums = [sums[0] + a, sums[1] + b];
            Some(*sums)
        });
        Some(Step { nth, points, chances: chances.collect() })
    };
    let starts = (0..run.grid.count()).filter(|point| (point / stride).is_multiple_of(length));
    starts
        .map(|start| (0..length - 1).map(|nth| step(nth, start + nth * stride)).collect())
        .collect()
}

impl Step {
    /// The grade whose chance, or better, changes most by this measure; and that change.
    fn most(&self, measure: impl Fn(f64) -> f64) -> (usize, f64) {
        let changes =
            self.chances.iter().map(|[before, after]| measure(after - before)).enumerate();
        changes.fold((0, 0.0), |most, next| if next.1 > most.1 + CLOSE { next } else { most })
    }

    fn size(&self) -> f64 {
        self.most(f64::abs).1
    }
}

impl Trend<'_> {
    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.lines.iter().flatten().flatten()
    }

    fn say(&self, findings: &mut Findings, kind: FindingKind, step: &Step, message: String) {
        let (input, example) = (self.dial.input(), self.run.example_along(&step.points, None));
        findings.say(kind, &input.name, input.span, message, Some(example));
    }

    fn describe(&self, step: &Step, grade: usize) -> String {
        let ([from, to], name) =
            (&[0, 1].map(|at| &self.axis.labels[step.nth + at]), &self.axis.name);
        let [before, after] = step.chances[grade].map(|chance| figure(chance, true));
        let (grade, or_better) =
            (name_of(self.grades, grade), if grade > 0 { " or better" } else { "" });
        format!(
            "from `{name}` {from} to {to} the chance of {grade}{or_better} goes from {before} to {after}"
        )
    }

    /// An input helps or hinders, whichever it does on the whole, and should at every step.
    fn check_direction(&self, findings: &mut Findings) {
        let changes =
            self.steps().flat_map(|step| &step.chances).map(|[before, after]| after - before);
        let way = changes.sum::<f64>().signum();
        let against = |step: &Step| step.most(|change| -way * change);
        let mut wrong = self.steps().filter(|step| against(step).1 > 0.0);
        if let Some(first) = wrong.next() {
            let (does, is) = if way > 0.0 { ("helps", "worse") } else { ("hinders", "better") };
            let message = format!(
                "more `{}` {does}, but here it is {is}: {}{}",
                self.axis.name,
                self.describe(first, against(first).0),
                others(wrong.count())
            );
            self.say(findings, FindingKind::Reversal, first, message);
        }
    }

    /// A step is flat if it changes nothing at any setting of the other usual input.
    fn check_flats(&self, findings: &mut Findings) {
        let is_flat = |&nth: &usize| {
            self.lines.iter().all(|line| line[nth].as_ref().is_some_and(|step| step.size() == 0.0))
        };
        let all = 0..self.axis.values.len() - 1;
        let mut flats: Vec<usize> = all.clone().filter(is_flat).collect();
        // A range that is only a guess may well run past the point where the rule stops caring.
        if self.run.course.aim != Aim::Usual {
            let mut live = all.filter(|nth| !is_flat(nth));
            let (first, last) = (live.next(), live.next_back());
            flats.retain(|&nth| first.is_some_and(|first| first < nth) && Some(nth) < last);
        }
        let Some(step) = flats.first().and_then(|&nth| self.lines[0][nth].as_ref()) else { return };
        let stretch = |run: &[usize]| {
            format!("{} to {}", self.axis.labels[run[0]], self.axis.labels[run[run.len() - 1] + 1])
        };
        let stretches: Vec<String> = flats.chunk_by(|a, b| a + 1 == *b).map(stretch).collect();
        let message =
            format!("no grade's chance changes from `{}` {}", self.axis.name, listed(&stretches));
        self.say(findings, FindingKind::Flat, step, message);
    }

    fn check_cliffs(&self, findings: &mut Findings) {
        let mut cliffs = self.lines.iter().flat_map(|line| {
            line.iter().flatten().filter_map(|step| {
                let beside =
                    [step.nth.wrapping_sub(1), step.nth + 1].map(|nth| line.get(nth)?.as_ref());
                // A rule that moves only at every other step, as by halving, has no cliffs for it.
                let beyond =
                    [step.nth.wrapping_sub(2), step.nth + 2].map(|nth| line.get(nth)?.as_ref());
                let near =
                    beside.into_iter().chain(beyond).flatten().map(Step::size).reduce(f64::max)?;
                (step.size() >= CLIFF && step.size() > STEEPER * near + CLOSE)
                    .then_some((step, near))
            })
        });
        if let Some((step, near)) = cliffs.next() {
            let message = format!(
                "{}, and no step near it moves a chance by more than {}{}",
                self.describe(step, step.most(f64::abs).0),
                figure(near, true),
                others(cliffs.count())
            );
            self.say(findings, FindingKind::Cliff, step, message);
        }
    }
}

fn others(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => " (and one more step like it)".into(),
        _ => format!(" (and {count} more steps like it)"),
    }
}

/// Where the grade goes by the roll or the dice's sum, it should go one way. Each grade that is out
/// of its place is a finding of its own, so that allowing one hides no other.
fn check_rolls(survey: &Survey, grades: &Table, findings: &mut Findings) {
    let points = || {
        survey.runs.iter().flat_map(|run| run.points.iter().enumerate().map(move |it| (run, it)))
    };
    let lean = |point: &Point| -> i64 {
        let middle = point.sums.len() as i64 - 1;
        point
            .sums
            .iter()
            .enumerate()
            .map(|(nth, sum)| (2 * nth as i64 - middle) * sum.grade as i64)
            .sum()
    };
    let is_low_good = points().map(|(_, (_, point))| lean(point)).sum::<i64>() >= 0;
    let mut is_said = vec![false; grades.rows.len()];
    for (run, (at, point)) in points() {
        let mut sums: Vec<&Sum> = point.sums.iter().collect();
        if !is_low_good {
            sums.reverse();
        }
        for (stray, other) in strays(&sums, grades.rows.len()) {
            if std::mem::replace(&mut is_said[sums[stray].grade], true) {
                continue;
            }
            let [better, worse] = [stray.min(other), stray.max(other)].map(|at| sums[at]);
            let says = |sum: &Sum| {
                format!("{} is {}", sum.faces.iter().sum::<u32>(), name_of(grades, sum.grade))
            };
            let inputs = spelt(&run.inputs(&[at]));
            let with = if inputs.is_empty() { inputs } else { format!("with {inputs}, ") };
            let message = format!(
                "a better roll gives a worse grade: {with}{} and {}",
                says(better),
                says(worse)
            );
            let (word, example) = (
                &grades.written[sums[stray].grade + 1][0],
                run.example(at, Some(&sums[stray].faces)),
            );
            findings.say(FindingKind::Reversal, &word.text, word.span, message, Some(example));
        }
    }
}

/// The fewest rolls to take out so that the rest, best roll first, never improve; each with the
/// nearest roll that stays and disagrees with it.
fn strays(sums: &[&Sum], grades: usize) -> Vec<(usize, usize)> {
    if sums.is_sorted_by_key(|sum| sum.grade) {
        return Vec::new();
    }
    // For each grade, the length and last roll of the longest run that ends in it.
    let mut longest: Vec<(usize, Option<usize>)> = vec![(0, None); grades];
    let mut before = Vec::new();
    for (at, sum) in sums.iter().enumerate() {
        let (length, last) = longest[..=sum.grade].iter().copied().max().unwrap_or_default();
        before.push(last);
        longest[sum.grade] = (length + 1, Some(at));
    }
    let end = longest.into_iter().max().and_then(|(_, last)| last);
    let mut kept: Vec<usize> = std::iter::successors(end, |&at| before[at]).collect();
    kept.reverse();
    let stray = |at: usize| {
        let next = kept.binary_search(&at).err()?;
        let after = kept.get(next).filter(|&&after| sums[after].grade < sums[at].grade);
        Some((at, *after.or(kept[..next].last())?))
    };
    (0..sums.len()).filter_map(stray).collect()
}

/// Finds the grades that the rulebook's main move never gives.
pub(super) fn check_grades(main: &Survey, findings: &mut Findings) {
    let runs = main.runs.iter().filter(|run| run.course.aim != Aim::Prior);
    let points: Vec<&Point> =
        runs.flat_map(|run| &run.points).filter(|it| !it.is_refused).collect();
    let Some(grades) = main.grades().filter(|_| !main.is_cut_short && !points.is_empty()) else {
        return;
    };
    for (grade, row) in grades.written[1..].iter().enumerate() {
        if points.iter().all(|point| point.chances.get(grade) == Some(&0.0)) {
            let (word, name) = (&row[0], &main.coverage.name);
            let message = format!("{} can never happen: no roll of `{name}` gives it", word.text);
            let example = main.runs.first().map(|run| run.example(run.grid.count() / 2, None));
            findings.say(FindingKind::Impossible, &word.text, word.span, message, example);
        }
    }
}
