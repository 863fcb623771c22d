//! Assembles the npm package.

use std::fs;

use anyhow::Result;

use crate::{empty_folder, repository, typescript, wasm};

pub fn build() -> Result<()> {
    let package = empty_folder("target/js")?;
    wasm::build("howwell-js", "engine", &package)?;
    for source in fs::read_dir(repository("crates/howwell-js/package"))? {
        let source = source?;
        fs::copy(source.path(), package.join(source.file_name()))?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(repository(licence), package.join(licence))?;
    }
    let components = serde_json::to_value(howwell::schema::components())?;
    fs::write(package.join("types.d.ts"), typescript::declarations(&components["schemas"])?)?;
    println!("The package is in {}", package.display());
    Ok(())
}
