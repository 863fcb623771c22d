//! Assembles the static site: the workbench, with the engine in a worker.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use howwell_workbench::Host;

use crate::{empty_folder, repository, wasm};

pub fn build() -> Result<()> {
    let (site, own) = (empty_folder("target/site")?, repository("crates/howwell-workbench/site"));
    wasm::build("howwell-workbench", "bindings", &site)?;
    fs::write(site.join("index.html"), howwell_workbench::page(Host::Site))?;
    for file in howwell_workbench::files() {
        fs::write(site.join(file.name), &*file.text)?;
    }
    for name in ["worker.js", "manifest.json", "icon-192.png", "icon-512.png"] {
        fs::copy(own.join(name), site.join(name))?;
    }

    let mut names = Vec::new();
    for entry in fs::read_dir(&site)? {
        let entry = entry?;
        match entry.file_name().display().to_string() {
            types if types.ends_with(".d.ts") => fs::remove_file(entry.path())?,
            name => names.push(name),
        }
    }
    names.sort();
    // A browser fetches the site again only when the service worker's own text changes.
    let mut version = DefaultHasher::new();
    for name in &names {
        fs::read(site.join(name))?.hash(&mut version);
    }
    let (version, worker) = (version.finish(), fs::read_to_string(own.join("offline.js"))?);
    let build = format!("const VERSION = \"{version:x}\";\nconst FILES = {names:?};\n");
    fs::write(site.join("offline.js"), build + &worker)?;
    println!("The site is in {}", site.display());
    Ok(())
}
