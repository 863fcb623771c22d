//! A [`Document`] in each format.

mod csv;
mod html;
mod markdown;
mod sheet;
mod text;

pub use html::STYLESHEET;

use crate::Document;

/// The ways to render a [`Document`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Text for a terminal, in colour.
    Styled,
    /// The same text with no colour.
    Plain,
    /// GitHub's Markdown.
    Markdown,
    /// Its figures, for a spreadsheet.
    Csv,
    /// A whole page that stands alone. For part of a page, a document is [`maud::Render`].
    Html,
}

impl Document {
    /// The document in one format, ending with a line break unless it is empty.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Styled => text::render(self, true),
            Format::Plain => text::render(self, false),
            Format::Markdown => markdown::render(self),
            Format::Csv => csv::render(self),
            Format::Html => html::page(self),
        }
    }
}
