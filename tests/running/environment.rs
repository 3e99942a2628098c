//! The user's own settings change no verdict.

use std::process::Command;

use crate::*;

/// Replays one stored case of `source`, which has to print `expected`.
#[track_caller]
fn passes(name: &str, source: &str, variables: &[(&str, &str)], expected: &str) {
    let project = Project::new(&[(name, source), ("t/1.in", "1.5"), ("t/1.ans", expected)]);
    let output = Command::new(HELPER)
        .args(["replay", name, "--corpus", "t", "--jobs", "1"])
        .current_dir(project.0.path())
        .env("COUNTERPLAY_CACHE", project.path("cache"))
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn python_buffers_its_output_keeps_its_assertions_and_writes_utf8() {
    let source =
        "import os, sys\nprint(sys.stdout.write_through, __debug__, 'é', os.getenv('MINE'))";
    let variables = [
        ("PYTHONUNBUFFERED", "1"),
        ("PYTHONOPTIMIZE", "1"),
        ("PYTHONIOENCODING", "ascii"),
        ("MINE", "kept"),
    ];
    passes("a.py", source, &variables, "False True é kept");
}

#[test]
fn node_prints_no_colours() {
    passes("a.js", "console.log(5)", &[("FORCE_COLOR", "1")], "5");
}

#[test]
fn java_reads_and_writes_decimal_points() {
    let source = r#"class A { public static void main(String[] a) {
        System.out.printf("%.1f", new java.util.Scanner(System.in).nextDouble()); } }"#;
    passes("A.java", source, &[("JAVA_TOOL_OPTIONS", "-Duser.language=de")], "1.5");
}

#[test]
fn neither_a_compiler_nor_a_program_sees_the_users_locale() {
    let source = r#"fn main() {
        print!("{:?} {:?} {} ", option_env!("LC_MESSAGES"), option_env!("LANGUAGE"), env!("LANG"));
        print!("{:?} {}", std::env::var("LC_ALL").ok(), std::env::var("LANG").unwrap()); }"#;
    let variables = ["LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"].map(|name| (name, "de_DE.UTF-8"));
    passes("a.rs", source, &variables, "None None C.UTF-8 None C.UTF-8");
}
