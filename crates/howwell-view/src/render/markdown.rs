//! GitHub's Markdown. Groups become nested quotations, which unlike lists can hold tables.

use crate::document::{Block, Document, Line, Table, Tone};
use crate::words::{joined, printable};

pub(super) fn render(document: &Document) -> String {
    blocks(&document.blocks)
}

fn blocks(blocks: &[Block]) -> String {
    joined(blocks.iter().filter(|it| !it.is_empty()).map(block), "\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("## {}\n", escaped(&heading.text())),
        Block::Lines(lines) => joined(lines.iter().map(line), "\\\n") + "\n",
        Block::Table(rows) => table(rows),
        Block::Sheet(sheet) => table(&sheet.to_table()),
        Block::Group(title, inner) if title.is_empty() => blocks(inner),
        Block::Group(title, inner) => {
            let inner = blocks(inner);
            let quoted = inner.lines().map(|text| format!("> {text}").trim_end().to_owned());
            format!("{}\n\n{}\n", line(title), joined(quoted, "\n"))
        }
        Block::Code(lines) => {
            let code = joined(lines.iter().map(Line::text), "\n");
            let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}\n{code}\n{fence}\n")
        }
    }
}

fn table(table: &Table) -> String {
    let row = |mut cells: Vec<String>| {
        cells.resize(cells.len().max(1), String::new());
        format!("| {} |\n", cells.join(" | "))
    };
    let mut header: Vec<_> = table.header.iter().map(line).collect();
    header.resize(table.width(), String::new());
    let rule = table.figures().into_iter().map(|right| if right { "--:" } else { "---" }.into());
    let body = table.rows.iter().map(|cells| cells.iter().map(|cell| line(&cell.line())).collect());
    [header, rule.collect()].into_iter().chain(body).map(row).collect()
}

fn line(line: &Line) -> String {
    let spans = line.0.iter().map(|(tone, text)| {
        let text = escaped(&printable(text));
        let words = text.trim();
        match tone {
            Tone::Plain | Tone::Faint | Tone::Literal => text,
            _ if words.is_empty() => text,
            _ => text.replacen(words, &format!("**{words}**"), 1),
        }
    });
    defused(spans.collect::<String>().trim_start())
}

/// Escapes what has a meaning anywhere in a line, and the `.` or `:` that would make a link.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let link = (c == ':' && text[at..].starts_with("://"))
            || (c == '.' && text[..at].ends_with(['w', 'W']));
        if link || "\\`*_[]<>|~&#$@".contains(c) {
            safe.push('\\');
        }
        safe.push(c);
    }
    safe
}

/// Escapes what would start a list or underline a heading.
fn defused(line: &str) -> String {
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let marks: &[char] = if number.is_empty() { &['-', '+', '='] } else { &['.', ')'] };
    match rest.strip_prefix(marks) {
        Some(after) if !after.starts_with(char::is_alphanumeric) => format!("{number}\\{rest}"),
        _ => line.into(),
    }
}
