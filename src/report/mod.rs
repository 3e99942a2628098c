//! Terminal text, JSON, JUnit and pictures: the only code that prints.

pub mod bench;
pub mod explanation;
pub mod finding;
pub mod json;
pub mod junit;
mod junit_xml;
pub mod list;
pub mod out;
pub mod progress;
pub mod run;
pub mod table;

use std::ffi::OsStr;

use crate::finding::Outcome;
use crate::judge::Setup;
use crate::text::shell_word;

/// How a run was asked for, as far as a report needs it. Every word is quoted for a shell.
#[derive(Debug, Clone, Default)]
pub struct Commands {
    /// Runs the same search again, given `--seed` and `--cases`.
    pub again: String,
    /// Runs the corpus.
    pub replay: String,
    /// Explains an input, given its file.
    pub explain: Option<String>,
    /// The `--cases` that the user gave.
    pub cases: Option<u64>,
}

/// One run of `stress`, `shrink` or `replay`.
pub struct Run<'a> {
    pub setup: &'a Setup<'a>,
    pub outcome: Outcome,
    pub commands: Commands,
}

impl Run<'_> {
    /// The one command that repeats the run, or a finding of it.
    pub fn repeat(&self) -> String {
        let Commands { again, replay, cases, .. } = &self.commands;
        match (self.outcome.findings.first(), self.outcome.seed) {
            (Some(finding), _) if finding.path.is_some() => replay.clone(),
            (finding, Some(seed)) => {
                // With room to spare, no file before the finding is cut short to fit the budget.
                let planned = if finding.is_some() {
                    8 * self.outcome.planned + 200
                } else {
                    self.outcome.planned.max(1)
                };
                match cases {
                    None if self.outcome.exhausted => format!("{again} --seed {seed}"),
                    _ => format!("{again} --seed {seed} --cases {}", cases.unwrap_or(planned)),
                }
            }
            (_, None) => again.clone(),
        }
    }
}

/// What was tested, such as `beans, solver fast`.
pub fn title(setup: &Setup) -> String {
    let parts = [
        setup.problem.map(|problem| problem.name.clone()),
        setup.subject.as_ref().map(|subject| subject.name()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn status(error: bool, finding: bool) -> &'static str {
    match (error, finding) {
        (true, _) => "error",
        (_, true) => "failed",
        _ => "passed",
    }
}

/// A path as one word of a command, which no program can take for a flag.
pub fn path_word(path: impl AsRef<OsStr>) -> String {
    let bytes = path.as_ref().as_encoded_bytes();
    shell_word([if bytes.starts_with(b"-") { &b"./"[..] } else { b"" }, bytes].concat())
}
