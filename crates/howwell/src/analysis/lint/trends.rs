//! How the grades go with the inputs: inverted inputs, reversals, flat steps and cliffs.

use smol_str::format_smolstr;

use super::plan::Aim;
use super::survey::{Run, Survey};
use super::{Findings, grade_word, listed, place};
use crate::Value;
use crate::analysis::dial::{Dial, Party};
use crate::analysis::{CLOSE, figure};
use crate::answer::{Axis, Finding, FindingKind};
use crate::program::{Table, Takes};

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
                if nth == 0 && survey.coverage.name == "check" {
                    trend.check_inversion(findings);
                }
            }
        }
    }
}

fn is_ordered(dial: Dial, axis: &Axis) -> bool {
    let numbers: Option<Vec<_>> = axis.values.iter().map(Value::as_number).collect();
    dial.input().takes == Takes::Grade
        || numbers.is_some_and(|it| it.is_sorted() || it.is_sorted_by(|a, b| a >= b))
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

    fn finding(&self, kind: FindingKind, step: &Step, message: String) -> Finding {
        let input = self.dial.input();
        Finding {
            kind,
            subject: input.name.clone(),
            stretch: None,
            message,
            place: place(self.run.question.program(), input.span),
            example: Some(self.run.example_along(&step.points, None)),
            allowed: None,
        }
    }

    /// How much the chances rise along the axis, all told.
    fn rise(&self) -> f64 {
        self.steps().flat_map(|step| &step.chances).map(|[before, after]| after - before).sum()
    }

    /// Whether more of the input helps on the whole, whichever way its usual values are listed.
    fn helps(&self) -> bool {
        let [first, last] =
            [self.axis.values.first(), self.axis.values.last()].map(|end| end?.as_number());
        if first > last { self.rise() < CLOSE } else { self.rise() > -CLOSE }
    }

    fn describe(&self, step: &Step, grade: usize) -> String {
        let ([from, to], name) =
            (&[0, 1].map(|at| &self.axis.labels[step.nth + at]), &self.axis.name);
        let [before, after] = step.chances[grade].map(|chance| figure(chance, true));
        let (grade, or_better) =
            (&grade_word(self.grades, grade).text, if grade > 0 { " or better" } else { "" });
        format!(
            "from `{name}` {from} to {to} the chance of {grade}{or_better} goes from {before} to {after}"
        )
    }

    /// An input helps or hinders, whichever it does on the whole, and should at every step.
    fn check_direction(&self, findings: &mut Findings) {
        let way = self.rise().signum();
        let against = |step: &Step| step.most(|change| -way * change);
        let mut wrong = self.steps().filter(|step| against(step).1 > 0.0);
        if let Some(first) = wrong.next() {
            let (does, is) = if self.helps() { ("helps", "worse") } else { ("hinders", "better") };
            let message = format!(
                "more `{}` {does}, but here it is {is}: {}{}",
                self.axis.name,
                self.describe(first, against(first).0),
                others(wrong.count())
            );
            findings.add(self.finding(FindingKind::Reversal, first, message));
        }
    }

    /// A comparison that is the wrong way round is smooth, and shows only as a skill that hinders.
    fn check_inversion(&self, findings: &mut Findings) {
        let is_inverted = self.dial.input().takes != Takes::Grade && !self.helps();
        let way = self.rise().signum();
        let with = |step: &Step| step.most(|change| way * change);
        if let Some(step) = self.steps().find(|step| is_inverted && with(step).1 > 0.0) {
            let (name, shown) = (&self.axis.name, self.describe(step, with(step).0));
            let message = format!("more `{name}` makes the check go worse, not better: {shown}");
            findings.add(self.finding(FindingKind::Inverted, step, message));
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
        let run = |run: &[usize]| {
            format!("{} to {}", self.axis.labels[run[0]], self.axis.labels[run[run.len() - 1] + 1])
        };
        // Runs that only one live step parts have one cause, such as rounding.
        for stretch in flats.chunk_by(|a, b| b - a <= 2) {
            let Some(step) = &self.lines[0][stretch[0]] else { continue };
            let runs: Vec<String> = stretch.chunk_by(|a, b| a + 1 == *b).map(run).collect();
            let message =
                format!("no grade's chance changes from `{}` {}", self.axis.name, listed(&runs));
            let [from, to] =
                [stretch[0], stretch[stretch.len() - 1] + 1].map(|nth| &self.axis.values[nth]);
            let stretch = from.as_number().map(|_| format_smolstr!("{from}..{to}"));
            findings.add(Finding { stretch, ..self.finding(FindingKind::Flat, step, message) });
        }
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
            findings.add(self.finding(FindingKind::Cliff, step, message));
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
