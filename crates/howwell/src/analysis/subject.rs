//! A move with the inputs typed for it, and the ones that a tool fills in.

use super::dial::{self, Dial, Party};
use crate::answer::{Axis, Odds};
use crate::machine::Machine;
use crate::program::{FunctionId, Program};
use crate::question::{Inputs, Options, Question};
use crate::{Budget, Error, Fields, Result, Rulebook, Sweep, Value, typed};

#[derive(Clone)]
pub(crate) struct Subject {
    pub rulebook: Rulebook,
    pub id: FunctionId,
    pub inputs: Fields<Value>,
    pub options: Options,
    pub budget: Budget,
}

impl Subject {
    pub(super) fn program(&self) -> &Program {
        &self.rulebook.program
    }

    pub(super) fn dials(&self) -> Vec<Dial<'_>> {
        dial::dials(self.program(), self.id)
    }

    pub(super) fn question(&self) -> Result<Question> {
        let Self { rulebook, id, inputs, options, budget } = self;
        Question::new(rulebook.clone(), *id, inputs, options.clone(), budget)
    }

    /// The odds at one setting, with their explanation.
    pub(super) fn explained(&self, inputs: Fields<Value>) -> Result<Odds> {
        Sweep::new(Self { inputs, ..self.clone() }.question()?)?.solver().point(0)
    }

    pub(super) fn offers(&self, result: &str) -> bool {
        let program = self.program();
        program.offered(self.id).iter().any(|&own| typed::same(result, program.symbols.name(own)))
    }

    fn free(&self) -> impl Iterator<Item = Dial<'_>> {
        self.dials().into_iter().filter(|dial| dial.is_free(&self.inputs))
    }

    /// The inputs that must yet be given, of those that have usual values.
    pub(super) fn lacking(&self) -> Vec<Dial<'_>> {
        self.free().filter(|dial| dial.input().required && !dial.input().usual.is_empty()).collect()
    }

    /// What the rulebook's table runs over, of the inputs not given: two, or more if they must be.
    pub(super) fn usual(&self) -> Vec<Dial<'_>> {
        let mut room = 2_usize.saturating_sub(self.lacking().len());
        let mut has_room = || room.checked_sub(1).map(|left| room = left).is_some();
        let usual = self.free().filter(|dial| !dial.input().usual.is_empty());
        usual.filter(|dial| dial.input().required || has_room()).collect()
    }

    /// What says best how able a character is: a chance given outright, or else the usual inputs.
    pub(super) fn scale(&self) -> Vec<Dial<'_>> {
        let outright = self.free().find(|dial| dial.is_outright());
        outright.map_or_else(|| self.usual(), |dial| vec![dial])
    }

    /// `dials`; but for a move that names no usual values, its first input.
    pub(super) fn or_first<'p>(&'p self, dials: Vec<Dial<'p>>) -> Vec<Dial<'p>> {
        let all = self.dials();
        if !dials.is_empty() || all.iter().any(|dial| !dial.input().usual.is_empty()) {
            return dials;
        }
        let first = all.into_iter().take(1).filter(|dial| dial.party != Party::Second);
        first.filter(|dial| dial.is_free(&self.inputs) && !is_prior(*dial)).collect()
    }

    /// The same, with these inputs swept over their ranges ahead of those that were typed.
    pub(super) fn sweeping(&self, dials: &[Dial]) -> Self {
        let (machine, mut inputs) = (Machine::new(self.program(), &self.budget), Fields::new());
        dials.iter().for_each(|dial| dial.set(&mut inputs, &dial.range(&machine)));
        inputs.0.extend(self.inputs.clone());
        Self { inputs, ..self.clone() }
    }

    /// The same, with what is lacking swept.
    pub(super) fn completed(&self) -> Self {
        self.sweeping(&self.lacking())
    }

    /// The same, but sweeping `dials` too if nothing was typed as a sweep.
    pub(super) fn or_sweeping<'p>(&'p self, dials: Vec<Dial<'p>>) -> Self {
        let typed = dial::settings(&self.inputs);
        if typed.iter().any(|(.., value)| is_sweep(value)) {
            return self.completed();
        }
        self.sweeping(&self.or_first(dials)).completed()
    }

    /// Asks for the chance of success, even if only other results were asked for.
    pub(super) fn with_success(mut self) -> Self {
        let (program, offered) = (self.program(), self.program().offered(self.id));
        let names = offered.iter().map(|&result| program.symbols.name(result).to_string());
        let telling: Vec<String> =
            names.filter(|name| name == "success" || name == "grade").collect();
        if !self.options.only.is_empty() {
            self.options.only.extend(telling.into_iter().next_back());
        }
        self
    }
}

/// Whether it is the `grade` that any check takes in place of a roll.
pub(super) fn is_prior(dial: Dial) -> bool {
    dial.input().symbol == crate::program::Symbol::GRADE
}

fn is_sweep(typed: &Value) -> bool {
    match typed {
        Value::List(several) => several.iter().any(is_sweep),
        Value::Text(text) => Inputs::is_sweep(&crate::number::plain(text)),
        _ => false,
    }
}

/// The points of a question: every combination of its axes' values, the last changing fastest.
#[derive(Clone, Default)]
pub(super) struct Grid {
    pub axes: Vec<Axis>,
}

impl Grid {
    pub fn of(question: &Question) -> Result<Self> {
        let (machine, dials) = (question.machine(), dial::dials(question.program(), question.id));
        let mut axes: Vec<Axis> = Vec::new();
        for (name, values) in question.inputs.axes() {
            if axes.iter().any(|earlier| earlier.name == *name) {
                let error = Error::input(format!("`{name}` is swept twice"));
                return Err(error.hint("sweep it once, over the totals"));
            }
            // A move's own input is taken before its check's, if they have one name.
            let dial = dials.iter().rfind(|dial| dial.name() == *name);
            axes.push(Axis {
                name: name.clone(),
                about: dial.map(|dial| dial.input().about.clone()).unwrap_or_default(),
                values: values.iter().map(|&value| machine.export(value)).collect(),
                labels: dial.map(|dial| dial.labels(&machine, values)).unwrap_or_default(),
            });
        }
        Ok(Self { axes })
    }

    pub fn count(&self) -> usize {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.values.len()))
    }

    /// Each axis, and how far along it a point is.
    pub fn places(&self, point: usize) -> impl Iterator<Item = (&Axis, usize)> {
        self.axes.iter().scan(self.count(), move |stride, axis| {
            *stride /= axis.values.len();
            Some((axis, point / *stride % axis.values.len()))
        })
    }

    /// The point that is so far along each axis.
    pub fn point(&self, place: impl Fn(&Axis) -> usize) -> usize {
        self.axes.iter().fold(0, |point, axis| point * axis.values.len() + place(axis))
    }

    pub fn values(&self, point: usize) -> Vec<Value> {
        self.places(point).map(|(axis, at)| axis.values[at].clone()).collect()
    }

    pub fn labels(&self, point: usize) -> Fields<Value> {
        self.places(point).map(|(axis, at)| (axis.name.clone(), axis.labels[at].clone())).collect()
    }
}

/// Inputs as they are typed: `score=17 ef=4 vs sc=50`.
pub(super) fn spelt(inputs: &Fields<Value>) -> String {
    let settings = dial::settings(inputs);
    let party = |second: bool| {
        let own = settings.iter().filter(move |(is_second, ..)| *is_second == second);
        own.map(|(_, name, value)| format!("{name}={value}")).collect::<Vec<_>>()
    };
    let (first, second) = (party(false), party(true));
    let vs = if second.is_empty() { Vec::new() } else { vec!["vs".into()] };
    [first, vs, second].concat().join(" ")
}
