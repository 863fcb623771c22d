//! Rule text to syntax tree. The grammar stands above each parser function.

pub(crate) mod ast;
mod expr;
mod item;
mod lexer;
mod parser;
mod stmt;

pub(crate) use item::{parse_expression, parse_file, parse_rows};

use crate::{Error, Place};

/// Whether some text rolls a die, and so is meant as a dice expression.
pub(crate) fn has_dice(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(crate::limits::RULE_TEXT)];
    let tokens = lexer::tokens(text, Span { file: 0, start: 0, end: text.len() as u32 });
    tokens.is_ok_and(|tokens| tokens.iter().any(|token| token.kind == lexer::Kind::Die))
}

/// A stretch of one of a program's files, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// An error that is yet to learn its line and column. Boxed, so that results stay small.
#[derive(Debug)]
pub(crate) struct Fault(Box<(Error, Option<Span>)>);

pub(crate) type Fallible<T> = Result<T, Fault>;

impl Fault {
    /// Says where it happened, unless that is known more closely already.
    pub fn at(mut self, span: Span) -> Self {
        self.0.1.get_or_insert(span);
        self
    }

    /// A bad value that the rule itself supplied is the rule's mistake, not the caller's.
    pub fn blame_rules(mut self) -> Self {
        if self.0.0.kind == crate::ErrorKind::Input {
            self.0.0.kind = crate::ErrorKind::Rules;
        }
        self
    }

    /// Says what to do about it, unless that is known more closely already.
    pub fn hint(mut self, hint: &str) -> Self {
        self.0.0.hint.get_or_insert_with(|| hint.into());
        self
    }

    pub fn error(&self) -> &Error {
        &self.0.0
    }

    pub fn placed(self, files: &[File]) -> Error {
        let (mut error, span) = *self.0;
        let place = span.map(|span| Box::new(files[span.file as usize].place(span)));
        error.place = error.place.or(place);
        error
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(Box::new((error, None)))
    }
}

impl Error {
    pub(crate) fn at(self, span: Span) -> Fault {
        Fault::from(self).at(span)
    }
}

/// One text that a program was compiled from.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub path: String,
    pub text: String,
}

impl File {
    pub fn place(&self, span: Span) -> Place {
        const SHOWN: usize = 120;
        let before = &self.text[..span.start as usize];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let column = before[line_start..].chars().count() + 1;
        let marked = self.text[span.range()].lines().next().unwrap_or_default();
        Place {
            file: self.path.clone(),
            line: before.matches('\n').count() + 1,
            column,
            width: marked.chars().count().clamp(1, SHOWN),
            excerpt: line.chars().take(column + SHOWN).collect(),
        }
    }
}
