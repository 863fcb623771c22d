//! Every `console` example in the README and the docs. `TRYCMD=overwrite` brings their output up
//! to date; check what changes against the rules before keeping it.

use std::fs;
use std::path::Path;

use crate::workspace;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).into_iter().flatten().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// Saves each block whose fence gives a file's name after its language, as its reader is told to.
fn save_named_blocks(page: &str, folder: &Path) {
    for block in page.split("```").skip(1).step_by(2) {
        let (fence, text) = block.split_once('\n').unwrap_or_default();
        if let Some((_, name)) = fence.split_once(' ') {
            fs::write(folder.join(name), text).unwrap();
        }
    }
}

#[test]
fn the_examples_print_what_they_say() {
    // Examples may write files, so they run beside a copy of those that they read. trycmd can only
    // run them in this process's folder, which no other test relies on.
    let folder = tempfile::tempdir().unwrap();
    copy(&workspace().join("examples"), &folder.path().join("examples"));
    for page in fs::read_dir(workspace().join("docs")).unwrap() {
        let page = fs::read_to_string(page.unwrap().path()).unwrap_or_default();
        save_named_blocks(&page, folder.path());
    }
    std::env::set_current_dir(&folder).unwrap();
    trycmd::TestCases::new()
        .register_bin("howwell", Path::new(env!("CARGO_BIN_EXE_howwell")))
        .env("HOWWELL_RULES", "no-such-folder")
        .env("NO_COLOR", "1")
        .case(workspace().join("*.md"))
        .case(workspace().join("docs/*.md"))
        .run();
    std::env::set_current_dir(workspace()).unwrap();
}
