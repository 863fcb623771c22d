//! Colours that show on light and dark pages, and that the colour-blind can tell apart.
//!
//! Successes are blue and failures orange, each stepped by lightness. Unordered series take the
//! hues of Okabe and Ito's palette, and each has its own dashes and characters too.

use std::fmt;

use crate::document::Tone;

/// What a bar, layer or line is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// A grade among the successes or among the failures.
    Grade {
        /// Which of the two.
        success: bool,
        /// Its place among them, from 0 for the best.
        rank: usize,
        /// How many of them there are.
        of: usize,
    },
    /// One of several series in no order of merit, counted from 0.
    Series(usize),
}

impl Default for Ink {
    fn default() -> Self {
        Self::Series(0)
    }
}

/// Red, green and blue.
#[derive(Clone, Copy)]
pub(super) struct Colour([u8; 3]);

const SUCCESSES: [u32; 4] = [0x1b5e94, 0x2f8fba, 0x72bfd4, 0xb9e0ea];
const FAILURES: [u32; 3] = [0xf5c68c, 0xe5843c, 0xb23a22];
const SERIES: [u32; 8] =
    [0x1f7fbf, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0x8a8f98, 0xb5a52c];
const BELOW_ZERO: [u32; 4] = [0xfbf3cf, 0xf5c68c, 0xe5843c, 0xa3341f];
const HEAT: [u32; 5] = [0xfbf3cf, 0xb5ddb8, 0x54b2bd, 0x2777b0, 0x2c4088];

impl Ink {
    /// The inks of a result's values, given whether each is a success.
    pub fn of_each(successes: &[Option<bool>]) -> Vec<Self> {
        let count = |among: &[Option<bool>], it| among.iter().filter(|&&other| other == it).count();
        let ink = |(at, &it): (usize, &Option<bool>)| {
            let rank = count(&successes[..at], it);
            it.map_or(Self::Series(rank), |success| Self::Grade {
                success,
                rank,
                of: count(successes, it),
            })
        };
        successes.iter().enumerate().map(ink).collect()
    }

    pub(super) fn is_success(self) -> bool {
        matches!(self, Self::Grade { success: true, .. })
    }

    /// Whether a scale of grades starts with it.
    pub(super) fn is_best(self) -> bool {
        matches!(self, Self::Grade { success: true, rank: 0, .. })
    }

    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Grade { success, rank, of } => {
                let along = if of > 1 { rank as f64 / (of - 1) as f64 } else { 0.35 };
                Colour::along(if success { &SUCCESSES } else { &FAILURES }, along)
            }
            Self::Series(at) => Colour::along(&[SERIES[at % SERIES.len()]], 0.0),
        }
    }

    /// For `stroke-dasharray`.
    pub(super) fn dashes(self) -> Option<&'static str> {
        [None, Some("7 4"), Some("2 3"), Some("9 3 2 3"), Some("4 3")][self.place() % 5]
    }

    pub(super) fn tone(self) -> Tone {
        match self {
            Self::Grade { success, .. } => Tone::of_success(Some(success)),
            Self::Series(at) => [Tone::Literal, Tone::Notice, Tone::Plain][at % 3],
        }
    }

    /// What fills its part of a bar in a terminal.
    pub(super) fn shade(self) -> char {
        match self {
            Self::Grade { success: false, rank, .. } => ['·', 'x', '#', '%'][rank % 4],
            _ => ['█', '▓', '▒', '░', '=', '+', '~', ':'][self.place() % 8],
        }
    }

    /// What marks its line in a terminal.
    pub(super) fn dot(self) -> char {
        ['●', 'x', '○', '+', '■', '△', '◆', '□'][self.place() % 8]
    }

    fn place(self) -> usize {
        let (Self::Grade { rank: place, .. } | Self::Series(place)) = self;
        place
    }
}

impl Colour {
    /// A heat map's colour: palest at 0, and darkening to blue at 1 and to red at -1.
    pub fn heat(along: f64) -> Self {
        Self::along(if along < 0.0 { &BELOW_ZERO } else { &HEAT }, along.abs())
    }

    fn along(stops: &[u32], along: f64) -> Self {
        let at = along.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
        let [from, to] = [at.floor(), at.ceil()].map(|stop| stops[stop as usize].to_be_bytes());
        Self([1, 2, 3].map(|part| {
            let (from, to) = (f64::from(from[part]), f64::from(to[part]));
            (from + (to - from) * at.fract()).round() as u8
        }))
    }

    /// The colour for text set on it.
    pub fn contrast(self) -> &'static str {
        let [red, green, blue] = self.0.map(|part| (f64::from(part) / 255.0).powf(2.2));
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        if luminance > 0.21 { "#10181f" } else { "#fff" }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
