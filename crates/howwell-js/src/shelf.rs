//! The host's own rulebooks. There are no files here.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use howwell::{Error, Result, Rulebook, Source, Sources};

/// Rule text by its name in lower case. Clones share it.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Mutex<BTreeMap<String, String>>>);

impl Shelf {
    pub fn set(&self, name: &str, text: Option<String>) -> Result<()> {
        let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
            return Err(Error::input(
                "a rulebook's name is a letter, then letters, digits, - or _",
            ));
        }
        if Rulebook::built_in(name).is_ok() {
            return Err(Error::input(format!("`{name}` is a built-in rulebook"))
                .hint(format!("choose another name, and begin the text with `extends {name}`")));
        }
        match text {
            Some(text) => self.texts().insert(name.to_lowercase(), text),
            None => self.texts().remove(&name.to_lowercase()),
        };
        Ok(())
    }

    fn texts(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sources for Shelf {
    /// Files that bring each other in as `"NAME.rules"` work unchanged once they are shelved.
    fn file(&self, path: &str, _: Option<&str>) -> Result<Source> {
        let shelved = path.strip_suffix(".rules").map_or(Ok(None), |name| self.rulebook(name))?;
        shelved.ok_or_else(|| not_read(path))
    }

    fn rulebook(&self, name: &str) -> Result<Option<Source>> {
        let path = name.to_lowercase();
        Ok(self.texts().get(&path).cloned().map(|text| Source { path, text }))
    }

    fn names(&self) -> Vec<String> {
        self.texts().keys().cloned().collect()
    }

    fn sheet(&self, path: &str, _: Option<&str>) -> Result<Vec<Vec<String>>> {
        Err(not_read(path))
    }
}

fn not_read(path: &str) -> Error {
    Error::unread_file(path).hint("give the rule text as `source`, or `load` it under a name")
}
