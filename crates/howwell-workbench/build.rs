//! Lists the examples, so that offering another is adding a file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `library` is a link that packaging follows. A checkout on Windows may have no links.
    let root = ["library", "../../examples"].into_iter().map(Path::new).find(|it| it.is_dir());
    let root = std::path::absolute(root.ok_or(io::ErrorKind::NotFound)?)?;
    println!("cargo::rerun-if-changed={}", root.display());
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("scenes.rs"), listing(&root)?)?;
    fs::write(out.join("questions.rs"), listing(&root.join("questions"))?)
}

/// The name and text of each rule file in a folder, as a Rust expression.
fn listing(folder: &Path) -> io::Result<String> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        if path.extension().is_some_and(|ending| ending == "rules") {
            entries.push(format!("({name:?}, include_str!({path:?})),"));
        }
    }
    entries.sort();
    Ok(format!("&[{}]", entries.concat()))
}
