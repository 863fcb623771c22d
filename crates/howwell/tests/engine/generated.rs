//! Decimal odds, exact odds and plain enumeration of every roll agree on generated rules.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{assert_odds, check_of, enumerate, seeded};

/// Rules with more ways to fall than this are passed over.
const MOST_ROLLS: usize = 400;

fn one_of(texts: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(texts).prop_map(String::from)
}

fn pool() -> impl Strategy<Value = String> {
    one_of(&[
        "3d2",
        "2d3",
        "4d3",
        "3d5",
        "0d6",
        "3d3kh2",
        "4d2kl3",
        "3d3dl1",
        "4d2dh1",
        "2d[0, 0, 3]",
        "3d[-1: 1, 1/2: 2]",
        "pool(d2, 2d3)",
        "pool(d4, coin(1))",
        "3 of coin(2)",
        "2 of explode(2, times: 1)",
        "clamp(floor(x), 0, 3) d2",
    ])
}

/// Something read from the dice that stand in for `@`.
fn reading() -> impl Strategy<Value = String> {
    one_of(&[
        "sum(@)",
        "highest(@)",
        "lowest(@)",
        "highest(@, 2)",
        "lowest(@, 2)",
        "nth_highest(@, 2)",
        "nth_lowest(@, 3)",
        "count(@ >= 2)",
        "count(@ == 1)",
        "count(@ in 2..3)",
        "count(@ > x)",
        "largest_set(@)",
        "best_set(@)",
        "sets(@, 2)",
        "longest_run(@)",
        "best_run(@)",
        "size(@)",
        "(if size(@) > 1 then (@)[2] else 0)",
        "pairs_won(@, 2d2)",
        "pairs_won(2d3, @)",
        "sum([die * die for die in @])",
        "spread(@)",
        "hits(@, x)",
        "hits(@, 2)",
    ])
}

fn number() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        4 => one_of(&["x", "y", "x", "y", "0", "1", "2", "1/2", "pair.a", "list[2]"]),
        2 => one_of(&["d2", "d3", "coin(x)", "both(y).a", "both(1).b", "down(2)", "again(2, y)"]),
        1 => (reading(), pool()).prop_map(|(reading, pool)| reading.replace('@', &pool)),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        let forms = &[
            "(A + B)",
            "(A - B)",
            "(A * B)",
            "min(A, B)",
            "max(A, B)",
            "(A mod 2 + B)",
            "(if A > 1 then B else 0)",
        ];
        (one_of(forms), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

fn test() -> impl Strategy<Value = String> {
    let forms = &["A < B", "A == B", "A >= B and x != 1", "y > 1 or A <= B", "not A in 1..B"];
    (one_of(forms), number(), number())
        .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
}

/// Readings of `dice` by something that is worked out after they are rolled.
const LATE_READINGS: &[&str] = &[
    "x += count(dice >= late)",
    "y += highest(dice, late)",
    "if x > 0 { z += count(dice == late) } else { x = count(dice < late) + sum(dice) }",
    "repeat 2 { x += count(dice > x) + late }",
    "x += 1 \n y += count(dice > x) \n x += late \n z += count(dice > x)",
];

fn block() -> impl Strategy<Value = String> {
    let assignments =
        &["x = A", "y += A", "x += A", "x, y = y, A", "pair.a = A", "list[2] += A", "z += A"];
    let leaf = prop_oneof![
        6 => (one_of(assignments), number()).prop_map(|(form, a)| form.replace('A', &a)),
        1 => (test(), number()).prop_map(|(test, a)| format!("if {test} {{ return {{ x, y: {a}, z }} }}")),
        2 => (pool(), reading(), reading()).prop_map(|(pool, a, b)| {
            format!("let dice = {pool}\n x = {a}\n if x != 2 {{ y += {b} }}").replace('@', "dice")
        }),
        2 => (pool(), number(), one_of(LATE_READINGS)).prop_map(|(pool, a, reading)| {
            format!("let dice = {pool}\n let late = floor({a})\n {reading}")
        }),
    ];
    let nested = leaf.prop_recursive(2, 8, 2, |inner| {
        let forms = &[
            "A \n B",
            "if T { A } else { B }",
            "when { T -> { A } \n x > 0 -> { B } }",
            "let early = d3 + 1 \n A \n x += early",
            "let early = d2 \n let next = 2d2 \n if T { A } \n if next > 2 { z += early * early }",
            "repeat 2 { let early = d2 \n if T { continue } \n y += d2 \n while z < early { z += 1 } }",
            "repeat 2 { A }",
            "repeat 6 { if x > 1 { break } \n A }",
            "for i in 1..2 { y += i \n if T { continue } \n A }",
            "for i in 2..7 { if T { z += i \n B \n break } \n x += 1 }",
            "for i in 1..6 { x += d2 - 1 \n if x >= 2 { return { x, y: i, z } } }",
            "for i in 1..(d2 + 4) { repeat 5 { if d2 == 1 { return { x, y, z: i } } else { break } } }",
            "var left = 2 \n while left > 0 { left -= 1 \n A \n if T { break } }",
            "var left = 3 \n loop { left -= d2 \n if left < 1 { break } \n A }",
        ];
        (one_of(forms), test(), inner.clone(), inner)
            .prop_map(|(form, test, a, b)| form.replace('T', &test).replace('A', &a).replace('B', &b))
    });
    (nested.clone(), nested).prop_map(|(a, b)| format!("{a}\n{b}"))
}

/// Rolls with enough values to be convolved, though not all of them suit it.
const WIDE: &[&str] =
    &["d17", "1d20", "d17 - 9", "3 * d16", "99 * d16", "d16 / 2", "d[1..16, 3]", "2d3"];

const MEETINGS: &[&str] = &[
    "a + (B)",
    "(B) - a",
    "a -= B \n a * coin",
    "if a >= B then coin else 0",
    "(B) == a",
    "let b = B \n [a + b, a]",
    "let b = B \n [a < b, b]",
];

const HELPERS: &str = "
    fn coin(n) = if d2 == 1 then n else 0
    fn both(n) { let face = d3 \n { a: face + n, b: face mod 2 } }
    fn down(n) = if n == 0 then 0 else d2 + down(n - 1)
    fn again(left, sum) = if left == 0 or d2 == 1 then sum else again(left - 1, sum + left)
    fn spread(faces) = highest(faces) - lowest(faces)
    fn hits(faces, least) { if all(faces == 1) { return -1 } \n count(faces >= least) + spread(faces) }
";

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_global_rejects: 10_000, ..seeded(150) })]

    #[test]
    fn odds_agree_with_every_roll(body in block()) {
        let start = "var x = 0 \n var y = 1 \n var z = 0 \n var pair = { a: 1, b: 2 } \n var list = [0, 1]";
        let text = format!("{HELPERS} move check {{ {start} \n {body} \n return {{ x, y: y + pair.a + list[2], z }} }}");
        let check = check_of(&text);
        let expected = enumerate(&check, MOST_ROLLS);
        prop_assume!(expected.is_some());
        assert_odds(&check, &expected.unwrap(), &text);
    }

    #[test]
    fn readings_of_one_pool_agree_with_every_roll(pool in pool(), a in reading(), b in reading()) {
        let text = format!("{HELPERS} move check {{ let x = 2 \n let dice = {pool} \n [{a}, {b}] }}").replace('@', "dice");
        let check = check_of(&text);
        let expected = enumerate(&check, 1_000);
        prop_assume!(expected.is_some());
        assert_odds(&check, &expected.unwrap(), &text);
    }

    #[test]
    fn two_wide_rolls_that_meet_agree_with_every_roll(a in one_of(WIDE), b in one_of(WIDE), form in one_of(MEETINGS)) {
        let text = format!("move check {{ let coin = d2 \n var a = {a} \n {} }}", form.replace('B', &b));
        let check = check_of(&text);
        assert_odds(&check, &enumerate(&check, 9_000).unwrap(), &text);
    }

    #[test]
    fn sums_of_kept_dice_agree_with_every_roll(count in 1..5, sides in 1..7, kept in 0..6, keep in one_of(&["kh", "kl", "dh", "dl"])) {
        let text = format!("move check = {count}d{sides}{keep}{kept}");
        let check = check_of(&text);
        assert_odds(&check, &enumerate(&check, 2_000).unwrap(), &text);
    }
}

#[test]
fn independent_parts_are_solved_apart_until_they_meet() {
    let six: String = ('a'..='f').map(|name| format!("let x{name} = d1000 \n")).collect();
    let text =
        format!("move check {{ {six} {{ sum: xa + xb, best: max(xa, xb, xc, xd, xe, xf) }} }}");
    let odds = check_of(&text).odds().unwrap();
    assert!((odds.chance("best", 1000) - (1.0 - 0.999_f64.powi(6))).abs() < 1e-12);
    assert!((odds.chance("sum", 1001) - 0.001).abs() < 1e-12);
}

#[test]
fn a_large_pool_can_be_set_against_what_is_rolled_after_it() {
    let text = "move check { let dice = 100d10 \n let target = d6 + 3 \n count(dice >= target) }";
    let odds = check_of(text).exact_odds().unwrap();
    // The target is 6.5 on average, so each die passes 4.5 times in 10.
    assert_eq!(odds.results.get("total").unwrap().exact_mean.as_deref(), Some("45"));
}

#[test]
fn a_count_is_not_troubled_by_a_value_that_the_rule_keeps_from_it() {
    let text = "outcomes Immune \n move check { let dice = 3d6 \n let target = d[Immune, 4]
        if target != Immune { return count(dice >= target) } \n 0 }";
    crate::support::assert_odds_match_every_roll(&check_of(text), text);
}
