//! The server as its callers see it, over loopback.

mod access;
mod client;
mod forms;
mod log;
mod secrets;
mod stateless;
mod stored;
mod tasks;
