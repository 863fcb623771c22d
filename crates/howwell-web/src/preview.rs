//! The odds of a roll, small enough to sit under its form.

use howwell::Value;
use howwell::answer::{Odds, ResultKind, ResultOdds, RulebookInfo};
use howwell_view::words;
use maud::{Markup, html};

use crate::grades::{strip, tone};
use crate::{GRADE, named};

/// A result with more values than this is given by its statistics.
const ROWS: usize = 12;

/// The chance of success and of each grade, the faces that earn it, and what it is worth by the
/// chosen stake. Any other results follow.
pub fn preview(book: &RulebookInfo, odds: &Odds, stake: Option<&str>) -> Markup {
    let graded = odds.results.get(GRADE);
    let is_reading =
        |name: &str| book.stakes.iter().chain(&book.readings).any(|it| it.name == name);
    let others = odds.results.iter().filter(|(name, result)| {
        let said = graded.is_some() && (*name == GRADE || *name == "success" || is_reading(name));
        !said && (result.rows.len() > 1 || graded.is_none())
    });
    html! {
        div.preview {
            @if odds.results.get("success").is_some() {
                p.chance { strong { (words::percent(odds.chance("success", true))) } " to succeed" }
            }
            (strip(book, &odds.bands, None))
            @if let Some(graded) = graded { (grades(book, odds, graded, stake)) }
            @for (name, result) in others { (other(book, name, result)) }
            @if !odds.notes.is_empty() { p.notes { (words::joined(&odds.notes, "; ")) } }
        }
    }
}

fn grades(book: &RulebookInfo, odds: &Odds, graded: &ResultOdds, stake: Option<&str>) -> Markup {
    let faces = words::bands(&odds.bands);
    let reading = stake.or(book.readings.first().map(|reading| reading.name.as_str()));
    let reading = reading.and_then(|name| Some((name, odds.results.get(name)?.kind)));
    let worth = |grade: &Value, name| {
        book.grades.iter().find(|known| *grade == known.name.as_str())?.readings.get(name)
    };
    html! {
        table {
            thead { tr {
                th scope="col" { "Grade" }
                @if !faces.is_empty() { th scope="col" { "Roll" } }
                @if let Some((name, _)) = reading { th.figure scope="col" { (named(name)) } }
                th.figure scope="col" { "Chance" }
            } }
            tbody { @for row in graded.rows.iter().filter(|row| row.p > 0.0) { tr {
                th scope="row" title=[&row.means] {
                    i class={ "dot " (tone(book, &row.value.to_string())) } {} (row.value)
                }
                @if !faces.is_empty() {
                    td { @for band in &faces { @if row.value == band.grade.as_str() { (band.faces) } } }
                }
                @if let Some((name, kind)) = reading {
                    td.figure { @if let Some(worth) = worth(&row.value, name) { (words::value(worth, kind)) } }
                }
                td.figure { (words::percent(row.p)) }
            } } }
        }
    }
}

fn other(book: &RulebookInfo, name: &str, result: &ResultOdds) -> Markup {
    let likeliest = result.rows.iter().map(|row| row.p).fold(f64::MIN_POSITIVE, f64::max);
    let numeric = matches!(result.kind, ResultKind::Number | ResultKind::Share);
    html! {
        table.bars {
            caption {
                (named(name))
                @if let Some(mean) = result.mean.filter(|_| numeric) {
                    small { "mean " (words::statistic(mean, result.kind)) }
                }
            }
            @if result.rows.len() <= ROWS { @for row in &result.rows { tr {
                th scope="row" { (words::value(&row.value, result.kind)) }
                td { svg aria-hidden="true" {
                    rect class=(tone(book, &row.value.to_string())) height="100%" rx="2"
                        width=(format!("{:.1}%", 100.0 * row.p / likeliest)) {}
                } }
                td.figure { (words::percent(row.p)) }
            } } }
        }
    }
}
