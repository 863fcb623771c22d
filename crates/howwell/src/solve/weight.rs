//! What a chance is made of: a weight over a total that many weights share.
//!
//! The solver only adds, multiplies and divides evenly. So floats never cancel and small chances
//! stay accurate, and big integers need a gcd only when totals meet.

use dashu_base::{BitTest, DivRem, Gcd};
use dashu_int::UBig;
use dashu_ratio::{RBig, Relaxed};

use crate::machine::Val;

/// The default is zero.
pub(crate) trait Weight: Clone + Default + PartialEq + From<u32> + 'static {
    const EXACT: bool;

    fn is_zero(&self) -> bool;

    fn is_one(&self) -> bool;

    fn add(&mut self, other: &Self);

    fn times(&self, other: &Self) -> Self;

    fn scale(&mut self, by: &Self);

    fn add_product(&mut self, a: &Self, b: &Self);

    /// The quotient by something that divides this evenly.
    fn over(&self, divisor: &Self) -> Self;

    /// The least that this must be multiplied by for `divisor` to divide it evenly.
    fn shortfall(&self, divisor: &Self) -> Self;

    /// Takes out any common factor. For floats that is the whole total, which leaves 1.
    fn reduce(weights: &mut [Self], total: &mut Self);

    /// Its size in machine words.
    fn words(&self) -> usize;

    fn chance(&self, total: &Self) -> f64;

    fn fraction(&self, total: &Self) -> Option<RBig>;

    /// Roughly the steps that multiplying by `other` takes.
    #[inline]
    fn cost(&self, other: &Self) -> usize {
        if Self::EXACT { 8 + self.words() * other.words().min(64) / 4 } else { 1 }
    }

    fn sum<'a>(weights: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        weights.into_iter().for_each(|weight| sum.add(weight));
        sum
    }
}

impl Weight for f64 {
    const EXACT: bool = false;

    #[inline]
    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    #[inline]
    fn is_one(&self) -> bool {
        *self == 1.0
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn scale(&mut self, by: &Self) {
        *self *= by;
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    #[inline]
    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    #[inline]
    fn shortfall(&self, _: &Self) -> Self {
        1.0
    }

    fn reduce(weights: &mut [Self], total: &mut Self) {
        if *total != 1.0 && *total > 0.0 {
            weights.iter_mut().for_each(|weight| *weight /= *total);
        }
        *total = 1.0;
    }

    #[inline]
    fn words(&self) -> usize {
        1
    }

    fn chance(&self, total: &Self) -> f64 {
        self / total
    }

    fn fraction(&self, _: &Self) -> Option<RBig> {
        None
    }
}

impl Weight for UBig {
    const EXACT: bool = true;

    #[inline]
    fn is_zero(&self) -> bool {
        UBig::is_zero(self)
    }

    #[inline]
    fn is_one(&self) -> bool {
        UBig::is_one(self)
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn scale(&mut self, by: &Self) {
        *self *= by;
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    #[inline]
    fn over(&self, divisor: &Self) -> Self {
        if self == divisor { UBig::ONE } else { self / divisor }
    }

    #[inline]
    fn shortfall(&self, divisor: &Self) -> Self {
        if self == divisor || divisor.is_one() { UBig::ONE } else { divisor / self.gcd(divisor) }
    }

    fn reduce(weights: &mut [Self], total: &mut Self) {
        // The first gcd is nearly always the whole factor, so each division is also its test.
        let Some(first) = weights.iter().find(|weight| !weight.is_zero()) else { return };
        let mut common = first.gcd(&*total);
        for at in 0..weights.len() {
            if common.is_one() {
                return;
            }
            let (quotient, remainder) = (&weights[at]).div_rem(&common);
            if remainder.is_zero() {
                weights[at] = quotient;
                continue;
            }
            let smaller = remainder.gcd(&common);
            let excess = std::mem::replace(&mut common, smaller) / &common;
            weights[..at].iter_mut().for_each(|weight| *weight *= &excess);
            weights[at] /= &common;
        }
        *total /= common;
    }

    #[inline]
    fn words(&self) -> usize {
        3 + self.bit_len() / 64
    }

    fn chance(&self, total: &Self) -> f64 {
        match (u32::try_from(self), u32::try_from(total)) {
            (Ok(weight), Ok(total)) => f64::from(weight) / f64::from(total),
            _ => Relaxed::from_parts(self.clone().into(), total.clone()).to_f64().value(),
        }
    }

    fn fraction(&self, total: &Self) -> Option<RBig> {
        Some(RBig::from_parts(self.clone().into(), total.clone()))
    }
}

/// The chance of each value. [`Val::REST`] among them is a tail that was left out.
#[derive(Clone, Debug)]
pub(crate) struct Chances<W> {
    pub values: Vec<Val>,
    pub weights: Vec<W>,
    pub total: W,
}

impl<W: Weight> Chances<W> {
    pub fn new(values: Vec<Val>, mut weights: Vec<W>, mut total: W) -> Self {
        W::reduce(&mut weights, &mut total);
        Self { values, weights, total }
    }

    pub fn certain(value: Val) -> Self {
        Self { values: vec![value], weights: vec![1.into()], total: 1.into() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Val, &W)> {
        self.values.iter().copied().zip(&self.weights)
    }

    /// The chance that was left out, if any was.
    pub fn rest(&self) -> Option<f64> {
        self.iter().find(|(value, _)| *value == Val::REST).map(|(_, w)| w.chance(&self.total))
    }

    /// If there is a tail anyway, the values that are far less likely still join it.
    pub fn without_dust(mut self) -> Self {
        const DUST: f64 = super::NEGLIGIBLE * 1e-9;
        if !self.values.contains(&Val::REST) {
            return self;
        }
        let all = self.values.drain(..).zip(self.weights.drain(..));
        let (dust, kept): (Vec<_>, Vec<_>) = all
            .partition(|(value, weight)| *value == Val::REST || weight.chance(&self.total) < DUST);
        let rest = W::sum(dust.iter().map(|(_, weight)| weight));
        (self.values, self.weights) = kept.into_iter().chain([(Val::REST, rest)]).unzip();
        self
    }

    pub fn bytes(&self) -> usize {
        128 + 8 * self.values.len() * (1 + self.total.words())
    }
}
