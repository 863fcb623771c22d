//! Any file is refused or read, and a rulebook made of it compiles.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(sheet) = howwell_sheet::Sheet::from_bytes(bytes, None) else { return };
    let _ = howwell::Rulebook::parse("table", &format!("table t\n{}", sheet.table()));
    if let Ok(text) = sheet.rulebook("Untitled") {
        howwell::Rulebook::parse("sheet", &text).expect("an imported rulebook works");
    }
});
