//! A distribution: columns along a number line, or bars beside names.

use maud::html;

use super::canvas::{CHARACTER, Canvas, FAINT, Frame, LINE, MARGIN, Px, mark, text_width, xml};
use crate::chart::Chart;
use crate::chart::scale::Layout;
use crate::words;

pub fn draw(chart: &Chart, canvas: &mut Canvas) {
    canvas.key(chart);
    if chart.across.numbers().is_some() { columns(chart, canvas) } else { rows(chart, canvas) }
}

fn columns(chart: &Chart, canvas: &mut Canvas) {
    let (frame, scale) = canvas.frame(chart, MARGIN);
    let Layout { places, ticks } = Layout::bands(&chart.across, frame.room());
    let band = frame.width / places.len() as f64;
    let width = (band * 0.82).min(80.0) / chart.series.len() as f64;
    let label = |chance: f64| match words::percent(chance) {
        _ if (0.01..=0.99).contains(&chance) => words::percent((chance * 1e3).round() / 1e3),
        extreme => extreme,
    };
    for (nth, series) in chart.series.iter().enumerate() {
        let offset = (nth as f64 - chart.series.len() as f64 / 2.0) * width;
        for (at, &place) in places.iter().enumerate() {
            let Some(chance) = series.at(at).filter(|&chance| chance > 0.0) else { continue };
            let (x, height) =
                (frame.x(place) + offset, (scale.place(chance) * frame.height).max(0.5));
            let y = frame.y(0.0) - height;
            canvas.add(html! {
                rect x=(Px(x)) y=(Px(y)) width=(Px(width)) height=(Px(height)) fill=(series.ink.colour()) {}
                @if width > 31.0 {
                    text x=(Px(x + width / 2.0)) y=(Px(y - 5.0)) text-anchor="middle" font-size="10.5" {
                        (label(chance))
                    }
                }
            });
        }
    }
    canvas.foot(frame, &chart.across.label, &ticks);
    canvas.columns(chart, frame, &places);
}

/// Each bar has its figure at its end, so there is no axis to read it from.
fn rows(chart: &Chart, canvas: &mut Canvas) {
    const FIGURE: f64 = 64.0;
    let most = (canvas.width * 0.36 / CHARACTER) as usize;
    let name = |label: &str| xml(&words::clipped(label, most));
    let names = chart.across.points.iter().map(|point| &point.label).chain([&chart.across.label]);
    let left = names.map(|label| text_width(&name(label))).fold(0.0, f64::max) + 12.0;
    let longest = (canvas.width - left - FIGURE) / chart.extent().1.max(f64::MIN_POSITIVE);
    let thickness = if chart.series.len() > 1 { 15.0 } else { 22.0 };
    let height = thickness * chart.series.len() as f64 + 8.0;
    canvas.add(html! {
        g font-weight="600" {
            text x=(Px(left - 10.0)) y=(Px(canvas.y + 12.0)) text-anchor="end" { (name(&chart.across.label)) }
            text x=(Px(left)) y=(Px(canvas.y + 12.0)) { (xml(&chart.measure)) }
        }
    });
    canvas.y += LINE + 4.0;
    for (at, point) in chart.across.points.iter().enumerate() {
        let top = canvas.y;
        canvas.add(html! {
            text x=(Px(left - 10.0)) y=(Px(top + height / 2.0 + 4.0)) text-anchor="end" { (name(&point.label)) }
            @for (nth, series) in chart.series.iter().enumerate() {
                @if let Some(chance) = series.at(at) {
                    @let (y, length) = (top + 4.0 + nth as f64 * thickness, chance * longest);
                    rect x=(Px(left)) y=(Px(y)) width=(Px(length.max(0.5))) height=(Px(thickness - 1.0))
                        rx="2" fill=(point.ink.unwrap_or(series.ink).colour()) {}
                    text x=(Px(left + length + 6.0)) y=(Px(y + thickness / 2.0 + 3.5)) opacity=(FAINT) {
                        (chart.unit.write(chance))
                    }
                }
            }
            (mark(chart, at, Frame { left: 0.0, top, width: canvas.width, height }))
        });
        canvas.y += height;
    }
}
