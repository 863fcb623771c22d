//! Which chart an answer gets, what is in it, and that it can be drawn whatever its size.

use howwell_view::chart::{Axis, Ink, Kind, Point, Series};
use howwell_view::{Chart, Describe, Format};
use maud::Render;
use serde_json::json;

use crate::{asked, assert_close};

fn charts(target: &str, inputs: serde_json::Value) -> Vec<Chart> {
    asked(json!({"verb": "odds", "move": target, "inputs": inputs})).charts
}

fn figures(series: &Series) -> Vec<f64> {
    series.values.iter().flatten().copied().collect()
}

fn labels(chart: &Chart) -> Vec<&str> {
    chart.across.points.iter().map(|point| &*point.label).collect()
}

#[test]
fn one_check_gets_a_bar_for_each_grade_and_then_its_curve() {
    let charts = charts("foresight", json!({"sc": 68}));
    assert_eq!([charts[0].kind, charts[1].kind], [Kind::Bars, Kind::AtLeast]);
    assert_eq!(labels(&charts[0]), ["QR1", "QR2", "QR3", "QR4", "QR7", "QR10"]);
    assert_close(&figures(&charts[0].series[0]), &[0.06, 0.11, 0.17, 0.34, 0.28, 0.04]);
    assert_close(&figures(&charts[1].series[0]), &[0.06, 0.17, 0.34, 0.68, 0.96, 1.0]);
}

#[test]
fn a_curve_of_numbers_counts_upward() {
    let curve = &charts("2d4", json!({}))[1];
    assert_close(
        &figures(&curve.series[0]),
        &[16, 15, 13, 10, 6, 3, 1].map(|n| f64::from(n) / 16.0),
    );
}

#[test]
fn a_value_that_cannot_happen_leaves_a_gap() {
    let bars = &charts("d6!", json!({}))[0];
    assert_eq!(labels(bars)[4..7], ["5", "6", "7"]);
    assert_close(&figures(&bars.series[0])[4..7], &[1.0 / 6.0, 0.0, 1.0 / 36.0]);
    assert!(bars.notes[0].starts_with("Values beyond the ends"), "{:?}", bars.notes);
}

#[test]
fn thousands_of_values_are_grouped_and_none_is_lost() {
    let bars = &charts("d5000", json!({}))[0];
    assert_eq!(labels(bars)[1], "100–199");
    assert_close(&figures(&bars.series[0])[..2], &[99.0 / 5000.0, 100.0 / 5000.0]);
    assert_close(&[figures(&bars.series[0]).iter().sum()], &[1.0]);
}

#[test]
fn a_sweep_stacks_its_grades_best_first() {
    let stack = &charts("icore", json!({"level": "-7,0,12"}))[0];
    assert_eq!((stack.kind, labels(stack)), (Kind::Stack, vec!["-7", "0", "12"]));
    // A natural 1 is Extraordinary, which takes one roll from Full.
    let full = &stack.series[1];
    assert_eq!(full.name, "Full");
    assert_close(&figures(full), &[0.0, 0.05, 0.35]);
}

#[test]
fn an_opposed_grid_is_a_heat_map_with_the_first_side_up_its_side() {
    let heat = &charts("foresight.oppose", json!({"grade": "QR1,QR4", "vs": {"sc": "20,68"}}))[0];
    assert_eq!(
        (heat.kind, &*heat.series_label, &*heat.across.label),
        (Kind::Heat, "grade", "vs.sc")
    );
    // QR1 wins unless the other side gets one too, and QR4 only if the other side fails.
    assert_close(&figures(&heat.series[0]), &[0.98, 0.94]);
    assert_close(&figures(&heat.series[1]), &[0.80, 0.32]);
}

#[test]
fn a_long_and_narrow_grid_is_lines_along_its_length() {
    let lines = &charts("foresight", json!({"score": "1..10", "ef": "2,5"}))[0];
    assert_eq!(
        (lines.kind, &*lines.across.label, &*lines.series[1].name),
        (Kind::Lines, "score", "ef 5")
    );
    assert_close(&figures(&lines.series[1])[..3], &[0.05, 0.10, 0.15]);
}

#[test]
fn each_mark_words_its_figures_and_gives_them_as_data() {
    let svg = charts("foresight", json!({"sc": "40,80"}))[0].svg();
    let mark = r#"data-at="40" data-values="0.04,0.06,0.1,0.2,0.54,0.06"><title>sc 40
QR1: 4%"#;
    assert!(svg.contains(mark), "{svg}");
}

const KINDS: [Kind; 5] = [Kind::Bars, Kind::Stack, Kind::Lines, Kind::AtLeast, Kind::Heat];

/// A chart with `text` for every name and `figure` for every other figure.
fn made_up(kind: Kind, text: &str, points: usize, series: usize, figure: f64) -> Chart {
    let point =
        |at| Point { label: text.into(), number: (points > 2).then_some(at as f64), ink: None };
    let values = || (0..points).map(|at| Some(if at % 2 == 0 { figure } else { 0.1 }));
    Chart {
        kind,
        title: text.into(),
        subtitle: text.into(),
        notes: vec![text.into()],
        across: Axis {
            label: text.into(),
            points: (0..points).map(point).collect(),
            ..Axis::default()
        },
        measure: text.into(),
        series_label: text.into(),
        series: (0..series).map(|nth| Series::new(text, Ink::Series(nth), values())).collect(),
        ..Chart::default()
    }
}

#[test]
fn names_stay_text_and_a_page_gets_no_style_or_script() {
    for kind in KINDS {
        let chart = made_up(kind, "\"><script>\x1b[2J\u{ffff}", 2, 2, 0.5);
        let (file, inline) = (chart.svg(), chart.render().into_string());
        assert!(!file.contains("<script") && !file.contains(['\x1b', '\u{ffff}']), "{file}");
        assert!(!inline.contains("<script") && !inline.contains("style"), "{inline}");
        assert!(!chart.describe().render(Format::Plain).contains('\x1b'));
    }
}

#[test]
fn any_size_and_any_figure_can_be_drawn() {
    let long = "a name that goes on ".repeat(20);
    for kind in KINDS {
        for (points, series) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 3), (40, 2)] {
            for figure in [0.0, 1.0, -3.5, 1e-300, f64::MAX, f64::MIN, f64::NAN] {
                let chart = made_up(kind, &long, points, series, figure);
                assert!(chart.render().into_string().ends_with("</figure>"));
                assert!(chart.describe().render(Format::Plain).starts_with("a name"));
            }
        }
    }
}

#[test]
fn a_huge_chart_is_thinned_and_says_so() {
    for chart in [made_up(Kind::Heat, "x", 500, 500, 0.5), made_up(Kind::Stack, "x", 5000, 6, 0.1)]
    {
        let (svg, text) = (chart.svg(), chart.describe().render(Format::Plain));
        assert!(svg.len() < 500_000 && svg.contains("Drawn from"), "{} bytes", svg.len());
        assert!(text.lines().count() < 60 && text.contains("Drawn from"), "{text}");
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}
