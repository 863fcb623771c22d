//! Any JSON is refused or answered, and the answer can be written.
#![no_main]

use std::cell::RefCell;

thread_local! {
    static ENGINE: RefCell<howwell::Engine> = RefCell::new(howwell_fuzz::engine());
}

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    if let Ok(request) = serde_json::from_slice(json) {
        let answer = ENGINE.with_borrow_mut(|engine| engine.answer(&request));
        serde_json::to_vec(&answer).expect("every answer is JSON");
    }
});
