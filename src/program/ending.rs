//! The conventions of testlib, Kattis and CMS: the files of a program that judges, and how it ends.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use serde::Deserialize;

use super::backend::scratch;
use super::points::{self, Best};
use super::run::stderr::first_lines;
use super::uncaught::{self, Uncaught};
use super::{Exit, Fault, Limits, Program, ProgramError, Run, Runner};
use crate::text::escape;

pub(super) const LIMITS: Limits = Limits::new(Duration::from_secs(10), 2 << 30);
pub(super) const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
const TESTLIB_POINTS: i32 = 7;
/// Where testlib is built with `ENABLE_UNEXPECTED_EOF`.
const TESTLIB_EARLY_END: i32 = 8;
/// testlib's `_pc(n)` exits with `n`, or with 50 more where it is built for TESTSYS.
const TESTLIB_PARTIAL_BASES: [i32; 2] = [0, 50];
const MESSAGE_BYTES: usize = 8 << 10;
/// Enough for the longest report of a runtime: Java names the error, and then 1024 frames.
const REPORT_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    #[default]
    Testlib,
    Kattis,
    Cms,
}

/// How a checker, a validator or an interactor ended.
pub(super) struct Ending {
    run: Run,
    /// The exit status, where it reached a decision. A failed assertion counts as 1.
    pub status: Option<i32>,
    has_failed_assertion: bool,
    /// What it said, escaped. Of a runtime's report, this is the part that names the error.
    pub printed: String,
}

impl Ending {
    /// `run` is the last that `runner` made.
    pub fn of(run: Run, runner: &Runner) -> Result<Ending, ProgramError> {
        let mut printed = run.stderr.clone();
        let mut uncaught = None;
        if run.fault.is_some() || !run.stderr.is_empty() {
            let stderr = runner.last_stderr(REPORT_BYTES)?;
            uncaught = uncaught::find(run.exit, &stderr);
            let report: Vec<_> = stderr.lines().skip(uncaught.map_or(0, |it| it.line)).collect();
            if uncaught.is_some() && !printed.contains(report[0]) {
                printed = first_lines(&report.join("\n"));
            }
        }
        if printed.is_empty() {
            printed = first_lines(&escape(&run.stdout[..run.stdout.len().min(MESSAGE_BYTES)]));
        }
        let was_stopped = run.fault.as_ref().is_some_and(Fault::was_imposed);
        let status = match (uncaught, run.exit) {
            _ if was_stopped || run.thread_crashed => None,
            (Some(Uncaught { is_assertion: true, .. }), _) => Some(1),
            (None, Exit::Status(status)) => Some(status),
            _ => None,
        };
        let has_failed_assertion = status.is_some() && uncaught.is_some();
        Ok(Ending { run, status, has_failed_assertion, printed })
    }

    /// Those of testlib's `quitp`.
    pub fn points(&self) -> Option<f64> {
        points::of_testlib(&self.run.stderr).filter(|_| self.status == Some(TESTLIB_POINTS))
    }

    /// Its message if it rejects. `written` is one from the feedback folder, and `best` gives
    /// points their scale.
    pub fn decision(
        &self,
        style: Style,
        role: &str,
        program: &Program,
        written: Option<String>,
        best: Best,
    ) -> Result<Option<String>, ProgramError> {
        let hint = match (style, self.status) {
            (Style::Testlib, Some(status)) if gives_partial_credit(status, &self.run.stderr) => {
                return Ok(Some(self.message()));
            }
            (Style::Testlib, Some(0)) | (Style::Kattis, Some(KATTIS_ACCEPTS)) => return Ok(None),
            (Style::Testlib, Some(1 | 2 | TESTLIB_EARLY_END))
            | (Style::Kattis, Some(KATTIS_REJECTS)) => {
                return Ok(Some(written.unwrap_or_else(|| self.message())));
            }
            (Style::Testlib, Some(KATTIS_ACCEPTS | KATTIS_REJECTS)) => {
                "; if it is a Kattis output validator, pass --style kattis"
            }
            (Style::Testlib, Some(TESTLIB_POINTS)) => {
                match self.points().and_then(|points| points::is_full(points, best)) {
                    Some(is_full) => return Ok((!is_full).then(|| self.message())),
                    None => {
                        "; nothing shows whether those are full points; give 1, 100 or _ok for that"
                    }
                }
            }
            (Style::Cms, _) if self.has_failed_assertion => return Ok(Some(self.message())),
            (Style::Cms, Some(0)) if let Some(score) = points::of_cms(&self.run.stdout) => {
                let text = self.run.stderr.trim_start_matches("translate:");
                let message =
                    format!("score {score}{}{text}", if text.is_empty() { "" } else { ": " });
                return Ok(points::is_surely_partial(score).then_some(message));
            }
            (Style::Cms, Some(_)) => "; a CMS checker prints a score, and exits with 0",
            (Style::Kattis, Some(_)) => "; a Kattis output validator exits with 42 or 43",
            _ => "",
        };
        let order = match program.0.has_arguments && style == Style::Kattis {
            true => "; its own arguments come before the paths, and --checker-flags after them",
            false => "",
        };
        Err(self.broken(role, program, &format!("{hint}{order}"), written))
    }

    fn reason(&self) -> &str {
        match &self.run.fault {
            Some(fault) => &fault.reason,
            None if self.run.thread_crashed => "an uncaught exception in a thread",
            None => "exit status 0",
        }
    }

    pub fn message(&self) -> String {
        if self.printed.is_empty() {
            format!("{}, with no message", self.reason())
        } else {
            self.printed.clone()
        }
    }

    /// `written` is a message from the feedback folder.
    pub fn broken(
        &self,
        role: &str,
        program: &Program,
        hint: &str,
        written: Option<String>,
    ) -> ProgramError {
        let words = written.as_ref().unwrap_or(&self.printed);
        let message =
            format!("the {role} {} failed: {}{hint}\n{words}", program.name(), self.reason());
        ProgramError::Failed(message.trim_end().to_owned())
    }
}

/// Whether a checker ended as testlib's `_pc(n)` does. Its status alone may read as any verdict.
fn gives_partial_credit(status: i32, stderr: &str) -> bool {
    let credit = |line: &str| {
        let (number, _) = line.strip_prefix("partially correct (")?.split_once(')')?;
        number.parse::<u16>().ok().map(i32::from)
    };
    let fits = |credit| TESTLIB_PARTIAL_BASES.iter().any(|base| (base + credit) % 256 == status);
    stderr.lines().filter_map(credit).any(fits)
}

/// Gives the path, as an argument.
pub(super) fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<OsString> {
    scratch::overwrite(path, bytes).map(|()| path.into())
}

/// Reads `judgemessage.txt`, and empties the folder for the next run.
pub(super) fn take_feedback(folder: &Path) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if let Ok(file) = File::open(folder.join("judgemessage.txt")) {
        file.take(MESSAGE_BYTES as u64).read_to_end(&mut bytes)?;
    }
    scratch::empty_folder(folder)?;
    Ok(Some(first_lines(&escape(bytes))).filter(|text| !text.is_empty()))
}
