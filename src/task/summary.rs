//! What `stress`, `shrink` and `replay` return.

use std::time::Duration;

use serde::Serialize;

use super::evidence::{Weakness, check_differences, check_evidence, warnings};
use crate::finding::Finding;
use crate::judge::{Error, Panel, RunTimes, Setup};
use crate::program::interrupt;
use crate::search::{Tally, Unreached};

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
    /// `None` where the subject was not traced.
    pub unreached: Option<Unreached>,
    /// At most one, except in a replay.
    pub findings: Vec<Finding>,
    /// The stored cases that passed, in a replay, and whether each one's answer was judged.
    pub passed: Vec<(String, bool)>,
    /// Why a pass is weak evidence.
    pub weaknesses: Vec<Weakness>,
    /// With a warning for each weakness.
    pub warnings: Vec<String>,
    pub usage: RunTimes,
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

impl Summary {
    pub(super) fn add_usage(&mut self, panels: &mut [Panel], subject: usize) {
        panels.iter_mut().for_each(|panel| self.usage.add(&panel.usage(subject)));
    }

    /// Settles how the run ended. `nothing` says why no case was judged, if none was.
    pub(super) fn conclude(
        &mut self,
        setup: &Setup,
        end: Result<(), Error>,
        nothing: impl FnOnce() -> String,
    ) {
        let end = end.and_then(|()| check_differences(setup, &mut self.findings));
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
            self.exhausted = false;
            self.unreached = None;
        }
        self.warnings = warnings(setup, &self.weaknesses);
    }
}
