//! What a schedule has to know of a run. It is plain data, so a schedule needs no programs.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Oracles, Shard};
use crate::format::Format;

/// How the run is shared among the strategies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// By the time that their inputs take, heard as soon as it is known.
    Clock,
    /// By estimates and counted work, heard at a fixed lag. Neither the machine nor the number of
    /// jobs changes the order.
    Estimate,
    /// A file each, in turn, and each heard before the next.
    Turns,
}

pub struct Plan<'a> {
    pub format: Option<&'a Format>,
    pub oracles: Oracles,
    pub pace: Pace,
    /// How many new and valid tests to give out, over all shards.
    pub cases: Option<u64>,
    /// When the search starts and ends.
    pub period: Option<Range<Instant>>,
    pub shard: Shard,
    /// The most tests in a file that is not a named shape.
    pub tests_in_a_file: usize,
    /// Whether every input changes what comes later: by being valid or not, or by what it leaves in
    /// the rules' search. A shard then has to put the others' inputs to the jury too.
    pub every_input_matters: bool,
    /// Whether the reference, in answering a large test, learns the answers to most smaller ones.
    pub builds_a_table: bool,
    pub has_interpreter: bool,
    pub jobs: usize,
    /// The subject's.
    pub time_limit: Duration,
}

impl<'a> Plan<'a> {
    /// For a caller that runs one trial at a time, and says itself when to stop.
    pub fn in_turns(format: &'a Format, oracles: Oracles) -> Self {
        Plan {
            format: Some(format),
            oracles,
            pace: Pace::Turns,
            cases: None,
            period: None,
            shard: Shard::WHOLE,
            tests_in_a_file: 1,
            every_input_matters: true,
            builds_a_table: false,
            has_interpreter: false,
            jobs: 1,
            time_limit: Duration::MAX,
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.period.as_ref().map(|period| period.end)
    }
}
