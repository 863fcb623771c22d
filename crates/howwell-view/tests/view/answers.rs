use howwell::answer::{Event, Odds, Points, Reading, Roll};
use howwell::{Answer, Error, Fields, Place};
use howwell_view::{Describe, Format, chat};
use serde_json::json;

#[test]
fn the_caret_stands_under_the_fault_after_tabs_and_wide_letters() {
    let excerpt = "\tlet 剣 = scor + 1".into();
    let place = Place { file: "my.rules".into(), line: 12, column: 10, width: 4, excerpt };
    let error =
        Error { place: Some(place.into()), ..Error::rules("what is `scor`?").hint("score") };
    assert_eq!(
        error.describe().render(Format::Plain).lines().collect::<Vec<_>>(),
        [
            "error: what is `scor`?",
            "  --> my.rules:12:10",
            "12 |  let 剣 = scor + 1",
            "   |           ^^^^",
            "hint: score",
        ]
    );
}

#[test]
fn a_sweep_names_what_is_fixed_and_has_a_column_for_what_varies() {
    let point = |skill: i64, rows| -> Odds {
        let inputs = json!({"edge": 1, "vs": {"skill": skill}});
        let results = json!({"end": {"rows": rows}});
        serde_json::from_value(json!({"move": "a.b", "inputs": inputs, "results": results}))
            .unwrap()
    };
    let points = vec![
        point(1, json!([{"value": "Won", "p": 1}])),
        point(20, json!([{"value": "Won", "p": 0.25}, {"value": "Lost", "p": 0.75}])),
    ];
    let sweep = Points { swept: vec!["vs.skill".into()], points }.describe();
    assert_eq!(
        sweep.render(Format::Markdown),
        "## a.b · edge=1\n\n| vs.skill | Won | Lost |\n| --: | --: | --: |\n\
         | 1 | 100% | 0% |\n| 20 | 25% | 75% |\n"
    );
}

#[test]
fn chat_keeps_a_hidden_roll_from_the_players() {
    let reading = Reading {
        name: "time".into(),
        value: 2.into(),
        text: "200%".into(),
        about: "".into(),
        amount: None,
    };
    let answer = Answer::Roll(Box::new(Roll {
        name: "game.check".into(),
        results: Fields::new().with("grade", "Botch"),
        seed: Some("secret".into()),
        players: Some(Fields::new().with("time", 2)),
        told: vec![reading],
        ..Roll::default()
    }));
    assert_eq!(chat::message(&answer), "game.check\n\ntime: 200%");
    assert!(chat::message_for_gm(&answer).contains("Botch"));
}

#[test]
fn a_long_chat_message_keeps_its_question_and_result() {
    for (notes, each) in [(500, 3), (1, 5000)] {
        let story = vec![Event::Note("🎲@everyone".repeat(each)); notes];
        let results = Fields::new().with("winner", "A");
        let roll = Roll { name: "duel".into(), story, results, ..Roll::default() };
        let message = chat::message(&Answer::Roll(Box::new(roll)));
        assert!(message.encode_utf16().count() < chat::LIMIT && !message.contains("@everyone"));
        assert!(message.starts_with("duel\n") && message.ends_with("winner: A"), "{message}");
    }
}

fn chat_of(request: serde_json::Value) -> String {
    let request = serde_json::from_value(request).unwrap();
    chat::message(&howwell::Engine::new().unwrap().answer(&request).unwrap())
}

#[test]
fn chat_groups_many_totals_in_ranges() {
    let message = chat_of(serde_json::json!({"verb": "odds", "move": "d120"}));
    let rows = message.lines().filter(|line| line.contains(" to ") && line.contains("8.33%"));
    assert!(rows.count() == 12 && message.contains("51 to 60"), "{message}");
}

#[test]
fn chat_says_when_the_dice_could_have_been_chosen() {
    let is_marked = |request| chat_of(request).contains("given, not rolled");
    assert!(is_marked(serde_json::json!({"move": "d20", "dice": [20]})));
    assert!(is_marked(serde_json::json!({"move": "d20", "seed": 7})));
    assert!(!is_marked(serde_json::json!({"move": "d20"})));
}

#[test]
fn a_number_with_no_bound_is_listed_only_while_it_is_worth_reading() {
    let odds = crate::asked(serde_json::json!({"verb": "odds", "move": "d10!"}));
    // Five rolls are needed one time in 10,000, and so their lowest total is the last one shown.
    let text = odds.render(Format::Plain);
    let totals = text.lines().filter_map(|line| line.split_whitespace().next()?.parse().ok());
    assert_eq!(totals.max(), Some(41_u32), "{text}");
    assert!(text.contains("0.009%") && odds.render(Format::Csv).contains("total,101,"), "{text}");
}
