//! Errors, with their line, caret and fix, and the `expect` lines that did not hold.

use howwell::answer::TestReport;
use howwell::{Error, Place};
use unicode_width::UnicodeWidthStr;

use super::Describe;
use crate::document::{Block, Document, Line, Tone};
use crate::words;

impl Describe for Error {
    fn describe(&self) -> Document {
        Document::from_iter([fault("error", self)])
    }
}

impl Describe for TestReport {
    fn describe(&self) -> Document {
        let mut document: Document = self.failures.iter().map(|it| fault("failed", it)).collect();
        let (passed, failed) = (self.passed as u64, self.failures.len() as u64);
        let summary = match (passed, failed) {
            (0, 0) => Tone::Notice.of("no `expect` lines to test"),
            (_, 0) => Tone::Good.of(format!("{passed} passed")),
            _ => Tone::Bad
                .of(format!("{failed} failed"))
                .and(Tone::Plain, format!(", {passed} passed")),
        };
        document.push(Tone::Strong.of(&self.name).join(": ", summary));
        document
    }
}

/// An error under a label such as `error`, with the rule text at fault and the fix.
pub(super) fn fault(label: &str, error: &Error) -> Block {
    let mut message = error.message.lines().map(|line| Tone::Strong.of(line));
    let mut lines =
        vec![Tone::Bad.of(format!("{label}:")).join(" ", message.next().unwrap_or_default())];
    lines.extend(message);
    lines.extend(error.place.iter().flat_map(|place| excerpt(place)));
    lines.extend(
        error.hint.iter().map(|hint| Tone::Notice.of("hint:").join(" ", Tone::Plain.of(hint))),
    );
    if error.place.is_some() { Block::Code(lines) } else { Block::Lines(lines) }
}

pub(super) fn excerpt(place: &Place) -> [Line; 3] {
    /// Characters shown on either side of where the fault starts.
    const CONTEXT: usize = 100;
    let Place { file, line, column, .. } = place;
    let text: Vec<char> = words::printable(&place.excerpt).chars().collect();
    let start = column.saturating_sub(1).min(text.len());
    let (from, to) = (start.saturating_sub(CONTEXT), (start + CONTEXT).min(text.len()));
    let end = start.saturating_add(place.width).min(to);
    let [before, fault, after] =
        [from..start, start..end, end..to].map(|it| String::from_iter(&text[it]));
    let before = if from > 0 { format!("…{before}") } else { before };
    let margin = " ".repeat(line.to_string().len());
    [
        Tone::Faint.of(format!("{margin}--> ")).and(Tone::Plain, format!("{file}:{line}:{column}")),
        Tone::Faint.of(format!("{line} | ")).and(Tone::Plain, format!("{before}{fault}{after}")),
        Tone::Faint
            .of(format!("{margin} | {}", " ".repeat(before.width())))
            .and(Tone::Bad, "^".repeat(fault.width().max(1))),
    ]
}
