//! What a page can do with a move, worked out from its inputs and results.

use howwell::answer::{InputKind, MoveInfo, RulebookInfo};

/// The result that holds a move's grade, and the input that stands for a check already rolled.
pub const GRADE: &str = "grade";

/// The move that a rulebook's name alone means: its `check`, or else its first.
pub fn usual_move(book: &RulebookInfo) -> Option<&MoveInfo> {
    book.moves.iter().find(|made| made.name == "check").or(book.moves.first())
}

/// Whether a roll of this move has a grade that another can follow from.
pub fn gives_grade(made: &MoveInfo) -> bool {
    made.results.iter().any(|result| result == GRADE)
}

/// Whether this move is one graded check, with nobody on the other side.
pub fn is_attempt(made: &MoveInfo) -> bool {
    gives_grade(made) && made.vs.is_empty() && made.inputs.iter().any(|input| input.name == GRADE)
}

/// A roll that takes an earlier one's grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FollowUp<'a> {
    /// One word for a button: the input's name, or the move's if the result stands for its check.
    pub label: &'a str,
    /// What it is for.
    pub about: &'a str,
    /// The move to roll.
    pub target: &'a str,
    /// Its input that takes the grade.
    pub input: &'a str,
}

/// What can be rolled from any graded result of this rulebook.
pub fn follow_ups(book: &RulebookInfo) -> Vec<FollowUp<'_>> {
    let Some(usual) = usual_move(book) else { return Vec::new() };
    let by_move = book.moves.iter().flat_map(|made| {
        let graded = made.inputs.iter().filter(|input| input.kind == InputKind::Grade);
        graded.filter_map(move |input| {
            let (is_usual, target) = (made.name == usual.name, made.name.as_str());
            let (label, about) = if input.name == GRADE {
                let acts_on_it = !made.vs.is_empty() || (gives_grade(made) && !is_usual);
                acts_on_it.then_some((target, &made.about))?
            } else {
                let is_own = is_usual || usual.inputs.iter().all(|other| other.name != input.name);
                is_own.then_some((input.name.as_str(), &input.about))?
            };
            Some(FollowUp { label, about, target, input: &input.name })
        })
    });
    by_move.collect()
}
