//! Expressions.

use super::{Bound, Label, Lowerer, Want};
use crate::Error;
use crate::compile::scope::{Meaning, sorted, unique};
use crate::machine::{Builtin, Reading, Val};
use crate::program::{Op, Reg};
use crate::syntax::ast::{Arithmetic, Comparison, Each, Expr, ExprKind, Word};
use crate::syntax::{Fallible, Fault, Span};

impl<'a> Lowerer<'_, 'a> {
    /// The register that will hold the value of `expr`.
    pub(super) fn value(&mut self, expr: &'a Expr) -> Fallible<Reg> {
        self.check_size(expr.span)?;
        self.depth += 1;
        self.evaluate(expr).inspect(|_| self.depth -= 1)
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Fallible<Reg> {
        let span = expr.span;
        if let Some(hand) = self.hand(expr)? {
            return Ok(self.read_hand(hand, Reading::Sum, None, span));
        }
        let (op, args) = match &expr.kind {
            ExprKind::Number(number) => {
                let number = self.compiler.program.heap.number(number);
                return Ok(self.constant(number));
            }
            ExprKind::Text(text) => {
                let text = self.symbol(text);
                return Ok(self.constant(text.into()));
            }
            ExprKind::Bool(yes) => return Ok(self.constant((*yes).into())),
            ExprKind::None => return Ok(self.constant(Val::NONE)),
            ExprKind::Name(name) => return self.name(&Word { text: name.clone(), span }),
            ExprKind::List(items) => return self.list(items, span),
            ExprKind::Each(each) => return self.each(each, span),
            ExprKind::Field(of, name) => return self.field(of, name),
            ExprKind::Call(path, args) => return self.call(path, args, span),
            ExprKind::Dice(dice) => return self.single_die(&dice.die, span),
            ExprKind::Compare(comparison, a, b) if *comparison != Comparison::In => {
                (Op::Compare(*comparison), vec![self.value(a)?, self.value(b)?])
            }
            ExprKind::Compare(_, item, among) => {
                let item = self.value(item)?;
                return self.membership(item, among, span);
            }
            ExprKind::Record(fields) => {
                unique(fields.iter().map(|(name, _)| name))?;
                let names = fields.iter().map(|(name, _)| self.symbol(&name.text)).collect();
                (Op::Record(names), self.values(fields.iter().map(|(_, value)| value))?)
            }
            ExprKind::Range(Some(from), Some(to)) => {
                (Op::Builtin(Builtin::Range), self.values([&**from, to])?)
            }
            ExprKind::Range(..) => {
                let error = Error::rules("a range needs both its ends here");
                return Err(error
                    .hint("one end may be left open only in `when` and after `in`")
                    .at(span));
            }
            ExprKind::Index(of, keys) => {
                if !(1..=2).contains(&keys.len()) {
                    return Err(Error::rules(
                        "write `list[position]`, `table[row]` or `table[row, column]`",
                    )
                    .at(span));
                }
                let subject = self.subject(of)?;
                if let Some(die) = self.die_by_place(subject, keys, span)? {
                    return Ok(die);
                }
                let list = self.as_list(subject, of.span);
                (Op::Builtin(Builtin::Index), [vec![list], self.values(keys)?].concat())
            }
            ExprKind::Arithmetic(operation, a, b) => {
                (Op::Arithmetic(*operation), self.values([&**a, b])?)
            }
            ExprKind::Weighted(pairs) => (Op::Builtin(Builtin::Weighted), self.values(pairs)?),
            ExprKind::Not(_) | ExprKind::And(..) | ExprKind::Or(..) => return self.truth(expr),
            ExprKind::When(_) | ExprKind::Block(_) => {
                let dst = self.register();
                return self.deliver(expr, Want::Into(dst)).map(|()| dst);
            }
        };
        Ok(self.compute(op, args, span))
    }

    pub(super) fn values(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
    ) -> Fallible<Vec<Reg>> {
        exprs.into_iter().map(|expr| self.value(expr)).collect()
    }

    fn name(&mut self, name: &Word) -> Fallible<Reg> {
        if let Some(Bound::Fixed(reg) | Bound::Variable(reg) | Bound::Param(reg)) =
            self.local(&name.text)
        {
            return Ok(reg);
        }
        match self.compiler.lookup(self.module, name)? {
            Some(meaning) => self.meaning(meaning, name.span),
            None => Err(self.unknown(name)),
        }
    }

    fn meaning(&mut self, meaning: Meaning, span: Span) -> Fallible<Reg> {
        match meaning {
            Meaning::Value(value) => Ok(self.constant(value)),
            Meaning::Global(global) => {
                self.compiler.need(self.compiler.globals[global as usize])?;
                Ok(self.compute(Op::Global(global), Vec::new(), span))
            }
        }
    }

    fn unknown(&self, Word { text, span }: &Word) -> Fault {
        let scopes = || self.compiler.surroundings(self.module);
        let locals = self.locals.iter().map(|local| &local.name);
        let known = sorted(scopes().flat_map(|scope| scope.values.keys()).chain(locals));
        let hint = match (text.as_str(), crate::error::nearest(text, &known)) {
            _ if scopes().any(|scope| scope.functions.contains_key(text)) => {
                format!("to use the function, write `{text}(...)`")
            }
            ("true" | "false" | "Yes" | "No", _) => "write `yes` or `no`".into(),
            (_, Some(near)) if text.len() > 1 => format!("did you mean `{near}`?"),
            _ if text.starts_with(char::is_uppercase) => {
                format!("add it to the `grades`, or add a line `outcomes {text}`")
            }
            _ => "make it an input, or name it first with `let`".into(),
        };
        Error::rules(format!("nothing is called `{text}`")).hint(hint).at(*span)
    }

    fn field(&mut self, of: &'a Expr, name: &Word) -> Fallible<Reg> {
        if let (ExprKind::Name(alias), None) = (&of.kind, self.local_of(of))
            && let Some(used) = self.compiler.used(self.module, alias)
        {
            let values = &self.compiler.scopes[used].values;
            let meaning = values.get(&name.text).copied().ok_or_else(|| {
                let error = Error::rules(format!("`{alias}` has nothing called `{}`", name.text));
                error.suggest(&name.text, sorted(values.keys())).at(name.span)
            })?;
            return self.meaning(meaning, name.span);
        }
        if let (Some((_, check)), ExprKind::Name(role)) = (self.unrolled(of), &of.kind)
            && !self.compiler.program.inputs(check).iter().any(|input| input.name == name.text)
        {
            let error = Error::rules(format!(
                "`{role}` has not been rolled, and has no input `{}`",
                name.text
            ));
            return Err(error.hint(format!("write `roll({role}).{}`", name.text)).at(name.span));
        }
        let (of, field) = (self.value(of)?, self.symbol(&name.text));
        Ok(self.compute(Op::Field(field), vec![of], name.span))
    }

    /// A range among a list's items stands for all that it covers.
    fn list(&mut self, items: &'a [Expr], span: Span) -> Fallible<Reg> {
        let is_range = |item: &Expr| matches!(item.kind, ExprKind::Range(..));
        let mut joined = None;
        for part in items.chunk_by(|a, b| !is_range(a) && !is_range(b)) {
            let values = self.values(part)?;
            let part = if is_range(&part[0]) { values[0] } else { self.plain_list(values, span)? };
            let join =
                |before| self.compute(Op::Arithmetic(Arithmetic::Add), vec![before, part], span);
            joined = Some(joined.map_or(part, join));
        }
        joined.map_or_else(|| self.plain_list(Vec::new(), span), Ok)
    }

    fn plain_list(&mut self, items: Vec<Reg>, span: Span) -> Fallible<Reg> {
        let Some(known) = items.iter().map(|&item| self.known(item)).collect::<Option<Vec<Val>>>()
        else {
            return Ok(self.compute(Op::List, items, span));
        };
        let list = self.compiler.program.heap.list(&known).map_err(|fault| fault.at(span))?;
        Ok(self.constant(list))
    }

    fn each(&mut self, each: &'a Each, span: Span) -> Fallible<Reg> {
        let empty = self.plain_list(Vec::new(), span)?;
        let list = self.compute(Op::Copy, vec![empty], span);
        self.for_each(Some(&each.name), &each.source, span, |lowerer, next| {
            if let Some(filter) = &each.filter {
                lowerer.branch(filter, false, next)?;
            }
            let item = lowerer.value(&each.item)?;
            lowerer.write(list, Op::Builtin(Builtin::Append), vec![list, item], span);
            Ok(())
        })?;
        Ok(list)
    }

    /// Whether `item` is in a range or a list.
    pub(super) fn membership(&mut self, item: Reg, among: &'a Expr, span: Span) -> Fallible<Reg> {
        let ExprKind::Range(from, to) = &among.kind else {
            let list = self.listed(among)?;
            return Ok(self.compute(Op::Compare(Comparison::In), vec![item, list], span));
        };
        let mut args = vec![item];
        for end in [from, to] {
            args.push(match end {
                Some(end) => self.value(end)?,
                None => self.constant(Val::NONE),
            });
        }
        Ok(self.compute(Op::Builtin(Builtin::Within), args, span))
    }

    fn truth(&mut self, test: &'a Expr) -> Fallible<Reg> {
        let (no, yes, end) = (self.constant(Val::NO), self.constant(Val::YES), self.label());
        let dst = self.compute(Op::Copy, vec![no], test.span);
        self.branch(test, false, end)?;
        self.write(dst, Op::Copy, vec![yes], test.span);
        self.place(end);
        Ok(dst)
    }

    /// Jumps to `to` if `test` comes out as `on`, looking no further than it must.
    pub(super) fn branch(&mut self, test: &'a Expr, on: bool, to: Label) -> Fallible<()> {
        match &test.kind {
            ExprKind::Not(opposite) => self.branch(opposite, !on, to)?,
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let decisive = matches!(test.kind, ExprKind::Or(..));
                let past = self.label();
                self.branch(a, decisive, if decisive == on { to } else { past })?;
                self.branch(b, on, to)?;
                self.place(past);
            }
            ExprKind::Compare(comparison, a, b) if *comparison != Comparison::In => {
                let args = self.values([&**a, b])?;
                self.act(Op::Test(*comparison, on, to), args, test.span);
            }
            _ => {
                let value = self.value(test)?;
                self.act(Op::Branch(on, to), vec![value], test.span);
            }
        }
        Ok(())
    }
}
