//! `roll` and `odds`: each option reaches the engine, and each answer reaches the user.

use serde_json::json;

use crate::{feed, howwell, run};

#[test]
fn a_failed_roll_is_still_an_answer() {
    let roll = run("roll foresight score=17 ef=5 mod=-2 mod=+1 --dice 69 --stake time --json");
    let results = json!({"sc": 68, "grade": "QR7", "success": false, "time": 2});
    assert_eq!(roll.json()[0]["results"], results);
}

#[test]
fn dice_may_be_written_with_spaces() {
    for (arguments, total) in [
        ("4d6kh3 + 1 --dice 6,1,4,3", 14),
        ("4D6KL1 - 2 --dice 6,1,4,3", -1),
        ("d20 -1d4 -2 --dice 15 --dice 3", 10),
    ] {
        assert_eq!(run(&format!("roll {arguments} --json")).json()[0]["results"]["total"], total);
    }
}

#[test]
fn the_seed_that_a_roll_reports_replays_it() {
    let first = run("roll 20d20").text();
    let seed = first.split_whitespace().last().unwrap();
    assert_eq!(run(&format!("roll 20d20 --seed {seed}")).text(), first);
    assert_ne!(run("roll 20d20").text(), first);
}

#[test]
fn each_die_is_asked_for_and_a_slip_is_asked_for_again() {
    let mut oppose = howwell("roll foresight.oppose sc=68 vs sc=50 --dice ask --json");
    let ran = feed(&mut oppose, b"101\n17\n\n00\n");
    assert_eq!(ran.stderr.matches("Roll a d100").count(), 4, "{ran:?}");
    assert_eq!(ran.json()[0]["results"], json!({"winner": "First", "gap": 8}));
    feed(&mut oppose, b"17\n").fails_with("d100");
}

#[test]
fn players_cannot_tell_a_hidden_failure_from_a_marginal_success() {
    for format in ["text", "json", "csv", "markdown", "html"] {
        let [qr4, qr7, qr10] = [68, 69, 70].map(|face| {
            let hidden = format!("--hidden --audience players --dice {face} --format {format}");
            run(&format!("roll foresight sc=68 --stake pm {hidden}")).text()
        });
        assert!(qr4 == qr7 && qr4 == qr10 && !qr4.contains("QR"), "{qr4}\n{qr7}\n{qr10}");
    }
}

#[test]
fn a_sweep_streams_in_order() {
    let points = run("odds foresight.oppose sc=1..40 vs sc=1..40 --only winner --json").json();
    let inputs = points.iter().map(|point| &point["inputs"]);
    let pairs: Vec<_> = inputs.map(|it| json!([it["sc"], it["vs"]["sc"]])).collect();
    let wanted: Vec<_> = (1..=40).flat_map(|a| (1..=40).map(move |b| json!([a, b]))).collect();
    assert_eq!(pairs, wanted);
}

#[test]
fn a_sweeps_table_has_every_grade_in_order_though_no_point_starts_with_them_all() {
    assert_eq!(
        run("odds foresight sc=0,2,100 --only grade --format csv").text(),
        "sc,QR1,QR2,QR3,QR4,QR7,QR10\n\
         0,0,0,0,0,0.9,0.1\n\
         2,0,0,0.01,0.01,0.88,0.1\n\
         100,0.1,0.15,0.25,0.49,0.01,0\n"
    );
}

#[test]
fn an_error_in_json_goes_to_both_streams() {
    let ran = run("roll foresight scor=17 --json");
    let answer: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(answer["error"]["kind"], "input");
    ran.fails_with("did you mean `score`?");
}

#[test]
fn the_budget_can_be_changed() {
    run("roll 3d6 --times 100000000 --max-time 1ms").fails_with("--max-time");
    run("odds 100d100 --max-memory 1kB").fails_with("--max-memory");
    assert!(run("odds 3d6 --max-time 2h --max-memory 8GB").text().contains("mean 10.5"));
}

#[test]
fn every_move_has_help_whose_examples_work() {
    for book in run("list --json").json()[0]["rulebooks"].as_array().unwrap() {
        for info in book["moves"].as_array().unwrap() {
            let [book, name] = [book, info].map(|it| it["name"].as_str().unwrap());
            let help = run(&format!("roll {book}.{name} --help")).text();
            let examples: Vec<_> =
                help.lines().filter_map(|line| line.trim().strip_prefix("howwell ")).collect();
            assert_eq!(examples.len(), 2, "{help}");
            examples.into_iter().for_each(|example| drop(run(example).text()));
        }
    }
}

#[test]
fn a_files_help_names_it_by_its_path() {
    let help = run("roll examples/duel.rules --help").text();
    assert!(help.contains("howwell odds examples/duel.rules"), "{help}");
}
