//! What each name means in each module.

use rustc_hash::{FxHashMap, FxHashSet};

use super::load::PRELUDE;
use super::{Compiler, tables};
use crate::machine::Val;
use crate::program::{FunctionId, SymbolKind};
use crate::syntax::Fallible;
use crate::syntax::ast::{Path, Rules, Word};
use crate::{Error, Name};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// A grade, an outcome or a table.
    Value(Val),
    Global(u32),
}

/// Values and functions have separate names, so `let column = column(level)` is fine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    Values,
    Functions,
}

#[derive(Default)]
pub(super) struct Scope {
    pub values: FxHashMap<Name, Meaning>,
    pub functions: FxHashMap<Name, FunctionId>,
    pub tables: Vec<u32>,
    pub grades: Option<u32>,
}

impl Scope {
    pub fn has(&self, space: Namespace, name: &Name) -> bool {
        match space {
            Namespace::Values => self.values.contains_key(name),
            Namespace::Functions => self.functions.contains_key(name),
        }
    }
}

impl<'a> Compiler<'a> {
    /// Declares a module's names. Those of a later layer replace those of an earlier one everywhere.
    pub(super) fn declare(&mut self, module: usize) -> Fallible<()> {
        let layers = &self.modules[module].layers;
        self.scopes.push(Scope::default());
        layers.iter().try_for_each(check_unique)?;

        let tables = tables::merged(layers)?;
        for (table, index) in tables.iter().zip(self.program.tables.len() as u32..) {
            let scope = &mut self.scopes[module];
            scope.tables.push(index);
            scope.values.insert(table.name.text.clone(), Meaning::Value(Val::table(index)));
            if table.name.text == "grades" {
                scope.grades = Some(index);
                self.declare_grades(module, table, index)?;
            }
        }
        for outcome in layers.iter().flat_map(|layer| &layer.outcomes) {
            let symbol = self.program.symbols.intern(&outcome.text, SymbolKind::Outcome);
            self.scopes[module]
                .values
                .entry(outcome.text.clone())
                .or_insert(Meaning::Value(symbol.into()));
        }
        for table in tables {
            let table = self.table(module, table)?;
            self.program.tables.push(table);
        }
        for (nth, layer) in layers.iter().enumerate() {
            let later = layers[nth + 1..].iter().flat_map(|layer| &layer.tables);
            let now_tables: FxHashSet<&Name> = later.map(|table| &table.name.text).collect();
            for (name, value) in &layer.constants {
                if !now_tables.contains(&name.text) {
                    let global = self.global(module, name, value);
                    self.scopes[module].values.insert(name.text.clone(), Meaning::Global(global));
                }
            }
        }
        for function in layers.iter().flat_map(|layer| &layer.functions) {
            let id = self.program.functions.len() as FunctionId;
            let original = self.scopes[module].functions.insert(function.name.text.clone(), id);
            self.function(module, function, original);
        }
        Ok(())
    }

    pub(super) fn lookup(&mut self, module: usize, name: &Word) -> Fallible<Option<Meaning>> {
        self.mentioned.insert((Namespace::Values, name.text.clone()));
        self.visible(module, name, |scope| scope.values.get(&name.text).copied())
    }

    pub(super) fn callee(&mut self, module: usize, path: &Path) -> Fallible<Option<FunctionId>> {
        self.mentioned.insert((Namespace::Functions, path.name.text.clone()));
        let find = |scope: &Scope| scope.functions.get(&path.name.text).copied();
        let Some(qualifier) = &path.module else { return self.visible(module, &path.name, find) };
        let Some(used) = self.used(module, &qualifier.text) else {
            let error = Error::rules(format!("this file does not use `{}`", qualifier.text));
            return Err(error
                .hint(format!("add a line `use {}`", qualifier.text))
                .at(qualifier.span));
        };
        let found = find(&self.scopes[used]).ok_or_else(|| {
            let error = Error::rules(format!(
                "`{}` has nothing called `{}`",
                qualifier.text, path.name.text
            ));
            error
                .suggest(&path.name.text, sorted(self.scopes[used].functions.keys()))
                .at(path.name.span)
        });
        found.map(Some)
    }

    /// The module that is called `alias` in `module`.
    pub(super) fn used(&self, module: usize, alias: &str) -> Option<usize> {
        let used = self.modules[module].uses.iter().rfind(|(known, _)| known == alias);
        used.map(|&(_, used)| used).or((alias == "dice").then_some(PRELUDE))
    }

    /// A module's own names come first, then those of the modules that it uses, then the prelude's.
    fn visible<T: PartialEq>(
        &self,
        module: usize,
        name: &Word,
        find: impl Fn(&Scope) -> Option<T>,
    ) -> Fallible<Option<T>> {
        if let Some(own) = find(&self.scopes[module]) {
            return Ok(Some(own));
        }
        let uses = self.modules[module].uses.iter();
        let mut found = uses.filter_map(|(alias, used)| Some((alias, find(&self.scopes[*used])?)));
        let Some((alias, meaning)) = found.next() else { return Ok(find(&self.scopes[PRELUDE])) };
        match found.find(|(_, other)| *other != meaning) {
            None => Ok(Some(meaning)),
            Some((other, _)) => {
                let text = &name.text;
                let error = Error::rules(format!("both `{alias}` and `{other}` have a `{text}`"));
                Err(error.hint(format!("write `{alias}.{text}` or `{other}.{text}`")).at(name.span))
            }
        }
    }

    /// Every scope that a module can see.
    pub(super) fn surroundings(&self, module: usize) -> impl Iterator<Item = &Scope> {
        let uses = self.modules[module].uses.iter().map(|&(_, used)| used);
        [module].into_iter().chain(uses).chain([PRELUDE]).map(|module| &self.scopes[module])
    }
}

pub(super) fn sorted<'a>(names: impl IntoIterator<Item = &'a Name>) -> Vec<&'a Name> {
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn values(rules: &Rules) -> impl Iterator<Item = &Word> {
    rules.tables.iter().map(|table| &table.name).chain(rules.constants.iter().map(|(name, _)| name))
}

/// The names that a layer declares and a later one can replace.
pub(super) fn names(rules: &Rules) -> impl Iterator<Item = (Namespace, &Word)> {
    let functions = rules.functions.iter().map(|function| (Namespace::Functions, &function.name));
    values(rules).map(|name| (Namespace::Values, name)).chain(functions)
}

fn check_unique(rules: &Rules) -> Fallible<()> {
    unique(values(rules).chain(&rules.outcomes))?;
    unique(rules.functions.iter().map(|function| &function.name))
}

pub(super) fn unique<'a>(names: impl IntoIterator<Item = &'a Word>) -> Fallible<()> {
    let mut seen = FxHashSet::default();
    match names.into_iter().find(|name| !seen.insert(&name.text)) {
        Some(name) => {
            Err(Error::rules(format!("there is a `{}` here already", name.text)).at(name.span))
        }
        None => Ok(()),
    }
}
