//! Users' text stays text.

use howwell::Number;
use howwell::answer::ResultKind;
use howwell_view::Format;
use howwell_view::document::{Block, Cell, Document, Table, Tone};

/// `text` in every place where a document has text.
fn everywhere(text: &str) -> Document {
    let line = || Tone::Plain.of(text);
    let table = Table {
        header: vec![line()],
        rows: vec![vec![line().into()], vec![Cell::from(&text.into())]],
    };
    let group = Block::Group(line(), vec![table.into(), Block::Code(vec![line()])]);
    Document::from_iter([Block::Heading(line()), line().into(), group])
}

fn rendered(text: &str, format: Format) -> String {
    Document::from_iter([Tone::Plain.of(text)]).render(format)
}

#[test]
fn no_format_passes_on_what_a_terminal_would_obey() {
    let document = everywhere("a\x1b[2J\u{9b}31m\x07\r\u{202e}b");
    for format in [Format::Plain, Format::Markdown, Format::Csv, Format::Html] {
        let text = document.render(format);
        assert!(!text.contains(['\x1b', '\u{9b}', '\x07', '\r', '\u{202e}']), "{text:?}");
    }
    assert!(!document.render(Format::Styled).contains("\x1b[2J"));
}

#[test]
fn html_gets_no_markup() {
    assert!(!everywhere("</title><script>").render(Format::Html).contains("<script>"));
}

#[test]
fn markdown_gets_no_markup() {
    for (text, escaped) in [
        ("*a* [b](c) <d> | `e`", r"\*a\* \[b\](c) \<d\> \| \`e\`"),
        ("# a\n- b", r"\# a - b"),
        ("    - a", r"\- a"),
        ("1. a", r"1\. a"),
        ("https://a.example", r"https\://a.example"),
        ("-2", "-2"),
    ] {
        assert_eq!(rendered(text, Format::Markdown).trim_end(), escaped);
    }
    let code = Document::from_iter([Block::Code(vec![Tone::Plain.of("```")])]);
    assert_eq!(code.render(Format::Markdown), "````\n```\n````\n");
}

#[test]
fn a_spreadsheet_gets_no_formula() {
    for (text, field) in [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "' @SUM(A1)"),
        ("+X", "'+X"),
        ("'=1", "''=1"),
        ("-1/4", "'-1/4"),
        ("-2.5%", "-2.5%"),
        ("a;-1+1", "a;'-1+1"),
        ("a,=1", "\"a,=1\""),
    ] {
        assert_eq!(everywhere(text).render(Format::Csv), format!("{field}\n").repeat(3));
    }
}

#[test]
fn a_spreadsheet_gets_plain_decimals_and_no_bars() {
    let number = |top, bottom| Cell::value(&Number::ratio(top, bottom).into(), ResultKind::Share);
    let row = vec![
        number(-3, 1),
        number(1, 4),
        number(1, 3),
        Cell::Bar(1.0, Tone::Good),
        Cell::Chance(0.1 + 0.2),
    ];
    let document = Document::from_iter([Table::of_rows([row])]);
    assert_eq!(document.render(Format::Csv), "-3,0.25,0.333333333333,0.3\n");
}
