//! Grades as colours, and a die's faces as a strip of them.

use howwell::answer::{Band, RulebookInfo};
use maud::{Markup, html};

/// The class that colours a grade: deeper for the better successes and the worse failures.
pub fn tone(book: &RulebookInfo, grade: &str) -> &'static str {
    const SUCCESSES: &[&str] = &["good-1", "good-2", "good-3", "good-4", "good-5"];
    const FAILURES: &[&str] = &["bad-1", "bad-2", "bad-3"];
    let Some(found) = book.grades.iter().find(|known| known.name == grade) else { return "plain" };
    let alike: Vec<_> = book.grades.iter().filter(|it| it.success == found.success).collect();
    let rank = alike.iter().position(|known| known.name == grade).unwrap_or_default();
    let tones = if found.success { SUCCESSES } else { FAILURES };
    match alike.len() {
        1 => tones[1],
        count => tones[rank * (tones.len() - 1) / (count - 1)],
    }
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
