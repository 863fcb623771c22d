//! What `lint` found: each finding at its line with a command that shows it, then what was tried.

use howwell::Value;
use howwell::answer::{Coverage, Finding, FindingKind, LintReport};

use super::Describe;
use super::error::excerpt;
use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::words;

impl Describe for LintReport {
    fn describe(&self) -> Document {
        let mut document: Document = self.findings.iter().map(finding).collect();
        document.push(Block::Group(
            Tone::Strong.of("Tried"),
            vec![Table::of_rows(self.coverage.iter().map(tried)).into()],
        ));
        let open: Vec<_> = self.findings.iter().filter(|it| it.allowed.is_none()).collect();
        let verdict = match open.len() {
            0 => Tone::Good.of("clean"),
            count => Tone::Bad.of(words::several(count as u64, "finding")),
        };
        let unlisted = if self.findings.len() == open.len() { " (--all shows them)" } else { "" };
        let allowed = (self.allowed > 0)
            .then(|| Tone::Plain.of(format!("{} allowed{unlisted}", self.allowed)));
        let mut summary = vec![
            Tone::Strong.of(&self.name).join(": ", verdict).join(", ", allowed.unwrap_or_default()),
        ];
        summary.extend(open.first().and_then(|first| how_to_allow(first)));
        document.push(summary);
        Document { data: Some(data(self)), ..document }
    }
}

fn how_to_allow(finding: &Finding) -> Option<Line> {
    let subject = finding.stretch.as_ref().unwrap_or(&finding.subject);
    let allow = format!("allow {} {subject} \"the reason\"", finding.kind.name());
    let advice = Tone::Faint.of("If one is intended, say why in the file: ");
    (finding.kind != FindingKind::UnusedAllow).then(|| advice.and(Tone::Literal, allow))
}

fn finding(finding: &Finding) -> Block {
    let tone = if finding.allowed.is_some() { Tone::Notice } else { Tone::Bad };
    let mut lines = vec![
        tone.of(format!("{}:", finding.kind.name())).join(" ", Tone::Strong.of(&finding.message)),
    ];
    lines.extend(excerpt(&finding.place));
    let labelled = |label, line: Line| Tone::Notice.of(label).join(" ", line);
    lines.extend(command(finding).map(|command| labelled("see:", Tone::Literal.of(command))));
    lines.extend(finding.allowed.iter().map(|reason| labelled("allowed:", Tone::Plain.of(reason))));
    Block::Code(lines)
}

fn command(finding: &Finding) -> Option<String> {
    finding.example.as_ref().map(|example| format!("howwell {}", example.command))
}

fn tried(coverage: &Coverage) -> Vec<Cell> {
    let settings = words::several(coverage.settings as u64, "setting");
    let rolls = match coverage.every_roll {
        true => "every roll".into(),
        false => format!("a sample of {}", words::several(coverage.rolls as u64, "roll")),
    };
    let tried = Tone::Plain
        .of(format!("{rolls} at {settings}"))
        .join(": ", Tone::Faint.of(&coverage.tried));
    vec![Tone::Plain.of(&coverage.name).into(), tried.into()]
}

fn data(report: &LintReport) -> Table {
    let text = |text: &str| Cell::from(Tone::Plain.of(text));
    let rows = report.findings.iter().map(|finding| {
        vec![
            text(&finding.place.file),
            Cell::from(&Value::from(finding.place.line as i64)),
            text(finding.kind.name()),
            text(&finding.subject),
            text(&finding.message),
            command(finding).as_deref().map(text).into(),
            finding.allowed.as_deref().map(text).into(),
        ]
    });
    Table {
        rows: rows.collect(),
        ..Table::new(["file", "line", "kind", "subject", "message", "example", "allowed"])
    }
}
