//! What an answer says, in no particular format.
//!
//! Text in a document is always just text: each format escapes it in its own way.

use howwell::Value;
use howwell::answer::ResultKind;

use crate::{Chart, words};

/// An answer laid out for reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Its parts, in order.
    pub blocks: Vec<Block>,
    /// What a spreadsheet gets, if not the tables among the blocks.
    pub data: Option<Table>,
    /// The charts that fit it, the most fitting first. HTML shows that one under the heading.
    pub charts: Vec<Chart>,
}

/// One part of a [`Document`].
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Says what follows.
    Heading(Line),
    /// A paragraph, with its line breaks.
    Lines(Vec<Line>),
    /// Rows and columns.
    Table(Table),
    /// A grid of figures that is made to be printed.
    Sheet(Box<Sheet>),
    /// Blocks kept close together and set in under a line, which may be empty.
    Group(Line, Vec<Block>),
    /// Lines whose spacing matters, such as commands or rule text.
    Code(Vec<Line>),
}

/// A line of text in one or more tones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(pub Vec<(Tone, String)>);

/// Why some text should stand out, or stand back. No meaning rests on tone alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// Ordinary text.
    #[default]
    Plain,
    /// What the reader came for.
    Strong,
    /// Background.
    Faint,
    /// A success.
    Good,
    /// A failure or an error.
    Bad,
    /// Something that wants the reader's attention or decision.
    Notice,
    /// Something to type.
    Literal,
}

/// Rows and columns. A column of figures is set to the right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The columns' names; empty if they need none.
    pub header: Vec<Line>,
    /// The rows, which may stop short.
    pub rows: Vec<Vec<Cell>>,
}

/// A grid with one or more figures in each cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// What the rows run over.
    pub down: String,
    /// Each row's name.
    pub rows: Vec<String>,
    /// What the columns run over, if that needs saying.
    pub across: String,
    /// Each column's name.
    pub columns: Vec<String>,
    /// What each of a cell's figures is. A lone figure needs no name.
    pub parts: Vec<String>,
    /// The figures: by row, then by column, then by part.
    pub figures: Vec<Line>,
}

/// One cell of a [`Table`]. People see figures rounded, and spreadsheets get them in full.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty,
    /// Words.
    Text(Line),
    /// A number that is already written out.
    Figure(Line),
    /// An input or a result.
    Value(Box<Value>, ResultKind),
    /// A chance from 0 to 1.
    Chance(f64),
    /// A mean or spread.
    Statistic(f64, ResultKind),
    /// A bar, from 0 to 1 of the longest. It only repeats a figure, so spreadsheets leave it out.
    Bar(f64, Tone),
}

impl Document {
    /// Adds a block, unless it is empty.
    pub fn push(&mut self, block: impl Into<Block>) {
        self.blocks.extend(Some(block.into()).filter(|block| !block.is_empty()));
    }
}

impl<B: Into<Block>> FromIterator<B> for Document {
    fn from_iter<I: IntoIterator<Item = B>>(blocks: I) -> Self {
        let mut document = Self::default();
        blocks.into_iter().for_each(|block| document.push(block));
        document
    }
}

impl Block {
    /// Whether there is nothing in it to show.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Heading(line) => line.is_empty(),
            Self::Lines(lines) | Self::Code(lines) => lines.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Sheet(sheet) => sheet.figures.is_empty(),
            Self::Group(_, blocks) => blocks.iter().all(Self::is_empty),
        }
    }
}

impl From<Line> for Block {
    fn from(line: Line) -> Self {
        Self::Lines(if line.is_empty() { Vec::new() } else { vec![line] })
    }
}

impl From<Vec<Line>> for Block {
    fn from(lines: Vec<Line>) -> Self {
        Self::Lines(lines)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl Tone {
    /// Text in this tone.
    pub fn of(self, text: impl ToString) -> Line {
        Line::default().and(self, text)
    }

    /// The tone of a success, a failure, or something that is neither.
    pub fn of_success(success: Option<bool>) -> Self {
        success.map_or(Self::Strong, |success| if success { Self::Good } else { Self::Bad })
    }
}

impl Line {
    /// Adds text.
    #[must_use]
    pub fn and(mut self, tone: Tone, text: impl ToString) -> Self {
        self.0.extend(Some((tone, text.to_string())).filter(|(_, text)| !text.is_empty()));
        self
    }

    /// Adds another line, with `between` between them if both have text.
    #[must_use]
    pub fn join(self, between: &str, next: Self) -> Self {
        let between = if self.is_empty() || next.is_empty() { "" } else { between };
        let tone = if between.trim().is_empty() { Tone::Plain } else { Tone::Faint };
        let mut line = self.and(tone, between);
        line.0.extend(next.0);
        line
    }

    /// Lines run together, with `between` between them.
    pub fn joined(lines: impl IntoIterator<Item = Self>, between: &str) -> Self {
        lines.into_iter().fold(Self::default(), |line, next| line.join(between, next))
    }

    /// Whether it has no text.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its text alone, [printable](words::printable).
    pub fn text(&self) -> String {
        self.0.iter().map(|(_, text)| words::printable(text)).collect()
    }
}

impl Table {
    /// A table with these columns and no rows yet.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        let header = header.into_iter().map(|name| Tone::Faint.of(name)).collect();
        Self { header, rows: Vec::new() }
    }

    /// A table that needs no header.
    pub fn of_rows(rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { header: Vec::new(), rows: rows.into_iter().collect() }
    }

    /// The same without the columns that have nothing under their names.
    #[must_use]
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.width()).rev() {
            if self.column(column).all(Cell::is_empty) {
                self.rows.iter_mut().for_each(|row| remove(row, column));
                remove(&mut self.header, column);
            }
        }
        self
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max)
    }

    /// The cells of one column, from the top.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    /// For each column, whether it holds figures and nothing else.
    pub(crate) fn figures(&self) -> Vec<bool> {
        let only_figures = |column| {
            self.column(column).any(Cell::is_figure)
                && self.column(column).all(|cell| cell.is_figure() || cell.is_empty())
        };
        (0..self.width()).map(only_figures).collect()
    }
}

impl Sheet {
    /// One figure of one cell.
    pub fn figure(&self, row: usize, column: usize, part: usize) -> Option<&Line> {
        let cell = row * self.columns.len() + column;
        self.figures.get(cell * self.parts.len() + part).filter(|_| part < self.parts.len())
    }

    /// The same as a plain table, with a line for each part of each row.
    pub fn to_table(&self) -> Table {
        let across = format!("{} →", self.across);
        let mut table = Table::new([&self.down, &across].into_iter().chain(&self.columns));
        for (row, name) in self.rows.iter().enumerate() {
            table.rows.extend(self.parts.iter().enumerate().map(|(part, part_name)| {
                let name =
                    (part == 0 && !name.is_empty()).then(|| Cell::Figure(Tone::Strong.of(name)));
                let figures = (0..self.columns.len())
                    .map(|column| self.figure(row, column, part).cloned().map(Cell::Figure).into());
                [name.into(), Tone::Faint.of(part_name).into()].into_iter().chain(figures).collect()
            }));
        }
        table.without_empty_columns()
    }
}

fn remove<T>(items: &mut Vec<T>, at: usize) {
    if at < items.len() {
        items.remove(at);
    }
}

impl Cell {
    /// An input or a result.
    pub fn value(value: &Value, kind: ResultKind) -> Self {
        Self::Value(Box::new(value.clone()), kind)
    }

    /// The cell as people read it.
    pub fn line(&self) -> Line {
        const BAR_WIDTH: f64 = 24.0;
        const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
        match self {
            Self::Empty => Line::default(),
            Self::Text(line) | Self::Figure(line) => line.clone(),
            Self::Value(value, kind) => Tone::Plain.of(words::value(value, *kind)),
            Self::Chance(0.0) => Tone::Faint.of(words::percent(0.0)),
            Self::Chance(chance) => Tone::Plain.of(words::percent(*chance)),
            Self::Statistic(number, kind) => Tone::Plain.of(words::statistic(*number, *kind)),
            Self::Bar(length, tone) => {
                let eighths = (length.clamp(0.0, 1.0) * BAR_WIDTH * 8.0).round() as usize;
                tone.of("█".repeat(eighths / 8) + EIGHTHS[eighths % 8])
            }
        }
    }

    fn is_empty(&self) -> bool {
        matches!(self, Self::Empty) || matches!(self, Self::Text(line) if line.is_empty())
    }

    fn is_figure(&self) -> bool {
        match self {
            Self::Value(value, _) => value.as_number().is_some(),
            other => matches!(other, Self::Figure(_) | Self::Chance(_) | Self::Statistic(..)),
        }
    }
}

impl From<Line> for Cell {
    fn from(line: Line) -> Self {
        Self::Text(line)
    }
}

impl From<&Value> for Cell {
    fn from(value: &Value) -> Self {
        Self::value(value, ResultKind::default())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map_or(Self::Empty, Into::into)
    }
}
