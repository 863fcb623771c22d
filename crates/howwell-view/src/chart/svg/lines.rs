//! Lines, each named at its end where there is room, and otherwise in a key.

use maud::html;

use super::canvas::{Canvas, Frame, MARGIN, Px, stroke, text_width, xml};
use crate::chart::scale::{Layout, Scale};
use crate::chart::{Chart, Series};

/// From one name to the next.
const APART: f64 = 13.0;

pub fn draw(chart: &Chart, canvas: &mut Canvas) {
    let widest = chart.series.iter().map(|series| text_width(&series.name)).fold(0.0, f64::max);
    let has_sides = chart.series.iter().any(|series| !series.side.is_empty());
    let fit = widest > 0.0 && widest < canvas.width * 0.3 && chart.series.len() <= 16;
    let at_ends = fit && (has_sides || end_apart(chart));
    if has_sides || !at_ends {
        canvas.key(chart);
    }
    let (frame, scale) = canvas.frame(chart, if at_ends { widest + 20.0 } else { MARGIN });
    let Layout { places, ticks } = Layout::line(&chart.across, frame.room());
    let dotted = frame.width / places.len() as f64 > 14.0;
    for series in &chart.series {
        let spot =
            |at: usize| Some((Px(frame.x(places[at])), Px(frame.y(scale.place(series.at(at)?)))));
        let path = (0..places.len()).filter_map(|at| {
            let ((x, y), joined) = (spot(at)?, at > 0 && series.at(at - 1).is_some());
            Some(format!("{}{x} {y}", if joined { 'L' } else { 'M' }))
        });
        canvas.add(html! {
            (stroke(&path.collect::<String>(), series.ink))
            @if dotted {
                g fill=(series.ink.colour()) { @for (x, y) in (0..places.len()).filter_map(spot) {
                    circle cx=(x) cy=(y) r="2.75" {}
                } }
            }
        });
    }
    if at_ends {
        names(chart, canvas, frame, scale);
    }
    canvas.foot(frame, &chart.across.label, &ticks);
    canvas.columns(chart, frame, &places);
}

/// Whether the lines end far enough apart for names there to tell them from one another.
fn end_apart(chart: &Chart) -> bool {
    let (low, high) = chart.extent();
    let mut ends: Vec<_> = chart.series.iter().filter_map(Series::end).collect();
    ends.sort_by(f64::total_cmp);
    ends.windows(2).all(|pair| pair[1] - pair[0] > (high - low) / 50.0)
}

/// Names the lines at the right, nudged apart, with a stub from each line to its name.
fn names(chart: &Chart, canvas: &mut Canvas, frame: Frame, scale: Scale) {
    let ends = chart
        .series
        .iter()
        .filter_map(|series| Some((frame.y(scale.place(series.end()?)), series)));
    let mut ends: Vec<_> = ends.collect();
    ends.reverse();
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    ends.dedup_by(|a, b| a.1.name == b.1.name && (a.0 - b.0).abs() < 2.0);
    let mut above = f64::MIN;
    for (nth, &(end, series)) in ends.iter().enumerate() {
        let lowest = frame.y(0.0) - (ends.len() - 1 - nth) as f64 * APART;
        let (x, y) = (frame.x(1.0), end.max(above + APART).min(lowest));
        canvas.add(html! {
            path d={ "M" (Px(x + 4.0)) " " (Px(end)) "L" (Px(x + 13.0)) " " (Px(y)) } stroke=(series.ink.colour()) {}
            text x=(Px(x + 16.0)) y=(Px(y + 4.0)) { (xml(&series.name)) }
        });
        above = y;
    }
}
