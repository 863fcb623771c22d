//! Why a command stopped, and the exit status that says so.

use std::io::{self, Write};
use std::process::ExitCode;

use howwell::Error;
use howwell_view::{Describe, Format};

use crate::budget;
use crate::output::{self, Output};

const ERROR: u8 = 2;

pub enum Failure {
    /// The question has no answer.
    Question(Error),
    /// Standard input or output failed.
    Stream(io::Error),
}

impl Failure {
    /// Tells the user, unless the reader of a pipe has only had enough.
    pub fn report(self, output: Output) -> ExitCode {
        let error = match self {
            Self::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Stream(error) => Error::input(format!("could not read or write: {error}")),
            Self::Question(error) => budget::with_advice(error),
        };
        if output.is_json() {
            let mut line = Vec::new();
            output::error_line(&mut line, &error);
            // The message below says the same, and the status stands.
            let _ = output::bytes(&line);
        }
        warn(&error);
        ExitCode::from(ERROR)
    }
}

/// Shows an error on standard error. If that is closed, there is nobody left to tell.
pub fn warn(error: &Error) {
    let _ = anstream::stderr().write_all(error.describe().render(Format::Styled).as_bytes());
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Question(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stream(error)
    }
}
