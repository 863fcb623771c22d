//! Mistakes planted in each built-in rulebook, all of which lint must catch.

use howwell::Answer;
use howwell::answer::FindingKind::{self, *};
use serde_json::json;

use crate::ask;
use crate::lint::{built_ins, lint};

/// The rulebook, what it says, the slip, and what that must be found as.
const PLANTED: &[(&str, &str, &str, FindingKind)] = &[
    ("blades", "4..5 -> Partial", "5 -> Partial", Ungraded),
    ("blades", "count(dice == 6) >= 2", "count(dice == 7) >= 2", Impossible),
    ("bond007", "roll <= 2 * tenth ", "roll <= 6 * tenth ", Shadowed),
    ("coc7", "roll <= extreme -> Extreme", "roll <= skill -> Extreme", Shadowed),
    ("coc7", "if needed < 50", "if needed > 50", Reversal),
    ("cofd", "let exceptional = 5", "let exceptional = 1", Shadowed),
    ("eclipse", "let wide = 30", "let wide = 300", Impossible),
    ("foresight", "3..5  -> QR3", "3..4  -> QR3", Ungraded),
    ("foresight", "| 80%   |", "| 40%   |", OutOfOrder),
    ("foresight", "roll <= sc / 10                -> QR1", "roll <= sc / 10 -> QR3", Reversal),
    ("foresight", "min(score, 20)", "min(score, 18)", Flat),
    ("foresight", "+1  |\n| average         | 0 ", "0 |\n| average | +1", OutOfOrder),
    ("foresight-1986", "let good = 1/5", "let good = 1/15", Shadowed),
    ("gurps", "total == 17 or", "total == 7 or", Reversal),
    ("harnmaster", "clamp(skill, 5, 95)", "clamp(100 - skill, 5, 95)", Inverted),
    ("harnmaster", "clamp(skill, 5, 95)", "clamp(skill, 5, 59)", Flat),
    ("icore", "| 44 | 51 |", "| 51 | 44 |", OutOfOrder),
    ("icore", "| 44 | 51 |", "| 51 | 44 |", Reversal),
    ("icore", "| 32 | 36 | 40 |", "| 32 | 63 | 40 |", OutOfOrder),
    ("icore", "| 44 | 51 |", "|    | 51 |", Ungraded),
    ("icore", "level > 12 -> ", "level > 14 -> ", Ungraded),
    ("ironsworn", "1 -> WeakHit", "2 -> WeakHit", Shadowed),
    ("pbta", "let strong = 10", "let strong = 6", Shadowed),
    ("pf2e", "20   -> +1", "20   -> -1", Reversal),
    ("runequest", "round(rating / 5)", "round(rating / 50)", Impossible),
    ("runequest", "clamp(rating, 5, 95)", "clamp(rating + 20 * floor(rating / 50), 5, 95)", Cliff),
    ("runequest", "max(skill, 0)", "max(if skill == 43 then 42 else skill, 0)", Flat),
    ("wfrp4", "| 4..5   |", "| 3..5   |", Shadowed),
];

#[test]
fn every_planted_mistake_is_caught() {
    for &(name, right, slip, kind) in PLANTED {
        let Ok(Answer::Show(rules)) = ask(json!({"verb": "show", "move": name})) else {
            panic!("{name}")
        };
        assert!(rules.source.contains(right), "{name} no longer says `{right}`");
        let findings = lint(&rules.source.replacen(right, slip, 1)).findings;
        assert!(findings.iter().any(|it| it.kind == kind), "{name} with `{slip}`: {findings:#?}");
    }
}

#[test]
fn every_built_in_has_one() {
    for name in built_ins() {
        assert!(PLANTED.iter().any(|planted| planted.0 == name), "{name}");
    }
}
