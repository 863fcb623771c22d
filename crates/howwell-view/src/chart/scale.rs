//! Where figures fall along an axis, and which of them get a label.

use unicode_width::UnicodeWidthStr;

use super::{Axis, Chart, Kind, Unit};
use crate::words;

/// A stretch of the number line, with a tick at each multiple of `step`.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    step: f64,
    unit: Unit,
}

/// A label, and its place from 0 to 1 along its axis.
pub(super) type Tick = (f64, String);

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
pub(crate) fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    let enough = |step: &f64| *step >= rough * (1.0 - 1e-9);
    [power, 2.0 * power, 5.0 * power].into_iter().find(enough).unwrap_or(10.0 * power)
}

impl Scale {
    /// Takes in a chart's figures in about `steps` round steps.
    pub fn of(chart: &Chart, steps: f64) -> Self {
        let (low, high) = match chart.extent() {
            _ if chart.kind == Kind::Stack => (0.0, 1.0),
            // Rounding outward must not overflow, nor a step underflow.
            (low, high) if (1e-300..1e300).contains(&(high - low)) => (low, high),
            _ => (0.0, 1.0),
        };
        let step = round_step(high / steps - low / steps);
        // Sums of chances may pass a tick by a rounding error.
        let (low, high) = ((low / step + 1e-9).floor(), (high / step - 1e-9).ceil());
        Self { low: low * step, high: high * step, step, unit: chart.unit }
    }

    /// Where a figure is, from 0 to 1.
    pub fn place(self, figure: f64) -> f64 {
        ((figure - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Which of the steps a figure is in, and how many there are.
    pub fn band(self, figure: f64) -> (usize, usize) {
        let bands = ((self.high - self.low) / self.step).round().max(1.0);
        ((self.place(figure) * bands + 1e-9).min(bands - 1.0) as usize, bands as usize)
    }

    /// How far a step is from 0: from -1 to 1, as a share of the farthest.
    pub fn depth(self, band: usize) -> f64 {
        let (below, above) = ((-self.low / self.step).round(), (self.high / self.step).round());
        let (steps, farthest) = (band as f64 - below, below.max(above));
        if steps < 0.0 { steps / farthest } else { steps / (farthest - 1.0).max(1.0) }
    }

    pub fn ticks(self) -> Vec<Tick> {
        const MOST: usize = 100;
        let first = (self.low / self.step - 1e-9).ceil();
        let figures = (0..MOST).map(|nth| (first + nth as f64) * self.step);
        let within = figures.take_while(|&figure| figure <= self.high + self.step * 1e-9);
        within.map(|figure| (self.place(figure), self.unit.write(figure))).collect()
    }
}

/// The points of an axis, laid out from 0 to 1.
pub(super) struct Layout {
    pub places: Vec<f64>,
    pub ticks: Vec<Tick>,
}

impl Layout {
    /// Each point in the middle of an equal band, along an axis that is `room` characters long.
    pub fn bands(axis: &Axis, room: f64) -> Self {
        const LONGEST: usize = 14;
        let count = axis.points.len();
        let places: Vec<_> = (0..count).map(|at| (at as f64 + 0.5) / count as f64).collect();
        let most = LONGEST.max((room / count as f64) as usize).saturating_sub(2);
        let label = |at: usize| axis.points[at].least();
        let widest = (0..count).map(|at| label(at).width().min(most)).max().unwrap_or(0);
        let ticks = strides(count, room / (widest as f64 + 1.2), |at| axis.points[at].number);
        let ticks = ticks.map(|at| (places[at], words::clipped(label(at), most))).collect();
        Self { places, ticks }
    }

    /// The points to scale if they are numbers, and otherwise in bands.
    pub fn line(axis: &Axis, room: f64) -> Self {
        let Some(numbers) = axis.numbers() else { return Self::bands(axis, room) };
        let (low, high) = (numbers[0], numbers[numbers.len() - 1]);
        let widest = axis.unit.write(low).width().max(axis.unit.write(high).width()) as f64;
        let mut step = round_step((high - low) * (widest + 4.0) / room);
        if axis.unit == Unit::Number && numbers.iter().all(|number| number.fract() == 0.0) {
            step = step.max(1.0);
        }
        let scale = Scale { low, high, step, unit: axis.unit };
        Self { places: numbers.iter().map(|&it| scale.place(it)).collect(), ticks: scale.ticks() }
    }
}

/// At most about `most` of the indices below `count`: a round stride apart, and at round numbers.
pub(super) fn strides(
    count: usize,
    most: f64,
    number: impl Fn(usize) -> Option<f64>,
) -> impl Iterator<Item = usize> {
    let stride = round_step((count as f64 / most.max(1.0)).max(1.0)) as usize;
    let is_round = |&at: &usize| {
        let Some((here, next)) = number(at).zip(number(at + stride)) else { return false };
        let strides = here / (next - here);
        (strides - strides.round()).abs() < 1e-6
    };
    let starts = 0..count.saturating_sub(stride).min(stride + 1);
    let first = starts.into_iter().find(is_round).filter(|_| stride > 1);
    (first.unwrap_or(0)..count).step_by(stride)
}
