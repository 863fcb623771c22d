//! The names that people give to games, characters, abilities and tasks.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use crate::limits;

/// A name: one line of text. Letter case, spacing and width make no difference to what it names.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
pub struct Label(String);

impl Label {
    /// The one spelling of this name, so that nobody passes for a character by retyping it.
    pub fn key(&self) -> String {
        self.0.nfkc().flat_map(char::to_lowercase).filter(|&c| !is_invisible(c)).collect()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// The words of `text` on one line, without what would move a cursor or reverse the text around it.
pub fn one_line(text: &str) -> String {
    let steers = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || steers(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl TryFrom<String> for Label {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let label = Self(one_line(&typed));
        if label.0.chars().count() > limits::NAME {
            Err(format!("a name may have at most {} characters", limits::NAME))
        } else if label.key().trim().is_empty() {
            Err("a name cannot be empty".into())
        } else {
            Ok(label)
        }
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl maud::Render for Label {
    fn render_to(&self, page: &mut String) {
        self.0.render_to(page);
    }
}
