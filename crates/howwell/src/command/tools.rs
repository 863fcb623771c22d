//! The arguments of the designer's tools.

use clap::Args;

use super::{Move, Odds, move_and_inputs, setting, with_equals_joined};
use crate::typed::same;
use crate::{Error, Request, Result, Side, Verb};

/// The arguments of `table`.
#[derive(Clone, Debug, Args)]
pub struct Table {
    #[command(flatten)]
    subject: Move,
    /// Give the rulebook's own tables as its file has them; --only picks among them
    #[arg(long)]
    as_written: bool,
}

/// The arguments of `convert`.
#[derive(Clone, Debug, Args)]
pub struct Convert {
    #[command(flatten)]
    from: Odds,
    /// The other rulebook or move; then any inputs to fix or to search, as NAME=VALUE
    #[arg(long, value_name = "MOVE", required = true, num_args = 1..)]
    to: Vec<String>,
}

/// The arguments of `find`.
#[derive(Clone, Debug, Args)]
pub struct Find {
    #[command(flatten)]
    search: Odds,
    /// Such as "success >= 75%", "GRADE or better >= 25%", "OUTCOME > 50%" or "mean time <= 2"
    #[arg(long)]
    want: String,
    /// Give the last value that does it, not the first
    #[arg(long, visible_alias = "greatest")]
    last: bool,
}

impl Table {
    pub(super) fn request(self) -> Result<Request> {
        Ok(Request { as_written: self.as_written, ..self.subject.request(Verb::Table)? })
    }
}

impl Convert {
    pub(super) fn request(self) -> Result<Request> {
        let (to, exact) = (Some(own_side(&self.to)?), self.from.exact);
        Ok(Request { to, exact, ..self.from.subject.request(Verb::Convert)? })
    }
}

impl Find {
    pub(super) fn request(self) -> Result<Request> {
        let Self { search: Odds { subject, exact }, want, last } = self;
        Ok(Request { want: Some(want), last, exact, ..subject.request(Verb::Find)? })
    }
}

impl Move {
    /// Reads `MOVE MOVE... INPUTS { with MOVE INPUTS }`.
    pub(super) fn comparison(self) -> Result<Request> {
        let words = with_equals_joined(&self.words);
        let mut parts = words.split(|word| same(word, "with"));
        let shared = parts.next().unwrap_or_default();
        let moves = shared.iter().take_while(|word| setting(word).is_none() && !same(word, "vs"));
        let (moves, inputs) = shared.split_at(moves.count());
        let (first, others) = moves.split_first().ok_or_else(no_move)?;
        let others = others.iter().map(|other| Ok(Side::new(other.trim())));
        let with = others.chain(parts.map(own_side)).collect::<Result<_>>()?;
        let words = [std::slice::from_ref(first), inputs].concat();
        Ok(Request { with, ..Self { words, ..self }.request(Verb::Compare)? })
    }
}

fn own_side(words: &[String]) -> Result<Side> {
    let (target, inputs) = move_and_inputs(words)?;
    if target.is_empty() {
        return Err(no_move());
    }
    Ok(Side { inputs: Some(inputs), ..Side::new(target) })
}

fn no_move() -> Error {
    Error::input("each side starts with a move").hint("name it, and then give its inputs")
}
