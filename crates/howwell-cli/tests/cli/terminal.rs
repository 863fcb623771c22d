//! Colour, pipes, and what a shell and `man` are given.

use crate::{feed, howwell, run};

#[test]
fn a_pipe_gets_no_colour_unless_it_is_forced() {
    let roll = "roll foresight sc=68 --dice 23";
    let coloured = feed(howwell(roll).env("CLICOLOR_FORCE", "1"), b"").text();
    assert!(coloured.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), run(roll).text());
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let sweep = "odds foresight.oppose sc=1..2000 vs sc=1..2000 --json";
    for arguments in [sweep, "show icore", "list", "completions bash", "man", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = howwell(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn misuse_exits_with_2() {
    run("").fails_with("Usage");
    run("rol 3d6").fails_with("roll");
    run("roll 3d6 --times 0").fails_with("at least one play");
}

#[test]
fn completions_and_the_manual_page_know_each_commands_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}")).text().contains("audience"), "{shell}");
    }
    let page = run("man").text();
    assert!([".TH howwell", "HOWWELL ODDS", r"\-\-exact"].iter().all(|it| page.contains(it)));
}
