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
    let checker = Checker::new(program(&format!("judge.py {mode}")), style);
    decision(|start| checker.check(&mut runner(), b"1", b"1", b"1", start))
}

fn validated(mode: &str, style: Style, input: &str) -> String {
    let validator = Validator::new(program(&format!("judge.py {mode}")), style);
    decision(|start| validator.check(&mut runner(), input.as_bytes(), start))
}

#[test]
fn a_checker_gets_the_files_of_its_convention() {
    let mut runner = runner();
    for (mode, style) in [("testlib", Testlib), ("kattis", Kattis)] {
        let checker = Checker::new(program(&format!("judge.py {mode}")), style);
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
    let validator = Validator::new(program("modes.cpp segv"), Testlib);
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

/// Each reads a mode: 1 fails an assertion, 2 prints the word and then crashes, 3 rejects with
/// words that a runtime might use, and 4 fails an assertion that has a message of its own.
const VALIDATORS: [(&str, &str); 5] = [
    (
        "v.py",
        "import sys\nmode = int(input())\nassert mode != 1\nassert mode != 4, 'mine\\n' * 50\n\
         if mode == 2: print('AssertionError', file=sys.stderr); {}['Assertion']\n\
         if mode == 3: sys.exit('Traceback (most recent call last): Exception in thread')",
    ),
    (
        "v.c",
        r#"#include <assert.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) { int mode = getchar() - '0'; assert(mode != 1); assert(mode != 4 && "mine");
            if (mode == 2) { fputs("Assertion next\n", stderr); abort(); }
            if (mode == 3) { fputs("Traceback (most recent call last)\n", stderr); return 1; } }"#,
    ),
    (
        "V.java",
        r#"class V {
            static void deep(int n) { if (n > 0) deep(n - 1); throw new Error("no AssertionError"); }
            public static void main(String[] a) throws Exception { int mode = System.in.read() - '0';
                assert mode != 1; assert mode != 4 : "mine";
                if (mode == 2) deep(2000);
                if (mode == 3) { System.err.println("Exception in thread 2"); System.exit(1); } } }"#,
    ),
    (
        "v.js",
        "const assert = require('assert'), mode = +require('fs').readFileSync(0, 'utf8');
        assert(mode != 1); assert(mode != 4, 'mine');
        if (mode == 2) { console.error('AssertionError [ERR_ASSERTION]'); null.assertion; }
        if (mode == 3) { console.error('Node.js v1\\nis not a number'); process.exit(1); }",
    ),
    (
        "v.rs",
        r#"fn main() { let mode = std::io::read_to_string(std::io::stdin()).unwrap();
            assert_ne!(mode, "1"); assert!(mode != "4", "mine");
            if mode == "2" { eprintln!("assertion failed: "); mode.parse::<bool>().unwrap(); }
            if mode == "3" { eprintln!("panicked at"); std::process::exit(1); } }"#,
    ),
];

#[test]
fn a_failed_assertion_is_known_by_the_runtimes_own_report_and_by_no_other_words() {
    let project = Project::new(&VALIDATORS);
    let mut runner = runner();
    for (name, _) in VALIDATORS {
        let validator = Validator::new(project.build(name).unwrap(), Testlib);
        let mut check = |mode: &str| validator.check(&mut runner, mode.as_bytes(), Start::Fork);
        assert_eq!(check("0"), Ok(None), "{name}");
        assert!(check("1").unwrap().unwrap().to_lowercase().contains("assertion"), "{name}");
        assert!(check("2").is_err(), "{name}");
        assert!(check("3").unwrap().is_some(), "{name}");
        assert!(check("4").unwrap().unwrap().contains("mine"), "{name}");
    }
}

#[test]
fn a_rust_checker_rejects_by_assertion_and_not_by_any_panic() {
    let source = r#"fn main() { let path = std::env::args().nth(2).unwrap();
        let output = std::fs::read_to_string(path).unwrap();
        assert!(output != "1", "one"); panic!("two"); }"#;
    let project = Project::new(&[("check.rs", source)]);
    let checker = Checker::new(project.build("check.rs").unwrap(), Testlib);
    let check = |output: &[u8]| checker.check(&mut runner(), b"", output, b"", Start::Fork);
    assert!(check(b"1").unwrap().unwrap().contains("one"));
    assert!(check(b"2").unwrap_err().to_string().contains("two"));
}

#[test]
fn java_has_assertions_for_a_checker_and_none_for_a_solution() {
    let source = "class A { static void deep(int n) { if (n > 0) deep(n - 1); assert false : 77; }
        public static void main(String[] a) { deep(2000); } }";
    let project = Project::new(&[("A.java", source)]);
    let program = project.build("A.java").unwrap();
    let checker = Checker::new(program.clone(), Testlib);
    let message = checker.check(&mut runner(), b"", b"", b"", Start::Cold).unwrap().unwrap();
    assert!(message.contains("java.lang.AssertionError: 77\n\tat A.deep"), "{message}");
    assert_eq!(runner().run(&program, &request("", ROOMY, Start::Cold)).unwrap().fault, None);
}

#[test]
fn a_checker_whose_thread_crashes_is_broken() {
    let source = "import threading\nthreading.Thread(target=lambda: {}[1]).start()";
    let project = Project::new(&[("check.py", source)]);
    let checker = Checker::new(project.build("check.py").unwrap(), Testlib);
    let error = checker.check(&mut runner(), b"", b"", b"", Start::Fork).unwrap_err().to_string();
    assert!(error.contains("uncaught exception in a thread") && error.ends_with("\nKeyError: 1"));
}

#[test]
fn partial_credit_from_testlib_is_a_rejection_whatever_its_status() {
    let checked = |said: &str, status: u8| {
        let program = program(&format!("sh -c 'echo \"{said}\" >&2; exit {status}'"));
        let checker = Checker::new(program, Testlib);
        decision(|start| checker.check(&mut runner(), b"", b"", b"", start))
    };
    for (credit, status) in [(0, 0), (3, 3), (42, 42), (0, 50), (256, 0)] {
        let said = format!("partially correct ({credit}) so so");
        assert_eq!(checked(&said, status), format!("rejected: {said}"));
    }
    assert_eq!(checked("ok not partially correct (0)", 0), "accepted");
    assert_eq!(checked("points 0.5", 7), "rejected: points 0.5");
}
