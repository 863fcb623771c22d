//! The odds, a comparison or the table: on the page, and as files.

use howwell::{Engine, Error, Request, Result, Side, Verb};
use howwell_view::document::{Block, Tone};
use howwell_view::{Chart, Describe, Document, Format, words};
use maud::{Markup, html};

use crate::opened::Opened;
use crate::{Ask, View, forms};

/// Cells of a table that the page shows. The CSV has them all.
const CELLS: usize = 1_500;
/// Figures in the largest sheet to print that the page shows.
const FIGURES: usize = 12_000;
/// Columns of a table that the page shows.
const COLUMNS: usize = 100;

fn document(engine: &mut Engine, ask: &Ask) -> Result<Document> {
    let first = Opened::new(engine, ask.first()?)?;
    let second = ask.sides.get(1).map(|side| Opened::new(engine, side)).transpose()?;
    let exact = !ask.option("exact").is_empty();
    let request = match (ask.view, second) {
        (View::Table, _) => first.request(Verb::Table),
        (_, None) => Request { exact, ..first.request(Verb::Odds) },
        (_, Some(second)) => {
            let Request { target, pick, source, inputs, .. } = second.request(Verb::Odds);
            let inputs = forms::has_own_inputs(&second).then_some(inputs);
            let with = vec![Side { target, pick, source, inputs }];
            Request { with, ..first.request(Verb::Compare) }
        }
    };
    Ok(engine.answer(&request)?.describe())
}

/// A chart is chosen by its title, so that the choice outlasts a change of inputs.
fn chosen<'a>(charts: &'a [Chart], ask: &Ask) -> Option<&'a Chart> {
    charts.iter().find(|chart| chart.title == ask.option("chart")).or(charts.first())
}

pub fn shown(engine: &mut Engine, ask: &Ask) -> Result<Markup> {
    let mut document = document(engine, ask)?;
    let charts = std::mem::take(&mut document.charts);
    let chart = chosen(&charts, ask).filter(|_| ask.view == View::Odds);
    if chart.is_some() {
        document.blocks.retain(|block| !matches!(block, Block::Heading(_)));
    }
    shorten(&mut document.blocks);
    Ok(html! {
        div.answer.panel {
            form.toolbar {
                @match chart {
                    Some(chart) if charts.len() > 1 => select name="chart" aria-label="Chart" {
                        @for Chart { title, .. } in &charts {
                            option value=(title) selected[*title == chart.title] { (title) }
                        }
                    },
                    Some(chart) => h2 { (chart.title) },
                    None => {}
                }
                span.files {
                    @if ask.view == View::Odds && ask.sides.len() == 1 {
                        label.row {
                            input type="checkbox" name="exact" checked[!ask.option("exact").is_empty()];
                            "Fractions"
                        }
                    }
                    @if chart.is_some() { button.quiet type="button" data-download="svg" { "SVG" } }
                    button.quiet type="button" data-download="csv" { "CSV" }
                    button.quiet type="button" data-print { "Print" }
                }
            }
            @if let Some(chart) = chart {
                // Its title is already above it, as the choice of chart.
                div role="img" aria-label=(chart.title) { (Chart { title: String::new(), ..chart.clone() }) }
            }
            (document)
        }
    })
}

/// Cuts each table to what a page can lay out at once, and says so under it.
fn shorten(blocks: &mut Vec<Block>) {
    for mut block in std::mem::take(blocks) {
        let mut cut = None;
        match &mut block {
            Block::Group(_, inner) => shorten(inner),
            Block::Table(table) => {
                let (rows, columns) = (table.rows.len(), table.width());
                table.rows.truncate(CELLS / columns.clamp(1, COLUMNS));
                table.header.truncate(COLUMNS);
                table.rows.iter_mut().for_each(|row| row.truncate(COLUMNS));
                let all = words::count(rows as u64);
                cut = (table.rows.len() < rows || columns > COLUMNS).then(|| {
                    format!("This is the start of {all} rows and {columns} columns. The CSV has them all.")
                });
            }
            // A sheet to print has no start that would do for the whole.
            Block::Sheet(sheet) if sheet.figures.len() > FIGURES => {
                block = Tone::Notice.of("This is too large to show. The CSV has it all.").into();
            }
            _ => {}
        }
        blocks.push(block);
        blocks.extend(cut.map(|note| Tone::Notice.of(note).into()));
    }
}

pub fn csv(engine: &mut Engine, ask: &Ask) -> Result<String> {
    Ok(document(engine, ask)?.render(Format::Csv))
}

pub fn svg(engine: &mut Engine, ask: &Ask) -> Result<String> {
    let charts = document(engine, ask)?.charts;
    chosen(&charts, ask).map(Chart::svg).ok_or_else(|| Error::input("this answer has no chart"))
}
