//! The parts that howwell's pages are made of. Nothing here does I/O or names a game.
//!
//! A [`Form`] comes from a move's inputs, and what is typed into it comes back as [`Filled`], which
//! makes a request. [`preview`] shows the odds as the form changes, and [`result`] shows the roll,
//! under which go its [`follow_ups`]. No part has an inline style or script: a page loads
//! its [`files`], and so works under a strict content security policy.
//!
//! ```
//! use howwell::answer::{InputInfo, MoveInfo};
//! use howwell::{Value, Verb};
//! use howwell_web::Filled;
//!
//! let modifier = InputInfo { name: "mod".into(), repeatable: true, ..InputInfo::default() };
//! let check = MoveInfo { name: "check".into(), inputs: vec![modifier], ..MoveInfo::default() };
//! let filled = Filled::from_iter([("move", "check"), ("in.mod", "-2 +1"), ("stake", "time")]);
//!
//! let request = filled.request(Verb::Roll, Some(&check));
//! assert_eq!(request.inputs.get("mod"), Some(&Value::from(vec!["-2", "+1"])));
//! assert_eq!(request.stake.as_deref(), Some("time"));
//! ```

mod card;
mod field;
mod files;
mod filled;
mod form;
mod grades;
mod moves;
mod preview;
mod wording;

pub use card::{calls, follow_ups, readings, result, story};
pub use files::{File, files};
pub use filled::{Filled, Party};
pub use form::{Fixed, Form, choices};
pub use moves::{GRADE, fullest_first, gives_grade, grade_of, is_attempt, is_dice, usual_move};
pub use preview::preview;
pub use wording::{named, problem};
