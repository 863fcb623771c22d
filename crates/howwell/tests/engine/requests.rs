//! Requests as people type them, and what is wrong with the others.

use howwell::ErrorKind;
use serde_json::{Value as Json, json};

use crate::support::{ask, refusal};

fn swept(name: &str, inputs: Json, input: &str) -> Json {
    let answer = ask(json!({"verb": "odds", "move": name, "inputs": inputs}));
    answer["points"]
        .as_array()
        .unwrap()
        .iter()
        .map(|point| point["inputs"].pointer(input).unwrap().clone())
        .collect()
}

#[test]
fn names_and_values_are_read_as_typed_and_repeated_as_understood() {
    let inputs =
        json!({"SCORE": "１３", "ef": "½", "mod": ["Very Hard", "–1", "+6"], "build": "qr 2"});
    let answer = ask(json!({"move": " ForeSight.CHECK ", "inputs": inputs, "dice": [1]}));
    assert_eq!(answer["move"], "foresight.check");
    assert_eq!(
        answer["inputs"],
        json!({"score": 13, "ef": 0.5, "mod": [-3, -1, 6], "build": "QR2"})
    );
    assert_eq!(answer["results"]["sc"], 65);
    assert_eq!(
        ask(json!({"move": "foresight", "inputs": {"sc": "68%"}}))["inputs"],
        json!({"sc": 68})
    );
}

#[test]
fn a_bad_request_is_named_for_what_it_is() {
    let mistakes = [
        (json!({"move": "forsight"}), "did you mean `foresight`?"),
        (json!({"move": "foresight.opose"}), "did you mean `oppose`?"),
        (json!({"move": "foresight"}), "needs `score`"),
        (json!({"move": "/etc/game.rules"}), "files are not read here"),
        (json!({"move": "foresight", "inputs": {"scor": 1}}), "did you mean `score`?"),
        (json!({"move": "foresight", "inputs": {"score": 1.5}}), "whole number"),
        (json!({"move": "foresight", "inputs": {"score": [1, 2]}}), "more than once"),
        (json!({"move": "foresight", "inputs": {"score": "1..5"}}), "one value"),
        (json!({"move": "foresight", "inputs": {"score": 9, "ef": 0.3}}), "one of 0, 0.25, 0.5, 1"),
        (
            json!({"move": "foresight", "inputs": {"score": 9, "mod": "hrad"}}),
            "did you mean `hard`?",
        ),
        (
            json!({"move": "foresight", "inputs": {"score": 9, "ef": 3, "counter": "QR1"}}),
            "instead of `ef`",
        ),
        (json!({"move": "foresight", "inputs": {"sc": 9, "vs": {"sc": 9}}}), "no second party"),
        (json!({"move": "foresight.oppose", "inputs": {"sc": 9}}), "second party"),
        (json!({"move": "foresight", "inputs": {"sc": 9}, "stake": "tim"}), "did you mean `time`?"),
        (json!({"move": "foresight", "inputs": {"sc": 9}, "hidden": true}), "needs a stake"),
        (
            json!({"move": "foresight", "inputs": {"sc": 9}, "stake": "time", "of": "1 h 30"}),
            "one number",
        ),
        (json!({"move": "d6", "dice": [7]}), "no face `7`"),
        (json!({"move": "d6", "dice": [0]}), "no face `0`"),
        (json!({"move": "d20", "dice": ["1-2"]}), "no face `1-2`"),
        (json!({"move": "d100", "dice": ["100%"]}), "no face `100%`"),
        (json!({"move": "foresight", "inputs": {"sc": 9}, "times": 5, "stake": "tim"}), "`time`?"),
        (
            json!({"verb": "table", "move": "icore", "as_written": true, "inputs": {"level": 1}}),
            "no inputs",
        ),
        (
            json!({"verb": "compare", "move": "d6", "with": ["d8"], "only": ["total", "totl"]}),
            "no result `totl`",
        ),
        (json!({"move": "coc7", "dice": [70, 4]}), "7 for 70"),
        (json!({"move": "d6", "dice": [1, 2]}), "was given 2"),
        (json!({"verb": "odds", "move": "d6", "only": ["totl"]}), "did you mean `total`?"),
    ];
    for (request, words) in mistakes {
        let error = refusal(request);
        assert!(error.kind == ErrorKind::Input && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_host_can_roll_its_own_dice_one_at_a_time() {
    let error = refusal(json!({"move": "d20 + d6", "dice": [20]}));
    assert_eq!((error.kind, error.needs.unwrap().sides), (ErrorKind::Dice, 6));
}

#[test]
fn sweeps_go_by_ranges_steps_lists_and_rungs_with_the_last_input_fastest() {
    assert_eq!(swept("foresight", json!({"sc": "10..30:10, 5"}), "/sc"), json!([10, 20, 30, 5]));
    assert_eq!(swept("icore", json!({"level": "1..−1"}), "/level"), json!([1, 0, -1]));
    assert_eq!(
        swept("foresight", json!({"score": 9, "ef": "1/4..2"}), "/ef"),
        json!([0.25, 0.5, 1, 2])
    );
    assert_eq!(
        swept("foresight", json!({"grade": "qr3..qr7"}), "/grade"),
        json!(["QR3", "QR4", "QR7"])
    );
    assert_eq!(
        swept("foresight.oppose", json!({"sc": "1,2", "vs": {"sc": "3,4"}}), "/vs/sc"),
        json!([3, 4, 3, 4])
    );
}

#[test]
fn each_point_of_a_sweep_is_what_it_would_be_alone() {
    let odds = |a: Json, b: Json| {
        ask(
            json!({"verb": "odds", "move": "foresight.oppose", "inputs": {"sc": a, "vs": {"sc": b}}, "exact": true}),
        )
    };
    let grid = odds(json!("0..120:30"), json!("5..105:25"));
    for point in grid["points"].as_array().unwrap() {
        let alone = odds(point["inputs"]["sc"].clone(), point["inputs"]["vs"]["sc"].clone());
        assert_eq!(point["results"], alone["results"]);
    }
}

#[test]
fn a_rulebook_shown_whole_needs_nothing_else_and_means_the_same() {
    let whole = ask(json!({"verb": "show", "move": "foresight-1986", "whole": true}));
    let text = whole["source"].as_str().unwrap();
    let grade = |source: &str| {
        ask(json!({"source": source, "inputs": {"sc": 75}, "dice": [30]}))["results"]["grade"]
            .clone()
    };
    assert_eq!(grade(text), "QR3");
    assert_eq!(grade(&text.replace("roll <= sc / 2 ", "roll <= sc / 3 ")), "QR4");
}

#[test]
fn a_scene_tells_each_check_its_die_and_its_grade() {
    let source =
        "use foresight \n move twice { note \"first\" \n check(sc: 50) \n check(score: 9) }";
    let story = &ask(json!({"source": source, "dice": [5, 90]}))["story"];
    assert_eq!(story[0], json!({"note": "first"}));
    assert_eq!(story[1]["move"]["story"], json!([{"dice": [{"sides": 100, "face": 5}]}]));
    assert_eq!(story[2]["move"]["inputs"], json!({"score": 9}));
    assert_eq!(
        [&story[1]["move"]["results"]["grade"], &story[2]["move"]["results"]["grade"]],
        ["QR1", "QR10"]
    );
}

#[test]
fn what_could_give_no_answer_is_refused_in_the_game_s_terms() {
    let slips = [
        (json!({"move": "foresight.retry", "inputs": {"grade": "QR7"}}), "give the check's inputs"),
        (json!({"move": "foresight", "inputs": {"sc": 68}, "only": ["yield"]}), "its stake"),
        (json!({"move": "foresight", "inputs": {"sc": 68, "stake": "time"}}), "--stake"),
        (json!({"verb": "odds", "move": "foresight", "inputs": {"sc": "1.."}}), "both its ends"),
        (json!({"move": "1/0"}), "divides by zero"),
        (json!({"verb": "lint", "source": " \n"}), "empty"),
    ];
    for (request, words) in slips {
        let error = refusal(request);
        assert!(error.to_string().contains(words), "{error}");
    }
}
