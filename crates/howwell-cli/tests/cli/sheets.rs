//! Tables from spreadsheets, `import`, and the way there and back.

use std::fs;

use crate::files::Folder;
use crate::run;

const LEVELS: &[u8] = b"level;1;2\nGreat;5;10\nFine;40;55\n";

#[test]
fn a_rule_file_reads_the_sheets_beside_it() {
    let rules = "grades from \"grades.tsv\"\ntable levels from \"sheets/levels.csv\"\n\
        change levels from \"errata.csv\"\n\
        move check(level = 2) = if d100 <= levels[Fine, level] then Fine else Poor\n\
        expect check() gives Fine with chance 60%\nexpect Poor.share == 1/8\n";
    let folder = Folder::with(&[
        ("game/mine.rules", rules.as_bytes()),
        ("game/grades.tsv", b"grade\tsuccess\tshare\nFine\tTRUE\t100%\nPoor\tFALSE\t12,5%\n"),
        ("game/sheets/levels.csv", LEVELS),
        ("game/errata.csv", b"Errata\nlevel,2\nFine,60\n"),
    ]);
    assert_eq!(folder.run("test game/mine.rules").text(), "mine: 2 passed\n");
}

#[test]
fn a_bad_sheet_is_named_with_its_cell() {
    let rules = b"table levels from \"levels.csv\"\nmove check = levels[\"Fine\", 1]\n";
    let with = |sheet: &[u8]| Folder::with(&[("mine.rules", rules), ("levels.csv", sheet)]);
    with(b"level,1\nGreat,5\nFine,40,?")
        .run("roll mine.rules")
        .fails_with("levels.csv: row 3, column C");

    let slip = with(b"Title\n\nlevel,1\nGreat,5\nFine,4O");
    slip.run("roll mine.rules").fails_with("`4O`, in row `Fine` and column `1`");
    slip.run("roll mine.rules").fails_with("levels.csv:5:");
    slip.run("import levels.csv").fails_with("levels.csv: row 5, column B");
    assert!(!slip.0.path().join("levels.rules").exists());
    slip.run("import book.XLSX#Combat").fails_with("there is no file `book.XLSX`");
}

#[test]
fn import_never_overwrites() {
    let folder = Folder::with(&[("v1.2#a.csv", LEVELS)]);
    folder.run("import v1.2#a.csv").text();
    folder.run("import v1.2#a.csv").fails_with("`v1.2#a.rules` already exists");
    folder.run("import v1.2#a.csv v1.2#a.csv").text();
    assert_eq!(fs::read(folder.0.path().join("v1.2#a.csv")).unwrap(), LEVELS);
}

#[test]
fn every_built_in_table_survives_export_and_import() {
    let mut tables = 0;
    for rulebook in run("list --json").json()[0]["rulebooks"].as_array().unwrap() {
        let rulebook = rulebook["name"].as_str().unwrap();
        let written = run(&format!("table {rulebook} --as-written --json")).json();
        for table in written[0]["tables"].as_array().unwrap() {
            let name = table["name"].as_str().unwrap();
            let csv =
                run(&format!("table {rulebook} --as-written --only {name} --format csv")).text();
            let keyword = if name == "grades" { "" } else { "table" };
            let rules = format!("extends {rulebook}\n{keyword} {name} from \"out.csv\"\n");
            let folder =
                Folder::with(&[("out.csv", csv.as_bytes()), ("back.rules", rules.as_bytes())]);
            let back =
                folder.run(&format!("table back.rules --as-written --only {name} --json")).json();
            assert_eq!(&back[0]["tables"][0], table);
            tables += 1;
        }
    }
    assert!(tables >= 20);
}

#[test]
fn a_printed_table_imports_as_the_rule_that_it_came_from() {
    let written = run("table icore --as-written --format csv").text();
    let printed = run("table icore --format csv").text();
    let folder =
        Folder::with(&[("written.csv", written.as_bytes()), ("printed.csv", printed.as_bytes())]);
    folder.run("import written.csv").text();
    folder.run("import printed.csv").text();
    assert_eq!(folder.run("table written.rules --as-written --format csv").text(), written);
    assert_eq!(folder.run("table printed.rules --format csv").text(), printed);
}
