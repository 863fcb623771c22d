use serde_json::{Value, json};

use crate::client::{Caller, Reply, Running};

/// At a chance of 50, a QR4, a QR7 and a QR10.
const ALIKE: [u32; 3] = [45, 55, 60];

fn hidden(face: u32, stake: &str) -> Value {
    json!({"who": "Aria", "task": "the lock", "inputs": {"sc": 50}, "dice": [face],
           "stake": stake, "hidden": true})
}

/// All that was sent, but for the date, which is the clock's and not the roll's.
fn bytes(reply: Reply) -> String {
    let headers = reply.headers.iter().filter(|(name, _)| *name != "date");
    format!("{} {:?}\n{}\n", reply.status, headers.collect::<Vec<_>>(), reply.body)
}

/// Blanks what is random or the clock's: the game's id, the player's token and its QR code, and times.
fn blanked(sent: &str, player: &Caller) -> String {
    let mut sent = sent.replace(player.id(), "ID").replace(&player.token, "TOKEN");
    while let Some(start) = sent.find("<path d=") {
        sent.replace_range(start..start + sent[start..].find('>').unwrap(), "<QR");
    }
    let is_time = |text: &[u8]| matches!(text, [.., b'T', _, _, b':', _, _, b':', _, _, b'Z']);
    let mut sent = sent.into_bytes();
    for end in 20..=sent.len() {
        if is_time(&sent[end - 20..end]) {
            sent[end - 20..end].fill(b'_');
        }
    }
    String::from_utf8(sent).unwrap()
}

/// Everything that a player receives during and after a hidden roll, whatever they try.
fn received(server: &Running, face: u32, stake: &str, private_rolls: usize) -> String {
    let (gm, guest) = server.game("foresight");
    let player = guest.claim("Aria");
    let page = player.page();
    let mut streams = [player.watch(0), page.watch(0)];
    let mut sent = String::new();
    // Reading each change before the next is made keeps the streams from batching them.
    let mut hear = |sent: &mut String, events| {
        streams.iter_mut().for_each(|stream| sent.extend(stream.take(events)));
    };
    hear(&mut sent, 1);
    gm.roll(hidden(face, stake));
    hear(&mut sent, 2);
    for _ in 0..private_rolls {
        gm.roll(json!({"inputs": {"sc": 50}, "private": true, "request_id": "mine"}));
    }
    // Only after a QR10 is there anything to open.
    gm.post("/tasks/open", json!({"name": "the lock"}));
    gm.roll(json!({"again": 1, "dice": [if face == 60 { 1 } else { 45 }]}));
    hear(&mut sent, 2);

    let from = |input: &str| json!({"entry": 1, "input": input});
    let follow_ups = [
        json!({"move": "damage", "from": from("grade"), "inputs": {"dc": 8}, "request_id": "mine"}),
        json!({"from": from("grade"), "stake": "pm"}),
        json!({"move": "block", "from": from("grade"), "inputs": {"vs": {"sc": 50}}, "stake": stake}),
        json!({"move": "oppose", "from": from("grade"), "inputs": {"vs": {"sc": 50}}, "stake": stake}),
        json!({"from": from("build"), "inputs": {"score": 0}, "stake": stake}),
        json!({"from": from("counter"), "inputs": {"score": 12, "ef": 3}, "stake": stake}),
        json!({"from": from("against"), "inputs": {"score": 12}, "stake": stake, "dice": [1]}),
        json!({"from": {"entry": -1, "input": "build"}, "inputs": {"score": 12}}),
        json!({"again": -1}),
        json!({"again": 3}),
        json!({"again": 7}),
        json!({"task": "the lock", "inputs": {"grade": "QR1"}}),
        json!({"task": "the lock", "from": from("grade")}),
    ];
    for order in follow_ups {
        sent += &bytes(player.post("/odds", order.clone()));
        let rolled = player.post("/rolls", order);
        let taken = rolled.status == 200;
        sent += &bytes(rolled);
        hear(&mut sent, usize::from(taken));
    }
    sent += &bytes(player.post("/rolls", json!({"task": "the lock", "inputs": {"sc": 0}})));
    hear(&mut sent, 2);

    sent += &bytes(player.post("/odds", json!({"again": 1})));
    sent += &bytes(player.post("/odds", json!({"task": "the lock", "inputs": {"sc": 50}})));
    for input in ["build", "against", "product", "counter"] {
        let form = json!({"from": "1", "input": input, "in.score": "12"});
        sent += &bytes(page.post("/form", form.clone()));
        sent += &bytes(page.post("/preview", form));
    }
    sent += &bytes(page.post("/form", json!({"again": "1"})));
    sent += &bytes(page.post("/form", json!({"task": "the lock", "attempt": "yes"})));
    for path in ["", "/rules", "/rolls", "/rolls?after=1", "/rolls?after=-1", "/rolls?after=99"] {
        sent += &bytes(player.get(path));
    }
    for format in ["json", "csv", "markdown"] {
        sent += &bytes(player.get(&format!("/export?format={format}")));
    }
    // The page's length varies with its QR code.
    sent += &page.get("").body;
    sent += &bytes(page.get("/log?last=99"));
    blanked(&sent, &player)
}

#[test]
fn every_byte_that_a_player_gets_is_the_same_after_three_hidden_grades() {
    let server = Running::new();
    for stake in ["time", "yield", "pm"] {
        let [marginal, failed, disastrous] = ALIKE.map(|face| received(&server, face, stake, 0));
        assert_same(&marginal, &failed);
        assert_same(&marginal, &disastrous);
        assert_ne!(marginal, received(&server, 5, stake, 0), "a QR1 does read differently");
    }
}

#[test]
fn every_byte_is_the_same_with_and_without_private_rolls() {
    let server = Running::new();
    assert_same(&received(&server, 45, "time", 0), &received(&server, 45, "time", 2));
}

#[track_caller]
fn assert_same(one: &str, other: &str) {
    one.lines().zip(other.lines()).for_each(|(one, other)| assert_eq!(one, other));
    assert_eq!(one.len(), other.len());
}

#[test]
fn players_get_only_the_disguised_reading_until_it_is_revealed() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let truth = gm.roll(hidden(60, "pm"));
    assert_eq!(truth["results"], json!({"sc": 50, "grade": "QR10", "success": false, "pm": -6}));
    assert_eq!(guest.rolls()[0]["results"], json!({"pm": 0}));
    assert!(!guest.get("/rolls").body.contains("QR"));
    assert_eq!((&gm.task()["state"], &guest.task()["state"]), (&json!("closed"), &json!("open")));

    let build =
        json!({"from": {"entry": 1, "input": "build"}, "inputs": {"score": 10}, "stake": "time"});
    let sc = |caller: &Caller| {
        caller.post("/odds", build.clone()).ok()["results"]["sc"]["rows"][0]["value"].clone()
    };
    assert_eq!((sc(&guest), sc(&gm)), (json!(60), json!(5)));

    gm.post("/rolls/1/reveal", json!({})).ok();
    assert_eq!(guest.rolls()[1]["results"], truth["results"]);
    assert_eq!(guest.task()["state"], "closed");
    assert_eq!(guest.roll(build)["results"]["sc"], 5);
}

#[test]
fn a_retry_after_a_hidden_closing_grade_is_taken_and_cannot_succeed() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    gm.roll(hidden(60, "time"));
    for _ in 0..10 {
        let retry = guest.roll(json!({"who": "Bram", "task": "the lock", "inputs": {"sc": 500}}));
        assert_eq!(retry["results"], json!({"time": 2}));
    }
    for retry in &gm.rolls()[1..] {
        assert_eq!(retry["results"]["success"], false);
        assert!(retry["overruled"].as_str().unwrap().contains("#1 closed"));
    }
    assert_eq!((&gm.task()["clock"], &guest.task()["clock"]), (&json!(22.0), &json!(22.0)));

    assert_eq!(gm.post("/tasks/open", json!({"name": "the lock"})).ok()["id"], -1);
    let sure = |who| json!({"who": who, "task": "the lock", "inputs": {"sc": 500}, "dice": [1]});
    assert_eq!(gm.roll(sure("Aria"))["results"]["grade"], "QR7");
    assert_eq!(gm.roll(sure("Bram"))["results"]["grade"], "QR1");
    gm.post("/rolls/1/reveal", json!({})).ok();
    assert_eq!(
        (&guest.task()["state"], &guest.task()["barred"]),
        (&json!("open"), &json!(["Aria"]))
    );
}

#[test]
fn a_private_roll_leaves_no_gap_even_when_revealed() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let ids = |caller: &Caller| Value::from_iter(caller.rolls().iter().map(|it| it["id"].clone()));
    guest.roll(json!({"inputs": {"sc": 50}}));
    gm.roll(json!({"inputs": {"sc": 50}, "private": true}));
    gm.roll(json!({"from": {"entry": -1, "input": "build"}, "inputs": {"score": 9}}));
    guest.roll(json!({"inputs": {"sc": 50}}));
    assert_eq!((ids(&gm), ids(&guest)), (json!([1, -1, -2, 2]), json!([1, 2])));
    let form = json!({"from": "-1", "input": "build", "in.score": "9"});
    assert!(gm.page().post("/preview", form).body.contains("will be private"));
    assert_eq!(gm.get("/rolls?after=-1").ok()["rolls"][0]["id"], -2);

    gm.post("/rolls/-2/reveal", json!({})).ok();
    let revealed = &guest.rolls()[2];
    assert_eq!(
        json!([revealed["id"], revealed["amends"], revealed["from"]]),
        json!([3, null, null])
    );
    assert_eq!(guest.roll(json!({"again": 3}))["from"], Value::Null);
}

#[test]
fn without_a_disguise_a_hidden_roll_and_its_call_tell_nothing() {
    let server = Running::new();
    let (gm, guest) = server.game("icore");
    assert_eq!(guest.roll(json!({"inputs": {"level": 5}, "hidden": true}))["results"], json!({}));
    gm.roll(json!({"inputs": {"level": 5, "adjust": 10}, "dice": [95], "hidden": true}));
    let before = guest.rolls();
    assert_eq!(
        gm.post("/rolls/2/call", json!({"take": true})).ok()["results"]["grade"],
        "Disastrous"
    );
    assert_eq!(guest.rolls(), before);
    let from = json!({"entry": 2, "input": "grade"});
    let oppose = json!({"move": "oppose", "from": from, "inputs": {"vs": {"level": 0}}});
    guest.post("/odds", oppose.clone()).fails(409, "refused");
    assert_eq!(guest.roll(oppose)["from"], from);

    gm.post("/rolls/2/reveal", json!({})).ok();
    let revealed = guest.rolls().pop().unwrap();
    assert_eq!(json!([revealed["amends"], revealed["results"]["grade"]]), json!([2, "Disastrous"]));
}

#[test]
fn no_choice_of_follow_up_tells_a_player_that_a_hidden_roll_failed() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    gm.roll(hidden(60, "time"));
    // Against a QR4 this has no chance, and always reads 200%. Against the true QR10 it has 60%.
    let from = |entry, input| json!({"entry": entry, "input": input});
    let probe =
        json!({"from": from(1, "against"), "inputs": {"score": 20, "ef": 0}, "stake": "time"});
    for _ in 0..10 {
        let first = guest.roll(probe.clone());
        let again = guest.roll(json!({"again": first["id"]}));
        let reread = guest
            .roll(json!({"from": from(first["id"].as_i64().unwrap(), "grade"), "stake": "time"}));
        for told in [first, again, reread] {
            assert_eq!(told["results"], json!({"time": 2}));
        }
    }
    assert_eq!(gm.rolls()[1]["results"]["sc"], 60);
}

#[test]
fn a_task_that_is_secretly_done_runs_late_and_closes_like_any_other() {
    let server = Running::new();
    let [marginal, failed] = [45, 55].map(|face| {
        let (gm, guest) = server.game("foresight");
        gm.post("/tasks", json!({"name": "the lock", "stake": "time", "deadline": "3"})).ok();
        gm.roll(hidden(face, "time"));
        gm.roll(hidden(60, "time"));
        assert_eq!(gm.task()["state"], if face == 45 { "done" } else { "closed" });
        assert_eq!(guest.task()["state"], "late");
        let before = guest.task();
        gm.post("/rolls/2/reveal", json!({})).ok();
        json!([before, guest.task(), guest.rolls().len()])
    });
    assert_eq!(marginal, failed);
}

#[test]
fn revealing_an_overruled_retry_tells_the_players_why() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    gm.roll(hidden(60, "time"));
    gm.roll(hidden(5, "time"));
    assert!(!guest.get("/rolls").body.contains("closed"));
    gm.post("/rolls/2/reveal", json!({})).ok();
    assert!(guest.get("/rolls").body.contains("#1 closed the approach"));
}
