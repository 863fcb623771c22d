//! The changes that a game makes to a roll's inputs before the engine reads them.

use howwell::answer::MoveInfo;
use howwell::typed::same;
use howwell::{Fields, Name, Request, Value};
use howwell_web::GRADE;

/// As for the engine, `null` gives nothing.
pub fn gives(inputs: &Fields<Value>, input: &str) -> bool {
    let is_something = |value: &Value| match value {
        Value::List(several) => several.iter().any(|value| *value != Value::None),
        one => *one != Value::None,
    };
    inputs.iter().any(|(name, value)| same(name, input) && is_something(value))
}

/// The roller is the first party, except against a result already rolled.
fn rolls_second(inputs: &Fields<Value>, found: &MoveInfo) -> bool {
    gives(inputs, GRADE) && !found.vs.is_empty()
}

/// What a move with two sides calls the roller's.
pub fn rollers_role(inputs: &Fields<Value>, found: &MoveInfo) -> Option<Name> {
    let role = found.roles.get(usize::from(rolls_second(inputs, found)));
    role.filter(|_| !found.vs.is_empty()).cloned()
}

/// Adds to the roller's first input that adds up, unless another input stands instead of it.
pub fn add_standing(inputs: &mut Fields<Value>, found: &MoveInfo, standing: i64) -> bool {
    let second = rolls_second(inputs, found);
    let (inputs, known) = match inputs.0.iter_mut().find(|(name, _)| second && same(name, "vs")) {
        Some((_, Value::Record(vs))) => (vs, &found.vs),
        Some(_) => return false,
        None => (inputs, &found.inputs),
    };
    let Some(modifier) = known.iter().find(|input| input.repeatable) else { return false };
    let mut rivals = known.iter().filter(|input| input.instead_of.contains(&modifier.name));
    let has_place = !rivals.any(|rival| gives(inputs, &rival.name));
    if has_place {
        inputs.push(modifier.name.clone(), standing);
    }
    has_place
}

/// The same request with the first check replaced by a result, and no dice.
pub fn with_result(request: &Request, found: &MoveInfo, grade: &str) -> Request {
    let given = found.inputs.iter().find(|input| input.name == GRADE);
    let replaced = given.iter().flat_map(|input| input.instead_of.iter().chain([&input.name]));
    let replaced: Vec<_> = replaced.collect();
    let mut request = Request { dice: None, ..request.clone() };
    request.inputs.0.retain(|(name, _)| !replaced.iter().any(|it| same(name, it)));
    request.input(GRADE, grade)
}
