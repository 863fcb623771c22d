use howwell::Rulebook;

/// A built-in rulebook, or the faulty copy of it that `tests/mutate.py` wants caught.
pub fn built_in(name: &str) -> Rulebook {
    match std::env::var(format!("MUTANT_{name}")) {
        Ok(text) => Rulebook::parse(name, &text).unwrap(),
        Err(_) => Rulebook::built_in(name).unwrap(),
    }
}
