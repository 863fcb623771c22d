//! Open loops and recursion, which no enumeration can finish.

use dashu_ratio::RBig;
use howwell::{ErrorKind, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Chances, assert_odds, check_of, fractions, ratio, seeded};

/// States from 0 are a loop's; -1 and -2 are its endings. Each moves to one of three, evenly.
fn chain() -> impl Strategy<Value = Vec<Vec<i64>>> {
    (2..12_i64).prop_flat_map(|size| vec(vec(-2..size, 3), size as usize))
}

/// Which states can be reached from these.
fn reach(moves: &[Vec<i64>], mut reached: Vec<i64>) -> Vec<i64> {
    for _ in moves {
        let next = reached.iter().filter_map(|&state| moves.get(usize::try_from(state).ok()?));
        reached = next.flatten().chain(&reached).copied().collect();
        reached.sort();
        reached.dedup();
    }
    reached
}

/// The chance of ending at -1 from each state, by Gauss-Jordan elimination on the textbook equations.
fn chances_of_first_ending(moves: &[Vec<i64>], live: &[i64]) -> Vec<RBig> {
    let size = moves.len();
    let mut rows = vec![vec![RBig::ZERO; size + 1]; size];
    for (state, row) in rows.iter_mut().enumerate() {
        row[state] = RBig::from(3);
        for &to in moves[state].iter().filter(|_| live.contains(&(state as i64))) {
            match usize::try_from(to) {
                Ok(to) => row[to] -= RBig::ONE,
                Err(_) => row[size] += RBig::from(i64::from(to == -1)),
            }
        }
    }
    for pivot in 0..size {
        let unit: Vec<RBig> = rows[pivot].iter().map(|cell| cell / &rows[pivot][pivot]).collect();
        for row in &mut rows {
            *row = row.iter().zip(&unit).map(|(cell, unit)| cell - &row[pivot] * unit).collect();
        }
        rows[pivot] = unit;
    }
    rows.into_iter().map(|row| row[size].clone()).collect()
}

const WALKS: [&str; 3] = [
    "fn walk(start) { var state = start \n while state >= 0 { state = moves[state + 1][d3] } \n state }",
    "fn walk(state) = if state < 0 then state else walk(moves[state + 1][d3])",
    "fn walk(state) = if state < 0 then state else pick(state, d3)
     fn pick(state, way) = walk(moves[state + 1][way])",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_finite_chain_is_solved_or_said_never_to_end(moves in chain(), walk in select(&WALKS[..])) {
        let text = format!("let moves = {moves:?} \n {walk} \n move check = walk(d2 - 1)");
        let (check, live) = (check_of(&text), reach(&moves, vec![0, 1]));
        if live.iter().any(|&state| reach(&moves, vec![state])[0] >= 0) {
            let error = check.exact_odds().unwrap_err();
            prop_assert_eq!(error.kind, ErrorKind::Limit);
            prop_assert!(error.message.starts_with("this loop never ends once `state` is"), "{error}");
        } else {
            let from = chances_of_first_ending(&moves, &live);
            let first = (&from[0] + &from[1]) / RBig::from(2);
            let endings = [(Value::from(-2), RBig::ONE - &first), (Value::from(-1), first)];
            let endings: Chances = endings.into_iter().filter(|(_, chance)| !chance.is_zero()).collect();
            assert_odds(&check, &[("total".into(), endings)].into(), &text);
        }
    }
}

#[test]
fn a_long_cycle_entered_everywhere_is_the_gambler_s_ruin() {
    let check = check_of(
        "move check { var purse = d99 \n while purse in 1..99 { purse += d[-1, -1, 1] } \n purse }",
    );
    // From n, a gambler who wins one time in three reaches 100 with chance (2^n - 1) / (2^100 - 1).
    let power = |n| RBig::from(2).pow(n) - RBig::ONE;
    let rich = (1..100).fold(RBig::ZERO, |sum, n| sum + power(n)) / power(100) / RBig::from(99);
    let endings = [(Value::from(0), RBig::ONE - &rich), (Value::from(100), rich)];
    assert_odds(&check, &[("total".into(), endings.into())].into(), "ruin");
}

#[test]
fn a_tiny_chance_keeps_its_digits() {
    let check = check_of(
        "move check { var purse = 1 \n while purse in 1..299 { purse += d[-1: 9, 1: 1] } \n purse }",
    );
    let chance = check.odds().unwrap().chance("total", 300);
    assert!((chance / (8.0 / 9_f64.powi(300)) - 1.0).abs() < 1e-11, "{chance}");
}

#[test]
fn exploding_dice_report_what_they_leave_out_however_they_are_written() {
    let forms = [
        "move check = d6!",
        "fn die() { let face = d6 \n if face == 6 then 6 + die() else face } \n move check = die()",
        "fn die(sum) { let face = d6 \n if face == 6 then die(sum + 6) else sum + face } \n move check = die(0)",
        "fn die() { let face = d6 \n if face == 6 then more() else face } \n fn more() = 6 + die() \n move check = sum(1 of die())",
    ];
    for text in forms {
        let odds = check_of(text).exact_odds().unwrap();
        let total = odds.results.get("total").unwrap();
        assert!(total.rest > 0.0 && total.rest <= 1e-12, "{text}");
        assert!((total.mean.unwrap() - 4.2).abs() < 1e-12, "{text}");
        assert!((total.rows.iter().map(|row| row.p).sum::<f64>() + total.rest - 1.0).abs() < 1e-14);
        for row in &total.rows {
            let rolls = row.value.as_i64().unwrap() / 6 + 1;
            assert!(
                (row.p * 6_f64.powi(rolls as i32) - 1.0).abs() < 1e-10 && row.exact.is_none(),
                "{text}"
            );
        }
    }
}

#[test]
fn a_result_stays_exact_beside_one_that_has_no_bound() {
    let odds = check_of("move check { first: d3, open: d6! }").exact_odds().unwrap();
    assert_eq!(
        fractions(odds.results.get("first").unwrap()),
        (1..=3).map(|face| (face.into(), ratio(1, 3))).collect()
    );
    assert!(odds.results.get("open").unwrap().rest > 0.0);
}

#[test]
fn a_deuce_that_is_never_folded_back_is_still_answered() {
    let text = "move check { var x = 0 \n var y = 0 \n until abs(x - y) == 2 { if d3 > 1 { x += 1 } else { y += 1 } } \n x > y }";
    let odds = check_of(text).odds().unwrap();
    assert!((odds.chance("total", true) - 4.0 / 5.0).abs() < 1e-12);
}

#[test]
fn statistics_are_those_of_the_rows() {
    let odds = check_of("move check = 2d6").exact_odds().unwrap();
    let total = odds.results.get("total").unwrap();
    assert_eq!(
        (total.mean, total.exact_mean.as_deref(), &total.median),
        (Some(7.0), Some("7"), &Some(7.into()))
    );
    assert!((total.spread.unwrap().powi(2) - 35.0 / 6.0).abs() < 1e-12);
    let ten = &total.rows[8];
    assert!(
        (ten.at_least.unwrap() - 6.0 / 36.0).abs() < 1e-15
            && (ten.at_most.unwrap() - 33.0 / 36.0).abs() < 1e-15
    );
}

#[test]
fn fighters_who_take_turns_by_calling_each_other_may_last_any_number_of_rounds() {
    let check = check_of(
        "fn ours(left) = if d3 == 1 then theirs(left - 1) else theirs(left)
         fn theirs(left) = if left == 0 then 1 else if d1000 == 1 then 0 else ours(left)
         move check = ours(300)",
    );
    // We land the first blow before they strike with chance (1/3) / (1 - 2/3 * 999/1000). They then
    // have one more try before each of the others.
    let first = ratio(1, 3) / (RBig::ONE - ratio(2, 3) * ratio(999, 1000));
    let win = first.pow(300) * ratio(999, 1000).pow(299);
    let endings = [(Value::from(0), RBig::ONE - &win), (Value::from(1), win)];
    assert_odds(&check, &[("total".into(), endings.into())].into(), "turns");
    assert!(check.tally(20, "any seed").is_ok());
}

#[test]
fn recursion_that_comes_back_at_every_depth_is_answered() {
    let steps = "fn steps(at) = if at in 1..11 then 1 + steps(at + d[-1, 1]) else 0";
    let misses = "fn steps(left) = if left == 0 then 0 else 1 + steps(left - d[0, 1, 1, 1])";
    // A fair walk from k takes k(n - k) steps to leave 0..n; 30 hits at 3 in 4 take 40 tries.
    for (function, start, mean) in [(steps.replace("11", "4"), 2, 6.0), (misses.into(), 30, 40.0)] {
        let odds = check_of(&format!("{function} \n move check = steps({start})")).odds().unwrap();
        assert!((odds.results.get("total").unwrap().mean.unwrap() - mean).abs() < 1e-10);
    }
}

#[test]
fn the_median_of_many_rows_is_not_moved_by_rounding() {
    let odds = check_of("move check = d400000").odds().unwrap();
    let total = odds.results.get("total").unwrap();
    assert_eq!((&total.median, total.rows[0].at_least), (&Some(200_000.into()), Some(1.0)));
}

#[test]
fn a_walk_that_is_drawn_back_from_both_ends_is_solved_though_floats_cannot_hold_its_escapes() {
    let check = check_of(
        "move check { var x = 0
           while abs(x) < 340 { x += if (d10 == 1) == (x >= 0) then 1 else -1 } \n x }",
    );
    // The walk is its own mirror about -1/2, so the far end is one step, of 1 in 9, further away.
    assert!((check.odds().unwrap().chance("total", 340) - 0.1).abs() < 1e-12);
}

#[test]
fn recursion_is_followed_while_any_of_its_calls_is_still_gaining() {
    let check = check_of(
        "fn f() = if d2 == 1 then 0 else max(a(), c(), e(), k())
         fn a() = if d10 > 2 then 1 else max(0, if d2 == 1 then c() else f())
         fn c() = max(a(), 0)
         fn e() = if d10 > 2 then 1 else max(0, if d2 == 1 then k() else f())
         fn k() = max(e(), 0)
         move check { f() + 0 }",
    );
    // Each of the four is 0 with chance z = (z + f) / 10, where f is the chance that f() is.
    let zero = (0..50).fold(0.5, |f: f64, _| 0.5 + 0.5 * (f / 9.0).powi(4));
    assert!((check.odds().unwrap().chance("total", 0) - zero).abs() < 1e-12);
}
