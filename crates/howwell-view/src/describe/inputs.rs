//! The inputs of an answer, of which the second party's are a record under `vs`.

use howwell::answer::Odds;
use howwell::{Fields, Name, Value};

use crate::document::{Line, Tone};
use crate::words;

/// Which move, and with what inputs.
pub(super) fn question(title: &str, name: &str, inputs: &Fields<Value>, idle: &[Name]) -> Line {
    Tone::Strong.of(words::title(title, name)).join(" · ", Tone::Plain.of(spoken(inputs, idle)))
}

pub(super) fn question_of(odds: &Odds) -> Line {
    question(&odds.title, &odds.name, &odds.inputs, &odds.idle)
}

/// Inputs as they are typed, less those that go without saying.
pub(super) fn spoken(inputs: &Fields<Value>, idle: &[Name]) -> String {
    words::inputs(&without(inputs, "", idle))
}

fn without(inputs: &Fields<Value>, prefix: &str, idle: &[Name]) -> Fields<Value> {
    let kept = |(name, value): (&Name, &Value)| match value {
        Value::Record(theirs) => {
            let theirs = without(theirs, &format!("{name}."), idle);
            (!theirs.is_empty()).then(|| (name.clone(), Value::Record(theirs)))
        }
        _ if idle.iter().any(|idle| idle.strip_prefix(prefix) == Some(name)) => None,
        _ => Some((name.clone(), value.clone())),
    };
    inputs.iter().filter_map(kept).collect()
}

/// Inputs or results with a name for each value; the second party's are `vs.NAME`.
pub(super) fn flattened(fields: &Fields<Value>) -> Vec<(String, &Value)> {
    let named = fields.iter().flat_map(|(name, value)| match value {
        Value::Record(inner) => flattened(inner)
            .into_iter()
            .map(|(key, value)| (format!("{name}.{key}"), value))
            .collect(),
        _ => vec![(name.to_string(), value)],
    });
    named.collect()
}

/// The input called `name`, which for the second party is `vs.NAME`.
pub(super) fn input<'a>(inputs: &'a Fields<Value>, name: &str) -> Option<&'a Value> {
    let Some((party, name)) = name.split_once('.') else { return inputs.get(name) };
    if let Value::Record(theirs) = inputs.get(party)? { theirs.get(name) } else { None }
}

/// Leaves in `fixed` only what `inputs` agree with.
pub(super) fn keep_common(fixed: &mut Fields<Value>, inputs: &Fields<Value>) {
    fixed.0.retain_mut(|(name, value)| match (value, inputs.get(name)) {
        (Value::Record(fixed), Some(Value::Record(theirs))) => {
            keep_common(fixed, theirs);
            !fixed.is_empty()
        }
        (value, here) => here == Some(value),
    });
}
