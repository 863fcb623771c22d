#![doc = include_str!("../../../docs/building-tools.md")]
#![doc = include_str!("../../../crates/howwell/README.md")]
#![doc = include_str!("../../../crates/howwell-view/README.md")]
