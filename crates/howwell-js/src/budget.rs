//! The clock behind the engine's budget.

use std::sync::{Arc, OnceLock};

use howwell::{Budget, Error};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// A budget for one question. Its clock starts when first looked at, which a quick answer never does.
pub fn of(seconds: f64, bytes: Option<f64>) -> Budget {
    let started = OnceLock::new();
    let watch = move |_| {
        let now = milliseconds();
        if now - started.get_or_init(|| now) <= seconds * 1000.0 {
            return Ok(());
        }
        Err(Error::limit(format!("there was no answer within the time limit of {seconds} s"))
            .hint("allow more `seconds`, or estimate the odds with a roll of many `times`"))
    };
    let memory = bytes.map_or(Budget::default().memory, |bytes| bytes as usize);
    Budget { memory, steps: u64::MAX, watch: Some(Arc::new(watch)) }
}
