//! A [`Sheet`] in HTML, arranged to print as large as it can on one A4 or Letter page.

use maud::{Markup, Render, html};
use unicode_width::UnicodeWidthStr;

use crate::document::Sheet;
use crate::words::printable;

/// In points: A4's width and Letter's height, less the margins and the text around a sheet.
const PAGE: (f64, f64) = (535.0, 530.0);
/// The sizes of type that the stylesheet has a class for, in points.
const SIZES: (f64, f64) = (4.0, 11.0);
/// Names are turned on end only to save type from being smaller than this.
const LEGIBLE: f64 = 8.0;
/// In ems, for the broadest of the usual fonts.
const CHARACTER: f64 = 0.66;
const MOST_STRIPS: usize = 8;

#[derive(Clone, Copy)]
struct Arrangement {
    /// How many runs of rows stand side by side.
    strips: usize,
    /// How many of a cell's parts stand side by side.
    abreast: usize,
    /// Whether the columns' names are turned on end.
    upright: bool,
}

impl Arrangement {
    /// The one with the largest type, and of those the simplest. Also gives that size.
    fn best(sheet: &Sheet) -> (Self, f64) {
        let widest = |labels: &[String]| labels.iter().map(|it| it.width()).max().unwrap_or(0);
        let ems = |characters: usize| characters as f64 * CHARACTER;
        let margin = ems(widest(&sheet.rows).max(sheet.down.width())) + 1.0;
        // Each column is as wide as its own figures or its name, whichever is more.
        let mut figures = vec![1; sheet.columns.len()];
        for (nth, figure) in sheet.figures.iter().enumerate() {
            let Some(most) =
                figures.get_mut(nth / sheet.parts.len().max(1) % sheet.columns.len().max(1))
            else {
                break;
            };
            *most = figure.text().width().max(*most);
        }
        let size = |Self { strips, abreast, upright }| {
            let columns = sheet.columns.iter().zip(&figures).map(|(name, &figure)| {
                let name = if upright { 1.2 } else { ems(name.width()) };
                (abreast as f64 * (ems(figure) + 0.3) + 0.3).max(name + 0.6)
            });
            let width = strips as f64 * (margin + columns.sum::<f64>() + 1.0);
            let row = sheet.parts.len().div_ceil(abreast) as f64 * 1.15 + 0.5;
            let head = 3.0 + if upright { ems(widest(&sheet.columns)) } else { 1.0 };
            let height = sheet.rows.len().div_ceil(strips) as f64 * row + head;
            (PAGE.0 / width).min(PAGE.1 / height).min(SIZES.1)
        };
        let all = (1..=MOST_STRIPS).flat_map(|strips| {
            (1..=sheet.parts.len().min(16)).map(move |abreast| Self {
                strips,
                abreast,
                upright: false,
            })
        });
        let plain = Self { strips: 1, abreast: 1, upright: false };
        let better = |best, next| if size(next).floor() > size(best).floor() { next } else { best };
        let level = all.clone().fold(plain, better);
        let turned = all.map(|it| Self { upright: true, ..it });
        let best = if size(level) < LEGIBLE { turned.fold(level, better) } else { level };
        (best, size(best).max(SIZES.0).floor())
    }
}

impl Render for Sheet {
    fn render(&self) -> Markup {
        let (Arrangement { strips, abreast, upright }, size) = Arrangement::best(self);
        let rows: Vec<_> = (0..self.rows.len()).collect();
        html! {
            @if self.parts.len() > 1 {
                div.parts {
                    "Each cell:"
                    table { @for parts in self.parts.chunks(abreast) {
                        tr { @for part in parts { td { (printable(part)) } } }
                    } }
                }
            }
            div class={ "sheet scrolls pt-" (size) @if upright { " upright" } } {
                @for rows in rows.chunks(rows.len().div_ceil(strips).max(1)) { (strip(self, rows, abreast)) }
            }
        }
    }
}

fn strip(sheet: &Sheet, rows: &[usize], abreast: usize) -> Markup {
    let lines = sheet.parts.len().div_ceil(abreast);
    let span = |count: usize| (count > 1).then_some(count);
    let named = !sheet.across.is_empty();
    html! {
        table {
            thead {
                @if named {
                    tr { td {} th scope="colgroup" colspan=(sheet.columns.len() * abreast) { (printable(&sheet.across)) } }
                }
                tr {
                    th scope="col" { (printable(&sheet.down)) }
                    @for name in &sheet.columns { th scope="col" colspan=[span(abreast)] { span { (printable(name)) } } }
                }
            }
            @for &row in rows {
                tbody { @for line in 0..lines { tr {
                    @if line == 0 { th scope="rowgroup" rowspan=[span(lines)] { (printable(&sheet.rows[row])) } }
                    @for column in 0..sheet.columns.len() { @for nth in 0..abreast {
                        td.edge[nth == 0] {
                            @if let Some(figure) = sheet.figure(row, column, line * abreast + nth) { (figure) }
                        }
                    } }
                } } }
            }
        }
    }
}
