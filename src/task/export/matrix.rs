//! Every solution on every candidate, from a plain start, against the answer that is to be kept.

use std::ops::ControlFlow;
use std::time::Duration;

use super::candidates::{Candidate, Kind};
use super::{TOO_SLOW_MARGIN, Test};
use crate::finding::{Finding, Progress, Suspect};
use crate::judge::{
    Allowances, Authority, Error, Expected, Input, Jury, Panel, Round, Setup, Subject,
};
use crate::program::{Limits, Start, Verdict, interrupt};
use crate::search::run_all;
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

/// The inner error is an accepted solution's.
type Tried<T> = Result<Result<T, Box<(usize, Finding)>>, Error>;

/// The reference would only take long to find that it cannot reach a shape.
fn answered<'a>(jury: &mut Jury<'a>, candidate: &Candidate) -> Result<Answered<'a>, Error> {
    let input = Input::parse(jury.setup.format(), &candidate.text, &candidate.shows)?;
    let stored = candidate.stored.as_ref().map(|stored| stored.answer()).transpose()?.flatten();
    if candidate.kind < Kind::Shape || stored.is_some() {
        return Answered::new(jury, input, stored);
    }
    let allowances = Allowances { reference: None, ..Allowances::FULL };
    let expected = jury.answer(&input, allowances, Start::Cold)?.ok();
    Ok(Answered { input, expected, allowances, choices: Vec::new(), is_vouched_for: false })
}

fn try_candidate(panel: &mut Panel, accepted: usize, candidate: &Candidate) -> Tried<Test> {
    let setup = panel.jury().setup;
    let Answered { input, mut expected, allowances, .. } = answered(panel.jury(), candidate)?;
    let mut answer = expected.as_ref().and_then(Expected::output).unwrap_or_default().to_vec();
    let has_hooks = setup.problem.is_some_and(|problem| problem.hooks.is_some());
    let generous = Limits { time: setup.limits.time.mul_f64(TOO_SLOW_MARGIN), ..setup.limits };
    let mut outcomes = Vec::new();
    for solution in 0..panel.subjects() {
        let (judge, is_accepted) = (panel.judge(solution), solution < accepted);
        let round = Round::new(&input, expected.as_ref());
        let limits = if is_accepted { setup.limits } else { generous };
        let mut execution = judge.run(round, Start::Cold, limits)?;
        // One run just past the limit may be noise.
        if is_accepted && execution.is_too_slow() {
            execution = judge.run(round, Start::Cold, limits)?;
        }
        let verdict = match judge.verdict(round, &execution)? {
            Some(failure) if is_accepted => {
                let suspect = Suspect::new(input, expected, failure, allowances);
                return Ok(Err(Box::new((solution, Finding::new(suspect)))));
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
    Ok(Ok(Test { shows, is_sample, input: candidate.text.clone(), answer, outcomes }))
}

/// A test for each candidate.
pub fn fill<'a>(
    setup: &'a Setup<'a>,
    subjects: &'a [Subject],
    accepted: usize,
    candidates: &[Candidate],
    settings: &Settings,
) -> Tried<Vec<Test>> {
    let mut tried = Vec::new();
    let work = |panel: &mut Panel<'a>, it: &Candidate| try_candidate(panel, accepted, it);
    run_all(&mut settings.panels(setup, subjects), candidates.iter(), work, |test| {
        let is_good = matches!(test, Ok(Ok(_)));
        tried.push(test);
        (settings.progress)(Progress::Searching { cases: tried.len() as u64 });
        if is_good { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    tried.extend(interrupt::requested().map(|_| Err(Error::Interrupted)));
    tried.into_iter().collect()
}
