//! Expressions, from the loosest operator to the tightest:
//!
//! ```text
//! or    and    not    == != < <= > >= beats in    ..    + -    * / mod    of    -x    ^
//! postfix = primary { "." NAME | "[" exprs "]" | DIE }
//! primary = NUMBER | TEXT | yes | no | none | NAME | path "(" args ")" | DIE
//!         | "(" expr ")" | list | record | if | when
//! ```

use super::Fallible;
use super::Span;
use super::ast::{
    Arg, Arithmetic, Arm, Comparison, Dice, Die, Each, Expr, ExprKind, Keep, Path, When, Word,
};
use super::lexer::{self, Kind};
use super::parser::Parser;
use crate::{Error, Number};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Any,
    Or,
    And,
    Not,
    Compare,
    Range,
    Sum,
    Product,
    Of,
    Sign,
    Power,
}

#[derive(Clone, Copy)]
enum Infix {
    Or,
    And,
    Compare(Comparison),
    NotIn,
    Range,
    Arithmetic(Arithmetic),
    Of,
}

pub(super) fn whole(value: i64, span: Span) -> Expr {
    Expr { kind: ExprKind::Number(value.into()), span }
}

impl Parser<'_> {
    pub fn expr(&mut self) -> Fallible<Expr> {
        self.tighter_than(Level::Any)
    }

    pub fn tighter_than(&mut self, floor: Level) -> Fallible<Expr> {
        let depth = self.depth;
        self.deepen()?;
        let mut left = self.prefixed()?;
        while let Some((infix, level)) = self.infix().filter(|&(_, level)| level > floor) {
            self.deepen()?;
            left = self.joined(left, infix, level)?;
        }
        self.depth = depth;
        Ok(left)
    }

    fn infix(&self) -> Option<(Infix, Level)> {
        let compare = |comparison| (Infix::Compare(comparison), Level::Compare);
        Some(match self.peek().text {
            "or" => (Infix::Or, Level::Or),
            "and" => (Infix::And, Level::And),
            _ if !self.goes_on() => return None,
            "==" => compare(Comparison::Equal),
            "!=" => compare(Comparison::Unequal),
            "<" => compare(Comparison::Less),
            "<=" => compare(Comparison::AtMost),
            ">" => compare(Comparison::Greater),
            ">=" => compare(Comparison::AtLeast),
            "beats" => compare(Comparison::Beats),
            "in" => compare(Comparison::In),
            "not" => (Infix::NotIn, Level::Compare),
            ".." => (Infix::Range, Level::Range),
            "+" => (Infix::Arithmetic(Arithmetic::Add), Level::Sum),
            "-" => (Infix::Arithmetic(Arithmetic::Subtract), Level::Sum),
            "*" => (Infix::Arithmetic(Arithmetic::Multiply), Level::Product),
            "/" => (Infix::Arithmetic(Arithmetic::Divide), Level::Product),
            "mod" if self.ahead(1).text != ":" => {
                (Infix::Arithmetic(Arithmetic::Modulo), Level::Product)
            }
            "of" => (Infix::Of, Level::Of),
            "^" => (Infix::Arithmetic(Arithmetic::Power), Level::Power),
            _ => return None,
        })
    }

    fn joined(&mut self, left: Expr, infix: Infix, level: Level) -> Fallible<Expr> {
        let (start, operator) = (left.span, self.bump().span);
        let left = Box::new(left);
        if matches!(infix, Infix::NotIn) {
            self.expect("in")?;
        }
        const AFTER_RANGE: [&str; 9] = ["->", ",", ")", "]", "{", "}", "then", "and", "or"];
        let is_open = || !self.goes_on() || AFTER_RANGE.contains(&self.peek().text);
        if matches!(infix, Infix::Range) && is_open() {
            return Ok(Expr { kind: ExprKind::Range(Some(left), None), span: self.since(start) });
        }
        // `^` alone groups to the right.
        let floor = if level == Level::Power { Level::Sign } else { level };
        let right = Box::new(self.tighter_than(floor)?);
        if level == Level::Compare && self.infix().is_some_and(|(_, next)| next == level) {
            let error = Error::rules("comparisons do not chain");
            return Err(error.hint("write `x in 1..5`, or join two with `and`").at(operator));
        }
        let span = self.since(start);
        let kind = match infix {
            Infix::Or => ExprKind::Or(left, right),
            Infix::And => ExprKind::And(left, right),
            Infix::Compare(comparison) => ExprKind::Compare(comparison, left, right),
            Infix::NotIn => {
                let kind = ExprKind::Compare(Comparison::In, left, right);
                ExprKind::Not(Box::new(Expr { kind, span }))
            }
            Infix::Range => ExprKind::Range(Some(left), Some(right)),
            Infix::Arithmetic(operation) => ExprKind::Arithmetic(operation, left, right),
            Infix::Of => {
                let dice = Dice { count: Some(*left), die: Die::Rolled(*right), keep: None };
                ExprKind::Dice(Box::new(dice))
            }
        };
        Ok(Expr { kind, span })
    }

    fn prefixed(&mut self) -> Fallible<Expr> {
        let start = self.peek().span;
        let kind = if self.eat("not") {
            ExprKind::Not(Box::new(self.tighter_than(Level::Not)?))
        } else if self.eat("..") {
            ExprKind::Range(None, Some(Box::new(self.tighter_than(Level::Range)?)))
        } else if self.eat("+") {
            self.tighter_than(Level::Sign)?.kind
        } else if self.eat("-") {
            match self.tighter_than(Level::Sign)? {
                Expr { kind: ExprKind::Number(size), .. } => ExprKind::Number(Number(-size.0)),
                operand => {
                    let zero = Box::new(whole(0, start));
                    ExprKind::Arithmetic(Arithmetic::Subtract, zero, Box::new(operand))
                }
            }
        } else {
            return self.postfixed();
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    fn postfixed(&mut self) -> Fallible<Expr> {
        let start = self.peek().span;
        let mut after_dice = self.peek().kind == Kind::Die;
        let mut expr = Expr { kind: self.primary()?, span: self.since(start) };
        loop {
            let kind = if self.peek().starts_line {
                return Ok(expr);
            } else if self.eat(".") {
                ExprKind::Field(Box::new(expr), self.name("a name after the dot")?)
            } else if self.eat("[") {
                ExprKind::Index(Box::new(expr), self.until("]", true, Self::expr)?)
            } else if self.peek().kind == Kind::Die {
                if std::mem::replace(&mut after_dice, true) {
                    let error = Error::rules("these dice follow others with nothing between");
                    let hint = "add them with `+`, or write `(d4)d6` to roll how many there are";
                    return Err(error.hint(hint).at(self.peek().span));
                }
                self.dice(Some(expr))?
            } else {
                return Ok(expr);
            };
            self.deepen()?;
            expr = Expr { kind, span: self.since(start) };
        }
    }

    fn primary(&mut self) -> Fallible<ExprKind> {
        let token = self.peek();
        let spelling = token.text;
        match token.kind {
            Kind::Number => return Ok(self.number(spelling, token.span)?.kind),
            Kind::Text => return Ok(ExprKind::Text(self.quoted("text")?.text)),
            Kind::Die => return self.dice(None),
            _ if self.is_name(token) => return self.name_or_call(),
            _ => {}
        }
        if !["yes", "no", "none", "(", "[", "{", "if", "when"].contains(&spelling) {
            return Err(self.wanted("a value"));
        }
        self.bump();
        match spelling {
            "yes" | "no" => Ok(ExprKind::Bool(spelling == "yes")),
            "none" => Ok(ExprKind::None),
            "(" => Ok(self.bracketed()?.kind),
            "[" => self.list(false),
            "{" => self.record(),
            "if" => self.conditional(),
            _ => self.when(),
        }
    }

    fn number(&mut self, spelling: &str, span: Span) -> Fallible<Expr> {
        self.bump();
        number(spelling, span)
    }

    /// What follows `(`.
    fn bracketed(&mut self) -> Fallible<Expr> {
        let start = self.peek().span;
        let mut inside = self.until(")", true, Self::expr)?;
        let only = inside.pop().filter(|_| inside.is_empty());
        let error = Error::rules("round brackets hold one value").hint("a list goes in `[` `]`");
        only.ok_or_else(|| error.at(self.since(start)))
    }

    /// `path = NAME ["." NAME]`
    pub fn path(&mut self, what: &str) -> Fallible<Path> {
        let first = self.name(what)?;
        Ok(if self.eat(".") {
            Path { module: Some(first), name: self.name(what)? }
        } else {
            Path { module: None, name: first }
        })
    }

    fn name_or_call(&mut self) -> Fallible<ExprKind> {
        let qualified = self.ahead(1).text == ".";
        let bracket = self.ahead(if qualified { 3 } else { 1 });
        if bracket.kind != Kind::Sign("(") || bracket.starts_line {
            return Ok(ExprKind::Name(self.name("a name")?.text));
        }
        let path = self.path("a name")?;
        self.bump();
        Ok(ExprKind::Call(Box::new(path), self.until(")", true, Self::arg)?))
    }

    /// `arg = [NAME ":"] expr`
    fn arg(&mut self) -> Fallible<Arg> {
        let mut name = None;
        if matches!(self.ahead(1).text, ":" | "=") && self.is_name(self.peek()) {
            name = Some(self.name("an input's name")?);
            self.bump();
        }
        Ok(Arg { name, value: self.expr()? })
    }

    /// `list = "[" exprs "]" | "[" expr for NAME in expr [if expr] "]"`; a die's may have weights.
    fn list(&mut self, of_faces: bool) -> Fallible<ExprKind> {
        let start = self.peek().span;
        let items = self.until("]", true, |parser| {
            let item = parser.expr()?;
            if of_faces && parser.eat(":") {
                return Ok((item, Some(parser.expr()?)));
            }
            Ok((if parser.eat("for") { parser.each(item)? } else { item }, None))
        })?;
        if items.iter().any(|(_, weight)| weight.is_some()) {
            let pairs =
                items.into_iter().map(|(face, weight)| [face, weight.unwrap_or(whole(1, start))]);
            return Ok(ExprKind::Weighted(pairs.flatten().collect()));
        }
        let mut items: Vec<Expr> = items.into_iter().map(|(item, _)| item).collect();
        // A comprehension that starts inside these brackets is the list, not an item of it.
        let is_bare = |item: &Expr| matches!(&item.kind, ExprKind::Each(each) if each.item.span.start == item.span.start);
        match items.iter().position(is_bare) {
            Some(_) if items.len() == 1 => Ok(items.remove(0).kind),
            Some(at) => {
                Err(Error::rules("a list made with `for` has no other items").at(items[at].span))
            }
            None => Ok(ExprKind::List(items)),
        }
    }

    fn each(&mut self, item: Expr) -> Fallible<Expr> {
        let name = self.name("a name for each item")?;
        self.expect("in")?;
        let source = self.expr()?;
        let filter = if self.eat("if") { Some(self.expr()?) } else { None };
        let span = self.since(item.span);
        Ok(Expr { kind: ExprKind::Each(Box::new(Each { item, name, source, filter })), span })
    }

    /// `record = "{" { NAME [":" expr] } "}"`
    pub fn record(&mut self) -> Fallible<ExprKind> {
        let fields = self.until("}", false, |parser| {
            let name = parser.name("a result's name")?;
            let itself = Expr { kind: ExprKind::Name(name.text.clone()), span: name.span };
            Ok((name, if parser.eat(":") { parser.expr()? } else { itself }))
        });
        Ok(ExprKind::Record(fields?))
    }

    /// `if = "if" expr ("then" body | block) ["else" (if | body)]`
    fn conditional(&mut self) -> Fallible<ExprKind> {
        let mut arms = Vec::new();
        loop {
            let test = self.expr()?;
            if !self.eat("then") && !self.sees("{") {
                return Err(self.wanted("`then` or `{`"));
            }
            arms.push(Arm { span: test.span, tests: vec![test], body: self.body()? });
            let span = self.peek().span;
            // `else ->` belongs to a `when` around this.
            if self.ahead(1).text == "->" || !self.eat("else") {
                break;
            } else if !self.eat("if") {
                arms.push(Arm { span, tests: Vec::new(), body: self.body()? });
                break;
            }
        }
        Ok(ExprKind::When(Box::new(When { is_if: true, subject: None, arms })))
    }

    /// `when = "when" [expr] "{" { (exprs | "else") "->" body } "}"`
    fn when(&mut self) -> Fallible<ExprKind> {
        let subject = if self.sees("{") { None } else { Some(self.expr()?) };
        self.expect("{")?;
        let arms = self.until("}", false, |parser| {
            let start = parser.peek().span;
            let tests = if parser.eat("else") { Vec::new() } else { parser.several(Self::expr)? };
            let span = parser.since(start);
            parser.expect("->")?;
            Ok(Arm { span, tests, body: parser.body()? })
        })?;
        Ok(ExprKind::When(Box::new(When { is_if: false, subject, arms })))
    }

    /// `DIE = "d" (NUMBER | "%" | "F") {suffix} | "d(" expr ")" | "d" list`
    fn dice(&mut self, count: Option<Expr>) -> Fallible<ExprKind> {
        let token = self.bump();
        let (written, span) = (&token.text[1..], token.span);
        let (sides, suffixes) = written.split_at(lexer::digits(written).max(1).min(written.len()));
        // Other dice rollers read `d6r<3` in two different ways, and neither compares the total.
        if suffixes.ends_with(['!', 'r', 'R', 'o', 'O'])
            && self.text[span.end as usize..].starts_with(['<', '>', '≤', '≥'])
        {
            let error = Error::rules("a reroll or an explosion takes a number, not a comparison");
            let hint = "`d6r2` rerolls 2 or less, and `d10!8` explodes on 8 or more; \
                        to compare the total, leave a space";
            return Err(error.hint(hint).at(self.peek().span));
        }
        let faces = match sides {
            "%" => whole(100, span),
            "f" | "F" => {
                Expr { kind: ExprKind::List([-1, 0, 1].map(|n| whole(n, span)).into()), span }
            }
            "" if self.bump().kind == Kind::Sign("(") => self.bracketed()?,
            "" => Expr { kind: self.list(true)?, span: self.since(span) },
            _ => number(sides, span)?,
        };
        Ok(ExprKind::Dice(Box::new(with_suffixes(count, faces, suffixes, span)?)))
    }
}

fn number(spelling: &str, span: Span) -> Fallible<Expr> {
    let number = spelling.parse().map_err(|error: Error| match error.kind {
        crate::ErrorKind::Limit => error.at(span),
        _ => Error::rules(error.message).at(span),
    })?;
    Ok(Expr { kind: ExprKind::Number(number), span })
}

/// Rerolls and explosions are calls on the `dice` module, so that each is defined once.
fn with_suffixes(count: Option<Expr>, faces: Expr, mut rest: &str, span: Span) -> Fallible<Dice> {
    let mut keep = None;
    let mut again = None;
    while let Some(suffix) = lexer::suffix(rest) {
        let (digits, after) = rest[suffix.len()..].split_at(lexer::digits(&rest[suffix.len()..]));
        rest = after;
        let given = if digits.is_empty() { None } else { Some(number(digits, span)?) };
        let amount = given.clone().unwrap_or(whole(1, span));
        let repeated = match suffix {
            "!" => again.replace(("explode", given.into_iter().collect())).is_some(),
            "r" => again.replace(("reroll", vec![amount])).is_some(),
            "ro" => again.replace(("reroll", vec![amount, whole(1, span)])).is_some(),
            "kl" => keep.replace((Keep::Lowest, amount)).is_some(),
            "dh" => keep.replace((Keep::AllButHighest, amount)).is_some(),
            "dl" => keep.replace((Keep::AllButLowest, amount)).is_some(),
            _ => keep.replace((Keep::Highest, amount)).is_some(),
        };
        if repeated {
            let error = Error::rules("a die takes one of `!`, `r` and `ro`, and one keep or drop");
            return Err(error.hint("write the die as a `fn`, and roll `4 of my_die()`").at(span));
        }
    }
    let die = match again {
        None => Die::Faces(faces),
        Some((function, more)) => {
            let word = |text: &str| Word { text: text.into(), span };
            let path = Path { module: Some(word("dice")), name: word(function) };
            let args = [faces].into_iter().chain(more).map(|value| Arg { name: None, value });
            Die::Rolled(Expr { kind: ExprKind::Call(Box::new(path), args.collect()), span })
        }
    };
    Ok(Dice { count, die, keep })
}
