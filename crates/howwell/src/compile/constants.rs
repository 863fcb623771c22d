//! Works out top-level `let`s, and with them the defaults, bounds and choices of inputs.

use super::{Compiler, Param};
use crate::machine::{Machine, Meter, NoDice, Shape, Val};
use crate::program::{FunctionId, Input, Op, Program, Takes};
use crate::syntax::Fallible;
use crate::{Budget, Error, Name};

/// Loading a file should never take long, whatever a question may spend.
const STEPS: u64 = 100_000_000;

impl Compiler<'_> {
    pub(super) fn evaluate_constants(&mut self, budget: &Budget) -> Fallible<()> {
        let mut meter = Meter::new(&Budget { steps: budget.steps.min(STEPS), ..budget.clone() });
        for global in self.order_of_constants()? {
            let id = self.globals[global];
            let value = with_machine(&mut self.program, &mut meter, |machine| {
                machine.call(&mut NoDice, &machine.program.codes, id, &[])
            });
            self.program.globals[global] = value?;
        }
        for (id, unit) in self.units.iter().enumerate() {
            let declared = unit.declaration.filter(|f| f.is_move && unit.is_needed);
            let declared = declared.into_iter().flat_map(|function| &function.params);
            for (nth, (declared, param)) in declared.zip(&unit.params).enumerate() {
                let mut input = self.program.inputs(id as FunctionId)[nth].clone();
                with_machine(&mut self.program, &mut meter, |machine| {
                    complete(machine, &mut input, param, declared.kind.is_none())
                })
                .map_err(|fault| fault.blame_rules().at(declared.name.span))?;
                if let Some((global, default)) = param.default.zip(input.default) {
                    self.program.globals[global as usize] = default;
                }
                if let Some(offer) = &mut self.program.functions[id].offer {
                    offer.inputs[nth] = input;
                }
            }
        }
        Ok(())
    }

    /// The globals that are needed, each after those that it reads, directly or through calls.
    fn order_of_constants(&self) -> Fallible<Vec<usize>> {
        let mut global_of = vec![None; self.units.len()];
        for (global, &id) in self.globals.iter().enumerate() {
            global_of[id as usize] = Some(global);
        }
        let (mut order, mut seen, mut open) =
            (Vec::new(), vec![false; self.units.len()], vec![false; self.units.len()]);
        let needed = self.globals.iter().rev().filter(|&&id| self.units[id as usize].is_needed);
        // Each entry is a function, and whether all that it reads has been taken.
        let mut stack: Vec<(usize, bool)> = needed.map(|&id| (id as usize, false)).collect();
        while let Some((id, is_done)) = stack.pop() {
            let function = &self.program.functions[id];
            if is_done {
                open[id] = false;
                order.extend(global_of[id]);
            } else if open[id] && global_of[id].is_some() {
                let message = format!("`{}` is worked out from itself", function.name);
                return Err(Error::rules(message).at(function.span));
            } else if !std::mem::replace(&mut seen[id], true) {
                open[id] = true;
                stack.push((id, true));
                for instr in &self.program.codes[id].instrs {
                    if instr
                        .callees()
                        .iter()
                        .any(|&callee| self.program.function(callee).offer.is_some())
                    {
                        let error =
                            Error::rules("a move cannot be made outside a move or a function");
                        return Err(error
                            .hint("write `fn NAME() = ...` in place of `let`")
                            .at(instr.span));
                    }
                    let read = if let Op::Global(global) = instr.op {
                        Some(self.globals[global as usize])
                    } else {
                        None
                    };
                    stack.extend(
                        instr.callees().into_iter().chain(read).map(|id| (id as usize, false)),
                    );
                }
            }
        }
        Ok(order)
    }
}

/// Runs a machine whose values stay in the program's own heap.
fn with_machine<T>(
    program: &mut Program,
    meter: &mut Meter,
    work: impl FnOnce(&mut Machine) -> T,
) -> T {
    let heap = std::mem::take(&mut program.heap);
    let mut machine = Machine::with_heap(program, heap, &Budget::default());
    std::mem::swap(&mut machine.meter, meter);
    let result = work(&mut machine);
    let Machine { heap, meter: used, .. } = machine;
    (program.heap, *meter) = (heap, used);
    result
}

fn complete(
    machine: &mut Machine,
    input: &mut Input,
    param: &Param,
    infer_kind: bool,
) -> Fallible<()> {
    let program = machine.program;
    let value = |global: Option<u32>| global.map(|global| program.globals[global as usize]);
    for (bound, global) in [(&mut input.min, param.min), (&mut input.max, param.max)] {
        *bound = value(global).map_or(Ok(Val::NONE), |end| machine.number(end).map(|_| end))?;
    }
    if let Some(named) = value(param.words) {
        input.words = words(machine, named)?;
    }
    match value(param.choices).map(|choices| (choices, choices.shape())) {
        Some((_, Shape::Table(table))) => {
            input.choices = program.tables[table as usize].firsts().collect()
        }
        Some((named, Shape::Record(_))) => {
            input.words.extend(words(machine, named)?);
            input.choices = input.words.iter().map(|&(_, value)| value).collect();
            input.choices.dedup();
        }
        Some((list, _)) => input.choices = machine.items(list)?.to_vec(),
        None => {}
    }
    if let Some(default) = value(param.default) {
        if let Some((grades, _)) = program.grade(default).filter(|_| infer_kind) {
            (input.takes, input.choices) = (Takes::Grade, grades.firsts().collect());
        } else if infer_kind && matches!(default.shape(), Shape::Bool(_)) {
            input.takes = Takes::YesNo;
        }
        input.default = Some(input.admit(machine, default)?);
    }
    if let Some(usual) = value(param.usual) {
        let usual = machine.items(usual)?.to_vec();
        input.usual =
            usual.into_iter().map(|value| input.admit(machine, value)).collect::<Fallible<_>>()?;
    }
    Ok(())
}

/// The names and values of a record, or of a table's first two columns.
fn words(machine: &Machine, named: Val) -> Fallible<Vec<(Name, Val)>> {
    let program = machine.program;
    if let Some(fields) = machine.heap.fields(named) {
        let mut words: Vec<_> =
            fields.iter().filter_map(|&[name, v]| Some((program.text(name)?.clone(), v))).collect();
        words.sort_by(|a, b| machine.merit(a.1, b.1));
        return Ok(words);
    }
    let table = if let Shape::Table(table) = named.shape() {
        program.tables.get(table as usize)
    } else {
        None
    };
    let table = table.filter(|table| table.columns.len() > 1);
    let table =
        table.ok_or_else(|| machine.mismatch("a table or record of names and values", named))?;
    Ok(table.written[1..]
        .iter()
        .zip(&table.rows)
        .map(|(written, row)| (written[0].text.clone(), row[1]))
        .collect())
}
