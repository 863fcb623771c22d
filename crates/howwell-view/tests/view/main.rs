//! Answers as each format shows them. What the built-in rulebooks print is in the docs' examples.

mod answers;
mod escaping;
mod words;
