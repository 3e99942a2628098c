//! A test set that fails every wrong solution.
//!
//! A search finds each one's killer. Those and other `candidates` are traced for `coverage` and
//! put to every solution in a `matrix`, and the `selection` keeps the ones that show something.

mod candidates;
mod coverage;
mod matrix;
mod selection;

use std::time::Duration;

use self::candidates::Kind;
pub use self::matrix::Outcome;
use self::matrix::Unfilled;
use super::{Settings, Summary, stress};
use crate::finding::Finding;
use crate::judge::{Error, Options, Setup, Subject, SubjectChoice};
use crate::problem::{Command, Problem, Solutions};
use crate::program::Verdict;
use crate::text::units::duration;

/// Kattis's defaults: the limit is at least twice the slowest accepted run, and a solution that is
/// too slow takes half as much again.
const ACCEPTED_MARGIN: f64 = 2.0;
const TOO_SLOW_MARGIN: f64 = 1.5;

pub struct Test {
    /// In words that are safe in a path.
    pub shows: String,
    pub is_sample: bool,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// For each solution.
    pub outcomes: Vec<Outcome>,
}

/// The solutions are counted through, with the accepted ones first.
#[derive(Default)]
pub struct TestSet {
    pub names: Vec<String>,
    pub accepted: usize,
    pub tests: Vec<Test>,
    /// Of an accepted solution. There are then no tests.
    pub failure: Option<(usize, Finding)>,
    pub unreached_bounds: Vec<String>,
    /// For each accepted solution, unless it could not be traced.
    pub unreached_lines: Vec<Option<Vec<u32>>>,
    pub warnings: Vec<String>,
}

impl TestSet {
    /// That on the first test that it fails, which is the one that a judge gives.
    pub fn verdict(&self, solution: usize) -> Option<Verdict> {
        self.tests.iter().find_map(|test| test.outcomes[solution].verdict)
    }

    pub fn wrong(&self) -> std::ops::Range<usize> {
        self.accepted..self.names.len()
    }

    pub fn survivors(&self) -> Vec<&str> {
        let survives = |it: &usize| self.failure.is_none() && self.verdict(*it).is_none();
        self.wrong().filter(survives).map(|wrong| self.names[wrong].as_str()).collect()
    }

    pub fn is_sound(&self) -> bool {
        self.failure.is_none() && self.survivors().is_empty()
    }

    pub fn slowest(&self, solution: usize) -> Duration {
        self.tests.iter().map(|test| test.outcomes[solution].cpu).max().unwrap_or_default()
    }

    fn time_warning(&self, solution: usize, limit: Duration) -> Option<String> {
        let (name, slowest) = (&self.names[solution], self.slowest(solution));
        let near = format!("the time limit of {} is near", duration(limit));
        let outcomes = || self.tests.iter().map(|test| test.outcomes[solution]);
        let time = duration(slowest);
        if solution < self.accepted && slowest.mul_f64(ACCEPTED_MARGIN) > limit {
            Some(format!("{near} the {time} of the accepted {name}; twice that is usual"))
        } else if self.verdict(solution).is_some() && !outcomes().any(Outcome::fails_clearly) {
            Some(format!("{near} the {time} of {name}, which a faster judge would accept"))
        } else {
            None
        }
    }
}

/// For a run of one solution by itself, with a traced build.
fn alone(solution: &Command) -> Options {
    let subject = SubjectChoice::Program(solution.clone());
    Options { subject, is_guided: true, ..Options::default() }
}

/// A solution that only its own answers could judge has not failed to be judged: it is the judge.
fn finding_of(mut summary: Summary) -> Result<Option<Finding>, Error> {
    let had_no_judge = summary.stopped_by.is_some() && summary.tally.total().compared() == 0;
    match summary.error {
        Some(Error::CannotJudge(_)) if had_no_judge => Ok(None),
        Some(error) => Err(error),
        None => Ok(summary.findings.pop()),
    }
}

/// The search alone. Gives the killer of each wrong solution that has one.
pub fn search<'a>(
    setup: &'a Setup<'a>,
    subjects: &'a [Subject],
    accepted: usize,
    settings: &Settings,
) -> Result<(TestSet, Vec<Option<Finding>>), Error> {
    let summaries = stress(setup, subjects, settings);
    let mut findings = summaries.into_iter().map(finding_of).collect::<Result<Vec<_>, _>>()?;
    let killers = findings.split_off(accepted);
    let failure = findings.into_iter().enumerate().find_map(|(at, it)| Some((at, it?)));
    let names = subjects.iter().map(|subject| subject.solution.name()).collect();
    Ok((TestSet { names, accepted, failure, ..TestSet::default() }, killers))
}

/// `subjects` are the `solutions`, built.
pub fn test_set<'a>(
    (problem, solutions): (&'a Problem, &Solutions),
    setup: &'a Setup<'a>,
    subjects: &'a [Subject],
    settings: &Settings,
) -> Result<TestSet, Error> {
    let (mut set, mut killers) = search(setup, subjects, solutions.accepted.len(), settings)?;
    if set.failure.is_some() {
        return Ok(set);
    }
    // The shared search traces only the first solution, so a survivor gets one that traces it.
    for (killer, wrong) in killers.iter_mut().zip(&solutions.wrong).filter(|(it, _)| it.is_none()) {
        let (setup, subjects) = Setup::with_subjects(Some(problem), &alone(wrong))?;
        *killer = search(&setup, &subjects, 0, settings)?.1.remove(0);
    }
    let killers = subjects[set.accepted..].iter().zip(killers);
    let mut candidates = candidates::gather(problem, setup, killers, settings)?;
    for (solution, command) in solutions.accepted.iter().enumerate() {
        let unreached = coverage::cover(problem, solution, command, &mut candidates, settings.seed);
        set.unreached_lines.push(unreached?);
    }
    let tests = match matrix::fill(setup, subjects, set.accepted, &candidates, settings) {
        Ok(tests) => tests,
        Err(Unfilled::Failure(solution, finding)) => {
            return Ok(TestSet { failure: Some((solution, *finding)), ..set });
        }
        Err(Unfilled::Error(error)) => return Err(error),
    };
    let bounds = candidates::unreached_bounds(&problem.format, &candidates);
    set.unreached_bounds = bounds.into_iter().map(|bound| bound.name).collect();
    set.tests = selection::select(&candidates, tests);
    let near = (0..subjects.len()).filter_map(|it| set.time_warning(it, setup.limits.time));
    set.warnings = [setup.take_warnings(), near.collect()].concat();
    if !candidates.iter().any(|candidate| candidate.kind == Kind::Sample) {
        let help = "save one in the corpus as sample.in and sample.ans";
        set.warnings.push(format!("there is no sample; {help}"));
    }
    Ok(set)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_too_near_a_slow_accepted_run_and_a_narrow_tle() {
        let outcome = |(milliseconds, is_late, is_barely_late): (u64, bool, bool)| Outcome {
            verdict: is_late.then_some(Verdict::TLE),
            cpu: Duration::from_millis(milliseconds),
            is_judged: true,
            is_barely_late,
        };
        let runs =
            [(400, false, false), (600, false, false), (1200, true, true), (1500, true, false)];
        let test = Test {
            shows: String::new(),
            is_sample: false,
            input: Vec::new(),
            answer: Vec::new(),
            outcomes: runs.map(outcome).to_vec(),
        };
        let names = vec![String::new(); runs.len()];
        let set = TestSet { names, accepted: 2, tests: vec![test], ..TestSet::default() };
        let is_near = [0, 1, 2, 3].map(|it| set.time_warning(it, Duration::from_secs(1)).is_some());
        assert_eq!(is_near, [false, true, true, false]);
    }
}
