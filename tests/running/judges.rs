//! Checkers and validators.

use counterplay::internal::program::Style::{self, Kattis, Testlib};
use counterplay::internal::program::{Checker, Validator};

use crate::*;

/// What a judge decided on both starts: "accepted", "rejected: …" or "broken: …".
fn decision(mut judge: impl FnMut(Start) -> Result<Option<String>, ProgramError>) -> String {
    let [warm, cold] = STARTS.map(|start| match judge(start) {
        Ok(None) => "accepted".to_owned(),
        Ok(Some(message)) => format!("rejected: {message}"),
        Err(error) => format!("broken: {error}"),
    });
    assert_eq!(warm, cold);
    cold
}

fn checked(mode: &str, style: Style) -> String {
    let checker = Checker { program: program(&format!("judge.py {mode}")), style };
    decision(|start| checker.check(&mut runner(), b"1", b"1", b"1", start))
}

fn validated(mode: &str, style: Style, input: &str) -> String {
    let validator = Validator { program: program(&format!("judge.py {mode}")), style };
    decision(|start| validator.check(&mut runner(), input.as_bytes(), start))
}

#[test]
fn a_checker_gets_the_files_of_its_convention() {
    let mut runner = runner();
    for (mode, style) in [("testlib", Testlib), ("kattis", Kattis)] {
        let checker = Checker { program: program(&format!("judge.py {mode}")), style };
        let mut check = |input: &[u8], output: &[u8]| {
            decision(|start| checker.check(&mut runner, input, output, b"4", start))
        };
        assert_eq!(check(b"100", b"1001"), "rejected: wrong parity for 100");
        assert_eq!(check(b"7", b"2"), "accepted");
        assert_eq!(check(b"8", b"3"), "rejected: wrong parity for 8");
    }
}

#[test]
fn a_checkers_exit_status_means_what_its_convention_says() {
    assert_eq!(checked("exit 2", Testlib), r"rejected: \x1b[2Jthe reason");
    assert_eq!(
        checked("exit 3", Testlib),
        "broken: the checker judge.py exit 3 failed: exit status 3\n\\x1b[2Jthe reason"
    );
    assert!(checked("exit 42", Testlib).contains("pass --style kattis"));
    assert!(checked("exit 0", Kattis).starts_with("broken"));
    assert!(checked("exit 1", Kattis).starts_with("broken"));
}

#[test]
fn a_judge_that_crashes_is_broken_and_has_rejected_nothing() {
    assert!(checked("crash", Testlib).starts_with("broken"));
    assert!(validated("crash", Testlib, "").starts_with("broken"));
    let validator = Validator { program: program("modes.cpp segv"), style: Testlib };
    assert!(decision(|start| validator.check(&mut runner(), b"", start)).starts_with("broken"));
}

#[test]
fn a_validator_rejects_by_status_or_by_assertion() {
    assert_eq!(validated("assert", Testlib, "1"), "accepted");
    let invalid = validated("assert", Testlib, "0");
    assert!(invalid.starts_with("rejected") && invalid.ends_with("n must be positive"));
    assert!(validated("exit 3", Testlib, "").starts_with("rejected"));
    assert!(validated("exit 42", Testlib, "").contains("pass --style kattis"));
    assert_eq!(validated("exit 42", Kattis, ""), "accepted");
    assert!(validated("exit 43", Kattis, "").starts_with("rejected"));
    assert!(validated("exit 0", Kattis, "").starts_with("broken"));
}
