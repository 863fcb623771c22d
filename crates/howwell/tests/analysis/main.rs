//! The designer's tools, against values worked out from the games' rules.

mod compare;
mod lint;
mod planted;
mod search;
mod table;

use howwell::{Answer, Engine, Error, Request};
use serde_json::Value as Json;

/// Answers a request written as JSON, as `batch` would.
fn ask(request: Json) -> Result<Answer, Error> {
    let request: Request = serde_json::from_value(request).unwrap();
    Engine::from_entropy([0; 32]).answer(&request)
}

#[track_caller]
fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-10, "{got} is not {expected}");
}

/// The message and hint of a request that must be refused.
#[track_caller]
fn refusal(request: Json) -> String {
    ask(request).unwrap_err().to_string()
}
