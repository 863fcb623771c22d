//! Every name that is a value at run time: grades, outcomes, texts and the names of fields.

use rustc_hash::FxHashMap;

use crate::Name;

/// A rulebook's grades have consecutive symbols, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SymbolKind {
    Text,
    Outcome,
    /// A row of a table of grades.
    Grade {
        table: u32,
        row: u32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    all: Vec<(Name, SymbolKind)>,
    known: FxHashMap<(Name, SymbolKind), Symbol>,
}

impl Symbol {
    pub const GRADE: Self = Self(0);
    pub const SUCCESS: Self = Self(1);
    pub const MEANS: Self = Self(2);
    /// The name of a move's result when it gives just one and that is no grade.
    pub const TOTAL: Self = Self(3);
}

impl Default for Symbols {
    fn default() -> Self {
        let mut symbols = Self { all: Vec::new(), known: FxHashMap::default() };
        for name in ["grade", "success", "means", "total"] {
            symbols.text(name);
        }
        symbols
    }
}

impl Symbols {
    pub fn intern(&mut self, name: &str, kind: SymbolKind) -> Symbol {
        *self.known.entry((name.into(), kind)).or_insert_with(|| {
            self.all.push((name.into(), kind));
            Symbol(self.all.len() as u32 - 1)
        })
    }

    pub fn text(&mut self, name: &str) -> Symbol {
        self.intern(name, SymbolKind::Text)
    }

    pub fn name(&self, symbol: Symbol) -> &Name {
        &self.all[symbol.0 as usize].0
    }

    pub fn iter(&self) -> impl Iterator<Item = Symbol> {
        (0..self.all.len() as u32).map(Symbol)
    }

    #[inline]
    pub fn kind(&self, symbol: Symbol) -> SymbolKind {
        self.all[symbol.0 as usize].1
    }
}
