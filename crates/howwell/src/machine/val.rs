//! Values as the machine holds them: one word each, with one spelling for each value.
//!
//! So two values are equal exactly when their words are, and a state can be hashed as plain words.

use crate::program::Symbol;

/// A whole number has a low bit of 0. Anything else has a tag in its low byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Val(u64);

/// A [`Val`], unpacked. The numbers in `Big`, `List` and `Record` are places in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Int(i64),
    Fraction(i32, u32),
    Big(u32),
    List(u32),
    Record(u32),
    Symbol(Symbol),
    Table(u32),
    Bool(bool),
    None,
}

const FRACTION: u64 = 1;
const BIG: u64 = 3;
const LIST: u64 = 5;
const RECORD: u64 = 7;
const SYMBOL: u64 = 9;
const TABLE: u64 = 11;
const BOOL: u64 = 13;
const NONE: u64 = 15;

impl Val {
    pub const NONE: Self = Self::tagged(NONE, 0);
    /// Stands among a distribution's values for the tail that was left out.
    pub const REST: Self = Self::tagged(NONE, 1);
    pub const NO: Self = Self::tagged(BOOL, 0);
    pub const YES: Self = Self::tagged(BOOL, 1);
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self::tagged(2 << 8 | FRACTION, 1);

    const fn tagged(tag: u64, payload: u32) -> Self {
        Self((payload as u64) << 32 | tag)
    }

    /// `whole`, if it fits in 63 bits.
    #[inline]
    pub fn int(whole: i64) -> Option<Self> {
        whole.checked_mul(2).map(|twice| Self(twice as u64))
    }

    /// A count of things held in memory, which always fits.
    #[inline]
    pub fn count(count: usize) -> Self {
        Self((count as u64) << 1)
    }

    /// A fraction in lowest terms, if it fits.
    pub fn fraction(top: i64, bottom: u64) -> Option<Self> {
        if bottom == 1 {
            return Self::int(top);
        }
        let top = i32::try_from(top).ok().filter(|_| bottom < 1 << 24)?;
        Some(Self::tagged(bottom << 8 | FRACTION, top as u32))
    }

    pub fn big(place: u32) -> Self {
        Self::tagged(BIG, place)
    }

    pub fn list(place: u32) -> Self {
        Self::tagged(LIST, place)
    }

    pub fn record(place: u32) -> Self {
        Self::tagged(RECORD, place)
    }

    pub fn table(index: u32) -> Self {
        Self::tagged(TABLE, index)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn as_int(self) -> Option<i64> {
        (self.0 & 1 == 0).then_some(self.0 as i64 >> 1)
    }

    #[inline]
    fn payload_if(self, tag: u64) -> Option<u32> {
        (self.0 & 0xff == tag).then_some((self.0 >> 32) as u32)
    }

    #[inline]
    pub fn as_list(self) -> Option<u32> {
        self.payload_if(LIST)
    }

    #[inline]
    pub fn as_record(self) -> Option<u32> {
        self.payload_if(RECORD)
    }

    #[inline]
    pub fn as_symbol(self) -> Option<Symbol> {
        self.payload_if(SYMBOL).map(Symbol)
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.0 & 1 == 0 || self.0 & 0xff <= BIG
    }

    /// The same for any two numbers, any two lists, and so on.
    #[inline]
    pub fn sort_of(self) -> u64 {
        if self.is_number() { 0 } else { self.0 & 0xff }
    }

    #[inline]
    pub fn shape(self) -> Shape {
        let payload = (self.0 >> 32) as u32;
        match self.0 & 0xff {
            tag if tag & 1 == 0 => Shape::Int(self.0 as i64 >> 1),
            FRACTION => Shape::Fraction(payload as i32, self.0 as u32 >> 8),
            BIG => Shape::Big(payload),
            LIST => Shape::List(payload),
            RECORD => Shape::Record(payload),
            SYMBOL => Shape::Symbol(Symbol(payload)),
            TABLE => Shape::Table(payload),
            BOOL => Shape::Bool(payload == 1),
            _ => Shape::None,
        }
    }
}

impl From<bool> for Val {
    fn from(yes: bool) -> Self {
        Self::tagged(BOOL, yes.into())
    }
}

impl From<i32> for Val {
    fn from(whole: i32) -> Self {
        Self((i64::from(whole) << 1) as u64)
    }
}

impl From<Symbol> for Val {
    fn from(symbol: Symbol) -> Self {
        Self::tagged(SYMBOL, symbol.0)
    }
}
