//! ForeSight, against a plain statement of its rules.

use howwell::{Check, ErrorKind, Fields, Number, Value};
use serde_json::json;

use crate::common::built_in;
use crate::support::{ask, assert_odds_match_every_roll, fractions, ratio, refusal};

/// Each edition's name, the divisor of its QR2 band, and the top of its ladder.
const EDITIONS: [(&str, i64, i64); 2] = [("foresight", 4, 15), ("foresight-1986", 5, 10)];
const QRS: [i64; 6] = [1, 2, 3, 4, 7, 10];

fn quality(sc: i64, roll: i64, good: i64) -> i64 {
    let earned = match roll {
        _ if roll > sc => return if roll % 10 == 0 { 10 } else { 7 },
        _ if 10 * roll <= sc => 1,
        _ if good * roll <= sc => 2,
        _ if 2 * roll <= sc => 3,
        _ => 4,
    };
    match roll {
        100 => 7,
        99 => 4,
        _ => earned,
    }
}

fn grade(qr: i64) -> Value {
    format!("QR{qr}").into()
}

fn result(check: &Check, faces: &[u32], name: &str) -> Value {
    check.read(faces).unwrap().get(name).unwrap().clone()
}

fn contest(name: &str, first: (&str, Value), second: (&str, Value)) -> Check {
    let second = Value::Record(Fields::new().with(second.0, second.1));
    built_in("foresight").prepare(name, [first, ("vs", second)]).unwrap()
}

#[test]
fn every_roll_at_every_chance_has_its_grade_and_the_odds_agree() {
    for (edition, good, _) in EDITIONS {
        let book = built_in(edition);
        for sc in (0..=300).chain([395, 396, 500, 989, 990, 1000, 5000]) {
            let check = book.prepare("check", [("sc", sc)]).unwrap();
            for roll in 1..=100 {
                let (outcome, qr) = (check.read(&[roll as u32]).unwrap(), quality(sc, roll, good));
                assert_eq!(outcome.get("grade"), Some(&grade(qr)), "{edition} sc {sc} roll {roll}");
                assert_eq!(outcome.is_success(), qr <= 4);
                assert_eq!(outcome.get("pm"), Some(&(4 - qr).into()));
            }
            assert_odds_match_every_roll(&check, &format!("{edition} sc {sc}"));
        }
    }
}

#[test]
fn the_chance_is_the_score_times_the_rung_that_the_modifiers_reach() {
    for (edition, _, top) in EDITIONS {
        let book = built_in(edition);
        let quarters: Vec<i64> = [0, 1, 2].into_iter().chain((1..=top).map(|ef| 4 * ef)).collect();
        for (rung, &ef) in quarters.iter().enumerate() {
            for (score, modifier) in
                [(0, 3), (1, 0), (13, -1), (17, -20), (20, 20), (22, 0), (23, 0), (26, -4)]
            {
                let reached = (rung as i64 + modifier + (score - 20).max(0) / 3).clamp(0, top + 2);
                let sc = (score.min(20) * quarters[reached as usize] + 2) / 4;
                let inputs = [
                    ("score", score.into()),
                    ("ef", Number::ratio(ef, 4)),
                    ("mod", modifier.into()),
                ];
                let check = book.prepare("check", inputs).unwrap();
                assert_eq!(
                    result(&check, &[50], "sc"),
                    sc,
                    "{edition} {score} x {ef}/4 {modifier:+}"
                );
            }
        }
    }
}

#[test]
fn modifiers_add_up_before_they_move_and_set_the_bands() {
    let inputs = json!({"score": 10, "ef": 6, "mod": ["+10", "−4"]});
    let answer = ask(json!({"move": "foresight", "inputs": inputs, "dice": [12]}));
    assert_eq!(answer["results"], json!({"sc": 120, "grade": "QR1", "success": true}));
    assert_eq!(answer["bands"][0], json!({"grade": "QR1", "success": true, "from": 1, "to": 12}));
}

#[test]
fn each_edition_has_its_readings_and_named_difficulties() {
    let yields = [[100, 80, 50, 25, 25, 25], [100, 90, 75, 50, 20, 0]];
    let shared = [("easy", 1), ("average", 0), ("hard", -1), ("very-hard", -3), ("extreme", -5)];
    let own: [&[_]; 2] =
        [&[("trivial", 5), ("very-easy", 3), ("near-impossible", -7)], &[("near-impossible", -6)]];
    for (((edition, ..), yields), own) in EDITIONS.into_iter().zip(yields).zip(own) {
        let book = built_in(edition);
        for ((qr, share), time) in QRS.into_iter().zip(yields).zip([50, 75, 100, 200, 200, 200]) {
            let check = book.prepare("check", [("grade", grade(qr))]).unwrap();
            assert_eq!(result(&check, &[], "yield"), Value::from(Number::ratio(share, 100)));
            assert_eq!(result(&check, &[], "time"), Value::from(Number::ratio(time, 100)));

            let blow = book.prepare("damage", [("grade", grade(qr)), ("dc", 13.into())]).unwrap();
            let hundredths = if qr <= 4 { share * 13 } else { 0 };
            assert_eq!(result(&blow, &[], "damage"), Value::from(Number::ratio(hundredths, 200)));
            assert_eq!(result(&blow, &[], "wounds"), hundredths / 200);
        }
        for &(name, rungs) in shared.iter().chain(own) {
            let check = book.prepare(
                "check",
                [("score", Value::from(10)), ("ef", 8.into()), ("mod", name.into())],
            );
            assert_eq!(result(&check.unwrap(), &[50], "sc"), 10 * (8 + rungs), "{edition} {name}");
        }
    }
}

#[test]
fn the_ease_factor_is_5_unless_given_and_a_weapon_may_be_harmless() {
    let blow = built_in("foresight").prepare("damage", [("score", 10), ("dc", 0)]).unwrap();
    assert_eq!([50, 51].map(|face| result(&blow, &[face], "grade")), [4, 7].map(grade));
    assert_eq!(result(&blow, &[1], "damage"), 0);
}

#[test]
fn the_random_result_is_read_from_a_d10() {
    let random = built_in("foresight").prepare::<i64>("random", []).unwrap();
    let grades: Vec<Value> = (1..=10).map(|face| result(&random, &[face], "grade")).collect();
    assert_eq!(grades, [1, 2, 3, 3, 3, 4, 4, 4, 4, 4].map(grade));
}

#[test]
fn a_retry_is_too_late_only_past_its_limit() {
    let retry = |limit: i64| {
        built_in("foresight").prepare("retry", [("sc", 40), ("limit", limit)]).unwrap()
    };
    assert_eq!(result(&retry(4), &[41, 40], "outcome"), "Done");
    assert_eq!(result(&retry(4), &[41, 50], "outcome"), "Fouled");
    assert_eq!(result(&retry(3), &[41, 50], "outcome"), "TooLate");
    assert_eq!(result(&retry(0), &[1], "outcome"), "TooLate");
    assert_odds_match_every_roll(&retry(3), "retry");
}

#[test]
fn earlier_results_move_the_ease_factor() {
    let book = built_in("foresight");
    for qr in QRS {
        for (input, ef) in [("build", 7 + 5 - qr), ("against", 7 - 5 + qr), ("product", 7 + 4 - qr)]
        {
            let inputs = [("score", 10.into()), ("ef", 7.into()), (input, grade(qr))];
            assert_eq!(
                result(&book.prepare("check", inputs).unwrap(), &[50], "sc"),
                10 * ef,
                "{input}"
            );
        }
        let counter =
            book.prepare("check", [("score", 10.into()), ("counter", grade(qr))]).unwrap();
        assert_eq!(result(&counter, &[50], "sc"), 10 * qr);
    }
}

#[test]
fn every_pair_of_results_opposes_and_blocks_as_written() {
    for (a, b) in QRS.into_iter().flat_map(|a| QRS.map(|b| (a, b))) {
        let oppose = contest("oppose", ("grade", grade(a)), ("grade", grade(b)));
        let winner = ["First", "Tie", "Second"][((a - b).signum() + 1) as usize];
        assert_eq!(result(&oppose, &[], "winner"), winner);
        assert_eq!(result(&oppose, &[], "gap"), (a - b).abs());

        let through = match b {
            _ if a > 4 => "Missed".into(),
            _ if b <= a => "Blocked".into(),
            7 => grade(a),
            10 => grade((a - 1).max(1)),
            _ => grade((a + 5 - b).min(4)),
        };
        let block = contest("block", ("grade", grade(a)), ("grade", grade(b)));
        assert_eq!(result(&block, &[], "through"), through, "QR{a} against QR{b}");
    }
}

#[test]
fn the_odds_of_contests_agree_with_every_roll() {
    for name in ["oppose", "block"] {
        assert_odds_match_every_roll(&contest(name, ("sc", 68.into()), ("score", 9.into())), name);
    }
}

#[test]
fn a_tiebreak_goes_to_the_higher_score_as_given_and_needs_both() {
    let request = |vs| json!({"move": "foresight.oppose", "inputs": {"score": 21, "tiebreak": "yes", "vs": vs}, "dice": [1, 1]});
    assert_eq!(ask(request(json!({"score": 22})))["results"]["winner"], "Second");
    assert_eq!(ask(request(json!({"score": 21})))["results"]["winner"], "Tie");
    assert_eq!(refusal(request(json!({"sc": 50}))).kind, ErrorKind::Input);
}

#[test]
fn retrying_without_a_limit_is_exact_wherever_the_clock_does_not_matter() {
    let retry = built_in("foresight").prepare("retry", [("sc", 40)]).unwrap();
    let odds = retry.exact_odds().unwrap();
    // Of 100 faces, 40 succeed and 6 foul it; the others try again.
    let outcome = odds.results.get("outcome").unwrap();
    assert_eq!(
        fractions(outcome),
        [("Done".into(), ratio(40, 46)), ("Fouled".into(), ratio(6, 46))].into()
    );
    assert_eq!(outcome.rest, 0.0);

    let attempts = odds.results.get("attempts").unwrap();
    assert!(attempts.rest > 0.0 && attempts.rest <= 1e-12);
    assert!((attempts.mean.unwrap() - 100.0 / 46.0).abs() < 1e-12);
    for (row, failures) in attempts.rows.iter().zip(0..) {
        assert_eq!(row.exact, None);
        assert!((row.p / (0.46 * 0.54_f64.powi(failures)) - 1.0).abs() < 1e-10);
    }
}

#[test]
fn a_roll_gives_one_stake_in_the_user_s_units() {
    let answer = ask(
        json!({"move": "foresight", "inputs": {"sc": 68}, "dice": [68], "stake": "Time", "of": "10 min"}),
    );
    assert_eq!(answer["results"], json!({"sc": 68, "grade": "QR4", "success": true, "time": 2}));
    assert_eq!(answer["readings"][0]["amount"], "20 min");
}

#[test]
fn what_was_paid_for_cannot_be_staked() {
    let paid = |name, stake| json!({"move": name, "inputs": {"sc": 50}, "dice": [5], "paid": "time", "stake": stake});
    assert_eq!(ask(paid("foresight", json!("yield")))["paid"]["verdict"], "done that way");
    assert_eq!(refusal(paid("foresight", json!("time"))).kind, ErrorKind::Refused);
    assert_eq!(refusal(paid("foresight.retry", json!(null))).kind, ErrorKind::Refused);
}

#[test]
fn players_cannot_tell_a_hidden_failure_from_a_marginal_success() {
    for edition in ["foresight", "foresight-1986"] {
        for stake in ["yield", "time", "pm"] {
            let told = |face| {
                ask(
                    json!({"move": edition, "inputs": {"sc": 50}, "dice": [face], "stake": stake, "hidden": true, "audience": "players"}),
                )
            };
            assert_eq!(told(50).as_object().unwrap().len(), 2);
            assert_eq!(told(50), told(51));
            assert_eq!(told(50), told(60));
            assert_ne!(told(50), told(1));
        }
    }
}
