//! howwell's answers as people read them. Nothing here does I/O.
//!
//! An answer is [described](Describe) once, as a [`Document`], which each [`Format`] then renders.
//! It also holds the [charts](chart) that fit the answer. Phrases and figures come from [`words`].
//!
//! ```
//! use howwell::Error;
//! use howwell_view::{Describe, Format};
//!
//! let error = Error::input("there is no input `scor`").hint("did you mean `score`?");
//! assert_eq!(
//!     error.describe().render(Format::Plain),
//!     "error: there is no input `scor`\nhint: did you mean `score`?\n"
//! );
//! ```

pub mod chart;
pub mod chat;
mod describe;
pub mod document;
mod render;
pub mod words;

pub use chart::Chart;
pub use describe::{Describe, SweepTable};
pub use document::Document;
pub use render::{Format, STYLESHEET};
