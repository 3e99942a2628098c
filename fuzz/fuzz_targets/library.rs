//! A user's own target, on the public API alone.

#![no_main]

#[path = "../../examples/library/nim.rs"]
mod nim;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    nim::check().unwrap().run_bytes(bytes).unwrap();
});
