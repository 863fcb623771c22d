//! Every rule file that we ship passes its own `expect` lines.

use std::fs;
use std::path::{Path, PathBuf};

use howwell::{Budget, Engine, Request, Result, Rulebook, Source, Sources};

/// The examples bring in the files beside them.
struct Beside;

impl Sources for Beside {
    fn file(&self, path: &str, from: Option<&str>) -> Result<Source> {
        let path = from.map_or(path.into(), |from| Path::new(from).with_file_name(path));
        Ok(Source { text: fs::read_to_string(&path).unwrap(), path: path.display().to_string() })
    }

    fn rulebook(&self, _: &str) -> Result<Option<Source>> {
        Ok(None)
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    fn sheet(&self, path: &str, _: Option<&str>) -> Result<Vec<Vec<String>>> {
        panic!("{path}: an example with a spreadsheet is for the command's tests")
    }
}

fn rule_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { rule_files(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "rules")).collect()
}

fn here(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

/// How many lines passed.
fn passes(rulebook: &Rulebook) -> usize {
    let report = rulebook.test(&Budget::default());
    assert!(report.failures.is_empty(), "{report:#?}");
    report.passed
}

#[test]
fn every_built_in_has_examples_that_hold() {
    let files = rule_files(&here("rulebooks"));
    assert!(files.len() >= 15);
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        assert!(passes(&Rulebook::built_in(name).unwrap()) >= 5, "{name} needs more examples");
    }
}

#[test]
fn every_example_file_passes() {
    let mut engine = Engine::from_entropy([0; 32]).with_sources(Beside);
    let passed = rule_files(&here("../../examples")).into_iter().map(|file| {
        let request = Request { target: file.display().to_string(), ..Request::default() };
        passes(&engine.rulebook(&request).unwrap())
    });
    assert!(passed.sum::<usize>() > 0);
}
