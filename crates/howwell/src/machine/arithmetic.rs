//! Exact arithmetic and comparison. Small numbers stay in words; the rest go through `dashu`.

use std::cmp::Ordering;

use dashu_base::{BitTest, Gcd};
use dashu_ratio::RBig;

use super::{Machine, Shape, Val};
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::syntax::{Fallible, Fault};
use crate::{Error, Number, limits};

/// Numerator and denominator, if products of two of them are sure to fit.
#[inline]
fn small(value: Val) -> Option<(i64, i64)> {
    match value.shape() {
        Shape::Int(whole) => i32::try_from(whole).is_ok().then_some((whole, 1)),
        Shape::Fraction(top, bottom) => Some((top.into(), bottom.into())),
        _ => None,
    }
}

fn small_arithmetic(operation: Arithmetic, a: Val, b: Val) -> Option<Val> {
    let ((p, q), (r, s)) = (small(a)?, small(b)?);
    let (top, bottom) = match operation {
        Arithmetic::Add => (p * s + r * q, q * s),
        Arithmetic::Subtract => (p * s - r * q, q * s),
        Arithmetic::Multiply => (p * r, q * s),
        Arithmetic::Divide if r != 0 => (p * s * r.signum(), q * r.abs()),
        Arithmetic::Modulo if r > 0 => ((p * s).rem_euclid(r * q), q * s),
        _ => return None,
    };
    let common = top.unsigned_abs().gcd(bottom as u64);
    Val::fraction(top / common as i64, bottom as u64 / common)
}

impl Machine<'_> {
    #[inline(always)]
    pub fn arithmetic(&mut self, operation: Arithmetic, a: Val, b: Val) -> Fallible<Val> {
        let whole = a.as_int().zip(b.as_int()).and_then(|(a, b)| match operation {
            Arithmetic::Add => Val::int(a + b),
            Arithmetic::Subtract => Val::int(a - b),
            Arithmetic::Multiply => Val::int(a.checked_mul(b)?),
            _ => None,
        });
        whole.map_or_else(|| self.any_arithmetic(operation, a, b), Ok)
    }

    fn any_arithmetic(&mut self, operation: Arithmetic, a: Val, b: Val) -> Fallible<Val> {
        if let Some(result) = small_arithmetic(operation, a, b) {
            return Ok(result);
        }
        if let (Arithmetic::Add, Some(a), Some(b)) =
            (operation, self.heap.items(a), self.heap.items(b))
        {
            let joined = [a, b].concat();
            return self.list(&joined);
        }
        let (a, b) = (self.number(a)?.0, self.number(b)?.0);
        let result = match operation {
            Arithmetic::Divide | Arithmetic::Modulo if b.is_zero() => return Err(by_zero()),
            Arithmetic::Add => a + b,
            Arithmetic::Subtract => a - b,
            Arithmetic::Multiply => a * b,
            Arithmetic::Divide => a / b,
            Arithmetic::Modulo => &a - RBig::from((&a / &b).floor()) * b,
            Arithmetic::Power => power(a, &Number(b))?,
        };
        self.meter.spend(32 + result.numerator().bit_len() + result.denominator().bit_len())?;
        self.heap.computed(result)
    }

    pub fn number(&self, value: Val) -> Fallible<Number> {
        self.heap.as_number(value).ok_or_else(|| self.mismatch("a number", value))
    }

    #[inline]
    pub fn whole(&self, value: Val) -> Fallible<i64> {
        value.as_int().ok_or_else(|| self.not_whole(value))
    }

    #[cold]
    fn not_whole(&self, value: Val) -> Fault {
        match self.heap.as_number(value) {
            Some(number) if number.0.is_int() => {
                Error::limit(format!("{number} is too large to count with")).into()
            }
            Some(number) => Error::rules(format!("this needs a whole number, but got {number}"))
                .hint("round it with `floor`, `ceil` or `round`")
                .into(),
            None => self.mismatch("a whole number", value),
        }
    }

    #[inline]
    pub fn floor(&mut self, value: Val) -> Fallible<Val> {
        match value.shape() {
            Shape::Int(_) => Ok(value),
            Shape::Fraction(top, bottom) => Ok(top.div_euclid(bottom as i32).into()),
            _ => self.heap.computed(self.number(value)?.0.floor().into()),
        }
    }

    /// The order of two numbers.
    #[inline(always)]
    pub fn order(&self, a: Val, b: Val) -> Fallible<Ordering> {
        match a.as_int().zip(b.as_int()) {
            Some((a, b)) => Ok(a.cmp(&b)),
            None => self.fraction_order(a, b),
        }
    }

    fn fraction_order(&self, a: Val, b: Val) -> Fallible<Ordering> {
        match small(a).zip(small(b)) {
            Some(((p, q), (r, s))) => Ok((p * s).cmp(&(r * q))),
            None => Ok(self.number(a)?.cmp(&self.number(b)?)),
        }
    }

    /// An order over all values in which better is greater: higher numbers, better grades, yes over
    /// no, earlier outcomes, and lists by their first difference.
    pub fn merit(&self, a: Val, b: Val) -> Ordering {
        match (a.shape(), b.shape()) {
            (Shape::Int(a), Shape::Int(b)) => a.cmp(&b),
            _ if a == b => Ordering::Equal,
            (Shape::Symbol(a), Shape::Symbol(b)) => b.cmp(&a),
            (Shape::Bool(a), Shape::Bool(b)) => a.cmp(&b),
            (Shape::List(_), Shape::List(_)) | (Shape::Record(_), Shape::Record(_)) => {
                let (a, b) = (self.heap.parts(a), self.heap.parts(b));
                let differing = a.iter().zip(b).find(|(a, b)| a != b);
                differing.map_or(a.len().cmp(&b.len()), |(&a, &b)| self.merit(a, b))
            }
            _ if a.is_number() && b.is_number() => self.order(a, b).unwrap_or(Ordering::Equal),
            _ => b.sort_of().cmp(&a.sort_of()).then(a.bits().cmp(&b.bits())),
        }
    }

    #[inline(always)]
    pub fn compare(&self, comparison: Comparison, a: Val, b: Val) -> Fallible<bool> {
        Ok(match comparison {
            Comparison::Equal => a == b,
            Comparison::Unequal => a != b,
            Comparison::Less => self.order(a, b)?.is_lt(),
            Comparison::AtMost => self.order(a, b)?.is_le(),
            Comparison::Greater => self.order(a, b)?.is_gt(),
            Comparison::AtLeast => self.order(a, b)?.is_ge(),
            Comparison::Beats => self.beats(a, b)?,
            Comparison::In => self.items(b)?.contains(&a),
        })
    }

    #[inline]
    fn beats(&self, a: Val, b: Val) -> Fallible<bool> {
        match a.as_symbol().zip(b.as_symbol()) {
            Some((a, b)) => Ok(a < b),
            None => self.any_beats(a, b),
        }
    }

    fn any_beats(&self, a: Val, b: Val) -> Fallible<bool> {
        if a == Val::NONE || b == Val::NONE {
            return Err(self.mismatch("a value", Val::NONE));
        }
        if a.sort_of() != b.sort_of() {
            let (a, b) = (self.describe(a), self.describe(b));
            return Err(Error::rules(format!("{a} cannot be set against {b}")).into());
        }
        let lists =
            self.heap.items(a).into_iter().flatten().zip(self.heap.items(b).unwrap_or_default());
        match lists.into_iter().find(|&(&a, &b)| a != b || a == Val::NONE) {
            Some((&a, &b)) => self.beats(a, b),
            None => Ok(self.merit(a, b).is_gt()),
        }
    }

    /// Whether `value` is in a range of numbers or grades; `none` leaves an end open.
    pub fn within(&self, value: Val, from: Val, to: Val) -> bool {
        let is_grades = matches!(value.shape(), Shape::Symbol(_));
        let backward =
            is_grades && from != Val::NONE && to != Val::NONE && self.merit(from, to).is_gt();
        let (low, high) = if backward { (to, from) } else { (from, to) };
        let inside = |end: Val, beyond| {
            end == Val::NONE
                || (end.sort_of() == value.sort_of() && self.merit(value, end) != beyond)
        };
        inside(low, Ordering::Less) && inside(high, Ordering::Greater)
    }
}

fn by_zero() -> Fault {
    Error::rules("this divides by zero").into()
}

fn power(base: RBig, exponent: &Number) -> Fallible<RBig> {
    if !exponent.0.is_int() {
        return Err(Error::rules(format!("a power must be whole, but this is {exponent}")).into());
    }
    let bits = base.numerator().bit_len().max(base.denominator().bit_len());
    let size = exponent.to_i64().map(i64::unsigned_abs);
    let size =
        size.filter(|size| size.saturating_mul(bits as u64 - 1) <= 4 * limits::DIGITS as u64);
    let raised = base.pow(size.ok_or_else(crate::number::too_long)? as _);
    match exponent.0 < RBig::ZERO {
        true if raised.is_zero() => Err(by_zero()),
        true => Ok(RBig::ONE / raised),
        false => Ok(raised),
    }
}
