//! The answers of the designer's tools.

use howwell::{Engine, Request, Verb};
use howwell_view::chart::Kind;
use howwell_view::{Format, chat};
use serde_json::json;

use crate::{asked, assert_close};

const ROLL_HIGH: &str = "
grades
| grade | success |
| Great | yes     |
| Fair  | yes     |
| Miss  | no      |
move check(bonus: whole usually 0..1) {
  let total = d20 + bonus
  when {
    total >= 21 -> Great
    total >= 11 -> Fair
    else -> Miss
  }
}";

fn table(source: &str, format: Format) -> String {
    asked(json!({"verb": "table", "source": source})).render(format)
}

#[test]
fn a_table_for_a_spreadsheet_has_its_inputs_then_the_highest_roll_for_each_success() {
    let csv = asked(json!({"verb": "table", "move": "foresight"})).render(Format::Csv);
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows.len(), 1 + 20 * 18);
    assert_eq!(rows[..2], ["score,ef,QR1,QR2,QR3,QR4", "1,0,,,,"]);
    for row in ["13,0.25,,,1,3", "17,4,6,17,34,68", "20,15,30,75,98,99"] {
        assert!(rows.contains(&row), "{row}");
    }
    let csv = asked(json!({"verb": "table", "move": "icore"})).render(Format::Csv);
    assert!(csv.starts_with("level,Extraordinary,Full,Major,Average,Simple\n-8,1,,,,\n"), "{csv}");
}

#[test]
fn where_high_rolls_are_good_people_get_the_lowest_and_a_spreadsheet_still_the_highest() {
    let text = table(ROLL_HIGH, Format::Markdown);
    assert!(text.contains("| **0** | – | **11** |\n| **1** | 20 | **10** |"), "{text}");
    assert_eq!(table(ROLL_HIGH, Format::Csv), "bonus,Great,Fair\n0,,20\n1,20,19\n");
}

#[test]
fn grades_that_do_not_run_in_order_get_their_rolls_spelt_out() {
    let text = table(&ROLL_HIGH.replace("total >= 21", "total == 13"), Format::Markdown);
    assert!(text.contains("| **0** | 13 | 11–12, 14–20 |"), "{text}");
}

#[test]
fn several_dice_give_a_table_of_chances() {
    let csv = table(&ROLL_HIGH.replace("d20", "2d10"), Format::Csv);
    assert_eq!(csv, "bonus,Great,Fair,Miss\n0,0,0.55,0.45\n1,0.01,0.63,0.36\n");
    let text = |dice| table(&ROLL_HIGH.replace("d20", dice), Format::Markdown);
    assert!(text("2d10").contains("| **0** | – | 55 | 45 |"));
    assert!(text("2d6").contains("| **0** | – | 8.3 | 91.7 |"));
}

#[test]
fn the_printed_table_has_every_figure_and_no_chart() {
    let page = asked(json!({"verb": "table", "move": "foresight"})).render(Format::Html);
    let (_, sheet) = page.split_once("class=\"sheet").unwrap();
    let (_, body) = sheet.split_once("</thead>").unwrap();
    assert_eq!(body.split_once("</table>").unwrap().0.matches("<td").count(), 20 * 18 * 4);
    assert!(!page.contains("<figure"));
}

#[test]
fn a_table_as_written_keeps_its_spelling_and_starts_no_formula() {
    let written = |only: &[&str]| {
        asked(json!({"verb": "table", "move": "icore", "as_written": true, "only": only}))
            .render(Format::Csv)
    };
    let csv = written(&[]);
    assert!(csv.starts_with("level,'-X,-7,-6,") && csv.contains(",12,'+X\nFull,0,0,0,1,"), "{csv}");
    assert_eq!(csv.lines().count(), 5);
    assert!(written(&["grades"]).contains("\nFull,everything that was sought,yes,+4\n"));
}

#[test]
fn a_comparison_says_where_the_sides_differ_most() {
    let request = json!({"verb": "compare", "move": "foresight", "with": ["foresight-1986"], "inputs": {"sc": "20,60"}});
    let document = asked(request);
    // At 60, QR2 runs from 7 to a quarter of it, or to a fifth.
    let text = document.render(Format::Markdown);
    assert!(text.contains("| QR2 | sc=60 | 9% | 6% | **-3%** |"), "{text}");
    let chart = &document.charts[0];
    let qr2: Vec<_> =
        chart.series.iter().filter(|it| it.name == "QR2").flat_map(|it| it.values[1]).collect();
    assert_eq!(chart.kind, Kind::AtLeast);
    assert_close(&qr2, &[0.15, 0.12]);
}

#[test]
fn a_conversion_stacks_each_side_in_its_own_grades() {
    let document =
        asked(json!({"verb": "convert", "move": "foresight", "inputs": {"sc": 68}, "to": "icore"}));
    assert!(document.render(Format::Plain).contains("68% against 70% (+2%)"));
    let chart = &document.charts[0];
    let side = |side: usize| {
        chart.series.iter().flat_map(|it| it.values[side]).filter(|&p| p > 0.0).collect::<Vec<_>>()
    };
    assert_close(&side(0), &[0.06, 0.11, 0.17, 0.34, 0.28, 0.04]);
    assert_close(&side(1), &[0.01, 0.18, 0.17, 0.17, 0.17, 0.29, 0.01]);
}

#[test]
fn a_search_gives_the_point_and_the_one_that_fell_short() {
    let document = asked(
        json!({"verb": "find", "move": "foresight", "inputs": {"score": "1..30"}, "want": "success >= 75%"}),
    );
    let text = document.render(Format::Plain);
    assert!(
        text.contains("score=15 gives success >= 75%, with 75%\nscore=14 does not, with 70%"),
        "{text}"
    );
    assert_eq!(document.render(Format::Csv), "score,success\n15,0.75\n");
}

#[test]
fn a_finding_has_its_line_and_an_allowed_one_its_reason() {
    let source = ROLL_HIGH.replace("total >= 21", "total >= 11");
    let lint = |source: &str| asked(json!({"verb": "lint", "source": source, "all": true}));
    let text = lint(&source).render(Format::Plain);
    assert!(text.contains("shadowed: ") && text.contains("11 |     total >= 11 -> Fair"), "{text}");
    assert!(lint(&source).render(Format::Csv).contains(",5,impossible,Fair,"));
    let text =
        lint(&(source + "\nallow impossible Fair \"Nobody is fair.\"")).render(Format::Plain);
    assert!(text.contains("allowed: Nobody is fair.") && text.contains("1 allowed"), "{text}");
}

#[test]
fn a_long_table_still_fits_a_chat_message() {
    let table = Engine::new().unwrap().answer(&Request::new(Verb::Table, "foresight")).unwrap();
    let message = chat::message(&table);
    assert!(message.starts_with("ForeSight") && message.encode_utf16().count() < chat::LIMIT);
}

#[test]
fn a_heading_has_the_title_and_leaves_out_what_adds_nothing() {
    let heading = |request| asked(request).render(Format::Plain).lines().next().unwrap().to_owned();
    for (inputs, wanted) in [
        (json!({"level": 0}), "iCore check · level=0"),
        (json!({"level": "1..3", "quality": 1}), "iCore check · quality=1"),
        (json!({"level": 1, "shift": "0..1"}), "iCore check · level=1"),
    ] {
        assert_eq!(heading(json!({"verb": "odds", "move": "icore", "inputs": inputs})), wanted);
    }
    let inputs = json!({"bonus": 1, "vs": {"skill": 40}});
    assert_eq!(
        heading(json!({"verb": "roll", "move": "coc7.oppose", "inputs": inputs})),
        "Call of Cthulhu, 7th edition oppose · skill=50 bonus=1 vs skill=40"
    );
}

#[test]
fn where_the_roll_alone_picks_the_success_the_table_says_so_once() {
    let text = asked(json!({"verb": "table", "move": "eclipse"})).render(Format::Markdown);
    assert!(text.contains("| **55** | 1–55, 100 |"), "{text}");
    assert!(text.contains("| 11, 22, 33, 44, 55, 66, 77, 88, 100 |"), "{text}");
}

#[test]
fn a_comparison_names_the_grades_that_only_one_side_has() {
    let other = ROLL_HIGH.replace("Great", "Superb");
    let request = json!({"verb": "compare", "source": ROLL_HIGH, "with": [{"source": other}]});
    let text = asked(request).render(Format::Plain);
    assert!(text.contains("Only in A: Great\nOnly in B: Superb\n"), "{text}");
}

#[test]
fn a_scene_s_grade_is_a_success_or_a_failure() {
    let source = "use foresight\nmove scene = check(sc: 50).grade";
    let text = asked(json!({"verb": "roll", "source": source, "dice": [50]})).render(Format::Plain);
    assert!(text.contains("\nQR4 · marginal · success\n"), "{text}");
}

#[test]
fn a_tens_die_of_00_is_explained_since_no_bracket_can_say_whether_it_counts() {
    let request =
        json!({"verb": "roll", "move": "coc7", "inputs": {"bonus": 1}, "dice": [10, 7, 10]});
    let text = asked(request).render(Format::Plain);
    assert!(text.contains("it makes 100") && text.contains("best tens die, 70,"), "{text}");
}

#[test]
fn a_number_with_no_upper_bound_is_certain_to_reach_its_least() {
    let text =
        asked(json!({"verb": "compare", "move": "d6", "with": ["d6!"]})).render(Format::Plain);
    let at_least_one = text.lines().find(|line| line.trim_start().starts_with("1 ")).unwrap();
    assert_eq!(at_least_one.split_whitespace().collect::<Vec<_>>(), ["1", "100%", "100%"]);
}
