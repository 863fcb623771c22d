use serde_json::{Value, json};

use crate::client::Running;

/// At this chance 5 is a QR1, 10 a QR2, 25 a QR3, 50 a QR4, 51 a QR7 and 60 a QR10.
fn attempt(who: &str, face: u32) -> Value {
    json!({"who": who, "task": "the lock", "inputs": {"sc": 50}, "dice": [face]})
}

fn with(mut order: Value, field: &str, value: &str) -> Value {
    order[field] = value.into();
    order
}

#[test]
fn a_task_keeps_its_stake_and_runs_its_clock() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let terms =
        json!({"name": "The Lock", "stake": "Time", "of": "10 min", "deadline": "45 minutes"});
    gm.post("/tasks", terms).ok();
    let stands =
        |fields: &[&str]| Value::from_iter(fields.iter().map(|it| guest.task()[it].clone()));

    assert_eq!(guest.roll(attempt("Aria", 51))["readings"][0]["amount"], "20 min");
    guest.post("/rolls", with(attempt("Aria", 5), "stake", "yield")).fails(409, "refused");
    guest.roll(json!({"again": 1, "dice": [52]}));
    assert_eq!(
        stands(&["attempts", "clock", "elapsed", "state"]),
        json!([2, 4.0, "40 min", "open"])
    );
    guest.roll(attempt("Bram", 10));
    assert_eq!(stands(&["elapsed", "state"]), json!(["47.5 min", "late"]));
    gm.post("/tasks", json!({"name": "the lock", "deadline": "50"})).ok();
    assert_eq!(stands(&["name", "state"]), json!(["The Lock", "done"]));
    for (deadline, state) in [("1 hour", "done"), ("600 s", "late")] {
        gm.post("/tasks", json!({"name": "the lock", "deadline": deadline})).ok();
        assert_eq!(stands(&["state"]), json!([state]));
    }
    gm.post("/tasks", json!({"name": "the lock", "deadline": "9 rounds"})).fails(400, "input");
}

#[test]
fn with_another_stake_attempts_are_only_counted() {
    let server = Running::new();
    let (_, guest) = server.game("foresight");
    let for_yield = with(attempt("Aria", 51), "stake", "yield");
    guest.post("/rolls", with(for_yield.clone(), "deadline", "3")).fails(400, "input");
    guest.roll(for_yield);
    assert_eq!(guest.roll(attempt("Aria", 25))["results"]["yield"], 0.5);
    assert_eq!((&guest.task()["attempts"], &guest.task()["clock"]), (&json!(2), &Value::Null));
}

#[test]
fn a_closed_task_is_opened_only_for_the_others() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    guest.roll(attempt("Aria", 60));
    assert_eq!(guest.task()["state"], "closed");
    for (caller, who) in [(&guest, "Aria"), (&guest, "Bram"), (&gm, "Guard")] {
        caller.post("/rolls", attempt(who, 5)).fails(409, "refused");
    }
    guest.roll(with(attempt("Aria", 5), "task", "the window"));

    gm.post("/tasks/open", json!({"name": "THE LOCK"})).ok();
    guest.post("/rolls", attempt("aria", 5)).fails(409, "refused");
    guest.roll(attempt("Bram", 70));
    guest.post("/rolls", attempt("Cass", 5)).fails(409, "refused");
    assert_eq!(guest.task()["barred"], json!(["Aria", "Bram"]));
}

#[test]
fn a_correction_undoes_an_attempt_and_overwrites_nothing() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let first = guest.roll(with(attempt("Aria", 51), "stake", "time"));
    let mistake = guest.roll(attempt("Aria", 60));
    let correction = gm.post("/rolls/2/correct", json!({"note": "that was a 06"})).ok();
    assert_eq!(guest.rolls(), [first, mistake, correction]);
    let task = guest.task();
    assert_eq!(json!([task["attempts"], task["clock"], task["state"]]), json!([1, 2.0, "open"]));
    guest.post("/rolls", json!({"again": 2})).fails(409, "refused");
    gm.post("/rolls/2/correct", json!({})).fails(409, "refused");
    guest.roll(attempt("Aria", 6));
}

#[test]
fn a_task_is_not_set_on_terms_that_no_attempt_could_meet() {
    let server = Running::new();
    let (gm, _) = server.game("foresight");
    for (stake, of) in [("time", "a while"), ("pm", "10 min")] {
        gm.post("/tasks", json!({"name": "the lock", "stake": stake, "of": of}))
            .fails(400, "input");
    }
}

#[test]
fn what_was_paid_for_stays_paid_for() {
    let server = Running::new();
    let (_, guest) = server.game("foresight");
    guest.roll(with(attempt("Aria", 51), "paid", "Time"));
    guest.post("/rolls", with(attempt("Aria", 5), "stake", "time")).fails(409, "refused");
    assert_eq!(guest.roll(attempt("Aria", 5))["paid"]["reading"], "time");
    let reread = json!({"from": {"entry": 2, "input": "grade"}, "stake": "time"});
    guest.post("/rolls", reread).fails(409, "refused");
}

#[test]
fn an_opened_task_bars_only_a_named_character() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let unnamed = |face| json!({"task": "the lock", "inputs": {"sc": 50}, "dice": [face]});
    gm.roll(unnamed(60));
    guest.post("/rolls", unnamed(5)).fails(409, "refused");
    gm.post("/tasks/open", json!({"name": "the lock"})).ok();
    assert_eq!(guest.roll(unnamed(5))["results"]["grade"], "QR1");
}

#[test]
fn a_task_that_was_done_in_time_stays_done() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let terms = json!({"name": "the lock", "stake": "time", "of": "10 min", "deadline": "10 min"});
    gm.post("/tasks", terms).ok();
    for (face, elapsed) in [(25, "10 min"), (25, "20 min"), (60, "40 min")] {
        guest.roll(attempt("Aria", face));
        assert_eq!(
            json!([guest.task()["state"], guest.task()["elapsed"]]),
            json!(["done", elapsed])
        );
    }
    guest.post("/rolls", attempt("Bram", 5)).fails(409, "refused");
    assert!(gm.page().get("").body.contains("Open for the others"));
    gm.post("/rolls/1/correct", json!({})).ok();
    assert_eq!(guest.task()["state"], "done", "the second QR3 is now the first");
    gm.post("/rolls/2/correct", json!({})).ok();
    assert_eq!(guest.task()["state"], "closed");
}

#[test]
fn a_deadline_in_estimates_stays_in_estimates() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    gm.post("/tasks", json!({"name": "the lock", "stake": "time", "deadline": "4"})).ok();
    guest.roll(with(attempt("Aria", 51), "deadline", "4"));
    guest.roll(with(attempt("Aria", 51), "of", "10 min"));
    let task = guest.task();
    assert_eq!(
        json!([task["deadline"], task["used"], task["state"]]),
        json!(["4 estimates", 1.0, "open"])
    );
    assert!(guest.page().get("").body.contains("40 min</strong> of 4 estimates (40 min)"));
    guest.roll(attempt("Aria", 5));
    assert_eq!(guest.task()["state"], "late");

    guest.roll(json!({"task": "the door", "inputs": {"sc": 50}, "stake": "time", "deadline": 1}));
    assert_eq!(guest.task()["deadline"], "1 estimate");
}

#[test]
fn setting_an_untried_task_again_keeps_the_terms_that_still_fit() {
    let server = Running::new();
    let (gm, _) = server.game("foresight");
    let set = |terms| {
        let task = gm.post("/tasks", with(terms, "name", "the lock")).ok();
        json!([task["stake"], task["paid"], task["of"], task["deadline"]])
    };
    set(json!({"stake": "time", "paid": "pm", "of": "10 min", "deadline": "15"}));
    assert_eq!(set(json!({"deadline": "30"})), json!(["time", "pm", "10 min", "30"]));
    assert_eq!(set(json!({"of": "1 hour"})), json!(["time", "pm", "1 hour", null]));
    assert_eq!(set(json!({"stake": "pm"})), json!(["pm", null, null, null]));
    gm.post("/tasks", json!({"name": "the lock", "paid": "pm"})).fails(409, "refused");
}

#[test]
fn terms_go_with_the_last_attempt_to_be_struck_out_unless_the_gm_set_them() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let timed = |of| with(with(attempt("Aria", 51), "stake", "time"), "of", of);
    let strike = |id: u32| {
        gm.post(&format!("/rolls/{id}/correct"), json!({})).ok();
        assert_eq!(gm.task(), guest.task());
        json!([guest.task()["stake"], guest.task()["of"]])
    };
    guest.roll(timed("100 min"));
    guest.roll(attempt("Aria", 51));
    assert_eq!(strike(1), json!(["time", "100 min"]));
    assert_eq!(strike(2), json!([null, null]));

    gm.post("/tasks", json!({"name": "the lock", "stake": "time"})).ok();
    guest.roll(timed("100 min"));
    assert_eq!(strike(5), json!(["time", null]));

    gm.post("/tasks", json!({"name": "the lock", "of": "100 min"})).ok();
    assert!(guest.post("/rolls", timed("10 min")).body.contains("have the GM set the task again"));
    gm.post("/tasks", json!({"name": "the lock", "of": "10 min"})).ok();
    assert_eq!(guest.roll(timed("10 min"))["readings"][0]["amount"], "20 min");
}
