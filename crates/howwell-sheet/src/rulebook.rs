//! A whole rulebook from a resolution table: the roll that earns each grade at each level.

use std::collections::HashSet;

use howwell::{Budget, Error, Result, Rulebook};

use crate::caption::{self, Caption};
use crate::cell::{self, Cell};
use crate::dice::Dice;
use crate::levels::{self, Levels};
use crate::{Sheet, bars};

struct Grade {
    name: String,
    says_failure: bool,
    /// The [reach](Dice::reach) of its roll at each level.
    reach: Vec<i64>,
}

pub(crate) fn write(sheet: &Sheet, untitled: &str) -> Result<String> {
    let is_turned = !has_grades_down(sheet)?;
    let rows = turned(sheet.rows.clone(), is_turned);
    let (corner, levels) = (&rows[0][0], &rows[0][1..]);
    levels::check(levels)?;
    check_filled(&rows)?;
    check_unique(levels.iter().map(|cell| (cell, levels::literal(cell))))?;
    check_unique(rows[1..].iter().map(|row| (&row[0], one_word(&row[0].text))))?;
    let cells: Vec<&Cell> = rows[1..].iter().flat_map(|row| &row[1..]).collect();
    let caption = Caption::of(sheet)?;
    let dice = Dice::of(&caption, &cells)?;
    let grades = rows[1..].iter().map(|row| Grade::read(row, dice));
    let mut grades = grades.collect::<Result<Vec<_>>>()?;
    if is_total(&grades, dice) {
        grades.pop();
    }
    let cells = &cells[..grades.len() * levels.len()];
    cells.iter().try_for_each(|cell| dice.check(cell))?;
    check_running(&grades, dice)?;

    let input = input_name(&corner.text);
    let header = [input.clone()].into_iter().chain(levels.iter().map(|cell| cell.text.clone()));
    let body = grades.iter().map(|Grade { name, reach, .. }| {
        let rolls = reach.iter().map(|&reach| dice.roll(reach).to_string());
        [name.clone()].into_iter().chain(rolls).collect()
    });
    let table = bars(turned([header.collect()].into_iter().chain(body).collect(), is_turned));

    if is_worst_first(&grades) {
        // Worst first and rolled low looks just like best first and rolled high.
        let is_stated = caption.says_low || dice.high_is_good;
        if !is_stated && !are_rising_chances(cells, levels, &grades) {
            return Err(caption::doubt(
                "the numbers fall from grade to grade, so it is not clear whether the d100 should be low or high",
            ));
        }
        grades.reverse();
    }
    if grades[0].says_failure {
        let (name, end) = (&grades[0].name, if dice.high_is_good { "high" } else { "low" });
        let message =
            format!("`{name}` would be the best grade, if the {} should be {end}", dice.name());
        return Err(caption::doubt(message));
    }
    let on_table = grades.len();
    if grades[on_table - 1].reach.iter().any(|&reach| reach < dice.totals()) {
        let is_taken =
            |name: &str| grades.iter().any(|grade| grade.name.eq_ignore_ascii_case(name));
        let name = if is_taken("Failure") { "Otherwise" } else { "Failure" }.into();
        grades.push(Grade { name, says_failure: true, reach: vec![dice.totals(); levels.len()] });
    }

    let title = sheet.titles.first().map_or(untitled, String::as_str);
    let (does, sign) =
        if dice.high_is_good { ("reaches", ">=") } else { ("does not exceed", "<=") };
    let Levels { kind, declarations, key } = Levels::new(&input, levels);
    let text = format!(
        include_str!("rulebook.template"),
        title = cell::one_line(title).replace('"', "'"),
        dice = dice.name(),
        end = dice.end(),
        does = does,
        sign = sign,
        grades = grades_table(&grades, dice),
        table = table,
        declarations = declarations,
        input = input,
        kind = kind,
        best = grades[0].name,
        last = grades[on_table - 1].name,
        cell = if is_turned { format!("{key}, grade") } else { format!("grade, {key}") },
        worst = grades[grades.len() - 1].name,
        examples = examples(&grades, &input, levels, dice),
    );
    check(&text).map(|()| text)
}

/// Levels are numbers and grades are names. Where that does not tell them apart, the corner must.
fn has_grades_down(Sheet { rows, .. }: &Sheet) -> Result<bool> {
    let are_numbers = |cells: Vec<&Cell>| {
        2 * cells.iter().filter(|cell| levels::is_numeric(cell)).count() >= cells.len()
    };
    let across = are_numbers(rows[0][1..].iter().collect());
    let down = are_numbers(rows[1..].iter().map(|row| &row[0]).collect());
    if across != down || rows[0][0].text.eq_ignore_ascii_case("grade") {
        return Ok(across || !down);
    }
    Err(Error::input(
        "it is not clear which side of the table has the levels, and which the grades",
    )
    .hint(
        "number the levels and name the grades, or put the grades under a corner that says `grade`",
    ))
}

fn turned<T: Clone>(rows: Vec<Vec<T>>, is_turned: bool) -> Vec<Vec<T>> {
    let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect();
    if is_turned { (0..rows[0].len()).map(column).collect() } else { rows }
}

fn check_unique<'a>(mut names: impl Iterator<Item = (&'a Cell, String)>) -> Result<()> {
    const HINT: &str = "the table runs over one input, and names each level and each grade once";
    let mut seen = HashSet::new();
    let again = names.find(|(_, name)| !seen.insert(name.to_lowercase()));
    again.map_or(Ok(()), |(cell, _)| Err(cell.error("is in the table twice").hint(HINT)))
}

/// A name with nothing under it, such as `Notes`, would stand for every level beyond the numbers.
fn check_filled(rows: &[Vec<Cell>]) -> Result<()> {
    const HINT: &str =
        "clear the cell if it is not a level, or write 0 where no roll earns a grade";
    let is_bare = |&(at, level): &(usize, &Cell)| {
        !levels::is_numeric(level) && rows[1..].iter().all(|row| row[at].text.is_empty())
    };
    let bare = rows[0].iter().enumerate().skip(1).find(is_bare);
    bare.map_or(Ok(()), |(_, level)| Err(level.error("has no rolls").hint(HINT)))
}

impl Grade {
    fn read(row: &[Cell], dice: Dice) -> Result<Self> {
        if row[1..].iter().all(|cell| cell.text.is_empty()) {
            return Err(row[0].error("has no rolls").hint("give it some, or clear the cell"));
        }
        let reach = row[1..].iter().map(|cell| dice.read(cell)).collect::<Result<Vec<_>>>()?;
        // An empty cell at either end is a level that cannot earn the grade. Between rolls, it is a slip.
        let first = reach.iter().position(|&reach| reach > 0).unwrap_or(0);
        let last = reach.iter().rposition(|&reach| reach > 0).unwrap_or(0);
        match (first..last).find(|&at| row[at + 1].text.is_empty()) {
            Some(at) => {
                Err(row[at + 1].error("needs a roll").hint("write 0 if no roll earns the grade"))
            }
            None => Ok(Self {
                name: one_word(&row[0].text),
                says_failure: says_failure(&row[0].text),
                reach,
            }),
        }
    }
}

/// Whether a word of a grade's name is one for failure, as in `Near miss` but not `Mission`.
fn says_failure(name: &str) -> bool {
    const STEMS: [&str; 5] = ["fail", "failure", "miss", "fumble", "botch"];
    let is_failure = |word: &str| {
        let mut endings = STEMS.into_iter().filter_map(|stem| word.strip_prefix(stem));
        endings.any(|ending| ["", "s", "es", "d", "ed"].contains(&ending))
    };
    spaced(name).to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_failure)
}

/// `NearMiss` is `Near Miss`.
fn spaced(text: &str) -> String {
    let before = [' '].into_iter().chain(text.chars());
    let space = |(before, c): (char, char)| {
        (before.is_lowercase() && c.is_uppercase()).then_some(' ').into_iter().chain([c])
    };
    before.zip(text.chars()).flat_map(space).collect()
}

/// What the grades add up to at each level.
fn sums(grades: &[Grade]) -> impl Iterator<Item = i64> {
    (0..grades[0].reach.len()).map(|at| grades.iter().map(|grade| grade.reach[at]).sum())
}

/// Whether the last grade is only the sheet's sum of the others.
fn is_total(grades: &[Grade], dice: Dice) -> bool {
    let [others @ .., last] = grades else { return false };
    let written = |reach| if reach == 0 { 0 } else { dice.roll(reach) };
    let sum = |at: usize| others.iter().map(|grade| written(grade.reach[at])).sum::<i64>();
    ["total", "totals", "sum"].contains(&&*last.name.to_lowercase())
        && !others.is_empty()
        && last
            .reach
            .iter()
            .enumerate()
            .all(|(at, &reach)| [written(reach), dice.roll(reach)].contains(&sum(at)))
}

/// Refuses a table of each grade's own share of the rolls, which looks much like one of limits.
fn check_running(grades: &[Grade], dice: Dice) -> Result<()> {
    let is_grid = grades.len() > 1 && grades[0].reach.len() > 1;
    if is_grid && !dice.high_is_good && sums(grades).all(|sum| sum == dice.totals()) {
        let all = dice.totals();
        let message = format!("each level adds up to {all}, so these are chances and not rolls");
        return Err(Error::input(message).hint("write running totals: 5, 35, 100 for 5, 30, 65"));
    }
    Ok(())
}

fn is_worst_first(grades: &[Grade]) -> bool {
    let steps = grades.windows(2).flat_map(|pair| pair[0].reach.iter().zip(&pair[1].reach));
    let steps = steps.filter(|&(&one, &next)| one.min(next) > 0);
    steps.map(|(one, next)| (one - next).signum()).sum::<i64>() > 0
}

/// Whether the cells are percentages that grow with the level, as they do in a table rolled low.
/// Growth alone is not enough: a roll to beat grows too, where the level is a difficulty.
fn are_rising_chances(cells: &[&Cell], levels: &[Cell], grades: &[Grade]) -> bool {
    let start = |(at, level): (usize, &Cell)| Some((levels::span(&level.text)?.0, at));
    let numbered = || levels.iter().enumerate().filter_map(start);
    let Some(((_, low), (_, high))) = numbered().min().zip(numbered().max()) else { return false };
    cells.iter().any(|cell| cell.text.ends_with('%'))
        && grades.iter().map(|grade| grade.reach[high] - grade.reach[low]).sum::<i64>() > 0
}

/// `very good` is VeryGood, and `2` is Grade2.
fn one_word(text: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let name: String = text.split(|c: char| !c.is_alphanumeric()).map(capital).collect();
    if name.starts_with(char::is_alphabetic) { name } else { format!("Grade{name}") }
}

/// The corner's word, if it can name an input.
fn input_name(corner: &str) -> String {
    const TAKEN: [&str; 7] =
        ["grade", "result", "outcome", "roll", "resolution", "levels", "extremes"];
    let word = corner.to_lowercase();
    let is_free = word.chars().all(char::is_alphabetic) && !TAKEN.contains(&&word[..]);
    let is_name =
        is_free && Rulebook::parse("", &format!("move check({word}: whole) = {word}")).is_ok();
    if is_name { word } else { "level".into() }
}

fn grades_table(grades: &[Grade], dice: Dice) -> String {
    // A grade that takes in nearly every roll even at the hardest level is not a success.
    let nearly_all = dice.nearly_all();
    let is_failure =
        |grade: &Grade| grade.says_failure || grade.reach.iter().all(|&reach| reach >= nearly_all);
    let successes = 1 + grades[1..].iter().take_while(|grade| !is_failure(grade)).count();
    let row = |(place, grade): (usize, &Grade)| {
        let success = if place < successes { "yes" } else { "no" };
        vec![grade.name.clone(), success.into()]
    };
    bars(
        [vec!["grade".into(), "success".into()]]
            .into_iter()
            .chain(grades.iter().enumerate().map(row)),
    )
}

/// An `expect` line for the last roll of each grade at the middle level.
fn examples(grades: &[Grade], input: &str, levels: &[Cell], dice: Dice) -> String {
    let (middle, mut taken) = (levels.len() / 2, 0);
    let level = levels::literal(&levels[middle]);
    let example = |Grade { name, reach, .. }: &Grade| {
        taken = Some(reach[middle].min(dice.totals())).filter(|&reach| reach > taken)?;
        let faces = dice.faces(dice.roll(taken));
        Some(format!("expect check({input}: {level}) rolling {faces} gives {name}\n"))
    };
    grades.iter().filter_map(example).collect()
}

/// A name on the sheet may be one that the language cannot take.
fn check(text: &str) -> Result<()> {
    let tested = Rulebook::parse("", text).map(|rulebook| rulebook.test(&Budget::default()));
    let Some(error) = tested.map_or_else(Some, |report| report.failures.into_iter().next()) else {
        return Ok(());
    };
    let message = format!("the table does not make a working rulebook: {}", error.message);
    let hint =
        error.place.map(|place| format!("rename what is at fault in `{}`", place.excerpt.trim()));
    Err(Error { hint, ..Error::input(message) })
}
