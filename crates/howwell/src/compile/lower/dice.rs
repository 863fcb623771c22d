//! Dice, and what is read from them.
//!
//! A named pool is not a value. Each thing that the rule goes on to read from it is added to the one
//! instruction that rolls it, so the solver can find all those readings together, face by face.

use std::sync::Arc;

use super::{Bound, Lowerer};
use crate::Error;
use crate::compile::Param;
use crate::machine::{Reading, Val};
use crate::program::{Group, Hand, Instr, Op, Pool, PoolDie, Reg};
use crate::syntax::ast::{Arithmetic, Comparison, Dice, Die, Expr, ExprKind};
use crate::syntax::{Fallible, Span};

/// What a reading reads.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Hand(usize),
    List(Reg),
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn single_die(&mut self, die: &'a Die, span: Span) -> Fallible<Reg> {
        match die {
            Die::Rolled(expr) => self.value(expr),
            Die::Faces(faces) => {
                let faces = self.value(faces)?;
                Ok(self.compute(Op::Die, vec![faces], span))
            }
        }
    }

    /// Whether `expr` names or rolls several dice.
    pub(super) fn is_hand(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => matches!(self.local(name), Some(Bound::Hand(_))),
            ExprKind::Dice(dice) => dice.count.is_some() || dice.keep.is_some(),
            ExprKind::Call(path, _) => {
                path.name.text == "pool" && matches!(self.callee(path), Ok(None))
            }
            _ => false,
        }
    }

    /// The hand that `expr` names or rolls, if it is several dice.
    pub(super) fn hand(&mut self, expr: &'a Expr) -> Fallible<Option<usize>> {
        let parts = match (self.local_of(expr), &expr.kind) {
            _ if !self.is_hand(expr) => return Ok(None),
            (Some(Bound::Hand(hand)), _) => return Ok(Some(hand)),
            (_, ExprKind::Call(_, args)) => args.iter().map(|arg| &arg.value).collect(),
            _ => vec![expr],
        };
        self.roll_hand(&parts, expr.span).map(Some)
    }

    fn roll_hand(&mut self, parts: &[&'a Expr], span: Span) -> Fallible<usize> {
        let (mut hand, mut args) = (Hand::default(), Vec::new());
        for &part in parts {
            let dice = if let ExprKind::Dice(dice) = &part.kind { Some(&**dice) } else { None };
            let count = dice.and_then(|dice| dice.count.as_ref()).map(|count| self.value(count));
            args.push(count.unwrap_or_else(|| Ok(self.constant(1.into())))?);
            let count = args.len() - 1;
            let die = match dice.map(|dice| &dice.die) {
                Some(Die::Faces(faces)) => {
                    args.push(self.value(faces)?);
                    PoolDie::Faces(count + 1)
                }
                Some(Die::Rolled(each)) => self.rolled_die(each, &mut args)?,
                None => self.rolled_die(part, &mut args)?,
            };
            hand.groups.push(Group { count, die });
            if let Some(Dice { keep: Some((keep, amount)), .. }) = dice {
                if parts.len() > 1 {
                    let error = Error::rules("one part of a mixed pool cannot keep or drop dice");
                    return Err(error
                        .hint("read the whole pool with `highest(pool(...), 3)`")
                        .at(part.span));
                }
                args.push(self.value(amount)?);
                hand.keep = Some((*keep, args.len() - 1));
            }
        }
        let pool = self.compute(
            Op::Pool(Arc::new(Pool { hands: vec![hand], reads: Vec::new() })),
            args,
            span,
        );
        self.hands.push((pool, 0));
        Ok(self.hands.len() - 1)
    }

    /// Makes `each` a function of the names around it, to be called once for every die.
    fn rolled_die(&mut self, each: &'a Expr, args: &mut Vec<Reg>) -> Fallible<PoolDie> {
        let (first, mut params) = (args.len(), Vec::new());
        let text = self.compiler.written(each.span);
        let mentioned: Vec<_> =
            self.locals.iter().filter(|local| text.contains(&*local.name)).cloned().collect();
        for local in mentioned {
            let mut param = Param { name: local.name, ..Param::default() };
            args.push(match local.bound {
                Bound::Fixed(reg) | Bound::Variable(reg) => reg,
                Bound::Param(reg) => {
                    param.check = self.param(reg).check;
                    reg
                }
                Bound::Hand(hand) => self.read_hand(hand, Reading::Sum, None, each.span),
            });
            params.push(param);
        }
        let id = self.compiler.unit(self.module, "die", each.span, Some(each));
        self.compiler.units[id as usize].params = params;
        self.compiler.need(id)?;
        Ok(PoolDie::Call(id, first..args.len()))
    }

    pub(super) fn subject(&mut self, expr: &'a Expr) -> Fallible<Subject> {
        Ok(match self.hand(expr)? {
            Some(hand) => Subject::Hand(hand),
            None if matches!(expr.kind, ExprKind::Dice(_)) => {
                Subject::Hand(self.roll_hand(&[expr], expr.span)?)
            }
            None => Subject::List(self.value(expr)?),
        })
    }

    /// The value of `expr` where a list is wanted: dice are their faces, highest first.
    pub(super) fn listed(&mut self, expr: &'a Expr) -> Fallible<Reg> {
        self.subject(expr).map(|subject| self.as_list(subject, expr.span))
    }

    pub(super) fn as_list(&mut self, subject: Subject, span: Span) -> Reg {
        match subject {
            Subject::List(list) => list,
            Subject::Hand(hand) => self.read_hand(hand, Reading::Sorted, None, span),
        }
    }

    /// `dice[2]` is a reading like any other, so the dice need not be listed for it.
    pub(super) fn die_by_place(
        &mut self,
        subject: Subject,
        keys: &'a [Expr],
        span: Span,
    ) -> Fallible<Option<Reg>> {
        let (Subject::Hand(hand), [key @ Expr { kind: ExprKind::Number(place), .. }]) =
            (subject, keys)
        else {
            return Ok(None);
        };
        if place.to_i64().is_none_or(|place| place < 1) {
            return Ok(None);
        }
        let (place, is_there) = (self.value(key)?, self.label());
        let size = self.read_hand(hand, Reading::Size, None, span);
        self.act(Op::Test(Comparison::AtMost, true, is_there), vec![place, size], span);
        self.fail("there are too few dice to have an item ", vec![place], span);
        self.place(is_there);
        Ok(Some(self.read_hand(hand, Reading::NthHighest, Some(place), span)))
    }

    /// A reading's subject and argument. Dice can be read as they are rolled only if the argument is
    /// known by then; otherwise they are kept as a list until it is.
    pub(super) fn subject_and(
        &mut self,
        subject: &'a Expr,
        arg: &'a Expr,
    ) -> Fallible<(Subject, Reg)> {
        let (is_named, subject) = (self.local_of(subject).is_some(), self.subject(subject)?);
        let start = self.code.instrs.len();

        match subject {
            Subject::Hand(hand) if self.is_known_by(arg, self.hands[hand].0, is_named) => {
                let (pool_at, arg) = (self.pool_at(hand), self.value(arg)?);
                let moved = self.code.instrs.len() - start;
                self.code.instrs[pool_at..].rotate_right(moved);
                Ok((subject, arg))
            }
            _ => Ok((Subject::List(self.as_list(subject, arg.span)), self.value(arg)?)),
        }
    }

    /// Whether `expr` could safely be worked out just before the dice in `pool` were rolled.
    fn is_known_by(&self, expr: &Expr, pool: Reg, is_named: bool) -> bool {
        let known = |expr: &Expr| self.is_known_by(expr, pool, is_named);
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Bool(_) | ExprKind::None => true,
            ExprKind::List(items) => items.iter().all(known),
            ExprKind::Range(Some(a), Some(b)) => known(a) && known(b),
            ExprKind::Arithmetic(
                Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply,
                a,
                b,
            ) => {
                known(a) && known(b) && !(is_named && (self.may_be_none(a) || self.may_be_none(b)))
            }
            // Dice written in place are rolled right here, so nothing can change or fail in between.
            ExprKind::Arithmetic(_, a, b) => !is_named && known(a) && known(b),
            ExprKind::Field(of, _) => !is_named && known(of),
            ExprKind::Name(name) => match self.local(name) {
                None | Some(Bound::Param(_)) => true,
                Some(Bound::Fixed(reg)) => reg < pool || self.known(reg).is_some(),
                Some(Bound::Variable(_)) => !is_named,
                Some(Bound::Hand(_)) => false,
            },
            _ => false,
        }
    }

    fn may_be_none(&self, expr: &Expr) -> bool {
        matches!(self.local_of(expr), Some(Bound::Param(reg)) if self.param(reg).may_be_none)
    }

    pub(super) fn read(
        &mut self,
        subject: Subject,
        reading: Reading,
        arg: Option<Reg>,
        span: Span,
    ) -> Reg {
        match subject {
            Subject::Hand(hand) => self.read_hand(hand, reading, arg, span),
            Subject::List(list) => {
                self.compute(Op::Read(reading), [list].into_iter().chain(arg).collect(), span)
            }
        }
    }

    pub(super) fn read_hand(
        &mut self,
        hand: usize,
        reading: Reading,
        arg: Option<Reg>,
        span: Span,
    ) -> Reg {
        let (pool_at, (pool_reg, hand)) = (self.pool_at(hand), self.hands[hand]);
        let nth = self.code.instrs[pool_at].add_read(hand, reading, arg);
        self.compute(Op::Item(nth), vec![pool_reg], span)
    }

    fn pool_at(&self, hand: usize) -> usize {
        let rolls = |instr: &Instr| instr.dst == Some(self.hands[hand].0);
        self.code.instrs.iter().rposition(rolls).expect("a hand is rolled before it is read")
    }

    /// `count`, `any` or `all`, of a comparison or of a list of yes and no.
    pub(super) fn counting(&mut self, name: &str, test: &'a Expr, span: Span) -> Fallible<Reg> {
        let (comparison, (subject, against)) = match &test.kind {
            ExprKind::Compare(comparison, dice, against) => {
                (*comparison, self.subject_and(dice, against)?)
            }
            _ if name == "count" => {
                let error = Error::rules("`count` takes a comparison, such as `count(dice >= 5)`");
                return Err(error.hint("`size(dice)` is how many there are in all").at(test.span));
            }
            _ => (Comparison::Equal, (self.subject(test)?, self.constant(Val::YES))),
        };
        let count = self.read(subject, Reading::Count(comparison), Some(against), span);
        let needed = match name {
            "any" => self.constant(1.into()),
            "all" => self.read(subject, Reading::Size, None, span),
            _ => return Ok(count),
        };
        Ok(self.compute(Op::Compare(Comparison::AtLeast), vec![count, needed], span))
    }

    pub(super) fn pairs_won(
        &mut self,
        ours: &'a Expr,
        theirs: &'a Expr,
        span: Span,
    ) -> Fallible<Reg> {
        let (ours, theirs) = (self.subject(ours)?, self.subject(theirs)?);
        if let (Subject::Hand(a), Subject::Hand(b)) = (ours, theirs)
            && a != b
            && self.join(a.min(b), a.max(b))
        {
            return Ok(self.read_hand(a, Reading::PairsWon, None, span));
        }
        let (ours, theirs) = (self.as_list(ours, span), self.as_list(theirs, span));
        Ok(self.compute(Op::Read(Reading::PairsWon), vec![ours, theirs], span))
    }

    /// Rolls two hands in one instruction, if nothing has happened between them that would notice.
    fn join(&mut self, first: usize, second: usize) -> bool {
        let (first_at, second_at) = (self.pool_at(first), self.pool_at(second));
        if first_at >= second_at {
            return first_at == second_at;
        }
        let instrs = &mut self.code.instrs;
        let is_aside = |instr: &Instr| {
            matches!(instr.op, Op::Arithmetic(_) | Op::Global(_) | Op::Builtin(_))
                && instr.dst.is_some_and(|dst| !instrs[first_at].args.contains(&dst))
        };
        let is_lone = |at: usize| matches!(&instrs[at].op, Op::Pool(pool) if pool.hands.len() == 1);
        let is_unread = matches!(&instrs[second_at].op, Op::Pool(pool) if pool.reads.is_empty());
        if !(instrs[first_at + 1..second_at].iter().all(is_aside)
            && is_lone(first_at)
            && is_lone(second_at)
            && is_unread)
        {
            return false;
        }
        let mut joined = instrs.remove(first_at);
        let ((pool, args), (other, other_args)) =
            (joined.pool_mut(), instrs[second_at - 1].pool_mut());
        pool.hands.extend(other.hands.drain(..).map(|hand| hand.shifted(args.len())));
        args.append(other_args);
        instrs[second_at - 1] = joined;
        self.hands[second] = (self.hands[first].0, 1);
        true
    }
}

impl Hand {
    /// The same hand, with its arguments `by` places further on.
    fn shifted(mut self, by: usize) -> Self {
        for group in &mut self.groups {
            group.count += by;
            group.die = match &group.die {
                PoolDie::Faces(at) => PoolDie::Faces(at + by),
                PoolDie::Call(id, args) => PoolDie::Call(*id, args.start + by..args.end + by),
            };
        }
        self.keep = self.keep.map(|(keep, at)| (keep, at + by));
        self
    }
}
