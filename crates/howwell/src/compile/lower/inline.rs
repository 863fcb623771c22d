//! Calls that are given several dice. The function is written out in place, so that whatever it
//! reads from them joins their pool, as if the caller had read it.

use super::{Bound, Label, Lowerer, Want};
use crate::program::{FunctionId, Reg};
use crate::syntax::ast::{Arg, Expr};
use crate::syntax::{Fallible, Span};

/// A call deeper in an expression than this is made as usual, which bounds the compiler's stack.
const DEEPEST: usize = 32;

/// A function that is being written out.
pub(super) struct Inlined {
    function: FunctionId,
    /// What `return` writes, and where it goes.
    pub result: Reg,
    pub end: Label,
}

impl From<Reg> for Bound {
    fn from(reg: Reg) -> Self {
        Self::Fixed(reg)
    }
}

impl<'a> Lowerer<'_, 'a> {
    /// The function whose text is being lowered.
    pub(super) fn writing(&self) -> FunctionId {
        self.inlined.last().map_or(self.id, |inlined| inlined.function)
    }

    pub(super) fn should_inline(&mut self, callee: FunctionId, args: &[Arg]) -> bool {
        let is_open = callee == self.id || self.inlined.iter().any(|open| open.function == callee);
        let takes_check =
            self.compiler.units[callee as usize].params.iter().any(|param| param.check.is_some());
        let is_move = self.compiler.program.function(callee).offer.is_some();
        !(is_open || takes_check || is_move || self.depth > DEEPEST)
            && args.iter().any(|arg| self.is_hand(&arg.value))
    }

    pub(super) fn inline(
        &mut self,
        function: FunctionId,
        args: &'a [Arg],
        span: Span,
    ) -> Fallible<Reg> {
        let bounds =
            self.bindings(function, args, span, |lowerer, _, value| lowerer.passed(value))?;
        let (result, end) = (self.register(), self.label());
        let unit = self.compiler.units[function as usize].clone();

        let module = std::mem::replace(&mut self.module, unit.module);
        let outer = (std::mem::take(&mut self.locals), std::mem::take(&mut self.loops));
        unit.params.into_iter().zip(bounds).for_each(|(param, bound)| self.bind(param.name, bound));
        self.inlined.push(Inlined { function, result, end });
        unit.body.into_iter().try_for_each(|body| self.deliver(body, Want::Into(result)))?;
        self.inlined.pop();
        (self.module, (self.locals, self.loops)) = (module, outer);

        self.place(end);
        Ok(result)
    }

    fn passed(&mut self, value: &'a Expr) -> Fallible<Bound> {
        Ok(match self.hand(value)? {
            Some(hand) => Bound::Hand(hand),
            None if matches!(self.local_of(value), Some(Bound::Variable(_))) => {
                self.fresh(value)?.into()
            }
            None => self.value(value)?.into(),
        })
    }
}
