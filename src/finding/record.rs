//! What a run returns.

use std::path::PathBuf;
use std::time::Duration;

use crate::finding::confirm::Suspect;
use crate::judge::{Error, Expected, Failure, Setup};
use crate::search::{Phase, Tally};

#[derive(Debug, Clone)]
pub struct Finding {
    pub input: Vec<u8>,
    pub tests: usize,
    /// `None` where no oracle reaches.
    pub expected: Option<Expected>,
    pub failure: Failure,
    /// What another run on the same input printed, if that differed.
    pub second_output: Option<Vec<u8>>,
    pub phase: Option<Phase>,
    pub shrinking: Option<Shrinking>,
    /// It has several tests, and the subject passes each one by itself.
    pub each_passes_alone: bool,
    /// A line or two on why the expected answer is right.
    pub why: Option<String>,
    /// The stored case's name, in a replay.
    pub name: Option<String>,
    pub path: Option<PathBuf>,
    /// Whether this run wrote `path`.
    pub newly_saved: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Shrinking {
    /// The bytes of the input that first failed.
    pub from: usize,
    pub tries: u64,
    /// False if time ran out or the run was interrupted.
    pub finished: bool,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub seed: Option<u64>,
    pub tally: Tally,
    /// Of the search alone.
    pub elapsed: Duration,
    /// The `--cases` that makes a run go as far as this one did.
    pub planned: u64,
    /// Every possible test was tried.
    pub exhausted: bool,
    /// How many of a generator's inputs were different.
    pub distinct: Option<u64>,
    /// At most one, except in a replay.
    pub findings: Vec<Finding>,
    /// The stored cases that passed, in a replay, and whether each one's answer was judged.
    pub passed: Vec<(String, bool)>,
    pub warnings: Vec<String>,
    pub error: Option<Error>,
}

impl Finding {
    pub(crate) fn new(suspect: &Suspect) -> Finding {
        Finding {
            input: suspect.input.text().to_vec(),
            tests: suspect.input.tests(),
            expected: suspect.expected.clone(),
            failure: suspect.failure.clone(),
            second_output: suspect.second_output.clone(),
            phase: suspect.phase,
            shrinking: None,
            each_passes_alone: false,
            why: None,
            name: None,
            path: None,
            newly_saved: false,
        }
    }
}

impl Outcome {
    /// Records why the run ended, where that was not a finding. `nothing` says why no case was judged.
    pub(crate) fn conclude(
        &mut self,
        setup: &Setup,
        end: Result<(), Error>,
        nothing: impl FnOnce() -> String,
    ) {
        self.warnings = setup.take_warnings();
        self.error = match end {
            Err(Error::Interrupted) | Ok(()) if !self.findings.is_empty() => None,
            Err(error) => Some(error),
            Ok(()) if crate::program::interrupt::requested().is_some() => Some(Error::Interrupted),
            Ok(()) if self.tally.total().compared() == 0 => {
                Some(Error::CannotJudge(format!("no case was judged: {}", nothing())))
            }
            Ok(()) => None,
        };
    }
}
