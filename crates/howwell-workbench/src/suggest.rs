//! Values for a form's blanks, so that every move has something to show before anything is typed.

use howwell::Value;
use howwell::answer::{InputInfo, InputKind, MoveInfo};
use howwell_view::words;
use howwell_web::{Filled, Party};

/// Steps that a suggested sweep takes on each side of an input's example.
const REACH: i64 = 5;

/// One of a move's inputs, with the name of its field.
pub struct Field<'a> {
    pub name: String,
    pub input: &'a InputInfo,
    party: Party,
}

/// The first party's inputs, then the second's.
pub fn fields(made: &MoveInfo) -> Vec<Field<'_>> {
    let parties = [(Party::First, &made.inputs), (Party::Second, &made.vs)];
    let fields = parties.into_iter().flat_map(|(party, inputs)| {
        inputs.iter().map(move |input| Field { name: party.field(&input.name), input, party })
    });
    fields.collect()
}

fn is_sweep(typed: &str) -> bool {
    typed.contains("..") || typed.contains(',')
}

/// The fields that nothing has been given instead of.
fn open_fields<'a>(made: &'a MoveInfo, filled: &Filled) -> Vec<Field<'a>> {
    let given: Vec<_> =
        fields(made).into_iter().filter(|it| filled.get(&it.name).is_some()).collect();
    let is_replaced = |field: &Field| {
        let mut same_party = given.iter().filter(|other| other.party == field.party);
        same_party.any(|other| other.input.instead_of.contains(&field.input.name))
    };
    fields(made).into_iter().filter(|field| !is_replaced(field)).collect()
}

/// Whether every input that must be given is.
pub fn is_complete(made: &MoveInfo, filled: &Filled) -> bool {
    open_fields(made, filled).iter().all(|it| !it.input.required || filled.get(&it.name).is_some())
}

/// Gives each input that must be given its example.
pub fn required(made: &MoveInfo, filled: &mut Filled) {
    for Field { name, input, .. } in open_fields(made, filled) {
        if input.required && filled.get(&name).is_none() {
            filled.set(&name, input.example.to_string());
        }
    }
}

/// Sweeps as many as `most` of the inputs that the rulebook's usual table runs over.
pub fn usual_sweeps(made: &MoveInfo, filled: &mut Filled, most: usize) {
    let open = open_fields(made, filled);
    for field in open.iter().filter(|it| !it.input.usual.is_empty()).take(most) {
        if !filled.get(&field.name).is_some_and(is_sweep) {
            filled.set(&field.name, sweep(field.input));
        }
    }
}

/// Empties each swept input, since a roll takes one value.
pub fn no_sweeps(made: &MoveInfo, filled: &mut Filled) {
    for Field { name, input, .. } in fields(made) {
        let swept =
            |typed: &str| if input.repeatable { typed.contains("..") } else { is_sweep(typed) };
        if filled.get(&name).is_some_and(swept) {
            filled.set(&name, "");
        }
    }
}

/// A sweep worth looking at: the input's usual values, all its choices, or those near its example.
pub fn sweep(input: &InputInfo) -> String {
    let whole = |value: &Option<Value>| value.as_ref().and_then(Value::as_i64);
    let listed = if input.usual.is_empty() { &input.choices } else { &input.usual };
    match (input.kind, &listed[..]) {
        (InputKind::YesNo, _) => "no,yes".into(),
        (_, [first, .., last]) if is_run(listed, &input.choices) => format!("{first}..{last}"),
        (_, [_, ..]) => words::joined(listed, ","),
        (InputKind::Percent, []) => {
            let (min, max) = (whole(&input.min).unwrap_or(0), whole(&input.max).unwrap_or(100));
            format!("{}..{}:5", min.max(5), max.min(100))
        }
        (_, []) => {
            let middle = if input.repeatable { 0 } else { input.example.as_i64().unwrap_or(0) };
            // A default of 1 or 2 is most often a size, and the work grows steeply with it.
            let reach = if (1..REACH).contains(&middle) { 2 } else { REACH };
            let from = middle.saturating_sub(reach).max(whole(&input.min).unwrap_or(i64::MIN));
            let to = middle.saturating_add(reach).min(whole(&input.max).unwrap_or(i64::MAX));
            format!("{from}..{to}")
        }
    }
}

/// Whether `first..last` gives just these values.
fn is_run(values: &[Value], choices: &[Value]) -> bool {
    if !choices.is_empty() {
        return choices.windows(values.len()).any(|run| run == values);
    }
    let next = |value: &Value| value.as_i64()?.checked_add(1);
    values.windows(2).all(|pair| next(&pair[0]).is_some_and(|it| pair[1].as_i64() == Some(it)))
}
