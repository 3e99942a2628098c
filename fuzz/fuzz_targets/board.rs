#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    counterplay_fuzz::differential("board", bytes);
    counterplay_fuzz::differential("board-normal", bytes);
});
