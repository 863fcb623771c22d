//! Calls: of the rule's own functions and moves, and of the built-in ones.

use super::{Bound, Lowerer};
use crate::Error;
use crate::compile::Param;
use crate::compile::scope::sorted;
use crate::machine::{Builtin, Reading, Val};
use crate::program::{self, FunctionId, Op, Reg, Symbol, Takes};
use crate::syntax::ast::{Arg, Expr, ExprKind, Path, Word};
use crate::syntax::{Fallible, Fault, Span};

/// Each built-in function, as it is written. The rule's own may take their names.
const BUILT_IN: [&str; 29] = [
    "abs(number)",
    "all(dice >= 5)",
    "any(dice >= 5)",
    "best_run(dice)",
    "best_set(dice)",
    "ceil(number)",
    "clamp(number, low, high)",
    "count(dice >= 5)",
    "floor(number)",
    "gm(\"question\")",
    "highest(dice, how_many)",
    "largest_set(dice)",
    "longest_run(dice)",
    "lowest(dice, how_many)",
    "max(a, b)",
    "min(a, b)",
    "nth_highest(dice, n)",
    "nth_lowest(dice, n)",
    "original(inputs)",
    "pairs_won(dice, other_dice)",
    "pool(2d6, d8)",
    "position(list >= 5)",
    "roll(check)",
    "round(number)",
    "sets(dice, size)",
    "size(list)",
    "sorted(dice)",
    "step(ladder, from, by)",
    "sum(dice)",
];

fn name_of(usage: &str) -> &str {
    usage.split_once('(').map_or(usage, |(name, _)| name)
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn call(&mut self, path: &Path, args: &'a [Arg], span: Span) -> Fallible<Reg> {
        match self.callee(path)? {
            Some(id) if self.should_inline(id, args) => self.inline(id, args, span),
            Some(id) => {
                let args = self.arguments(id, args, span)?;
                Ok(self.compute(Op::Call(id), args, span))
            }
            None if path.name.text == "roll" => self.roll(args, span),
            None => self.built_in(&path.name, args, span),
        }
    }

    /// The rule's own function that `path` names, if there is one.
    pub(super) fn callee(&mut self, path: &Path) -> Fallible<Option<FunctionId>> {
        let original = self.compiler.units[self.writing() as usize].original;
        let id = match self.compiler.callee(self.module, path)? {
            None if path.name.text == "original" => Some(original.ok_or_else(|| {
                let error = Error::rules(
                    "`original` is the function that this one replaces, and it replaces none",
                );
                error.at(path.name.span)
            })?),
            id => id,
        };
        id.map(|id| self.compiler.need(id).map(|()| id)).transpose()
    }

    /// Makes a function's last call of itself a loop, which the solver can solve and never unrolls.
    pub(super) fn restarts(&mut self, path: &Path, args: &'a [Arg], span: Span) -> Fallible<bool> {
        if self.is_move() || self.callee(path)? != Some(self.id) {
            return Ok(false);
        }
        let changed = self
            .arguments(self.id, args, span)?
            .into_iter()
            .zip(0..)
            .filter(|(new, old)| new != old);
        let held: Vec<_> =
            changed.map(|(new, param)| (self.compute(Op::Copy, vec![new], span), param)).collect();
        for (new, param) in held {
            self.write(param, Op::Copy, vec![new], span);
        }
        self.act(Op::Jump(self.restart.0), Vec::new(), span);
        self.restart.1 = true;
        Ok(true)
    }

    /// A register for each of the callee's parameters.
    fn arguments(&mut self, callee: FunctionId, args: &'a [Arg], span: Span) -> Fallible<Vec<Reg>> {
        self.bindings(callee, args, span, |lowerer, nth, value| {
            lowerer.argument(callee, nth, value)
        })
    }

    /// Something for each of the callee's parameters: what `given` makes of its argument, or else
    /// the register of its default. Dice among the arguments are rolled in the order written.
    pub(super) fn bindings<T: From<Reg> + Clone>(
        &mut self,
        callee: FunctionId,
        args: &'a [Arg],
        span: Span,
        lower: impl Fn(&mut Self, usize, &'a Expr) -> Fallible<T>,
    ) -> Fallible<Vec<T>> {
        let params = self.compiler.units[callee as usize].params.clone();
        let mut given = vec![None; params.len()];
        for (position, arg) in args.iter().enumerate() {
            let nth = self.slot(callee, position, arg)?;
            if given[nth].is_some() {
                let message = format!("`{}` is given twice", params[nth].name);
                return Err(Error::rules(message).at(arg.value.span));
            }
            given[nth] = Some(lower(self, nth, &arg.value)?);
        }
        let program = &self.compiler.program;
        let name = format!("`{}`", program.function(callee).name);
        let is_given: Vec<bool> = given.iter().map(Option::is_some).collect();
        let omitted = program::omitted(&name, program.inputs(callee), &is_given);
        let omitted = omitted.map_err(|error| error.at(span).blame_rules())?;
        let mut fill = |nth: usize, param: &Param| match param.default {
            _ if omitted.get(nth) == Some(&true) || param.may_be_none => {
                Ok(self.constant(Val::NONE))
            }
            Some(default) => Ok(self.compute(Op::Global(default), Vec::new(), span)),
            None => {
                let error = Error::rules(format!("{name} needs `{}`", param.name));
                Err(error.hint(usage(&name, &params)).at(span))
            }
        };
        let filled = given.into_iter().zip(&params).enumerate();
        filled
            .map(|(nth, (given, param))| given.map_or_else(|| fill(nth, param).map(T::from), Ok))
            .collect()
    }

    /// Which parameter an argument is for.
    fn slot(&self, callee: FunctionId, position: usize, arg: &Arg) -> Fallible<usize> {
        let params = &self.compiler.units[callee as usize].params;
        let name = &self.compiler.program.function(callee).name;
        match &arg.name {
            Some(Word { text, span }) => {
                params.iter().position(|param| param.name == *text).ok_or_else(|| {
                    let error = Error::rules(format!("`{name}` has no input `{text}`"));
                    error.suggest(text, params.iter().map(|param| &param.name)).at(*span)
                })
            }
            None if position < params.len() => Ok(position),
            None => {
                let error = Error::rules(format!("`{name}` takes only {} values", params.len()));
                Err(error.hint(usage(name, params)).at(arg.value.span))
            }
        }
    }

    fn argument(&mut self, callee: FunctionId, nth: usize, value: &'a Expr) -> Fallible<Reg> {
        if let Some(check) = self.compiler.units[callee as usize].params[nth].check {
            return self.unrolled_check(check, value);
        }
        let input = self.compiler.program.inputs(callee).get(nth);
        if input.is_some_and(|input| input.takes == Takes::Percent) {
            self.compiler.check_points(value)?;
        }
        let given = self.value(value)?;
        // A plain `none` stays a constant, so that the solver can see what it rules out.
        if self.compiler.program.function(callee).offer.is_none()
            || self.known(given) == Some(Val::NONE)
        {
            return Ok(given);
        }
        Ok(self.compute(Op::Admit(callee, nth as u32), vec![given], value.span))
    }

    /// The register and move of `expr`, if it names a check that was given whole.
    pub(super) fn unrolled(&self, expr: &Expr) -> Option<(Reg, FunctionId)> {
        let Some(Bound::Param(reg)) = self.local_of(expr) else { return None };
        Some((reg, self.param(reg).check?))
    }

    /// A check that is not rolled yet is a record of its inputs.
    fn unrolled_check(&mut self, check: FunctionId, value: &'a Expr) -> Fallible<Reg> {
        let span = value.span;
        if let Some((reg, _)) = self.unrolled(value).filter(|&(_, other)| other == check) {
            return Ok(reg);
        }
        let inputs: Vec<Symbol> =
            self.compiler.program.inputs(check).iter().map(|i| i.symbol).collect();
        let args = match &value.kind {
            ExprKind::Call(path, args) if self.callee(path)? == Some(check) => {
                self.arguments(check, args, span)?
            }
            _ if self.compiler.units[check as usize].takes_prior => {
                let mut args = vec![self.constant(Val::NONE); inputs.len() - 1];
                args.push(self.argument(check, inputs.len() - 1, value)?);
                args
            }
            _ => {
                let name = &self.compiler.program.function(check).name;
                return Err(Error::rules(format!("this must be written `{name}(...)`")).at(span));
            }
        };
        Ok(self.compute(Op::Record(inputs), args, span))
    }

    /// `roll(attack)`, or `roll(attack, skill: 40)` with an input changed.
    fn roll(&mut self, args: &'a [Arg], span: Span) -> Fallible<Reg> {
        let subject = args.first().filter(|arg| arg.name.is_none());
        let Some((mut inputs, check)) = subject.and_then(|arg| self.unrolled(&arg.value)) else {
            let error = Error::rules("`roll` takes an input that was declared as `NAME: check`");
            return Err(error
                .hint("dice and moves are rolled where they are written: `d6`, `check(...)`")
                .at(span));
        };
        let role = self.param(inputs).name.clone();
        for arg in &args[1..] {
            let nth = self.slot(check, usize::MAX, arg)?;
            let (name, value) = (
                self.compiler.program.inputs(check)[nth].symbol,
                self.argument(check, nth, &arg.value)?,
            );
            inputs = self.compute(Op::With(name), vec![inputs, value], span);
        }
        let role = self.symbol(&role);
        let (roller, role) = (self.roller(check), self.constant(role.into()));
        Ok(self.compute(Op::Call(roller), vec![inputs, role], span))
    }

    /// The function of a check's inputs and its role that rolls it.
    fn roller(&mut self, check: FunctionId) -> FunctionId {
        if let Some(roller) = self.compiler.units[check as usize].roller {
            return roller;
        }
        let span = self.compiler.program.function(check).span;
        let roller = self.compiler.unit(self.module, "roll", span, None);
        self.compiler.units[check as usize].roller = Some(roller);
        self.compiler.program.functions[roller as usize].rolls_input = true;
        let unit = &mut self.compiler.units[roller as usize];
        unit.params = vec![Param::default(); 2];

        let inputs: Vec<Symbol> =
            self.compiler.program.inputs(check).iter().map(|i| i.symbol).collect();
        let mut lowerer = Lowerer::new(self.compiler, roller);
        let args = inputs
            .into_iter()
            .map(|name| lowerer.compute(Op::Field(name), vec![0], span))
            .collect();
        let result = lowerer.compute(Op::Call(check), args, span);
        lowerer.act(Op::Return, vec![result], span);
        lowerer.finish();
        roller
    }

    fn built_in(&mut self, name: &Word, args: &'a [Arg], span: Span) -> Fallible<Reg> {
        let values: Vec<&Expr> = args.iter().map(|arg| &arg.value).collect();
        let builtin = match (name.text.as_str(), &values[..]) {
            _ if args.iter().any(|arg| arg.name.is_some()) => return Err(self.misused(name, span)),
            ("abs", [_]) => Builtin::Abs,
            ("floor", [_]) => Builtin::Floor,
            ("ceil", [_]) => Builtin::Ceil,
            ("round", [_]) => Builtin::Round,
            ("clamp", [_, _, _]) => Builtin::Clamp,
            ("step", [_, _, _]) => Builtin::Step,
            (extreme @ ("min" | "max"), [first, others @ ..]) if !others.is_empty() => {
                let builtin = if extreme == "min" { Builtin::Min } else { Builtin::Max };
                return others.iter().try_fold(self.value(first)?, |so_far, next| {
                    let next = self.value(next)?;
                    Ok(self.compute(Op::Builtin(builtin), vec![so_far, next], span))
                });
            }
            ("gm", [question]) => {
                let question = self.value(question)?;
                return Ok(self.compute(Op::Gm, vec![question], span));
            }
            ("position", [Expr { kind: ExprKind::Compare(test, list, against), .. }]) => {
                let args = vec![self.listed(list)?, self.value(against)?];
                return Ok(self.compute(Op::Builtin(Builtin::Position(*test)), args, span));
            }
            (text, _) => {
                return self.reading(text, &values, span)?.ok_or_else(|| self.misused(name, span));
            }
        };
        let args = self.values(values)?;
        Ok(self.compute(Op::Builtin(builtin), args, span))
    }

    /// One of the built-in functions that read dice or a list.
    fn reading(&mut self, name: &str, args: &[&'a Expr], span: Span) -> Fallible<Option<Reg>> {
        let (reading, arg) = match (name, args) {
            ("count" | "any" | "all", [test]) => return self.counting(name, test, span).map(Some),
            ("pairs_won", [dice, others]) => return self.pairs_won(dice, others, span).map(Some),
            ("sum", [_]) => (Reading::Sum, None),
            ("size", [_]) => (Reading::Size, None),
            ("sorted", [_]) => (Reading::Sorted, None),
            ("largest_set", [_]) => (Reading::LargestSet, None),
            ("best_set", [_]) => (Reading::BestSet, None),
            ("longest_run", [_]) => (Reading::LongestRun, None),
            ("best_run", [_]) => (Reading::BestRun, None),
            ("highest" | "max", [_]) => (Reading::NthHighest, Some(self.constant(1.into()))),
            ("lowest" | "min", [_]) => (Reading::NthLowest, Some(self.constant(1.into()))),
            (_, [dice, amount]) => {
                let reading = match name {
                    "highest" => Reading::SumHighest,
                    "lowest" => Reading::SumLowest,
                    "nth_highest" => Reading::NthHighest,
                    "nth_lowest" => Reading::NthLowest,
                    "sets" => Reading::Sets,
                    _ => return Ok(None),
                };
                let (subject, amount) = self.subject_and(dice, amount)?;
                return Ok(Some(self.read(subject, reading, Some(amount), span)));
            }
            _ => return Ok(None),
        };
        let subject = self.subject(args[0])?;
        Ok(Some(self.read(subject, reading, arg, span)))
    }

    fn misused(&self, Word { text, span }: &Word, call: Span) -> Fault {
        if let Some(usage) = BUILT_IN.iter().find(|usage| name_of(usage) == text) {
            let error = Error::rules(format!("`{text}` does not take these values"));
            return error.hint(format!("it is written `{usage}`")).at(call);
        }
        let own = sorted(
            self.compiler.surroundings(self.module).flat_map(|scope| scope.functions.keys()),
        );
        let known: Vec<&str> =
            own.iter().map(|name| name.as_str()).chain(BUILT_IN.map(name_of)).collect();
        let hint = crate::error::nearest(text, &known).map_or_else(
            || "define it with `fn` or `move`, or `use` the rulebook that has it".into(),
            |near| format!("did you mean `{near}`?"),
        );
        Error::rules(format!("there is no function or move called `{text}`")).hint(hint).at(*span)
    }
}

fn usage(name: &str, params: &[Param]) -> String {
    let params: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
    format!("it is written `{}({})`", name.trim_matches('`'), params.join(", "))
}
