//! What users have stored keeps opening, and means what it meant.
//!
//! Each folder in `samples/` holds files as a release read and wrote them, and in
//! `results.jsonl` what that release's binary gave for them. They are frozen: when a test here
//! fails, mend the code. A new release adds samples of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

/// One line of `results.jsonl`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recorded {
    /// What the command is there to show.
    shows: String,
    command: String,
    #[serde(default)]
    stdin: String,
    status: i32,
    /// Values of the `--json` report, by their JSON pointers.
    report: BTreeMap<String, Value>,
}

/// Every file under `folder`, by its path from there.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            let inner = files(&entry.path());
            found.extend(inner.into_iter().map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

fn check(folder: &Path, recorded: &Recorded) {
    let output = Command::new(env!("CARGO_BIN_EXE_counterplay"))
        .current_dir(folder)
        .env("COUNTERPLAY_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("released"))
        .args(shlex::split(&recorded.command).unwrap())
        .arg("--json")
        .write_stdin(recorded.stdin.as_str())
        .output()
        .unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let context = format!("{}: `{}` gave {stdout}", recorded.shows, recorded.command);
    assert_eq!(output.status.code(), Some(recorded.status), "{context}");
    let report: Value = serde_json::from_str(&stdout).expect(&context);
    assert!(!recorded.report.is_empty(), "{context}");
    for (pointer, value) in &recorded.report {
        assert_eq!(report.pointer(pointer), Some(value), "{pointer} of {context}");
    }
}

/// Runs the sample's commands in a copy of it, which they have to leave as it was.
fn gives_the_recorded_results(sample: &str, commands: usize) {
    let frozen =
        files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/samples").join(sample));
    let copy = TempDir::new().unwrap();
    for (path, bytes) in &frozen {
        let path = copy.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let results = str::from_utf8(&frozen[Path::new("results.jsonl")]).unwrap();
    assert_eq!(results.lines().count(), commands);
    for line in results.lines() {
        check(copy.path(), &serde_json::from_str(line).expect(line));
    }
    let after = files(copy.path());
    assert!(after == frozen, "the files changed, and are now {:?}", after.keys());
}

#[test]
fn a_released_corpus_opens_whole() {
    gives_the_recorded_results("corpus", 11);
}

#[test]
fn every_key_of_a_released_problem_file_keeps_its_meaning() {
    gives_the_recorded_results("problem-keys", 17);
}

#[test]
fn every_construct_of_the_released_input_language_accepts_and_refuses_the_same() {
    gives_the_recorded_results("input-language", 56);
}

#[test]
#[cfg(feature = "rules")]
fn every_hook_of_released_rules_gives_the_same_answers() {
    gives_the_recorded_results("rules", 14);
}

#[test]
fn every_key_of_a_released_config_file_keeps_its_meaning() {
    gives_the_recorded_results("config", 7);
}

#[test]
#[cfg(feature = "rules")]
fn the_keys_constructs_and_hooks_of_the_second_release_keep_their_meaning() {
    gives_the_recorded_results("second-release", 9);
}
