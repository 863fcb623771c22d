//! Exact numbers, and how people type them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, limits};

/// An exact whole number or fraction.
///
/// ```
/// # use howwell::Number;
/// for typed in ["1/2", "0.5", "½", "50%", "+.5", "５e−1"] {
///     assert_eq!(typed.parse::<Number>()?, Number::ratio(1, 2));
/// }
/// # Ok::<(), howwell::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(crate) RBig);

impl Number {
    /// `top / bottom`, where a `bottom` of 0 counts as 1.
    pub fn ratio(top: i64, bottom: u64) -> Self {
        Self(RBig::from_parts(top.into(), bottom.max(1).into()))
    }

    /// The number, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.is_int().then(|| self.0.numerator().try_into().ok())?
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// The product of two numbers.
    #[must_use]
    pub fn times(&self, other: &Self) -> Self {
        Self(&self.0 * &other.0)
    }

    /// The sum of two numbers.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        Self(&self.0 + &other.0)
    }

    /// As a percentage, such as `75%`.
    pub fn percent(&self) -> String {
        format!("{}%", self.times(&100.into()))
    }

    /// Refuses a number past [`limits::DIGITS`].
    pub(crate) fn bounded(value: RBig) -> Result<Self, Error> {
        const BITS: usize = limits::DIGITS * 10 / 3;
        if value.numerator().bit_len() > BITS || value.denominator().bit_len() > BITS {
            return Err(too_long());
        }
        Ok(Self(value))
    }
}

pub(crate) fn too_long() -> Error {
    Error::limit(format!("a number may have at most {} digits", limits::DIGITS))
}

/// The plain spelling of typed text: ASCII digits, signs and slashes, and no outer spaces.
pub(crate) fn plain(typed: &str) -> Cow<'_, str> {
    if typed.is_ascii() {
        return typed.trim().into();
    }
    let mut text = String::with_capacity(typed.len());
    for c in typed.trim().chars() {
        // Without a space, 1½ would come apart as 11/2.
        if matches!(c, '¼'..='¾' | '⅐'..='⅞') && text.ends_with(|c: char| c.is_ascii_digit())
        {
            text.push(' ');
        }
        text.extend(std::iter::once(c).nfkc().map(|c| match c {
            '−' | '‐'..='―' => '-',
            '⁄' | '∕' => '/',
            c => c,
        }));
    }
    text.into()
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        if let Ok(whole) = typed.parse::<i64>() {
            return Ok(whole.into());
        }
        if typed.len() > 4 * limits::DIGITS {
            return Err(too_long());
        }
        let text = plain(typed);
        let (text, per) = text.strip_suffix('%').map_or((&*text, 1), |text| (text, 100));
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let text = text.strip_prefix(['-', '+']).unwrap_or(text).trim();
        match unsigned(text) {
            Some(size) => Self::bounded(size? * RBig::from(sign) / RBig::from(per)),
            None => Err(Error::input(format!("`{}` is not a number", typed.trim()))),
        }
    }
}

fn digits(text: &str) -> Option<UBig> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// Reads `3`, `1/2`, `1 1/2`, `0.5` or `5e-1`.
fn unsigned(text: &str) -> Option<Result<RBig, Error>> {
    if let Some((left, bottom)) = text.split_once('/') {
        let (whole, top) = left.trim().split_once(' ').unwrap_or(("0", left));
        let bottom = digits(bottom.trim()).filter(|bottom| !bottom.is_zero())?;
        let part = RBig::from_parts(digits(top.trim())?.into(), bottom);
        return Some(Ok(part + RBig::from(digits(whole)?)));
    }
    let (decimal, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, places) = decimal.split_once('.').unwrap_or((decimal, ""));
    let figures = RBig::from(digits(&format!("{whole}{places}"))?);
    let exponent = exponent.parse::<IBig>().ok()? - places.len();
    let size = usize::try_from((&exponent).unsigned_abs()).ok();
    let Some(size) = size.filter(|&size| size <= limits::DIGITS) else {
        return Some(Err(too_long()));
    };
    let scale = RBig::from(UBig::from(10u8).pow(size));
    Some(Ok(if exponent < IBig::ZERO { figures / scale } else { figures * scale }))
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self(whole.into())
    }
}

impl fmt::Display for Number {
    /// A decimal where one is exact and short, else a fraction.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PLACES: usize = 6;
        if let Some(whole) = self.to_i64() {
            return whole.fmt(f);
        }
        let scaled = &self.0 * RBig::from(10u32.pow(PLACES as u32));
        if self.0.is_int() || !scaled.is_int() {
            return f.pad(&self.0.to_string());
        }
        let figures = format!("{:0>1$}", scaled.numerator().unsigned_abs().to_string(), PLACES + 1);
        let (whole, places) = figures.split_at(figures.len() - PLACES);
        let sign = if self.0 < RBig::ZERO { "-" } else { "" };
        f.pad(&format!("{sign}{whole}.{}", places.trim_end_matches('0')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn reads_numbers_as_people_type_them() {
        let typed =
            [("−2", -2, 1), ("– 2", -2, 1), ("１７", 17, 1), ("1½", 3, 2), ("-1 1/4", -5, 4)];
        for (text, top, bottom) in typed {
            assert_eq!(text.parse(), Ok(Number::ratio(top, bottom)), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_one_number() {
        for text in ["", ".", "1/0", "--1", "1 2", "1,5", "1_0", "e5", "0x10", "1.2.3", "1/-2"] {
            assert_eq!(text.parse::<Number>().unwrap_err().kind, ErrorKind::Input, "{text}");
        }
        assert_eq!("1e999999999".parse::<Number>().unwrap_err().kind, ErrorKind::Limit);
    }

    #[test]
    fn prints_what_it_can_read_back() {
        for text in ["0", "-3", "0.25", "-0.05", "1/3", "-22/7", "3.2", "1/128"] {
            assert_eq!(text.parse::<Number>().unwrap().to_string(), text);
        }
    }
}
