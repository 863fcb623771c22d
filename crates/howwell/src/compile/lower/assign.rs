//! Changing a variable, or an item or field of one.

use super::{Bound, Lowerer, Want};
use crate::Error;
use crate::machine::Builtin;
use crate::program::{Op, Reg, Symbol};
use crate::syntax::ast::{Arithmetic, Expr, ExprKind};
use crate::syntax::{Fallible, Span};

/// One step from a variable toward the part that changes. A position is worked out only once, so
/// `hits[d6] += 1` rolls one die.
#[derive(Clone, Copy)]
enum Step {
    Item(Reg),
    Field(Symbol),
}

impl<'a> Lowerer<'_, 'a> {
    /// All the values are worked out before any is stored, so `a, b = b, a` swaps them.
    pub(super) fn assign(
        &mut self,
        targets: &'a [Expr],
        values: &'a [Expr],
        span: Span,
    ) -> Fallible<()> {
        if targets.len() != values.len() {
            let message = format!("this gives {} values to {} names", values.len(), targets.len());
            return Err(Error::rules(message).at(span));
        }
        if let ([target], [value]) = (targets, values)
            && let Some(Bound::Variable(dst)) = self.local_of(target)
        {
            return self.deliver(value, Want::Into(dst));
        }
        let places: Vec<_> =
            targets.iter().map(|target| self.place_of(target)).collect::<Fallible<_>>()?;
        let values: Vec<Reg> =
            values.iter().map(|value| self.fresh(value)).collect::<Fallible<_>>()?;
        for (((variable, steps), value), target) in places.into_iter().zip(values).zip(targets) {
            self.change(variable, &steps, target.span, |_| (Op::Copy, vec![value]));
        }
        Ok(())
    }

    pub(super) fn update(
        &mut self,
        target: &'a Expr,
        operation: Arithmetic,
        value: &'a Expr,
        span: Span,
    ) -> Fallible<()> {
        let ((variable, steps), value) = (self.place_of(target)?, self.value(value)?);
        self.change(variable, &steps, span, |old| (Op::Arithmetic(operation), vec![old, value]));
        Ok(())
    }

    fn place_of(&mut self, target: &'a Expr) -> Fallible<(Reg, Vec<Step>)> {
        let (ExprKind::Index(whole, _) | ExprKind::Field(whole, _)) = &target.kind else {
            return Ok((self.variable(target)?, Vec::new()));
        };
        let (variable, mut steps) = self.place_of(whole)?;
        steps.push(match &target.kind {
            ExprKind::Field(_, name) => Step::Field(self.symbol(&name.text)),
            ExprKind::Index(_, keys) if keys.len() == 1 => Step::Item(self.fresh(&keys[0])?),
            _ => return Err(Error::rules("an item is picked by one position").at(target.span)),
        });
        Ok((variable, steps))
    }

    /// Writes over `whole` a copy of it, in which the part that `steps` lead to is what `new` makes
    /// of the old one. The old one is always read, so a misspelt field is caught and not added.
    fn change(
        &mut self,
        whole: Reg,
        steps: &[Step],
        span: Span,
        new: impl FnOnce(Reg) -> (Op, Vec<Reg>),
    ) {
        let Some((&step, further)) = steps.split_first() else {
            let (op, args) = new(whole);
            return self.write(whole, op, args, span);
        };
        let part = match step {
            Step::Item(at) => self.compute(Op::Builtin(Builtin::Index), vec![whole, at], span),
            Step::Field(name) => self.compute(Op::Field(name), vec![whole], span),
        };
        self.change(part, further, span, new);
        match step {
            Step::Item(at) => {
                self.write(whole, Op::Builtin(Builtin::Replace), vec![whole, at, part], span)
            }
            Step::Field(name) => self.write(whole, Op::With(name), vec![whole, part], span),
        }
    }

    fn variable(&self, target: &Expr) -> Fallible<Reg> {
        let ExprKind::Name(name) = &target.kind else {
            let error = Error::rules("only a variable, or an item or field of one, can be changed");
            return Err(error.hint("write `==` to compare").at(target.span));
        };
        let (problem, hint) = match self.local(name) {
            Some(Bound::Variable(reg)) => return Ok(reg),
            Some(Bound::Param(_)) => ("is an input", format!("start with `var {name} = {name}`")),
            Some(_) => ("keeps its value", "name it with `var` in place of `let`".into()),
            None => ("is not a variable here", format!("start with `var {name} = ...`")),
        };
        Err(Error::rules(format!("`{name}` {problem}, and cannot be changed"))
            .hint(hint)
            .at(target.span))
    }
}
