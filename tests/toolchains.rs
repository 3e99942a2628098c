//! The languages whose compilers a machine may lack. A test is reported as ignored there.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use tempfile::TempDir;

/// A program that adds two numbers by deep recursion, and crashes on 0. With arguments it is a
/// checker, which asserts that the output is the answer, and crashes on an empty one.
const LANGUAGES: [(&str, &str); 6] = [
    ("go", "sum_test.go"),
    ("kotlinc", "sum.kt"),
    ("dotnet", "sum.cs"),
    ("mcs", "sum.cs"),
    ("ruby", "sum.rb"),
    ("ghc", "sum.hs"),
];

struct Folder(TempDir);

impl Folder {
    fn new(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    /// What is in its `bin` comes first on the `PATH`.
    fn json(&self, status: i32, arguments: &str) -> Value {
        let mut command = Command::new(env!("CARGO_BIN_EXE_counterplay"));
        let path =
            format!("{}:{}", self.0.path().join("bin").display(), std::env::var("PATH").unwrap());
        command.env("COUNTERPLAY_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("toolchains"));
        command.args(shlex::split(arguments).unwrap()).arg("--json").env("PATH", path);
        let output = command.current_dir(self.0.path()).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {report:#}");
        report
    }

    fn link(&self, name: &str, tool: &str) {
        fs::create_dir_all(self.0.path().join("bin")).unwrap();
        symlink(find(tool).unwrap(), self.0.path().join("bin").join(name)).unwrap();
    }
}

fn find(tool: &str) -> Option<PathBuf> {
    which::which(tool).ok()
}

fn solves_and_checks(tool: &str, name: &str) {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let source = fs::read_to_string(programs.join(name.replace("_test", ""))).unwrap();
    let folder = Folder::new(&[
        (name, &source),
        ("counterplay.toml", if tool == "mcs" { "[mono]" } else { "" }),
        ("t/1.in", "200000 2\n"),
        ("t/1.ans", "200002\n"),
        ("crash/1.in", "0 0\n"),
        (&name.replace("sum", "broken"), "main ( ] {"),
    ]);
    folder.json(0, &format!("replay {name} --corpus t"));
    let crash = folder.json(1, &format!("replay {name} --corpus crash"));
    assert_eq!(crash["finding"]["verdict"], "RE");
    assert!(tool != "go" || crash["finding"]["stderr"].as_str().unwrap().contains("sum_test.go:"));
    let broken = folder.json(3, &format!("replay {} --corpus t", name.replace("sum", "broken")));
    assert!(broken["error"].as_str().unwrap().contains("does not compile"), "{broken}");
    for (subject, status) in [("'echo 200002'", 0), ("'echo 7'", 1), ("true", 3)] {
        folder.json(status, &format!("replay {subject} --corpus t --checker {name}"));
    }
}

fn a_table_with_a_run_inherits_nothing() {
    let table = "[go]\nextensions = 'go'\nrun = 'cat {source}'";
    let folder =
        Folder::new(&[("counterplay.toml", table), ("a.go", "3"), ("1.in", ""), ("1.ans", "3")]);
    folder.json(0, "replay a.go --corpus .");
}

const PROBLEM: &str = "input = 'n'\nconstraints = ['1 <= n <= 10^9']\nreference = 'cat'";
const NEEDLE: &str = "#include <bits/stdc++.h>
int main() {
    long long n;
    std::cin >> n;
    if (n < 0)
        n = 0;
    std::cout << n + (n * 3 == 5000001);
}";

fn clang_is_forked_and_traced() {
    let generator = "#include <bits/stdc++.h>
        int main(int, char **w) { 
            std::mt19937 engine(atoi(w[1]));
            std::cout << std::uniform_int_distribution<int>(1, 1000000)(engine);
        }";
    let folder = Folder::new(&[
        ("counterplay.toml", "[cpp]\ntool = 'clang++'"),
        ("problem.toml", PROBLEM),
        ("in/a.cpp", NEEDLE),
        ("gen.cpp", generator),
        ("cap.py", "print(min(int(input()), 49))"),
    ]);
    let passed = folder.json(0, "stress . in/a.cpp --cases 3000 --where 'n <= 999' --seed 1");
    assert_eq!(passed["unreached"], serde_json::json!([6]));
    let found = folder.json(1, "stress . in/a.cpp --cases 20000 --seed 1");
    assert_eq!(found["finding"]["input"], "1666667\n");
    let shrunk = folder.json(1, "stress cap.py --gen gen.cpp --ref cat --seed 1");
    assert_eq!(shrunk["finding"]["input"].as_str().unwrap().trim(), "50");
}

fn clang_reads_a_precompiled_header() {
    let compiler = "#!/bin/sh\nclang++ \"$@\" && echo \"$*\" >> worked";
    let files = [
        ("counterplay.toml", "[cpp]\ntool = 'sh compiler'"),
        ("compiler", compiler),
        ("1.in", "5"),
    ];
    let folder = Folder::new(&files);
    for edit in 0..2 {
        fs::write(folder.0.path().join("a.cpp"), format!("{NEEDLE} // {edit}")).unwrap();
        folder.json(0, "replay a.cpp --ref cat --corpus .");
    }
    assert!(fs::read_to_string(folder.0.path().join("worked")).unwrap().contains("-include-pch"));
}

/// As on a Mac, where `g++` is Clang with libc++.
fn gcc_goes_before_a_clang_that_is_called_gcc() {
    let source = "#ifdef __clang__\n#error\n#endif\nint main() {}";
    let folder = Folder::new(&[("a.cpp", source), ("1.in", "")]);
    folder.link("g++", "clang++");
    folder.link("g++-30", "g++");
    folder.json(1, "replay a.cpp --corpus . --ref 'echo 1'");
}

fn the_header_of_gcc_is_supplied_where_it_is_missing() {
    let table = "[cpp]\ntool = 'clang++'\nflags = '-std=c++20 -stdlib=libc++'";
    let folder = Folder::new(&[
        ("counterplay.toml", table),
        ("a.cpp", NEEDLE),
        ("1.in", "5"),
        ("1.ans", "5"),
    ]);
    folder.json(0, "replay a.cpp --corpus .");
}

fn has_libcxx() -> bool {
    let flags = ["-stdlib=libc++", "-include", "vector", "-E", "-xc++", "/dev/null"];
    Command::new("clang++").args(flags).output().is_ok_and(|output| output.status.success())
}

fn main() {
    let trial = |name: &str, can_run: bool, test: Box<dyn FnOnce() + Send>| {
        let run = || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(!can_run)
    };
    let has_clang = find("clang++").is_some();
    let mut trials = vec![
        trial(
            "a_table_with_a_run_inherits_nothing",
            true,
            Box::new(a_table_with_a_run_inherits_nothing),
        ),
        trial(
            "clang_reads_a_precompiled_header",
            has_clang,
            Box::new(clang_reads_a_precompiled_header),
        ),
        trial("clang_is_forked_and_traced", has_clang, Box::new(clang_is_forked_and_traced)),
        trial(
            "gcc_goes_before_clang",
            has_clang,
            Box::new(gcc_goes_before_a_clang_that_is_called_gcc),
        ),
        trial(
            "the_header_is_supplied",
            has_libcxx(),
            Box::new(the_header_of_gcc_is_supplied_where_it_is_missing),
        ),
    ];
    for (tool, name) in LANGUAGES {
        let test = Box::new(move || solves_and_checks(tool, name));
        trials.push(trial(&format!("{tool}_solves_and_checks"), find(tool).is_some(), test));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
