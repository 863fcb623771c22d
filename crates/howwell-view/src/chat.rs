//! Answers as chat messages: plain text, short enough to post.

use howwell::{Answer, Error};

use crate::{Describe, Format};

/// A message is shorter than this, in UTF-16 units, with room to spare for a code fence.
pub const LIMIT: usize = 2000;

/// An answer for everyone to see. Of a hidden roll it gives only what the players may be told.
pub fn message(answer: &Answer) -> String {
    match answer {
        Answer::Roll(roll) if roll.players.is_some() => fitted(&roll.for_players()),
        _ => fitted(answer),
    }
}

/// An answer for the GM alone, with the truth of a hidden roll.
pub fn message_for_gm(answer: &Answer) -> String {
    fitted(answer)
}

/// Why there is no answer.
pub fn error(error: &Error) -> String {
    fitted(error)
}

/// Cuts from the middle, since an answer opens with its question and closes with its result.
fn fitted(answer: &impl Describe) -> String {
    const ROOM: usize = LIMIT - 50;
    // A zero-width space keeps users' text from calling on someone or closing a code fence.
    let text = answer.describe().render(Format::Plain);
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
