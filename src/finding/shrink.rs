//! Shrinking: each smaller input is judged, and the least is confirmed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::confirm::run_with_margin;
use super::{Method, Minimising, Origin, Progress, Shrinking, Suspect, keep_whole};
use crate::draws::Script;
use crate::format::{self, Case, Format, PassStatistics, Reply};
use crate::judge::{
    Allowance, Allowances, Authority, Effort, Error, Failure, Input, Judge, Round, Series,
};
use crate::program::{Start, Verdict, interrupt};
use crate::text::shown;

/// The least that the reference may spend on a test of each step.
const STEP_ALLOWANCE: Duration = Duration::from_millis(400);
/// The same, from an input that it did not reach: most steps will be beyond it too.
const HOPEFUL_ALLOWANCE: Duration = Duration::from_millis(100);
/// How far back to go when the least input does not fail from a plain start.
const STEPS_KEPT: usize = 24;
/// How many inputs may be tried in vain: by a solver in this process, a fast start or a cold one.
const EFFORT_IN_PROCESS: usize = 50_000;
const EFFORT_FAST: usize = 1200;
const EFFORT_COLD: usize = 120;
/// A flaky failure gets this many chances to show on each input.
const FLAKY_RUNS: usize = 3;

pub(super) struct Shrinker<'j, 'a> {
    pub judge: &'j mut Judge<'a>,
    pub settings: &'j Minimising<'j>,
    /// The least input that a plain start has confirmed.
    pub confirmed: Suspect<'a>,
    /// The last few inputs that failed since.
    steps: VecDeque<Suspect<'a>>,
    shrinking: Shrinking,
    has_warned: bool,
}

/// The least input found that fails from a plain start. `descend` comes up with the inputs.
pub(super) fn shrink<'a>(
    judge: &mut Judge<'a>,
    confirmed: Suspect<'a>,
    method: Method,
    settings: &Minimising,
    descend: impl Fn(&mut Shrinker<'_, 'a>) -> Vec<PassStatistics>,
) -> Result<(Suspect<'a>, Shrinking), Error> {
    let (shrinking, steps) = (Shrinking::new(&confirmed, method), VecDeque::new());
    let mut shrinker = Shrinker { judge, settings, confirmed, steps, shrinking, has_warned: false };
    let (deadline, is_interrupted) = (settings.shrink_until, || interrupt::requested().is_some());
    loop {
        let start = shrinker.judge.contestant.subject.start.get();
        shrinker.judge.set_deadline(Some(deadline));
        let passes =
            format::with_deadline(Some(deadline), is_interrupted, || descend(&mut shrinker));
        shrinker.shrinking.passes.extend(passes);
        shrinker.shrinking.finished = Instant::now() < deadline && !is_interrupted();
        let steps = std::mem::take(&mut shrinker.steps);
        shrinker.confirmed = shrinker.last_that_holds(steps, shrinker.confirmed.clone())?;
        // Right at a limit, such as Python's on recursion, a forked run can fail alone. Then the
        // rest of the way is gone again, with a start that does not mislead.
        let was_misled = shrinker.judge.contestant.subject.start.get() != start;
        if !was_misled || !shrinker.shrinking.finished {
            return Ok((shrinker.confirmed, shrinker.shrinking));
        }
    }
}

/// Runs the subject, and gives its failure if that has this verdict.
pub(super) fn failure_as(
    verdict: Verdict,
    judge: &mut Judge,
    round: Round,
) -> Result<Option<Failure>, Error> {
    let execution = match verdict {
        // Each TLE takes so long that it had better need no repeating.
        Verdict::TLE => run_with_margin(judge, round)?,
        _ => judge.run(round, judge.contestant.subject.start.get(), judge.jury.setup.limits)?,
    };
    Ok(judge.verdict(round, &execution)?.filter(|failure| failure.verdict == verdict))
}

impl<'a> Shrinker<'_, 'a> {
    pub fn descend_by_edits(&mut self, format: &'a Format) -> Vec<PassStatistics> {
        let (first, effort) = (self.confirmed.input.cases.clone(), self.effort());
        let mut reply = |cases: &[Case]| self.reply(Input::new(format, cases.to_vec()), None);
        let mut passes = format::shrink(format, first, effort, &mut reply).passes;
        passes.extend(self.descend_by_choices());
        passes
    }

    /// How many inputs may be tried in vain.
    pub fn effort(&self) -> usize {
        let contestant = &self.judge.contestant;
        match contestant.fastest_start.min(contestant.subject.start.get()) {
            _ if contestant.subject.solution.program().is_none() => EFFORT_IN_PROCESS,
            Start::Cold => EFFORT_COLD,
            Start::Fork | Start::Reuse => EFFORT_FAST,
        }
    }

    /// Judges an input, which came of `script` if that is set, and keeps it if it fails.
    pub fn reply(&mut self, input: Input<'a>, script: Option<Script>) -> Reply {
        (self.settings.progress)(Progress::Shrinking { size: self.best().input.bulk() });
        self.shrinking.tries += 1;
        match self.step(input) {
            Ok(Some(mut smaller)) => {
                smaller.origin = Origin { script, ..self.confirmed.origin.clone() };
                self.keep(smaller);
                Reply::Fails
            }
            Ok(None) => Reply::Passes,
            Err(error) if error.is_stop() => Reply::Stop,
            Err(error) => {
                self.pass_over(&error);
                Reply::Passes
            }
        }
    }

    pub fn best(&self) -> &Suspect<'a> {
        self.steps.back().unwrap_or(&self.confirmed)
    }

    pub fn keep(&mut self, smaller: Suspect<'a>) {
        if self.steps.len() == STEPS_KEPT {
            self.steps.pop_front();
        }
        self.steps.push_back(smaller);
    }

    /// A judge that breaks on some other input is no reason to lose the finding.
    pub fn pass_over(&mut self, error: &Error) {
        if !self.judge.jury.setup.excuses(error) && !std::mem::replace(&mut self.has_warned, true) {
            self.judge.jury.setup.warn(format!("while shrinking, {error}"));
        }
    }

    /// The input as a suspect, if it fails as the last one did.
    fn step(&mut self, input: Input<'a>) -> Result<Option<Suspect<'a>>, Error> {
        let first = &self.confirmed;
        let best = self.steps.back().unwrap_or(first);
        let (setup, verdict) = (self.judge.jury.setup, best.failure.verdict);
        if self.judge.jury.objection(&input)?.is_some() {
            return Ok(None);
        }
        let allowances = self.allowances(&input, first);
        let mut expected = None;
        if verdict == Verdict::WA || best.failure.in_thread || setup.may_choose() {
            expected = self.judge.jury.answer(&input, allowances, setup.start.get())?.ok();
        }
        if verdict == Verdict::WA && expected.is_none() && !best.failure.hidden {
            return Ok(None);
        }
        // Any test may be what is left of the one that failed.
        let choices = best.failure.choices.last().cloned().unwrap_or_default();
        let mut series = Series::new(vec![choices; input.tests()], Effort::FAIR, 0);
        let (is_flaky, is_hidden) = (first.second_output.is_some(), best.failure.hidden);
        let failure = self.judge.play_series(&mut series, |judge, replies| {
            let round = Round { input: &input, expected: expected.as_ref(), replies };
            for _ in 0..if is_flaky { FLAKY_RUNS } else { 1 } {
                let failure = failure_as(verdict, judge, round)?;
                if failure.as_ref().is_some_and(|failure| is_hidden || !failure.hidden) {
                    return Ok(failure);
                }
            }
            Ok(None)
        })?;
        let Some(failure) = failure else { return Ok(None) };
        if expected.is_none() && self.judge.jury.crashes_on(&input, allowances.reference)? {
            return Ok(None);
        }
        Ok(Some(Suspect::new(input, expected, failure, allowances)))
    }

    /// Whoever judged the first input judges the steps. The reference is asked again at the end.
    fn allowances(&self, input: &Input, first: &Suspect) -> Allowances {
        let setup = self.judge.jury.setup;
        let given = first.allowances.reference.map_or(Duration::ZERO, |allowance| allowance.each);
        let each = match first.expected.as_ref().map(|expected| expected.by) {
            Some(Authority::Reference) => Some(given.max(STEP_ALLOWANCE)),
            Some(Authority::Trusted) if setup.problem.is_some_and(|it| it.builtin.is_none()) => {
                None
            }
            Some(Authority::Judge) if !setup.may_choose() => None,
            _ => Some(HOPEFUL_ALLOWANCE),
        };
        let reference = each.and_then(|each| setup.reference_allowance(input, each));
        Allowances { reference, trusted: Some(Allowance::FULL) }
    }

    /// Goes back from the last step, by growing strides, to one that a plain start confirms.
    fn last_that_holds(
        &mut self,
        steps: VecDeque<Suspect<'a>>,
        confirmed: Suspect<'a>,
    ) -> Result<Suspect<'a>, Error> {
        let strides = (0..usize::BITS).map(|power| (1 << power) - 1);
        let earlier = strides.map_while(|stride| steps.iter().nth_back(stride));
        for suspect in earlier.chain([&confirmed]) {
            match self.settle(suspect.clone()) {
                Ok(Some(mut settled)) => {
                    // A flaky failure need not be flaky twice in a row.
                    if settled.input.text() == confirmed.input.text() {
                        settled.second_output =
                            settled.second_output.or_else(|| confirmed.second_output.clone());
                    }
                    return Ok(settled);
                }
                Ok(None) => {}
                Err(error @ Error::Disagreement(_)) => return Err(error),
                Err(error) if error.is_stop() => {
                    self.shrinking.finished = false;
                    self.warn_if_unconfirmed(suspect, &confirmed);
                    return Ok(suspect.clone());
                }
                Err(error) => self.pass_over(&error),
            }
        }
        Ok(confirmed)
    }

    fn warn_if_unconfirmed(&self, suspect: &Suspect, confirmed: &Suspect) {
        if suspect.failure.start != Start::Cold
            && let Some(path) = keep_whole(confirmed.input.text())
        {
            self.judge.jury.setup.warn(format!(
                "the run ended before a plain start had repeated the shrunk input; the one that \
                 it did repeat is in {}",
                shown(&path)
            ));
        }
    }

    /// Judges an input with care, and from plain starts.
    fn settle(&mut self, mut suspect: Suspect<'a>) -> Result<Option<Suspect<'a>>, Error> {
        if suspect.failure.verdict == Verdict::TLE {
            return Ok(Some(suspect));
        }
        if suspect.expected.as_ref().is_none_or(|expected| expected.by != Authority::Reference) {
            // Half of the time that is left stays for the subject.
            let left = self.settings.end.saturating_duration_since(Instant::now());
            self.judge.set_deadline(Some(self.settings.end - left / 2));
            match self.ask_with_care(&mut suspect) {
                Ok(()) | Err(Error::OutOfTime) => {}
                Err(error @ (Error::Disagreement(_) | Error::Interrupted)) => return Err(error),
                Err(error) if self.judge.jury.setup.excuses(&error) => return Ok(None),
                Err(error) => self.pass_over(&error),
            }
        }
        self.judge.set_deadline(Some(self.settings.end));
        let was_cold = suspect.failure.start == Start::Cold;
        match suspect.confirm(self.judge)? {
            // It takes two plain starts to see whether it is flaky.
            Some(once) if !was_cold && once.failure.start == Start::Cold => {
                match once.clone().confirm(self.judge) {
                    Err(error) if error.is_stop() => Ok(Some(once)),
                    twice => twice,
                }
            }
            confirmed => Ok(confirmed),
        }
    }

    fn ask_with_care(&mut self, suspect: &mut Suspect) -> Result<(), Error> {
        let jury = &mut self.judge.jury;
        let allowances = jury.setup.careful_allowances(&suspect.input, suspect.expected.is_some());
        if let Ok(expected) = jury.answer(&suspect.input, allowances, Start::Cold)? {
            jury.check_trusted(&suspect.input, &expected)?;
            suspect.expected = Some(expected);
        }
        Ok(())
    }
}
