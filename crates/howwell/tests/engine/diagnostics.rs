//! Mistakes in rule text are found before anything runs, at their place, with a fix.

use howwell::{ErrorKind, Rulebook};

/// Rule text in which `‸` marks where the caret belongs, and words that the message or hint must hold.
const MISTAKES: &[(&str, &str)] = &[
    ("‸mvoe check = d6", "did you mean `move`?"),
    ("move check ‸{ d6", "never closed"),
    ("move check = d6 +‸", "expected a value"),
    ("move check = ‸\"open", "no closing quote"),
    ("move check = 7 ‸% 2", "write `mod`"),
    ("move check = d6 ‸=> 5", "write `>=`"),
    ("move check = d20 ‸d4", "add them with `+`"),
    ("move check(n = 2) = (n)d6 ‸d4", "add them with `+`"),
    ("move check = 2d6ro‸<3", "`d6r2` rerolls"),
    ("move check = d10!‸>=8", "`d10!8` explodes"),
    ("move check = 1 ‸< d6 < 5", "do not chain"),
    ("move check { if d6 ‸= 6 { 1 } else { 0 } }", "write `==`"),
    ("move check(skill = 3) = ‸skil + d6", "did you mean `skill`?"),
    ("move check = ‸Victory", "outcomes Victory"),
    ("move check = ‸flor(d6 / 2)", "did you mean `floor`?"),
    ("move check = ‸clamp(d6, 1)", "clamp(number, low, high)"),
    ("fn f(a, b) = a + b\nmove check = ‸f(1)", "needs `b`"),
    ("fn f(a) = a\nmove check = f(1, ‸2)", "takes only 1"),
    ("move check { let x = d6\n‸x = 1\nx }", "`var` in place of `let`"),
    ("move check(hp = 3) { ‸hp -= d6\nhp }", "var hp = hp"),
    ("move check { ‸let x = d6 }", "ends without a result"),
    ("move check { ‸d6\n2 }", "nothing is done with this value"),
    ("move check = ‸if d6 > 3 then 1", "add an `else`"),
    ("move check { ‸break }", "no loop"),
    ("move check = if ‸d6 then 1 else 2", "needs yes or no, but gets a number"),
    ("move check = ‸(d6 > 3) * 2", "needs a number, but gets yes or no"),
    ("fn half(n) = n / 2\nmove check = half(4) + ‸half(yes)", "needs a number"),
    ("let x = ‸d6", "outside a move"),
    ("let a = ‸b\nlet b = a", "worked out from itself"),
    ("fn f() = 1\nfn ‸f() = 2", "already"),
    ("move check(‸skill: whole from 1 = 0) = d6", "1 or more"),
    ("move check(skill: ‸hole) = d6", "did you mean `whole`?"),
    ("use ‸forsight", "did you mean `foresight`?"),
    ("use ‸icore.rules", "files are not read here"),
    ("use foresight\nmove go = check(‸scor: 3)", "did you mean `score`?"),
    ("use foresight\nmove go = ‸check(3, sc: 50)", "instead of `score`"),
    ("use foresight\nmove go = check(3).‸grde", "did you mean `grade`?"),
    ("use foresight\nmove go = ‸check(3).grade <= QR2", "`beats`"),
    ("use foresight\nmove go = ‸check(3) == QR2", "`.grade`"),
    ("use foresight\nmove go = ‸check(3).grade == \"QR2\"", "compares a grade with text"),
    ("use foresight\nmove go(attack: check) = attack.‸success", "roll(attack).success"),
    ("use foresight\nuse icore\nmove go = ‸check(3)", "`foresight.check` or `icore.check`"),
    ("extends foresight\nlet ‸god = 1/5", "did you mean `good`?"),
    ("extends coc7\nlet ‸tiebreak = Second", "the original is a function"),
    ("extends foresight\nfn ‸good() = 1/3", "replace it with `let`"),
    ("extends pbta\nmove ‸Check = Miss", "did you mean `check`?"),
    ("extends base\nlet ‸good = 1/2\nincluded \"base\"\nuse foresight", "belongs to `foresight`"),
    (
        "extends foresight\nchange difficulty\n| name | mod |\n| ‸hadr | -2 |",
        "did you mean `hard`?",
    ),
    ("use foresight\nmove go = check(sc: ‸100%)", "write 100"),
    ("move go(p: percent = ‸100%) = p", "write 100"),
    ("extends icore\nchange resolution[‸Ful, 5] = 16", "did you mean `Full`?"),
    ("extends foresight\nstake ‸speed", "no column `speed`"),
    ("table t\n| a | b |\n| ‸1 | 2 | 3 |", "has 3 cells"),
    ("table t\n| a | b |\n| 1 | 2 |\n| 2 | ‸l5 |", "row `2` and column `b`"),
    ("grades\n| grade | success |\n| ‸Very Good | yes |", "one word"),
];

#[test]
fn each_mistake_is_pointed_at_and_explained() {
    let mut wrong = Vec::new();
    for (marked, words) in MISTAKES {
        let (before, _) = marked.split_once('‸').unwrap();
        let caret =
            (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        let error = Rulebook::parse("mine", &marked.replace('‸', "")).expect_err(marked);
        let place = error.place.as_ref().map(|place| (place.line, place.column));
        if error.kind != ErrorKind::Rules
            || place != Some(caret)
            || !error.to_string().contains(words)
        {
            wrong.push(format!("{marked}\n  gave {error}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_mistake_that_only_some_rolls_make_is_an_error_in_rolls_and_odds_alike() {
    let mistakes = [
        ("6 / (d6 - 1)", "divides by zero"),
        ("d(d6 - 1)", "at least one side"),
        ("when d6 { 2..6 -> 1 }", "no line of this `when` covers 1"),
        ("[7, 8][d6 - 1]", "no item 0"),
        ("((d6 - 1) d6)[1]", "too few dice"),
        ("(d6 / 2) d6", "whole number"),
    ];
    for (expression, words) in mistakes {
        let check = Rulebook::expression(expression).unwrap().prepare::<i64>("check", []).unwrap();
        for error in [
            check.read(&[1]).unwrap_err(),
            check.odds().unwrap_err(),
            check.exact_odds().unwrap_err(),
        ] {
            assert!(
                error.kind == ErrorKind::Rules
                    && error.place.is_some()
                    && error.message.contains(words),
                "{error}"
            );
        }
    }
}
