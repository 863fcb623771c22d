//! `batch`, as a bot and as a pipe use it.

use std::io::{BufRead, BufReader, Write};

use howwell::limits;

use crate::{feed, howwell};

fn roll_of(face: usize) -> String {
    format!(r#"{{"verb": "roll", "move": "d10000", "dice": [{face}]}}"#)
}

#[test]
fn a_bot_has_each_answer_before_it_sends_the_next_request() {
    let mut child = howwell("batch").spawn().unwrap();
    let mut requests = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for face in 1..=3 {
        // The start of a later line must not hold back the answer to a whole one.
        write!(requests, "{}\n ", roll_of(face)).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!(r#""total":{face}"#)));
    }
    drop(requests);
    assert!(child.wait().unwrap().success());
}

#[test]
fn many_lines_are_answered_in_order() {
    let requests: Vec<_> = (1..=5000).map(roll_of).collect();
    let answers = feed(&mut howwell("batch"), requests.join("\n").as_bytes()).json();
    let totals = answers.iter().map(|answer| answer["results"]["total"].as_u64().unwrap());
    assert!(totals.eq(1..=5000));
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_is_still_read() {
    let (long, deep) = (vec![b'x'; limits::REQUEST * 2], vec![b'['; 50_000]);
    let bad: [(&[u8], &str); 6] = [
        (b"roll 3d6", "input"),
        (br#"{"verb": "rol"}"#, "input"),
        (br#"{"move": "3d6", "dise": [1]}"#, "input"),
        (b"{\"move\": \"\xff\xfe\"}", "input"),
        (&deep, "input"),
        (&long, "limit"),
    ];
    for (line, kind) in bad {
        let answers = feed(&mut howwell("batch"), &[line, b"\n", roll_of(7).as_bytes()].concat());
        let [error, roll] = &answers.json()[..] else { panic!("wanted two answers") };
        assert_eq!((&error["error"]["kind"], &roll["results"]["total"]), (&kind.into(), &7.into()));
    }
}

#[test]
fn a_file_saved_on_windows_with_empty_lines_reads_the_same() {
    let [clean, saved] = [("", "\n"), ("\u{feff}", "\r\n\r\n")].map(|(mark, end)| {
        let requests = format!("{mark}{}{end}{}{end}", roll_of(1), roll_of(2));
        feed(&mut howwell("batch"), requests.as_bytes()).json()
    });
    assert_eq!((clean.len(), clean), (2, saved));
}

#[test]
fn chat_replies_to_every_line_and_keeps_a_hidden_roll_from_the_channel() {
    let lines = "\nforesight sc=40 --dice 90 --stake time --hidden\n";
    let replies = feed(&mut howwell("batch --chat"), lines.as_bytes()).json();
    let [empty, hidden] = &replies[..] else { panic!("wanted two replies") };
    assert_eq!(empty["error"]["kind"], "input");
    assert!(!hidden["text"].as_str().unwrap().contains("QR10"));
    assert!(hidden["gmText"].as_str().unwrap().contains("QR10"));
}

#[test]
fn chat_reads_the_rules_folder_but_no_path() {
    let lines = "show examples/duel.rules\nodds ./examples/duel.rules\nodds skirmish size=1\n";
    let mut chat = howwell("batch --chat");
    let replies = feed(chat.env("HOWWELL_RULES", "examples"), lines.as_bytes()).json();
    for refused in &replies[..2] {
        assert!(refused["text"].as_str().unwrap().contains("files are not read here"), "{refused}");
    }
    assert_eq!(replies[2]["answer"]["move"], "skirmish.skirmish");
}
