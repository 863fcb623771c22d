//! The `howwell` binary, run as a user would run it.

mod batch;
mod charts;
mod files;
mod manual;
mod questions;
mod serve;
mod sheets;
mod terminal;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The binary with these arguments, away from the settings of whoever runs the tests.
fn howwell(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_howwell"));
    command.args(arguments.split_whitespace()).current_dir(workspace());
    command.env("HOWWELL_RULES", workspace().join("no-such-folder"));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// What a finished process left behind.
#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run(arguments: &str) -> Ran {
    feed(&mut howwell(arguments), b"")
}

fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Ran {
    /// The output of a command that answered.
    #[track_caller]
    fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn json(self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails_with(self, message: &str) {
        assert!(self.status == Some(2) && self.stderr.contains(message), "{self:?}");
    }
}
