//! What the program's own file says of itself: its title, stakes, disguise, moves and examples.

use super::scope::{Meaning, sorted};
use super::{Compiler, stem};
use crate::machine::Val;
use crate::program::{Expectation, Key, Measure, Symbol, SymbolKind};
use crate::syntax::Fallible;
use crate::syntax::ast::{self, Rules, Word};
use crate::{Error, Name};

impl<'a> Compiler<'a> {
    pub(super) fn book(&mut self, root: usize) -> Fallible<()> {
        let layers = &self.modules[root].layers;
        let own = &layers[layers.len() - 1];
        let last =
            |part: fn(&Rules) -> &Option<Name>| layers.iter().rev().find_map(|l| part(l).clone());
        let book = &mut self.program.book;
        book.name = stem(&self.program.files[0].path).into();
        book.title = own.title.clone().unwrap_or_else(|| match last(|layer| &layer.title) {
            Some(base) => format!("{base} ({})", book.name).into(),
            None => book.name.clone(),
        });
        book.about = last(|layer| &layer.about).unwrap_or_default();
        book.credit = last(|layer| &layer.credit).unwrap_or_default();
        book.rulings = layers.iter().flat_map(|layer| layer.rulings.clone()).collect();
        book.allowances = layers.iter().flat_map(|layer| layer.allowances.clone()).collect();
        (book.grades, book.tables) = (self.scopes[root].grades, self.scopes[root].tables.clone());
        let outcomes = layers.iter().flat_map(|layer| &layer.outcomes);
        book.outcomes =
            outcomes.map(|o| self.program.symbols.intern(&o.text, SymbolKind::Outcome)).collect();

        for measure in layers.iter().flat_map(|layer| &layer.measures) {
            self.measure(measure)?;
        }
        if let Some(disguise) = layers.iter().rev().find_map(|layer| layer.disguise.as_ref()) {
            self.program.book.disguise = Some(self.own_grade(disguise)?);
        }
        if let Some((spend, closing)) = layers.iter().rev().find_map(|layer| layer.retries.as_ref())
        {
            let closing = closing.as_ref().map(|grade| self.own_grade(grade)).transpose()?;
            self.program.book.retries = Some((self.stake(spend)?, closing));
        }
        self.definitions(root)?;
        // Inherited examples are left out: a variant changes what they expect.
        own.expectations.iter().try_for_each(|expectation| self.expectation(root, expectation))
    }

    /// Asks for every function and constant in force, and lists the moves, `check` first.
    fn definitions(&mut self, root: usize) -> Fallible<()> {
        let layers = &self.modules[root].layers;
        for function in layers.iter().flat_map(|layer| &layer.functions) {
            let id = self.scopes[root].functions[&function.name.text];
            self.need(id)?;
            if let Some(stake) = &function.read_for {
                self.stake(stake)?;
            }
            let is_move = self.program.function(id).offer.is_some();
            let moves = &mut self.program.book.moves;
            if is_move && !moves.contains(&id) {
                moves.insert(if function.name.text == "check" { 0 } else { moves.len() }, id);
            }
        }
        for (name, _) in layers.iter().flat_map(|layer| &layer.constants) {
            if let Meaning::Global(global) = self.scopes[root].values[&name.text] {
                self.need(self.globals[global as usize])?;
            }
        }
        Ok(())
    }

    fn measure(&mut self, declared: &ast::Measure) -> Fallible<()> {
        let Word { text, span } = &declared.name;
        let name = self.program.symbols.text(text);
        let program = &self.program;
        let grades = program.book.grades.map(|grades| &program.tables[grades as usize]);
        let column = grades
            .and_then(|grades| grades.columns.iter().position(|&key| key == Key::Is(name.into())));
        let (Some(grades), Some(column)) = (grades, column.filter(|_| name > Symbol::MEANS)) else {
            let error = Error::rules(format!("the grades have no column `{text}` to read"));
            return Err(error
                .hint("a stake or reading is a column of the `grades` table")
                .at(*span));
        };
        let cells = || grades.written[1..].iter().map(|row| &row[column].text);
        let is_share = cells().any(|cell| cell.ends_with('%'));
        let is_signed = cells().any(|cell| cell.starts_with('+'));
        let book = &mut self.program.book;
        book.stakes.retain(|earlier| earlier.name != name);
        book.readings.retain(|earlier| earlier.name != name);
        let measures = if declared.is_stake { &mut book.stakes } else { &mut book.readings };
        measures.push(Measure { name, about: declared.about.clone(), is_share, is_signed });
        Ok(())
    }

    fn own_grade(&self, name: &Word) -> Fallible<Val> {
        let program = &self.program;
        let grades =
            || program.book.grades.iter().flat_map(|&g| program.tables[g as usize].firsts());
        grades().find(|&grade| program.text(grade) == Some(&name.text)).ok_or_else(|| {
            let error =
                Error::rules(format!("`{}` is not one of this rulebook's grades", name.text));
            error
                .suggest(&name.text, grades().filter_map(|grade| program.text(grade)))
                .at(name.span)
        })
    }

    fn stake(&self, name: &Word) -> Fallible<Symbol> {
        let stakes = || self.program.book.stakes.iter().map(|stake| stake.name);
        let name_of = |stake| self.program.symbols.name(stake);
        stakes().find(|&stake| *name_of(stake) == name.text).ok_or_else(|| {
            let error =
                Error::rules(format!("`{}` is not one of this rulebook's stakes", name.text));
            error.suggest(&name.text, sorted(stakes().map(name_of))).at(name.span)
        })
    }

    fn expectation(&mut self, root: usize, declared: &'a ast::Expectation) -> Fallible<()> {
        let ast::Expectation { span, call, .. } = *declared;
        let name = Word { text: "expect".into(), span };
        let subject = self.unit(root, &name.text, span, Some(&declared.subject));
        self.need(subject)?;
        let gives = self.constant(root, &name, &declared.gives)?;
        let chance = declared.chance.as_ref().map(|chance| self.constant(root, &name, chance));
        let (faces, chance) = (declared.faces.clone(), chance.transpose()?);
        self.program.book.expectations.push(Expectation {
            span,
            subject,
            faces,
            call,
            gives,
            chance,
        });
        Ok(())
    }
}
