use howwell::answer::{Table, TableRow, WrittenTable};
use howwell::{Answer, Number, Value};
use serde_json::{Value as Json, json};

use crate::{ask, assert_near, refusal};

/// The iCore Resolution Table as published, from -X to +X.
const PUBLISHED: [(&str, [u32; 22]); 4] = [
    ("Full", [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 22, 25, 28, 32, 36, 41]),
    ("Major", [0, 0, 1, 3, 5, 7, 9, 11, 13, 15, 18, 21, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60]),
    (
        "Average",
        [0, 1, 2, 5, 7, 10, 13, 16, 19, 23, 28, 33, 38, 43, 48, 53, 58, 63, 68, 72, 76, 80],
    ),
    (
        "Simple",
        [0, 2, 4, 7, 10, 14, 18, 22, 26, 31, 37, 44, 51, 58, 64, 70, 76, 82, 88, 93, 97, 100],
    ),
];

fn table(target: &str, inputs: Json) -> Table {
    let answer = ask(json!({"verb": "table", "move": target, "inputs": inputs}));
    let Ok(Answer::Table(table)) = answer else { panic!("{answer:?}") };
    *table
}

fn written(request: Json) -> Vec<WrittenTable> {
    let Ok(Answer::Written(written)) = ask(request) else { panic!("no tables") };
    written.tables
}

fn highest(row: &TableRow, columns: usize) -> Vec<Option<u32>> {
    row.cells[..columns].iter().map(|cell| cell.highest).collect()
}

fn axes(table: &Table) -> Vec<&str> {
    table.axes.iter().map(|axis| axis.name.as_str()).collect()
}

#[test]
fn foresight_s_is_every_score_by_every_ease_factor() {
    let table = table("foresight", json!({}));
    let quarters = [0, 1, 2].into_iter().chain((1..=15).map(|ef| 4 * ef));
    let settings: Vec<(u32, u32)> =
        (1..=20).flat_map(|score| quarters.clone().map(move |ef| (score, ef))).collect();
    assert_eq!((axes(&table), table.rows.len()), (vec!["score", "ef"], settings.len()));
    assert_eq!(table.axes[1].labels[..4], ["0", "1/4", "1/2", "1"]);
    for (row, (score, quarters)) in table.rows.iter().zip(settings) {
        assert_eq!(
            row.at,
            [Value::from(i64::from(score)), Number::ratio(quarters.into(), 4).into()]
        );
        let sc = (score * quarters + 2) / 4;
        // 99 is at best QR4, and 100 always fails.
        let tops = [0, (sc / 10).min(98), (sc / 4).min(98), (sc / 2).min(98), sc.min(99)];
        let expected: Vec<_> = tops.windows(2).map(|it| (it[1] > it[0]).then_some(it[1])).collect();
        assert_eq!(highest(row, 4), expected, "success chance {sc}");
    }
}

#[test]
fn icore_s_is_the_published_one_but_for_the_natural_rolls() {
    let table = table("icore", json!({}));
    assert_eq!([&table.axes[0].labels[0], &table.axes[0].labels[21]], ["-X", "+X"]);
    assert_eq!(table.rows.len(), 22);
    for (level, row) in table.rows.iter().enumerate() {
        let ordinary = PUBLISHED.map(|(_, tops)| Some(tops[level].min(99)).filter(|&top| top > 1));
        assert_eq!(highest(row, 5), [&[Some(1)], &ordinary[..]].concat(), "column {level}");
    }
    assert!(table.notes[0].contains("1 is always Extraordinary"));
}

#[test]
fn several_dice_give_chances() {
    let table = table("pbta", json!({"stat": "1,-1,1"}));
    assert_eq!(table.die, None);
    for (row, (stat, ways)) in table.rows.iter().zip([(-1, [3, 12, 21]), (1, [10, 16, 10])]) {
        assert_eq!(row.at, [Value::from(stat)]);
        row.cells
            .iter()
            .zip(ways)
            .for_each(|(cell, ways)| assert_near(cell.p, f64::from(ways) / 36.0));
    }
    assert_eq!(table.rows.len(), 2);
}

#[test]
fn a_die_that_is_rolled_high_says_so() {
    let table = table("pf2e", json!({"modifier": 7, "dc": 15}));
    assert!(!table.die.unwrap().low_is_good);
    let lowest: Vec<_> = table.rows[0].cells.iter().map(|cell| cell.lowest).collect();
    assert_eq!(lowest, [Some(18), Some(8), Some(2), Some(1)]);
}

#[test]
fn inputs_that_are_given_narrow_it() {
    assert_eq!(axes(&table("foresight", json!({"score": 17}))), ["ef"]);
    assert_eq!(axes(&table("foresight", json!({"score": "1..5"}))), ["score"]);
    assert_eq!(axes(&table("foresight", json!({"ef": "1..5"}))), ["score", "ef"]);
    assert_eq!(
        highest(&table("foresight", json!({"sc": 68})).rows[0], 4),
        [6, 17, 34, 68].map(Some)
    );
    let three = json!({"score": "1,2", "ef": "1,2", "mod": "1,2"});
    assert!(
        refusal(json!({"verb": "table", "move": "foresight", "inputs": three})).contains("third")
    );
}

#[test]
fn a_move_without_a_grade_is_tabled_by_its_first_result() {
    let table = table("foresight.oppose", json!({"sc": "0,50", "vs": {"grade": "QR4"}}));
    let columns: Vec<_> = table.columns.iter().map(|column| column.value.to_string()).collect();
    assert_eq!(columns, ["First", "Second", "Tie"]);
    table.rows[1].cells.iter().zip([0.25, 0.5, 0.25]).for_each(|(cell, p)| assert_near(cell.p, p));
}

#[test]
fn as_written_is_the_published_table_and_reads_back_the_same() {
    let tables = written(json!({"verb": "table", "move": "icore", "as_written": true}));
    assert_eq!(tables[0].rows[0][..3], ["level", "-X", "-7"]);
    for (row, (grade, tops)) in tables[0].rows[1..].iter().zip(PUBLISHED) {
        assert_eq!(row.join(" "), format!("{grade} {}", tops.map(|top| top.to_string()).join(" ")));
    }
    let text = |table: &WrittenTable| {
        let rows: Vec<String> =
            table.rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        let heading = if table.name == "grades" { "" } else { "table " };
        format!("{heading}{}\n{}\n", table.name, rows.concat())
    };
    let source: String = tables.iter().map(text).collect();
    assert_eq!(written(json!({"verb": "table", "source": source, "as_written": true})), tables);
}

#[test]
fn a_modifier_beside_a_swept_one_is_named() {
    let inputs = json!({"score": 10, "mod": ["-1..1", 2]});
    let table =
        json!(ask(json!({"verb": "table", "move": "foresight", "inputs": inputs})).unwrap());
    assert_eq!(table["inputs"], json!({"score": 10, "ef": 5, "mod": 2}));
}
