use std::io::{Cursor, Write};

use howwell::ErrorKind;
use howwell_sheet::{Sheet, limits};

use crate::{cells, refusal};

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// The styles 1 to 4: a percentage, a date, a percentage of its own, and a sign that is only text.
const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>
<numFmt numFmtId="165" formatCode="0&quot;%&quot;"/></numFmts><cellXfs><xf numFmtId="0"/>
<xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>"#;

/// A workbook of these sheets, each a name and the XML of its cells.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let relation = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
    };
    let (mut names, mut relations) = (String::new(), String::new());
    for (name, cells) in sheets {
        let path = format!("worksheets/{name}.xml");
        add(
            &format!("xl/{path}"),
            &format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"),
        );
        names += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        relations += &relation(name, "worksheet", &path);
    }
    let root = relation("book", "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{relations}</Relationships>"));
    add(
        "xl/workbook.xml",
        &format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>"#),
    );
    add("xl/styles.xml", STYLES);
    zip.finish().unwrap().into_inner()
}

fn text(at: &str, text: &str) -> String {
    format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// A table under a date, whose one value, in C4, has these attributes.
fn table(attributes: &str, value: &str) -> String {
    let words = [text("B3", "name"), text("C3", "value"), text("B4", "x")].concat();
    format!(r#"<c r="B1" s="2"><v>46000</v></c>{words}<c r="C4" {attributes}><v>{value}</v></c>"#)
}

fn read(attributes: &str, value: &str) -> howwell::Result<Sheet> {
    Sheet::from_bytes(&workbook(&[("One", &table(attributes, value))]), None)
}

#[test]
fn a_cell_reads_as_its_spreadsheet_shows_it() {
    for (attributes, stored, shown) in [
        ("", "28", "28"),
        ("", "0.30000000000000004", "0.3"),
        ("", "57.999999999999993", "58"),
        (r#"s="1""#, "0.07", "7%"),
        (r#"s="3""#, "0.125", "12.5%"),
        (r#"s="4""#, "25", "25"),
        (r#"t="b""#, "1", "yes"),
    ] {
        assert_eq!(cells(read(attributes, stored)), format!("name value / x {shown}"));
    }
}

#[test]
fn a_date_or_a_failed_formula_in_the_table_is_named() {
    assert!(
        refusal(read(r#"s="2""#, "46027"))
            .starts_with("row 4, column C: `46027` is stored as a date")
    );
    assert_eq!(
        refusal(read(r#"t="e""#, "#DIV/0!")),
        "row 4, column C: `#DIV/0!` is a formula that failed"
    );
}

#[test]
fn of_several_tables_one_must_be_picked() {
    let (cover, one, two) = (text("A1", "Read me"), table("", "1"), table("", "2"));
    let with_cover = workbook(&[("Cover", &cover), ("One", &one)]);
    assert_eq!(cells(Sheet::from_bytes(&with_cover, None)), "name value / x 1");

    let both = workbook(&[("One", &one), ("Two", &two)]);
    assert!(refusal(Sheet::from_bytes(&both, None)).contains("`One` and `Two`"));
    assert_eq!(cells(Sheet::from_bytes(&both, Some("two"))), "name value / x 2");
    assert!(refusal(Sheet::from_bytes(&both, Some("Three"))).contains("no sheet called `Three`"));
}

#[test]
fn a_broken_or_vast_workbook_is_refused() {
    let whole = workbook(&[("One", &table("", "1"))]);
    assert!(refusal(Sheet::from_bytes(&whole[..whole.len() / 2], None)).contains("not a readable"));

    let far = workbook(&[("One", &(table("", "1") + &text("XFD1048576", "x")))]);
    let vast = workbook(&[("One", &" ".repeat(limits::UNPACKED as usize))]);
    for bytes in [far, vast] {
        assert_eq!(Sheet::from_bytes(&bytes, None).unwrap_err().kind, ErrorKind::Limit);
    }
}
