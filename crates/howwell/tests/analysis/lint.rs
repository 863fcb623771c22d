use std::fs;
use std::path::Path;

use howwell::answer::{Finding, FindingKind, LintReport};
use howwell::{Answer, Budget, Engine, Error, Request, Verb};
use serde_json::json;

use crate::{ask, refusal};

const GRADES: &str = "grades\n| grade | success |\n| Great | yes |\n| Good | yes |\n| Bad | no |\n";

pub fn lint(source: &str) -> LintReport {
    let answer = ask(json!({"verb": "lint", "source": source}));
    let Ok(Answer::Lint(report)) = answer else { panic!("{answer:?}") };
    report
}

pub fn built_ins() -> Vec<String> {
    let Ok(Answer::List(shelf)) = ask(json!({"verb": "list"})) else { panic!("no rulebooks") };
    shelf.rulebooks.iter().map(|rulebook| rulebook.name.to_string()).collect()
}

/// The one thing that is wrong with a rule that has three grades.
#[track_caller]
fn finding(rule: &str) -> Finding {
    let findings = lint(&format!("{GRADES}{rule}")).findings;
    let [only] = &findings[..] else { panic!("{findings:#?}") };
    only.clone()
}

fn command(finding: &Finding) -> &str {
    &finding.example.as_ref().unwrap().command
}

fn rule_files(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| match path.extension() {
        Some(ending) if ending == "rules" => vec![fs::read_to_string(path).unwrap()],
        _ => rule_files(&path),
    };
    paths.flat_map(read).collect()
}

#[test]
fn the_built_ins_the_starter_and_the_examples_are_clean() {
    for name in built_ins() {
        let Ok(Answer::Lint(report)) = ask(json!({"verb": "lint", "move": name})) else {
            panic!("{name}")
        };
        assert_eq!(report.findings, [], "{name}");
    }
    let examples = rule_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples"));
    // One that reads another file cannot be given as text.
    let whole = examples
        .iter()
        .map(String::as_str)
        .filter(|text| !text.contains("use \"") && !text.contains("from \""));
    for text in whole.chain([howwell::STARTER]) {
        assert_eq!(lint(text).findings, [], "{text}");
    }
}

#[test]
fn all_shows_the_cells_that_icore_s_natural_rolls_make_dead() {
    let Ok(Answer::Lint(report)) = ask(json!({"verb": "lint", "move": "icore", "all": true}))
    else {
        panic!()
    };
    assert!(report.is_clean());
    assert!(report.findings.iter().all(|finding| finding.kind == FindingKind::DeadCell));
    let commands: Vec<&str> = report.findings.iter().map(command).collect();
    let dead = ["-5 --dice 1", "-6 --dice 1", "-7 --dice 1", "13 --dice 100"];
    assert_eq!(commands, dead.map(|cell| format!("roll icore level={cell}")));
}

#[test]
fn a_grade_that_never_comes() {
    let found = finding("move check { if d6 > 3 then Good else Bad }");
    assert_eq!(
        (found.kind, &*found.subject, found.place.line),
        (FindingKind::Impossible, "Great", 3)
    );
}

#[test]
fn a_roll_with_no_grade() {
    let found =
        finding("move check { when d20 {\n1..5 -> Great\n6..10 -> Good\n12..20 -> Bad\n} }");
    assert_eq!((found.kind, command(&found)), (FindingKind::Ungraded, "roll source --dice 11"));
}

#[test]
fn a_hole_too_rare_to_be_sampled_is_found_by_the_solver() {
    let found =
        finding("move check { when sum(8d6) {\n8..20 -> Great\n21..30 -> Good\n31..47 -> Bad\n} }");
    assert_eq!(found.kind, FindingKind::Ungraded);
    assert!(found.message.contains("48"), "{}", found.message);
}

#[test]
fn a_rule_that_never_ends() {
    assert_eq!(
        finding("move check { loop { if d6 > 6 { return Good } } }").kind,
        FindingKind::Ungraded
    );
}

#[test]
fn a_shadowed_line() {
    let rule = "move check {\nlet roll = d20\nwhen {\nroll <= 5 -> Great\nroll <= 10 -> Good\nroll == 7 -> Great\nelse -> Bad\n} }";
    let found = finding(rule);
    assert_eq!((found.kind, found.place.line), (FindingKind::Shadowed, 11));
    assert!(found.message.ends_with("line 10"), "{}", found.message);
    assert_eq!(command(&found), "roll source --dice 7");
}

#[test]
fn a_line_that_is_only_rare_or_for_other_inputs_is_not_shadowed() {
    let rule = "move check(skill: whole = 1 usually 1..3) {\nlet roll = sum(8d6) + skill\nwhen {\n\
                skill > 90 -> Great\nroll < 20 -> Bad\nroll < 49 -> Good\nelse -> Great\n} }";
    assert_eq!(lint(&format!("{GRADES}{rule}")).findings, []);
}

#[test]
fn rows_that_overlap_or_are_out_of_order() {
    let rule =
        |rows: &str| format!("table bands\n| roll | grade |\n{rows}move check {{ bands[d20] }}");
    let overlap = finding(&rule("| 1-5 | Great |\n| 5-10 | Good |\n| 11-20 | Bad |\n"));
    assert_eq!((overlap.kind, overlap.place.line), (FindingKind::Shadowed, 9));
    let order =
        finding(&rule("| 1-5 | Great |\n| 11-15 | Bad |\n| 6-10 | Good |\n| 16-20 | Bad |\n"));
    assert_eq!((order.kind, order.place.line), (FindingKind::OutOfOrder, 10));
}

fn under(chance: &str) -> String {
    format!(
        "move check(skill: whole from 1 to 20 usually 1..20) {{\nlet roll = d100\n\
         when {{\nroll == 1 -> Great\nroll <= {chance} -> Good\nelse -> Bad\n}} }}\n"
    )
}

#[test]
fn a_step_that_goes_back_stands_still_or_leaps() {
    let steps = [
        ("4 * skill - (if skill > 12 then 5 else 0)", FindingKind::Reversal),
        ("4 * skill - (if skill > 12 then 4 else 0)", FindingKind::Flat),
        ("3 * skill + (if skill > 12 then 20 else 0)", FindingKind::Cliff),
    ];
    for (chance, kind) in steps {
        let found = finding(&under(&format!("({chance})")));
        assert_eq!((found.kind, &*found.subject, found.place.line), (kind, "skill", 6));
        assert_eq!(command(&found), "odds source skill=12,13 --only grade");
    }
}

#[test]
fn an_allow_covers_its_subject_and_no_other() {
    let flat = under("min(4 * skill, 60)");
    let allowed = lint(&format!("{GRADES}{flat}allow flat skill \"It is capped.\""));
    assert_eq!((allowed.findings.len(), allowed.allowed), (0, 1));
    let other = lint(&format!("{GRADES}{flat}allow flat luck \"It is capped.\""));
    let kinds: Vec<_> = other.findings.iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, [FindingKind::Flat, FindingKind::UnusedAllow]);
    let source = format!("{GRADES}{flat}allow flats \"It is capped.\"");
    assert!(refusal(json!({"verb": "lint", "source": source})).contains("did you mean `flat`"));
}

#[test]
fn an_allowed_stretch_of_flat_steps_hides_no_other() {
    let rule = under("min(4 * skill - (if skill > 5 then 4 else 0), 56)");
    assert_eq!(finding(&format!("{rule}allow flat 15..20 \"Capped.\"")).stretch.unwrap(), "5..6");
    assert_eq!(finding(&format!("{rule}allow flat 1..16 \"Slow.\"")).stretch.unwrap(), "15..20");
}

#[test]
fn a_skill_that_only_hinders_whichever_way_its_values_are_listed() {
    for usual in ["usually 1..20", "usually 20..1"] {
        let rule = |chance| under(chance).replace("usually 1..20", usual);
        let found = finding(&rule("(90 - 4 * skill)"));
        assert_eq!((found.kind, &*found.subject), (FindingKind::Inverted, "skill"));
        assert_eq!(lint(&format!("{GRADES}{}", rule("4 * skill"))).findings, []);
    }
}

#[test]
fn says_whether_it_tried_every_roll() {
    let report = lint(&format!("{GRADES}{}", under("4 * skill")));
    let [check, oppose] = &report.coverage[..] else { panic!("{report:?}") };
    // Twenty skills by a hundred faces, and the three grades given outright.
    assert_eq!((check.rolls, check.every_roll, &*check.tried), (2_003, true, "skill 1..20"));
    assert!(!oppose.every_roll);
}

#[test]
fn can_be_cancelled() {
    let mut engine = Engine::from_entropy([0; 32]);
    engine.rulebook(&Request::new(Verb::Lint, "foresight")).unwrap();
    let stop = std::sync::Arc::new(|_| Err(Error::limit("stopped")));
    engine.budget = Budget { watch: Some(stop), ..Budget::default() };
    assert_eq!(
        engine.answer(&Request::new(Verb::Lint, "foresight")).unwrap_err().message,
        "stopped"
    );
}
