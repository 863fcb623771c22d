//! The language's meaning, mostly stated in the language itself.

use howwell::{Budget, Rulebook};

fn assert_holds(name: &str, text: &str) {
    let report = Rulebook::parse(name, text)
        .unwrap_or_else(|error| panic!("{error}"))
        .test(&Budget::default());
    let failures: Vec<String> = report.failures.iter().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_eq!(
        report.passed,
        text.lines().filter(|line| line.starts_with("expect")).count(),
        "{name}"
    );
}

#[test]
fn every_feature_means_what_it_says() {
    assert_holds("language.rules", include_str!("language.rules"));
}

#[test]
fn the_starter_works_as_it_is() {
    assert_holds("starter", howwell::STARTER);
}

#[test]
fn the_reference_s_examples_hold() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/language.md"))
            .unwrap();
    let examples: Vec<&str> =
        page.split("```rules\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 5);
    examples.iter().for_each(|example| assert_holds("language.md", example));
}

#[test]
fn a_file_means_the_same_however_it_was_saved_or_typed() {
    let clean = howwell::STARTER;
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "  \n\n"),
        clean.replace("  ", "\t").replace(" + ", "\u{a0}+\u{a0}"),
        clean.replace(" - ", " − ").replace(">=", "≥").replace("->", "→"),
        clean.replace(" \"", " “").replace("\"\n", "”\n").replace("\")", "”)"),
        clean.replace("| success |\n", "| Success\n|---|:--|--:|\n").replace("| yes ", "| YES "),
    ];
    for text in variants {
        let report = Rulebook::parse("variant", &text)
            .unwrap_or_else(|error| panic!("{error}"))
            .test(&Budget::default());
        assert_eq!((report.passed, report.failures), (3, Vec::new()), "{text}");
    }
}

#[test]
fn a_failed_expectation_says_what_differed_and_where() {
    let text = "use foresight\nexpect check(sc: 68) rolling 18 gives { sc: 68, grade: QR2 }\nexpect d6 gives 1 with chance 1/5";
    let failures = Rulebook::parse("mine", text).unwrap().test(&Budget::default()).failures;
    let said: Vec<_> = failures
        .iter()
        .map(|error| (error.place.as_ref().unwrap().line, &*error.message))
        .collect();
    assert_eq!(
        said,
        [(2, "`grade` is QR3, not QR2"), (3, "the chance is 1/6 (16.6667%), not 1/5")]
    );
}

#[test]
fn a_slip_in_what_is_expected_does_not_pass_for_a_chance_of_0() {
    for (wanted, said) in [("\"Miss\"", "leave out the quotes"), ("{ sucess: no }", "no result")] {
        let text = format!("extends pbta\nexpect check() gives {wanted} with chance 0");
        let failures = Rulebook::parse("mine", &text).unwrap().test(&Budget::default()).failures;
        assert!(failures[0].to_string().contains(said), "{}", failures[0]);
    }
    assert_holds("mine", "extends pbta\nexpect check(stat: 9) gives Miss with chance 0");
}

#[test]
fn a_table_replaces_a_constant() {
    let text = "extends base\ntable bonus\n| r | b |\n| 2 | 20 |\nexpect check() gives 20
included \"base\"\nlet bonus = [1, 2]\nmove check = bonus[2]";
    assert_holds("mine", text);
}

#[test]
fn a_key_of_00_is_100_unless_it_starts_a_range() {
    let text = "table t\n| roll | n |\n| 00-49 | 1 |\n| 50-99 | 2 |\n| 00 | 3 |
expect t[1] == 1 and t[99] == 2 and t[100] == 3";
    assert_holds("mine", text);
}
