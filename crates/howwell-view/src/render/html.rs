//! HTML: part of a page, or a whole one that prints cleanly.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::words::printable;

/// The styles of a rendered [`Document`], all under the class `howwell`, and of a chart.
pub const STYLESHEET: &str = include_str!("document.css");

pub(super) fn page(document: &Document) -> String {
    let title = document.blocks.iter().find_map(|block| match block {
        Block::Heading(line) => Some(line.text()),
        _ => None,
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title.as_deref().unwrap_or("howwell")) }
                style { (PreEscaped(STYLESHEET)) }
            }
            body { (document) }
        }
    };
    page.into_string() + "\n"
}

impl Render for Document {
    fn render(&self) -> Markup {
        let headings = self.blocks.iter().take_while(|it| matches!(it, Block::Heading(_))).count();
        // A sheet is printed on one page, which has no room for a chart.
        let is_sheet = self.blocks.iter().any(|block| matches!(block, Block::Sheet(_)));
        html! {
            article.howwell.insert[is_sheet] {
                @for block in &self.blocks[..headings] { (block) }
                @if let Some(chart) = self.charts.first().filter(|_| !is_sheet) { (chart) }
                @for block in &self.blocks[headings..] { (block) }
            }
        }
    }
}

impl Render for Block {
    fn render(&self) -> Markup {
        html! {
            @match self {
                _ if self.is_empty() => {}
                Block::Heading(line) => h2 { (line) },
                Block::Lines(lines) => p {
                    @for (at, line) in lines.iter().enumerate() { @if at > 0 { br; } (line) }
                },
                Block::Table(table) => (table),
                Block::Sheet(sheet) => (sheet),
                Block::Group(line, blocks) => section {
                    @if !line.is_empty() { p { (line) } }
                    div.inset { @for block in blocks { (block) } }
                },
                Block::Code(lines) => pre { @for line in lines { (line) "\n" } },
            }
        }
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        let figures = self.figures();
        // On a narrow screen it is better to scroll than to break a few words over several lines.
        let is_brief =
            |cell: &Cell| cell.line().0.iter().map(|(_, text)| text.len()).sum::<usize>() <= 24;
        let class = |(column, &figures)| match figures {
            true => Some("figure"),
            false => self.column(column).all(is_brief).then_some("brief"),
        };
        let classes: Vec<_> = figures.iter().enumerate().map(class).collect();
        let align = |column: usize| classes[column];
        html! {
            div.scrolls { table {
                @if !self.header.is_empty() {
                    thead { tr { @for (column, name) in self.header.iter().enumerate() {
                        th scope="col" class=[align(column)] { (name) }
                    } } }
                }
                tbody { @for row in &self.rows {
                    tr { @for (column, cell) in row.iter().enumerate() {
                        td class=[align(column)] { (cell) }
                    } }
                } }
            } }
        }
    }
}

impl Render for Cell {
    fn render(&self) -> Markup {
        match self {
            // Drawn, not styled, so that it works under a policy that forbids inline styles.
            Self::Bar(length, tone) => html! {
                svg class=[class(*tone)] width="160" height="12" aria-hidden="true" {
                    rect width=(format!("{:.1}%", length * 100.0)) height="12" rx="2" {}
                }
            },
            _ => self.line().render(),
        }
    }
}

impl Render for Line {
    fn render(&self) -> Markup {
        html! {
            @for (tone, text) in &self.0 {
                @match class(*tone) {
                    Some(class) => span class=(class) { (printable(text)) },
                    None => (printable(text)),
                }
            }
        }
    }
}

fn class(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Plain => None,
        Tone::Strong => Some("strong"),
        Tone::Faint => Some("faint"),
        Tone::Good => Some("good"),
        Tone::Bad => Some("bad"),
        Tone::Notice => Some("notice"),
        Tone::Literal => Some("literal"),
    }
}
