//! What each game's inputs are when left out, and the words that stand for numbers.

use howwell::{Fields, Value};

use crate::common::built_in;

fn understood(game: &str, inputs: &[(&str, &str)]) -> Fields<Value> {
    built_in(game).prepare("check", inputs.iter().copied()).unwrap().odds().unwrap().inputs
}

#[test]
fn inputs_left_out_take_their_usual_values() {
    let defaults: [(&str, &[(&str, i64)]); 12] = [
        ("blades", &[("pool", 1)]),
        ("bond007", &[("chance", 50)]),
        ("coc7", &[("skill", 50), ("bonus", 0), ("difficulty", 0)]),
        ("cofd", &[("pool", 1), ("again", 10)]),
        ("eclipse", &[("target", 50)]),
        ("gurps", &[("skill", 10)]),
        ("harnmaster", &[("skill", 50)]),
        ("ironsworn", &[("stat", 0), ("adds", 0), ("momentum", 2)]),
        ("pbta", &[("stat", 0)]),
        ("pf2e", &[("modifier", 0), ("dc", 15)]),
        ("runequest", &[("skill", 50)]),
        ("wfrp4", &[("target", 50)]),
    ];
    for (game, expected) in defaults {
        let inputs = understood(game, &[]);
        for &(name, value) in expected {
            assert_eq!(inputs.get(name), Some(&value.into()), "{game} {name}");
        }
    }
}

#[test]
fn words_stand_for_their_numbers() {
    for (word, number) in [("regular", 0), ("Hard", 1), ("extreme", 2)] {
        let inputs = understood("coc7", &[("difficulty", word)]);
        assert_eq!(inputs.get("difficulty"), Some(&number.into()));
    }
    for (word, number) in [("yes", "1"), ("no", "0")] {
        let burning = |typed| understood("ironsworn", &[("burn", typed)]);
        assert_eq!(burning(word), burning(number));
    }
    assert_eq!(understood("ironsworn", &[]), understood("ironsworn", &[("burn", "no")]));
}
