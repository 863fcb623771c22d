//! The Rust bot. The other two are tested with the npm package.

use std::io::Write;
use std::process::{Command, Stdio};

fn replies(messages: &str) -> String {
    let mut bot = Command::new(env!("CARGO_BIN_EXE_bot"));
    let mut bot = bot.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    bot.stdin.take().unwrap().write_all(messages.as_bytes()).unwrap();
    String::from_utf8(bot.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn it_answers_commands_and_carries_on_after_a_slip() {
    assert_eq!(replies("good evening\n"), "");
    let said = replies("!foresight scor=17\n!foresight score=17 ef=4 --dice 23\n");
    assert!(said.contains("did you mean `score`?") && said.contains("QR3"), "{said}");
}

#[test]
fn it_keeps_a_hidden_failure_from_the_channel() {
    let said = replies("!foresight sc=40 --dice 90 --stake time --hidden\n");
    assert!(said.contains("time") && !said.contains("QR10") && !said.contains("90"), "{said}");
}
