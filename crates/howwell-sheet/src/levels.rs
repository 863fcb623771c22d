//! The levels along one side of a resolution table, and the input that picks one.

use howwell::{Number, Result};

use crate::cell::Cell;

/// The rule text that deals with a table's levels.
pub(crate) struct Levels {
    /// What the input takes.
    pub kind: String,
    /// What must be declared for it.
    pub declarations: String,
    /// The table's key for the input.
    pub key: String,
}

impl Levels {
    pub fn new(input: &str, cells: &[Cell]) -> Self {
        Self::unbroken(input, cells).unwrap_or_else(|| {
            let levels: Vec<_> = cells.iter().map(choices).collect();
            Self {
                kind: "one of levels usually levels".into(),
                declarations: format!("let levels = [{}]\n", levels.join(", ")),
                key: input.into(),
            }
        })
    }

    /// Whole levels with no gaps, perhaps with a name at either end for all those beyond.
    fn unbroken(input: &str, cells: &[Cell]) -> Option<Self> {
        let mut cells: Vec<&Cell> = cells.iter().collect();
        let mut starts = cells.iter().filter_map(|cell| span(&cell.text));
        if starts.next()? > starts.next_back()? {
            cells.reverse();
        }
        let is_name = |cell: &&Cell| !is_numeric(cell);
        let below = cells.first().copied().filter(is_name);
        let above = cells.last().copied().filter(is_name);
        let numbered =
            &cells[usize::from(below.is_some())..cells.len() - usize::from(above.is_some())];
        let spans: Vec<_> = numbered.iter().map(|cell| span(&cell.text)).collect::<Option<_>>()?;
        if spans.windows(2).any(|pair| pair[0].1 + 1 != pair[1].0) {
            return None;
        }

        let (low, high) = (spans.first()?.0, spans.last()?.1);
        let ends = [(below, low, low - 1), (above, high, high + 1)];
        let [(under, least), (over, most)] = ends.map(|(name, last, beyond)| {
            name.map_or((last.to_string(), last), |name| (literal(name), beyond))
        });
        let names = ends
            .iter()
            .filter_map(|&(name, _, level)| Some(vec![name?.text.clone(), level.to_string()]));
        let names: Vec<_> = [vec!["name".into(), input.into()]].into_iter().chain(names).collect();
        let (or_name, extremes) = match names.len() {
            1 => ("", String::new()),
            _ => (" or extremes", format!("table extremes\n{}\n", crate::bars(names))),
        };
        let declarations = format!(
            "{extremes}# Past either end of the table, the end is read.
fn heading({input}) = when {{
  {input} < {low} -> {under}
  {input} > {high} -> {over}
  else -> {input}
}}
"
        );
        let kind = format!("whole{or_name} usually {least}..{most}");
        Some(Self { kind, declarations, key: format!("heading({input})") })
    }
}

/// Among numbers, a name can only stand at an end, for all the levels beyond.
pub(crate) fn check(cells: &[Cell]) -> Result<()> {
    let inner = cells.get(1..cells.len() - 1).unwrap_or_default();
    let are_numbers = 2 * cells.iter().filter(|cell| is_numeric(cell)).count() > cells.len();
    inner.iter().find(|cell| are_numbers && !is_numeric(cell)).map_or(Ok(()), |cell| {
        Err(cell.error("is not a level").hint("write a number or a range, like those beside it"))
    })
}

/// The first and last of a whole number or of a range: `7`, `1-5`, `1..5`, or `96+` for its start.
pub(crate) fn span(text: &str) -> Option<(i64, i64)> {
    let whole = |text: &str| match text.trim() {
        "00" => Some(100),
        text => i32::try_from(text.parse::<Number>().ok()?.to_i64()?).ok().map(i64::from),
    };
    let text = text.strip_suffix('+').unwrap_or(text);
    let dashed =
        || text.rsplit_once(['-', '–', '—']).filter(|(from, _)| from.trim().parse::<u32>().is_ok());
    let (from, to) = text.split_once("..").or_else(dashed).unwrap_or((text, text));
    whole(from).zip(whole(to)).filter(|(from, to)| from <= to)
}

pub(crate) fn is_numeric(cell: &Cell) -> bool {
    cell.number().is_some() || span(&cell.text).is_some()
}

/// A value that picks this level, as a rule writes it.
pub(crate) fn literal(cell: &Cell) -> String {
    match (cell.number(), span(&cell.text)) {
        (Some(number), _) => number.to_string(),
        (_, Some((first, _))) => first.to_string(),
        _ => format!("\"{}\"", cell.text),
    }
}

/// Every value that picks it.
fn choices(cell: &Cell) -> String {
    let range = span(&cell.text).filter(|(first, last)| first < last);
    range.map_or_else(|| literal(cell), |(first, last)| format!("{first}..{last}"))
}
