//! Names and yes-or-no answers as people type them.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::Value;
use crate::number::plain;

/// One spelling for a name, whatever its case, width, spaces or inner dashes: `QR 2` is `qr2`.
pub(crate) fn fold(typed: &str) -> String {
    letters(&plain(typed)).collect()
}

/// Whether `typed` is a way of writing `name`, as `QR 2` is of `qr2`.
pub fn same(typed: &str, name: &str) -> bool {
    typed == name || letters(&plain(typed)).eq(letters(&plain(name)))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    // A leading dash is a sign, and `-X` is not `X`.
    let joins = |at: usize, c: char| c.is_whitespace() || c == '_' || (c == '-' && at > 0);
    text.char_indices().filter(move |&(at, c)| !joins(at, c)).flat_map(|(_, c)| c.to_lowercase())
}

/// Reads yes or no in any of its usual spellings.
pub(crate) fn truth(value: &Value) -> Option<bool> {
    match fold(&value.to_string()).as_str() {
        "yes" | "y" | "true" | "on" | "1" => Some(true),
        "no" | "n" | "false" | "off" | "0" => Some(false),
        _ => None,
    }
}

pub(crate) fn yes_or_no<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    let value = Value::deserialize(from)?;
    truth(&value).ok_or_else(|| D::Error::custom(format!("`{value}` is not yes or no")))
}
