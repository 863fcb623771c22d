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
    let info = Rulebook::parse(&title, &text)?.info();
    let to = to.unwrap_or_else(|| file.with_extension("rules").display().to_string());
    let to = files::create(&to, &text)?;

    let names = |success| {
        let alike = info.grades.iter().filter(|grade| grade.success == success);
        alike.map(|grade| &grade.name[..]).collect::<Vec<_>>().join(", ")
    };
    let lines = [
        format!("Wrote {to}. {}", info.about),
        format!("Successes, best first: {}", names(true)),
        format!(
            "Failures: {}",
            Some(names(false)).filter(|names| !names.is_empty()).unwrap_or("none".into())
        ),
        format!("Try `howwell table {to}` and `howwell lint {to}`."),
    ];
    let instead = format!(
        "The table is all of its rule. To change only the table of another rulebook, write a file \
         that says `extends RULEBOOK` and `table NAME from \"{path}\"`."
    );
    let lines = Vec::from(lines.map(|line| Tone::Plain.of(line)));
    Ok(Document::from_iter([lines, vec![Tone::Faint.of(instead)]]))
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
