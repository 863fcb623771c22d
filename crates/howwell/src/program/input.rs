//! What a move's inputs take. Requests and calls from other rules are held to the same checks.

use super::{FunctionId, Symbol};
use crate::machine::{Machine, Val};
use crate::syntax::ast::Arithmetic;
use crate::syntax::{Fallible, Span};
use crate::{Error, Name, Number, Value, typed};

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub name: Name,
    pub symbol: Symbol,
    pub about: Name,
    pub span: Span,
    pub takes: Takes,
    pub default: Option<Val>,
    pub required: bool,
    pub adds_up: bool,
    /// The bounds, or `none`.
    pub min: Val,
    pub max: Val,
    pub choices: Vec<Val>,
    pub words: Vec<(Name, Val)>,
    /// The inputs, by position, that may not be given with this one.
    pub instead_of: Vec<usize>,
    pub usual: Vec<Val>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Whole,
    Number,
    Percent,
    YesNo,
    /// One of the choices, which are grades.
    Grade,
    Choice,
    /// The inputs of this move, to be rolled later.
    Check(FunctionId),
}

/// Which inputs are out of play because one that was given stands instead of them.
///
/// Fails if both are given, or if a required input is neither given nor out of play.
pub(crate) fn omitted(of: &str, inputs: &[Input], given: &[bool]) -> Result<Vec<bool>, Error> {
    let mut omitted = vec![false; inputs.len()];
    for (input, _) in inputs.iter().zip(given).filter(|(_, given)| **given) {
        for &other in &input.instead_of {
            if given[other] {
                let (name, other) = (&input.name, &inputs[other].name);
                let message = format!("`{name}` stands instead of `{other}`, and both were given");
                return Err(Error::input(message).hint("leave one of them out"));
            }
            omitted[other] = true;
        }
    }
    let Some(missing) =
        (0..inputs.len()).find(|&at| inputs[at].required && !given[at] && !omitted[at])
    else {
        return Ok(omitted);
    };
    let Input { name, about, .. } = &inputs[missing];
    let about = if about.is_empty() { String::new() } else { format!(": {about}") };
    let error = Error::input(format!("{of} needs `{name}`{about}"));
    let others = inputs.iter().filter(|input| input.instead_of.contains(&missing));
    let others: Vec<_> = others.map(|input| format!("`{}`", input.name)).collect();
    Err(if others.is_empty() {
        error
    } else {
        error.hint(format!("give it, or {} instead", others.join(" or ")))
    })
}

impl Input {
    /// Reads a value as a person typed it.
    pub fn read(&self, machine: &mut Machine, typed: &Value) -> Fallible<Val> {
        let value = match typed {
            Value::Number(number) => machine.heap.number(number),
            Value::Bool(yes) => (*yes).into(),
            Value::Text(text) => self.read_text(machine, text)?,
            _ => return Err(self.refusal(machine, &typed.to_string())),
        };
        self.admit(machine, value)
    }

    fn read_text(&self, machine: &mut Machine, text: &str) -> Fallible<Val> {
        let program = machine.program;
        let choices =
            self.choices.iter().filter_map(|&choice| Some((program.text(choice)?, choice)));
        let mut names = self.words.iter().map(|(word, value)| (word, *value)).chain(choices);

        if let Some((_, value)) = names.find(|(name, _)| typed::same(text, name)) {
            return Ok(value);
        }
        if self.takes == Takes::YesNo {
            return typed::truth(&text.into())
                .map(Val::from)
                .ok_or_else(|| self.refusal(machine, text));
        }
        let is_points = self.takes == Takes::Percent && crate::number::plain(text).ends_with('%');
        match text.parse::<Number>() {
            Ok(share) if is_points => Ok(machine.heap.number(&share.times(&100.into()))),
            Ok(number) => Ok(machine.heap.number(&number)),
            Err(error) if error.kind == crate::ErrorKind::Limit => Err(error.into()),
            Err(_) => Err(self.refusal(machine, text)),
        }
    }

    /// The value as the move will see it, if it is one that this input takes.
    #[inline]
    pub fn admit(&self, machine: &mut Machine, value: Val) -> Fallible<Val> {
        if self.fits(machine, value) { Ok(value) } else { self.convert(machine, value) }
    }

    #[inline]
    fn fits(&self, machine: &Machine, value: Val) -> bool {
        let is_whole = || machine.heap.as_number(value).is_some_and(|number| number.0.is_int());
        let is_kind = match self.takes {
            Takes::Whole | Takes::Percent => value.as_int().is_some() || is_whole(),
            Takes::Number => value.is_number(),
            Takes::YesNo => value == Val::YES || value == Val::NO,
            Takes::Grade | Takes::Choice => self.choices.contains(&value),
            Takes::Check(_) => true,
        };
        let is_unbounded = self.min == Val::NONE && self.max == Val::NONE;
        let is_in_bounds = || is_unbounded || machine.within(value, self.min, self.max);
        value == Val::NONE || (is_kind && is_in_bounds())
    }

    #[cold]
    fn convert(&self, machine: &mut Machine, value: Val) -> Fallible<Val> {
        let converted = if let Some(parts) = machine.heap.items(value).filter(|_| self.adds_up) {
            let parts = parts.to_vec();
            parts.into_iter().try_fold(Val::ZERO, |sum, part| {
                let part = self.admit(machine, part)?;
                machine.arithmetic(Arithmetic::Add, sum, part)
            })?
        } else if self.takes == Takes::YesNo {
            self.read_text(machine, &machine.export(value).to_string())?
        } else if let Some(text) =
            machine.program.text(value).filter(|_| machine.program.grade(value).is_none())
        {
            self.read_text(machine, text)?
        } else {
            // A whole roll may be given where its grade is wanted.
            machine.field_of(value, Symbol::GRADE).unwrap_or(value)
        };
        if self.fits(machine, converted) {
            return Ok(converted);
        }
        Err(self.refusal(machine, &machine.export(value).to_string()))
    }

    fn refusal(&self, machine: &Machine, typed: &str) -> crate::syntax::Fault {
        let show = |value: Val| machine.export(value).to_string();
        let range = match (self.min == Val::NONE, self.max == Val::NONE) {
            (true, true) => String::new(),
            (false, true) => format!(", {} or more", show(self.min)),
            (true, false) => format!(", {} or less", show(self.max)),
            (false, false) => format!(" from {} to {}", show(self.min), show(self.max)),
        };
        let wanted = match self.takes {
            Takes::Whole => format!("a whole number{range}"),
            Takes::Number => format!("a number{range}"),
            Takes::Percent => format!("a whole number of percentage points{range}"),
            Takes::YesNo => "yes or no".into(),
            Takes::Grade => "one of the rulebook's grades".into(),
            Takes::Choice | Takes::Check(_) => {
                format!(
                    "one of {}",
                    self.choices.iter().map(|&c| show(c)).collect::<Vec<_>>().join(", ")
                )
            }
        };
        let or_word = if self.words.is_empty() { "" } else { " or a name for one" };
        let typed = crate::error::shortened(typed);
        let error =
            Error::input(format!("`{}` must be {wanted}{or_word}, not `{typed}`", self.name));
        let grades =
            self.choices.iter().filter(|_| self.takes == Takes::Grade).map(|&grade| show(grade));
        error
            .suggest(typed, self.words.iter().map(|(word, _)| word.to_string()).chain(grades))
            .into()
    }
}
