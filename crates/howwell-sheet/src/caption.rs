//! What the words around a resolution table say about its dice.

use howwell::{Error, Result};

use crate::Sheet;
use crate::dice::Dice;

const HOW_TO_SAY: &str = "say what is rolled in a title above the table, as in `d100 or less`, `d100 or more` or `2d6 or more`";
const LOW: [&str; 6] = ["or less", "or lower", "or under", "or below", "roll under", "roll low"];
const HIGH: [&str; 7] =
    ["or more", "or higher", "or over", "or above", "or greater", "roll over", "roll high"];

#[derive(Default)]
pub(crate) struct Caption {
    pub dice: Option<Dice>,
    pub says_low: bool,
    pub says_high: bool,
}

impl Caption {
    pub fn of(sheet: &Sheet) -> Result<Self> {
        let above = sheet.titles.iter().chain([&sheet.rows[0][0].text]).map(|text| (text, false));
        let (mut caption, mut aside) = (Self::default(), None);
        for (text, is_note) in above.chain(sheet.notes.iter().map(|text| (text, true))) {
            let tokens = tokens(text);
            let is_of_dice = tokens.iter().any(|it| it == "roll" || is_dice_like(it));
            let words: Vec<_> = tokens.iter().map(String::as_str).filter(|&it| it != "-").collect();
            let mut has_direction = false;
            for (at, pair) in words.windows(2).enumerate() {
                let phrase = pair.join(" ");
                let (is_low, is_high) = (LOW.contains(&&*phrase), HIGH.contains(&&*phrase));
                // `96 or more always fails` and `roll over 95` are about one roll, not the table.
                let beside = if pair[0] == "or" { words[..at].last() } else { words.get(at + 2) };
                if is_of_dice && !beside.is_some_and(|&it| is_number(it) || it == "%") {
                    caption.says_low |= is_low;
                    caption.says_high |= is_high;
                    has_direction |= is_low || is_high;
                } else if is_high {
                    aside = Some(text);
                }
            }
            // Other notes may name dice for other things, such as damage.
            if has_direction || !is_note {
                caption.take_dice(text, &tokens)?;
            }
        }
        match aside {
            Some(text) if !caption.says_low && !caption.says_high => Err(doubt(format!(
                "it is not clear whether `{text}` means that high rolls are good"
            ))),
            _ => Ok(caption),
        }
    }

    fn take_dice(&mut self, text: &str, tokens: &[String]) -> Result<()> {
        const HINT: &str =
            "name only the dice, as in `2d6 or more`, and work any bonus into the cells";
        for (at, word) in tokens.iter().enumerate().filter(|(_, word)| is_dice_like(word)) {
            let Some(dice) = Dice::named(word).filter(|_| stands_alone(tokens, at)) else {
                let message = format!("`{text}` is not a plain roll such as d20 or 2d6");
                return Err(Error::input(message).hint(HINT));
            };
            if let Some(other) = self.dice.replace(dice).filter(|&other| other != dice) {
                let message = format!("the sheet names both {} and {}", other.name(), dice.name());
                return Err(Error::input(message).hint("name only the dice that the table is for"));
            }
        }
        Ok(())
    }
}

/// An error for want of a title that says what is rolled.
pub(crate) fn doubt(message: impl Into<String>) -> Error {
    Error::input(message.into()).hint(HOW_TO_SAY)
}

/// Whole words and single signs, in lower case. `(d20)+3` has the same sum as `d20+3`.
fn tokens(text: &str) -> Vec<String> {
    let plain = text.to_lowercase().replace("d%", "d100").replace('–', "-").replace(')', " ");
    let spaced = |c: char| if c.is_alphanumeric() { c.into() } else { format!(" {c} ") };
    plain.chars().map(spaced).collect::<String>().split_whitespace().map(Into::into).collect()
}

fn is_number(word: &str) -> bool {
    word.parse::<u64>().is_ok()
}

/// `d20` and `2d6`, but also `4d6kh3` and `2xd10`.
fn is_dice_like(word: &str) -> bool {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
    rest.strip_prefix('d').is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether the dice at this place have no count before them, and are no part of a sum.
fn stands_alone(tokens: &[String], at: usize) -> bool {
    const SIGNS: [&str; 7] = ["+", "*", "×", "x", "plus", "minus", "times"];
    const COUNTS: [&str; 5] = ["two", "three", "four", "five", "six"];
    let near = |by| at.checked_add_signed(by).and_then(|at| tokens.get(at)).map_or("", |it| &**it);
    let has_before = match near(-1) {
        "-" => is_number(near(-2)),
        word => SIGNS.contains(&word) || COUNTS.contains(&word) || is_number(word),
    };
    let has_after = match near(1) {
        "-" => near(2) != "roll",
        "/" => is_number(near(2)),
        word => SIGNS.contains(&word) || word.strip_prefix('x').is_some_and(is_number),
    };
    !has_before && !has_after
}
