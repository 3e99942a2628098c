//! Terminal text, JSON, JUnit and pictures: the only code that prints.

pub mod bench;
pub mod explanation;
pub mod export;
pub mod finding;
pub mod json;
pub mod junit;
mod junit_xml;
pub mod list;
pub mod out;
pub mod package;
pub mod progress;
pub mod reading;
pub mod run;
pub mod subjects;
pub mod table;
pub mod verbose;

use std::ffi::OsStr;

use self::out::{CAUTION, GOOD, paint};
use crate::judge::{Setup, Subject};
use crate::task::{Summary, Weakness};
use crate::text::shell_word;

/// How a run was asked for, as far as a report needs it. Every word is quoted for a shell.
#[derive(Debug, Clone, Default)]
pub struct Commands {
    /// The same command, without its `--seed`.
    pub again: String,
    /// Replays a stored case, given `--case`.
    pub replay: String,
    /// Explains an input, given its file.
    pub explain: Option<String>,
}

/// One run of `stress`, `shrink` or `replay`.
pub struct Run<'a> {
    pub setup: &'a Setup<'a>,
    pub subject: Option<&'a Subject>,
    pub summary: Summary,
    pub commands: Commands,
}

impl Run<'_> {
    /// The one command that shows the finding again, or else repeats the run.
    pub fn repeat(&self) -> String {
        let Commands { again, replay, .. } = &self.commands;
        let case = self.summary.findings.first().and_then(|finding| finding.replayable.as_ref());
        match (case, self.summary.seed) {
            (Some(case), _) => format!("{replay} --case {}", path_word(case)),
            (None, Some(seed)) => format!("{again} --seed {seed}"),
            (None, None) => again.clone(),
        }
    }

    pub fn title(&self) -> String {
        title(self.setup, self.subject)
    }
}

/// What was tested, such as `beans, solver fast`.
fn title(setup: &Setup, subject: Option<&Subject>) -> String {
    let problem = setup.problem.map(|problem| problem.name.clone());
    let parts = [problem, subject.map(|subject| subject.solution.name())];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The headline of a pass, which ends in each reason why it is weak evidence.
fn passed(what: &str, weaknesses: &[Weakness]) -> String {
    if weaknesses.is_empty() {
        return format!("{}: {what}", paint(GOOD, "passed"));
    }
    let reasons: Vec<&str> = weaknesses.iter().map(|weakness| weakness.brief).collect();
    let caveat = format!("weak evidence: {}", reasons.join(", "));
    format!("{}: {what}; {}", paint(CAUTION, "passed"), paint(CAUTION, caveat))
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
