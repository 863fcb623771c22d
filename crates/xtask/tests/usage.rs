//! Having this test also makes `cargo test` build the binary, which CI goes on to use.

use std::process::Command;

#[test]
fn an_unknown_task_fails_and_lists_the_tasks() {
    let ran = Command::new(env!("CARGO_BIN_EXE_xtask")).arg("sandwich").output().unwrap();
    assert!(!ran.status.success());
    assert!(String::from_utf8_lossy(&ran.stderr).contains("build the npm package"));
}
