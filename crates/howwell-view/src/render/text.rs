//! Text for a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::document::{Block, Document, Line, Table, Tone};
use crate::words::printable;

/// Prose wraps here.
const PAGE_WIDTH: usize = 100;
/// A cell wider than this, such as a long fraction, runs on instead of widening its column.
const COLUMN_WIDTH: usize = 72;
const INDENT: usize = 2;
const GUTTER: usize = 2;

pub(super) fn render(document: &Document, colour: bool) -> String {
    let mut page = Page { text: String::new(), colour };
    for (at, block) in document.blocks.iter().enumerate() {
        if at > 0 {
            page.text.push('\n');
        }
        page.block(block, 0);
    }
    page.text
}

struct Page {
    text: String,
    colour: bool,
}

impl Page {
    fn block(&mut self, block: &Block, indent: usize) {
        match block {
            Block::Heading(line) => self.prose(line, indent),
            Block::Lines(lines) => lines.iter().for_each(|line| self.prose(line, indent)),
            Block::Table(table) => self.table(table, indent),
            Block::Sheet(sheet) => self.table(&sheet.to_table(), indent),
            Block::Group(line, blocks) => {
                if !line.is_empty() {
                    self.prose(line, indent);
                }
                blocks.iter().for_each(|block| self.block(block, indent + INDENT));
            }
            Block::Code(lines) => lines.iter().for_each(|line| self.code(line, indent)),
        }
    }

    fn prose(&mut self, line: &Line, indent: usize) {
        self.pad(indent);
        self.wrapped(line, indent, indent + INDENT);
        self.end_line();
    }

    fn code(&mut self, line: &Line, indent: usize) {
        self.pad(indent);
        for (tone, text) in &line.0 {
            self.span(*tone, &text.split('\t').map(printable).collect::<Vec<_>>().join("\t"));
        }
        self.text.push('\n');
    }

    fn table(&mut self, table: &Table, indent: usize) {
        let rows = || {
            let header = Some(table.header.clone()).filter(|header| !header.is_empty());
            let body = table.rows.iter().map(|row| row.iter().map(|cell| cell.line()).collect());
            header.into_iter().chain(body)
        };
        let mut widths = vec![0; table.width()];
        for row in rows() {
            for (most, line) in widths.iter_mut().zip(&row) {
                *most = Some(width(line)).filter(|&it| it <= COLUMN_WIDTH).unwrap_or(0).max(*most);
            }
        }
        let figures = table.figures();
        for row in rows() {
            self.pad(indent);
            let mut start = indent;
            for (column, line) in row.iter().enumerate() {
                let spare = widths[column].saturating_sub(width(line));
                let before = if figures[column] { spare } else { 0 };
                self.pad(before);
                if column + 1 == widths.len() && start <= PAGE_WIDTH / 2 {
                    self.wrapped(line, start, start);
                } else {
                    line.0.iter().for_each(|(tone, text)| self.span(*tone, &printable(text)));
                }
                self.pad(spare - before + GUTTER);
                start += widths[column] + GUTTER;
            }
            self.end_line();
        }
    }

    /// Writes a line that starts in the column `at`, carrying words over to the column `hang`.
    fn wrapped(&mut self, line: &Line, mut at: usize, hang: usize) {
        for (tone, text) in &line.0 {
            let mut run = String::new();
            for word in printable(text).split_inclusive(' ') {
                if at > hang && at + word.trim_end().width() > PAGE_WIDTH {
                    self.span(*tone, std::mem::take(&mut run).trim_end());
                    self.end_line();
                    self.pad(hang);
                    at = hang;
                }
                run.push_str(word);
                at += word.width();
            }
            self.span(*tone, &run);
        }
    }

    fn span(&mut self, tone: Tone, printable: &str) {
        let style = if self.colour { style(tone) } else { Style::new() };
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{style}{printable}{style:#}");
    }

    fn pad(&mut self, spaces: usize) {
        self.text.extend(std::iter::repeat_n(' ', spaces));
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }
}

fn width(line: &Line) -> usize {
    line.0.iter().map(|(_, text)| text.width()).sum()
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Strong => Style::new().bold(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Good => AnsiColor::Green.on_default().bold(),
        Tone::Bad => AnsiColor::Red.on_default().bold(),
        Tone::Notice => AnsiColor::Yellow.on_default().bold(),
        Tone::Literal => AnsiColor::Cyan.on_default(),
    }
}
