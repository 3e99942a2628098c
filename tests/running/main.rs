//! Real programs, compiled and run, on every way of starting.

mod building;
mod cleanup;
mod comparing;
mod editing;
mod environment;
mod judges;
mod jvm;
mod languages;
mod portable;
mod precompiled;
mod reusing;
mod shortages;
mod verdicts;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use counterplay::internal::program::{
    Limits, Program, ProgramError, Request, Run, Runner, Start, Toolbox, Verdict,
};
use tempfile::TempDir;

const HELPER: &str = env!("CARGO_BIN_EXE_counterplay");
const STARTS: [Start; 2] = [Start::Fork, Start::Cold];
const ALL_STARTS: [Start; 3] = [Start::Reuse, Start::Fork, Start::Cold];
const MB: u64 = 1 << 20;
const ROOMY: Limits = Limits::new(Duration::from_secs(20), 256 * MB);
const BRIEF: Limits = Limits { time: Duration::from_millis(100), ..ROOMY };
const SMALL: Limits = Limits { memory: 64 * MB, output: MB, ..ROOMY };

fn programs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs")
}

fn toolbox(folder: &Path, cache: &Path) -> Result<Toolbox, ProgramError> {
    Ok(Toolbox::in_folder(folder)?.with_helper(HELPER).with_cache(cache))
}

/// A program from `tests/programs`. Builds take turns, so that each source is compiled once.
fn built(spec: &str, sanitize: bool) -> Program {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("running");
    toolbox(&programs(), &cache).unwrap().build(spec.as_ref(), &programs(), sanitize).unwrap()
}

fn program(spec: &str) -> Program {
    built(spec, false)
}

/// It gives up no reused run for being slow, unless the run nears its time limit.
fn runner() -> Runner {
    Runner::with_helper(HELPER).with_long_run(ROOMY.time)
}

fn request(input: &str, limits: Limits, start: Start) -> Request<'_> {
    Request { input: input.as_bytes(), seed: None, limits, start }
}

/// Runs warm, warm again from the same process, and cold.
fn runs(program: &Program, input: &str, limits: Limits) -> [Run; 3] {
    let mut runner = runner();
    [Start::Fork, Start::Fork, Start::Cold]
        .map(|start| runner.run(program, &request(input, limits, start)).unwrap())
}

fn text(run: &Run) -> &str {
    str::from_utf8(&run.stdout).unwrap()
}

#[track_caller]
fn prints(program: &Program, input: &str, expected: &str) -> [Run; 3] {
    let runs = runs(program, input, ROOMY);
    for run in &runs {
        let context = format!("{}, {:?}\n{}", program.name(), run.start, run.stderr);
        assert_eq!((&run.fault, text(run)), (&None, expected), "{context}");
    }
    runs
}

#[track_caller]
fn fails(program: &Program, limits: Limits, verdict: Verdict, reason: &str) -> [Run; 3] {
    let runs = runs(program, "", limits);
    for run in &runs {
        let fault = run.fault.as_ref();
        let right = fault.is_some_and(|it| it.verdict == verdict && it.reason.contains(reason));
        assert!(right, "{}, {:?}: {fault:?}\n{}", program.name(), run.start, run.stderr);
    }
    runs
}

#[track_caller]
fn were_forked(runs: &[Run; 3]) {
    let fork = granted(Start::Fork);
    assert_eq!(runs.each_ref().map(|run| run.start), [fork, fork, Start::Cold]);
}

fn is_portable() -> bool {
    cfg!(not(target_os = "linux"))
        || std::env::var_os("COUNTERPLAY_START").is_some_and(|it| it == "portable")
}

/// How a script or a compiled program starts when it may start so.
fn granted(start: Start) -> Start {
    if is_portable() { Start::Cold } else { start }
}

/// A user's folder, with a build cache of its own.
struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn build(&self, spec: &str) -> Result<Program, ProgramError> {
        toolbox(self.0.path(), &self.path("cache"))?.build(spec.as_ref(), self.0.path(), false)
    }
}
