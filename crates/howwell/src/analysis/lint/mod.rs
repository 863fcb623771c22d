//! What looks wrong in a rulebook.
//!
//! [`plan`] chooses the settings of each move's inputs, and [`survey`] rolls and solves the move at
//! them. The other modules each look for some sorts of finding in what that gives.

mod allow;
mod cells;
mod example;
mod grades;
mod plan;
mod rolls;
mod shadows;
mod survey;
mod trends;

use survey::Survey;

use crate::answer::{Example, Finding, FindingKind, LintReport};
use crate::machine::Meter;
use crate::program::{Program, Table};
use crate::syntax::Span;
use crate::syntax::ast::Word;
use crate::{Budget, Name, Place, Result, Rulebook};

/// With `all`, the findings that the file allows are given too.
pub(crate) fn lint(rulebook: &Rulebook, all: bool, budget: &Budget) -> Result<LintReport> {
    let (program, mut meter) = (&*rulebook.program, Meter::new(budget));
    allow::check(program)?;
    let survey = |&id| Survey::of(rulebook, id, budget, &mut meter);
    let surveys = program.book.moves.iter().map(survey).collect::<Result<Vec<Survey>>>()?;

    let mut findings = Findings { program, all: Vec::new() };
    cells::check_order(&mut findings);
    for survey in &surveys {
        survey.faults.iter().for_each(|fault| findings.add(fault.clone()));
        trends::check(survey, &mut findings);
        grades::check_order(survey, &mut findings);
    }
    if let Some(main) = surveys.iter().find(|survey| survey.is_graded()) {
        grades::check_reach(main, &mut findings);
        cells::check_use(main, &mut findings);
    }
    shadows::check(rulebook, &surveys, &mut meter, &mut findings)?;
    allow::apply(&mut findings);

    let mut findings = findings.all;
    let allowed = findings.iter().filter(|finding| finding.allowed.is_some()).count();
    findings.retain(|finding| all || finding.allowed.is_none());
    findings
        .sort_by_cached_key(|Finding { place, .. }| (place.file.clone(), place.line, place.column));
    let coverage = surveys.into_iter().map(|survey| survey.coverage).collect();
    Ok(LintReport { name: program.book.name.clone(), findings, allowed, coverage })
}

/// What has been found so far.
struct Findings<'p> {
    program: &'p Program,
    all: Vec<Finding>,
}

impl Findings<'_> {
    /// One mistake can show in a great many places, and the first few say enough.
    const MOST_OF_A_KIND: usize = 50;

    /// Adds a finding, unless the same has been found already, or enough like it.
    fn add(&mut self, new: Finding) {
        let sort = || self.all.iter().filter(|old| old.kind == new.kind);
        let is_known = sort().any(|old| old.place == new.place && old.stretch == new.stretch);
        let alike = sort().filter(|old| old.subject == new.subject).count();
        if !is_known && alike < Self::MOST_OF_A_KIND {
            self.all.push(new);
        }
    }

    fn say(
        &mut self,
        kind: FindingKind,
        subject: &Name,
        span: Span,
        message: String,
        example: Option<Example>,
    ) {
        let (subject, place) = (subject.clone(), place(self.program, span));
        self.add(Finding { kind, subject, stretch: None, message, place, example, allowed: None });
    }
}

/// A grade's name, where the table of grades has it.
fn grade_word(grades: &Table, row: usize) -> &Word {
    &grades.written[row + 1][0]
}

fn place(program: &Program, span: Span) -> Place {
    program.files[span.file as usize].place(span)
}

/// `a`, `a and b`, or `a, b, c and 4 more`.
fn listed(items: &[String]) -> String {
    const SHOWN: usize = 4;
    match items {
        [] | [_] => items.concat(),
        [most @ .., last] if items.len() <= SHOWN + 1 => format!("{} and {last}", most.join(", ")),
        _ => format!("{} and {} more", items[..SHOWN].join(", "), items.len() - SHOWN),
    }
}
