//! A chart in characters, for a terminal. Each series has its own, so none relies on colour.

use unicode_width::UnicodeWidthStr;

use super::scale::{Layout, Scale, Tick};
use super::{Chart, Ink, Kind};
use crate::document::{Block, Cell, Document, Line, Table, Tone};
use crate::{Describe, words};

/// The columns of a plot, which with its labels fits in 80.
const WIDTH: usize = 70;
/// The most rows of a plot that has a row to a point.
const ROWS: usize = 42;
/// The longest name beside a row.
const NAME: usize = 24;

impl Describe for Chart {
    fn describe(&self) -> Document {
        let is_long = self.across.points.len() > 24 && self.across.numbers().is_some();
        let chart = match self.kind {
            Kind::Stack => self.thinned(ROWS, usize::MAX),
            Kind::Heat => self.thinned(WIDTH / 2, ROWS),
            Kind::Bars | Kind::Lines | Kind::AtLeast => self.thinned(WIDTH * 4, usize::MAX),
        };
        let plot = match chart.kind {
            Kind::Bars if is_long && chart.series.len() == 1 => columns(&chart),
            Kind::Bars => bars(&chart),
            Kind::Stack => stack(&chart),
            Kind::Lines | Kind::AtLeast => lines(&chart),
            Kind::Heat => heat(&chart),
        };
        let heading = Tone::Strong.of(&chart.title).join(" · ", Tone::Plain.of(&chart.subtitle));
        Document::from_iter([
            Block::Heading(heading),
            plot,
            Tone::Faint.of(chart.notes.join(" ")).into(),
        ])
    }
}

fn bars(chart: &Chart) -> Block {
    let mut table = Table::new([&chart.across.label, "", &chart.measure, ""]);
    let longest = chart.extent().1.max(f64::MIN_POSITIVE);
    for (at, point) in chart.across.points.iter().enumerate() {
        let mut label = Some(Tone::Plain.of(words::clipped(&point.label, NAME)));
        table.rows.extend(chart.series.iter().filter_map(|series| {
            let chance = series.at(at)?;
            let name = Tone::Faint.of(words::clipped(&series.name, NAME));
            let bar = Cell::Bar(chance / longest, point.ink.unwrap_or(series.ink).tone());
            Some(vec![label.take().into(), name.into(), Cell::Chance(chance), bar])
        }));
    }
    table.without_empty_columns().into()
}

fn stack(chart: &Chart) -> Block {
    const LENGTH: usize = 50;
    let row = |at| {
        let (mut sum, mut filled) = (0.0, 0);
        let parts = chart.series.iter().map(|series| {
            sum = series.at(at).map_or(sum, |chance| f64::min(sum + chance, 1.0));
            let length = ((sum * LENGTH as f64 + 1e-9).round() as usize).saturating_sub(filled);
            filled += length;
            series.ink.tone().of(series.ink.shade().to_string().repeat(length))
        });
        Line::joined(parts, "")
    };
    let rows = chart.across.points.iter().enumerate().map(|(at, it)| (it.label.clone(), row(at)));
    let ticks = Scale::of(chart, 5.0).ticks();
    let mut lines = framed(&chart.across.label, rows.collect(), LENGTH, &ticks, &chart.measure);
    for grades in chart.key().chunk_by(|_, (_, next)| !next.is_best()) {
        lines.extend(key(grades.iter().map(|&(name, ink)| (ink.tone(), ink.shade(), name))));
    }
    Block::Code(lines)
}

/// Characters by row from the bottom, and by column.
struct Grid {
    scale: Scale,
    width: usize,
    cells: Vec<Vec<(Tone, char)>>,
}

impl Grid {
    /// Every tick of the scale falls on a row.
    fn new(chart: &Chart, width: usize) -> Self {
        let scale = Scale::of(chart, 5.0);
        let steps = scale.band(0.0).1;
        Self {
            scale,
            width,
            cells: vec![vec![(Tone::Plain, ' '); width]; steps * (20 / steps).clamp(1, 4) + 1],
        }
    }

    /// How many rows up a figure is.
    fn rise(&self, figure: f64) -> f64 {
        self.scale.place(figure) * (self.cells.len() - 1) as f64 + 1e-9
    }

    fn framed(self, chart: &Chart, ticks: &[Tick]) -> Vec<Line> {
        let top = self.cells.len() - 1;
        let mut rows: Vec<_> = self.cells.iter().map(|row| (String::new(), runs(row))).collect();
        for (place, label) in self.scale.ticks() {
            rows[(place * top as f64).round() as usize].0 = label;
        }
        rows.reverse();
        framed(&chart.measure, rows, self.width, ticks, &chart.across.label)
    }
}

fn columns(chart: &Chart) -> Block {
    const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (series, count) = (&chart.series[0], chart.across.points.len());
    let each = (WIDTH / count).max(1);
    let mut grid = Grid::new(chart, count * each);
    for column in 0..count * each {
        let rise = grid.rise(series.at(column / each).unwrap_or(0.0));
        // A column rises from the foot of the row marked 0, so it ends at the foot of its figure's.
        for (row, cells) in grid.cells.iter_mut().enumerate() {
            let eighths = ((rise - row as f64).clamp(0.0, 1.0) * 8.0).round() as usize;
            cells[column] = (series.ink.tone(), EIGHTHS[eighths]);
        }
    }
    Block::Code(
        grid.framed(chart, &Layout::bands(&chart.across, (count * each) as f64 * 0.8).ticks),
    )
}

fn lines(chart: &Chart) -> Block {
    const COLUMNS: usize = WIDTH - 9;
    let Layout { places, ticks } = Layout::line(&chart.across, COLUMNS as f64);
    let mut grid = Grid::new(chart, COLUMNS);
    let mut ends: Vec<Vec<&str>> = vec![Vec::new(); grid.cells.len()];
    for series in &chart.series {
        let mut end = None;
        for (at, place) in places.iter().enumerate() {
            let Some(row) = series.at(at).map(|it| grid.rise(it).round() as usize) else {
                continue;
            };
            let cell = &mut grid.cells[row][(place * (COLUMNS - 1) as f64).round() as usize];
            let is_free = [' ', series.ink.dot()].contains(&cell.1);
            *cell =
                if is_free { (series.ink.tone(), series.ink.dot()) } else { (Tone::Plain, '*') };
            end = Some(row);
        }
        if let Some(row) =
            end.filter(|&row| !series.side.is_empty() && !ends[row].contains(&&*series.name))
        {
            ends[row].push(&series.name);
        }
    }
    let meet = grid.cells.iter().flatten().any(|&(_, dot)| dot == '*');
    for (row, names) in grid.cells.iter_mut().zip(&ends).filter(|(_, names)| !names.is_empty()) {
        let names = format!(" {}", words::clipped(&names.join(", "), NAME));
        row.extend(names.chars().map(|c| (Tone::Faint, c)));
    }
    let dots = chart.key().into_iter().map(|(name, ink)| (ink.tone(), ink.dot(), name));
    let mut lines = grid.framed(chart, &ticks);
    lines.extend(key(dots.chain(meet.then_some((Tone::Plain, '*', "several")))));
    Block::Code(lines)
}

fn heat(chart: &Chart) -> Block {
    const SHADES: [char; 6] = [' ', '·', '░', '▒', '▓', '█'];
    let (scale, count) = (Scale::of(chart, 5.0), chart.across.points.len());
    let each = (WIDTH / count.max(1)).clamp(1, 6);
    let shade = |band: usize, bands: usize| SHADES[SHADES.len() - (bands - band).min(SHADES.len())];
    let cell = |figure: &Option<f64>| {
        let Some((band, bands)) = figure.map(|figure| scale.band(figure)) else {
            return " ".repeat(each);
        };
        shade(band, bands).to_string().repeat(each)
    };
    let rows = chart.series.iter().rev().map(|series| {
        (
            series.name.clone(),
            Ink::default().tone().of(series.values.iter().map(cell).collect::<String>()),
        )
    });
    let ticks = Layout::bands(&chart.across, (count * each) as f64 * 0.9).ticks;
    let mut lines =
        framed(&chart.series_label, rows.collect(), count * each, &ticks, &chart.across.label);
    let steps: Vec<_> =
        scale.ticks().windows(2).map(|it| format!("{} to {}", it[0].1, it[1].1)).collect();
    let shades = steps.iter().enumerate();
    lines.extend(key(
        shades.map(|(band, step)| (Ink::default().tone(), shade(band, steps.len()), &**step))
    ));
    Block::Code(lines)
}

/// Rows with their labels under `side`, and an axis `width` long with its ticks over `foot`.
fn framed(
    side: &str,
    rows: Vec<(String, Line)>,
    width: usize,
    ticks: &[Tick],
    foot: &str,
) -> Vec<Line> {
    let margin = rows.iter().map(|(label, _)| label.width().min(NAME)).max().unwrap_or(0);
    let mut lines = Vec::from_iter(Some(Tone::Faint.of(side)).filter(|side| !side.is_empty()));
    lines.extend(rows.into_iter().map(|(label, row)| {
        let (label, rule) =
            (words::clipped(&label, NAME), if label.is_empty() { '│' } else { '┤' });
        Tone::Faint
            .of(format!("{}{label} {rule}", " ".repeat(margin - label.width())))
            .join("", row)
    }));
    let (mut rule, mut labels) = (vec!['─'; width], String::new());
    for (place, label) in ticks {
        let column = (place * width.saturating_sub(1) as f64).round() as usize;
        let start = (margin + 2 + column).saturating_sub(label.width() / 2);
        if column < width && start > labels.width() {
            rule[column] = '┬';
            labels += &(" ".repeat(start - labels.width()) + label);
        }
    }
    let indent = (margin + 2 + width / 2).saturating_sub(foot.width() / 2);
    let rule = format!("{:margin$} └{}", "", String::from_iter(rule));
    lines.extend([rule, labels, format!("{:indent$}{foot}", "")].map(|text| Tone::Faint.of(text)));
    lines
}

/// What each character stands for, after a blank line.
fn key<'a>(entries: impl Iterator<Item = (Tone, char, &'a str)>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (tone, sample, name) in entries {
        let entry = tone.of(sample).join(" ", Tone::Plain.of(words::clipped(name, WIDTH)));
        match lines.last_mut() {
            Some(line) if line.text().width() + entry.text().width() < WIDTH + 7 => {
                *line = std::mem::take(line).join("   ", entry);
            }
            Some(_) => lines.push(entry),
            None => lines.extend([Line::default(), entry]),
        }
    }
    lines
}

/// A row of characters as a line, less the spaces at its end.
fn runs(row: &[(Tone, char)]) -> Line {
    let end = row.iter().rposition(|&(_, c)| c != ' ').map_or(0, |last| last + 1);
    let runs = row[..end].chunk_by(|a, b| a.0 == b.0);
    Line(runs.map(|run| (run[0].0, run.iter().map(|&(_, c)| c).collect())).collect())
}
