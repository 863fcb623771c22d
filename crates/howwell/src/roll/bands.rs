//! The grade that each face earns, for a move that rolls one die.

use rustc_hash::FxHashMap;

use super::Roller;
use crate::Value;
use crate::answer::Band;
use crate::machine::{Machine, Val};
use crate::program::{FunctionId, Symbol};

const MOST_SIDES: u32 = 1_000;
const REMEMBERED: usize = 1_024;

/// The bands of one program's moves, remembered by their inputs and the GM's answer.
#[derive(Debug, Default)]
pub(crate) struct Bands(FxHashMap<(FunctionId, Vec<Value>, bool), Vec<Band>>);

impl Bands {
    /// Empty unless the move rolls exactly one die whatever it shows, and gives a grade.
    pub fn of(&mut self, machine: &mut Machine, id: FunctionId, args: &[Val]) -> Vec<Band> {
        if !machine.program.results(id).contains(&Symbol::GRADE) {
            return Vec::new();
        }
        if self.0.len() >= REMEMBERED {
            self.0.clear();
        }
        let key = (id, args.iter().map(|&arg| machine.export(arg)).collect(), machine.gm);
        self.0.entry(key).or_insert_with(|| find(machine, id, args).unwrap_or_default()).clone()
    }
}

fn find(machine: &mut Machine, id: FunctionId, args: &[Val]) -> Option<Vec<Band>> {
    let needs = Roller::new(&mut [].iter(), None).roll(machine, id, args).err()?.error().needs?;
    let mut bands: Vec<Band> = Vec::new();
    for face in 1..=Some(needs.sides).filter(|&sides| sides <= MOST_SIDES)? {
        let result = Roller::new(&mut [face].iter(), None).roll(machine, id, args).ok()?;
        let grade = machine.field_of(result, Symbol::GRADE)?;
        let (name, success) =
            (machine.program.text(grade)?, machine.program.is_success(grade) == Some(true));
        match bands.last_mut() {
            Some(band) if band.grade == *name => band.to = face,
            _ => bands.push(Band { grade: name.clone(), success, from: face, to: face }),
        }
    }
    Some(bands)
}
