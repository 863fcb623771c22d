//! Past a limit there is a plain refusal; below it, an answer.

use std::sync::Arc;

use howwell::{Engine, Error, ErrorKind, Request, Verb, limits};
use serde_json::json;

use crate::support::{ask, refusal};

fn assert_limit(request: serde_json::Value, words: &str) {
    let error = refusal(request);
    assert!(error.kind == ErrorKind::Limit && error.message.contains(words), "{error}");
}

#[test]
fn too_much_is_refused_by_the_limit_s_name() {
    for verb in ["roll", "odds"] {
        let expression =
            |text: &str, words| assert_limit(json!({"verb": verb, "move": text}), words);
        expression("2147483647d6", "at most 10000 dice");
        expression("1000000d1000000", "at most 10000 dice");
        expression("d99999999999", "at most 1000000 sides");
        expression("d6 + 1e999999999", "1000 digits");
        expression("d6 + 9 ^ 9 ^ 9", "1000 digits");
        expression("d6 + size(1..10 ^ 12)", "at most 100000 items");
        expression(&format!("{}d6{}", "(".repeat(50_000), ")".repeat(50_000)), "nest at most");
        expression(&format!("d6{}", " + 1".repeat(50_000)), "nest at most");
        expression(&format!("{}d6", "-".repeat(50_000)), "nest at most");

        let rules = |text: &str, words| assert_limit(json!({"verb": verb, "source": text}), words);
        rules("fn f(n) = 1 + f(n + 1) \n move check = f(1)", "calls may nest");
        rules("fn f(n) = d6 + f(n + 1) \n move check = f(1)", "calls may nest");
        rules(
            "move check { var x = 2 \n loop { x *= x \n if x < 0 { return x } } }",
            "1000 digits",
        );
        rules("move check { var x = [1] \n repeat 99 { x = [x, x] } \n x }", "items");
        rules(&"#".repeat(limits::RULE_TEXT + 1), "at most 1 MB");
    }
    assert_limit(json!({"verb": "odds", "move": "10000d1000000"}), "budget");
    assert_limit(
        json!({"verb": "odds", "move": "foresight", "inputs": {"sc": "1..1e12"}}),
        "at most 10000000 points",
    );
    let listed = refusal(json!({"verb": "odds", "move": "sum([die * die for die in 40d10])"}));
    assert!(listed.hint.unwrap().contains("used as a list"));
    assert_limit(json!({"move": "d6", "times": 1e12 as u64}), "plays");
}

#[test]
fn what_can_never_end_is_refused() {
    assert_limit(json!({"move": "d1!"}), "dice");
    assert_limit(json!({"verb": "odds", "move": "d1!"}), "never ends");
    let wanders =
        "move check { var x = 1 \n while x > 0 { x = if d2 == 1 then d2 else x + 1 } \n d2 }";
    assert_limit(json!({"verb": "odds", "source": wanders}), "may never end");
    let runaway = "move check { var gap = 1 \n while gap > 0 { gap += d2 } \n yes }";
    assert_limit(json!({"verb": "odds", "source": runaway}), "may never end");
    assert_limit(json!({"verb": "odds", "move": "d6r6"}), "never ends");
    assert_limit(
        json!({"verb": "odds", "source": "fn f() = d6 + f() \n move check = f()"}),
        "never ending",
    );
    let stuck = "move check { var hp = 2 \n until hp > 3 { if hp > 0 { hp += dF } } \n hp }";
    assert_limit(json!({"verb": "odds", "source": stuck}), "never ends once `hp` is 0");
}

#[test]
fn files_that_use_each_other_are_refused() {
    let error =
        refusal(json!({"source": "use a\nincluded \"a\"\nuse b\nincluded \"b\"\nextends a\n"}));
    assert!(error.kind == ErrorKind::Rules && error.message.contains("leads back"), "{error}");
}

#[test]
fn nesting_and_recursion_up_to_their_limits_fit_on_an_ordinary_stack() {
    let depth = limits::NESTING - 5;
    let brackets = format!("{}d1{}", "abs(".repeat(depth), ")".repeat(depth));
    let recursion = format!(
        "fn f(n) = if n == 0 then 1 else 0 + sum(1 of f(n - 1)) \n move check = f({})",
        limits::CALL_DEPTH / 2 - 2
    );
    for verb in ["roll", "odds"] {
        for request in
            [json!({"verb": verb, "move": brackets}), json!({"verb": verb, "source": recursion})]
        {
            let total = &ask(request)["results"]["total"];
            assert_eq!(if verb == "roll" { total } else { &total["rows"][0]["value"] }, 1);
        }
    }
}

#[test]
fn a_solve_stops_at_its_budget_points_to_a_tally_and_leaves_the_engine_usable() {
    let source =
        "move check { var x = 0 \n var y = 0 \n repeat 9999 { x += d100 \n y += d100 } \n x * y }";
    let heavy = Request { source: Some(source.into()), ..Request::new(Verb::Odds, "") };
    let mut engine = Engine::from_entropy([0; 32]);
    engine.budget.memory = 1 << 20;
    let error = engine.answer(&heavy).unwrap_err();
    assert_eq!(error.budget, Some(howwell::Resource::Memory));
    assert!(error.message.contains("1 MB") && error.hint.unwrap().contains("--times"));

    engine.budget = howwell::Budget {
        watch: Some(Arc::new(|_| Err(Error::limit("stop")))),
        ..Default::default()
    };
    assert_eq!(engine.answer(&heavy).unwrap_err().message, "stop");
    assert!(engine.answer(&Request::new(Verb::Odds, "2d6")).is_ok());
}

#[test]
fn dice_with_very_many_sides_are_read_in_one_pass_over_them() {
    let chance_of = |expression: &str, total: i64| {
        let check = crate::support::check_of(&format!("move check = {expression}"));
        check.odds().unwrap().chance("total", total)
    };
    assert!((chance_of("d464846k0", 0) - 1.0).abs() < 1e-10);
    assert!((chance_of("largest_set(2d200000)", 2) * 200_000.0 - 1.0).abs() < 1e-10);
    assert!((chance_of("highest(2d200000)", 1) * 4e10 - 1.0).abs() < 1e-10);
}
