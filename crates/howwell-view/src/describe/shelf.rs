//! Help: the rulebooks, one rulebook's grades and moves, or one move's inputs.

use howwell::answer::{InputInfo, MoveInfo, ResultKind, RulebookInfo, Shelf};

use super::Describe;
use super::error::fault;
use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::words;

impl Describe for Shelf {
    fn describe(&self) -> Document {
        let mut document = match &self.rulebooks[..] {
            [book] => match &book.moves[..] {
                [only] => move_page(book, only),
                _ => rulebook_page(book),
            },
            books => catalogue(books),
        };
        self.broken.iter().for_each(|error| document.push(fault("not listed", error)));
        document
    }
}

fn catalogue(books: &[RulebookInfo]) -> Document {
    let mut table = Table::new(["rulebook", "game", "moves"]);
    table.rows.extend(books.iter().map(|book| {
        let yours = Tone::Notice.of(if book.built_in { "" } else { "(yours)" });
        let moves = words::joined(book.moves.iter().map(|it| &it.name), ", ");
        let title = Tone::Plain.of(&book.title).join(" ", yours);
        [Tone::Literal.of(&book.name), title, Tone::Plain.of(moves)].map(Cell::from).into()
    }));
    let more = "For more, try `howwell list RULEBOOK` or `howwell list RULEBOOK.MOVE`.";
    Document::from_iter([Block::from(table), Tone::Faint.of(more).into()])
}

fn rulebook_page(book: &RulebookInfo) -> Document {
    let mut document = Document::from_iter([Block::Heading(Tone::Strong.of(&book.title))]);
    document.push(prose([Tone::Plain.of(&book.about), Tone::Faint.of(&book.credit)]));
    document.push(section("Grades", grades(book)));
    document.push(stakes(book));
    document.push(section("Moves", glossary(book.moves.iter().map(|it| (&*it.name, &*it.about)))));
    if let Some(check) = book.moves.iter().find(|it| it.name == "check") {
        document.push(section("Inputs of a check", inputs(&check.inputs)));
        document.push(examples(book, check));
    }
    let rulings = book.rulings.iter().map(|ruling| Tone::Faint.of("• ").and(Tone::Plain, ruling));
    document.push(section("Rulings", rulings.collect::<Vec<_>>()));
    document
}

fn move_page(book: &RulebookInfo, info: &MoveInfo) -> Document {
    let title = words::title(&book.title, &format!("{}.{}", book.name, info.name));
    let mut document = Document::from_iter([Block::Heading(Tone::Strong.of(title))]);
    document.push(Tone::Plain.of(if info.about.is_empty() { &book.about } else { &info.about }));
    document.push(section("Inputs", inputs(&info.inputs)));
    let theirs = info.roles.get(1).map(|role| format!(" ({role})")).unwrap_or_default();
    let theirs = format!("Inputs after vs{theirs}");
    if !info.vs.is_empty() && info.vs.iter().all(|input| info.inputs.contains(input)) {
        let names = words::joined(info.vs.iter().map(|input| &input.name), ", ");
        document.push(section(&theirs, Tone::Literal.of(names).and(Tone::Plain, ", as above")));
    } else {
        document.push(section(&theirs, inputs(&info.vs)));
    }
    document.push(section("Results", Tone::Plain.of(words::joined(&info.results, ", "))));
    if info.read && info.stake.is_none() {
        document.push(stakes(book));
    }
    document.push(examples(book, info));
    document
}

fn section(title: &str, body: impl Into<Block>) -> Block {
    Block::Group(Tone::Strong.of(title), vec![body.into()])
}

fn prose(lines: impl IntoIterator<Item = Line>) -> Vec<Line> {
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}

fn glossary<'a>(terms: impl Iterator<Item = (&'a str, &'a str)>) -> Table {
    let row = |(name, about)| vec![Tone::Literal.of(name).into(), Tone::Plain.of(about).into()];
    Table::of_rows(terms.map(row))
}

fn stakes(book: &RulebookInfo) -> Block {
    let stakes = book.stakes.iter().map(|stake| (&*stake.name, &*stake.about));
    section("Stakes: name one with --stake", glossary(stakes))
}

fn grades(book: &RulebookInfo) -> Table {
    let readings = || book.stakes.iter().chain(&book.readings);
    let names = readings().map(|reading| &*reading.name);
    let mut table = Table::new(["grade", "means", "success"].into_iter().chain(names));
    for grade in &book.grades {
        let mut row = vec![
            Tone::of_success(Some(grade.success)).of(&grade.name).into(),
            Tone::Plain.of(&grade.means).into(),
            Cell::from(&grade.success.into()),
        ];
        row.extend(readings().map(|reading| {
            let kind = if reading.share { ResultKind::Share } else { ResultKind::Number };
            grade.readings.get(&reading.name).map(|value| Cell::value(value, kind)).into()
        }));
        table.rows.push(row);
    }
    table.without_empty_columns()
}

/// Each input as it might be typed, with what it is and, below that, what it takes.
fn inputs(inputs: &[InputInfo]) -> Table {
    let rows = inputs.iter().flat_map(|input| {
        let terms = [
            Some(words::takes(input)),
            input.default.as_ref().map(|default| format!("default {default}")),
            input.required.then(|| "needed".into()),
            input.repeatable.then(|| "several add up".into()),
            (!input.instead_of.is_empty())
                .then(|| format!("not with {}", words::either(&input.instead_of))),
        ];
        let terms = Tone::Faint.of(words::joined(terms.into_iter().flatten(), "; "));
        let mut example = Some(Tone::Literal.of(format!("{}={}", input.name, input.example)));
        let lines = prose([Tone::Plain.of(&input.about), terms]);
        lines.into_iter().map(move |line| vec![example.take().into(), line.into()])
    });
    Table::of_rows(rows)
}

fn examples(book: &RulebookInfo, info: &MoveInfo) -> Block {
    let is_file = book.name.contains(['.', '/', '\\']);
    let target = match &*info.name {
        "check" => book.name.to_string(),
        name if is_file => format!("{} --move {name}", book.name),
        name => format!("{}.{name}", book.name),
    };
    let command = |verb| format!("howwell {verb} {target} {}", info.example).trim_end().to_owned();
    let stake = book.stakes.first().filter(|_| info.read && info.stake.is_none());
    let stake = stake.map(|stake| format!(" --stake {}", stake.name)).unwrap_or_default();
    let commands = [command("roll") + &stake, command("odds")];
    section("Examples", Block::Code(commands.map(|command| Tone::Literal.of(command)).into()))
}
