//! Graded task resolution for tabletop role-playing games.
#![allow(dead_code)]

pub mod answer;
#[cfg(feature = "command")]
pub mod command;
mod engine;
mod error;
mod fields;
pub mod limits;
mod number;
mod request;
#[cfg(feature = "schema")]
pub mod schema;
mod typed;
mod value;

pub use answer::Answer;
pub use engine::{Engine, PointSolver, Source, Sources, Sweep};
pub use error::{Error, ErrorKind, Needs, Place, Result};
pub use fields::Fields;
pub use limits::{Budget, Progress};
pub use number::Number;
pub use request::{Audience, Request, Verb};
pub use value::{Name, Value};
