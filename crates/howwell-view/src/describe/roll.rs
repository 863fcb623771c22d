//! A roll for a person at a table: how it came about, then what it comes to.

use howwell::answer::{Call, Reading, Roll, Told};
use howwell::{Fields, Value};

use super::inputs::{flattened, question};
use super::{Describe, replay, story};
use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::words;

impl Describe for Roll {
    fn describe(&self) -> Document {
        let heading = question(&self.title, &self.name, &self.inputs, &self.idle);
        let mut document = Document::from_iter([Block::Heading(heading)]);
        if self.players.is_some() {
            document.push(Tone::Notice.of(words::FOR_THE_GM));
        }
        story::tell(&self.story, &self.bands).into_iter().for_each(|block| document.push(block));
        if let Some(untold) = self.untold {
            let untold = words::several(untold as u64, "more event");
            document.push(Tone::Faint.of(format!("… and {untold}, too many to tell.")));
        }
        document.push(verdict(self));
        self.calls.iter().for_each(|it| document.push(call(it, &self.results)));
        document.push(footnotes(self));
        if self.players.is_some() {
            let title = Tone::Notice.of(words::FOR_THE_PLAYERS);
            document.push(Block::Group(title, vec![told(&self.told).into()]));
        }
        let faces = words::joined(self.dice.iter().map(|die| die.face), " ");
        let results = Fields::new().with("dice", faces).into_iter().chain(self.results.clone());
        document.data = Some(record(&self.name, &self.inputs, &results.collect()));
        document
    }
}

impl Describe for Told {
    fn describe(&self) -> Document {
        let heading = Tone::Strong.of(words::title(&self.title, &self.name));
        let mut document = Document::from_iter([Block::Heading(heading)]);
        document.push(told(&self.readings));
        document.data = Some(record(&self.name, &Fields::new(), &self.players));
        document
    }
}

/// The grade, the staked reading and any other results.
fn verdict(roll: &Roll) -> Vec<Line> {
    let is_reading = |name: &str| roll.readings.iter().any(|reading| reading.name == name);
    let others = story::others(&roll.results)
        .filter(|(name, value)| !is_reading(name) && roll.inputs.get(name) != Some(value));
    let mut lines = vec![story::grade(&roll.results, roll.means.as_ref())];
    lines.extend(roll.readings.iter().map(reading));
    lines.extend(others.map(|(name, value)| result(name, value)));
    lines.extend(roll.paid.iter().map(|paid| Tone::Plain.of(words::paid(paid))));
    lines.retain(|line| !line.is_empty());
    lines
}

fn result(name: &str, value: impl ToString) -> Line {
    Tone::Plain.of(format!("{name}: ")).and(Tone::Strong, value)
}

fn reading(reading: &Reading) -> Line {
    result(&reading.name, words::reading(reading)).join(" · ", Tone::Faint.of(&reading.about))
}

fn told(readings: &[Reading]) -> Vec<Line> {
    match readings {
        [] => vec![Tone::Plain.of(words::NOTHING_TOLD)],
        _ => readings.iter().map(reading).collect(),
    }
}

/// A call of the GM's, with both outcomes and how to take the other.
fn call(call: &Call, results: &Fields<Value>) -> Block {
    let answer = |yes: bool| {
        let word = Value::from(yes);
        let (outcome, how) = match &call.otherwise {
            _ if yes == call.taken => {
                (story::outcome(results, None), Tone::Faint.of("as it stands"))
            }
            otherwise => {
                let outcome = otherwise.as_ref().map(|results| story::outcome(results, None));
                let outcome = outcome.unwrap_or_else(|| Tone::Plain.of("takes other dice"));
                (
                    outcome,
                    Tone::Literal
                        .of(format!("--call {word}"))
                        .and(Tone::Faint, " with the same dice"),
                )
            }
        };
        [Tone::Strong.of(word), outcome, how].map(Cell::from).into()
    };
    let title = Tone::Notice.of("GM's call:").join(" ", Tone::Plain.of(&call.question));
    Block::Group(title, vec![Table::of_rows([call.taken, !call.taken].map(answer)).into()])
}

fn footnotes(roll: &Roll) -> Vec<Line> {
    let stakes = (!roll.stakes.is_empty()).then(|| {
        let stakes = words::either(&roll.stakes);
        Tone::Faint.of(format!("Nothing was at stake. For a reading, add --stake {stakes}."))
    });
    let seed = roll.seed.as_deref().filter(|_| !roll.dice.is_empty());
    stakes.into_iter().chain(seed.map(replay)).collect()
}

/// One row for a spreadsheet. A result stands in for an input of the same name.
fn record(name: &str, inputs: &Fields<Value>, results: &Fields<Value>) -> Table {
    let mut fields = flattened(inputs);
    fields.retain(|(name, _)| results.get(name).is_none());
    fields.extend(flattened(results));
    let mut table = Table::new(["move"].into_iter().chain(fields.iter().map(|(name, _)| &**name)));
    let cells = fields.iter().map(|(_, value)| Cell::from(*value));
    table.rows.push([Tone::Plain.of(name).into()].into_iter().chain(cells).collect());
    table
}
