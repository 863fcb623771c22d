//! The page's one function, asked as the page asks it. The page itself is tested in Chromium.

use howwell::{Budget, Engine};
use howwell_workbench::{Host, files, page, respond};
use serde_json::{Value, json};

fn ask(question: Value) -> String {
    respond(&mut Engine::from_entropy([0; 32]), &serde_json::from_value(question).unwrap())
}

fn unescaped(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// The value of each attribute called `name`.
fn attributes(html: &str, name: &str) -> Vec<String> {
    let start = format!(" {name}=\"");
    html.split(&start).skip(1).map(|rest| unescaped(rest.split('"').next().unwrap())).collect()
}

/// A side with the fields that its form starts out with, as the page's script would read them.
fn with_form(mut side: Value, view: &str, typed: Value) -> Value {
    side["fields"] = typed;
    side["fields"]["fresh"] = json!("yes");
    let form = ask(json!({"part": "forms", "view": view, "sides": [side]}));
    side["fields"] = json!({});
    for tag in form.split('<').filter(|tag| tag.starts_with("input ")) {
        let is_sent = !tag.contains("type=\"radio\"") || tag.contains(" checked");
        if let ([name], [value], true) =
            (&attributes(tag, "name")[..], &attributes(tag, "value")[..], is_sent)
        {
            side["fields"][name] = json!(value);
        }
    }
    for select in form.split("<select").skip(1) {
        let chosen = select.split("</select>").next().unwrap().split("<option selected>").nth(1);
        if let Some(chosen) = chosen {
            side["fields"][&attributes(select, "name")[0]] = json!(chosen.split('<').next());
        }
    }
    side
}

#[test]
fn every_move_in_the_library_has_odds_and_a_roll_before_anything_is_typed() {
    let library = attributes(&ask(json!({"part": "library"})), "data-rules");
    assert!(library.len() > 30);
    for rules in library {
        let rules: Value = serde_json::from_str(&rules).unwrap();
        let form = ask(json!({"part": "forms", "sides": [rules]}));
        let radios = form.split('<').filter(|tag| tag.contains(" name=\"move\""));
        let moves: Vec<_> = radios.flat_map(|tag| attributes(tag, "value")).collect();
        for made in if moves.is_empty() { vec![String::new()] } else { moves } {
            for (view, part) in [("odds", "answer"), ("roll", "roll")] {
                let side = with_form(rules.clone(), view, json!({ "move": made }));
                let reply = ask(json!({"part": part, "view": view, "sides": [side], "seed": "1"}));
                assert!(!reply.starts_with("<div class=\"problem\""), "{side}: {reply}");
            }
        }
    }
}

#[test]
fn each_view_starts_with_the_sweeps_that_suit_it() {
    let book = json!({"book": "foresight"});
    let fields = |view, typed| with_form(book.clone(), view, typed)["fields"].clone();
    assert_eq!(fields("odds", json!({}))["in.score"], "1..20");
    assert_eq!(fields("odds", json!({"in.score": "12"}))["in.score"], "12");
    assert_eq!(fields("table", json!({"in.score": "12"}))["in.ef"], "0..15");
    assert_eq!(fields("table", json!({"in.sc": "1..9"}))["in.score"], Value::Null);
    let rolled = fields("roll", json!({"in.score": "1..20", "in.mod": "-1, -2"}));
    assert!(rolled["in.score"].as_str().unwrap().parse::<u8>().is_ok());
    assert_eq!(rolled["in.mod"], "-1, -2");
}

#[test]
fn a_line_of_dice_is_told_from_a_line_of_rules() {
    for source in ["d4", " D4 \n", "1d4", "(1)d4", "highest(1d4)", "move check { d4 }"] {
        let csv = ask(json!({"part": "csv", "sides": [{ "source": source }]}));
        assert!(csv.contains("total,4,0.25"), "{source}: {csv}");
    }
}

#[test]
fn a_house_rule_starts_out_the_same_as_its_rulebook() {
    let rules = ask(json!({"part": "house-rule", "sides": [{"book": "foresight"}]}));
    let source = &attributes(&rules, "value")[0];
    assert!(source.contains("let good = 1/4"));
    let csv = ask(json!({"part": "csv", "sides": [{"source": source, "fields": {"in.sc": "68"}}]}));
    assert!(csv.contains("grade,QR2,0.11"), "{csv}");
}

#[test]
fn a_long_table_is_cut_on_the_page_and_whole_in_its_file() {
    let sides = json!([{"source": "d5000"}]);
    let shown = ask(json!({"part": "answer", "sides": sides}));
    assert!(shown.contains("the start of 5,000 rows"));
    assert!(shown.matches("<tr>").count() < 1_000);
    assert!(ask(json!({"part": "csv", "sides": sides})).contains("total,5000,0.0002"));
}

#[test]
fn every_part_keeps_to_the_budget() {
    let source = "fn spin(n) { var x = 0\n repeat 9000000 { x = (x + n) mod 7 }\n x }\n\
        let spun = spin(1)\nmove check { d6 + spun }";
    let mut engine = Engine::from_entropy([0; 32]);
    engine.budget = Budget { steps: 100_000, ..Budget::default() };
    for part in ["text", "house-rule", "tests", "lint", "forms", "answer", "csv", "svg", "roll"] {
        let question = json!({"part": part, "sides": [{ "source": source }]});
        let reply = respond(&mut engine, &serde_json::from_value(question).unwrap());
        assert!(reply.contains("budget"), "{part}: {reply}");
    }
}

#[test]
fn the_page_and_its_scripts_load_only_files_that_are_there() {
    let (files, page) = (files(), page(Host::Server("/here")));
    let linked = [attributes(&page, "href"), attributes(&page, "src")].concat();
    let linked = linked.iter().map(|path| path.strip_prefix("/here/").unwrap());
    let imports = files.iter().flat_map(|file| file.text.split(" from \"./").skip(1));
    for name in linked.chain(imports.map(|rest| rest.split('"').next().unwrap())) {
        assert!(files.iter().any(|file| file.name == name), "{name}");
    }
}
