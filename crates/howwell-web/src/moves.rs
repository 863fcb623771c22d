//! What a page can do with a move, worked out from its inputs and results.

use howwell::answer::{InputKind, MoveInfo, RulebookInfo};
use howwell::{Fields, Value};

/// The result that holds a move's grade, and the input that stands for a check already rolled.
pub const GRADE: &str = "grade";

/// Puts first the rulebooks that say most about a roll.
pub fn fullest_first(books: &mut [RulebookInfo]) {
    books.sort_by_key(|book| std::cmp::Reverse(book.stakes.len() + book.readings.len()));
}

/// Whether text is one line that starts as dice do, and as no name or rule file can: with a number,
/// a die, a bracket or a call.
pub fn is_dice(text: &str) -> bool {
    let text = text.trim();
    let rest = text.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
    let starts_so = match &*text[..text.len() - rest.len()].to_lowercase() {
        "" => !rest.is_empty() && !rest.starts_with(['#', '\u{feff}']),
        "d" | "df" => true,
        _ => rest.starts_with('('),
    };
    starts_so && !text.contains('\n')
}

/// The move that a rulebook's name alone means: its `check`, or else its first.
pub fn usual_move(book: &RulebookInfo) -> Option<&MoveInfo> {
    book.moves.iter().find(|made| made.name == "check").or(book.moves.first())
}

/// Whether every roll of this move has a grade.
pub fn gives_grade(made: &MoveInfo) -> bool {
    made.results.iter().any(|result| result == GRADE)
}

/// The grade that another roll can follow from: the result of that name, or else the only result
/// that came out as a grade, such as what got through a defence.
pub fn grade_of<'a>(book: &RulebookInfo, results: &'a Fields<Value>) -> Option<&'a Value> {
    let is_grade = |value: &&Value| book.grades.iter().any(|grade| **value == grade.name.as_str());
    let mut grades = results.iter().map(|(_, value)| value).filter(is_grade);
    results.get(GRADE).or(grades.next().filter(|_| grades.next().is_none()))
}

/// Whether this move is one graded check, with nobody on the other side.
pub fn is_attempt(made: &MoveInfo) -> bool {
    gives_grade(made) && made.vs.is_empty() && made.inputs.iter().any(|input| input.name == GRADE)
}

/// A roll that takes an earlier one's grade.
pub(crate) struct FollowUp<'a> {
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
pub(crate) fn next_rolls(book: &RulebookInfo) -> Vec<FollowUp<'_>> {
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
