//! `convert` and `find`.

use howwell::Answer;
use howwell::answer::Found;
use serde_json::{Value as Json, json};

use crate::{ask, assert_near, refusal};

fn convert(from: &str, inputs: Json, to: Json) -> Json {
    json!(ask(json!({"verb": "convert", "move": from, "inputs": inputs, "to": to})).unwrap())
}

fn request(target: &str, inputs: Json, want: &str) -> Json {
    json!({"verb": "find", "move": target, "inputs": inputs, "want": want})
}

fn find(request: Json) -> Found {
    let answer = ask(request);
    let Ok(Answer::Find(found)) = answer else { panic!("{answer:?}") };
    *found
}

#[test]
fn success_chance_68_is_icore_level_7() {
    // Level 6 is 64% and level 7 is 70%.
    let answer = convert("foresight", json!({"sc": 68}), json!("icore"));
    assert_eq!((&answer["move"], &answer["inputs"]["level"]), (&json!("icore.check"), &json!(7)));
    assert_near(answer["difference"].as_f64().unwrap(), 0.02);
    assert_near(answer["from"]["results"]["grade"]["rows"][0]["p"].as_f64().unwrap(), 0.06);
    assert_near(answer["results"]["grade"]["rows"][1]["p"].as_f64().unwrap(), 0.18);
}

#[test]
fn a_chance_that_can_be_given_outright_is() {
    assert_eq!(convert("icore", json!({"level": 5}), json!("foresight"))["inputs"]["sc"], 58);
    let at_ef_5 = json!({"move": "foresight", "inputs": {"ef": 5}});
    assert_eq!(convert("icore", json!({"level": 5}), at_ef_5)["inputs"]["score"], 12);
}

#[test]
fn three_dice_are_converted_by_their_curve() {
    // 3d6 is 12 or less 160 times in 216, which is 74%.
    assert_eq!(convert("foresight", json!({"sc": 75}), json!("gurps"))["inputs"]["skill"], 12);
}

#[test]
fn finds_the_first_score_for_each_sort_of_want() {
    // At ease factor 5 the success chance is five times the score.
    let wants = [
        ("success >= 75%", 15),
        ("Success ≥ 0.75", 15),
        ("success > 75", 16),
        ("failure at most 10%", 18),
        ("QR2 or better >= 20%", 16),
        ("qr 2+ >= 20%", 16),
        ("grade QR2 or better >= 1/5", 16),
        ("QR1 >= 5%", 10),
        ("QR7 or worse < 50%", 11),
        ("time <= 1 >= 25%", 10),
        // Score 8 gives 4, 6, 10 and 80 rolls in a hundred of 100%, 80%, 50% and 25%.
        ("mean yield >= 33.8%", 8),
        ("yield >= 33.8%", 8),
    ];
    for (want, score) in wants {
        let found = find(request("foresight", json!({"score": "1..30"}), want));
        assert_eq!(found.odds.inputs.get("score").unwrap(), &score, "{want}");
    }
}

#[test]
fn says_how_near_the_point_before_came() {
    let found = find(request("icore", json!({}), "success >= 75%"));
    assert_eq!(found.odds.inputs.get("level").unwrap(), &8);
    assert_near(found.found.figure, 0.76);
    assert_near(found.missed.unwrap().figure, 0.70);
}

#[test]
fn finds_the_greatest_and_an_outcome() {
    let mut hardest = request("pf2e", json!({"modifier": 7, "dc": "10..30"}), "success >= 50%");
    hardest["last"] = json!(true);
    assert_eq!(find(hardest).odds.inputs.get("dc").unwrap(), &18);
    // Beating a QR4 takes a roll of at most half the success chance.
    let against = json!({"sc": "0..100", "vs": {"grade": "QR4"}});
    let found = find(request("foresight.oppose", against, "first >= 40%"));
    assert_eq!(
        (found.odds.inputs.get("sc").unwrap(), &*found.want),
        (&80.into(), "winner First >= 40%")
    );
}

#[test]
fn an_outcome_belongs_to_the_result_that_can_have_it_and_has_no_order() {
    let source = "use foresight
        outcomes Unseen, Spotted, Caught
        move sneak(sc: percent) {
          let grade = check(sc: sc).grade
          { grade, alarm: if grade.success then Unseen else Spotted }
        }";
    let wanting =
        |want| json!({"verb": "find", "source": source, "inputs": {"sc": "0..100"}, "want": want});
    assert_eq!(find(wanting("Unseen >= 50%")).odds.inputs.get("sc").unwrap(), &50);
    assert!(refusal(wanting("Caught < 5%")).contains("no result has that value"));
    assert!(refusal(wanting("Spotted or better >= 50%")).contains("no place in an order"));
}

#[test]
fn what_cannot_be_had_or_read_is_an_error_that_says_why() {
    let slips = [
        ("success >= 100%", "the nearest is 99%, at score=20"),
        ("sucess >= 50%", "did you mean `success`"),
        ("success", "how much"),
        ("success >= 150%", "from 0% to 100%"),
        ("mean grade > 1", "no number `grade`"),
        ("time 100% or better >= 30%", "`or more` or `or less`"),
        ("QR3 or lower >= 25%", "`or better` or `or worse`"),
        ("grade <= QR2 >= 25%", "`or better` or `or worse`"),
    ];
    for (want, said) in slips {
        let error = refusal(request("foresight", json!({"score": "1..30"}), want));
        assert!(error.contains(said), "{want}: {error}");
    }
}
