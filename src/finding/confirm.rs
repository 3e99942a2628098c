//! A failure counts only once a plain start has shown it.

use std::time::Duration;

use crate::draws::Script;
use crate::format::Exploit;
use crate::judge::{
    Allowance, Allowances, Error, Execution, Expected, Failure, Input, Judge, Jury, Round, Series,
};
use crate::problem::Replies;
use crate::program::{Limits, Start, Verdict};
use crate::search::Phase;
use crate::text::units::duration;

/// Past this, the way that a run was started makes little difference to what it costs.
const GLANCE: Duration = Duration::from_millis(250);
/// A run that takes this many times the limit is a TLE that will not come and go.
const CLEAR_EXCESS: f64 = 1.25;

/// A failing input that has not been shrunk yet.
#[derive(Clone)]
pub struct Suspect<'a> {
    pub input: Input<'a>,
    pub expected: Option<Expected>,
    pub failure: Failure,
    /// What another run printed, if it was not the same.
    pub second_output: Option<Vec<u8>>,
    /// What the oracles were allowed to spend on it.
    pub allowances: Allowances,
    pub origin: Origin,
}

/// Where the input that first failed came from.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub phase: Option<Phase>,
    /// What the generator was given, if it followed that.
    pub script: Option<Script>,
    pub shape: Option<String>,
    pub exploit: Option<Exploit>,
}

/// Runs the subject from a plain start, and stops it only where a TLE is beyond doubt.
pub(super) fn run_with_margin(judge: &mut Judge, round: Round) -> Result<Execution, Error> {
    let limits = judge.jury.setup.limits;
    let generous = Limits { time: limits.time.mul_f64(CLEAR_EXCESS), ..limits };
    let mut execution = judge.run(round, Start::Cold, generous)?;
    if let Some(fault) = execution.fault.as_mut().filter(|fault| fault.is_past_time_limit()) {
        fault.reason +=
            &format!(", against a limit of {}", duration(judge.contestant.time_allowed(limits)));
    }
    Ok(execution)
}

impl<'a> Suspect<'a> {
    pub fn new(
        input: Input<'a>,
        expected: Option<Expected>,
        failure: Failure,
        allowances: Allowances,
    ) -> Self {
        Suspect {
            input,
            expected,
            failure,
            second_output: None,
            allowances,
            origin: Origin::default(),
        }
    }

    /// Runs the subject on an input, once for each game of the series, and confirms a failure.
    pub fn find(
        judge: &mut Judge<'a>,
        input: &Input<'a>,
        expected: Option<&Expected>,
        allowances: Allowances,
        series: &mut Series,
    ) -> Result<Option<Self>, Error> {
        judge.play_series(series, |judge, replies| {
            Suspect::find_in_game(judge, input, expected, allowances, replies)
        })
    }

    fn find_in_game(
        judge: &mut Judge<'a>,
        input: &Input<'a>,
        expected: Option<&Expected>,
        allowances: Allowances,
        replies: &Replies,
    ) -> Result<Option<Self>, Error> {
        let round = Round { input, expected, replies };
        let (limits, start) = (judge.jury.setup.limits, judge.contestant.subject.start.get());
        let suspect = |failure| Suspect::new(input.clone(), expected.cloned(), failure, allowances);
        // A TLE from a fast start would have to be repeated, so such a run is given up early.
        let contestant = &judge.contestant;
        let is_fast = contestant.fastest_start.min(start) != Start::Cold;
        let is_usually_quick = contestant.least_cpu < GLANCE && !contestant.has_passed_slowly;
        let glances = is_fast && limits.time > GLANCE && is_usually_quick;
        let first_limits = if glances { Limits { time: GLANCE, ..limits } } else { limits };
        let mut execution = judge.run(round, start, first_limits)?;
        if glances && execution.is_too_slow() {
            execution = run_with_margin(judge, round)?;
            if execution.is_too_slow() {
                return Ok(judge.verdict(round, &execution)?.map(suspect));
            }
            judge.contestant.has_passed_slowly = execution.cpu > GLANCE;
            if execution.cpu > judge.contestant.time_allowed(limits) {
                execution = judge.run(round, Start::Cold, limits)?;
            }
        }
        match judge.verdict(round, &execution)? {
            Some(failure) => suspect(failure).confirm(judge),
            None => Ok(None),
        }
    }

    /// Runs it once more, from a plain start. `None` if that shows that there is no failure.
    pub(super) fn confirm(mut self, judge: &mut Judge<'a>) -> Result<Option<Self>, Error> {
        match self.confirm_expected(&mut judge.jury) {
            Ok(false) | Err(Error::OutOfTime) => {}
            // The subject has been held to a wrong answer, and has yet to fail.
            Ok(true) => {
                return self.find_again(judge);
            }
            Err(error) => return Err(error),
        }
        if judge.contestant.subject.solution.program().is_none() {
            return Ok(Some(self));
        }
        let (setup, first_start) = (judge.jury.setup, self.failure.start);
        let replies = &self.failure.replies();
        let round = Round { input: &self.input, expected: self.expected.as_ref(), replies };
        let execution = judge.run(round, Start::Cold, setup.limits)?;
        if let Some(cold) = judge.verdict(round, &execution)? {
            let first = std::mem::replace(&mut self.failure, cold);
            // A fast start is no evidence about cold ones, so only those are compared.
            let both_wrong = [&first, &self.failure].iter().all(|it| it.verdict == Verdict::WA);
            // How much a subject says before an interactor stops it is a matter of timing.
            let differs = first.actual != self.failure.actual && !setup.is_interactive();
            if first_start == Start::Cold && both_wrong && differs {
                self.second_output = Some(first.actual);
            }
            return Ok(Some(self));
        }
        let mut rerun = |start| judge.examine(round, start);
        if self.failure.verdict.is_breach() {
            // One slow run is noise. Two of three are a verdict.
            if let Some(failure) = rerun(Start::Cold)? {
                return Ok(Some(Suspect { failure, ..self }));
            }
            setup.warn(format!(
                "one run {}, and two more on the same input passed: the subject may be close to \
                 the limit",
                self.failure.reason
            ));
            return Ok(None);
        }
        // One interpreter may have been spoilt by an earlier input, so that need not show again.
        if first_start == Start::Reuse {
            judge.contestant.subject.start.rule_out(Start::Reuse);
            let again = self.find_again(judge)?;
            if again.is_none() {
                setup.warn(
                    "the subject failed once in a reused interpreter, and passed the same input in \
                     new processes; if it uses randomness, it may be flaky",
                );
            }
            return Ok(again);
        }
        if first_start == Start::Fork && rerun(Start::Fork)?.is_some() {
            judge.contestant.subject.start.rule_out(Start::Fork);
            setup.warn(
                "a failure showed only when the subject was forked, so the rest of the run used \
                 plain starts",
            );
            return Ok(None);
        }
        Ok(Some(Suspect { second_output: Some(execution.output), ..self }))
    }

    fn find_again(&self, judge: &mut Judge<'a>) -> Result<Option<Self>, Error> {
        let (expected, replies) = (self.expected.as_ref(), self.failure.replies());
        Suspect::find_in_game(judge, &self.input, expected, self.allowances, &replies)
    }

    /// Asks a program for its answer again, from a plain start. Says whether that has changed it.
    fn confirm_expected(&mut self, jury: &mut Jury) -> Result<bool, Error> {
        let Some(first) = self.expected.as_mut() else { return Ok(false) };
        let Some(first_start) = first.unconfirmed else { return Ok(false) };
        if self.failure.verdict != Verdict::WA {
            return Ok(false);
        }
        // It has answered once, so only a cold start's greater cost could make it miss now.
        let answer = jury.ask(first.by, &self.input, Some(Allowance::FULL), Start::Cold)?;
        first.unconfirmed = None;
        let Ok(second) = answer.expected else { return Ok(false) };
        if jury.agrees(&self.input, &second, &first.text, Start::Cold)? {
            return Ok(false);
        }
        if first_start == Start::Cold {
            let name = format!("a first run of {}", jury.setup.name_of(first.by));
            return Err(jury.disagreement(&self.input, &name, first, &second));
        }
        jury.setup.start.rule_out(first_start);
        *first = second;
        Ok(true)
    }
}
