//! One side's log as a file, written a page at a time.

use futures_util::{Stream, stream};
use howwell::Value;
use howwell_view::document::{Block, Cell, Line, Table, Tone};
use howwell_view::{Document, words};
use howwell_web::GRADE;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Entry, Shows, Visit, number};
use crate::failure::Result;
use crate::store::{GameDb, Stored};

#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Json,
    Csv,
    #[serde(alias = "md")]
    Markdown,
}

impl Format {
    /// Its media type and its files' extension.
    pub fn kind(self) -> (&'static str, &'static str) {
        match self {
            Self::Json => ("application/json", "json"),
            Self::Csv => ("text/csv; charset=utf-8", "csv"),
            Self::Markdown => ("text/markdown; charset=utf-8", "md"),
        }
    }

    fn head(self, visit: &Visit, db: GameDb) -> Result<String> {
        let game = db.record()?;
        Ok(match self {
            Self::Json => {
                let (name, rulebook) = (json(&game.name)?, json(&game.rulebook)?);
                let source = json(&visit.rules().source)?;
                format!(r#"{{"name":{name},"rulebook":{rulebook},"source":{source},"rolls":["#)
            }
            // Without the mark, spreadsheets take the file for some other encoding.
            Self::Csv => format!("\u{feff}{}\n", COLUMNS.join(",")),
            Self::Markdown => {
                let title = Tone::Plain.of(format!("{} · {}", game.name, game.title));
                Document::from_iter([Block::Heading(title)]).render(howwell_view::Format::Markdown)
            }
        })
    }

    fn page(self, page: &[Stored]) -> Result<String> {
        let entries = || page.iter().map(Stored::entry).collect::<Result<Vec<_>>>();
        Ok(match self {
            Self::Json => {
                let line =
                    |it: &Stored| [if it.place > 1 { ",\n" } else { "\n" }, it.json()].concat();
                page.iter().map(line).collect()
            }
            Self::Csv => {
                let table = Table::of_rows(entries()?.iter().map(row));
                Document::from_iter([table]).render(howwell_view::Format::Csv)
            }
            Self::Markdown => {
                let document: Document = entries()?.iter().map(paragraph).collect();
                format!("\n{}", document.render(howwell_view::Format::Markdown))
            }
        })
    }

    fn foot(self) -> &'static str {
        if matches!(self, Self::Json) { "\n]}\n" } else { "" }
    }
}

fn json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

impl Visit {
    pub fn export(self, format: Format) -> impl Stream<Item = Result<String>> {
        let part = move |visit: &Self, db: GameDb, after: i64| {
            let head = if after == 0 { format.head(visit, db)? } else { String::new() };
            let page = db.after(visit.side(), after)?;
            Ok(match page.last() {
                Some(last) => (head + &format.page(&page)?, Some(last.place)),
                None => (head + format.foot(), None),
            })
        };
        stream::try_unfold(Some(0), move |after| {
            let visit = self.clone();
            async move {
                let Some(after) = after else { return Ok(None) };
                visit.read(move |visit, db| part(visit, db, after)).await.map(Some)
            }
        })
    }
}

const COLUMNS: [&str; 13] = [
    "id", "at", "kind", "by", "who", "task", "move", "inputs", "dice", "grade", "results",
    "readings", "notes",
];

/// What an entry says, in words.
#[derive(Default)]
struct Said {
    name: String,
    inputs: String,
    dice: String,
    grade: String,
    results: String,
    readings: String,
}

impl Said {
    fn of(entry: &Entry) -> Self {
        let Some((name, results)) = entry.outcome() else { return Self::default() };
        let readings =
            entry.readings().iter().map(|it| format!("{} {}", it.name, words::reading(it)));
        let others = results.clone().into_iter().filter(|(name, _)| name != GRADE);
        let roll = entry.rolled().map(|rolled| &rolled.roll);
        Self {
            name: name.into(),
            inputs: roll.map(|roll| words::inputs(&roll.inputs)).unwrap_or_default(),
            dice: words::joined(roll.iter().flat_map(|roll| &roll.dice).map(words::face), " "),
            grade: results.get(GRADE).map(Value::to_string).unwrap_or_default(),
            results: words::inputs(&others.collect()),
            readings: words::joined(readings, ", "),
        }
    }
}

fn notes(entry: &Entry) -> String {
    let overruled = entry.rolled().and_then(|rolled| rolled.overruled.clone());
    let paid = entry.rolled().and_then(|rolled| rolled.roll.paid.as_ref()).map(words::paid);
    let notes = entry.marks().into_iter().chain(entry.note.clone()).chain(paid).chain(overruled);
    words::joined(notes, "; ")
}

fn row(entry: &Entry) -> Vec<Cell> {
    let Said { name, inputs, dice, grade, results, readings } = Said::of(entry);
    let (who, task) = (entry.who.as_ref(), entry.task.as_ref());
    let [who, task] = [who, task].map(|label| label.map(ToString::to_string).unwrap_or_default());
    let (kind, by) = (entry.kind.name().into(), entry.by.name().into());
    let texts = [
        entry.at.clone(),
        kind,
        by,
        who,
        task,
        name,
        inputs,
        dice,
        grade,
        results,
        readings,
        notes(entry),
    ];
    let texts = texts.into_iter().map(|text| Tone::Plain.of(text).into());
    [Cell::from(&Value::from(entry.id))].into_iter().chain(texts).collect()
}

fn paragraph(entry: &Entry) -> Vec<Line> {
    let Said { name, inputs, dice, grade, results, readings } = Said::of(entry);
    let line = |parts: Vec<Line>| Line::joined(parts, " · ");
    let (plain, strong) = (|text: &str| Tone::Plain.of(text), |text: &str| Tone::Strong.of(text));
    let task = entry.task.as_ref().map_or("", |task| task.as_str());
    let dice = if dice.is_empty() { dice } else { format!("rolled {dice}") };
    let results = if matches!(entry.shows, Shows::Roll(_)) { &results } else { "" };
    let lines = [
        line(vec![
            strong(&number(entry.id)),
            strong(entry.roller()),
            plain(task),
            plain(&entry.at),
        ]),
        line(vec![plain(&name), plain(&inputs), plain(&dice)]),
        line(vec![strong(&grade), plain(&readings), plain(results)]),
        plain(&notes(entry)),
    ];
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}
