//! Answers as each format shows them. What the built-in rulebooks print is in the docs' examples.

mod answers;
mod charts;
mod escaping;
mod tools;
mod words;

use howwell::Engine;
use howwell_view::{Describe, Document};

/// The engine's answer to a request.
fn asked(request: serde_json::Value) -> Document {
    let request = serde_json::from_value(request).unwrap();
    Engine::new().unwrap().answer(&request).unwrap().describe()
}

#[track_caller]
fn assert_close(found: &[f64], wanted: &[f64]) {
    let close = found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(close && found.len() == wanted.len(), "{found:?} is not {wanted:?}");
}
