//! Builds what cargo alone cannot.

mod js;
mod site;
mod typescript;
mod wasm;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "usage: cargo xtask TASK

  js    build the npm package into target/js
  site  build the static workbench into target/site";

fn main() -> Result<()> {
    match env::args().nth(1).as_deref() {
        Some("js") => js::build(),
        Some("site") => site::build(),
        _ => bail!(USAGE),
    }
}

/// A path within the repository.
fn repository(path: &str) -> PathBuf {
    let crates_xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    crates_xtask.ancestors().nth(2).unwrap_or(crates_xtask).join(path)
}

/// A folder within the repository, made anew so that nothing of an earlier build is left in it.
fn empty_folder(path: &str) -> Result<PathBuf> {
    let folder = repository(path);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Runs a command in the repository, and fails if it does.
fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.current_dir(repository("")).status();
    let status = status.with_context(|| format!("could not start {program}"))?;
    ensure!(status.success(), "{program} failed: {status}");
    Ok(())
}
