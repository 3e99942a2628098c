//! Programs that judge: checkers of outputs and validators of inputs, in two conventions.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use serde::Deserialize;

use super::run::stderr::first_lines;
use super::{Exit, Limits, Program, ProgramError, Request, Run, Runner, Start, Verdict};
use crate::text::escape;

const LIMITS: Limits = Limits::new(Duration::from_secs(10), 2 << 30);
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
const MESSAGE_BYTES: usize = 8 << 10;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    #[default]
    Testlib,
    Kattis,
}

#[derive(Debug, Clone)]
pub struct Checker {
    pub program: Program,
    pub style: Style,
}

impl Checker {
    /// The program will run with its assertions on.
    pub fn new(program: Program, style: Style) -> Checker {
        Checker { program: program.with_assertions(), style }
    }

    /// Gives the checker's message if it rejects `output`. An error means that it is broken.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        start: Start,
    ) -> Result<Option<String>, ProgramError> {
        let folder = runner.folder()?.to_owned();
        let file = |name, bytes| overwrite(&folder.join(name), bytes);
        let feedback = folder.join("feedback/");
        let (arguments, stdin) = match self.style {
            Style::Testlib => {
                ([file("input", input)?, file("output", output)?, file("answer", answer)?], &[][..])
            }
            Style::Kattis => {
                fs::create_dir_all(&feedback)?;
                ([file("input", input)?, file("answer", answer)?, feedback.clone().into()], output)
            }
        };
        let request = Request { input: stdin, seed: None, limits: LIMITS, start };
        let run = runner.run_with(&self.program, &arguments, &request)?;
        let written = if self.style == Style::Kattis { take_feedback(&feedback)? } else { None };

        let hint = match (self.style, status(&run)) {
            (Style::Testlib, Some(0)) | (Style::Kattis, Some(KATTIS_ACCEPTS)) => return Ok(None),
            (Style::Testlib, Some(1 | 2)) | (Style::Kattis, Some(KATTIS_REJECTS)) => {
                return Ok(Some(written.unwrap_or_else(|| message(&run))));
            }
            (Style::Testlib, Some(KATTIS_ACCEPTS | KATTIS_REJECTS)) => {
                "; if it is a Kattis output validator, pass --style kattis"
            }
            (Style::Kattis, Some(_)) => "; a Kattis output validator exits with 42 or 43",
            _ => "",
        };
        Err(broken("checker", &self.program, &run, hint, written))
    }
}

#[derive(Debug, Clone)]
pub struct Validator {
    pub program: Program,
    pub style: Style,
}

impl Validator {
    /// The program will run with its assertions on.
    pub fn new(program: Program, style: Style) -> Validator {
        Validator { program: program.with_assertions(), style }
    }

    /// Gives the validator's message if `input` is invalid. An error means that it is broken.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        start: Start,
    ) -> Result<Option<String>, ProgramError> {
        let run =
            runner.run(&self.program, &Request { input, seed: None, limits: LIMITS, start })?;
        let hint = match (self.style, status(&run)) {
            (Style::Testlib, Some(0)) | (Style::Kattis, Some(KATTIS_ACCEPTS)) => return Ok(None),
            (Style::Testlib, Some(KATTIS_ACCEPTS)) => {
                "; if it is a Kattis input validator, pass --style kattis"
            }
            (Style::Kattis, Some(0)) => "; a Kattis input validator exits with 42 on a valid input",
            (_, Some(_)) => return Ok(Some(message(&run))),
            _ => "",
        };
        Err(broken("validator", &self.program, &run, hint, None))
    }
}

/// The exit status of a judge that reached a decision.
///
/// A failed assertion is a common way to reject, and counts as status 1. Any other uncaught
/// exception also exits with 1 in Python and Java, but is a crash that the subject is not to
/// be blamed for.
fn status(run: &Run) -> Option<i32> {
    let said = |words: &[&str]| words.iter().any(|word| run.stderr.contains(word));
    let asserted = said(&["Assertion", "assertion"]);
    let threw = said(&["Traceback (most recent call last)", "Exception in thread", "\nNode.js v"]);
    match run.exit {
        _ if run.fault.as_ref().is_some_and(|fault| fault.verdict != Verdict::RE) => None,
        Exit::Status(1) if threw && !asserted => None,
        Exit::Status(code) => Some(code),
        Exit::Signal(libc::SIGABRT) if asserted => Some(1),
        _ => None,
    }
}

fn printed(run: &Run) -> Option<String> {
    let stdout = || first_lines(&escape(&run.stdout[..run.stdout.len().min(MESSAGE_BYTES)]));
    [run.stderr.clone(), stdout()].into_iter().find(|text| !text.is_empty())
}

fn ending(run: &Run) -> &str {
    run.fault.as_ref().map_or("exit status 0", |fault| &fault.reason)
}

fn message(run: &Run) -> String {
    printed(run).unwrap_or_else(|| format!("{}, with no message", ending(run)))
}

fn broken(
    role: &str,
    program: &Program,
    run: &Run,
    hint: &str,
    written: Option<String>,
) -> ProgramError {
    let words =
        written.or_else(|| printed(run)).map(|text| format!("\n{text}")).unwrap_or_default();
    ProgramError::Failed(format!(
        "the {role} {} failed: {}{hint}{words}",
        program.name(),
        ending(run)
    ))
}

/// Writes in place, since ext4 sends a file that is emptied and rewritten straight to the disk.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<OsString> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all_at(bytes, 0)?;
    file.set_len(bytes.len() as u64)?;
    Ok(path.into())
}

/// Reads `judgemessage.txt`, and empties the folder for the next run.
fn take_feedback(folder: &Path) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if let Ok(file) = File::open(folder.join("judgemessage.txt")) {
        file.take(MESSAGE_BYTES as u64).read_to_end(&mut bytes)?;
    }
    super::backend::linux::helper::empty_folder(folder)?;
    Ok(Some(first_lines(&escape(bytes))).filter(|text| !text.is_empty()))
}
