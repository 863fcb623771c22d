//! The parts that howwell's pages are made of. Nothing here does I/O or names a game.
//!
//! A [`Form`] comes from a move's inputs, and what is typed into it comes back as [`Filled`], which
//! makes a request. [`preview`] shows the odds as the form changes, and [`result`] shows the roll,
//! under which go its [`follow_ups`]. No part has an inline style or script: a page loads
//! [`STYLES`] and [`SCRIPT`], and so works under a strict content security policy.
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
mod filled;
mod form;
mod grades;
mod moves;
mod preview;

pub use card::{inputs, problem, readings, result, story};
pub use filled::Filled;
pub use form::{Fixed, Form, named};
pub use grades::tone;
pub use moves::{FollowUp, GRADE, follow_ups, gives_grade, is_attempt, usual_move};
pub use preview::preview;

/// The stylesheets that every page needs, in order.
pub const STYLES: [&str; 3] = [
    howwell_view::STYLESHEET,
    include_str!("../assets/base.css"),
    include_str!("../assets/parts.css"),
];

/// An ES module that works a [`Form`]'s steppers and exclusive inputs, and reads it for [`Filled`].
pub const SCRIPT: &str = include_str!("../assets/form.js");

/// The product's mark, as SVG.
pub const ICON: &str = include_str!("../assets/icon.svg");
