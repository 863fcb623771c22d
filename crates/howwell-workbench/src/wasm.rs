//! What the static site's worker calls.

use std::sync::Arc;

use howwell::{Engine, Error, Progress};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Hears the share of the work that is done, if that is known, and gives any reason to stop.
    #[wasm_bindgen(js_name = watchWork)]
    fn watch_work(share: Option<f64>) -> Option<String>;
}

/// An engine, which remembers the rules that it has compiled.
#[wasm_bindgen]
pub struct Workbench(Engine);

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new(entropy: &[u8]) -> Result<Self, JsError> {
        let watch = |progress: Progress| {
            let share = progress.done.map(|(done, all)| done as f64 / all as f64);
            watch_work(share).map_or(Ok(()), |reason| Err(Error::limit(reason)))
        };
        let mut engine = Engine::from_entropy(entropy.try_into()?);
        engine.budget.watch = Some(Arc::new(watch));
        Ok(Self(engine))
    }

    /// Answers an [`Ask`](crate::Ask) in JSON.
    pub fn respond(&mut self, json: &str) -> Result<String, JsError> {
        Ok(crate::respond(&mut self.0, &serde_json::from_str(json)?))
    }
}
