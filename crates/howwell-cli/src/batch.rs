//! `batch`: a question a line in, a JSON answer a line out.

use std::io::{self, BufRead, BufReader, Read};

use howwell::{Engine, Error, Request, Result, command, limits};
use howwell_view::chat::Reply;

use crate::{budget, output};

/// Bytes read, or written, at a time.
const BUFFER: usize = 64 << 10;

/// Answers each JSON request, and passes over blank lines.
pub fn requests(mut engine: Engine) -> io::Result<()> {
    converse(|line, answers| {
        if line == Ok("") {
            return;
        }
        match line.and_then(request).and_then(|request| engine.answer(&request)) {
            Ok(answer) => output::json_line(answers, &answer),
            Err(error) => output::error_line(answers, &error),
        }
    })
}

/// Replies to each one-line command, even an empty one, since a bot waits for the reply.
pub fn chat(mut engine: Engine) -> io::Result<()> {
    converse(|line, answers| {
        let answer = line.and_then(command::parse).and_then(|request| engine.answer(&request));
        output::json_line(answers, &Reply::from(answer));
    })
}

/// Has each line of standard input answered, and never waits for input with an answer unsent.
fn converse(mut answer: impl FnMut(Result<&str>, &mut Vec<u8>)) -> io::Result<()> {
    let mut input = BufReader::with_capacity(BUFFER, io::stdin().lock());
    let (mut line, mut answers) = (Vec::new(), Vec::new());
    loop {
        if answers.len() >= BUFFER || !input.buffer().contains(&b'\n') {
            output::bytes(&answers)?;
            answers.clear();
        }
        line.clear();
        if input.by_ref().take(limits::REQUEST as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if line.pop_if(|last| *last == b'\n').is_none() && line.len() > limits::REQUEST {
            input.skip_until(b'\n')?;
        }
        budget::restart_clock();
        answer(text(&line), &mut answers);
    }
}

fn text(line: &[u8]) -> Result<&str> {
    limits::allow_request(line.len())?;
    let text = str::from_utf8(line).map_err(|_| Error::input("the line is not UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').trim_ascii_end())
}

fn request(json: &str) -> Result<Request> {
    serde_json::from_str(json).map_err(|error| {
        Error::input(format!("the line is not a request: {error}"))
            .hint(r#"write one to a line, such as {"verb": "roll", "move": "3d6"}, or use --chat"#)
    })
}
