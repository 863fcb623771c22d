//! The designer's tools: tables, comparisons, searches and lint.
//!
//! None of them knows a rule. Each chooses settings of a move's inputs, and asks the roller or the
//! solver what happens there.

mod compare;
mod convert;
mod dial;
mod find;
mod hoard;
mod lint;
mod measure;
mod subject;
mod table;
mod want;

pub(crate) use compare::compare;
pub(crate) use convert::convert;
pub(crate) use find::find;
pub(crate) use hoard::Hoard;
pub(crate) use lint::lint;
pub(crate) use subject::Subject;
pub(crate) use table::{table, written};

/// Chances are right to ten digits, so two figures that are closer than this are the same.
const CLOSE: f64 = 1e-11;

/// `a - b`, but exactly 0 if only rounding parts them.
fn difference(a: f64, b: f64) -> f64 {
    if (a - b).abs() <= CLOSE * a.abs().max(b.abs()) { 0.0 } else { a - b }
}

/// A figure for a sentence, to four significant digits.
fn figure(figure: f64, is_share: bool) -> String {
    let (figure, unit) = if is_share { (100.0 * figure, "%") } else { (figure, "") };
    format!("{}{unit}", format!("{figure:.3e}").parse().unwrap_or(figure))
}
