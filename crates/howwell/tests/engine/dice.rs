//! Our own dice: fair, replayable, and the same whichever way a move is rolled.

use howwell::{Dice, Engine, Request, Rulebook, Verb};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::json;

use crate::support::ask;

#[test]
fn a_seed_s_dice_are_chacha8_keyed_by_its_sha256() {
    // The digest of "abc" from FIPS 180-2.
    let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let key = std::array::from_fn(|at| u8::from_str_radix(&digest[2 * at..][..2], 16).unwrap());
    let (mut stream, mut dice) = (ChaCha8Rng::from_seed(key), Dice::seeded("abc"));
    for _ in 0..1000 {
        assert_eq!(u64::from(dice.roll(100)), 1 + ((u64::from(stream.next_u32()) * 100) >> 32));
    }
}

#[test]
fn no_face_is_favoured_even_where_a_remainder_would_double_some() {
    // 2^32 over this many sides leaves a third of them with two draws each, whether one takes the
    // remainder (the lowest third) or scales (every third face).
    let (sides, rolls, mut dice) = (3 << 30, 60_000, Dice::seeded("bias"));
    let faces: Vec<u32> = (0..rolls).map(|_| dice.roll(sides) - 1).collect();
    let lowest = faces.iter().filter(|&&face| face < sides / 3).count();
    let thirds = faces.iter().filter(|&&face| face % 3 == 0).count();
    assert!(
        lowest.abs_diff(rolls / 3) < 600 && thirds.abs_diff(rolls / 3) < 600,
        "{lowest} {thirds}"
    );
}

#[test]
fn engines_started_together_roll_different_dice() {
    let roll = || Engine::new().unwrap().answer(&Request::new(Verb::Roll, "20d100")).unwrap();
    assert_ne!(roll(), roll());
}

#[test]
fn the_seed_and_the_faces_of_an_answer_each_replay_it() {
    let first = ask(json!({"move": "6d6!kh3 + 4dF"}));
    assert_eq!(ask(json!({"move": "6d6!kh3 + 4dF", "seed": first["seed"]})), first);
    let faces: Vec<_> =
        first["dice"].as_array().unwrap().iter().map(|die| die["face"].clone()).collect();
    assert_eq!(ask(json!({"move": "6d6!kh3 + 4dF", "dice": faces}))["story"], first["story"]);
    assert_eq!(
        ask(json!({"move": "9d100", "seed": 42})),
        ask(json!({"move": "9d100", "seed": "42"}))
    );
}

#[test]
fn a_prepared_check_rolls_as_the_engine_does_whether_or_not_it_is_tabulated() {
    for expression in ["d100", "4d6kh3", "if d6 > 3 then d20 else 0", "9d10", "2d6!"] {
        let check = Rulebook::expression(expression).unwrap().prepare::<i64>("check", []).unwrap();
        for seed in (0..20).map(|seed| seed.to_string()) {
            let outcome = check.roll(&mut Dice::seeded(&seed)).unwrap();
            assert_eq!(
                json!(outcome.results),
                ask(json!({"move": expression, "seed": seed}))["results"]
            );
            assert_eq!(*outcome, check.read(&outcome.faces).unwrap());
        }
    }
}

#[test]
fn typed_faces_are_read_as_the_dice_show_them() {
    let total = |expression, dice| {
        ask(json!({"move": expression, "dice": dice}))["results"]["total"].clone()
    };
    assert_eq!(total("d%", json!(["00"])), 100);
    assert_eq!(total("2d10", json!(["0", "０７"])), 17);
    assert_eq!(total("4dF", json!(["+", "−", "0", "1"])), 1);
}

#[test]
fn dice_that_were_not_kept_are_marked() {
    let answer = ask(json!({"move": "4d6kh3", "dice": [4, 1, 6, 2]}));
    let dropped: Vec<bool> =
        answer["dice"].as_array().unwrap().iter().map(|die| die["dropped"] == true).collect();
    assert_eq!(
        (dropped, &answer["results"]["total"]),
        (vec![false, true, false, false], &json!(12))
    );
}

#[test]
fn a_tally_is_marked_as_an_estimate_and_falls_within_its_margin() {
    for expression in ["2d6", "2d6 + 0 * 9d6"] {
        let answer = ask(json!({"move": expression, "times": 10_000, "seed": "tally"}));
        let margin = answer["estimate"]["margin"].as_f64().unwrap();
        assert!(margin < 0.01);
        for row in answer["results"]["total"]["rows"].as_array().unwrap() {
            let ways = 6 - (row["value"].as_i64().unwrap() - 7).abs();
            assert!((row["p"].as_f64().unwrap() - ways as f64 / 36.0).abs() < margin, "{row}");
        }
    }
}
