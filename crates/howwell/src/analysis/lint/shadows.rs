//! Lines of a `when` that earlier lines leave nothing for.
//!
//! A line that no roll chose may only be for inputs that were not tried. So it is put to the test in
//! an altered copy of the program: it is shadowed if it is chosen once the lines above it are gone.

use std::sync::Arc;

use super::Findings;
use super::rolls::Rolls;
use super::survey::{Run, Survey};
use crate::analysis::Subject;
use crate::answer::{Example, FindingKind};
use crate::machine::Meter;
use crate::program::{Code, FunctionId, Op, Program};
use crate::roll::Roller;
use crate::syntax::Span;
use crate::{ErrorKind, Result, Rulebook, Sweep};

/// One line of a `when`: where its [`Op::Chosen`] is.
#[derive(Clone, Copy)]
struct Line {
    function: usize,
    pc: usize,
    when: Span,
    span: Span,
}

/// No rule can fail with this kind, so it can only be an altered line that did.
const SPRUNG: ErrorKind = ErrorKind::Dice;

pub(super) fn check(
    rulebook: &Rulebook,
    surveys: &[Survey],
    meter: &mut Meter,
    findings: &mut Findings,
) -> Result<()> {
    let program = &*rulebook.program;
    let is_chosen = |line: &Line| surveys.iter().any(|survey| survey.chosen.contains(&line.span));
    // What is only brought in with `use` is linted in its own file.
    let is_own = |line: &Line| {
        let mut moves = program.book.moves.iter().map(|&id| program.function(id).span.file);
        line.span.file == 0 || moves.any(|file| file == line.span.file)
    };
    for (function, code) in program.codes.iter().enumerate() {
        let lines = lines(function, code);
        for (nth, line) in lines.iter().enumerate().filter(|(_, it)| is_own(it) && !is_chosen(it)) {
            let above: Vec<Line> =
                lines[..nth].iter().filter(|it| it.when == line.when).copied().collect();
            let reaches =
                |survey: &&Survey| above.iter().any(|it| survey.chosen.contains(&it.span));
            let surveys: Vec<&Survey> = surveys.iter().filter(reaches).collect();
            if surveys.is_empty() || surveys.iter().any(|survey| survey.is_cut_short) {
                continue;
            }
            let Some((taker, example)) =
                witness(&trap(program, *line, &above), &surveys, &above, meter)?
            else {
                continue;
            };
            if is_out_of_reach(&trap(program, *line, &[]), &surveys, meter)? {
                let taker = super::place(program, taker).line;
                let message = format!(
                    "this line is never chosen: whenever it holds, so does an earlier one, such as line {taker}"
                );
                let name = &program.function(function as FunctionId).name;
                findings.say(FindingKind::Shadowed, name, line.span, message, Some(example));
            }
        }
    }
    Ok(())
}

fn lines(function: usize, code: &Code) -> Vec<Line> {
    let line = |(pc, instr): (usize, &crate::program::Instr)| match instr.op {
        Op::Chosen(when) => Some(Line { function, pc, when, span: instr.span }),
        _ => None,
    };
    code.instrs.iter().enumerate().filter_map(line).collect()
}

/// A copy of the program that fails when `line` is chosen, and passes over the lines in `skipped`.
fn trap(program: &Program, line: Line, skipped: &[Line]) -> Rulebook {
    let mut program = program.clone();
    let instrs = &mut program.codes[line.function].instrs;
    instrs[line.pc].op = Op::Fail(SPRUNG, Arc::new([]));
    for skipped in skipped {
        // A line's last test jumps to the next line if it fails.
        if let Some(next) = instrs[..skipped.pc].last().and_then(|test| test.op.target()) {
            instrs[skipped.pc].op = Op::Jump(next);
        }
    }
    Rulebook { program: Arc::new(program) }
}

fn runs<'s>(
    trap: &'s Rulebook,
    surveys: &'s [&Survey],
) -> impl Iterator<Item = (&'s Run, Subject)> {
    surveys.iter().flat_map(move |survey| {
        let subject = move || Subject { rulebook: trap.clone(), ..survey.subject.clone() };
        survey.runs.iter().map(move |run| (run, subject()))
    })
}

/// A roll that springs the trap, and the line above that takes it in the real program.
fn witness(
    trap: &Rulebook,
    surveys: &[&Survey],
    above: &[Line],
    meter: &mut Meter,
) -> Result<Option<(Span, Example)>> {
    let mut rolls = Rolls::new();
    for (run, subject) in runs(trap, surveys) {
        let question = run.course.question(&subject)?;
        let (mut altered, mut real) = (question.machine(), run.question.machine());
        for at in 0..run.points.len() {
            altered.meter.renew();
            real.meter.renew();
            let (Ok(args), Ok(real_args)) =
                (question.inputs.args(&mut altered, at), run.question.inputs.args(&mut real, at))
            else {
                continue;
            };
            let mut found = None;
            rolls.each(&mut altered, question.id, &args, |_, roll| {
                if found.is_none() && roll.result.is_err_and(|fault| fault.error().kind == SPRUNG) {
                    let mut chosen = Vec::new();
                    // The real roll may want more dice than the trap let it have.
                    let is_whole = Roller::new(&mut roll.faces.iter(), None)
                        .tracing(&mut chosen)
                        .roll(&mut real, question.id, &real_args)
                        .is_ok();
                    let taker =
                        chosen.into_iter().rfind(|span| above.iter().any(|it| it.span == *span));
                    found =
                        taker.map(|taker| (taker, run.example(at, is_whole.then_some(roll.faces))));
                }
            });
            meter
                .spend(altered.meter.progress.steps as usize)
                .map_err(|fault| fault.placed(&[]))?;
            if found.is_some() {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

/// Whether the trap is never sprung where the rolls were only a sample, as far as the solver can
/// tell; and it must be able to at most settings.
fn is_out_of_reach(trap: &Rulebook, surveys: &[&Survey], meter: &mut Meter) -> Result<bool> {
    let (mut solved, mut too_much) = (0, 0);
    for (run, subject) in runs(trap, surveys) {
        let is_sampled = |&at: &usize| !run.points[at].is_every_roll && !run.points[at].is_refused;
        let sampled: Vec<usize> = (0..run.points.len()).filter(is_sampled).collect();
        if sampled.is_empty() {
            continue;
        }
        let Ok(sweep) = Sweep::new(run.course.question(&subject)?) else { return Ok(false) };
        let mut solver = sweep.solver();
        for at in sampled {
            let odds = solver.point(at);
            meter.spend(solver.steps() as usize).map_err(|fault| fault.placed(&[]))?;
            match odds.map_err(|error| error.kind) {
                Err(SPRUNG) => return Ok(false),
                Err(ErrorKind::Limit) => too_much += 1,
                _ => solved += 1,
            }
        }
    }
    Ok(too_much <= solved)
}
