//! Graded task resolution for tabletop role-playing games: one roll says not just whether, but how
//! well. A game's rule is one short file, and from it come the roll, the exact odds and the tables.
//!
//! # Rolling a check, and asking its odds
//!
//! ```
//! use howwell::{Dice, Rulebook};
//!
//! let foresight = Rulebook::built_in("foresight")?;
//! let check = foresight.prepare("check", [("score", 17), ("ef", 4)])?;
//!
//! let outcome = check.roll(&mut Dice::new()?)?;
//! println!("{:?} is a {:?}", outcome.faces, outcome.grade());
//!
//! assert_eq!(check.read(&[23])?.grade(), Some("QR3"));
//! assert_eq!(check.exact_odds()?.chance("grade", "QR1"), 0.06);
//! # Ok::<(), howwell::Error>(())
//! ```
//!
//! # A house rule
//!
//! ```
//! let rules = "extends foresight \n let good = 1/3";
//! let check = howwell::Rulebook::parse("kinder", rules)?.prepare("check", [("sc", 60)])?;
//! assert_eq!(check.read(&[20])?.grade(), Some("QR2"));
//! # Ok::<(), howwell::Error>(())
//! ```
//!
//! # Errors say whose mistake it was
//!
//! ```
//! let error = howwell::Rulebook::built_in("foresight")?.prepare("check", [("scor", 17)]).unwrap_err();
//! assert_eq!(error.kind, howwell::ErrorKind::Input);
//! assert_eq!(error.hint.as_deref(), Some("did you mean `score`?"));
//! # Ok::<(), howwell::Error>(())
//! ```
//!
//! [`Engine`] answers the same [`Request`]s as the command line, HTTP and JavaScript: with stakes,
//! hidden results, the GM's calls, sweeps and the story of each roll.
//!
//! The crate reads no files and has no clock or global state. The caller supplies [`Sources`] and a
//! [`Budget`], and no input makes it panic.

mod amount;
mod analysis;
pub mod answer;
mod check;
#[cfg(feature = "command")]
pub mod command;
mod compile;
mod cycles;
mod engine;
mod error;
mod fields;
pub mod limits;
mod machine;
mod number;
mod program;
mod question;
mod request;
mod roll;
mod rulebook;
#[cfg(feature = "schema")]
pub mod schema;
mod solve;
mod sources;
mod syntax;
pub mod typed;
mod value;

pub use amount::Amount;
pub use answer::Answer;
pub use check::{Check, Outcome};
pub use engine::Engine;
pub use error::{Error, ErrorKind, Needs, Place, Resource, Result};
pub use fields::Fields;
pub use limits::{Budget, Progress};
pub use number::Number;
pub use question::{PointSolver, Sweep};
pub use request::{Audience, Request, Side, Verb};
pub use roll::Dice;
pub use rulebook::Rulebook;
pub use sources::{STARTER, Source, Sources};
pub use value::{Name, Value};
