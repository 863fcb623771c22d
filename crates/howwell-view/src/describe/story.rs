//! What happened in a roll: the rule's notes, the dice, and the moves made along the way.

use howwell::answer::{Band, Die, Event, Step};
use howwell::{Fields, Name, Value};

use crate::document::{Block, Cell, Line, Table, Tone};
use crate::words;

/// A roll of this many checks or fewer explains each in full. A longer one gives each a row.
const EXPLAINED_CHECKS: usize = 2;

/// The story of a roll, whose one die, if that is all it has, fell among `bands`.
pub(super) fn tell(story: &[Event], bands: &[Band]) -> Vec<Block> {
    if checks(story) > EXPLAINED_CHECKS {
        return vec![Block::Group(Line::default(), brief(story))];
    }
    let set_in = |block| match block {
        Block::Group(..) => block,
        _ => Block::Group(Line::default(), vec![block]),
    };
    full(story, bands).into_iter().map(set_in).collect()
}

fn steps(story: &[Event]) -> impl Iterator<Item = &Step> {
    story.iter().filter_map(|event| if let Event::Move(step) = event { Some(step) } else { None })
}

fn dice(story: &[Event]) -> impl Iterator<Item = &[Die]> {
    story
        .iter()
        .filter_map(|event| if let Event::Dice(dice) = event { Some(&**dice) } else { None })
}

/// How many moves in a story make no move of their own.
fn checks(story: &[Event]) -> usize {
    steps(story).map(|step| checks(&step.story).max(1)).sum()
}

/// Like dice that were rolled one by one, with nothing said between them, are told together.
fn is_one_throw(a: &Event, b: &Event) -> bool {
    let (Event::Dice(a), Event::Dice(b)) = (a, b) else { return false };
    matches!((&a[..], &b[..]), ([a], [b]) if a.sides == b.sides && a.shows.is_none() && b.shows.is_none())
}

fn one_throw(events: &[Event]) -> Line {
    throw(&dice(events).collect::<Vec<_>>().concat())
}

fn full(story: &[Event], bands: &[Band]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for events in story.chunk_by(is_one_throw) {
        match &events[0] {
            Event::Move(step) => blocks.push(group(step, full(&step.story, &step.bands))),
            Event::Note(note) => add_line(&mut blocks, Tone::Plain.of(note)),
            Event::Dice(_) => add_line(&mut blocks, one_throw(events)),
        }
    }
    if let Some([die]) = dice(story).next().filter(|_| !bands.is_empty()) {
        blocks.push(landing(bands, die).into());
    }
    blocks
}

fn brief(story: &[Event]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for events in story.chunk_by(is_one_throw) {
        match &events[0] {
            Event::Move(step) if checks(&step.story) == 0 => add_row(&mut blocks, row(step)),
            Event::Move(step) => blocks.push(group(step, brief(&step.story))),
            Event::Note(note) => add_line(&mut blocks, Tone::Plain.of(note)),
            Event::Dice(_) => add_line(&mut blocks, one_throw(events)),
        }
    }
    blocks
}

fn add_line(blocks: &mut Vec<Block>, line: Line) {
    match blocks.last_mut() {
        Some(Block::Lines(lines)) => lines.push(line),
        _ => blocks.push(line.into()),
    }
}

fn add_row(blocks: &mut Vec<Block>, row: Vec<Cell>) {
    match blocks.last_mut() {
        Some(Block::Table(table)) => table.rows.push(row),
        _ => blocks.push(Table::of_rows([row]).into()),
    }
}

/// A move, what happened in it, and what came of it.
fn group(step: &Step, mut blocks: Vec<Block>) -> Block {
    let title =
        Tone::Strong.of(name(step)).join(" · ", Tone::Plain.of(words::inputs(&step.inputs)));
    add_line(
        &mut blocks,
        Tone::Faint.of("→").join(" ", outcome(&step.results, step.means.as_ref())),
    );
    Block::Group(title, blocks)
}

/// A check on one line, where what its grade means stands for whether it is a success.
fn row(step: &Step) -> Vec<Cell> {
    let [grade, means, success] = verdict(&step.results, step.means.as_ref());
    let means = if means.is_empty() { success } else { means };
    let mut news = step.results.clone();
    news.0.retain(|(name, value)| step.inputs.get(name) != Some(value));
    let outcome = match grade.is_empty() {
        true => vec![outcome(&step.results, None)],
        false => vec![grade.join(" · ", means), listed(&news, Tone::Faint, Tone::Faint)],
    };
    let question = [
        Tone::Plain.of(name(step)),
        Tone::Faint.of(words::inputs(&step.inputs)),
        Line::joined(dice(&step.story).map(throw), ", "),
        Tone::Faint.of("→"),
    ];
    question.into_iter().chain(outcome).map(Cell::from).collect()
}

fn name(step: &Step) -> &str {
    step.role.as_ref().unwrap_or(&step.name)
}

/// Dice rolled together. Those that the rule did not keep are in brackets.
fn throw(dice: &[Die]) -> Line {
    let faces = dice.iter().map(|die| match die.dropped {
        true => Tone::Faint.of(format!("({})", words::face(die))),
        false => Tone::Strong.of(words::face(die)),
    });
    Tone::Plain.of(format!("{}:", words::pool(dice))).join(" ", Line::joined(faces, " "))
}

/// Each grade over the faces that earn it, with a mark where the die fell.
fn landing(bands: &[Band], die: &Die) -> Table {
    let fell = bands.iter().find(|band| (band.from..=band.to).contains(&die.face));
    let mut table = Table::of_rows([Vec::new(), Vec::new()]);
    for band in words::bands(bands) {
        let here = fell.is_some_and(|fell| fell.grade == band.grade);
        let tone = if here { Tone::of_success(Some(band.success)) } else { Tone::Faint };
        table.header.push(tone.of(band.grade));
        table.rows[0].push(tone.of(band.faces).into());
        table.rows[1].push(here.then(|| tone.of(format!("▲ {}", words::face(die)))).into());
    }
    table
}

/// The grade, what it means, and whether it is a success.
pub(super) fn grade(results: &Fields<Value>, means: Option<&Name>) -> Line {
    Line::joined(verdict(results, means), " · ")
}

/// The parts of [`grade`], each empty if an earlier one says it.
fn verdict(results: &Fields<Value>, means: Option<&Name>) -> [Line; 3] {
    let success = results.get("success").and_then(Value::as_bool);
    let tone = Tone::of_success(success);
    let grade = results.get("grade").map(Value::to_string).unwrap_or_default();
    let means = means.map_or("", |means| means).to_owned();
    let means = if means.eq_ignore_ascii_case(&grade) { String::new() } else { means };
    let said = |word: &&str| [&grade, &means].iter().any(|it| it.to_lowercase().contains(word));
    let success = success.map(words::success).filter(|word| !said(word)).unwrap_or_default();
    [tone.of(grade), Tone::Plain.of(means), tone.of(success)]
}

/// The results that [`grade`] leaves unsaid.
pub(super) fn others(results: &Fields<Value>) -> impl Iterator<Item = (&Name, &Value)> {
    results.iter().filter(|(name, value)| match name.as_str() {
        "success" => value.as_bool().is_none(),
        name => name != "grade" && **value != Value::None,
    })
}

/// All of a move's results on one line.
pub(super) fn outcome(results: &Fields<Value>, means: Option<&Name>) -> Line {
    let grade = grade(results, means);
    match grade.is_empty() {
        true => listed(results, Tone::Plain, Tone::Strong),
        false => grade.join(" · ", listed(results, Tone::Faint, Tone::Faint)),
    }
}

fn listed(results: &Fields<Value>, label: Tone, figure: Tone) -> Line {
    let others = others(results).map(|(name, value)| label.of(name).join(" ", figure.of(value)));
    Line::joined(others, " · ")
}
