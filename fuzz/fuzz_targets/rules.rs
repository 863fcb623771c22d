//! Any rule text is refused or compiled, and whatever compiles can be listed, tested, rolled and solved.
#![no_main]

use howwell::{Request, Verb};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut engine = howwell_fuzz::engine();
    for (verb, exact) in [
        (Verb::List, false),
        (Verb::Test, false),
        (Verb::Roll, false),
        (Verb::Odds, false),
        (Verb::Odds, true),
    ] {
        let request = Request { verb, exact, source: Some(text.into()), ..Request::default() };
        if engine.answer(&request).is_err() && verb == Verb::List {
            return;
        }
    }
});
