//! Reading a roll: one stake, paying once, and what a hidden roll tells the players.

use super::Question;
use crate::answer::Reading;
use crate::machine::{Machine, Val};
use crate::program::{Measure, Symbol};
use crate::{Amount, Audience, Error, Number, Request, Result, typed};

/// What the table settled before the roll.
pub(crate) struct Terms<'q> {
    pub stake: Option<&'q Measure>,
    pub paid: Option<&'q Measure>,
    /// The readings to give: the stake, and any that are always given.
    pub readings: Vec<&'q Measure>,
    pub is_hidden: bool,
    of: Option<Amount>,
}

impl Question {
    pub fn terms(&self, request: &Request) -> Result<Terms<'_>> {
        let (program, book) = (self.program(), &self.program().book);
        let name = |measure: &Measure| program.symbols.name(measure.name);
        let named =
            |typed: &Option<String>| typed.as_deref().map(|typed| self.measure(typed)).transpose();
        let (asked, paid) = (named(&request.stake)?, named(&request.paid)?);
        let fixed = program.read_for(self.id).and_then(|stake| book.measure(stake));
        if let Some((fixed, asked)) =
            fixed.zip(asked).filter(|(fixed, asked)| fixed.name != asked.name)
        {
            let message =
                format!("{} is always read for {}, not {}", self.name, name(fixed), name(asked));
            return Err(Error::refused(message).hint("leave the stake out"));
        }
        let is_read = program.is_read(self.id);
        let stake = fixed.or(asked.filter(|_| is_read));
        if let Some(paid) =
            paid.filter(|paid| stake.or(asked).is_some_and(|stake| stake.name == paid.name))
        {
            let message = format!(
                "a penalty has paid for {} already, so it cannot also be the stake",
                name(paid)
            );
            return Err(Error::refused(message)
                .hint("success includes what was paid for: stake something else"));
        }
        let is_hidden = request.hidden || request.audience == Audience::Players;
        if is_hidden && is_read && stake.is_none() && !book.stakes.is_empty() {
            let error =
                Error::input("a hidden roll needs a stake, which is all that the players are told");
            return Err(error.suggest("", book.stakes.iter().map(name)));
        }
        let always = book
            .readings
            .iter()
            .filter(|reading| is_read && stake.is_none_or(|s| s.name != reading.name));
        let readings: Vec<&Measure> = stake.into_iter().chain(always).collect();
        let of = request.of.as_ref().map(|of| of.to_string().parse()).transpose()?;
        if of.is_some() && !readings.iter().any(|reading| reading.is_share) {
            let shares = book.stakes.iter().filter(|stake| stake.is_share && is_read).map(name);
            return Err(
                Error::input("`of` needs a stake that is a share of something").suggest("", shares)
            );
        }
        Ok(Terms { stake, paid, readings, is_hidden, of })
    }

    fn measure(&self, typed: &str) -> Result<&Measure> {
        let (book, symbols) = (&self.program().book, &self.program().symbols);
        let all = || book.stakes.iter().chain(&book.readings);
        all().find(|measure| typed::same(typed, symbols.name(measure.name))).ok_or_else(|| {
            let error = Error::input(format!("{} has no stake `{typed}`", book.name));
            error.suggest(typed, all().map(|measure| symbols.name(measure.name)))
        })
    }
}

impl Terms<'_> {
    /// The readings of a move's results, or of a grade alone.
    pub fn read(&self, machine: &Machine, of: Val, given: &[Symbol]) -> Vec<Reading> {
        let reading = |measure: &&Measure| {
            let value = machine.export(
                machine.field_of(of, measure.name).filter(|_| given.contains(&measure.name))?,
            );
            let text = match value.as_number() {
                Some(share) if measure.is_share => share.percent(),
                Some(number) if measure.is_signed && *number > Number::default() => {
                    format!("+{number}")
                }
                _ => value.to_string(),
            };
            let amount = self.of.as_ref().zip(value.as_number()).filter(|_| measure.is_share);
            let amount = amount.map(|(of, share)| of.times(share).to_string());
            let name = machine.program.symbols.name(measure.name).clone();
            Some(Reading { name, value, text, about: measure.about.clone(), amount })
        };
        self.readings.iter().filter_map(reading).collect()
    }
}
