//! Phrases and figures, so that every view says a thing the same way.
//!
//! All of it is plain text that may hold a user's own words: escaping is the renderer's job.

use howwell::answer::{
    Band, Die, Estimate, InputInfo, InputKind, Paid, Reading, ResultKind, ResultOdds,
};
use howwell::{Fields, Name, Value};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Heads the part of a hidden roll that gives the truth.
pub const FOR_THE_GM: &str = "For the GM only";
/// Heads the part of a hidden roll that may be read out.
pub const FOR_THE_PLAYERS: &str = "Tell the players";
/// Stands for the reading of a hidden roll that has no disguise.
pub const NOTHING_TOLD: &str = "The result is hidden.";

/// A chance from 0 to 1 as a percentage. Only a certainty reads as 0% or 100%.
///
/// ```
/// # use howwell_view::words::percent;
/// assert_eq!([0.0, 0.06, 1.0 / 3.0, 1.0].map(percent), ["0%", "6%", "33.33%", "100%"]);
/// assert_eq!([0.000_012_34, 1e-20, 0.999_999].map(percent), ["0.0012%", "1.0e-18%", ">99.99%"]);
/// ```
pub fn percent(chance: f64) -> String {
    // Summed floats may miss 1 by this much.
    const ROUNDING: f64 = 1e-13;
    if (0.999_95..1.0 - ROUNDING).contains(&chance) {
        return ">99.99%".into();
    }
    format!("{}%", decimal(chance * 100.0))
}

/// A chance in points to so many places, with no sign. Only a certainty reads as 0 or 100.
///
/// ```
/// # use howwell_view::words::points;
/// assert_eq!([0.0, 0.004, 0.125, 0.999].map(|it| points(it, 0)), ["0", "<1", "13", ">99"]);
/// assert_eq!([0.0004, 0.25, 1.0].map(|it| points(it, 1)), ["<0.1", "25.0", "100.0"]);
/// ```
pub fn points(chance: f64, places: usize) -> String {
    let least = 0.1_f64.powi(places as i32);
    match (chance * 100.0 / least + 1e-9).round() * least {
        0.0 if chance > 0.0 => format!("<{least:.places$}"),
        points if points > 100.0 - least / 2.0 && percent(chance) != "100%" => {
            format!(">{:.places$}", 100.0 - least)
        }
        points => format!("{points:.places$}"),
    }
}

/// A number to two places, or to two significant digits where that shows more.
pub fn decimal(number: f64) -> String {
    let size = number.abs();
    if size == 0.0 {
        return "0".into();
    }
    if !(1e-6..1e15).contains(&size) {
        return format!("{number:.1e}");
    }
    let places = (1.0 - size.log10().floor()).max(2.0) as usize;
    format!("{number:.places$}").trim_end_matches('0').trim_end_matches('.').into()
}

/// A count with its thousands marked, such as `10,000`.
pub fn count(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}

/// A count of things, such as `1 play` or `2 plays`.
pub fn several(how_many: u64, thing: &str) -> String {
    format!("{} {thing}{}", count(how_many), if how_many == 1 { "" } else { "s" })
}

/// Alternatives, such as `a, b or c`.
pub fn either(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items, "or")
}

/// Several together, such as `a, b and c`.
pub fn all(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items, "and")
}

fn listed(items: impl IntoIterator<Item = impl ToString>, before_last: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {before_last} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// Text with its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// Items with `between` between them.
pub fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// One value of a result, as its rulebook writes it.
pub fn value(value: &Value, kind: ResultKind) -> String {
    match value {
        Value::Number(number) if kind == ResultKind::Share => number.percent(),
        _ => value.to_string(),
    }
}

/// A mean or spread of a result.
pub fn statistic(number: f64, kind: ResultKind) -> String {
    match kind {
        ResultKind::Share => format!("{}%", decimal(number * 100.0)),
        _ => decimal(number),
    }
}

/// A result's mean, spread and median, such as `mean 3.5 · spread 1.71 · median 3`.
pub fn statistics(odds: &ResultOdds) -> String {
    let exactly = odds.exact_mean.as_ref().filter(|exact| exact.contains('/'));
    let exactly = exactly.map(|exact| format!(" ({exact})")).unwrap_or_default();
    let parts = [
        odds.mean.map(|mean| format!("mean {}{exactly}", statistic(mean, odds.kind))),
        odds.spread.map(|spread| format!("spread {}", statistic(spread, odds.kind))),
        odds.median.as_ref().map(|median| format!("median {}", value(median, odds.kind))),
    ];
    joined(parts.into_iter().flatten(), " · ")
}

/// Owns up to the values that an unbounded result does not list.
pub fn rest(chance: f64) -> String {
    format!(
        "Some rolls could go on without end. Those left out have {} between them.",
        percent(chance)
    )
}

/// Says that a tally is not the odds, and how far it may be off.
pub fn estimate(estimate: &Estimate) -> String {
    let (plays, margin) = (several(estimate.plays, "play"), decimal(estimate.margin * 100.0));
    format!("An estimate from {plays}: each chance is within {margin} points, 19 times in 20.")
}

/// What to call a move: its rulebook's title and, unless that says it, its own name.
pub fn title(rulebook_title: &str, full_name: &str) -> String {
    match full_name.rsplit_once('.') {
        _ if rulebook_title.is_empty() || rulebook_title == full_name => full_name.into(),
        Some((book, name)) if book != name && !name.eq_ignore_ascii_case(rulebook_title) => {
            format!("{rulebook_title} {name}")
        }
        _ => rulebook_title.into(),
    }
}

/// Inputs as they are typed, such as `score=17 vs score=12`.
pub fn inputs(inputs: &Fields<Value>) -> String {
    let typed = inputs.iter().filter_map(|(name, value)| match value {
        Value::None => None,
        Value::Record(theirs) => Some(format!("{name} {}", self::inputs(theirs))),
        _ => Some(format!("{name}={value}")),
    });
    joined(typed, " ")
}

/// What an input takes, such as `a whole number from 1 to 20, easy or hard`.
pub fn takes(input: &InputInfo) -> String {
    let number = |noun: &str| match (&input.min, &input.max) {
        (Some(min), Some(max)) => format!("{noun} from {min} to {max}"),
        (Some(min), None) => format!("{noun} from {min} up"),
        (None, Some(max)) => format!("{noun} up to {max}"),
        (None, None) => noun.into(),
    };
    let plain = match input.kind {
        InputKind::Whole => vec![number("a whole number")],
        InputKind::Number => vec![number("a number")],
        InputKind::Percent => vec![number("a percentage")],
        InputKind::YesNo => vec!["yes".into(), "no".into()],
        InputKind::Grade => vec!["a grade".into()],
        InputKind::Choice => input.choices.iter().map(Value::to_string).collect(),
    };
    let named = input.words.iter().map(|(word, value)| format!("{word} ({value})"));
    either(plain.into_iter().chain(named))
}

/// `success` or `failure`.
pub fn success(success: bool) -> &'static str {
    if success { "success" } else { "failure" }
}

/// A reading in the user's units if they gave any, such as `20 min (200%)`.
pub fn reading(reading: &Reading) -> String {
    match &reading.amount {
        Some(amount) => format!("{amount} ({})", reading.text),
        None => reading.text.clone(),
    }
}

/// What came of a way of doing the task that a penalty had bought.
pub fn paid(paid: &Paid) -> String {
    let verdict = paid.verdict.as_ref().map(|verdict| format!(": {verdict}"));
    format!("Paid for {}{}.", paid.reading, verdict.unwrap_or_default())
}

/// Dice by their sides, such as `2d6 + d8`.
pub fn pool(dice: &[Die]) -> String {
    let kind = |die: &Die| match &die.shows {
        Some(shown) if die.sides == 3 && *shown == i64::from(die.face) - 2 => "dF".into(),
        _ => format!("d{}", die.sides),
    };
    let alike = dice.chunk_by(|a, b| kind(a) == kind(b)).map(|alike| match alike.len() {
        1 => kind(&alike[0]),
        count => format!("{count}{}", kind(&alike[0])),
    });
    joined(alike, " + ")
}

/// What a die shows.
pub fn face(die: &Die) -> String {
    die.shows.as_ref().map_or_else(|| die.face.to_string(), Value::to_string)
}

/// All the faces that earn one grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradeFaces {
    /// The grade.
    pub grade: Name,
    /// Whether it is a success.
    pub success: bool,
    /// Such as `7–17`, `70, 80, 90` or `rest of 69–99`.
    pub faces: String,
}

/// The faces that earn each grade, by lowest face.
pub fn bands(bands: &[Band]) -> Vec<GradeFaces> {
    let mut by_grade: Vec<Vec<&Band>> = Vec::new();
    for band in bands {
        match by_grade.iter_mut().find(|runs| runs[0].grade == band.grade) {
            Some(runs) => runs.push(band),
            None => by_grade.push(vec![band]),
        }
    }
    let worded = by_grade.iter().map(|runs| GradeFaces {
        grade: runs[0].grade.clone(),
        success: runs[0].success,
        faces: faces(runs),
    });
    worded.collect()
}

fn faces(runs: &[&Band]) -> String {
    let span = |from, to| if from == to { format!("{from}") } else { format!("{from}–{to}") };
    let (first, last) = (runs[0].from, runs[runs.len() - 1].to);
    let earning: u32 = runs.iter().map(|run| run.from.abs_diff(run.to) + 1).sum();
    let stride = |pair: &[&Band]| pair[0].from.abs_diff(pair[1].from);
    let evenly_spaced =
        earning as usize == runs.len() && runs.windows(2).all(|pair| stride(pair) == stride(runs));
    if runs.len() > 4 && evenly_spaced {
        format!("{first}, {} … {last}", runs[1].from)
    } else if runs.len() > 2 && earning * 3 > first.abs_diff(last) * 2 {
        format!("rest of {}", span(first, last))
    } else {
        joined(runs.iter().map(|run| span(run.from, run.to)), ", ")
    }
}

/// [Printable](printable) text in at most `width` columns, with `…` for what does not fit.
pub fn clipped(text: &str, width: usize) -> String {
    let (text, mut used) = (printable(text), 1);
    if text.width() <= width {
        return text;
    }
    let fitting = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    fitting.chain(['…']).collect()
}

/// Text with nothing in it that a terminal would obey or that would reorder what follows.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        _ if c.is_control() && c.is_whitespace() => ' ',
        '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
