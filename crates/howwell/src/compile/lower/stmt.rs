//! Statements, and the expressions that choose between them.

use super::{Bound, Label, Lowerer, Want};
use crate::machine::{Builtin, Reading, Val};
use crate::program::{Op, Reg};
use crate::syntax::ast::{
    Arithmetic, Comparison, Expr, ExprKind, Piece, Stmt, StmtKind, Template, When, Word,
};
use crate::syntax::{Fallible, Span};
use crate::{Error, ErrorKind};

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn deliver(&mut self, expr: &'a Expr, want: Want) -> Fallible<()> {
        match &expr.kind {
            ExprKind::When(when) => return self.when(when, want, expr.span),
            ExprKind::Block(stmts) => return self.block(stmts, want, expr.span),
            ExprKind::Call(path, args)
                if want == Want::Return && self.restarts(path, args, expr.span)? =>
            {
                return Ok(());
            }
            ExprKind::Call(..) => {}
            _ if want == Want::Nothing => {
                let error = Error::rules("nothing is done with this value");
                return Err(error
                    .hint("put `return` before it, or name it with `let`")
                    .at(expr.span));
            }
            _ => {}
        }
        let first_new = self.code.frame.len() as Reg;
        let mut value = self.value(expr)?;
        match (want, self.code.instrs.last_mut()) {
            (Want::Nothing, _) => {}
            (Want::Into(dst), Some(last)) if last.dst == Some(value) && value >= first_new => {
                last.dst = Some(dst)
            }
            (Want::Into(dst), _) => self.write(dst, Op::Copy, vec![value], expr.span),
            (Want::Return, _) => {
                if self.is_move() && !matches!(expr.kind, ExprKind::Record(_)) {
                    value = self.compute(Op::Builtin(Builtin::Results), vec![value], expr.span);
                }
                self.act(Op::Return, vec![value], expr.span);
            }
        }
        Ok(())
    }

    /// A block's value is that of its last line.
    fn block(&mut self, stmts: &'a [Stmt], want: Want, span: Span) -> Fallible<()> {
        let outer = self.locals.len();
        self.depth += 1;
        let (last, others) =
            stmts.split_last().map_or((None, stmts), |(last, others)| (Some(last), others));
        others.iter().try_for_each(|stmt| self.stmt(stmt))?;
        match last.map(|last| (last, &last.kind)) {
            Some((_, StmtKind::Expr(expr))) => self.deliver(expr, want)?,
            Some((last, kind)) if want == Want::Nothing || may_not_finish(kind) => {
                self.stmt(last)?;
                if want != Want::Nothing {
                    self.fail(
                        "this loop ended, and there is no result after it",
                        Vec::new(),
                        last.span,
                    );
                }
            }
            None if want == Want::Nothing => {}
            _ => {
                let error = Error::rules("this ends without a result");
                let span = last.map_or(span, |last| last.span);
                return Err(error.hint("put the result on a last line of its own").at(span));
            }
        }
        self.locals.truncate(outer);
        self.depth -= 1;
        Ok(())
    }

    pub(super) fn fail(&mut self, message: &str, values: Vec<Reg>, span: Span) {
        let value = values.iter().map(|_| Piece::Value { signed: false });
        let pieces = [Piece::Text(message.into())].into_iter().chain(value);
        self.act(Op::Fail(ErrorKind::Rules, pieces.collect()), values, span);
    }

    fn when(&mut self, when: &'a When, want: Want, span: Span) -> Fallible<()> {
        let subject = when.subject.as_ref().map(|subject| self.value(subject)).transpose()?;
        let end = self.label();
        for (nth, arm) in when.arms.iter().enumerate() {
            if nth > 0 && when.arms[nth - 1].tests.is_empty() {
                let error = Error::rules("this line comes after `else`, and so is never reached");
                return Err(error.hint("make `else` the last line").at(arm.span));
            }
            let (body, next) = (self.label(), self.label());
            for (nth, test) in arm.tests.iter().enumerate() {
                let is_last = nth + 1 == arm.tests.len();
                self.matches(subject, test, !is_last, if is_last { next } else { body })?;
            }
            self.place(body);
            if !when.is_if {
                self.act(Op::Chosen(span), Vec::new(), arm.span);
            }
            self.deliver(&arm.body, want)?;
            if want != Want::Return {
                self.act(Op::Jump(end), Vec::new(), arm.span);
            }
            self.place(next);
        }
        if want != Want::Nothing && !when.arms.last().is_some_and(|arm| arm.tests.is_empty()) {
            if when.is_if {
                let error = Error::rules("this `if` gives no result when it does not hold");
                return Err(error.hint("add an `else`").at(span));
            }
            let message = if subject.is_some() {
                "no line of this `when` covers "
            } else {
                "no line of this `when` holds"
            };
            self.fail(message, subject.into_iter().collect(), span);
        }
        self.place(end);
        Ok(())
    }

    fn matches(
        &mut self,
        subject: Option<Reg>,
        test: &'a Expr,
        on: bool,
        to: Label,
    ) -> Fallible<()> {
        let Some(subject) = subject else { return self.branch(test, on, to) };
        if matches!(test.kind, ExprKind::Range(..)) {
            let inside = self.membership(subject, test, test.span)?;
            self.act(Op::Branch(on, to), vec![inside], test.span);
        } else {
            let value = self.value(test)?;
            self.act(Op::Test(Comparison::Equal, on, to), vec![subject, value], test.span);
        }
        Ok(())
    }

    fn stmt(&mut self, stmt: &'a Stmt) -> Fallible<()> {
        let span = stmt.span;
        match &stmt.kind {
            StmtKind::Let { name, mutable, value } => {
                let bound = match if *mutable { None } else { self.hand(value)? } {
                    Some(hand) => Bound::Hand(hand),
                    None if *mutable => Bound::Variable(self.fresh(value)?),
                    None => Bound::Fixed(self.fresh(value)?),
                };
                self.bind(name.text.clone(), bound);
            }
            StmtKind::Assign(targets, values) => self.assign(targets, values, span)?,
            StmtKind::Update(target, operation, value) => {
                self.update(target, *operation, value, span)?
            }
            StmtKind::For { name, source, body } => {
                self.for_each(name.as_ref(), source, span, |lowerer, _| {
                    lowerer.deliver(body, Want::Nothing)
                })?;
            }
            StmtKind::While { test, body } => {
                self.looping(Vec::new(), span, |lowerer, (_, end)| {
                    test.iter().try_for_each(|test| lowerer.branch(test, false, end))?;
                    lowerer.deliver(body, Want::Nothing)
                })?
            }
            StmtKind::Break | StmtKind::Continue => {
                let outside = || Error::rules("there is no loop around this").at(span);
                let &(head, end) = self.loops.last().ok_or_else(outside)?;
                let to = if matches!(stmt.kind, StmtKind::Break) { end } else { head };
                self.act(Op::Jump(to), Vec::new(), span);
            }
            StmtKind::Return(value) => {
                match self.inlined.last().map(|open| (open.result, open.end)) {
                    None => self.deliver(value, Want::Return)?,
                    Some((result, end)) => {
                        self.deliver(value, Want::Into(result))?;
                        self.act(Op::Jump(end), Vec::new(), span);
                    }
                }
            }
            StmtKind::Note(Template { pieces, values }) => {
                let values = self.values(values)?;
                self.act(Op::Note(pieces[..].into()), values, span);
            }
            StmtKind::Fail { kind, unless, message } => {
                let past = self.label();
                unless.iter().try_for_each(|test| self.branch(test, true, past))?;
                let values = self.values(&message.values)?;
                self.act(Op::Fail(*kind, message.pieces[..].into()), values, span);
                self.place(past);
            }
            StmtKind::Expr(expr) => self.deliver(expr, Want::Nothing)?,
        }
        Ok(())
    }

    /// The value of `expr`, in a register that nothing else writes.
    pub(super) fn fresh(&mut self, expr: &'a Expr) -> Fallible<Reg> {
        let dst = self.register();
        self.deliver(expr, Want::Into(dst)).map(|()| dst)
    }

    /// A loop over a range of whole numbers or a list. `body` gets the label of the next turn.
    pub(super) fn for_each(
        &mut self,
        name: Option<&Word>,
        source: &'a Expr,
        span: Span,
        body: impl FnOnce(&mut Self, Label) -> Fallible<()>,
    ) -> Fallible<()> {
        let (one, zero) = (self.constant(1.into()), self.constant(Val::ZERO));
        let (counter, last, list) = match &source.kind {
            ExprKind::Range(Some(from), Some(to)) if !self.is_grade(from) && !self.is_grade(to) => {
                let [from, last] = [from, to].map(|end| {
                    let value = self.value(end)?;
                    Fallible::Ok(self.compute(Op::Builtin(Builtin::Whole), vec![value], end.span))
                });
                (
                    self.compute(Op::Arithmetic(Arithmetic::Subtract), vec![from?, one], span),
                    last?,
                    None,
                )
            }
            _ => {
                let list = self.listed(source)?;
                let list = self.compute(Op::Copy, vec![list], span);
                let last = self.compute(Op::Read(Reading::Size), vec![list], source.span);
                (self.compute(Op::Copy, vec![zero], span), last, Some(list))
            }
        };
        self.looping(vec![counter, last], span, |lowerer, (head, _)| {
            let index =
                |list| lowerer.compute(Op::Builtin(Builtin::Index), vec![list, counter], span);
            let item = list.map_or(counter, index);
            if let Some(name) = name {
                lowerer.bind(name.text.clone(), Bound::Fixed(item));
            }
            body(lowerer, head)
        })
    }

    fn is_grade(&mut self, expr: &Expr) -> bool {
        let (ExprKind::Name(text), None) = (&expr.kind, self.local_of(expr)) else { return false };
        let meaning =
            self.compiler.lookup(self.module, &Word { text: text.clone(), span: expr.span });
        matches!(meaning, Ok(Some(crate::compile::scope::Meaning::Value(_))))
    }

    fn looping(
        &mut self,
        count: Vec<Reg>,
        span: Span,
        body: impl FnOnce(&mut Self, (Label, Label)) -> Fallible<()>,
    ) -> Fallible<()> {
        let (outer, (head, end)) = (self.locals.len(), (self.label(), self.label()));
        self.place(head);
        match count.first() {
            Some(&counter) => self.write(counter, Op::Loop(end), count, span),
            None => self.act(Op::Loop(end), count, span),
        }
        self.loops.push((head, end));
        body(self, (head, end))?;
        self.loops.pop();
        self.act(Op::Jump(head), Vec::new(), span);
        self.place(end);
        self.locals.truncate(outer);
        Ok(())
    }
}

/// Whether a statement can end a block that owes a result, because it may leave by another way.
fn may_not_finish(kind: &StmtKind) -> bool {
    !matches!(
        kind,
        StmtKind::Let { .. }
            | StmtKind::Assign(..)
            | StmtKind::Update(..)
            | StmtKind::Note(_)
            | StmtKind::Fail { unless: Some(_), .. }
    )
}
