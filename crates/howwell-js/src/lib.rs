//! The WebAssembly inside the npm package: JSON text in, JSON text out.
//!
//! `package/` wraps this as the API that users see. An error is thrown as its JSON text.

mod budget;
mod check;
mod shelf;

use check::Check;
use howwell::{Dice, Error, Request, command, limits};
use howwell_view::chat;
use serde::Serialize;
use shelf::Shelf;
use wasm_bindgen::prelude::*;

/// An [`Error`] on its way to JavaScript.
pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        json(&error).into()
    }
}

/// Answers requests.
#[wasm_bindgen]
pub struct Engine {
    engine: howwell::Engine,
    shelf: Shelf,
    /// The dice that [`Engine::seed`] last started.
    seeded: Dice,
}

#[wasm_bindgen]
impl Engine {
    /// An engine whose dice come from these 32 secret bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(entropy: &[u8]) -> Result<Self, JsError> {
        let (entropy, shelf) = (entropy.try_into()?, Shelf::default());
        let engine = howwell::Engine::from_entropy(entropy).with_sources(shelf.clone());
        Ok(Self { engine, shelf, seeded: Dice::seeded("") })
    }

    /// Sets what the next question may spend.
    pub fn allow(&mut self, seconds: f64, bytes: f64) {
        budget::restart_clock();
        self.engine.budget = budget::of(seconds, bytes as usize);
    }

    /// The answer to a request.
    pub fn answer(&mut self, request: &str) -> Result<String, Thrown> {
        Ok(json(&self.engine.answer(&read(request)?)?))
    }

    /// The answer to a request, with its wording for everyone and for the GM.
    pub fn chat(&mut self, request: &str) -> Result<String, Thrown> {
        let answer = self.engine.answer(&read(request)?)?;
        Ok(json(&chat::Reply::from(Ok(answer))))
    }

    /// The request's move, ready to roll many times with dice from its seed or else from `seed`.
    pub fn prepare(&mut self, request: &str, seed: &str) -> Result<Check, Thrown> {
        Ok(Check::new(&mut self.engine, &read(request)?, seed)?)
    }

    /// Shelves rule text under a name, or with no text takes the name off the shelf.
    pub fn shelve(&mut self, name: &str, text: Option<String>) -> Result<(), Thrown> {
        Ok(self.shelf.set(name, text)?)
    }

    /// Starts the dice that a request with this seed rolls.
    pub fn seed(&mut self, seed: &str) {
        self.seeded = Dice::seeded(seed);
    }

    /// The next face of those dice.
    pub fn face(&mut self, sides: u32) -> u32 {
        self.seeded.roll(sides)
    }
}

/// The request that a one-line command makes.
#[wasm_bindgen]
pub fn parse(line: &str) -> Result<String, Thrown> {
    Ok(json(&command::parse(line)?))
}

/// An error, as a chat message.
#[wasm_bindgen]
pub fn explain(error: &str) -> Result<String, JsError> {
    Ok(chat::error(&serde_json::from_str(error)?))
}

fn read(request: &str) -> howwell::Result<Request> {
    limits::allow_request(request.len())?;
    serde_json::from_str(request).map_err(|error| {
        // The caller gave an object, so a place in its JSON would only puzzle them.
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string();
        Error::input(format!("this is not a request: {}", cause.trim_end_matches(&place)))
            .hint(r#"give an object such as { move: "3d6" }"#)
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers and errors have only text for keys")
}
