//! A chart as SVG.
//!
//! All of its look is in presentation attributes, so it needs no stylesheet, passes any content
//! security policy and opens in a layout program. Text and rules take the page's `currentColor`.
//!
//! Each part that has figures is an element of class `mark`, with a `<title>` that words them,
//! `data-at` for its point, and `data-values` for the figure of each series there.

mod bars;
mod canvas;
mod heat;
mod lines;
mod stack;

use maud::{Markup, PreEscaped, Render, html};

use self::canvas::{Canvas, Px, xml};
use super::{Chart, Kind};

const FONTS: &str = "Inter, 'Segoe UI', system-ui, Helvetica, Arial, sans-serif";
/// A file has no page to take its colours from, so it brings its own for the dark.
const DARK: &str = "@media screen and (prefers-color-scheme: dark) \
    { .howwell-chart { color: #e6eaee } .howwell-chart .paper { fill: #151b21 } }";
const WIDE: f64 = 720.0;
const NARROW: f64 = 360.0;

impl Chart {
    /// The chart as an SVG file. For part of a page, a chart is [`maud::Render`].
    pub fn svg(&self) -> String {
        const MARGIN: f64 = 20.0;
        let canvas = self.drawn(WIDE);
        let (width, height) = (Px(WIDE + 2.0 * MARGIN), Px(canvas.height() + 2.0 * MARGIN));
        let file = html! {
            svg.howwell-chart xmlns="http://www.w3.org/2000/svg" role="img" color="#1d2730"
                width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } {
                title { (xml(&self.title)) }
                desc { (xml(&self.subtitle)) }
                style { (PreEscaped(DARK)) }
                rect.paper width=(width) height=(height) rx="8" fill="#fff" {}
                g transform={ "translate(" (MARGIN) " " (MARGIN) ")" } { (canvas) }
            }
        };
        file.into_string() + "\n"
    }

    fn drawn(&self, width: f64) -> Canvas {
        let mut canvas = Canvas::new(width);
        let chart = match self.kind {
            Kind::Bars => self.thinned(width as usize, usize::MAX),
            Kind::Heat => self.thinned(heat::MOST, heat::MOST),
            Kind::Stack | Kind::Lines | Kind::AtLeast => {
                self.thinned(width as usize / 2, usize::MAX)
            }
        };
        canvas.heading(&chart);
        match chart.kind {
            Kind::Bars => bars::draw(&chart, &mut canvas),
            Kind::Stack => stack::draw(&chart, &mut canvas),
            Kind::Lines | Kind::AtLeast => lines::draw(&chart, &mut canvas),
            Kind::Heat => heat::draw(&chart, &mut canvas),
        }
        canvas.notes(&chart.notes);
        canvas
    }
}

/// A figure with the chart laid out twice, since one that is only scaled down is illegible on a
/// phone. [`STYLESHEET`](crate::STYLESHEET) shows whichever fits; without it, the wide one shows.
impl Render for Chart {
    fn render(&self) -> Markup {
        html! {
            figure.chart {
                @for (class, width, display) in [("wide", WIDE, None), ("narrow", NARROW, Some("none"))] {
                    @let canvas = self.drawn(width);
                    svg class=(class) display=[display] role="img" aria-label=(xml(&self.title))
                        viewBox={ "0 0 " (width) " " (Px(canvas.height())) } { (canvas) }
                }
            }
        }
    }
}
