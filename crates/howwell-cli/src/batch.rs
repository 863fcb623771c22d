//! `batch`: a JSON request a line in, a JSON answer a line out.

use std::io::{self, BufRead, BufReader, Read, Write};

use howwell::{Engine, Error, Request, limits};

use crate::{budget, output};

/// Bytes read, or written, at a time.
const BUFFER: usize = 64 << 10;

/// Answers every line but the blank ones, and never waits for input with an answer unsent.
pub fn run(engine: &mut Engine, input: impl Read, mut output: impl Write) -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER, input);
    let (mut line, mut answers) = (Vec::new(), Vec::new());
    loop {
        if answers.len() >= BUFFER || !input.buffer().contains(&b'\n') {
            output.write_all(&answers)?;
            output.flush()?;
            answers.clear();
        }
        line.clear();
        if input.by_ref().take(limits::REQUEST as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let request = if line.len() > limits::REQUEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(Error::limit(format!("a request may have at most {} bytes", limits::REQUEST)))
        } else {
            match line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii_end() {
                [] => continue,
                json => read(json),
            }
        };
        budget::restart_clock();
        match request.and_then(|request| engine.answer(&request)) {
            Ok(answer) => output::json_line(&mut answers, &answer),
            Err(error) => output::error_line(&mut answers, &error),
        }
    }
}

fn read(json: &[u8]) -> howwell::Result<Request> {
    let json = str::from_utf8(json).map_err(|_| Error::input("the line is not UTF-8 text"))?;
    serde_json::from_str(json).map_err(|error| {
        Error::input(format!("the line is not a request: {error}"))
            .hint(r#"write one to a line, such as {"verb": "roll", "move": "3d6"}"#)
    })
}
