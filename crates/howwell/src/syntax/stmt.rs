//! Statements:
//!
//! ```text
//! block = "{" { stmt } "}"
//! stmt  = ("let" | "var") NAME "=" expr | exprs "=" exprs | expr ("+=" | "-=" | "*=") expr
//!       | "for" NAME "in" expr block | "repeat" expr block
//!       | ("while" | "until") expr block | "loop" block
//!       | "break" | "continue" | "return" expr
//!       | "note" TEXT | "require" expr "," TEXT | "refuse" TEXT | expr
//! ```

use super::ast::{Arithmetic, Expr, ExprKind, Piece, Stmt, StmtKind, Template};
use super::expr::whole;
use super::lexer::Kind;
use super::parser::Parser;
use super::{Fallible, Span};
use crate::{Error, ErrorKind};

impl Parser<'_> {
    /// What follows `then`, `else` or `->`: a block or one statement.
    pub fn body(&mut self) -> Fallible<Expr> {
        if self.sees("{") {
            return self.block();
        }
        self.deepen()?;
        let stmt = self.stmt()?;
        self.depth -= 1;
        Ok(match stmt.kind {
            StmtKind::Expr(expr) => expr,
            _ => Expr { span: stmt.span, kind: ExprKind::Block(vec![stmt]) },
        })
    }

    pub fn block(&mut self) -> Fallible<Expr> {
        let start = self.peek().span;
        self.expect("{")?;
        self.deepen()?;
        let kind = self.rest_of_block()?;
        self.depth -= 1;
        Ok(Expr { kind, span: self.since(start) })
    }

    /// A block that holds only `a: 1` or `a, b` is that record, with no second pair of braces.
    pub fn rest_of_block(&mut self) -> Fallible<ExprKind> {
        let is_field = self.is_name(self.peek()) && self.ahead(1).text == ":";
        if is_field || self.names_before().is_some_and(|(count, next)| count > 1 && next != "=") {
            return self.record();
        }
        Ok(ExprKind::Block(self.until("}", false, Self::stmt)?))
    }

    /// How many names with commas between them come next, and the token after the last.
    fn names_before(&self) -> Option<(usize, &str)> {
        let is_name = |nth: usize| self.is_name(self.ahead(2 * nth));
        let after = |nth: usize| self.ahead(2 * nth + 1).text;
        let last = (0..).take_while(|&nth| is_name(nth)).find(|&nth| after(nth) != ",")?;
        Some((last + 1, after(last)))
    }

    fn stmt(&mut self) -> Fallible<Stmt> {
        let start = self.peek().span;
        let word = self.peek().text;
        let next = self.ahead(1);
        // `repeat`, `note` and the like are also good names for values.
        let leads = !next.starts_line && matches!(next.kind, Kind::Name | Kind::Number | Kind::Die)
            || matches!(next.kind, Kind::Text | Kind::Sign("("));
        let kind = match word {
            "let" | "var" | "for" | "while" | "loop" | "break" | "continue" | "return" => {
                self.keyword_stmt()?
            }
            "repeat" | "until" | "note" | "require" | "refuse" if leads => self.keyword_stmt()?,
            _ => self.assignment_or_expr()?,
        };
        Ok(Stmt { kind, span: self.since(start) })
    }

    fn keyword_stmt(&mut self) -> Fallible<StmtKind> {
        let keyword = self.bump();
        Ok(match keyword.text {
            word @ ("let" | "var") => {
                let name = self.name("a name")?;
                self.expect("=")?;
                StmtKind::Let { name, mutable: word == "var", value: self.expr()? }
            }
            "for" => {
                let name = Some(self.name("a name for each item")?);
                self.expect("in")?;
                StmtKind::For { name, source: self.expr()?, body: self.block()? }
            }
            "repeat" => {
                let times = self.expr()?;
                let span = times.span;
                let kind = ExprKind::Range(Some(Box::new(whole(1, span))), Some(Box::new(times)));
                StmtKind::For { name: None, source: Expr { kind, span }, body: self.block()? }
            }
            "while" => StmtKind::While { test: Some(self.expr()?), body: self.block()? },
            "until" => {
                let done = self.expr()?;
                let test = Expr { span: done.span, kind: ExprKind::Not(Box::new(done)) };
                StmtKind::While { test: Some(test), body: self.block()? }
            }
            "loop" => StmtKind::While { test: None, body: self.block()? },
            "break" => StmtKind::Break,
            "continue" => StmtKind::Continue,
            "return" => StmtKind::Return(self.expr()?),
            "note" => StmtKind::Note(self.template()?),
            "require" => {
                let unless = Some(self.expr()?);
                self.expect(",")?;
                StmtKind::Fail { kind: ErrorKind::Input, unless, message: self.template()? }
            }
            _ => {
                StmtKind::Fail { kind: ErrorKind::Refused, unless: None, message: self.template()? }
            }
        })
    }

    fn assignment_or_expr(&mut self) -> Fallible<StmtKind> {
        if !self.in_brackets
            && self.names_before().is_some_and(|(count, next)| count > 1 && next == "=")
        {
            let targets = self.several(Self::expr)?;
            self.expect("=")?;
            return Ok(StmtKind::Assign(targets, self.several(Self::expr)?));
        }
        let target = self.expr()?;
        let operation = match self.peek().text {
            "=" => None,
            "+=" => Some(Arithmetic::Add),
            "-=" => Some(Arithmetic::Subtract),
            "*=" => Some(Arithmetic::Multiply),
            _ => return Ok(StmtKind::Expr(target)),
        };
        self.bump();
        let value = self.expr()?;
        Ok(match operation {
            Some(operation) => StmtKind::Update(target, operation, value),
            None => StmtKind::Assign(vec![target], vec![value]),
        })
    }

    fn template(&mut self) -> Fallible<Template> {
        let quoted = self.quoted("a message")?;
        let mut template = Template { pieces: Vec::new(), values: Vec::new() };
        let mut rest = quoted.text.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            let start = quoted.span.end - after.len() as u32;
            let Some((inside, tail)) = after.split_once('}') else {
                let span = Span { start: start - 1, end: start, ..quoted.span };
                return Err(Error::rules("this `{` is never closed").hint("add `}`").at(span));
            };
            let within = Span { start, end: start + inside.len() as u32, ..quoted.span };
            template.values.push(super::parse_expression(self.text, within)?);
            let value = Piece::Value { signed: inside.starts_with('+') };
            template.pieces.extend([Piece::Text(before.into()), value]);
            rest = tail;
        }
        template.pieces.push(Piece::Text(rest.into()));
        Ok(template)
    }
}
