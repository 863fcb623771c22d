//! Describes rulebooks, their moves and their inputs.

use super::Engine;
use crate::answer::{
    GradeInfo, InputInfo, InputKind, MoveInfo, ReadingInfo, Retries, RulebookInfo, Shelf,
};
use crate::compile::Form;
use crate::machine::{Machine, Val};
use crate::program::{FunctionId, Input, Measure, Takes};
use crate::sources::{self, BUILT_IN};
use crate::{Budget, Error, Request, Result, Rulebook};

impl Engine {
    pub(super) fn shelf(&mut self, request: &Request) -> Result<Shelf> {
        if !request.target.trim().is_empty() || request.source.is_some() {
            let (entry, name) = self.library.open(request, &self.budget)?;
            let only = name.map(|name| entry.rulebook.find(Some(&name))).transpose()?;
            let mut info = entry.rulebook.describe(only);
            // A file that was asked for by its path must be called that in its examples.
            let path = &entry.rulebook.program.files[0].path;
            if request.source.is_none() && request.target.trim().starts_with(path) {
                info.name = path.into();
            }
            return Ok(Shelf { rulebooks: vec![info], broken: Vec::new() });
        }
        let mut shelf = Shelf::default();
        for (name, text) in BUILT_IN {
            shelf
                .rulebooks
                .push(self.library.load(name, text, Form::Rules, &self.budget)?.rulebook.info());
        }
        for name in self.library.sources.names() {
            match self.own_rulebook(&name) {
                Ok(info) => shelf.rulebooks.extend(info),
                Err(error) => shelf.broken.push(error),
            }
        }
        Ok(shelf)
    }

    fn own_rulebook(&mut self, name: &str) -> Result<Option<RulebookInfo>> {
        if sources::built_in(name).is_some() {
            let error = Error::rules(format!(
                "your `{name}` has the name of a built-in rulebook, which is used in its place"
            ));
            return Err(error.hint("give the file another name"));
        }
        let Some(source) = self.library.sources.rulebook(name)? else { return Ok(None) };
        Ok(Some(
            self.library
                .load(&source.path, &source.text, Form::Rules, &self.budget)?
                .rulebook
                .info(),
        ))
    }
}

impl Rulebook {
    /// Its grades, stakes, moves and inputs.
    pub fn info(&self) -> RulebookInfo {
        self.describe(None)
    }

    fn describe(&self, only: Option<FunctionId>) -> RulebookInfo {
        let (program, book) = (&*self.program, &self.program.book);
        let machine = Machine::new(program, &Budget::default());
        let (name_of, text) =
            (|symbol| program.symbols.name(symbol).clone(), |value| program.text(value).cloned());
        let reading = |m: &Measure| ReadingInfo {
            name: name_of(m.name),
            about: m.about.clone(),
            share: m.is_share,
        };
        let grade = |grade: Val| {
            let measures = book.stakes.iter().chain(&book.readings);
            let cell = |m: &Measure| {
                Some((name_of(m.name), machine.export(program.column(grade, m.name)?)))
            };
            GradeInfo {
                name: text(grade).unwrap_or_default(),
                means: program.meaning(grade).unwrap_or_default(),
                success: program.is_success(grade) == Some(true),
                readings: measures.filter_map(cell).collect(),
            }
        };
        let moves = book.moves.iter().filter(|&&id| only.is_none_or(|only| only == id));
        RulebookInfo {
            name: book.name.clone(),
            title: book.title.clone(),
            about: book.about.clone(),
            credit: book.credit.clone(),
            built_in: BUILT_IN.contains(&(&program.files[0].path, &program.files[0].text)),
            rulings: book.rulings.clone(),
            grades: book
                .grades
                .iter()
                .flat_map(|&table| program.tables[table as usize].firsts())
                .map(grade)
                .collect(),
            stakes: book.stakes.iter().map(reading).collect(),
            readings: book.readings.iter().map(reading).collect(),
            disguise: book.disguise.and_then(text),
            retries: book.retries.map(|(spend, closing)| Retries {
                spend: name_of(spend),
                closed_by: closing.and_then(text),
            }),
            moves: moves.map(|&id| describe_move(&machine, id)).collect(),
        }
    }
}

fn describe_move(machine: &Machine, id: FunctionId) -> MoveInfo {
    let (program, function) = (machine.program, machine.program.function(id));
    let describe = |of: FunctionId| {
        program.inputs(of).iter().filter_map(move |input| describe_input(machine, of, input))
    };
    let mut checks = program.checks(id).map(|(_, check)| describe(check));
    let inputs: Vec<InputInfo> = checks.next().into_iter().flatten().chain(describe(id)).collect();
    let vs: Vec<InputInfo> = checks.flatten().collect();
    let words = |inputs: &[InputInfo]| -> Vec<String> {
        let telling = inputs
            .iter()
            .enumerate()
            .filter(|&(nth, input)| input.required || (nth == 0 && input.default.is_some()));
        telling.map(|(_, input)| format!("{}={}", input.name, input.example)).collect()
    };
    let second = (!vs.is_empty()).then(|| [vec!["vs".into()], words(&vs)].concat());
    MoveInfo {
        name: function.name.clone(),
        about: function.offer.as_ref().map(|offer| offer.about.clone()).unwrap_or_default(),
        roles: program.checks(id).map(|(slot, _)| program.inputs(id)[slot].name.clone()).collect(),
        results: program
            .offered(id)
            .into_iter()
            .map(|name| program.symbols.name(name).clone())
            .collect(),
        read: program.is_read(id),
        stake: program.read_for(id).map(|stake| program.symbols.name(stake).clone()),
        example: [words(&inputs), second.unwrap_or_default()].concat().join(" "),
        inputs,
        vs,
    }
}

fn describe_input(machine: &Machine, of: FunctionId, input: &Input) -> Option<InputInfo> {
    let kind = match input.takes {
        Takes::Whole => InputKind::Whole,
        Takes::Number => InputKind::Number,
        Takes::Percent => InputKind::Percent,
        Takes::YesNo => InputKind::YesNo,
        Takes::Grade => InputKind::Grade,
        Takes::Choice => InputKind::Choice,
        Takes::Check(_) => return None,
    };
    let all = |values: &[Val]| values.iter().map(|&value| machine.export(value)).collect();
    let bound = |end: Val| (end != Val::NONE).then(|| machine.export(end));
    Some(InputInfo {
        name: input.name.clone(),
        about: input.about.clone(),
        kind,
        default: input.default.map(|default| machine.export(default)),
        required: input.required,
        repeatable: input.adds_up,
        min: bound(input.min),
        max: bound(input.max),
        choices: all(&input.choices),
        words: input
            .words
            .iter()
            .map(|(word, value)| (word.clone(), machine.export(*value)))
            .collect(),
        instead_of: input
            .instead_of
            .iter()
            .map(|&nth| machine.program.inputs(of)[nth].name.clone())
            .collect(),
        usual: all(&input.usual),
        example: machine.export(example(machine, input)),
    })
}

/// A value that an input takes, and that a player might well give it.
pub(crate) fn example(machine: &Machine, input: &Input) -> Val {
    let middle = |values: &[Val]| values.get(values.len() * 3 / 5).copied();
    let plain = match input.takes {
        Takes::YesNo => Val::YES,
        Takes::Percent => 60.into(),
        _ if input.adds_up => (-1).into(),
        _ => 4.into(),
    };
    let first_grades = &input.choices[..input.choices.len().min(2)];
    let typical = input
        .default
        .filter(|_| !input.adds_up && input.takes != Takes::YesNo)
        .or(middle(&input.usual));
    let typical =
        typical.or(middle(if input.takes == Takes::Grade { first_grades } else { &input.choices }));
    let nearest = if input.min == Val::NONE { input.max } else { input.min };
    typical.unwrap_or(if machine.within(plain, input.min, input.max) { plain } else { nearest })
}
