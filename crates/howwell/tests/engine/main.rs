//! The engine, through its public interface.

mod chains;
#[path = "../common/mod.rs"]
mod common;
mod counts;
mod diagnostics;
mod dice;
mod foresight;
mod generated;
mod icore;
mod language;
mod limits;
mod requests;
mod support;
