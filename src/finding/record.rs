//! A failure, with all that a report says of it.

use std::path::PathBuf;

use super::Suspect;
use crate::format::PassStatistics;
use crate::judge::{Expected, Failure};
use crate::search::Phase;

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
    /// What else the user should weigh, a sentence each.
    pub notes: Vec<String>,
    /// The stored case's name, in a replay.
    pub name: Option<String>,
    /// Its file in the corpus.
    pub path: Option<PathBuf>,
    /// Whether this run wrote `path`.
    pub newly_saved: bool,
    /// A file from which a replay shows it again: `path`, or else one in the cache.
    pub replayable: Option<PathBuf>,
}

#[derive(Debug, Clone)]
pub struct Shrinking {
    /// The bytes of the input that first failed.
    pub from: usize,
    pub method: Method,
    pub tries: u64,
    /// False if time ran out or the run was interrupted.
    pub finished: bool,
    pub passes: Vec<PassStatistics>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Edits through the format.
    Edits,
    /// Edits of the generator's draws.
    Draws,
    Seeds,
    /// The same hack at half the size, again and again.
    Halves,
}

impl Shrinking {
    pub(super) fn new(first: &Suspect, method: Method) -> Shrinking {
        let from = first.input.text().len();
        Shrinking { from, method, tries: 0, finished: true, passes: Vec::new() }
    }
}

impl Finding {
    /// What a right program prints, where that is known.
    pub fn answer(&self) -> Option<&[u8]> {
        self.expected.as_ref()?.output()
    }

    pub fn new(suspect: Suspect) -> Finding {
        Finding {
            input: suspect.input.text().to_vec(),
            tests: suspect.input.tests(),
            expected: suspect.expected,
            failure: suspect.failure,
            second_output: suspect.second_output,
            phase: suspect.origin.phase,
            shrinking: None,
            each_passes_alone: false,
            why: None,
            notes: Vec::new(),
            name: None,
            path: None,
            newly_saved: false,
            replayable: None,
        }
    }
}
