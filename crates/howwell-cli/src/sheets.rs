//! Spreadsheets on disk, and `howwell import`.

use howwell::{Error, Result, Rulebook};
use howwell_sheet::{Sheet, limits};
use howwell_view::document::{Document, Tone};

use crate::files;

/// The table in a file, which is relative to the rule file `from` if there is one.
pub fn read(path: &str, from: Option<&str>) -> Result<Sheet> {
    let (file, tab) = file_and_tab(path);
    let bytes = files::bytes(&files::beside(file, from), limits::BYTES, "a sheet")?;
    Sheet::from_bytes(&bytes, tab).map_err(within(path))
}

/// Writes a rulebook from a sheet, and says what it made of it.
pub fn import(path: &str, to: Option<String>) -> Result<Document> {
    let file = files::beside(file_and_tab(path).0, None);
    let title = file.file_stem().unwrap_or_default().to_string_lossy();
    let text = read(path, None)?.rulebook(&title).map_err(within(path))?;
    let grades = Rulebook::parse(&title, &text)?.info().grades;
    let to = to.unwrap_or_else(|| file.with_extension("rules").display().to_string());
    let to = files::create(&to, &text)?;

    let names = |success| {
        let alike = grades.iter().filter(|grade| grade.success == success);
        alike.map(|grade| &grade.name[..]).collect::<Vec<_>>().join(", ")
    };
    let lines = [
        format!("Wrote {to}. It reads each cell as the highest d100 roll that earns its grade."),
        format!("Successes, best first: {}", names(true)),
        format!(
            "Failures: {}",
            Some(names(false)).filter(|names| !names.is_empty()).unwrap_or("none".into())
        ),
        format!("Try `howwell table {to}` and `howwell lint {to}`."),
    ];
    Ok(Document::from_iter([Vec::from(lines.map(|line| Tone::Plain.of(line)))]))
}

/// `book.xlsx#Combat` is the sheet called Combat. Any other `#` is part of the file's name.
fn file_and_tab(path: &str) -> (&str, Option<&str>) {
    const ENDING: &str = ".xlsx";
    let end = path.to_ascii_lowercase().find(&format!("{ENDING}#")).map(|at| at + ENDING.len());
    end.map_or((path, None), |end| (&path[..end], Some(&path[end + 1..])))
}

fn within(path: &str) -> impl Fn(Error) -> Error {
    move |error| Error { message: format!("{path}: {}", error.message), ..error }
}
