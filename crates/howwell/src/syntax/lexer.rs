//! Text to tokens. What a word processor does to dashes, quotes and signs is undone here.

use super::{Fallible, Span};
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    /// Quoted text.
    Text,
    /// A die from its `d` to the end of its suffixes: `d6kh3`. A bare `d` has brackets after it.
    Die,
    /// A whole line of a table.
    Row,
    Sign(&'static str),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// A sign in its plain spelling, and anything else as written.
    pub text: &'a str,
    pub span: Span,
    pub starts_line: bool,
}

const SIGNS: [&str; 28] = [
    "->", "..", "==", "!=", "<=", ">=", "+=", "-=", "*=", "+", "-", "*", "/", "^", "<", ">", "=",
    "(", ")", "[", "]", "{", "}", ",", ":", ";", ".", "!",
];

/// What can follow a die's sides, longest first.
pub(super) const SUFFIXES: [&str; 8] = ["kh", "kl", "dh", "dl", "ro", "k", "r", "!"];

fn typographic(c: char) -> Option<&'static str> {
    Some(match c {
        '−' | '‐'..='―' => "-",
        '×' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '→' => "->",
        _ => return None,
    })
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn run(text: &str, of: impl Fn(char) -> bool) -> usize {
    text.find(|c| !of(c)).unwrap_or(text.len())
}

fn line(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

pub(super) fn digits(text: &str) -> usize {
    run(text, |c| c.is_ascii_digit())
}

/// The tokens of `within`, a stretch of `text`, ending in [`Kind::End`].
pub(super) fn tokens(text: &str, within: Span) -> Fallible<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut at = within.start as usize;
    let mut starts_line = true;
    loop {
        let rest = &text[at..within.end as usize];
        let span = |length: usize| Span { start: at as u32, end: (at + length) as u32, ..within };
        let Some(first) = rest.chars().next() else {
            let last = tokens.last().map_or(span(0), |last: &Token| last.span);
            let span = Span { start: last.end, ..last };
            tokens.push(Token { kind: Kind::End, text: "", span, starts_line: true });
            return Ok(tokens);
        };
        if first == '#' {
            at += line(rest);
        } else if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') {
            starts_line |= first == '\n';
            at += first.len_utf8();
        } else {
            let (kind, length) =
                token(rest, first, starts_line).map_err(|e| e.at(span(first.len_utf8())))?;
            let text = if let Kind::Sign(sign) = kind { sign } else { &rest[..length] };
            tokens.push(Token { kind, text, span: span(length), starts_line });
            starts_line = false;
            at += length;
        }
    }
}

fn token(rest: &str, first: char, starts_line: bool) -> Result<(Kind, usize), Error> {
    let after = &rest[first.len_utf8()..];
    if first == '|' && starts_line {
        Ok((Kind::Row, line(rest)))
    } else if is_quote(first) {
        // Straight quotes close straight ones, so that a text may hold curly ones.
        let closes = |c| if first == '"' { c == '"' } else { is_quote(c) };
        let inside = run(after, |c| !closes(c) && c != '\n');
        match after[inside..].chars().next().filter(|&c| c != '\n') {
            Some(last) => Ok((Kind::Text, first.len_utf8() + inside + last.len_utf8())),
            None => Err(Error::rules("this text has no closing quote on its line")),
        }
    } else if first.is_numeric() {
        Ok((Kind::Number, number(rest)))
    } else if let Some(length) = die(rest) {
        Ok((Kind::Die, length))
    } else if in_name(first) {
        Ok((Kind::Name, run(rest, in_name)))
    } else if rest.starts_with("=>") {
        Err(Error::rules("`=>` means nothing here")
            .hint("write `>=` for at least, and `->` in a `when`"))
    } else if let Some(sign) = SIGNS.iter().find(|&sign| rest.starts_with(sign)) {
        Ok((Kind::Sign(sign), sign.len()))
    } else if let Some(sign) = typographic(first) {
        let arrow = sign == "-" && after.starts_with('>');
        Ok((Kind::Sign(if arrow { "->" } else { sign }), first.len_utf8() + usize::from(arrow)))
    } else {
        let error = Error::rules(format!("`{}` means nothing here", first.escape_debug()));
        Err(match first {
            '%' => error.hint("write `mod` for a remainder, or 50% with no space"),
            '&' | '|' => error.hint("write `and` or `or`"),
            '\'' => error.hint("text goes in double quotes"),
            '\0' | '\u{fffd}' => error.hint("a rule file is plain text, and this one is not"),
            _ => error,
        })
    }
}

fn number(text: &str) -> usize {
    let mut length = run(text, char::is_numeric);
    for mark in [".", "e"] {
        let more = text[length..].strip_prefix(mark).map_or(0, digits);
        length += if more > 0 { 1 + more } else { 0 };
    }
    length + usize::from(text[length..].starts_with('%'))
}

fn die(text: &str) -> Option<usize> {
    let after = text.strip_prefix(['d', 'D'])?;
    if after.starts_with(['(', '[']) {
        return Some(1);
    }
    let sides = if after.starts_with(['%', 'f', 'F']) { 1 } else { digits(after) };
    let mut rest = &after[sides..];
    while let Some(suffix) = suffix(rest).filter(|_| !rest.starts_with("!=")) {
        rest = &rest[suffix.len()..];
        rest = &rest[digits(rest)..];
    }
    (sides > 0 && !rest.starts_with(in_name)).then_some(text.len() - rest.len())
}

/// The suffix that `text` starts with, in any letter case.
pub(super) fn suffix(text: &str) -> Option<&'static str> {
    let starts = |s: &&str| text.get(..s.len()).is_some_and(|start| start.eq_ignore_ascii_case(s));
    SUFFIXES.into_iter().find(starts)
}
