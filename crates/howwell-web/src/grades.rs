//! Grades as colours, and a die's faces as a strip of them.

use howwell::answer::{Band, RulebookInfo};
use maud::{Markup, html};

/// The class that colours a grade as the charts do. Its number is how far the grade is from the
/// best success or the mildest failure, in twelfths: exact for up to five of them.
pub(crate) fn tone(book: &RulebookInfo, grade: &str) -> String {
    const STEPS: [usize; 7] = [0, 3, 4, 6, 8, 9, 12];
    const ALONE: usize = 4;
    let Some(found) = book.grades.iter().find(|it| it.name == grade) else { return "plain".into() };
    let alike: Vec<_> = book.grades.iter().filter(|it| it.success == found.success).collect();
    let rank = alike.iter().position(|known| known.name == grade).unwrap_or_default();
    let along = (12 * rank).checked_div(alike.len() - 1).unwrap_or(ALONE);
    let step = STEPS.into_iter().min_by_key(|step| step.abs_diff(along)).unwrap_or_default();
    format!("{}-{step}", if found.success { "good" } else { "bad" })
}

/// Every face from left to right in its grade's colour, with a mark at the one that came up.
pub(crate) fn strip(book: &RulebookInfo, bands: &[Band], fell: Option<u32>) -> Markup {
    let Some(sides) = bands.iter().map(|band| band.to).max() else { return html! {} };
    let along = |faces: f64| format!("{:.2}%", faces * 100.0 / f64::from(sides));
    html! {
        svg.strip aria-hidden="true" {
            @for band in bands {
                rect class=(tone(book, &band.grade)) y="4" height="10"
                    x=(along(f64::from(band.from) - 1.0))
                    width=(along(f64::from(band.from.abs_diff(band.to)) + 1.0)) {
                    title { (band.grade) ": " (band.from) "–" (band.to) }
                }
            }
            @if let Some(face) = fell {
                circle.mark cx=(along(f64::from(face) - 0.5)) cy="9" r="6.5" {}
            }
        }
    }
}
