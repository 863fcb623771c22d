//! Rule files as people save them, the user's rules folder, `new`, `show` and `test`.

use std::fs;

use tempfile::TempDir;

use crate::{Ran, feed, howwell, run};

/// ForeSight with a narrower QR2, so that 15 at SC 68 is a QR3.
const HOUSE: &str =
    "rulebook \"Maison à nous\"\nextends foresight\n# un cinquième\nlet good = 1/5\n";

/// A working folder, whose `own` is the user's rules folder.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Self(folder)
    }

    pub fn run(&self, arguments: &str) -> Ran {
        feed(howwell(arguments).current_dir(&self.0).env("HOWWELL_RULES", "own"), b"")
    }

    fn grade_of_15(&self, target: &str) -> serde_json::Value {
        self.run(&format!("roll {target} sc=68 --dice 15 --json")).json()[0]["results"]["grade"]
            .take()
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", HOUSE.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let old_mac = HOUSE.replace('\n', "\r").into_bytes();
    for saved in [windows.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), old_mac]
    {
        let folder = Folder::with(&[("house.rules", &saved)]);
        assert_eq!(folder.grade_of_15("house.rules"), "QR3");
        assert_eq!(folder.run("show house.rules").text(), HOUSE);
    }
}

#[test]
fn a_file_that_cannot_be_rules_gets_a_plain_error() {
    let huge = vec![b'#'; howwell::limits::RULE_TEXT + 1];
    let folder =
        Folder::with(&[("huge.rules", &huge), ("image.rules", b"\x89PNG\0"), ("in.rules/x", b"")]);
    folder.run("roll huge.rules").fails_with("limit");
    folder.run("roll image.rules").fails_with("not Unicode text");
    folder.run("roll in.rules").fails_with("cannot read `in.rules`");
    folder.run("roll missing.rules").fails_with("no file `missing.rules`");
}

#[test]
fn a_file_finds_another_beside_itself() {
    let variant = b"rulebook \"Variant\"\nextends \"house.rules\"\n";
    let folder =
        Folder::with(&[("game/house.rules", HOUSE.as_bytes()), ("game/variant.rules", variant)]);
    assert_eq!(folder.grade_of_15("game/variant.rules"), "QR3");
}

#[test]
fn the_users_own_rulebooks_are_found_by_name_and_listed() {
    let folder = Folder::with(&[
        ("own/House.rules", HOUSE.as_bytes()),
        ("own/broken.rules", b"move ("),
        ("own/notes.txt", b"not rules"),
    ]);
    assert_eq!(folder.grade_of_15("HOUSE"), "QR3");
    let list = folder.run("list").text();
    assert!(list.contains("Maison à nous (yours)") && list.contains("not listed"), "{list}");
    assert!(!list.contains("notes"), "{list}");
}

#[test]
fn new_writes_a_file_that_works_and_never_overwrites() {
    let folder = Folder::with(&[("kept.rules", b"mine")]);
    assert!(folder.run("new game").text().contains("game.rules"));
    assert!(folder.run("test game.rules").text().contains("passed"));
    assert!(folder.run("roll game.rules").text().contains("--seed"));
    folder.run("new kept.rules").fails_with("already exists");
    assert_eq!(fs::read(folder.0.path().join("kept.rules")).unwrap(), b"mine");
}

#[test]
fn what_show_prints_can_be_saved_and_used() {
    let folder = Folder::with(&[("copy.rules", run("show foresight").text().as_bytes())]);
    assert_eq!(folder.grade_of_15("copy.rules"), "QR2");
}

#[test]
fn test_shows_what_differs_and_exits_with_1() {
    let rules = format!("{HOUSE}expect check(sc: 68) rolling 15 gives QR2\n");
    let ran = Folder::with(&[("house.rules", rules.as_bytes())]).run("test house.rules");
    let shown = ["house.rules:5", "QR3", "1 failed"].iter().all(|it| ran.stdout.contains(it));
    assert!(ran.status == Some(1) && shown, "{ran:?}");
}

#[test]
fn a_file_needs_no_ending_and_slips_in_naming_one_are_explained() {
    let folder = Folder::with(&[("house.rules", HOUSE.as_bytes())]);
    assert_eq!(folder.grade_of_15("house"), "QR3");
    folder.run("roll house.rules sc 68").fails_with("`sc 68` is not an input");
    folder.run("roll icore 5").fails_with("NAME=VALUE");
    folder.run("roll table.CSV").fails_with("`import`");
    folder.run("roll 4d6d1").fails_with("4d6dl1");
}
