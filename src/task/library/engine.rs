//! The search that both checks share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::values::Named;
use super::{CheckError, Checked, Test};
use crate::format::{self, Case, Format, Reply};
use crate::judge::{Cost, usual_cost};
use crate::search::strategy::{Mutated, Random, Small, Steered, Strategy};
use crate::search::{Candidate, Observation, Oracles, Pace, Plan, Reach, Schedule, Step};
use crate::task::fuzzing::fuzzed_input;

/// How many inputs shrinking may try in vain.
const SHRINK_EFFORT: usize = 2000;

pub(super) type Reader<T> = Box<dyn Fn(&Test) -> T>;

/// A fast function against whatever judges it.
pub(super) trait Contest {
    /// A fingerprint of the answer that both give, unless the test is beyond the judge.
    fn compare(
        &mut self,
        test: &Test,
        input: &dyn Fn() -> String,
    ) -> Result<Option<u64>, CheckError>;
}

pub(super) struct Engine<C> {
    format: Format,
    pub contest: C,
}

/// `None` if it panics.
pub(super) fn caught<T>(function: &Reader<T>, test: &Test) -> Option<T> {
    catch_unwind(AssertUnwindSafe(|| function(test))).ok()
}

impl<C: Contest> Engine<C> {
    pub fn new(input: &str, constraints: &[&str], contest: C) -> Result<Self, CheckError> {
        let (format, _) = Format::new(input, constraints)
            .map_err(|error| CheckError::Format(error.to_string()))?;
        Ok(Engine { format, contest })
    }

    pub fn run(&mut self, seed: u64, cases: u64) -> Result<Checked, CheckError> {
        let Engine { format, contest } = self;
        let oracles = Oracles { reference: Reach::of_rules(), ..Oracles::NONE };
        let plan = Plan { pace: Pace::Estimate, ..Plan::in_turns(format, oracles) };
        let strategies: Vec<Box<dyn Strategy>> = vec![
            Box::new(Small::new(format)),
            Box::new(Random::new(format, seed)),
            Box::new(Mutated::new(format, Vec::new(), seed)),
            Box::new(Steered::new(format, seed)),
        ];
        let (mut schedule, mut checked) = (Schedule::new(plan, strategies), Checked::default());
        while checked.compared.max(checked.skipped) < cases
            && let Step::Job(trial) = schedule.next()
            && let Candidate::Tests(tests) = trial.candidate
        {
            let mut observation = Observation::default();
            if tests.fresh[0] {
                let answer = check(contest, format, &tests.cases[0], &mut checked)?;
                observation = observe(tests.cases[0].clone(), answer);
            }
            schedule.observe(trial.index, observation);
        }
        if checked.compared == 0 { Err(CheckError::NothingCompared) } else { Ok(checked) }
    }

    pub fn run_bytes(&mut self, bytes: &[u8]) -> Result<Checked, CheckError> {
        let mut checked = Checked::default();
        for case in fuzzed_input(&self.format, bytes).unwrap_or_default() {
            check(&mut self.contest, &self.format, &case, &mut checked)?;
        }
        Ok(checked)
    }
}

/// The user decides what is affordable, so a test is either cheap or beyond reach.
fn observe(test: Case, answer: Option<u64>) -> Observation {
    let time = if answer.is_some() { Duration::ZERO } else { 2 * usual_cost(test.bulk()) };
    let cost = Cost { time, finished: answer.is_some(), hardest: Some((0, time)), start: None };
    let answers = Vec::from_iter(answer);
    Observation { tests: vec![test], answers, reference: Some(cost), ..Observation::default() }
}

/// Counts the test, or shrinks its failure.
fn check(
    contest: &mut impl Contest,
    format: &Format,
    case: &Case,
    checked: &mut Checked,
) -> Result<Option<u64>, CheckError> {
    let mut least = match compare(contest, format, case) {
        Ok(answer) => {
            checked.compared += u64::from(answer.is_some());
            checked.skipped += u64::from(answer.is_none());
            return Ok(answer);
        }
        Err(error @ CheckError::Search(_)) => return Err(error),
        Err(failure) => failure,
    };
    let kind = std::mem::discriminant(&least);
    let mut reply = |cases: &[Case]| match compare(contest, format, &cases[0]) {
        Err(failure) if std::mem::discriminant(&failure) == kind => {
            least = failure;
            Reply::Fails
        }
        _ => Reply::Passes,
    };
    let failing = format.file_of(vec![case.clone()]).unwrap_or_else(|| vec![case.clone()]);
    format::shrink(format, failing, SHRINK_EFFORT, &mut reply);
    Err(least)
}

fn compare(
    contest: &mut impl Contest,
    format: &Format,
    case: &Case,
) -> Result<Option<u64>, CheckError> {
    let values = Named::all(format, case);
    contest.compare(&Test::new(&values), &|| format.render(std::slice::from_ref(case)))
}
