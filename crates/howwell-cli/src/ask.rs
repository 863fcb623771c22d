//! `--dice ask`: real dice, asked for one at a time as the rule needs them.

use std::io::{self, Write};

use howwell::{Answer, Engine, ErrorKind, Request, command};

use crate::budget;
use crate::failure::{self, Failure};

/// Rolls with the faces so far, and asks for more each time that they run out.
pub fn roll(engine: &mut Engine, mut request: Request) -> Result<Answer, Failure> {
    // How many faces the engine has taken, while those typed since are still in doubt.
    let mut taken = None;
    loop {
        budget::restart_clock();
        let error = match engine.answer(&request) {
            Ok(answer) => return Ok(answer),
            Err(error) => error,
        };
        let faces = request.dice.get_or_insert_default();
        match (error.needs, taken.take()) {
            (Some(die), _) => {
                write!(io::stderr(), "Roll a d{}: ", die.sides)?;
                let mut typed = String::new();
                if io::stdin().read_line(&mut typed)? == 0 {
                    writeln!(io::stderr())?;
                    return Err(error.into());
                }
                taken = Some(faces.len());
                faces.extend(command::faces(&typed));
            }
            (None, Some(taken)) if error.kind == ErrorKind::Input => {
                failure::warn(&error);
                faces.truncate(taken);
            }
            (None, _) => return Err(error.into()),
        }
    }
}
