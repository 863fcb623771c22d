//! Lists `rulebooks/`, so that adding a game is adding a file.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rulebooks");
    let mut names = Vec::new();
    for entry in fs::read_dir("rulebooks")? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".rules").map(String::from));
    }
    names.sort();
    let entries = names.iter().map(|name| {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/rulebooks/{name}.rules\")");
        format!("({name:?}, include_str!({path})),")
    });
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("rulebooks.rs"), format!("&[{}]", entries.collect::<String>()))
}
