use serde_json::{Value, json};

use crate::client::Running;

fn ids(entries: &Value) -> Vec<i64> {
    entries["rolls"].as_array().unwrap().iter().map(|entry| entry["id"].as_i64().unwrap()).collect()
}

#[test]
fn a_burst_of_rolls_is_all_kept_in_order_and_heard() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let mut events = guest.watch(0);
    std::thread::scope(|scope| {
        for _ in 0..10 {
            scope.spawn(|| (0..21).for_each(|_| drop(guest.roll(json!({"inputs": {"sc": 50}})))));
        }
    });
    assert!((1..=210).all(|id| events.data("entry")["id"] == id));
    let (first, rest) = (gm.get("/rolls").ok(), gm.get("/rolls?after=200").ok());
    assert_eq!((ids(&first), &first["more"]), ((1..=200).collect(), &json!(true)));
    assert_eq!((ids(&rest), &rest["more"]), ((201..=210).collect(), &json!(false)));
    assert_eq!(ids(&gm.get("/rolls?after=999").ok()), [0; 0]);
    assert_eq!(ids(&gm.get("/export").ok()), (1..=210).collect::<Vec<_>>());

    let mut resumed = guest.watch(3);
    assert!((4..=210).all(|id| resumed.data("entry")["id"] == id));
}

#[test]
fn a_request_sent_again_rolls_once() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let order = json!({"inputs": {"sc": 50}, "stake": "time", "hidden": true, "request_id": "a"});
    let replies = std::thread::scope(|scope| {
        [(); 6].map(|()| scope.spawn(|| gm.roll(order.clone()))).map(|it| it.join().unwrap())
    });
    assert!(replies.iter().all(|reply| *reply == gm.rolls()[0]));
    assert_eq!(gm.rolls().len(), 1);
    assert_eq!(guest.roll(order)["id"], 2, "the GM's ids are not a player's to replay");
}

#[test]
fn follow_ups_take_the_grade_of_an_entry() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    assert_eq!(gm.roll(json!({"inputs": {"sc": 68}, "dice": [17]}))["results"]["grade"], "QR2");
    let follow = |target: &str, input: &str, inputs: Value, dice: Value| {
        let from = json!({"entry": 1, "input": input});
        guest.roll(json!({"move": target, "from": from, "inputs": inputs, "dice": dice}))["results"]
            .clone()
    };
    for (input, sc) in [("build", 80), ("against", 20), ("product", 70), ("counter", 20)] {
        assert_eq!(follow("check", input, json!({"score": 10}), json!([1]))["sc"], sc, "{input}");
    }
    assert_eq!(
        follow("oppose", "grade", json!({"vs": {"sc": 50}}), json!([5]))["winner"],
        "Second"
    );
    assert_eq!(follow("damage", "grade", json!({"dc": 8}), Value::Null)["wounds"], 3);
    let from = json!({"entry": 1, "input": "score"});
    guest.post("/rolls", json!({"from": from})).fails(400, "input");
}

#[test]
fn a_call_waits_for_the_gm() {
    let server = Running::new();
    let (gm, guest) = server.game("icore");
    let waiting = guest.roll(json!({"inputs": {"level": 5, "adjust": 10}, "dice": [95]}));
    assert_eq!(
        (&waiting["awaiting"], &waiting["results"]["grade"]),
        (&json!(true), &json!("Dire"))
    );
    let from = json!({"entry": 1, "input": "grade"});
    let oppose =
        json!({"move": "oppose", "from": from, "inputs": {"vs": {"level": 0}}, "dice": [99]});
    guest.post("/rolls", oppose.clone()).fails(409, "refused");

    let decided = gm.post("/rolls/1/call", json!({"take": true})).ok();
    assert_eq!((&decided["amends"], &decided["results"]["measures"]), (&json!(1), &json!(-3)));
    assert_eq!(guest.rolls(), [waiting, decided]);
    gm.post("/rolls/1/call", json!({"take": false})).fails(409, "refused");
    assert_eq!(guest.roll(oppose)["inputs"]["grade"], "Disastrous");
}

#[test]
fn a_call_on_the_servers_dice_keeps_those_dice() {
    let server = Running::new();
    let (gm, _) = server.game("icore");
    let rolls = std::iter::repeat_with(|| gm.roll(json!({"inputs": {"level": 5, "adjust": 200}})));
    let waiting = rolls.take(20).find(|roll| roll["awaiting"] == true).unwrap();
    let decided = gm.post(&format!("/rolls/{}/call", waiting["id"]), json!({"take": true})).ok();
    assert_eq!(
        (&decided["dice"], &decided["results"]["grade"]),
        (&waiting["dice"], &json!("Disastrous"))
    );
}

#[test]
fn users_text_stays_text_in_pages_and_exports() {
    let server = Running::new();
    let (gm, guest) = server.game_from(json!({"name": "<i>x</i>", "rulebook": "foresight"}));
    let who = "=1+1 <img src=x> [a](b)";
    guest.claim(who).roll(
        json!({"task": "\"><b>\r\nevent: x", "inputs": {"sc": 68}, "dice": [23], "stake": "time"}),
    );
    gm.post("/rolls/1/correct", json!({"note": "@wrong <u>die"})).ok();
    let page = gm.page().get("").body;
    assert!(page.contains("=1+1 &lt;img src=x&gt;"));
    assert!(["<i>", "<img src=x", "\"><b>", "<u>"].iter().all(|markup| !page.contains(markup)));

    let csv = guest.get("/export?format=csv").body;
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines.len(), 3);
    assert!(lines[1].contains(",'=1+1 ") && lines[1].contains(",23,QR3,"), "{csv}");
    let markdown = guest.get("/export?format=markdown").body;
    assert!(
        markdown.contains(r"\<img src=x\> \[a\](b)") && markdown.contains("**QR3**"),
        "{markdown}"
    );
    assert_eq!(guest.get("/export?format=json").ok()["rolls"], json!(guest.rolls()));
}

#[test]
fn a_game_can_be_played_with_house_rules() {
    let server = Running::new();
    let source = "rulebook \"Generous\"\nextends foresight\nlet good = 1/3\n";
    let (gm, _) = server.game_from(json!({"name": "Ours", "source": source}));
    assert_eq!(gm.roll(json!({"inputs": {"sc": 60}, "dice": [20]}))["results"]["grade"], "QR2");
    let kept = gm.get("/rules").body;
    assert!(kept.contains("fn quality"), "the game keeps the text that its rules extend");
    let broken = json!({"name": "Ours", "source": "move check {"});
    server.caller(crate::client::OWNER).post("/api/v1/games", broken).fails(400, "rules");
}

#[test]
fn damage_is_taken_from_what_got_through_a_block() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let block = |defence: &str, hidden: bool| {
        let inputs = json!({"grade": "QR2", "vs": {"grade": defence}});
        gm.roll(json!({"move": "block", "inputs": inputs, "hidden": hidden}))["id"].clone()
    };
    let damage = |entry: Value| {
        let from = json!({"entry": entry, "input": "grade"});
        guest.post("/rolls", json!({"move": "damage", "from": from, "inputs": {"dc": 8}}))
    };
    // A QR4 defence turns a QR2 into a QR3, which yields half of 8 / 2.
    assert_eq!(damage(block("QR4", false)).ok()["results"]["damage"], 2);
    damage(block("QR1", false)).fails(400, "input");
    for defence in ["QR4", "QR1"] {
        damage(block(defence, true)).fails(400, "input");
    }
}

#[test]
fn a_guests_roll_is_still_theirs_after_the_gms_call() {
    let server = Running::new();
    let (gm, guest) = server.game("icore");
    guest.roll(json!({"inputs": {"level": 5, "adjust": 10}, "dice": [95]}));
    assert_eq!(gm.post("/rolls/1/call", json!({"take": true})).ok()["by"], "players");
}

#[test]
fn exports_say_what_was_paid_for_to_those_who_see_the_roll() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    gm.roll(json!({"inputs": {"sc": 50}, "dice": [10], "paid": "time"}));
    gm.roll(
        json!({"inputs": {"sc": 50}, "dice": [55], "paid": "yield", "stake": "pm", "hidden": true}),
    );
    for format in ["csv", "markdown"] {
        let [all, seen] = [&gm, &guest].map(|it| it.get(&format!("/export?format={format}")).body);
        assert!(all.contains("Paid for yield: could not do it that way"), "{all}");
        assert!(seen.contains("Paid for time: done that way") && !seen.contains("yield"), "{seen}");
    }
}

#[test]
fn one_pair_of_buttons_answers_every_call_of_a_roll() {
    let server = Running::new();
    let (gm, _) = server.game("icore");
    let inputs = json!({"level": 3, "adjust": -10, "vs": {"level": 3, "adjust": -10}});
    gm.roll(json!({"move": "oppose", "inputs": inputs, "dice": [5, 6]}));
    let page = gm.page().get("").body;
    let counts = ["/rolls/1/call", "Yes to both", "No to both"].map(|it| page.matches(it).count());
    assert_eq!(counts, [2, 1, 1]);
    let calls = &gm.post("/rolls/1/call", json!({"take": true})).ok()["calls"];
    assert_eq!(json!([calls[0]["taken"], calls[1]["taken"]]), json!([true, true]));
}

#[test]
fn trying_again_is_refused_once_what_it_followed_is_struck_out() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    guest.roll(json!({"inputs": {"score": 10}, "dice": [1]}));
    guest.roll(json!({"inputs": {"score": 10}, "from": {"entry": 1, "input": "build"}}));
    // Building on a QR1 moves ease factor 5 to 9.
    assert_eq!(guest.roll(json!({"again": 2}))["results"]["sc"], 90);
    gm.post("/rolls/1/correct", json!({})).ok();
    for again in [2, 3] {
        assert!(guest.post("/rolls", json!({"again": again})).fails(409, "refused").contains("#1"));
    }
}

#[test]
fn trying_again_follows_the_grade_that_a_call_has_changed() {
    let server = Running::new();
    let (gm, guest) = server.game("icore");
    gm.roll(json!({"inputs": {"level": 5, "adjust": 10}, "dice": [95], "hidden": true}));
    let from = json!({"entry": 1, "input": "grade"});
    let oppose = json!({"move": "oppose", "from": from, "inputs": {"vs": {"level": 0}}});
    assert_eq!(gm.roll(oppose)["inputs"]["grade"], "Dire");
    gm.post("/rolls/1/call", json!({"take": true})).ok();
    gm.post("/rolls/2/reveal", json!({})).ok();
    assert_eq!(gm.roll(json!({"again": 2}))["inputs"]["grade"], "Disastrous");
    guest.roll(json!({"again": 2}));
    let seen = guest.rolls();
    assert_eq!(seen[2]["inputs"]["grade"], "Dire");
    let shown = json!([seen[3]["shows"], seen[4]["shows"]]);
    assert_eq!(shown, json!(["disguise", "disguise"]), "the call is still a secret");
}
