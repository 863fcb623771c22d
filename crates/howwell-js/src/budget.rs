//! The clock behind the engine's budget.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use howwell::{Budget, Error, Resource};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

thread_local! {
    /// When this answer first asked the time. Quick answers never do.
    static STARTED: Cell<Option<f64>> = const { Cell::new(None) };
}

/// Gives the next answer the whole time limit.
pub fn restart_clock() {
    STARTED.set(None);
}

pub fn of(seconds: f64, bytes: usize) -> Budget {
    let watch = move |_| {
        let now = milliseconds();
        let started = STARTED.get().unwrap_or(now);
        STARTED.set(Some(started));
        if now - started <= seconds * 1000.0 {
            return Ok(());
        }
        Err(Error::over_budget(Resource::Time, format_args!("{seconds} s")))
    };
    let steps = Duration::try_from_secs_f64(seconds).map_or(u64::MAX, Budget::steps_in);
    Budget { memory: bytes, steps, watch: Some(Arc::new(watch)) }
}
