//! Every solution on every candidate, from a plain start, against the answer that is to be kept.

use std::time::Duration;

use super::candidates::{Candidate, Kind};
use super::{TOO_SLOW_MARGIN, Test};
use crate::finding::{Finding, Progress, Suspect};
use crate::judge::{Allowances, Authority, Error, Expected, Input, Panel, Round, Setup, Subject};
use crate::program::{Limits, Start, Verdict};
use crate::search::try_all;
use crate::task::Settings;
use crate::task::stored::Answered;

#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    pub verdict: Option<Verdict>,
    pub cpu: Duration,
    /// False where a hook of the rules went over its budget.
    pub is_judged: bool,
    /// Whether it passed the time limit, but by less than the margin.
    pub is_barely_late: bool,
}

impl Outcome {
    pub fn fails_clearly(self) -> bool {
        self.verdict.is_some() && !self.is_barely_late
    }
}

/// Why the matrix was not filled.
pub enum Unfilled {
    /// This accepted solution fails.
    Failure(usize, Box<Finding>),
    Error(Error),
}

impl From<Error> for Unfilled {
    fn from(error: Error) -> Self {
        Unfilled::Error(error)
    }
}

/// The reference would only take long to find that it cannot reach a shape.
fn answered<'a>(panel: &mut Panel<'a>, candidate: &Candidate) -> Result<Answered<'a>, Error> {
    let is_first_trusted = panel.judge(0).contestant.subject.is_trusted;
    let jury = panel.jury();
    let input = Input::parse(jury.setup.format(), &candidate.text, &candidate.shows)?;
    let stored = candidate.stored.as_ref().map(|stored| stored.answer()).transpose()?.flatten();
    if candidate.kind < Kind::Shape || stored.is_some() {
        return Answered::new(jury, input, stored);
    }
    let allowances = Allowances { reference: None, ..Allowances::FULL };
    // It is about to run as the first solution, and would only be compared with itself.
    let is_needless =
        is_first_trusted && jury.setup.evaluator.compares() && !jury.setup.is_interactive();
    let expected = match is_needless {
        true => None,
        false => jury.answer(&input, allowances, Start::Cold)?.ok(),
    };
    Ok(Answered { input, expected, allowances, choices: Vec::new(), is_vouched_for: false })
}

fn try_candidate(
    panel: &mut Panel,
    accepted: usize,
    candidate: &Candidate,
) -> Result<Test, Unfilled> {
    let setup = panel.jury().setup;
    let Answered { input, mut expected, allowances, .. } = answered(panel, candidate)?;
    let mut answer = expected.as_ref().and_then(Expected::output).unwrap_or_default().to_vec();
    let has_hooks = setup.problem.is_some_and(|problem| problem.hooks.is_some());
    let generous = Limits { time: setup.limits.time.mul_f64(TOO_SLOW_MARGIN), ..setup.limits };
    let mut outcomes = Vec::new();
    for solution in 0..panel.subjects() {
        let (judge, is_accepted) = (panel.judge(solution), solution < accepted);
        let round = Round::new(&input, expected.as_ref());
        let execution = match is_accepted {
            true => judge.run_timed(round)?,
            false => judge.run(round, Start::Cold, generous)?,
        };
        let verdict = match judge.verdict(round, &execution)? {
            Some(failure) if is_accepted => {
                let suspect = Suspect::new(input, expected, failure, allowances);
                return Err(Unfilled::Failure(solution, Box::new(Finding::new(suspect))));
            }
            failure => failure.map(|failure| failure.verdict),
        };
        let is_barely_late = execution.cpu > setup.limits.time && verdict != Some(Verdict::TLE);
        outcomes.push(Outcome {
            verdict: if is_barely_late { Some(Verdict::TLE) } else { verdict },
            cpu: execution.cpu,
            is_judged: judge.last.is_judged,
            is_barely_late,
        });
        if solution == 0 && !setup.is_interactive() {
            answer = execution.output;
            if !has_hooks || expected.is_none() {
                expected = Some(Expected::new(answer.clone(), Authority::Trusted, input.tests()));
            }
        }
    }
    let (shows, is_sample) = (candidate.shows.clone(), candidate.kind == Kind::Sample);
    Ok(Test { shows, is_sample, input: candidate.text.clone(), answer, outcomes })
}

/// A test for each candidate.
pub fn fill<'a>(
    setup: &'a Setup<'a>,
    subjects: &'a [Subject],
    accepted: usize,
    candidates: &[Candidate],
    settings: &Settings,
) -> Result<Vec<Test>, Unfilled> {
    let work = |panel: &mut Panel<'a>, it: &Candidate| try_candidate(panel, accepted, it);
    let progress = |done| (settings.progress)(Progress::Searching { cases: done as u64 });
    try_all(&mut settings.panels(setup, subjects), candidates.iter(), work, progress)
}
