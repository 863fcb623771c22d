//! Answers as chat messages: plain text, short enough to post.

use howwell::answer::{Odds, ResultOdds, Row};
use howwell::{Answer, Error};
use serde::Serialize;

use crate::describe::distribution::tails;
use crate::document::Tone;
use crate::{Describe, Document, Format, words};

/// A message is shorter than this, in UTF-16 units, with room to spare for a code fence.
pub const LIMIT: usize = 2000;

/// What a bot says to a question, and the answer or the error that it puts into words.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    /// For everyone: see [`message`].
    pub text: String,
    /// For the GM alone. It differs only for a hidden roll.
    pub gm_text: String,
    /// The answer, if there is one. It holds the truth of a hidden roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// Why there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
}

impl From<howwell::Result<Answer>> for Reply {
    fn from(outcome: howwell::Result<Answer>) -> Self {
        let gm_text = outcome.as_ref().map_or_else(error, message_for_gm);
        let text = outcome.as_ref().ok().and_then(disguised).unwrap_or_else(|| gm_text.clone());
        Self { text, gm_text, error: outcome.as_ref().err().cloned(), answer: outcome.ok() }
    }
}

/// An answer for everyone to see. Of a hidden roll it gives only what the players may be told.
pub fn message(answer: &Answer) -> String {
    disguised(answer).unwrap_or_else(|| message_for_gm(answer))
}

fn disguised(answer: &Answer) -> Option<String> {
    match answer {
        Answer::Roll(roll) if roll.players.is_some() => {
            Some(fitted(&roll.for_players().describe()))
        }
        _ => None,
    }
}

/// An answer for the GM alone, with the truth of a hidden roll.
pub fn message_for_gm(answer: &Answer) -> String {
    match answer {
        Answer::Odds(odds) => fitted(&grouped(odds).describe()),
        Answer::Roll(roll) if roll.is_chosen && !roll.dice.is_empty() => {
            let mut document = roll.describe();
            document.push(Tone::Notice.of("These dice were given, not rolled just now."));
            fitted(&document)
        }
        _ => fitted(&answer.describe()),
    }
}

/// Why there is no answer.
pub fn error(error: &Error) -> String {
    fitted(&error.describe())
}

/// The same odds in few enough rows for a message, with numbers grouped in ranges.
fn grouped(odds: &Odds) -> Odds {
    const ROWS: usize = 24;
    let is_long = |result: &ResultOdds| result.median.is_some() && result.rows.len() > ROWS;
    let long = odds.results.iter().filter(|(_, result)| is_long(result)).count();
    let mut odds = odds.clone();
    for (_, result) in odds.results.0.iter_mut().filter(|(_, result)| is_long(result)) {
        result.rows = ranges(result, (ROWS / (long + 1)).max(4));
    }
    odds
}

/// Each tail as one row, and the likely values between them as about `count`.
fn ranges(result: &ResultOdds, count: usize) -> Vec<Row> {
    let (low, likely, high) = tails(&result.rows, 0.001);
    let groups = likely.chunks(likely.len().div_ceil(count).max(1));
    let range = |rows: &[Row]| {
        let (first, last) = rows.first().zip(rows.last())?;
        let [from, to] = [first, last].map(|row| words::value(&row.value, result.kind));
        Some(Row {
            value: if rows.len() > 1 { format!("{from} to {to}") } else { from }.into(),
            p: rows.iter().map(|row| row.p).sum(),
            at_least: first.at_least,
            at_most: last.at_most,
            ..Row::default()
        })
    };
    [low].into_iter().chain(groups).chain([high]).filter_map(range).collect()
}

/// Cuts from the middle, since an answer opens with its question and closes with its result.
fn fitted(document: &Document) -> String {
    const ROOM: usize = LIMIT - 50;
    // A zero-width space keeps users' text from calling on someone or closing a code fence.
    let text = document.render(Format::Plain);
    let text = text.trim_end().replace('@', "@\u{200b}").replace("``", "`\u{200b}`\u{200b}");
    if text.encode_utf16().count() <= ROOM {
        return text;
    }
    let head = &text[..bytes_within(text.chars(), ROOM / 2)];
    let tail = &text[text.len() - bytes_within(text.chars().rev(), ROOM / 2)..];
    let head = head.rsplit_once('\n').map_or(head, |(whole_lines, _)| whole_lines);
    let tail = tail.split_once('\n').map_or(tail, |(_, whole_lines)| whole_lines);
    format!("{head}\n[… cut to fit …]\n{tail}")
}

/// The bytes in as many of `chars` as fit in `room` UTF-16 units.
fn bytes_within(chars: impl Iterator<Item = char>, room: usize) -> usize {
    let mut used = 0;
    let fitting = chars.take_while(|c| {
        used += c.len_utf16();
        used <= room
    });
    fitting.map(char::len_utf8).sum()
}
