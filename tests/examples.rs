//! Every example's right solution passes, and every wrong one is caught.
#![cfg(feature = "rules")]

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn examples() -> Vec<PathBuf> {
    let mut folders = entries(&root());
    folders.retain(|folder| folder.join("problem.toml").exists());
    assert!(folders.len() >= 10);
    folders
}

/// The exit status and the JSON report.
fn run(command: &str, example: &Path, subject: &Path, flags: &[&str]) -> (i32, Value) {
    let output = Command::new(env!("CARGO_BIN_EXE_counterplay"))
        .env("COUNTERPLAY_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("examples"))
        .args([command, "--json"])
        .args([example, subject])
        .args(flags)
        .output()
        .unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn every_right_solution_passes_its_sample_and_a_search() {
    for example in examples() {
        let fast = entries(&example).into_iter().find(|file| file.file_stem().unwrap() == "fast");
        let fast = fast.unwrap();
        let (status, report) = run("replay", &example, &fast, &[]);
        assert!(status == 0 && report["cases"].as_u64() >= Some(1), "{fast:?}: {report}");
        let flags = ["--seed", "1", "--cases", "1000", "--no-corpus"];
        let (status, report) = run("stress", &example, &fast, &flags);
        assert!(status == 0 && report["cases"].as_u64() >= Some(500), "{fast:?}: {report}");
    }
}

/// How the slip that a wrong solution names in its first line has to show.
struct Symptom {
    flags: &'static [&'static str],
    verdict: &'static str,
    /// One of these is on the program's stderr, if any are listed.
    messages: &'static [&'static str],
}

fn symptom(slip: &str) -> Symptom {
    let wrong_answer = Symptom { flags: &[], verdict: "WA", messages: &[] };
    match slip {
        // Under the problem's own limit: a shorter one might fail the right solution too.
        "Too slow" => Symptom { verdict: "TLE", ..wrong_answer },
        // With no sanitizer, writing past an array may give any verdict at all.
        "Short array" => Symptom {
            flags: &["--sanitize"],
            verdict: "RE",
            messages: &["buffer-overflow", "out of bounds"],
        },
        "No flush" => Symptom { verdict: "TLE", ..wrong_answer },
        "Short stack" => Symptom { flags: &[], verdict: "RE", messages: &["RecursionError"] },
        _ => wrong_answer,
    }
}

#[test]
fn every_wrong_solution_is_caught_for_the_reason_that_it_gives() {
    for example in examples() {
        let solutions = entries(&example.join("wrong"));
        assert!(solutions.len() >= 2, "{example:?}");
        for wrong in solutions {
            let source = fs::read_to_string(&wrong).unwrap();
            let slip = source.split(':').next().unwrap().trim_start_matches(['/', '#', ' ']);
            let Symptom { flags, verdict, messages } = symptom(slip);
            // A TLE does not end the search, so a slow solution runs on every case.
            let cases = if verdict == "TLE" { "16000" } else { "200000" };
            let search = ["--seed", "1", "--cases", cases, "--no-corpus", "--shrink-time", "1ms"];
            let (status, report) = run("stress", &example, &wrong, &[&search, flags].concat());
            let finding = &report["finding"];
            assert_eq!((status, finding["verdict"].as_str()), (1, Some(verdict)), "{wrong:?}");
            let stderr = finding["stderr"].as_str().unwrap_or_default();
            let said = messages.iter().any(|message| stderr.contains(message));
            assert!(said || messages.is_empty(), "{wrong:?}: {stderr}");
        }
    }
}
