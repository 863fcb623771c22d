//! `allow FINDING [SUBJECT] "reason"`: findings that the author intends.

use super::Findings;
use crate::answer::{Finding, FindingKind};
use crate::program::Program;
use crate::syntax::ast::Allowance;
use crate::{Error, Number, Result, typed};

/// Refuses an `allow` of something that is no sort of finding.
pub(super) fn check(program: &Program) -> Result<()> {
    let names = FindingKind::ALL.map(FindingKind::name);
    let mut words = program.book.allowances.iter().map(|allowance| &allowance.finding);
    words.find(|word| !names.iter().any(|name| typed::same(&word.text, name))).map_or(
        Ok(()),
        |word| {
            let error = Error::rules(format!("`{}` is not something that lint finds", word.text));
            Err(error.suggest(&word.text, names).at(word.span).placed(&program.files))
        },
    )
}

/// Gives each allowed finding its reason, and reports each of the file's own `allow`s that has none.
pub(super) fn apply(findings: &mut Findings) {
    let program = findings.program;
    let (unused_allows, others): (Vec<&Allowance>, _) = (program.book.allowances.iter())
        .partition(|it| typed::same(&it.finding.text, FindingKind::UnusedAllow.name()));
    for allowance in others {
        // A variant need not keep every quirk of the rulebook that it extends.
        if !cover(allowance, findings) && allowance.finding.span.file == 0 {
            let word = &allowance.finding;
            let message = "nothing that was found needs this `allow`".into();
            findings.say(FindingKind::UnusedAllow, &word.text, word.span, message, None);
        }
    }
    for allowance in unused_allows {
        cover(allowance, findings);
    }
}

/// Whether it allows anything.
fn cover(
    Allowance { finding: kind, subject, reason }: &Allowance,
    findings: &mut Findings,
) -> bool {
    let covered = findings.all.iter_mut().filter(|finding| {
        typed::same(&kind.text, finding.kind.name())
            && subject.as_ref().is_none_or(|subject| is_about(&subject.text, finding))
    });
    covered.map(|finding| finding.allowed = Some(reason.to_string())).count() > 0
}

/// Whether `subject` is the finding's own, or a range that takes in all of its stretch.
fn is_about(subject: &str, finding: &Finding) -> bool {
    let ends = |range: &str| {
        let (from, to) = range.split_once("..")?;
        let (from, to) = (from.parse::<Number>().ok()?, to.parse::<Number>().ok()?);
        Some(if from <= to { (from, to) } else { (to, from) })
    };
    match ends(subject).zip(finding.stretch.as_deref().and_then(ends)) {
        Some(((least, most), (from, to))) => least <= from && to <= most,
        None => typed::same(subject, &finding.subject),
    }
}
