//! A grid, in steps of colour so that its contours show.

use maud::html;

use super::canvas::{CHARACTER, Canvas, FAINT, Frame, LINE, MARGIN, Px, datum, text_width, xml};
use crate::chart::Chart;
use crate::chart::ink::Colour;
use crate::chart::scale::{Layout, Scale, Tick, strides};
use crate::words;

/// The most cells along a side.
pub const MOST: usize = 52;
/// The least height of a row that has text.
const ROW: f64 = 14.0;

pub fn draw(chart: &Chart, canvas: &mut Canvas) {
    let scale = Scale::of(chart, 10.0);
    key(chart, canvas, scale);
    let (rows, columns) = (chart.series.len() as f64, chart.across.points.len() as f64);
    let height = (rows * 34.0).min(canvas.width * 0.7).max(rows.min(22.0) * ROW);
    let ticks = side_ticks(chart, height, (canvas.width * 0.3 / CHARACTER) as usize);
    let frame = canvas.side(&chart.series_label, &ticks, MARGIN, height);
    let (width, height) = (frame.width / columns, height / rows);
    let figures = chart.series.iter().flat_map(|series| series.values.iter().flatten());
    let widest = figures.map(|&figure| text_width(&chart.unit.brief(figure))).fold(0.0, f64::max);
    let written = height >= ROW && width >= widest * 0.9 + 2.0;
    let gap = if written { 1.0 } else { 0.0 };
    for (row, series) in chart.series.iter().enumerate() {
        let y = frame.y(0.0) - (row + 1) as f64 * height;
        let cells = (chart.across.points.iter().enumerate()).filter_map(|(at, point)| {
            Some((frame.left + at as f64 * width, point, series.at(at)?))
        });
        let name = xml(&format!("{} {}, {}", chart.series_label, series.name, chart.across.label));
        canvas.add(html! {
            g data-row=(xml(&series.name)) font-size="10.5" text-anchor="middle" shape-rendering="crispEdges" {
                @for (x, point, figure) in cells {
                    @let (colour, label) = (colour(scale, figure), xml(&point.label));
                    // Cells that touch overlap a little, so that rounding leaves no seam.
                    rect.mark x=(Px(x)) y=(Px(y)) width=(Px(width - gap + 0.1)) height=(Px(height - gap + 0.1))
                        fill=(colour) data-at=(label) data-values=(datum(figure)) {
                        title { (name) " " (label) ": " (chart.unit.write(figure)) }
                    }
                    @if written {
                        text x=(Px(x + (width - gap) / 2.0)) y=(Px(y + height / 2.0 + 3.2))
                            fill=(colour.contrast()) pointer-events="none" { (chart.unit.brief(figure)) }
                    }
                }
            }
        });
    }
    canvas.foot(frame, &chart.across.label, &Layout::bands(&chart.across, frame.room()).ticks);
}

fn colour(scale: Scale, figure: f64) -> Colour {
    Colour::heat(if figure == 0.0 { 0.0 } else { scale.depth(scale.band(figure).0) })
}

/// As many of the rows' names as fit in `height`, each in `most` characters.
fn side_ticks(chart: &Chart, height: f64, most: usize) -> Vec<Tick> {
    let rows = chart.series.len();
    let tick = |row: usize| {
        ((row as f64 + 0.5) / rows as f64, words::clipped(&chart.series[row].name, most))
    };
    strides(rows, height / ROW, |row| chart.series[row].number()).map(tick).collect()
}

/// The steps of colour, with the figures between them.
fn key(chart: &Chart, canvas: &mut Canvas, scale: Scale) {
    let (ticks, (_, bands)) = (scale.ticks(), scale.band(0.0));
    let name = xml(&words::clipped(&chart.measure, 14));
    let left = text_width(&name) + 14.0;
    let frame =
        Frame { left, top: canvas.y, width: (canvas.width - left - 20.0).min(320.0), height: 10.0 };
    let width = frame.width / bands as f64;
    let widest = ticks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max);
    canvas.add(html! {
        text y=(Px(frame.top + 9.0)) { (name) }
        @for band in 0..bands {
            rect x=(Px(left + band as f64 * width)) y=(Px(frame.top)) width=(Px(width - 1.0))
                height=(frame.height) fill=(Colour::heat(scale.depth(band))) {}
        }
        g font-size="10.5" text-anchor="middle" opacity=(FAINT) {
            @for (place, label) in ticks.iter().step_by((widest / width) as usize + 1) {
                text x=(Px(frame.x(*place))) y=(Px(frame.top + 23.0)) { (label) }
            }
        }
    });
    canvas.y += 2.0 * LINE;
}
