//! What does not fit in a word: lists, records and large numbers, each stored once.

use dashu_base::BitTest;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::{Interner, Shape, Val};
use crate::syntax::Fallible;
use crate::{Error, Number, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    runs: Interner,
    extents: Vec<Extent>,
    numbers: Vec<Number>,
    places: FxHashMap<Number, u32>,
    number_bytes: usize,
}

/// How deep a list or record goes, and how many values it holds at every depth.
#[derive(Clone, Copy, Debug)]
struct Extent {
    depth: u32,
    size: u32,
}

impl Heap {
    pub fn bytes(&self) -> usize {
        self.runs.bytes() + 8 * self.extents.len() + self.number_bytes
    }

    #[inline]
    pub fn list(&mut self, items: &[Val]) -> Fallible<Val> {
        self.run(items).map(Val::list)
    }

    /// Lists can share their parts, so a few steps could make one that is vast once written out.
    #[inline]
    fn run(&mut self, parts: &[Val]) -> Fallible<u32> {
        let place = self.runs.intern(parts);
        if place as usize == self.extents.len() {
            self.measure(parts)?;
        }
        Ok(place)
    }

    fn measure(&mut self, parts: &[Val]) -> Fallible<()> {
        let Extent { depth, size } = *self.extents.push_mut(self.extent_of(parts));
        if depth as usize > limits::NESTING {
            return Err(
                Error::limit(format!("lists may nest at most {} deep", limits::NESTING)).into()
            );
        }
        Self::allow_list(size as usize)
    }

    fn extent_of(&self, parts: &[Val]) -> Extent {
        let inner = parts.iter().filter_map(|part| match part.shape() {
            Shape::List(place) | Shape::Record(place) => Some(self.extents[place as usize]),
            _ => None,
        });
        inner.fold(Extent { depth: 1, size: parts.len() as u32 }, |all, inner| Extent {
            depth: all.depth.max(inner.depth + 1),
            size: all.size.saturating_add(inner.size),
        })
    }

    /// Whether a value is larger than any that a game keeps track of for long.
    pub fn is_bulky(&self, value: Val) -> bool {
        let Extent { depth, size } = self.extent_of(&[value]);
        matches!(value.shape(), Shape::Big(_)) || depth > 16 || size > 256
    }

    pub fn allow_list(length: usize) -> Fallible<()> {
        if length > limits::LIST {
            return Err(
                Error::limit(format!("a list may hold at most {} items", limits::LIST)).into()
            );
        }
        Ok(())
    }

    /// A record of these names and values. They are sorted, so that their order makes no difference.
    pub fn record(&mut self, fields: &mut [[Val; 2]]) -> Fallible<Val> {
        fields.sort_unstable_by_key(|[name, _]| name.bits());
        self.run(fields.as_flattened()).map(Val::record)
    }

    #[inline]
    pub fn items(&self, list: Val) -> Option<&[Val]> {
        list.as_list().map(|place| self.runs.get(place))
    }

    /// What a list or record is made of; nothing for any other value.
    pub fn parts(&self, value: Val) -> &[Val] {
        match value.shape() {
            Shape::List(place) | Shape::Record(place) => self.runs.get(place),
            _ => &[],
        }
    }

    /// Each name and value.
    #[inline]
    pub fn fields(&self, record: Val) -> Option<&[[Val; 2]]> {
        record.as_record().map(|place| self.runs.get(place).as_chunks().0)
    }

    pub fn number(&mut self, number: &Number) -> Val {
        let (top, bottom) = (number.0.numerator(), number.0.denominator());
        let small = || Val::fraction(top.try_into().ok()?, bottom.try_into().ok()?);
        small().unwrap_or_else(|| {
            Val::big(*self.places.entry(number.clone()).or_insert_with(|| {
                self.number_bytes += 128 + (top.bit_len() + bottom.bit_len()) / 4;
                self.numbers.push(number.clone());
                self.numbers.len() as u32 - 1
            }))
        })
    }

    /// The result of arithmetic, which may have outgrown the limit.
    pub fn computed(&mut self, result: RBig) -> Fallible<Val> {
        Ok(self.number(&Number::bounded(result)?))
    }

    pub fn as_number(&self, value: Val) -> Option<Number> {
        match value.shape() {
            Shape::Int(whole) => Some(whole.into()),
            Shape::Fraction(top, bottom) => Some(Number::ratio(top.into(), bottom.into())),
            Shape::Big(place) => Some(self.numbers[place as usize].clone()),
            _ => None,
        }
    }
}
