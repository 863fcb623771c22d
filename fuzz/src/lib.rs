//! What the fuzz targets share.

use howwell::{Budget, Engine};

/// An engine whose budget is small enough for thousands of questions a second.
pub fn engine() -> Engine {
    let mut engine = Engine::from_entropy([0; 32]);
    engine.budget = Budget { memory: 16 << 20, steps: 200_000, watch: None };
    engine
}
