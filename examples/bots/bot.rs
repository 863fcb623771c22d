//! A dice bot for any rulebook. Type a message such as: !foresight score=17 ef=4

use std::time::Duration;

use howwell::{Budget, Engine, command};
use howwell_view::chat::Reply;

fn main() -> howwell::Result<()> {
    let mut engine = Engine::new()?;
    engine.budget.steps = Budget::steps_in(Duration::from_secs(2));
    for message in std::io::stdin().lines().map_while(Result::ok) {
        let Some(line) = message.strip_prefix('!') else { continue };
        let reply = Reply::from(command::parse(line).and_then(|request| engine.answer(&request)));
        println!("{}", reply.text);
        if reply.gm_text != reply.text {
            eprintln!("{}", reply.gm_text); // A hidden roll: whisper the truth to the GM.
        }
    }
    Ok(())
}
