//! What is wrong with rule text. Each remark carries its place, for the editor to underline.

use howwell::answer::Finding;
use howwell::{Answer, Engine, Error, Place, Result, Verb};
use howwell_view::words;
use howwell_web::problem;
use maud::{Markup, html};
use serde_json::json;

use crate::{Side, unexpected};

/// Remarks of one kind that are listed. The rest are counted.
const LISTED: usize = 50;

pub fn tests(engine: &mut Engine, side: &Side) -> Result<Markup> {
    let report = match engine.answer(&side.request(Verb::Test)) {
        Ok(Answer::Test(report)) => report,
        Ok(_) => return Err(unexpected()),
        Err(error) => return Ok(html! { div.broken { ul { (remark(side, "error", &error)) } } }),
    };
    let (passed, failed) = (report.passed, report.failures.len());
    Ok(html! {
        div {
            @match (passed, failed) {
                (0, 0) => p.status.sound { "No errors" },
                (_, 0) => p.status.sound { (passed) " of " (passed) " " code { "expect" } " lines hold" },
                _ => p.status.error { (failed) " of " (passed + failed) " " code { "expect" } " lines fail" },
            }
            ul { @for error in report.failures.iter().take(LISTED) { (remark(side, "error", error)) } }
        }
    })
}

pub fn lint(engine: &mut Engine, side: &Side) -> Result<Markup> {
    if side.dice().is_some() {
        return Ok(html! { div {} });
    }
    let report = match engine.answer(&side.request(Verb::Lint)) {
        Ok(Answer::Lint(report)) => report,
        Ok(_) => return Err(unexpected()),
        Err(error) => return Ok(html! { p.status.doubt { "Not linted: " (error.message) } }),
    };
    let tried = report.coverage.iter().map(|it| format!("{}: {}", it.name, it.tried));
    let tried = words::joined(tried, "\n");
    Ok(html! {
        div {
            @match report.findings.len() {
                0 => p.status.sound title=(tried) { "Lint finds nothing" },
                found => p.status.doubt title=(tried) { (words::several(found as u64, "lint finding")) },
            }
            ul { @for finding in report.findings.iter().take(LISTED) { (remark(side, "doubt", &as_error(finding))) } }
        }
    })
}

fn as_error(finding: &Finding) -> Error {
    let Finding { kind, subject, message, place, example, .. } = finding;
    let inputs = example.as_ref().map(|it| words::inputs(&it.inputs)).filter(|it| !it.is_empty());
    let shown = inputs.map(|inputs| format!("Try {inputs}. ")).unwrap_or_default();
    let hint = format!("{shown}If it is meant, add `allow {} {subject} \"why\"`", kind.name());
    Error { place: Some(place.clone().into()), ..Error::rules(message).hint(hint) }
}

/// Whether a place is in the text on show, and not in a file that it extends or uses.
fn is_in(side: &Side, place: &Place) -> bool {
    match &side.source {
        Some(text) => {
            let line = text.lines().nth(place.line.saturating_sub(1));
            line.is_some_and(|line| line.trim().starts_with(place.excerpt.trim()))
        }
        None => side.book.as_ref() == Some(&place.file),
    }
}

fn remark(side: &Side, kind: &str, error: &Error) -> Markup {
    let said = problem(&Error { place: None, ..error.clone() });
    html! {
        li class=(kind) {
            @match error.place.as_deref() {
                Some(place @ Place { line, column, width, .. }) if is_in(side, place) => {
                    button type="button"
                        data-place=(json!({"line": line, "column": column, "width": width, "kind": kind})) {
                        "Line " (line)
                    }
                }
                Some(place) => small { (place.file) ":" (place.line) },
                None => {}
            }
            (said)
        }
    }
}
