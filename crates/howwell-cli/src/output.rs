//! Answers on standard output, in the format asked for.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use howwell::{Answer, Error};
use howwell_view::{Describe, Document, Format as View};
use serde::Serialize;

use crate::args::Format;

#[derive(Clone, Copy)]
pub struct Output(Format);

impl Output {
    pub fn new(format: Format) -> Self {
        Self(format)
    }

    pub fn is_json(self) -> bool {
        self.0 == Format::Json
    }

    pub fn answer(self, answer: &Answer) -> io::Result<()> {
        if !self.is_json() {
            return self.document(&answer.describe());
        }
        let mut line = Vec::new();
        json_line(&mut line, answer);
        bytes(&line)
    }

    pub fn document(self, document: &Document) -> io::Result<()> {
        let view = match self.0 {
            Format::Csv => View::Csv,
            Format::Markdown => View::Markdown,
            Format::Html => View::Html,
            // Text that is never styled is quicker than text that is styled and then stripped.
            _ if AutoStream::choice(&io::stdout()) == ColorChoice::Never => View::Plain,
            Format::Text | Format::Json => {
                return anstream::stdout().write_all(document.render(View::Styled).as_bytes());
            }
        };
        bytes(document.render(view).as_bytes())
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
