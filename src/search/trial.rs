//! What the schedule hands out, and what it hears back. Both are plain data.

use std::time::Duration;

use super::Phase;
use super::reach::Outlook;
use crate::draws::{Drawn, Script};
use crate::format::{Case, Exploit};
use crate::judge::{Allowances, Authority, Cost, Traced};
use crate::program::Trace;

/// An input, or the way to one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Candidate {
    Tests(Tests),
    /// What the user's generator prints for this script. Where there is a format, it is not judged
    /// at once: it comes back in the observation, and is offered again as tests.
    Script(Script),
    Probe(Probe),
}

/// An input for the traced builds. Nothing judges it, and it counts as no case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Probe {
    pub input: Probed,
    pub programs: Vec<Traced>,
    /// In steps of an interpreter.
    pub most_work: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Probed {
    Tests(Vec<Case>),
    Script(Script),
}

/// One file that fits the format.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tests {
    pub cases: Vec<Case>,
    /// For each test, whether the run has not had it before.
    pub fresh: Vec<bool>,
    /// The first oracle that is expected to answer it.
    pub judge: Option<Authority>,
    /// That oracle's, for the least sure of the tests.
    pub outlook: Outlook,
    /// Whether `valid` and the validator have accepted it already.
    pub is_screened: bool,
    pub shape: Option<String>,
    /// If it is a hack.
    pub exploit: Option<Exploit>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trial {
    /// From 0, in the order given out.
    pub index: u64,
    pub phase: Phase,
    pub candidate: Candidate,
    pub allowances: Allowances,
    /// False for another shard's input, which is answered only so that all shards learn the same.
    pub is_own: bool,
}

/// What came of a trial.
#[derive(Debug, Clone, Default)]
pub struct Observation {
    /// The valid tests, or those that the generator printed.
    pub tests: Vec<Case>,
    /// A fingerprint of each test's answer, or nothing where those are not known one by one.
    pub answers: Vec<u64>,
    /// For the first tests, the greatest number in the answer, without its sign.
    pub amounts: Vec<f64>,
    /// What the generator was given, and what it drew if that is known.
    pub script: Option<Script>,
    pub drawn: Option<Drawn>,
    /// One for each traced build that ran, unless the run failed.
    pub traces: Vec<(Traced, Option<Trace>)>,
    /// The indices of the tests that an oracle was asked about, and did not answer.
    pub missed: Vec<usize>,
    /// The indices of those on which the judge has choices that were not tried.
    pub unexplored: Vec<usize>,
    /// How many new tests were invalid.
    pub rejected: u64,
    pub reference: Option<Cost>,
    pub trusted: Option<Cost>,
    /// The subject's, where it ran. It did not finish if that was a TLE.
    pub subject: Option<Cost>,
    /// The input's length in bytes, if the subject passed its time or memory limit on it.
    pub over_a_limit_at: Option<usize>,
    /// On the clock, for all of it; `None` if most of that went on loading the programs.
    pub time: Option<Duration>,
}

impl Tests {
    pub fn bulk(&self) -> u64 {
        self.cases.iter().map(Case::bulk).sum()
    }
}

pub(super) fn count_fresh(fresh: &[bool]) -> u64 {
    fresh.iter().filter(|fresh| **fresh).count() as u64
}
