//! Rule files on disk, and the user's own rules folder.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use howwell::{Error, Result, Source, Sources, limits};

const EXTENSION: &str = "rules";

/// The file system, as the engine's source of rule files.
pub struct Files;

impl Sources for Files {
    fn file(&self, path: &str, from: Option<&str>) -> Result<Source> {
        read(&beside(path, from))
    }

    fn rulebook(&self, name: &str) -> Result<Option<Source>> {
        let name = name.to_lowercase();
        let found = own_rulebooks().into_iter().find(|(own, _)| own.to_lowercase() == name);
        found.map(|(_, path)| read(&path)).transpose()
    }

    fn names(&self) -> Vec<String> {
        own_rulebooks().into_iter().map(|(name, _)| name).collect()
    }

    fn sheet(&self, path: &str, from: Option<&str>) -> Result<Vec<Vec<String>>> {
        crate::sheets::read(path, from).map(howwell_sheet::Sheet::into_rows)
    }
}

/// The user's rules folder and what its files bring in, for commands that strangers type.
pub struct OwnRulebooks;

impl Sources for OwnRulebooks {
    fn file(&self, path: &str, from: Option<&str>) -> Result<Source> {
        let refused = || Error::unread_file(path).hint("`list` names the rulebooks that are");
        Files.file(path, Some(from.ok_or_else(refused)?))
    }

    fn rulebook(&self, name: &str) -> Result<Option<Source>> {
        Files.rulebook(name)
    }

    fn names(&self) -> Vec<String> {
        Files.names()
    }

    fn sheet(&self, path: &str, from: Option<&str>) -> Result<Vec<Vec<String>>> {
        Files.sheet(path, from)
    }
}

/// Where `path` leads from the file `from`.
pub fn beside(path: &str, from: Option<&str>) -> PathBuf {
    let folder = from.and_then(|from| Path::new(from).parent()).unwrap_or(Path::new(""));
    // Going by components drops each inner `.`, so that one file keeps one name.
    folder.join(path).components().collect()
}

fn rules_folder() -> Option<PathBuf> {
    match std::env::var_os("HOWWELL_RULES").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => Some(etcetera::choose_base_strategy().ok()?.config_dir().join("howwell/rules")),
    }
}

/// The name and path of each rule file in the user's folder, by name.
fn own_rulebooks() -> Vec<(String, PathBuf)> {
    let entries = rules_folder().and_then(|folder| fs::read_dir(folder).ok());
    let named = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let path = entry.path();
        let name = path.file_stem()?.to_str()?.to_owned();
        let is_rules = path.extension()?.eq_ignore_ascii_case(EXTENSION);
        (is_rules && !name.starts_with('.')).then_some((name, path))
    });
    let mut named: Vec<_> = named.collect();
    named.sort();
    named
}

/// A file's bytes, if it has at most `most`. `kind` says whose limit that is.
pub fn bytes(path: &Path, most: usize, kind: &str) -> Result<Vec<u8>> {
    let (name, most) = (path.display(), most as u64);
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => Error::input(format!("there is no file `{name}`")),
        _ => Error::input(format!("cannot read `{name}`: {error}")),
    };
    let file = File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no size to check, so the reading is bounded too.
    if file.metadata().map_err(failed)?.len() > most
        || file.take(most + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > most
    {
        return Err(Error::limit(format!("`{name}` is past {kind}'s limit of {most} bytes")));
    }
    Ok(bytes)
}

fn read(path: &Path) -> Result<Source> {
    let name = path.display().to_string();
    let bytes = bytes(path, limits::RULE_TEXT, "a rule file")?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(Error::input(format!("`{name}` is not Unicode text"))
            .hint("save it as plain text, with the encoding UTF-8"));
    }
    Ok(Source { text: text.replace("\r\n", "\n").replace('\r', "\n"), path: name })
}

/// Writes a new rule file, and gives its path. It never overwrites one.
pub fn create(path: &str, text: &str) -> Result<String> {
    let mut path = PathBuf::from(path);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)) {
        path.add_extension(EXTENSION);
    }
    let name = path.display().to_string();
    match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => Ok(name),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(Error::input(format!("`{name}` already exists")).hint("choose another name"))
        }
        Err(error) => Err(Error::input(format!("cannot write `{name}`: {error}"))),
    }
}
