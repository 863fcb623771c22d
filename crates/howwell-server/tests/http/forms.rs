use serde_json::json;

use crate::client::Running;

#[test]
fn the_preview_names_the_side_that_gets_the_standing_modifier() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let aria = guest.claim("Aria");
    aria.patch("/characters", json!({"name": "Aria", "standing": -3})).ok();
    gm.roll(json!({"inputs": {"sc": 50}, "dice": [50]}));
    let forms = [
        (json!({"in.score": "10"}), "-3."),
        (json!({"move": "block", "in.score": "10", "vs.score": "10"}), "-3 on the attack side."),
        (
            json!({"move": "block", "from": "1", "input": "grade", "vs.score": "10"}),
            "-3 on the defence side.",
        ),
    ];
    for (form, note) in forms {
        let preview = aria.page().post("/preview", form).body;
        assert!(preview.contains(&format!("With the standing {note}")), "{preview}");
    }
    // At ease factor 5 - 3 the attack has a chance of 20.
    let inputs = json!({"score": 10, "vs": {"score": 10}});
    let block = aria.roll(json!({"move": "block", "inputs": inputs, "dice": [21]}));
    assert_eq!(block["results"]["through"], "Missed");
}

#[test]
fn in_a_follow_up_an_ability_gives_its_second_side_or_else_its_only_one() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let page = guest.claim("Aria").page();
    gm.roll(json!({"inputs": {"sc": 50}, "dice": [50]}));
    for (second, expected) in [("16", 16), ("", 8)] {
        let parry =
            json!({"move": "block", "in.score": "8", "vs.score": second, "save_as": "Parry"});
        page.post("/abilities", parry).ok();
        let load = json!({"who": "Aria", "ability": "Parry", "move": "block", "from": "1", "input": "grade"});
        let form = page.post("/form", load).body;
        assert!(form.contains(&format!(r#"name="vs.score" value="{expected}""#)), "{form}");
    }
}

#[test]
fn an_ability_keeps_what_its_penalty_paid_for() {
    let server = Running::new();
    let page = server.game("foresight").1.claim("Aria").page();
    let hasty = json!({"in.score": "10", "in.mod": "-2", "paid": "time", "save_as": "Hasty"});
    page.post("/abilities", hasty).ok();
    page.post("/abilities", json!({"in.score": "10", "save_as": "Steady"})).ok();
    let load =
        |name| page.post("/form", json!({"who": "Aria", "ability": name, "paid": "yield"})).body;
    assert!(load("Hasty").contains("<option selected>time<"));
    assert!(!load("Steady").contains("<option selected>yield<"));
}
