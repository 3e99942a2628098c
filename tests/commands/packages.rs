//! `replay` on a Kattis package.

use serde_json::json;

use super::{Folder, has_warning};

/// Print a third of the input.
fn thirds(config: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p/problem.yaml", config);
    folder.write("p/data/sample/1.in", "3\n").write("p/data/sample/1.ans", "Is 1.0\n");
    folder.write("p/data/secret/a/1.in", "1\n").write("p/data/secret/a/1.ans", "Is 0.33333\n");
    folder.write("p/submissions/accepted/right.py", "print('IS', int(input()) / 3)");
    folder.write("p/submissions/wrong_answer/whole/main.py", "print('is', int(input()) // 3)");
    folder
}

#[test]
fn each_submission_is_held_to_its_folder_under_the_packages_flags_and_limits() {
    let folder =
        thirds("\u{feff}validator_flags: float_tolerance 1e-4\r\nlimits:\r\n  time_limit: 0.5\r\n");
    folder.write("p/submissions/time_limit_exceeded/loop.py", "while True: pass");
    folder.write("p/submissions/accepted/other.xyz", "");
    let report = folder.json(0, "replay p");
    let subjects = report["subjects"].as_array().unwrap();
    let statuses: Vec<_> = subjects.iter().map(|subject| &subject["status"]).collect();
    assert_eq!(statuses, ["error", "passed", "passed", "passed"]);
    assert_eq!(
        (&report["time_limit"], &subjects[3]["finding"]["case"]),
        (&json!(0.5), &json!("secret/a/1"))
    );

    folder.write("p/data/secret/testdata.yaml", "output_validator_flags: case_sensitive");
    assert_eq!(folder.finding("replay p")["reason"], "expected `Is`, got `IS`");
    folder.write("mine.py", "print('Is', int(input()) / 3)");
    assert_eq!(folder.json(0, "replay p mine.py")["subjects"][0]["name"], "mine.py");
}

#[test]
fn the_packages_validators_get_their_flags() {
    let folder = thirds("validation: custom\nvalidator_flags: '0.1'");
    let check = "import sys\nanswer = float(open(sys.argv[2]).read().split()[1])\n\
                 sys.exit(42 if abs(float(input().split()[1]) - answer) < float(sys.argv[4]) else 43)";
    folder.write("p/output_validators/near/check.py", check);
    folder.write(
        "p/input_validators/v.py",
        "import sys\nsys.exit(43 if input() in sys.argv else 42)",
    );
    folder.write("p/input_validators/v.ctd", "INT(1, 3) NEWLINE");
    assert!(has_warning(&folder.json(0, "replay p"), "v.ctd was not run"));
    folder.write("p/data/secret/a/testdata.yaml", "input_validator_flags: '1'");
    folder.refuses(2, "replay p", &["v.py rejects p/data/secret/a/1.in"]);
}

#[test]
fn a_package_that_cannot_be_read_or_judged_says_why() {
    thirds("limits: [").refuses(2, "replay p", &["p/problem.yaml"]);
    thirds("limits:\n  memory: lots").refuses(2, "replay p", &["positive number for memory"]);
    thirds("type: multi-pass").refuses(2, "replay p", &["multi-pass"]);
    thirds("name: x").refuses(2, "replay p typo.py", &["typo.py"]);
    thirds("name: x").refuses(2, "replay p --tolerance 0.1", &["leave out --tolerance"]);
}
