use howwell::Answer;
use howwell::answer::{Comparison, Largest};
use serde_json::{Value as Json, json};

use crate::{ask, assert_near, refusal};

fn compare(first: &str, inputs: Json, with: Json) -> Comparison {
    let answer = ask(json!({"verb": "compare", "move": first, "inputs": inputs, "with": with}));
    let Ok(Answer::Compare(comparison)) = answer else { panic!("{answer:?}") };
    comparison
}

fn largest<'c>(comparison: &'c Comparison, label: &str) -> &'c [Largest] {
    &comparison.measures.iter().find(|it| it.measure.label == label).expect(label).largest
}

#[test]
fn the_random_qr_matches_the_1986_split_and_not_the_current_one() {
    let comparison = compare(
        "foresight.random",
        json!({"sc": "20..80:20"}),
        json!(["foresight-1986", "foresight"]),
    );
    // 10/10/30/50 in 1986, and 10/15/25/50 now.
    for (grade, now) in [("QR1", 0.0), ("QR2", 0.05), ("QR3", -0.05), ("QR4", 0.0)] {
        let [then, current] = largest(&comparison, &format!("{grade} among successes")) else {
            panic!()
        };
        assert_eq!(then.difference, 0.0, "{grade}");
        assert_near(current.difference, now);
    }
}

#[test]
fn the_editions_differ_most_where_a_quarter_is_furthest_from_a_fifth() {
    let comparison = compare("foresight", json!({"sc": "10..100"}), json!(["foresight-1986"]));
    assert_eq!((comparison.points.len(), comparison.lined_up), (91, false));
    assert_eq!(largest(&comparison, "success")[0].difference, 0.0);
    let first = (10..=100).find(|sc| sc / 4 - sc / 5 == 5).unwrap();
    let Largest { point, difference, .. } = largest(&comparison, "QR2")[0];
    assert_eq!(comparison.points[point].at[0], first);
    assert_near(difference, -0.05);
}

#[test]
fn a_side_with_its_own_inputs_is_lined_up_by_success() {
    let icore = json!([{"move": "icore", "inputs": {"level": "-7..12"}}]);
    let comparison = compare("foresight", json!({"sc": "10..100"}), icore);
    let simple = [2, 4, 7, 10, 14, 18, 22, 26, 31, 37, 44, 51, 58, 64, 70, 76, 82, 88, 93, 97];
    assert_eq!(comparison.points.len(), 91);
    for (sc, point) in (10_i64..).zip(&comparison.points) {
        let nearest =
            (-7..).zip(simple).min_by_key(|(_, chance)| (chance - sc.min(99)).abs()).unwrap();
        assert_eq!(point.sides[1].inputs.get("level").unwrap(), &nearest.0, "sc {sc}");
        assert_near(
            point.figures[0].differences[1].unwrap(),
            (nearest.1 - sc.min(99)) as f64 / 100.0,
        );
    }
}

#[test]
fn with_no_inputs_sides_share_a_scale_if_they_can() {
    assert!(!compare("foresight", json!({}), json!(["foresight-1986"])).lined_up);
    assert!(compare("foresight", json!({}), json!(["icore"])).lined_up);
    assert!(compare("foresight", json!({"sc": 68}), json!(["icore"])).lined_up);
}

#[test]
fn dice_are_compared_by_their_means() {
    let comparison = compare("3d6", json!({}), json!(["2d10"]));
    assert_near(largest(&comparison, "mean total")[0].difference, 0.5);
}

#[test]
fn a_house_rule_can_come_as_text() {
    let house = json!([{"source": "extends foresight\nlet good = 1/3"}]);
    let comparison = compare("foresight", json!({"sc": 60}), house);
    assert_near(largest(&comparison, "QR2")[0].difference, 0.05);
}

#[test]
fn slips_are_named() {
    let request = |inputs, with| json!({"verb": "compare", "move": "foresight", "inputs": inputs, "with": with});
    assert!(refusal(request(json!({"sc": 50}), json!([]))).contains("second move"));
    assert!(
        refusal(request(json!({"scor": 5}), json!(["icore"]))).contains("did you mean `score`")
    );
    let dice = json!([{"source": "move check(n = 1) { n d6 }", "inputs": {"n": "1..3"}}]);
    assert!(refusal(request(json!({"sc": 50}), dice)).contains("no chance of success"));
}
