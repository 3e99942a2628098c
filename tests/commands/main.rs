//! The commands, run as a user runs them: each test in an empty folder of its own.

mod builtins;
#[cfg(feature = "rules")]
mod checks;
mod conventions;
mod corpus;
mod draws;
mod evidence;
mod export;
#[cfg(feature = "rules")]
mod families;
mod files;
mod findings;
mod folders;
mod generators;
mod guidance;
mod hacks;
#[cfg(feature = "rules")]
mod interact;
mod interactors;
mod junit;
#[cfg(feature = "rules")]
mod manual;
mod packages;
#[cfg(feature = "rules")]
mod problem_files;
mod programs;
mod searching;
mod statements;
mod subjects;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_counterplay");

struct Folder(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// With the solutions to the built-ins under `solutions/`.
    fn with_solutions() -> Folder {
        let folder = Folder::new();
        std::os::unix::fs::symlink(project("examples/solutions"), folder.path("solutions"))
            .unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, program: &str) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new(program);
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("commands");
        command.current_dir(self.0.path()).env("COUNTERPLAY_CACHE", cache).env("PATH", path);
        command
    }

    /// A line as it would be typed, or pasted from a report.
    fn shell(&self, line: &str) -> Ran {
        let output = self.command("bash").args(["-o", "pipefail", "-c", line]).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    fn run(&self, arguments: &str) -> Ran {
        self.shell(&format!("counterplay {arguments}"))
    }

    /// The JSON report of a command that has to end with `status`.
    fn json(&self, status: i32, arguments: &str) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        assert_eq!(ran.status, status, "{arguments}: {ran:?}");
        let report: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(report["status"], ["passed", "failed", "error", "error"][status as usize]);
        report
    }

    fn finding(&self, arguments: &str) -> Value {
        self.json(1, arguments)["finding"].take()
    }

    /// Requires the status, nothing on stdout, and each of `words` on stderr.
    fn refuses(&self, status: i32, arguments: &str, words: &[&str]) {
        let ran = self.run(arguments);
        let said = words.iter().all(|word| ran.err.contains(word));
        assert!(ran.status == status && ran.out.is_empty() && said, "{arguments}: {ran:?}");
    }
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A problem whose answer is the sum of a list, with `right.py` to compute it.
fn sums(keys: &str) -> Folder {
    let folder = Folder::new();
    let format = "input = \"n\\na[n]\"\nconstraints = ['1 <= n <= 3000', '1 <= a <= 10^9']";
    folder.write("problem.toml", format!("{keys}\n{format}")).write("right.py", summing(""));
    folder
}

/// A program for `sums` that runs `slip` before it prints `s`.
fn summing(slip: &str) -> String {
    format!("n = int(input())\na = list(map(int, input().split()))\ns = sum(a)\n{slip}\nprint(s)\n")
}

fn has_warning(report: &Value, words: &str) -> bool {
    report["warnings"].as_array().unwrap().iter().any(|warning| text(warning).contains(words))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn phase<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["phases"].as_array().unwrap().iter().find(|phase| phase["name"] == name).expect(name)
}
