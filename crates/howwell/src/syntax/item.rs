//! What a file declares:
//!
//! ```text
//! item = ("rulebook" | "about" | "credit" | "ruling") TEXT
//!      | "extends" target | "use" target ["as" NAME] | "outcomes" names
//!      | "grades" rows | "table" NAME rows | "change" NAME (rows | "[" CELL ["," CELL] "]" "=" CELL)
//!      | ("stake" | "reading") NAME [TEXT] | "hidden failures read as" NAME
//!      | "retries spend" NAME [", closed by" NAME]
//!      | "let" NAME "=" expr | ("fn" | "move") NAME [params] ("=" expr | block)
//!      | "expect" expr ["rolling" faces] ["calling yes"] ["gives" expr ["with chance" expr]]
//!      | "allow" WORD [WORD] TEXT
//! rows = { ROW } | "from" TEXT
//! ```

use super::ast::{
    Allowance, Expectation, Expr, ExprKind, Function, Import, Kind, Measure, Param, Rules, Table,
    Word,
};
use super::expr::{Level, whole};
use super::lexer::Kind as Token;
use super::parser::Parser;
use super::{Fallible, Span};
use crate::Error;

const ITEMS: [&str; 19] = [
    "rulebook", "about", "credit", "ruling", "extends", "use", "outcomes", "grades", "table",
    "change", "stake", "reading", "hidden", "retries", "let", "fn", "move", "expect", "allow",
];

pub(crate) fn parse_file(text: &str, within: Span) -> Fallible<Rules> {
    let mut parser = Parser::new(text, within)?;
    let mut rules = Rules::default();
    while parser.peek().kind != Token::End {
        parser.item(&mut rules)?;
        if !parser.peek().starts_line {
            return Err(parser.wanted("a new line"));
        }
    }
    Ok(rules)
}

/// A table's rows alone, as they are kept for a spreadsheet.
pub(crate) fn parse_rows(text: &str, within: Span) -> Fallible<Vec<Vec<Word>>> {
    Ok(Parser::new(text, within)?.rows())
}

pub(crate) fn parse_expression(text: &str, within: Span) -> Fallible<Expr> {
    let mut parser = Parser::new(text, within)?;
    let expr = parser.expr()?;
    if parser.peek().kind == Token::End {
        return Ok(expr);
    }
    let hint = "write dice like `4d6kh3 + 2`, `4d6dl1`, `d6!` or `3d6 * 10`, and a label after `#`";
    Err(parser.wanted("an operator").hint(hint))
}

impl Parser<'_> {
    fn item(&mut self, rules: &mut Rules) -> Fallible<()> {
        let token = self.bump();
        let keyword = token.text.to_lowercase();
        match keyword.as_str() {
            "rulebook" => rules.title = Some(self.quoted("a title")?.text),
            "about" => rules.about = Some(self.prose()?),
            "credit" => rules.credit = Some(self.prose()?),
            "ruling" => rules.rulings.push(self.prose()?),
            "extends" if rules.extends.is_some() => {
                let error = Error::rules("a file extends only one rulebook");
                return Err(error.hint("`use` the other").at(token.span));
            }
            "extends" => rules.extends = Some(self.import()?),
            "use" => rules.uses.push(self.import()?),
            "outcomes" => rules.outcomes.extend(self.several(|p| p.name("an outcome's name"))?),
            "grades" => {
                rules.tables.push(self.table(Word { text: keyword.into(), span: token.span })?)
            }
            "table" => {
                let name = self.name("the table's name")?;
                rules.tables.push(self.table(name)?);
            }
            "change" => rules.changes.push(self.change()?),
            "stake" | "reading" => {
                let (name, is_stake) = (self.name("a column's name")?, keyword == "stake");
                rules.measures.push(Measure { name, about: self.caption()?, is_stake });
            }
            "hidden" => {
                self.expect("failures read as")?;
                rules.disguise = Some(self.name("a grade's name")?);
            }
            "retries" => {
                self.expect("spend")?;
                let spend = self.name("a stake's name")?;
                let closing = self.eat(",").then(|| {
                    self.expect("closed by")?;
                    self.name("a grade's name")
                });
                rules.retries = Some((spend, closing.transpose()?));
            }
            "let" => {
                let name = self.name("a name")?;
                self.expect("=")?;
                rules.constants.push((name, self.expr()?));
            }
            "fn" | "move" => rules.functions.push(self.function(keyword == "move")?),
            "expect" => rules.expectations.push(self.expectation(token.span)?),
            "allow" => rules.allowances.push(self.allowance()?),
            _ => return Err(stray(&keyword, token.kind).at(token.span)),
        }
        Ok(())
    }

    /// One or more quoted texts, joined by spaces.
    fn prose(&mut self) -> Fallible<crate::Name> {
        let mut lines = vec![self.quoted("a sentence")?.text];
        while self.peek().kind == Token::Text {
            lines.push(self.caption()?);
        }
        Ok(lines.join(" ").into())
    }

    /// `target = NAME | TEXT`
    fn import(&mut self) -> Fallible<Import> {
        let target = self.cell("a rulebook's name, or a file's path in double quotes")?;
        let is_path = target.text.contains(['.', '/', '\\']);
        let alias = self.eat_here("as").then(|| self.name("a name")).transpose()?;
        Ok(Import { target, is_path, alias })
    }

    fn cell(&mut self, what: &str) -> Fallible<Word> {
        if self.peek().kind == Token::Text { self.quoted(what) } else { self.run_together(what) }
    }

    fn table(&mut self, name: Word) -> Fallible<Table> {
        if self.eat_here("from") {
            return Ok(Table {
                name,
                sheet: Some(self.quoted("a sheet's path")?),
                rows: Vec::new(),
            });
        }
        if self.peek().kind != Token::Row {
            return Err(self.wanted("a row such as `| name | value |` on the next line"));
        }
        Ok(Table { name, sheet: None, rows: self.rows() })
    }

    fn rows(&mut self) -> Vec<Vec<Word>> {
        let mut rows = Vec::new();
        while self.peek().kind == Token::Row {
            let span = self.bump().span;
            let row = cells(self.text, span);
            // Markdown's rule under the header, or an empty row.
            if !row.iter().all(|cell| cell.text.chars().all(|c| matches!(c, '-' | ':'))) {
                rows.push(row);
            }
        }
        rows
    }

    fn change(&mut self) -> Fallible<Table> {
        let name = self.name("a table's name")?;
        if !self.eat_here("[") {
            return self.table(name);
        }
        let row = self.cell("a row")?;
        let unnamed = Word { text: "".into(), span: row.span };
        let column = if self.eat(",") { self.cell("a column")? } else { unnamed.clone() };
        self.expect("] =")?;
        let rows = vec![vec![unnamed, column], vec![row, self.cell("the cell's new value")?]];
        Ok(Table { name, sheet: None, rows })
    }

    /// A move's block may open with `about TEXT` and `read for NAME`.
    fn function(&mut self, is_move: bool) -> Fallible<Function> {
        let name = self.name(if is_move { "the move's name" } else { "the function's name" })?;
        let params = if self.eat("(") { self.until(")", false, Self::param)? } else { Vec::new() };
        let (mut about, mut read_for) = (crate::Name::default(), None);
        let start = self.peek().span;
        let body = if self.eat("=") {
            self.expr()?
        } else if self.eat("{") {
            if self.ahead(1).kind == Token::Text && self.eat("about") {
                about = self.prose()?;
            }
            if self.ahead(1).text == "for" && self.eat("read") {
                self.bump();
                read_for = Some(self.name("a stake's name")?);
            }
            Expr { kind: self.rest_of_block()?, span: self.since(start) }
        } else {
            return Err(self.wanted("`=` or `{`"));
        };
        Ok(Function { name, is_move, params, about, read_for, body })
    }

    /// ```text
    /// param = NAME [":" kind] { "=" expr | "from" expr | "to" expr | "or" expr | "usually" expr
    ///         | "optional" | "adds up" | "instead of" (NAME | "[" names "]") | TEXT }
    /// ```
    fn param(&mut self) -> Fallible<Param> {
        let mut param = Param::named(self.name("an input's name")?);
        if self.eat(":") {
            param.kind = Some(self.kind()?);
        }
        loop {
            let mut clause = |word, slot: &mut Option<Expr>| -> Fallible<bool> {
                let present = self.eat_here(word);
                if present {
                    *slot = Some(self.tighter_than(Level::Compare)?);
                }
                Ok(present)
            };
            if clause("=", &mut param.default)?
                || clause("from", &mut param.min)?
                || clause("to", &mut param.max)?
                || clause("or", &mut param.words)?
                || clause("usually", &mut param.usual)?
            {
            } else if self.eat_here("optional") {
                param.optional = true;
            } else if self.eat_here("adds") {
                self.expect("up")?;
                param.adds_up = true;
                param.default.get_or_insert(whole(0, param.name.span));
            } else if self.eat_here("instead") {
                self.expect("of")?;
                let name = |parser: &mut Self| parser.name("an input's name");
                param.instead_of =
                    if self.eat("[") { self.until("]", true, name)? } else { vec![name(self)?] };
            } else if self.peek().kind == Token::Text {
                param.about = self.prose()?;
            } else {
                return Ok(param);
            }
        }
    }

    /// `kind = "whole" | "number" | "percent" | "yes or no" | "grade" | "one of" expr | path`
    fn kind(&mut self) -> Fallible<Kind> {
        let word = self.peek().text;
        if !["whole", "number", "percent", "yes", "grade", "one"].contains(&word) {
            let kinds = "whole, number, percent, `yes or no`, grade, `one of` or check";
            return Ok(Kind::Check(self.path(kinds)?));
        }
        self.bump();
        Ok(match word {
            "whole" => Kind::Whole,
            "number" => Kind::Number,
            "percent" => Kind::Percent,
            "grade" => Kind::Grade,
            "yes" => self.expect("or no").map(|()| Kind::YesNo)?,
            _ => {
                self.expect("of")?;
                Kind::OneOf(self.tighter_than(Level::Compare)?)
            }
        })
    }

    fn expectation(&mut self, start: Span) -> Fallible<Expectation> {
        let subject = self.expr()?;
        let face = |parser: &mut Self| Ok(parser.run_together("a die's face")?.text);
        let faces = if self.eat("rolling") { self.several(face)? } else { Vec::new() };
        let call = self.eat("calling") && !self.eat("no") && self.expect("yes").map(|()| true)?;
        let holds = Expr { kind: ExprKind::Bool(true), span: subject.span };
        let gives = if self.eat("gives") { self.expr()? } else { holds };
        let chance = self.eat("with").then(|| {
            self.expect("chance")?;
            self.expr()
        });
        let chance = chance.transpose()?;
        Ok(Expectation { span: self.since(start), subject, faces, call, gives, chance })
    }

    fn allowance(&mut self) -> Fallible<Allowance> {
        let finding = self.run_together("the kind of finding to allow")?;
        let narrowed = self.goes_on() && self.peek().kind != Token::Text;
        let subject =
            narrowed.then(|| self.run_together("a reason in double quotes")).transpose()?;
        Ok(Allowance { finding, subject, reason: self.prose()? })
    }
}

fn stray(word: &str, kind: Token) -> Error {
    if kind == Token::Row {
        return Error::rules("this row belongs to no table").hint("put `table NAME` above it");
    }
    let shown = crate::error::shortened(word);
    let error = Error::rules(format!("a line outside a move cannot start with `{shown}`"));
    match crate::error::nearest(word, &ITEMS) {
        Some(item) => error.hint(format!("did you mean `{item}`?")),
        None => error.hint("start a comment with `#`, or put this inside `move check { ... }`"),
    }
}

/// The cells of the row at `span`. The last bar may be left off, and a comment may follow it.
fn cells(text: &str, span: Span) -> Vec<Word> {
    let mut start = span.start + 1;
    let mut row: Vec<Word> = text[start as usize..span.end as usize]
        .split('|')
        .map(|cell| {
            let from = start + (cell.len() - cell.trim_start().len()) as u32;
            start += cell.len() as u32 + 1;
            let text = cell.trim();
            Word {
                text: text.into(),
                span: Span { start: from, end: from + text.len() as u32, ..span },
            }
        })
        .collect();
    row.pop_if(|last| last.text.is_empty() || last.text.starts_with('#'));
    row
}
