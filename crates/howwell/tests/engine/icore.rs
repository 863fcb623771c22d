//! iCore, against a plain statement of its rules.

use howwell::{Answer, Engine, Request, Verb};
use serde_json::json;

use crate::common::built_in;
use crate::support::{ask, assert_odds_match_every_roll};

/// Simple, Average, Major and Full, at levels -X to +X.
const TABLE: [[i64; 22]; 4] = [
    [0, 2, 4, 7, 10, 14, 18, 22, 26, 31, 37, 44, 51, 58, 64, 70, 76, 82, 88, 93, 97, 100],
    [0, 1, 2, 5, 7, 10, 13, 16, 19, 23, 28, 33, 38, 43, 48, 53, 58, 63, 68, 72, 76, 80],
    [0, 0, 1, 3, 5, 7, 9, 11, 13, 15, 18, 21, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60],
    [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 22, 25, 28, 32, 36, 41],
];

/// The Measures of a check, and whether the GM had a call to make.
fn measures(level: i64, quality: i64, adjust: i64, roll: i64, taken: bool) -> (i64, bool) {
    let read = |check: i64| {
        let earned = TABLE.iter().filter(|row| check <= row[(level.clamp(-8, 13) + 8) as usize]);
        match earned.count() as i64 {
            earned if earned == 0 || earned + quality < 1 => -1,
            earned => (earned + quality).min(4),
        }
    };
    match (roll, roll + adjust) {
        (100, _) => (-3, false),
        (1, _) => (5, false),
        (_, 100..) => (if taken { -3 } else { -2 }, true),
        (_, ..=1) => (if taken { 5 } else { read(1).max(1) }, true),
        (_, check) => (read(check), false),
    }
}

fn name(measures: i64) -> &'static str {
    let names = [
        "Disastrous",
        "Dire",
        "Failure",
        "",
        "Simple",
        "Average",
        "Major",
        "Full",
        "Extraordinary",
    ];
    names[(measures + 3) as usize]
}

#[test]
fn every_roll_at_every_level_has_its_grade_and_the_odds_agree() {
    let book = built_in("icore");
    for level in -10..=15 {
        for (quality, adjust) in [(0, 0), (-1, 0), (2, 0), (0, 7), (0, -7), (-4, -30), (5, 150)] {
            let inputs = [
                ("level", level - 2),
                ("shift", 3),
                ("shift", -1),
                ("quality", quality),
                ("adjust", adjust),
            ];
            let (check, context) = (book.prepare("check", inputs).unwrap(), format!("{inputs:?}"));
            for roll in 1..=100 {
                let (outcome, (measures, _)) = (
                    check.read(&[roll as u32]).unwrap(),
                    measures(level, quality, adjust, roll, false),
                );
                assert_eq!(outcome.grade(), Some(name(measures)), "{context} rolling {roll}");
                assert_eq!(outcome.get("measures"), Some(&measures.into()));
                assert_eq!(outcome.is_success(), measures > 0);
            }
            assert_odds_match_every_roll(&check, &context);
        }
    }
}

#[test]
fn the_gm_is_asked_only_at_adjusted_extremes_and_sees_both_outcomes() {
    let mut engine = Engine::from_entropy([0; 32]);
    for (level, adjust, taken) in
        [(-8, -5, false), (-8, -5, true), (4, -5, false), (13, 5, false), (13, 5, true)]
    {
        for roll in 1..=100 {
            let request =
                Request::new(Verb::Roll, "icore").input("level", level).input("adjust", adjust);
            let request = Request { dice: Some(vec![roll.into()]), call: taken, ..request };
            let Ok(Answer::Roll(answer)) = engine.answer(&request) else { panic!("{request:?}") };
            let (now, is_call) = measures(level, 0, adjust, roll, taken);
            assert_eq!(answer.results.get("grade").unwrap(), &name(now));
            assert_eq!(answer.calls.len(), usize::from(is_call));
            for call in answer.calls {
                let (otherwise, _) = measures(level, 0, adjust, roll, !taken);
                assert_eq!(call.otherwise.unwrap().get("grade").unwrap(), &name(otherwise));
            }
        }
    }
}

#[test]
fn the_extreme_columns_have_names() {
    let answer = ask(json!({"verb": "odds", "move": "icore", "inputs": {"level": "−x..+X"}}));
    let levels: Vec<_> =
        answer["points"].as_array().unwrap().iter().map(|p| p["inputs"]["level"].clone()).collect();
    assert_eq!(levels, (-8..=13).map(|level| json!(level)).collect::<Vec<_>>());
}

#[test]
fn a_check_at_an_extreme_column_has_no_shift_quality_or_adjustment_unless_given() {
    for (column, level) in [("-X", -8), ("+X", 13)] {
        let odds = built_in("icore").prepare("check", [("level", column)]).unwrap().odds().unwrap();
        assert_eq!(
            json!(odds.inputs),
            json!({"level": level, "shift": 0, "quality": 0, "adjust": 0})
        );
    }
}

#[test]
fn a_hidden_roll_tells_the_players_nothing() {
    let answer = ask(
        json!({"move": "icore", "inputs": {"level": 3}, "hidden": true, "audience": "players"}),
    );
    assert_eq!(answer, json!({"move": "icore.check", "players": {}}));
}

#[test]
fn the_better_grade_wins_an_opposed_check() {
    let winner = |dice| {
        ask(json!({"move": "icore.oppose", "inputs": {"level": 0, "vs": {"level": 5}}, "dice": dice}))["results"]["winner"].clone()
    };
    assert_eq!([winner([6, 16]), winner([6, 15]), winner([100, 99])], ["First", "Tie", "Second"]);
}
