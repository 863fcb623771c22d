//! What the page sends.

use std::collections::BTreeMap;

use howwell::{Error, Request, Result, Verb};
use serde::Deserialize;

/// A question for [`respond`](crate::respond).
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ask {
    /// What is wanted.
    pub part: Part,
    /// Which view it is for.
    pub view: View,
    /// The rules and their form. The odds compare a second side with the first.
    pub sides: Vec<Side>,
    /// `chart` and `exact` for the odds, `call` for a roll, and the `cells` of a sheet.
    pub options: BTreeMap<String, String>,
    /// Decides a roll's dice, so that asking again gives the same roll.
    pub seed: Option<String>,
}

/// The things that the page asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// The rulebooks, scenes and examples to choose from.
    Library,
    /// A side's title, and a built-in's rule text.
    Text,
    /// Rule text that starts out the same as a side's, ready to change.
    HouseRule,
    /// A side's error, or how its `expect` lines fare.
    Tests,
    /// What looks wrong in a side's rules.
    Lint,
    /// Each side's form, with a value for every input that needs one.
    Forms,
    /// What the forms ask for: odds, a comparison, a table, or the preview of a roll.
    #[default]
    Answer,
    /// The answer's figures as a file.
    Csv,
    /// The answer's chart as a file.
    Svg,
    /// A roll, with what can follow from it.
    Roll,
    /// A spreadsheet's cells as the rows of a table.
    Rows,
    /// A spreadsheet's cells as a whole rulebook.
    Rulebook,
}

/// The page's tabs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// Charts and figures.
    #[default]
    Odds,
    /// The table to print.
    Table,
    /// The roller.
    Roll,
}

/// Some rules, and what has been typed into their form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Side {
    /// A built-in rulebook.
    pub book: Option<String>,
    /// Rule text or a dice expression, in place of a rulebook.
    pub source: Option<String>,
    /// The fields of a [`howwell_web::Form`]. With `fresh`, they were typed for another move or view.
    pub fields: BTreeMap<String, String>,
}

impl Ask {
    pub(crate) fn first(&self) -> Result<&Side> {
        self.sides.first().ok_or_else(|| Error::input("choose some rules, or write them"))
    }

    pub(crate) fn option(&self, name: &str) -> &str {
        self.options.get(name).map_or("", String::as_str)
    }
}

impl Side {
    /// A request about these rules, with no move or inputs yet.
    pub(crate) fn request(&self, verb: Verb) -> Request {
        match self.dice().or(self.book.as_deref().filter(|_| self.source.is_none())) {
            Some(target) => Request::new(verb, target),
            None => Request { verb, source: self.source.clone(), ..Request::default() },
        }
    }

    /// The text, if it is only dice.
    pub(crate) fn dice(&self) -> Option<&str> {
        self.source.as_deref().map(str::trim).filter(|text| howwell_web::is_dice(text))
    }
}
