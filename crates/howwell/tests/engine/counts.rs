//! Open loops that keep a count, against the same loops followed one round at a time.

use std::collections::BTreeMap;

use howwell::{ErrorKind, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{assert_odds_match_every_roll, check_of, seeded};

/// For each state, three even ways on: the state it leads to, or -1 to end, and what it adds.
fn chain() -> impl Strategy<Value = Vec<Vec<(i64, i64)>>> {
    (1..6_i64).prop_flat_map(|size| {
        let ways = (vec((-1..size, 0..3_i64), 2), 0..3_i64);
        vec(ways.prop_map(|(ways, last)| [ways, vec![(-1, last)]].concat()), size as usize)
    })
}

/// Each counts from `d2`, by `sign` times what its ways add.
const WALKS: [&str; 4] = [
    "fn walk() { var n = d2 \n var at = 0
       while at >= 0 { let way = d3 \n n += sign * adds[at + 1][way] \n at = leads[at + 1][way] }
       n }",
    "fn walk() { var n = d2 \n var at = 0
       loop { let way = d3 \n let more = sign * adds[at + 1][way] + n
              at = leads[at + 1][way] \n if at < 0 { return more } \n n = more } }",
    "fn on(at, n) { if at < 0 { return n } \n let way = d3
                    on(leads[at + 1][way], n - -sign * adds[at + 1][way]) }
     fn walk() = on(0, d2)",
    "fn walk() { var n = d2 \n var at = 0
       loop { let way = d3 \n n += sign * adds[at + 1][way] \n at = leads[at + 1][way] \n if at < 0 { break } }
       if n > 3 then n else n + d1 - 1 }",
];

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_count_has_the_chances_that_its_rounds_give(ways in chain(), walk in select(&WALKS[..]), sign in select(&[1, -1][..])) {
        let part = |pick: fn(&(i64, i64)) -> i64| Vec::from_iter(ways.iter().map(|row| Vec::from_iter(row.iter().map(pick))));
        let (leads, adds) = (part(|way| way.0), part(|way| way.1));
        let text = format!("let sign = {sign} \n let leads = {leads:?} \n let adds = {adds:?} \n {walk} \n move check = walk()");
        let odds = check_of(&text).odds().unwrap();

        let (mut going, mut ended) = (BTreeMap::from([((0, 1), 0.5), ((0, 2), 0.5)]), BTreeMap::new());
        for _ in 0..160 {
            for ((at, count), chance) in std::mem::take(&mut going) {
                for &(to, added) in &ways[at as usize] {
                    let count = count + sign * added;
                    let sum = if to < 0 { ended.entry(count).or_insert(0.0) } else { going.entry((to, count)).or_insert(0.0) };
                    *sum += chance / 3.0;
                }
            }
        }
        for (count, chance) in ended.into_iter().filter(|&(_, chance)| chance > 1e-12) {
            prop_assert!((odds.chance("total", count) / chance - 1.0).abs() < 1e-10, "{count} in {text}");
        }
    }
}

#[test]
fn a_count_with_a_bound_stays_exact() {
    let text = "move check { var left = 5 \n var rolls = 0 \n while left > 0 { left -= d3 \n rolls += 1 } \n rolls }";
    assert_odds_match_every_roll(&check_of(text), text);
    // It goes both ways, and only follows the purse.
    let text = "move check { var purse = 1 \n var won = 0
        while purse in 1..2 { let bet = d[-1, 1] \n purse += bet \n won += bet } \n won }";
    let odds = check_of(text).exact_odds().unwrap();
    let rows = &odds.results.get("total").unwrap().rows;
    let rows = rows.iter().map(|row| (row.value.clone(), row.exact.as_deref()));
    assert!(rows.eq([(Value::from(-1), Some("2/3")), (Value::from(2), Some("1/3"))]));
}

#[test]
fn a_loop_that_counts_and_cannot_end_names_where_it_sticks() {
    let text = "move check { var hp = 2 \n var rounds = 0
        until hp > 3 { rounds += 1 \n if hp > 0 { hp += dF } } \n rounds }";
    let error = check_of(text).odds().unwrap_err();
    assert_eq!(error.kind, ErrorKind::Limit);
    assert!(error.message.ends_with("never ends once `hp` is 0"), "{error}");
}

/// So many ways lead through each round that its middle is solved apart from its start.
#[test]
fn a_long_fight_lasts_as_long_as_its_first_fighter_to_fall() {
    let fight = check_of(
        "move check { var ours = 60 \n var theirs = 70 \n var rounds = 0
           while ours > 0 and theirs > 0 {
             rounds += 1
             repeat 2 { theirs -= d12 - 1 }
             if theirs > 0 { ours -= d20 - 1 }
           }
           { won: ours > 0, rounds } }",
    );
    // The chance that `blows` of a die numbered from 0 come to less than `hp`.
    let stands = |hp: usize, sides: usize, blows: usize| -> f64 {
        let blow = |taken: Vec<f64>, _| {
            let within =
                |sum: usize| taken.iter().take(sum + 1).skip((sum + 1).saturating_sub(sides));
            (0..hp).map(|sum| within(sum).sum::<f64>() / sides as f64).collect()
        };
        (0..blows).fold(vec![1.0], blow).iter().sum()
    };
    let (we_stand, they_stand) = (|round| stands(60, 20, round), |round| stands(70, 12, 2 * round));
    let (odds, exact) = (fight.odds().unwrap(), fight.exact_odds().unwrap());
    for round in 4..15 {
        let ends =
            we_stand(round - 1) * they_stand(round - 1) - we_stand(round) * they_stand(round);
        assert!((odds.chance("rounds", round as i64) / ends - 1.0).abs() < 1e-10, "{round}");
    }
    let won: f64 = (1..60).map(|n| we_stand(n - 1) * (they_stand(n - 1) - they_stand(n))).sum();
    assert!((odds.chance("won", true) - won).abs() < 1e-12);
    assert!((exact.chance("won", true) - won).abs() < 1e-12);
    assert!(exact.results.get("won").unwrap().rows[0].exact.is_some());
}

#[test]
fn a_count_in_a_record_is_left_behind_by_results_that_do_not_read_it() {
    let text = "move check { var foe = { hp: 2, rounds: 0 }
        while foe.hp > 0 { foe.rounds += 1 \n foe.hp -= d3 - 1 } \n foe.hp }";
    let odds = check_of(text).exact_odds().unwrap();
    // Only two blows, a 1 and then a 2, go past 0.
    assert_eq!(odds.results.get("total").unwrap().rows[0].exact.as_deref(), Some("1/4"));
}

#[test]
fn a_count_is_found_beside_something_else_that_grows_without_bound() {
    let doubling = "move check { var n = 0 \n var x = 1
        loop { n += 1 \n x = if d2 == 1 then x * 2 else 1 \n if d6 > x { break } } \n n }";
    let odds = check_of(doubling).odds().unwrap();
    assert!((odds.chance("total", 1) - (4.0 / 6.0 + 5.0 / 6.0) / 2.0).abs() < 1e-12);
}

#[test]
fn a_count_may_be_returned_from_an_inner_loop() {
    let text = "move check { var t = 0
        loop { loop { t += 1 \n if d2 == 1 { return t } \n if d2 == 1 { break } } } }";
    let mut engine = howwell::Engine::from_entropy([0; 32]);
    engine.budget.steps = 5_000_000;
    let request = serde_json::json!({"verb": "odds", "source": text});
    let answer = engine.answer(&serde_json::from_value(request).unwrap()).unwrap();
    let howwell::Answer::Odds(odds) = answer else { panic!("wanted odds") };
    assert!((odds.chance("total", 3) - 0.125).abs() < 1e-12);
}

#[test]
fn a_count_that_wraps_round_has_a_bound() {
    let text = "move check { var c = 0 \n while d2 == 1 { c = (c + 1) mod 200 } \n c }";
    assert_eq!(check_of(text).odds().unwrap().results.get("total").unwrap().rest, 0.0);
}
