//! What happened in a roll: each move, note and die, in order.

use super::Bands;
use crate::answer::{Die, Event, Step};
use crate::machine::{Faces, Machine, Val};
use crate::program::{FunctionId, Symbol, Takes};
use crate::syntax::ast::Piece;
use crate::{Fields, Value, limits};

/// Only the first few moves of a story show their bands.
const BANDED: usize = 8;

pub(crate) struct Story<'b> {
    pub dice: Vec<Die>,
    /// Each call that was the GM's to make.
    pub questions: Vec<Val>,
    /// The events of the outermost move.
    pub events: Vec<Event>,
    pub untold: usize,
    /// While a pool is being rolled, its dice are gathered to be told together.
    pub(super) open_pools: usize,
    bands: &'b mut Bands,
    /// The moves under way inside the outermost, with their arguments and first die.
    open: Vec<(Step, Vec<Val>, usize)>,
    has_begun: bool,
    role: Option<Val>,
    told: usize,
    told_dice: usize,
    banded: usize,
}

impl<'b> Story<'b> {
    pub fn new(bands: &'b mut Bands) -> Self {
        let (dice, questions, events, open, role) = Default::default();
        let (untold, open_pools, told, told_dice, banded, has_begun) = Default::default();
        Self {
            dice,
            questions,
            events,
            untold,
            open_pools,
            bands,
            open,
            has_begun,
            role,
            told,
            told_dice,
            banded,
        }
    }

    /// Keeps the dice, and tells nothing.
    pub fn of_dice(bands: &'b mut Bands) -> Self {
        Self { told: limits::STORY, ..Self::new(bands) }
    }

    /// Counts an event, and says whether there is still room to tell it.
    fn has_room(&mut self) -> bool {
        let has_room = self.told < limits::STORY;
        *(if has_room { &mut self.told } else { &mut self.untold }) += 1;
        has_room
    }

    fn current(&mut self) -> &mut Vec<Event> {
        self.open.last_mut().map_or(&mut self.events, |(step, ..)| &mut step.story)
    }

    fn tell_dice(&mut self) {
        let first = std::mem::replace(&mut self.told_dice, self.dice.len());
        if first < self.dice.len() && self.has_room() {
            let dice = self.dice[first..].to_vec();
            self.current().push(Event::Dice(dice));
        }
    }

    pub(super) fn die(&mut self, machine: &Machine, faces: Faces, face: u32) {
        let shows = faces.own.map(|_| machine.export(faces.shown(face)));
        self.dice.push(Die { sides: faces.sides, face, shows, dropped: false });
        if self.open_pools == 0 {
            self.tell_dice();
        }
    }

    pub(super) fn close_pool(&mut self) {
        self.open_pools -= 1;
        if self.open_pools == 0 {
            self.tell_dice();
        }
    }

    pub(super) fn note(&mut self, machine: &Machine, pieces: &[Piece], values: &[Val]) {
        self.tell_dice();
        if self.has_room() {
            self.current().push(Event::Note(machine.fill(pieces, values.iter().copied())));
        }
    }

    pub(super) fn enter(&mut self, machine: &Machine, id: FunctionId, args: &[Val]) {
        let function = machine.program.function(id);
        if function.rolls_input {
            self.role = args.last().copied();
        }
        if !std::mem::replace(&mut self.has_begun, true) || function.offer.is_none() {
            return;
        }
        self.tell_dice();
        // A move past the end of the story has no name, and is left out when it ends.
        let mut step = Step::default();
        if self.has_room() {
            step.name = function.name.clone();
            step.role = self.role.take().and_then(|role| machine.program.text(role)).cloned();
            let given = machine.program.inputs(id).iter().zip(args).filter(|&(input, &value)| {
                value != Val::NONE
                    && Some(value) != input.default
                    && !matches!(input.takes, Takes::Check(_))
            });
            step.inputs =
                given.map(|(input, &value)| (input.name.clone(), machine.export(value))).collect();
        }
        self.open.push((step, args.to_vec(), self.dice.len()));
    }

    pub(super) fn leave(&mut self, machine: &mut Machine, id: FunctionId, result: Val) {
        if machine.program.function(id).offer.is_none() {
            return;
        }
        self.tell_dice();
        let Some((mut step, args, first_die)) =
            self.open.pop().filter(|(step, ..)| !step.name.is_empty())
        else {
            return;
        };
        step.results = named(machine, result, machine.program.shown_results(id, true));
        step.means = machine
            .field_of(result, Symbol::GRADE)
            .and_then(|grade| machine.program.meaning(grade));
        let rolled_it_itself = step.story.iter().any(|event| matches!(event, Event::Dice(_)));
        if self.dice.len() == first_die + 1 && rolled_it_itself && self.banded < BANDED {
            self.banded += 1;
            step.bands = self.bands.of(machine, id, &args);
        }
        self.current().push(Event::Move(step));
    }
}

/// These fields of a move's result, but for any that it did not give.
pub(crate) fn named(
    machine: &Machine,
    result: Val,
    names: impl IntoIterator<Item = Symbol>,
) -> Fields<Value> {
    let field = |name| {
        let value = machine.field_of(result, name).filter(|&value| value != Val::NONE)?;
        Some((machine.program.symbols.name(name).clone(), machine.export(value)))
    };
    names.into_iter().filter_map(field).collect()
}
