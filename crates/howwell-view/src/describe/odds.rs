//! The odds at one point: a table with bars for each result.

use howwell::answer::{Odds, ResultKind, ResultOdds, Row};

use super::inputs::question_of;
use super::{Describe, distribution, replay};
use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::words::{self, GradeFaces};

impl Describe for Odds {
    fn describe(&self) -> Document {
        let mut document = Document::from_iter([Block::Heading(question_of(self))]);
        let notes: Vec<_> = self.notes.iter().map(|note| Tone::Plain.of(note)).collect();
        document.push(Block::Group(Line::default(), vec![notes.into()]));
        let bands = words::bands(&self.bands);
        for (name, odds) in self.results.iter() {
            document.push(result(name, odds, if name == "grade" { &bands } else { &[] }));
        }
        if let Some(estimate) = &self.estimate {
            document.push(vec![Tone::Notice.of(words::estimate(estimate)), replay(&estimate.seed)]);
        }
        document.data = Some(data(self));
        document.charts = distribution::of_odds(self, &question_of(self).text());
        document
    }
}

fn result(name: &str, odds: &ResultOdds, bands: &[GradeFaces]) -> Block {
    let name = Tone::Strong.of(name);
    let yes = odds.rows.iter().find(|row| row.value.as_bool() == Some(true));
    match (&odds.rows[..], yes) {
        ([only], _) if odds.rest == 0.0 => {
            let value = words::value(&only.value, odds.kind);
            name.join(": ", Tone::Plain.of(format!("always {value}"))).into()
        }
        ([a, b], Some(yes)) if a.value.as_bool().and(b.value.as_bool()).is_some() => {
            let exact = yes.exact.as_ref().map(|exact| Tone::Faint.of(format!("({exact})")));
            let chance = Tone::Plain.of(words::percent(yes.p)).join(" ", exact.unwrap_or_default());
            name.join(": ", chance).into()
        }
        _ => {
            let (rows, left_out) = without_far_tails(odds);
            let mut blocks = vec![chances(odds.kind, rows, bands).into()];
            blocks.extend((left_out > 0.0).then(|| Tone::Faint.of(words::rest(left_out)).into()));
            Block::Group(name.join(" · ", Tone::Plain.of(words::statistics(odds))), blocks)
        }
    }
}

/// The rows that a person would read, and the chance of all others. A number with no bound has
/// hundreds that will never be seen at a table; the data has them all.
fn without_far_tails(odds: &ResultOdds) -> (&[Row], f64) {
    if odds.rest == 0.0 || odds.median.is_none() {
        return (&odds.rows, odds.rest);
    }
    let (low, rows, high) = distribution::tails(&odds.rows, distribution::TAIL);
    (rows, odds.rest + low.iter().chain(high).map(|row| row.p).sum::<f64>())
}

fn chances(kind: ResultKind, rows: &[Row], bands: &[GradeFaces]) -> Table {
    let graded = kind == ResultKind::Grade;
    let at_least = if graded { "or better" } else { "at least" };
    let mut table = Table::new(["", "", "roll", "chance", at_least, "at most", "", "exactly"]);
    let likeliest = rows.iter().map(|row| row.p).fold(f64::MIN_POSITIVE, f64::max);
    let cells = |row: &Row| {
        let tone = row.success.map_or(Tone::Plain, |success| Tone::of_success(Some(success)));
        let band = bands.iter().find(|band| row.value == band.grade.as_str());
        vec![
            if graded { tone.of(&row.value).into() } else { Cell::value(&row.value, kind) },
            row.means.as_ref().map(|means| Tone::Plain.of(means)).into(),
            band.map(|band| Tone::Plain.of(&band.faces)).into(),
            Cell::Chance(row.p),
            row.at_least.map(Cell::Chance).into(),
            row.at_most.filter(|_| !graded).map(Cell::Chance).into(),
            Cell::Bar(row.p / likeliest, if tone == Tone::Plain { Tone::Literal } else { tone }),
            row.exact.as_ref().map(|exact| Tone::Plain.of(exact)).into(),
        ]
    };
    table.rows = rows.iter().map(cells).collect();
    table.without_empty_columns()
}

/// Every result in one table, a row to a value.
fn data(odds: &Odds) -> Table {
    let mut table = Table::new(["result", "value", "p", "at_least", "at_most", "exact"]);
    for (name, result) in odds.results.iter() {
        let name = || Cell::from(Tone::Plain.of(name));
        table.rows.extend(result.rows.iter().map(|row| {
            vec![
                name(),
                Cell::from(&row.value),
                Cell::Chance(row.p),
                row.at_least.map(Cell::Chance).into(),
                row.at_most.map(Cell::Chance).into(),
                row.exact.as_ref().map(|exact| Tone::Plain.of(exact)).into(),
            ]
        }));
        if result.rest > 0.0 {
            table.rows.push(vec![name(), Tone::Plain.of("rest").into(), Cell::Chance(result.rest)]);
        }
    }
    table.without_empty_columns()
}
