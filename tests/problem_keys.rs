//! The keys of `problem.toml`, and the advice for each wrong value.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

/// What `gen` says of a problem file with this line. It is empty where the file opens.
fn complaint(line: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let constraints =
        if line.starts_with("constraints") { "" } else { "constraints = ['1 <= n <= 3']" };
    fs::write(folder.path().join("problem.toml"), format!("input = 'n'\n{constraints}\n{line}"))
        .unwrap();
    let output = cargo_bin_cmd!("counterplay").arg("gen").arg(folder.path()).output().unwrap();
    if output.status.success() { String::new() } else { String::from_utf8(output.stderr).unwrap() }
}

#[test]
fn a_tolerance_may_be_written_with_or_without_quotes() {
    for line in ["tolerance = 1e-6", "tolerance = '1e-6'", "tolerance = 0"] {
        assert_eq!(complaint(line), "");
    }
}

#[test]
fn a_wrong_key_or_value_gets_a_caret_and_the_likely_fix() {
    for (line, words) in [
        ("time_limit = 2", "it goes in quotes"),
        ("memory_limit = '256'", "such as 256MB"),
        ("tolerance = 1e6", "write 1e-6, not 1e6"),
        ("compare = 'Exact'", "`ignore-case`"),
        ("style = 1", "expected a string in quotes"),
        ("checker = ['a.py']", "expected a string in quotes"),
        ("constraints = '1 <= n'", "write ['1 <= n']"),
        ("winners = ['A']", "two or three words"),
        ("refrence = 'a.py'", "did you mean `reference`?"),
        ("author = 'me'", "the keys are time_limit, memory_limit"),
        ("trusted = “a.py”", "use straight quotes"),
    ] {
        let complaint = complaint(line);
        assert!(complaint.contains(words) && complaint.contains('^'), "{complaint}");
    }
}
