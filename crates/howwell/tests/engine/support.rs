use std::collections::BTreeMap;

use dashu_ratio::RBig;
use howwell::answer::{Odds, ResultOdds};
use howwell::{Check, Engine, Error, Request, Rulebook, Value};
use serde_json::Value as Json;

pub type Chances = BTreeMap<Value, RBig>;

pub fn ratio(top: i64, bottom: u64) -> RBig {
    RBig::from_parts(top.into(), bottom.into())
}

pub fn try_ask(request: Json) -> Result<Json, Error> {
    let request: Request = serde_json::from_value(request).unwrap();
    Ok(serde_json::to_value(Engine::from_entropy([7; 32]).answer(&request)?).unwrap())
}

pub fn ask(request: Json) -> Json {
    try_ask(request.clone()).unwrap_or_else(|error| panic!("{request}: {error}"))
}

pub fn refusal(request: Json) -> Error {
    try_ask(request.clone()).expect_err(&request.to_string())
}

/// The `check` of some rule text, with no inputs.
pub fn check_of(text: &str) -> Check {
    let prepared = Rulebook::parse("test", text).and_then(|book| book.prepare::<i64>("check", []));
    prepared.unwrap_or_else(|error| panic!("{text}\n{error}"))
}

pub fn fractions(odds: &ResultOdds) -> Chances {
    let exact =
        |row: &howwell::answer::Row| row.exact.as_ref().expect("a fraction").parse().unwrap();
    odds.rows.iter().map(|row| (row.value.clone(), exact(row))).collect()
}

/// Each result's chances, by rolling every face of every die. None if there are over `most` rolls.
pub fn enumerate(check: &Check, most: usize) -> Option<BTreeMap<String, Chances>> {
    let mut all = BTreeMap::<String, Chances>::new();
    let mut open = vec![(Vec::new(), RBig::ONE)];
    for _ in 0..most {
        let Some((faces, chance)) = open.pop() else { return Some(all) };
        match check.read(&faces) {
            Ok(outcome) => {
                for (name, value) in outcome.results {
                    *all.entry(name.into()).or_default().entry(value).or_default() += &chance;
                }
            }
            Err(error) => {
                let sides = error.needs.unwrap_or_else(|| panic!("{error}")).sides;
                let share = chance / RBig::from(sides);
                open.extend(
                    (1..=sides).map(|face| ([&faces[..], &[face]].concat(), share.clone())),
                );
            }
        }
    }
    None
}

/// Fractions must be these, and sum to 1; decimals must match them to twelve digits.
pub fn assert_odds(check: &Check, expected: &BTreeMap<String, Chances>, context: &str) {
    let solved = |odds: howwell::Result<Odds>| odds.unwrap_or_else(|e| panic!("{context}\n{e}"));
    let (decimals, exact) = (solved(check.odds()), solved(check.exact_odds()));
    for (name, expected) in expected {
        let found = fractions(exact.results.get(name).unwrap());
        assert_eq!(&found, expected, "{name} of {context}");
        assert_eq!(found.values().fold(RBig::ZERO, |sum, p| sum + p), RBig::ONE, "{context}");
        assert_eq!(decimals.results.get(name).unwrap().rows.len(), expected.len(), "{context}");
        for (value, chance) in expected {
            let (p, chance) = (decimals.chance(name, value.clone()), chance.to_f64().value());
            assert!((p - chance).abs() <= 1e-12 * chance, "{name} {value}: {p} in {context}");
        }
    }
}

pub fn assert_odds_match_every_roll(check: &Check, context: &str) {
    assert_odds(check, &enumerate(check, 500_000).expect("few enough rolls"), context);
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
