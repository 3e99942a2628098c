//! What `stress`, `shrink` and `replay` return, and what a pass is worth.

use std::time::Duration;

use serde::Serialize;

use crate::finding::Finding;
use crate::judge::{Authority, Error, Judge, Setup, Usage};
use crate::program::interrupt;
use crate::search::Tally;

#[derive(Debug, Default)]
pub struct Summary {
    pub seed: Option<u64>,
    pub tally: Tally,
    /// Of the search alone.
    pub elapsed: Duration,
    /// `None` after an error.
    pub stopped_by: Option<StoppedBy>,
    /// Every possible test was tried.
    pub exhausted: bool,
    /// How many of a generator's inputs were different.
    pub distinct: Option<u64>,
    /// At most one, except in a replay.
    pub findings: Vec<Finding>,
    /// The stored cases that passed, in a replay, and whether each one's answer was judged.
    pub passed: Vec<(String, bool)>,
    /// Why a pass is weak evidence.
    pub weaknesses: Vec<Weakness>,
    /// With a warning for each weakness.
    pub warnings: Vec<String>,
    pub usage: Usage,
    pub error: Option<Error>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StoppedBy {
    Finding,
    Time,
    Cases,
    /// There was nothing more to try.
    Exhausted,
    Signal,
}

#[derive(Debug, Clone)]
pub struct Weakness {
    /// A few words for a headline.
    pub brief: &'static str,
    pub warning: String,
}

impl Weakness {
    pub(super) fn of_unbuilt_shapes(names: &[String]) -> Option<Weakness> {
        let names = names.iter().map(crate::text::escape_line).collect::<Vec<_>>();
        (!names.is_empty()).then(|| Weakness {
            brief: "a shape could not be built",
            warning: format!(
                "no valid input could be built in these maximum-size shapes: {}; a `generator` \
                 can supply large inputs",
                names.join("; ")
            ),
        })
    }
}

impl Summary {
    pub(super) fn add_usage(&mut self, judges: &[Judge]) {
        for judge in judges {
            self.usage.add(&judge.jury.usage);
            self.usage.add(&judge.contestant.usage);
        }
    }

    /// Settles how the run ended. `nothing` says why no case was judged, if none was.
    pub(super) fn conclude(
        &mut self,
        setup: &Setup,
        end: Result<(), Error>,
        nothing: impl FnOnce() -> String,
    ) {
        let is_interrupted = interrupt::requested().is_some();
        self.error = match end {
            Err(error) if !error.is_stop() => Some(error),
            _ if !self.findings.is_empty() => None,
            _ if is_interrupted => Some(Error::Interrupted),
            _ if self.tally.total().compared() == 0 => {
                Some(Error::CannotJudge(format!("no case was judged: {}", nothing())))
            }
            _ => check_evidence(setup, &self.tally).err(),
        };
        self.stopped_by = match self.stopped_by {
            Some(StoppedBy::Finding) if !self.findings.is_empty() => self.stopped_by,
            _ if is_interrupted => Some(StoppedBy::Signal),
            None if self.error.is_some() => None,
            None if self.findings.is_empty() => Some(StoppedBy::Exhausted),
            None => Some(StoppedBy::Finding),
            known => known,
        };
        if self.error.is_some() || !self.findings.is_empty() {
            self.weaknesses.clear();
        }
        self.warnings = warnings(setup, &self.weaknesses);
    }
}

/// Those of the run, and then one for each weakness.
pub(super) fn warnings(setup: &Setup, weaknesses: &[Weakness]) -> Vec<String> {
    let mut warnings = setup.take_warnings();
    warnings.extend(weaknesses.iter().map(|weakness| weakness.warning.clone()));
    warnings
}

/// An error if cases were counted as compared, and yet no output could have failed.
pub(super) fn check_evidence(setup: &Setup, tally: &Tally) -> Result<(), Error> {
    setup.evaluator.check_strictness()?;
    let oracle = tally.total().authorities().map(|(by, _)| by).find(|by| *by != Authority::Stored);
    match oracle {
        Some(by) if setup.evaluator.compares() && !tally.has_nonblank_answer => {
            Err(Error::CannotJudge(format!(
                "nothing was really compared: {} printed nothing on every input; a program has to \
                 read standard input and write standard output, not files",
                setup.name_of(by)
            )))
        }
        _ => Ok(()),
    }
}
