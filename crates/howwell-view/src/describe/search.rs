//! `convert` and `find`: the point that a search came to, and its odds.

use howwell::answer::{Conversion, Found, Odds, Row, Tried};

use super::compare::{difference, figure};
use super::inputs::{input, question, question_of};
use super::{Describe, contrast};
use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::words;

impl Describe for Conversion {
    fn describe(&self) -> Document {
        let Self { from, to, chosen, .. } = self;
        let names = [question_of(from), question(&to.title, &to.name, chosen, &[])];
        let mut document =
            Document::from_iter([Block::Heading(Line::joined(names.clone(), " is nearest to "))]);
        let [before, after] =
            [from, to].map(|odds| words::percent(successes(odds).map(|row| row.p).sum()));
        let apart = difference(self.difference, true);
        document.push(Tone::Plain.of(format!("success: {before} against {after} ({apart})")));
        spreads(&[(names[0].clone(), from), (names[1].clone(), to)])
            .for_each(|it| document.push(it));
        let names = names.map(|name| name.text());
        let sides = [(&*names[0], from), (&*names[1], to)];
        Document {
            data: Some(data(&[from, to])),
            charts: contrast::at_one_point(&sides, "nearest by chance of success"),
            ..document
        }
    }
}

fn grades(odds: &Odds) -> &[Row] {
    let result =
        odds.results.get("grade").or_else(|| odds.results.iter().next().map(|(_, first)| first));
    result.map_or(&[], |result| &result.rows)
}

fn successes(odds: &Odds) -> impl Iterator<Item = &Row> {
    let rows = odds.results.get("success").map_or(grades(odds), |result| &result.rows);
    rows.iter().filter(|row| row.success.or(row.value.as_bool()) == Some(true))
}

/// Each side's grades under its name, with bars all to one scale.
pub(super) fn spreads(sides: &[(Line, &Odds)]) -> impl Iterator<Item = Block> {
    let chances = sides.iter().flat_map(|(_, odds)| grades(odds)).map(|row| row.p);
    let likeliest = chances.fold(f64::MIN_POSITIVE, f64::max);
    sides
        .iter()
        .map(move |(name, odds)| Block::Group(name.clone(), vec![spread(odds, likeliest).into()]))
}

/// Each grade's chance, and its share of the successes.
fn spread(odds: &Odds, likeliest: f64) -> Table {
    let success: f64 = successes(odds).map(|row| row.p).sum();
    let rows = grades(odds).iter().map(|row| {
        let tone = Tone::of_success(row.success);
        vec![
            tone.of(&row.value).into(),
            Cell::Chance(row.p),
            row.at_least.map(Cell::Chance).into(),
            (row.success == Some(true)).then(|| Cell::Chance(row.p / success)).into(),
            Cell::Bar(row.p / likeliest, tone),
        ]
    });
    Table { rows: rows.collect(), ..Table::new(["", "chance", "or better", "of successes", ""]) }
        .without_empty_columns()
}

fn data(sides: &[&Odds]) -> Table {
    let rows = sides.iter().flat_map(|odds| {
        grades(odds).iter().map(|row| {
            vec![
                Tone::Plain.of(&odds.name).into(),
                Tone::Plain.of(words::inputs(&odds.inputs)).into(),
                Cell::from(&row.value),
                row.success.map(|success| Cell::from(&success.into())).into(),
                Cell::Chance(row.p),
            ]
        })
    });
    Table { rows: rows.collect(), ..Table::new(["move", "inputs", "grade", "success", "p"]) }
}

impl Describe for Found {
    fn describe(&self) -> Document {
        let tried = |tried: &Tried, tone: Tone, verdict: &str| {
            let figure = figure(tried.figure, &self.measure).line();
            tone.of(words::inputs(&tried.at))
                .and(Tone::Plain, format!(" {verdict}, with {}", figure.text()))
        };
        let mut lines = vec![tried(&self.found, Tone::Good, &format!("gives {}", self.want))];
        lines.extend(self.missed.iter().map(|missed| tried(missed, Tone::Plain, "does not")));
        let mut document = self.odds.describe();
        document.blocks.insert(1.min(document.blocks.len()), lines.into());
        let names = self.found.at.names().chain([&self.measure.label]);
        let inputs = self
            .found
            .at
            .iter()
            .map(|(name, label)| input(&self.odds.inputs, name).unwrap_or(label));
        let row =
            inputs.map(Cell::from).chain([figure(self.found.figure, &self.measure)]).collect();
        Document { data: Some(Table { rows: vec![row], ..Table::new(names) }), ..document }
    }
}
