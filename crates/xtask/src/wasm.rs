//! Compiles a crate to WebAssembly and binds it to JavaScript.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::{repository, run};

const TARGET: &str = "wasm32-unknown-unknown";
/// Names the folder of a Rust installation that has the target.
const TOOLCHAIN_SETTING: &str = "HOWWELL_WASM_RUST";
const CONDA_RUST: &str = "1.96.0";
/// As much as a native main thread has, for rules that nest and recurse to the engine's limits.
const STACK_BYTES: usize = 8 << 20;

/// Writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` for a library of this workspace into `folder`.
///
/// The script is an ES module. Its default export fetches and starts the WebAssembly, `initSync`
/// starts it from bytes, and `__wbg_reset_state` starts it afresh.
pub fn build(package: &str, name: &str, folder: &Path) -> Result<()> {
    let builds = repository("target/wasm-build");
    run(cargo()?
        .args(["rustc", "--locked", "--package", package, "--lib", "--crate-type", "cdylib"])
        .args(["--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(&builds)
        .args(["--", "-C", &format!("link-arg=-zstack-size={STACK_BYTES}")]))?;
    let module = builds.join(TARGET).join("wasm").join(package.replace('-', "_") + ".wasm");
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .reset_state_function(true)
        .remove_name_section(true)
        .generate(folder)
}

/// A cargo that can build for [`TARGET`].
fn cargo() -> Result<Command> {
    let Some(toolchain) = other_toolchain()? else { return Ok(Command::new("cargo")) };
    let programs = std::path::absolute(toolchain.join("bin"))?;
    let mut cargo = Command::new(programs.join("cargo"));
    let path = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
    Ok(cargo)
}

/// The folder of the Rust to build with, installed if need be; or none, if the usual one will do.
fn other_toolchain() -> Result<Option<PathBuf>> {
    if let Some(chosen) = env::var_os(TOOLCHAIN_SETTING) {
        return Ok(Some(chosen.into()));
    }
    if has_target(Path::new("rustc")) {
        return Ok(None);
    }
    let conda = repository("target/wasm-rust");
    if has_target(&conda.join("bin/rustc")) {
        return Ok(Some(conda));
    }
    if run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() {
        return Ok(None);
    }
    eprintln!("rustup could not add {TARGET}; installing conda-forge's Rust instead");
    run(Command::new("micromamba")
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"])
        .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
        .arg("--prefix")
        .arg(&conda))
    .with_context(|| {
        format!("no Rust for {TARGET}: install rustup or micromamba, or set {TOOLCHAIN_SETTING}")
    })?;
    Ok(Some(conda))
}

fn has_target(rustc: &Path) -> bool {
    let asked = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    asked.is_ok_and(|said| Path::new(String::from_utf8_lossy(&said.stdout).trim()).is_dir())
}
