//! Answers on standard output, in the format asked for.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use howwell::{Answer, Error};
use howwell_view::chart::Kind;
use howwell_view::{Chart, Describe, Document, Format as View, words};
use serde::Serialize;

use crate::args::{ChartKind, Format, Options};
use crate::failure::Failure;

#[derive(Clone, Copy)]
pub struct Output {
    format: Format,
    /// Whether a chart is wanted, and then whether of some kind.
    chart: Option<Option<ChartKind>>,
}

impl Output {
    pub fn new(options: &Options) -> Self {
        Self { format: options.format(), chart: options.chart }
    }

    pub fn is_json(self) -> bool {
        self.format == Format::Json
    }

    pub fn answer(self, answer: &Answer) -> Result<(), Failure> {
        if !self.is_json() {
            return self.document(answer.describe());
        }
        let mut lines = Vec::new();
        match answer {
            Answer::Compare(comparison) => {
                comparison.points.iter().for_each(|point| json_line(&mut lines, point));
            }
            _ => json_line(&mut lines, answer),
        }
        Ok(bytes(&lines)?)
    }

    pub fn document(self, mut document: Document) -> Result<(), Failure> {
        if self.chart.is_some() || self.format == Format::Svg {
            let chart = chosen(std::mem::take(&mut document.charts), self.chart.flatten())?;
            match self.format {
                Format::Svg => return Ok(bytes(chart.svg().as_bytes())?),
                Format::Html => document.charts = vec![chart],
                Format::Text | Format::Markdown => document = chart.describe(),
                Format::Json | Format::Csv => {}
            }
        }
        Ok(self.print(&document)?)
    }

    fn print(self, document: &Document) -> io::Result<()> {
        let view = match self.format {
            Format::Csv => View::Csv,
            Format::Markdown => View::Markdown,
            Format::Html => View::Html,
            // Text that is never styled is quicker than text that is styled and then stripped.
            _ if AutoStream::choice(&io::stdout()) == ColorChoice::Never => View::Plain,
            _ => {
                return anstream::stdout().write_all(document.render(View::Styled).as_bytes());
            }
        };
        bytes(document.render(view).as_bytes())
    }
}

/// The most fitting chart, or the most fitting of one kind.
fn chosen(mut charts: Vec<Chart>, wanted: Option<ChartKind>) -> Result<Chart, Error> {
    let first = |kind: ChartKind| charts.iter().position(|chart| chart.kind == kind.into());
    if charts.is_empty() {
        let error = Error::input("this answer has no chart");
        return Err(error.hint("`odds`, `table`, `compare` and `convert` draw charts"));
    }
    let Some(at) = wanted.map_or(Some(0), first) else {
        let fitting = ChartKind::value_variants().iter().filter(|&&kind| first(kind).is_some());
        let names = fitting.filter_map(ValueEnum::to_possible_value);
        let options = words::either(names.map(|name| format!("--chart={}", name.get_name())));
        let error = Error::input("that kind of chart does not fit this answer");
        return Err(error.hint(format!("try {options}")));
    };
    Ok(charts.swap_remove(at))
}

impl From<ChartKind> for Kind {
    fn from(kind: ChartKind) -> Self {
        match kind {
            ChartKind::Bars => Self::Bars,
            ChartKind::Stack => Self::Stack,
            ChartKind::Lines => Self::Lines,
            ChartKind::AtLeast => Self::AtLeast,
            ChartKind::Heat => Self::Heat,
        }
    }
}

/// Writes to standard output at once.
pub fn bytes(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes)?;
    stdout.flush()
}

/// Adds an answer to `lines` as one line of JSON.
pub fn json_line(lines: &mut Vec<u8>, answer: &impl Serialize) {
    // Memory takes any write, and every key in an answer is text.
    let _ = serde_json::to_writer(&mut *lines, answer);
    lines.push(b'\n');
}

/// Adds an error to `lines` as one line of JSON.
pub fn error_line(lines: &mut Vec<u8>, error: &Error) {
    json_line(lines, &BTreeMap::from([("error", error)]));
}
