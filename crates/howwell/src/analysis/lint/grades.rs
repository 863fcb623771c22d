//! How the grades go with the roll: those out of their place, and those that never come.

use super::plan::Aim;
use super::survey::{Point, Sum, Survey};
use super::{Findings, grade_word};
use crate::analysis::dial::Party;
use crate::analysis::subject::spelt;
use crate::answer::FindingKind;

/// Where the grade goes by the roll or the dice's sum, it should go one way. Each grade that is out
/// of its place is a finding of its own, so that allowing one hides no other.
pub(super) fn check_order(survey: &Survey, findings: &mut Findings) {
    // A move that takes a check has that check's faults, which are reported once.
    let is_plain = survey.subject.dials().iter().all(|dial| dial.party == Party::Own);
    let Some(grades) = survey.grades().filter(|_| is_plain) else { return };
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
                format!(
                    "{} is {}",
                    sum.faces.iter().sum::<u32>(),
                    grade_word(grades, sum.grade).text
                )
            };
            let inputs = spelt(&run.inputs(&[at]));
            let with = if inputs.is_empty() { inputs } else { format!("with {inputs}, ") };
            let message = format!(
                "a better roll gives a worse grade: {with}{} and {}",
                says(better),
                says(worse)
            );
            let (word, example) =
                (grade_word(grades, sums[stray].grade), run.example(at, Some(&sums[stray].faces)));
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
pub(super) fn check_reach(main: &Survey, findings: &mut Findings) {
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
