//! What one move does at each setting that is tried.

use rustc_hash::FxHashSet;

use super::plan::{Aim, Course, plan};
use super::rolls::{Roll, Rolls};
use crate::analysis::Subject;
use crate::analysis::subject::Grid;
use crate::answer::{Coverage, Example, Finding, FindingKind, Odds};
use crate::machine::{Machine, Meter, Val};
use crate::program::{FunctionId, Program, Symbol, Table};
use crate::question::{Options, PointSolver, Question};
use crate::syntax::Span;
use crate::{Budget, Error, ErrorKind, Fields, Result, Rulebook, Sweep, limits};

/// Steps of work for one setting, and for one move, after which lint moves on and says so.
const SETTING_STEPS: u64 = 2_000_000;
const MOVE_STEPS: u64 = 200_000_000;
/// A move that gives no grade of the rulebook's is only tried for holes, and gets less.
const LESSER_MOVE_STEPS: u64 = 10_000_000;

pub(super) struct Survey {
    pub subject: Subject,
    pub runs: Vec<Run>,
    /// The lines of `when`s that some roll chose.
    pub chosen: FxHashSet<Span>,
    /// Rolls that get no grade.
    pub faults: Vec<Finding>,
    pub coverage: Coverage,
    /// Whether the work ran out before every setting had been tried.
    pub is_cut_short: bool,
    has_answered: bool,
    /// Why the first roll that gave no result did not.
    first_failure: Option<(Error, Example)>,
}

/// One course, as far as it was run.
pub(super) struct Run {
    pub course: Course,
    pub question: Question,
    pub grid: Grid,
    pub points: Vec<Point>,
}

/// What a move that gives one of the rulebook's grades does at one setting.
#[derive(Default)]
pub(super) struct Point {
    /// The chance of each grade, best first; nothing if the rule refuses or it is too much to solve.
    pub chances: Vec<f64>,
    /// If the grade goes by the sum of the faces, each sum's grade and a roll that makes it.
    pub sums: Vec<Sum>,
    pub is_every_roll: bool,
    /// Whether the rule refuses this setting.
    pub is_refused: bool,
}

pub(super) struct Sum {
    /// Its row in the table of grades.
    pub grade: usize,
    pub faces: Vec<u32>,
}

impl Survey {
    /// Each setting has a small budget of its own, and is charged to `meter`.
    pub fn of(
        rulebook: &Rulebook,
        id: FunctionId,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<Self> {
        let options = Options::default();
        let budget = Budget { steps: SETTING_STEPS, watch: None, memory: budget.memory };
        let subject =
            Subject { rulebook: rulebook.clone(), id, inputs: Fields::new(), options, budget };
        let name = rulebook.program.function(id).name.clone();
        if subject.dials().len() > limits::LINTED_INPUTS {
            let most = limits::LINTED_INPUTS;
            return Err(Error::limit(format!(
                "lint takes at most {most} inputs, and `{name}` has more"
            )));
        }
        let (courses, tried) = plan(&subject);
        let coverage = Coverage { name, tried, every_roll: true, ..Coverage::default() };
        let (runs, chosen, faults, is_cut_short, has_answered, first_failure) = Default::default();
        let mut survey = Self {
            subject,
            runs,
            chosen,
            faults,
            coverage,
            is_cut_short,
            has_answered,
            first_failure,
        };

        let allowed = if survey.is_graded() { MOVE_STEPS } else { LESSER_MOVE_STEPS };
        let (until, mut rolls) = (meter.progress.steps + allowed, Rolls::new());
        for course in courses {
            // The rule may refuse a mixture, as it would a player's.
            let Ok(question) = course.question(&survey.subject) else { continue };
            let mut run = Run { grid: Grid::of(&question)?, question, course, points: Vec::new() };
            survey.run(&mut run, &mut rolls, meter, until)?;
            survey.runs.push(run);
            if survey.is_cut_short {
                survey.coverage.tried += "; but only the first of these, as it is slow";
                break;
            }
        }
        let points = survey.runs.iter().flat_map(|run| &run.points);
        let unknown = points.filter(|it| it.chances.is_empty() && !it.is_refused).count();
        if survey.is_graded() && unknown > 0 {
            survey.coverage.tried += &format!("; the odds at {unknown} could not be worked out");
        } else if survey.is_graded() && !survey.coverage.every_roll {
            survey.coverage.tried += "; and the exact odds at each";
        }
        // Refusing some inputs is a rule's right, but one that never answers is broken.
        if let Some((error, example)) = survey.first_failure.take().filter(|_| !survey.has_answered)
        {
            survey.fault(Error { kind: ErrorKind::Rules, ..error }, || example);
        }
        Ok(survey)
    }

    /// The rulebook's grades, if the move gives one of them.
    pub fn grades(&self) -> Option<&Table> {
        grades(self.subject.program(), self.subject.id)
    }

    pub fn is_graded(&self) -> bool {
        self.grades().is_some()
    }

    fn run(
        &mut self,
        run: &mut Run,
        rolls: &mut Rolls,
        meter: &mut Meter,
        until: u64,
    ) -> Result<()> {
        let question = run.question.clone();
        let (mut machine, sweep) = (question.machine(), std::cell::OnceCell::new());
        let mut solver: Option<PointSolver> = None;
        for at in 0..run.grid.count() {
            if meter.progress.steps > until {
                self.is_cut_short = true;
                break;
            }
            machine.meter.renew();
            let mut point = self.roll(run, at, &mut machine, rolls);
            let mut steps = machine.meter.progress.steps;
            if self.is_graded() && !point.is_every_roll && !point.is_refused {
                let sweep = sweep.get_or_init(|| Sweep::new(question.clone()));
                if let Ok(sweep) = sweep {
                    let solver = solver.get_or_insert_with(|| sweep.solver());
                    match solver.point(at) {
                        Ok(odds) => point.chances = self.chances(&odds),
                        Err(error) => self.fault(error, || run.example(at, None)),
                    }
                    steps += solver.steps();
                }
            }
            self.coverage.settings += 1;
            self.coverage.every_roll &= point.is_every_roll || point.is_refused;
            run.points.push(point);
            meter.spend(steps as usize).map_err(|fault| fault.placed(&[]))?;
        }
        Ok(())
    }

    fn roll(&mut self, run: &Run, at: usize, machine: &mut Machine, rolls: &mut Rolls) -> Point {
        let Ok(args) = run.question.inputs.args(machine, at) else {
            return Point { is_refused: true, ..Point::default() };
        };
        let grades = grades(machine.program, run.question.id);
        let mut tally = Tally::new(grades.map_or(0, |grades| grades.rows.len()));
        let (mut is_refused, mut has_failed) = (true, false);
        // Usual inputs that were good enough to start rolling are not to blame for what follows,
        // unless they are those of a check that is rolled later.
        let are_inputs_sound =
            run.course.aim == Aim::Usual && machine.program.checks(run.question.id).count() == 0;
        let is_every_roll = rolls.each(machine, run.question.id, &args, |machine, roll| {
            self.coverage.rolls += 1;
            self.chosen.extend(roll.lines);
            let Roll { faces, ways, result, .. } = roll;
            let graded =
                result.and_then(|result| grades.map(|it| grade(machine, it, result)).transpose());
            match graded {
                Ok(grade) => {
                    is_refused = false;
                    self.has_answered |= run.course.aim != Aim::Prior;
                    if let (Some(grade), Some(ways)) = (grade, ways) {
                        tally.add(grade, faces, ways);
                    }
                }
                Err(fault) => {
                    is_refused &= fault.error().kind != ErrorKind::Limit;
                    if !std::mem::replace(&mut has_failed, true) {
                        let is_late = are_inputs_sound && !faces.is_empty();
                        let fault = if is_late { fault.blame_rules() } else { fault };
                        let error = run.question.placed(fault);
                        // The dice of a roll that never ended are no use to anyone.
                        let faces = Some(faces).filter(|_| error.kind != ErrorKind::Limit);
                        let example = || run.example(at, faces);
                        self.first_failure.get_or_insert_with(|| (error.clone(), example()));
                        self.fault(error, example);
                    }
                }
            }
        });
        let point = Point { is_every_roll, is_refused, ..Point::default() };
        if is_every_roll && !has_failed { tally.finish(point) } else { point }
    }

    fn chances(&self, odds: &Odds) -> Vec<f64> {
        let names = self.grades().into_iter().flat_map(|grades| &grades.written[1..]);
        names.map(|row| odds.chance("grade", row[0].text.clone())).collect()
    }

    /// Only the rule's own mistakes count: it may refuse inputs, and lint's budget is small.
    fn fault(&mut self, error: Error, example: impl FnOnce() -> Example) {
        if error.kind != ErrorKind::Rules {
            return;
        }
        let (program, function) =
            (self.subject.program(), self.subject.program().function(self.subject.id));
        let place =
            error.place.map_or_else(|| super::place(program, function.span), |place| *place);
        if self.faults.iter().all(|known| known.place != place) {
            let what = if self.is_graded() { "grade" } else { "result" };
            self.faults.push(Finding {
                kind: FindingKind::Ungraded,
                subject: function.name.clone(),
                message: format!("some rolls get no {what}: {}", error.message),
                place,
                stretch: None,
                example: Some(example()),
                allowed: None,
            });
        }
    }
}

fn grades(program: &Program, id: FunctionId) -> Option<&Table> {
    let grades = program.book.grades.filter(|_| program.results(id).contains(&Symbol::GRADE))?;
    Some(&program.tables[grades as usize])
}

/// The row of a result's grade.
fn grade(machine: &Machine, grades: &Table, result: Val) -> crate::syntax::Fallible<usize> {
    let grade = machine.field_of(result, Symbol::GRADE).unwrap_or(Val::NONE);
    let row = machine.program.grade(grade).filter(|(table, _)| std::ptr::eq(*table, grades));
    let error = || Error::rules(format!("`grade` is {}", machine.export(grade))).into();
    row.map(|(_, row)| row).ok_or_else(error)
}

/// Adds up every roll of one setting.
struct Tally {
    chances: Vec<f64>,
    /// By the sum of the faces, until two rolls with one sum differ in grade or in number of dice.
    sums: Option<Vec<Option<Sum>>>,
    dice: Option<usize>,
}

impl Tally {
    fn new(grades: usize) -> Self {
        Self { chances: vec![0.0; grades], sums: Some(Vec::new()), dice: None }
    }

    fn add(&mut self, grade: usize, faces: &[u32], ways: u64) {
        self.chances[grade] += 1.0 / ways as f64;
        let Some(sums) = &mut self.sums else { return };
        let sum = faces.iter().sum::<u32>() as usize;
        sums.resize_with(sums.len().max(sum + 1), || None);
        let first = sums[sum].get_or_insert_with(|| Sum { grade, faces: faces.to_vec() });
        if first.grade != grade || *self.dice.get_or_insert(faces.len()) != faces.len() {
            self.sums = None;
        }
    }

    fn finish(self, point: Point) -> Point {
        let sums = self.sums.into_iter().flatten().flatten().collect();
        Point { chances: self.chances, sums, ..point }
    }
}

impl Course {
    pub fn question(&self, subject: &Subject) -> Result<Question> {
        let only =
            grades(subject.program(), subject.id).map(|_| "grade".into()).into_iter().collect();
        let options = Options { call: self.call, exact: false, only };
        Subject { inputs: self.inputs.clone(), options, ..subject.clone() }.question()
    }

    /// Whether the chances along it say anything about the move's own inputs.
    pub fn shows_trends(&self) -> bool {
        matches!(self.aim, Aim::Usual | Aim::Input)
    }
}
