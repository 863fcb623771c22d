//! A move, its inputs and the options of a request, and the answers that come of them.

mod inputs;
mod odds;
mod roll;
mod stakes;
mod statistics;

pub(crate) use inputs::Inputs;
pub use odds::{PointSolver, Sweep};

use crate::answer::Odds;
use crate::machine::{Heap, Machine};
use crate::program::{FunctionId, Program, Symbol};
use crate::syntax::Fault;
use crate::{Budget, Error, ErrorKind, Fields, Name, Result, Rulebook, Value, typed};

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub rulebook: Rulebook,
    pub id: FunctionId,
    /// What answers call it.
    pub name: Name,
    pub inputs: Inputs,
    pub options: Options,
    pub budget: Budget,
    /// The program's constants, and the values of the inputs.
    pub heap: Heap,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The GM's answer to any call.
    pub call: bool,
    pub exact: bool,
    pub only: Vec<String>,
}

impl Question {
    pub fn new(
        rulebook: Rulebook,
        id: FunctionId,
        typed: &Fields<Value>,
        options: Options,
        budget: &Budget,
    ) -> Result<Self> {
        let program = &rulebook.program;
        let (book, function) = (&program.book.name, &program.function(id).name);
        let name: Name = if program.book.is_expression {
            book.clone()
        } else {
            smol_str::format_smolstr!("{book}.{function}")
        };
        let mut machine = Machine::new(program, budget);
        let inputs =
            Inputs::read(&mut machine, id, if function == "check" { book } else { &name }, typed);
        let (inputs, heap) = (inputs.map_err(|fault| fault.placed(&program.files))?, machine.heap);
        Ok(Self { rulebook, id, name, inputs, options, budget: budget.clone(), heap })
    }

    pub fn program(&self) -> &Program {
        &self.rulebook.program
    }

    pub fn machine(&self) -> Machine<'_> {
        let mut machine = Machine::with_heap(self.program(), self.heap.clone(), &self.budget);
        machine.gm = self.options.call;
        machine
    }

    /// Only a mistake in the rule, or a limit that it met, is shown at its line.
    pub fn placed(&self, fault: Fault) -> Error {
        let mut error = fault.placed(&self.program().files);
        let is_the_rule_s = matches!(error.kind, ErrorKind::Rules | ErrorKind::Limit);
        error.place =
            error.place.filter(|place| is_the_rule_s && !place.file.starts_with("(built-in"));
        error
    }

    /// Every result and reading of the move.
    pub fn offered(&self) -> Vec<Symbol> {
        self.program().offered(self.id)
    }

    /// Those of them that were asked for.
    pub fn wanted(&self) -> Result<Vec<Symbol>> {
        let (mut offered, only) = (self.offered(), &self.options.only);
        let name_of = |&result: &Symbol| self.program().symbols.name(result);
        if let Some(unknown) =
            only.iter().find(|name| !offered.iter().any(|r| typed::same(name, name_of(r))))
        {
            let error = Error::input(format!("{} has no result `{unknown}`", self.name));
            return Err(error.suggest(unknown, offered.iter().map(name_of)));
        }
        offered.retain(|result| {
            only.is_empty() || only.iter().any(|name| typed::same(name, name_of(result)))
        });
        Ok(offered)
    }

    pub fn blank_odds(&self, machine: &Machine, point: usize) -> Odds {
        Odds {
            name: self.name.clone(),
            title: self.program().book.title.clone(),
            inputs: self.inputs.understood(machine, point),
            idle: self.inputs.idle(self.program(), point),
            ..Odds::default()
        }
    }
}
