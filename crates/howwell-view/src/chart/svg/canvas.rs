//! What every chart has: a heading, a key, axes and notes, laid out from the top down.

use std::fmt::{self, Write};

use maud::{Markup, PreEscaped, Render, html};
use unicode_width::UnicodeWidthStr;

use super::FONTS;
use crate::chart::scale::{Scale, Tick};
use crate::chart::{Chart, Ink, Kind};
use crate::words;

/// The width of an average character of a label. No font is at hand to measure.
pub const CHARACTER: f64 = 7.0;
/// From one line of labels to the next.
pub const LINE: f64 = 16.0;
/// Room at the right of a plot for half of its last label.
pub const MARGIN: f64 = 10.0;
/// The opacity of text that stands back.
pub const FAINT: &str = "0.72";

/// A drawing, and how far down it has got.
pub struct Canvas {
    pub width: f64,
    pub y: f64,
    drawing: String,
}

/// The area between the axes.
#[derive(Clone, Copy)]
pub struct Frame {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// A length, written to a tenth of a pixel.
#[derive(Clone, Copy)]
pub struct Px(pub f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i32;
        let (sign, size) = (if tenths < 0 { "-" } else { "" }, tenths.unsigned_abs());
        match size % 10 {
            0 => write!(f, "{sign}{}", size / 10),
            tenth => write!(f, "{sign}{}.{tenth}", size / 10),
        }
    }
}

impl Render for Px {
    fn render_to(&self, buffer: &mut String) {
        // Writing to a string cannot fail.
        let _ = write!(buffer, "{self}");
    }
}

impl Frame {
    pub fn x(self, place: f64) -> f64 {
        self.left + place * self.width
    }

    pub fn y(self, place: f64) -> f64 {
        self.top + (1.0 - place) * self.height
    }

    /// Its width in characters.
    pub fn room(self) -> f64 {
        self.width / CHARACTER
    }
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { width, y: 0.0, drawing: String::new() }
    }

    pub fn height(&self) -> f64 {
        self.y + 4.0
    }

    pub fn add(&mut self, markup: Markup) {
        self.drawing.push_str(&markup.0);
        self.drawing.push('\n');
    }

    pub fn heading(&mut self, chart: &Chart) {
        for line in wrapped(&chart.title, self.width / 9.2, 2) {
            self.add(
                html! { text y=(Px(self.y + 15.0)) font-size="16" font-weight="600" { (line) } },
            );
            self.y += 21.0;
        }
        self.small_print(&chart.subtitle);
        self.y += 10.0;
    }

    pub fn notes(&mut self, notes: &[String]) {
        if !notes.is_empty() {
            self.y += 6.0;
            self.small_print(&notes.join(" "));
        }
    }

    fn small_print(&mut self, text: &str) {
        for line in wrapped(text, self.width / 6.4, 4) {
            self.add(html! { text y=(Px(self.y + 12.0)) opacity=(FAINT) { (line) } });
            self.y += LINE;
        }
    }

    /// A sample of each ink with its name, in as many rows as they need.
    pub fn key(&mut self, chart: &Chart) {
        let (entries, mut x) = (chart.key(), 0.0);
        let is_line = matches!(chart.kind, Kind::Lines | Kind::AtLeast);
        let sample = if is_line { 24.0 } else { 12.0 };
        for &(name, ink) in &entries {
            let name = xml(&words::clipped(name, 44));
            let width = sample + 5.0 + text_width(&name);
            if x > 0.0 && (x + width > self.width || ink.is_best()) {
                (x, self.y) = (0.0, self.y + LINE + 2.0);
            }
            self.add(html! {
                @if is_line {
                    (stroke(&format!("M{} {}h{sample}", Px(x), Px(self.y + 8.0)), ink))
                } @else {
                    rect x=(Px(x)) y=(Px(self.y + 2.0)) width="12" height="12" rx="2" fill=(ink.colour()) {}
                }
                text x=(Px(x + sample + 5.0)) y=(Px(self.y + 12.0)) { (name) }
            });
            x += width + 13.0;
        }
        self.y += if entries.is_empty() { 0.0 } else { LINE + 10.0 };
    }

    /// Makes room for a plot, less `right` at its side, and rules it with the chart's figures.
    pub fn frame(&mut self, chart: &Chart, right: f64) -> (Frame, Scale) {
        let scale = Scale::of(chart, 6.0);
        let ticks = scale.ticks();
        let frame = self.side(&chart.measure, &ticks, right, (self.width * 0.42).max(200.0));
        let rules = ticks.iter().map(|(place, _)| {
            format!("M{} {}h{}", Px(frame.left), Px(frame.y(*place)), Px(frame.width))
        });
        self.add(
            html! { path d=(rules.collect::<String>()) stroke="currentColor" opacity="0.13" {} },
        );
        (frame, scale)
    }

    /// Makes room for a plot, with a name and labels for its upright axis.
    pub fn side(&mut self, name: &str, ticks: &[Tick], right: f64, height: f64) -> Frame {
        let left = ticks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max) + 10.0;
        let frame =
            Frame { left, top: self.y + LINE + 10.0, width: self.width - left - right, height };
        self.add(html! {
            text y=(Px(self.y + 12.0)) font-weight="600" { (self.fitted(name)) }
            g text-anchor="end" opacity=(FAINT) { @for (place, label) in ticks {
                text x=(Px(left - 7.0)) y=(Px(frame.y(*place) + 4.0)) { (xml(label)) }
            } }
        });
        self.y = frame.top + height;
        frame
    }

    /// The level axis, under a plot.
    pub fn foot(&mut self, frame: Frame, name: &str, ticks: &[Tick]) {
        let mut rule = format!("M{} {}h{}", Px(frame.left), Px(self.y), Px(frame.width));
        rule.extend(ticks.iter().map(|(at, _)| format!("M{} {}v4", Px(frame.x(*at)), Px(self.y))));
        self.add(html! {
            path d=(rule) stroke="currentColor" opacity="0.5" {}
            g text-anchor="middle" opacity=(FAINT) { @for (place, label) in ticks {
                @let x = frame.x(*place).min(self.width - text_width(label) / 2.0);
                text x=(Px(x)) y=(Px(self.y + 18.0)) { (xml(label)) }
            } }
            text x=(Px(frame.x(0.5))) y=(Px(self.y + 37.0)) text-anchor="middle" font-weight="600" {
                (self.fitted(name))
            }
        });
        self.y += if name.is_empty() { 21.0 } else { 40.0 };
    }

    /// An unseen column around each point, which gives its figures when pointed at.
    pub fn columns(&mut self, chart: &Chart, frame: Frame, places: &[f64]) {
        let edge = |at: usize| match at {
            0 => 0.0,
            _ => places.get(at).map_or(1.0, |place| place.midpoint(places[at - 1])),
        };
        for at in 0..places.len() {
            let (left, width) = (frame.x(edge(at)), (edge(at + 1) - edge(at)) * frame.width);
            self.add(mark(chart, at, Frame { left, width, ..frame }));
        }
    }

    fn fitted(&self, label: &str) -> String {
        xml(&words::clipped(label, (self.width / CHARACTER * 0.85) as usize))
    }
}

impl Render for Canvas {
    fn render(&self) -> Markup {
        html! {
            g font-family=(FONTS) font-size="12" fill="currentColor" { "\n" (PreEscaped(&self.drawing)) }
        }
    }
}

/// An unseen area that gives the figures at one point.
pub fn mark(chart: &Chart, at: usize, area: Frame) -> Markup {
    let point = &chart.across.points[at];
    let mut title = xml(&format!("{} {}", chart.across.label, point.label));
    for series in &chart.series {
        let Some(figure) = series.at(at).map(|figure| chart.unit.write(figure)) else { continue };
        match xml(format!("{} {}", series.side, series.name).trim()) {
            name if name.is_empty() => title.extend([": ", &figure]),
            name => title.extend(["\n", &name, ": ", &figure]),
        }
    }
    let figures = chart.series.iter().map(|series| series.at(at).map(datum).unwrap_or_default());
    html! {
        rect.mark x=(Px(area.left)) y=(Px(area.top)) width=(Px(area.width)) height=(Px(area.height))
            fill-opacity="0" data-at=(xml(&point.label)) data-values=(words::joined(figures, ",")) {
            title { (title) }
        }
    }
}

/// A figure for a script to read, to as many digits as never depend on the platform.
pub fn datum(figure: f64) -> String {
    format!("{figure:.5e}").parse().unwrap_or(figure).to_string()
}

/// A line in an ink's colour and dashes.
pub fn stroke(path: &str, ink: Ink) -> Markup {
    html! {
        path d=(path) fill="none" stroke=(ink.colour()) stroke-width="2.25" stroke-linejoin="round"
            stroke-dasharray=[ink.dashes()] {}
    }
}

pub fn text_width(text: &str) -> f64 {
    let broad = text.matches(|c: char| c.is_ascii_uppercase() || "%mw".contains(c)).count();
    let slim = text.matches(|c: char| " ,.:;'/-fijlrt".contains(c)).count();
    text.width() as f64 * CHARACTER + broad as f64 * 2.0 - slim as f64 * 2.0
}

/// Text that XML can hold.
pub fn xml(text: &str) -> String {
    words::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Text in at most `most` lines of `room` characters.
fn wrapped(text: &str, room: f64, most: usize) -> Vec<String> {
    let (text, room) = (xml(text), room as usize);
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() == most;
        match lines.last_mut() {
            Some(line) if is_last || line.width() + 1 + word.width() <= room => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| words::clipped(line, room)).collect()
}
