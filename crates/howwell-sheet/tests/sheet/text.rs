use howwell::{Dice, ErrorKind};
use howwell_sheet::{Sheet, limits};

use crate::{cells, refusal};

const PLAIN: &str = "name,mod,share\neasy,0.5,25%\nhard,-2,12.5%\n";
const READ: &str = "name mod share / easy 0.5 25% / hard -2 12.5%";

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    for saved in [
        PLAIN,
        "name;mod;share\r\neasy;0,5;25%\r\nhard;-2;12,5%",
        "name\tmod\tshare\reasy\t0,5\t25%\rhard\t−2\t12,5%\r",
        "name,mod,share\neasy,\"0,5\",25%\nhard,–2,\"12,5%\"\n",
        "sep=;\nname;mod;share\neasy;0.5;25%\nhard;'-2;12.5%\n",
        "\u{feff}\"name\",\"mod\",\"share\"\n easy , 0.5\u{a0},25%\nhard,-2,12.5%\n",
        "Modifiers, by ease\n\nname,mod,share\n\neasy,0.5,25%\n,,\nhard,-2,12.5%\n\nDraft\n",
        "Saved,1 May\n\nname,mod,share\neasy,0.5,25%\nhard,-2,12.5%\nSee page 4\n",
        ",,,,,\n,Modifiers,,,,\n,name,,mod,share,\n,easy,,0.5,25%,\n,hard,,-2,12.5%,\n",
        "| name | mod | share |\n|---|--:|--:|\n| easy | 0.5 | 25% |\n| hard | -2 | 12.5% |\n",
    ] {
        assert_eq!(cells(Sheet::from_text(saved)), READ, "{saved:?}");
    }
}

#[test]
fn a_byte_order_mark_says_the_encoding() {
    let marked = || "\u{feff}".encode_utf16().chain(PLAIN.encode_utf16());
    let little: Vec<u8> = marked().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked().flat_map(u16::to_be_bytes).collect();
    for bytes in [little, big, format!("\u{feff}{PLAIN}").into()] {
        assert_eq!(cells(Sheet::from_bytes(&bytes, None)), READ);
    }
    assert!(refusal(Sheet::from_bytes(b"name,mod\nais\xe9,1\n", None)).contains("Unicode"));
}

#[test]
fn rows_keep_their_numbers() {
    let rows =
        Sheet::from_text("Title\r\n\r\na,b\r\n\r\n\r\n\"x\r\ny\",1\r\nz,2").unwrap().into_rows();
    let firsts: Vec<_> = rows.iter().map(|row| row.first().map_or("", String::as_str)).collect();
    assert_eq!(firsts, ["", "", "a", "", "", "x y", "z"]);
}

#[test]
fn a_corner_or_a_row_may_be_empty() {
    assert_eq!(cells(Sheet::from_text(",mod\neasy,1\nhard,-1")), " mod / easy 1 / hard -1");
    assert_eq!(cells(Sheet::from_text(",1,2\nx,3\ny")), " 1 2 / x 3  / y  ");
}

#[test]
fn text_stays_text() {
    let sheet = Sheet::from_text("a,b,c\n'=1+1,'tis,\"x;'-y|\u{1b}z\"\n").unwrap();
    assert_eq!(sheet.table(), "| a    | b    | c       |\n| =1+1 | 'tis | x;-y/ z |\n");
}

#[test]
fn thousands_are_never_guessed_at() {
    assert_eq!(cells(Sheet::from_text("a;b\nx;1,250")), "a b / x 1.250");
    assert_eq!(cells(Sheet::from_text("a,b\nx,1.250")), "a b / x 1.250");
    assert_eq!(cells(Sheet::from_text("a\tb\nx\t1,250\ny\t0,5")), "a b / x 1.250 / y 0.5");
    for unclear in
        ["a;b\nx;1.250", "a;b\nx;1.250\ny;0,5\nz;0.5", "a,b\nx,\"1,250\"", "a\tb\nx\t1,250"]
    {
        let message = refusal(Sheet::from_text(unclear));
        assert!(
            message.starts_with("row 2, column B") && message.contains("thousands"),
            "{message}"
        );
    }
}

#[test]
fn a_bad_cell_is_named() {
    for (text, message) in [
        ("a,b\n\nx,1,7\n", "row 3, column C: `7` is in a column that has no heading"),
        ("a,b\nx,1\n,2\ny,3", "row 3, column A: the empty cell should name its row"),
        ("a,b\nx,\"1\ny,2\n", "row 2, column B: `1 y,2` opens a quote that is never closed"),
        (
            &format!("a,b\nx,1{}7", ",".repeat(26)),
            "row 2, column AB: `7` is in a column that has no heading",
        ),
        ("", "there is no table here"),
        ("a,b\n", "there is no table here"),
        ("one\ntwo\nthree", "there is no table here"),
    ] {
        assert_eq!(refusal(Sheet::from_text(text)), message);
    }
}

#[test]
fn a_sheet_past_the_limits_is_refused() {
    let sparse = format!("{}\n{}", "h,".repeat(1_000), "x,1\n".repeat(1_000));
    for text in [" ".repeat(limits::BYTES + 1), "x,1\n".repeat(limits::CELLS), sparse] {
        assert_eq!(Sheet::from_text(&text).unwrap_err().kind, ErrorKind::Limit);
    }
}

#[test]
fn any_jumble_gives_a_square_table_or_an_error() {
    let pieces =
        [",", ",", ",", "\n", "\n", ";", "\"", "1", "2", "50", "-", "X", "é", "%", "+", "..", " "];
    let (mut dice, mut tables) = (Dice::seeded("sheets"), 0);
    for _ in 0..3_000 {
        let text: String = (0..14).map(|_| pieces[dice.roll(17) as usize - 1]).collect();
        let Ok(sheet) = Sheet::from_text(&text) else { continue };
        let _ = sheet.rulebook("Jumble");
        let mut widths: Vec<_> =
            sheet.into_rows().iter().map(Vec::len).filter(|&n| n > 0).collect();
        widths.dedup();
        assert!(matches!(widths[..], [width] if width >= 2), "{text:?}");
        tables += 1;
    }
    assert!(tables > 100);
}

#[test]
fn a_lone_heading_is_never_dropped_as_a_title() {
    for (text, read) in [
        (",place\n1,Head\n2,Body\n3,Legs", " place / 1 Head / 2 Body / 3 Legs"),
        ("Wounds\n,place\n1-2,Head\n3-6,Body", " place / 1-2 Head / 3-6 Body"),
        (",damage\ndagger,-\nsword,6\naxe,8", " damage / dagger - / sword 6 / axe 8"),
        (",damage\ndagger,\nsword,6\naxe,8", " damage / dagger  / sword 6 / axe 8"),
        ("Wounds\nroll,place\n1,Head", "roll place / 1 Head"),
    ] {
        assert_eq!(cells(Sheet::from_text(text)), read);
    }
    assert!(refusal(Sheet::from_text(",place\n,Head\n2,Body")).contains("should name its row"));
    assert_eq!(
        refusal(Sheet::from_text(",place\nhigh,Head\nlow,Legs")),
        "row 1, column B: `place` could be a title or a column's heading"
    );
}
