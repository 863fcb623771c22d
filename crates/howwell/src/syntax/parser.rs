//! The cursor that the parsers of items, statements and expressions share.

use super::ast::Word;
use super::lexer::{Kind, Token, tokens};
use super::{Fallible, Fault, Span};
use crate::{Error, limits};

/// Words that can never be names. The language's other words are special only where it expects them.
const RESERVED: [&str; 21] = [
    "and", "or", "not", "in", "of", "if", "then", "else", "when", "let", "var", "for", "while",
    "loop", "break", "continue", "return", "yes", "no", "none", "fn",
];

pub(super) struct Parser<'a> {
    pub text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    pub depth: usize,
    /// Inside round or square brackets, the end of a line ends nothing.
    pub in_brackets: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, within: Span) -> Fallible<Self> {
        Ok(Self { text, tokens: tokens(text, within)?, next: 0, depth: 0, in_brackets: false })
    }

    pub fn ahead(&self, by: usize) -> Token<'a> {
        self.tokens[(self.next + by).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn bump(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    /// From `start` to the end of the last token read.
    pub fn since(&self, start: Span) -> Span {
        let last = self.tokens[self.next.saturating_sub(1)].span;
        Span { end: last.end.max(start.end), ..start }
    }

    pub fn sees(&self, word: &str) -> bool {
        self.peek().text == word
    }

    /// Whether the next token carries on what came before, and does not start something new.
    pub fn goes_on(&self) -> bool {
        self.in_brackets || !self.peek().starts_line
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.sees(word) && self.bump().kind != Kind::End
    }

    /// Like [`Self::eat`], but not from the next line.
    pub fn eat_here(&mut self, word: &str) -> bool {
        self.goes_on() && self.eat(word)
    }

    /// Insists on each of the space-separated `words`.
    pub fn expect(&mut self, words: &str) -> Fallible<()> {
        match words.split(' ').find(|word| !self.eat(word)) {
            Some(word) => Err(self.wanted(&format!("`{word}`"))),
            None => Ok(()),
        }
    }

    pub fn wanted(&self, what: &str) -> Fault {
        let token = self.peek();
        let spelling = token.text;
        let found = match token.kind {
            Kind::End => "the end".into(),
            Kind::Row => "a table's row".into(),
            _ => format!("`{}`", crate::error::shortened(spelling)),
        };
        let error = Error::rules(format!("expected {what}, but found {found}"));
        let lower = spelling.to_lowercase();
        let error = match spelling {
            "=" => error.hint("write `==` to compare, or `<=` for at most"),
            "!" => error.hint("write `not`, or put the `!` right after a die, as in `d6!`"),
            _ if RESERVED.contains(&spelling) && what.contains("name") => {
                error.hint(format!("`{spelling}` is a word of the language; choose another"))
            }
            _ if lower != spelling && (RESERVED.contains(&&*lower) || what.contains(&lower)) => {
                error.hint(format!("write `{lower}` in lower case"))
            }
            _ => error,
        };
        error.at(token.span)
    }

    pub fn is_name(&self, token: Token) -> bool {
        token.kind == Kind::Name && !RESERVED.contains(&token.text)
    }

    pub fn name(&mut self, what: &str) -> Fallible<Word> {
        if !self.is_name(self.peek()) {
            return Err(self.wanted(what));
        }
        let token = self.bump();
        Ok(Word { text: token.text.into(), span: token.span })
    }

    /// Tokens that touch, as one word: `very-hard`, `-X`.
    pub fn run_together(&mut self, what: &str) -> Fallible<Word> {
        let joins = |token: Token| match token.kind {
            Kind::Sign(sign) => matches!(sign, "-" | "+" | "." | ".." | "/"),
            kind => matches!(kind, Kind::Name | Kind::Number | Kind::Die),
        };
        if !joins(self.peek()) {
            return Err(self.wanted(what));
        }
        let mut span = self.bump().span;
        while joins(self.peek()) && self.peek().span.start == span.end {
            span = span.to(self.bump().span);
        }
        Ok(Word { text: self.text[span.range()].into(), span })
    }

    /// Quoted text, without its quotes.
    pub fn quoted(&mut self, what: &str) -> Fallible<Word> {
        if self.peek().kind != Kind::Text {
            return Err(self.wanted(&format!("{what} in double quotes")));
        }
        let span = self.bump().span;
        let mut inner = self.text[span.range()].chars();
        let width = |quote: Option<char>| quote.map_or(0, char::len_utf8) as u32;
        let (start, end) = (span.start + width(inner.next()), span.end - width(inner.next_back()));
        Ok(Word { text: inner.as_str().into(), span: Span { start, end, ..span } })
    }

    /// Quoted text, if there is some here.
    pub fn caption(&mut self) -> Fallible<crate::Name> {
        let present = self.peek().kind == Kind::Text;
        Ok(if present { self.quoted("text")?.text } else { crate::Name::default() })
    }

    /// One or more of something, with commas between.
    pub fn several<T>(&mut self, each: impl Fn(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        let mut items = vec![each(self)?];
        while self.eat(",") {
            items.push(each(self)?);
        }
        Ok(items)
    }

    /// Items up to the bracket `close`, parted by commas, semicolons or the ends of lines.
    pub fn until<T>(
        &mut self,
        close: &str,
        in_brackets: bool,
        mut each: impl FnMut(&mut Self) -> Fallible<T>,
    ) -> Fallible<Vec<T>> {
        let opening = self.tokens[self.next.saturating_sub(1)];
        let outer = std::mem::replace(&mut self.in_brackets, in_brackets);
        let mut items = Vec::new();
        while !self.eat(close) {
            if self.peek().kind == Kind::End {
                let message = format!("this `{}` is never closed", opening.text);
                return Err(Error::rules(message).hint(format!("add `{close}`")).at(opening.span));
            }
            items.push(each(self)?);
            if !(self.eat(",") || self.eat(";") || self.peek().starts_line || self.sees(close)) {
                let parting = if in_brackets { "`,`" } else { "a new line" };
                return Err(self.wanted(&format!("{parting} or `{close}`")));
            }
        }
        self.in_brackets = outer;
        Ok(items)
    }

    /// Goes a level deeper. Everything that walks the tree recurses, so its depth is bounded here.
    pub fn deepen(&mut self) -> Fallible<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message =
                format!("brackets, blocks and operators may nest at most {} deep", limits::NESTING);
            return Err(Error::limit(message).hint("name a part with `let`").at(self.peek().span));
        }
        Ok(())
    }
}
