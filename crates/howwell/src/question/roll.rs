//! One roll of a question, explained.

use super::Question;
use super::stakes::Terms;
use crate::answer::{Call, Paid, Roll};
use crate::machine::{Machine, Val};
use crate::program::Symbol;
use crate::roll::{Bands, FaceSource, Given, Roller, Story, named};
use crate::syntax::Fallible;
use crate::{Dice, Error, Request, Result};

impl Question {
    /// Rolls the faces in the request, or else dice from `seed`.
    pub fn roll(&self, request: &Request, seed: Option<String>, bands: &mut Bands) -> Result<Roll> {
        self.inputs.refuse_sweep()?;
        let terms = self.terms(request)?;
        let mut shown = self.wanted()?;
        let own = self.program().results(self.id);
        let is_given = |name: &Symbol| terms.readings.iter().any(|reading| reading.name == *name);
        let is_shown =
            |name: &Symbol| own.contains(name) || *name == Symbol::SUCCESS || is_given(name);
        if let Some(&unstaked) =
            shown.iter().find(|name| !is_shown(name) && !self.options.only.is_empty())
        {
            let name = self.program().symbols.name(unstaked);
            let error = Error::input(format!("a roll gives {name} only if that is its stake"));
            return Err(error.hint(format!("stake {name}, or leave it out of `only`")));
        }
        shown.retain(is_shown);

        let roll = match &seed {
            Some(seed) => self.told(&mut Dice::seeded(seed), &terms, &shown, bands),
            None => {
                let mut given = Given::new(request.dice.as_deref().unwrap_or_default());
                self.told(&mut given, &terms, &shown, bands)
                    .and_then(|roll| given.check_all_used().map(|()| roll))
            }
        };
        let is_chosen = request.dice.is_some() || request.seed.is_some();
        Ok(Roll { seed, is_chosen, ..roll.map_err(|fault| self.placed(fault))? })
    }

    fn told(
        &self,
        source: &mut dyn FaceSource,
        terms: &Terms,
        shown: &[Symbol],
        bands: &mut Bands,
    ) -> Fallible<Roll> {
        let (program, book, mut machine) = (self.program(), &self.program().book, self.machine());
        let args = self.inputs.args(&mut machine, 0)?;
        let mut story = Story::new(bands);
        let result = Roller::new(source, Some(&mut story)).roll(&mut machine, self.id, &args)?;
        let Story { dice, questions, events, untold, .. } = story;

        let faces: Vec<u32> = dice.iter().map(|die| die.face).collect();
        let otherwise =
            (!questions.is_empty()).then(|| self.otherwise(&mut machine, &args, &faces)).flatten();
        let otherwise = otherwise.map(|other| named(&machine, other, shown.iter().copied()));
        let call = |&question: &Val| {
            let question = program.text(question).cloned().unwrap_or_default();
            Call { question, taken: machine.gm, otherwise: otherwise.clone() }
        };
        let calls = questions.iter().take(crate::limits::STORY).map(call).collect();

        let (name_of, is_read) =
            (|symbol| program.symbols.name(symbol).clone(), program.is_read(self.id));
        let grade = machine.field_of(result, Symbol::GRADE).unwrap_or(Val::NONE);
        let success = program.is_success(grade);
        let verdict = success
            .map(|done| if done { "done that way" } else { "could not do it that way" }.into());
        let disguised = book
            .disguise
            .filter(|_| is_read && terms.is_hidden)
            .map(|mask| if success == Some(true) { grade } else { mask });
        let told =
            disguised.map_or(Vec::new(), |grade| terms.read(&machine, grade, &self.offered()));
        let is_its_own_die = dice.len() == 1
            && events.iter().any(|event| matches!(event, crate::answer::Event::Dice(_)));
        Ok(Roll {
            name: self.name.clone(),
            title: book.title.clone(),
            inputs: self.inputs.understood(&machine, 0),
            idle: self.inputs.idle(program, 0),
            seed: None,
            is_chosen: false,
            calls,
            results: named(&machine, result, shown.iter().copied()),
            means: program.meaning(grade).filter(|_| shown.contains(&Symbol::GRADE)),
            stake: terms.stake.map(|stake| name_of(stake.name)),
            stakes: book
                .stakes
                .iter()
                .filter(|_| is_read && terms.stake.is_none())
                .filter(|stake| terms.paid.is_none_or(|paid| paid.name != stake.name))
                .map(|stake| name_of(stake.name))
                .collect(),
            readings: terms.read(&machine, result, shown),
            paid: terms.paid.map(|paid| Paid { reading: name_of(paid.name), verdict }),
            players: terms.is_hidden.then(|| {
                told.iter().map(|reading| (reading.name.clone(), reading.value.clone())).collect()
            }),
            told,
            bands: if is_its_own_die { bands.of(&mut machine, self.id, &args) } else { Vec::new() },
            dice,
            story: events,
            untold: Some(untold).filter(|&untold| untold > 0),
        })
    }

    /// What the same faces give if the GM answers the other way.
    fn otherwise(&self, machine: &mut Machine, args: &[Val], faces: &[u32]) -> Option<Val> {
        machine.gm = !machine.gm;
        let result = Roller::new(&mut faces.iter(), None).roll(machine, self.id, args);
        machine.gm = !machine.gm;
        result.ok()
    }
}
