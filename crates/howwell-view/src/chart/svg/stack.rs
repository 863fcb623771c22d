//! Chances piled up at each point of a sweep, the best at the bottom.

use maud::html;

use super::canvas::{Canvas, Frame, MARGIN, Px, text_width, xml};
use crate::chart::scale::Layout;
use crate::chart::{Chart, Series};

/// From this width on, a column stands apart and has its figures on it.
const WIDE: f64 = 24.0;
/// The widest that a column gets.
const WIDEST: f64 = 200.0;

pub fn draw(chart: &Chart, canvas: &mut Canvas) {
    canvas.key(chart);
    let (frame, _) = canvas.frame(chart, MARGIN);
    let Layout { places, ticks } = Layout::bands(&chart.across, frame.room());
    let band = frame.width / places.len() as f64;
    // Narrow columns run together, since gaps between them would shimmer.
    let gap = if band >= WIDE { (band * 0.1).max(band - WIDEST) } else { 0.0 };
    let mut floors = vec![0.0; places.len()];
    let mut labels = Vec::new();
    for series in &chart.series {
        let tops: Vec<_> = (floors.iter().enumerate())
            .map(|(at, floor)| floor + series.at(at).unwrap_or(0.0))
            .collect();
        let blocks = (0..places.len()).filter(|&at| tops[at] > floors[at]).map(|at| {
            let [left, right] = [at as f64 * band + gap / 2.0, (at + 1) as f64 * band - gap / 2.0]
                .map(|x| Px(frame.left + x));
            format!("M{left} {}H{right}V{}H{left}z", Px(frame.y(floors[at])), Px(frame.y(tops[at])))
        });
        let colour = series.ink.colour();
        canvas.add(html! { path d=(blocks.collect::<String>()) fill=(colour) {} });
        labels.push(html! {
            g fill=(colour.contrast()) font-size="11" text-anchor="middle" {
                @for (x, y, text) in written_on(chart, series, frame, &floors, &tops) {
                    text x=(Px(x)) y=(Px(y + 4.0)) { (text) }
                }
            }
        });
        floors = tops;
    }
    labels.into_iter().for_each(|label| canvas.add(label));
    if gap == 0.0 {
        success_line(chart, canvas, frame);
    }
    canvas.foot(frame, &chart.across.label, &ticks);
    canvas.columns(chart, frame, &places);
}

/// Wide columns each carry their figure. Otherwise a layer has its name where there is most room.
fn written_on(
    chart: &Chart,
    series: &Series,
    frame: Frame,
    floors: &[f64],
    tops: &[f64],
) -> Vec<(f64, f64, String)> {
    let band = frame.width / tops.len() as f64;
    let fit = |first: usize, columns: usize| {
        let floor = floors[first..first + columns].iter().copied().fold(0.0, f64::max);
        let top = tops[first..first + columns].iter().copied().fold(1.0, f64::min);
        let x = frame.left + (first as f64 + columns as f64 / 2.0) * band;
        let room = (top - floor) * frame.height;
        (room >= 13.0).then(|| (room, x, frame.y(floor.midpoint(top))))
    };
    if band >= WIDE {
        let sign = if band >= 44.0 { "%" } else { "" };
        let named = text_width(&series.name) + 44.0 < (band * 0.9).min(WIDEST);
        let name = if named { xml(&series.name) + " " } else { String::new() };
        let figure = |at| {
            let (_, x, y) = fit(at, 1)?;
            Some((x, y, format!("{name}{}{sign}", chart.unit.brief(series.at(at)?))))
        };
        return (0..tops.len()).filter_map(figure).collect();
    }
    let name = xml(&series.name);
    let columns = ((text_width(&name) + 16.0) / band).ceil() as usize;
    let spots = (0..(tops.len() + 1).saturating_sub(columns)).filter_map(|at| fit(at, columns));
    spots.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, x, y)| (x, y, name)).into_iter().collect()
}

/// Rules off the successes from the failures, whose palest colours meet there.
fn success_line(chart: &Chart, canvas: &mut Canvas, frame: Frame) {
    let successes: Vec<_> = chart.series.iter().filter(|it| it.ink.is_success()).collect();
    if successes.is_empty() {
        return;
    }
    let count = chart.across.points.len();
    let steps = (0..count).map(|at| {
        let y = Px(frame.y(successes.iter().filter_map(|series| series.at(at)).sum()));
        let start = if at == 0 { format!("M{} ", Px(frame.left)) } else { "V".into() };
        format!("{start}{y}H{}", Px(frame.x((at + 1) as f64 / count as f64)))
    });
    canvas.add(
        html! { path d=(steps.collect::<String>()) fill="none" stroke="#10181f" opacity="0.6" {} },
    );
}
