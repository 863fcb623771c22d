//! The shelf of games, each held against a plain statement of its rule that shares no code with it.

#[path = "../common/mod.rs"]
mod common;
mod defaults;
mod examples;
mod percentile;
mod pools;
mod referee;
mod totals;
