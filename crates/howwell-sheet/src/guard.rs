//! The apostrophe that keeps exported text from becoming a formula, put on and taken off.

/// Marks text that would start a formula, also where a spreadsheet splits it at semicolons.
/// Text that looks marked is marked again, so that reading the sheet always gives it back.
pub fn inert(text: &str) -> String {
    if is_signed_number(text) {
        return text.into();
    }
    let parts =
        text.split(';').map(|part| format!("{}{part}", if is_risky(part) { "'" } else { "" }));
    parts.collect::<Vec<_>>().join(";")
}

/// Undoes [`inert`].
pub(crate) fn unguarded(field: &str) -> String {
    let parts = field
        .split(';')
        .map(|part| part.strip_prefix('\'').filter(|rest| is_risky(rest)).unwrap_or(part));
    parts.collect::<Vec<_>>().join(";")
}

fn is_risky(text: &str) -> bool {
    const STARTS_FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    text.trim_start_matches([' ', '\t', '"', '\'']).starts_with(STARTS_FORMULA)
}

/// Such as `-7`, `+0.5` or `-25%`, which a spreadsheet reads as the numbers that they are.
fn is_signed_number(text: &str) -> bool {
    let Some(size) = text.strip_prefix(['+', '-']) else { return false };
    let mut parts = size.strip_suffix('%').unwrap_or(size).splitn(2, '.');
    parts.all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
