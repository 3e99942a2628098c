//! What the differential targets share.

use std::cell::RefCell;
use std::collections::HashMap;

use counterplay::internal::task::{Differential, Fuzzed};

struct Target {
    differential: Differential,
    runs: u64,
    compared: u64,
}

thread_local! {
    static TARGETS: RefCell<HashMap<&'static str, Target>> = RefCell::default();
}

/// Holds a built-in's fast solver to its reference, on the input that the bytes stand for.
pub fn differential(problem: &'static str, bytes: &[u8]) {
    TARGETS.with_borrow_mut(|targets| {
        let target = targets.entry(problem).or_insert_with(|| {
            let differential = Differential::new(problem, "fast").expect("a built-in");
            Target { differential, runs: 0, compared: 0 }
        });
        match target.differential.check(bytes).expect("a sound reference") {
            Fuzzed::Compared => target.compared += 1,
            Fuzzed::BeyondReference => {}
            Fuzzed::Failed { reason, input } => panic!(
                "{problem}: {reason}\n{input}\nTo shrink it and keep it, with the crash file named \
                 below:\n  cargo run --release -- shrink {problem} --artifact FILE"
            ),
        }
        // A target whose inputs never reach the reference would pass for ever.
        target.runs += 1;
        if target.runs >= 1024 && target.runs.is_power_of_two() {
            eprintln!(
                "{problem}: {} of {} inputs reached the reference",
                target.compared, target.runs
            );
        }
    });
}
