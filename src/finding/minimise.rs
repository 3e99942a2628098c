//! From a confirmed failure to a finding: shrunk, checked again, explained and stored.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::finding::confirm::{Suspect, with_margin};
use crate::finding::corpus::Stored;
use crate::finding::generated::smallest_generated;
use crate::finding::{Finding, Outcome, Shrinking};
use crate::format::{self, Case, Format, Reply};
use crate::game::Budget;
use crate::judge::{Authority, Error, Input, Judge, Ruling, Setup, Solution, Source};
use crate::program::{Limits, Start, Verdict, interrupt};
use crate::search::Phase;
use crate::task::{Progress, Search};

/// What the reference may spend on each step from an input that it did not reach.
const STEP_BUDGET: u64 = 100_000;

/// How far back to go when the least input does not fail from a plain start.
const STEPS_KEPT: usize = 24;

/// Shrinks, confirms and stores.
pub(crate) fn minimise<'a>(
    setup: &'a Setup<'a>,
    first: Suspect<'a>,
    search: &Search,
) -> Result<Finding, Error> {
    let mut judge = Judge::new(setup);
    let shrunk = match setup.format() {
        Some(format) => judge.shrink(format, &first, search).map(Some),
        None if setup.generator.is_some() && setup.has_reference() => {
            smallest_generated(setup, &first, search).map(Some)
        }
        None => Ok(None),
    };
    let (suspect, shrinking) = match shrunk {
        Ok(Some((suspect, shrinking))) => (suspect, Some(shrinking)),
        Ok(None) | Err(Error::Interrupted) => (first, None),
        Err(error) => return Err(error),
    };
    let each_passes_alone = judge.each_passes_alone(&suspect).unwrap_or(false);
    let mut finding = Finding {
        shrinking,
        each_passes_alone,
        why: judge.why(&suspect),
        ..Finding::new(&suspect)
    };
    if let Err(error) =
        search.corpus.keep(&mut finding, setup.problem.map(|problem| &problem.stated))
    {
        setup.warn(format!("the finding was not saved: {error}"));
    }
    Ok(finding)
}

impl<'a> Judge<'a> {
    fn shrink(
        &mut self,
        format: &'a Format,
        first: &Suspect<'a>,
        search: &Search,
    ) -> Result<(Suspect<'a>, Shrinking), Error> {
        let deadline = Instant::now() + search.shrink_time;
        let mut shrinking = Shrinking { from: first.input.text().len(), tries: 0, finished: true };
        let mut start = first.clone();
        loop {
            let mut steps = self.descend(format, &start, deadline, search, &mut shrinking)?;
            let (mut went_back, least) =
                (0, steps.back().cloned().unwrap_or_else(|| start.clone()));
            // Right at a limit, such as Python's on recursion, a forked run can fail alone.
            let settled = loop {
                let last = steps.is_empty();
                match self.settle(steps.pop_back().unwrap_or_else(|| start.clone())) {
                    Ok(Some(settled)) => break settled,
                    Ok(None) if last => {
                        let message = "the subject went past a limit, and later did not; run again on a quiet machine";
                        return Err(
                            Error::CannotJudge(message.to_owned()).on_input(start.input.text())
                        );
                    }
                    Ok(None) => steps.truncate(steps.len().saturating_sub(went_back).max(1)),
                    Err(Error::Interrupted) => {
                        return Ok((least, Shrinking { finished: false, ..shrinking }));
                    }
                    Err(error) => return Err(error),
                }
                went_back += 1;
            };
            if settled.input.cases == least.input.cases
                || !least.failure.warm
                || !shrinking.finished
            {
                return Ok((settled, shrinking));
            }
            self.setup.stop_forking();
            start = settled;
        }
    }

    /// The last few inputs that failed, each smaller than the one before.
    fn descend(
        &mut self,
        format: &'a Format,
        first: &Suspect<'a>,
        deadline: Instant,
        search: &Search,
        shrinking: &mut Shrinking,
    ) -> Result<VecDeque<Suspect<'a>>, Error> {
        let (mut steps, mut end) = (VecDeque::new(), Ok(()));
        let effort = self.effort(format)?;
        let mut reply = |cases: &[Case]| {
            let best = steps.back().unwrap_or(first);
            (search.progress)(Progress::Shrinking { size: best.input.bulk() });
            let step = match interrupt::requested().is_some() || Instant::now() >= deadline {
                true => Err(Error::Interrupted),
                false => self.step(Input::new(format, cases.to_vec()), best, first),
            };
            shrinking.tries += 1;
            match step {
                Ok(Some(smaller)) => {
                    steps.push_back(smaller);
                    steps.drain(..steps.len().saturating_sub(STEPS_KEPT));
                    Reply::Fails
                }
                Ok(None) => Reply::Passes,
                Err(error) => {
                    end = Err(error);
                    Reply::Stop
                }
            }
        };
        format::shrink(format, first.input.cases.clone(), effort, &mut reply);
        shrinking.finished = end.is_ok();
        match end {
            Ok(()) | Err(Error::Interrupted) => Ok(steps),
            Err(error) => Err(error),
        }
    }

    /// How many inputs may be tried in vain, by what one run costs.
    fn effort(&mut self, format: &'a Format) -> Result<usize, Error> {
        let setup = self.setup;
        if let Some(Solution::Solver(_)) = setup.subject {
            return Ok(50_000);
        }
        if let Some(cases) = format.enumerate().next().and_then(|least| format.file_of(vec![least]))
        {
            // Only the way that it starts matters here.
            let glance =
                Limits { time: setup.limits.time.min(Duration::from_millis(20)), ..setup.limits };
            self.run_subject(&Input::new(format, cases), setup.start(), glance)?;
        }
        Ok(if self.forked { 1200 } else { 120 })
    }

    /// The input as a suspect, if it fails as `best` does.
    fn step(
        &mut self,
        input: Input<'a>,
        best: &Suspect<'a>,
        first: &Suspect<'a>,
    ) -> Result<Option<Suspect<'a>>, Error> {
        let (setup, verdict) = (self.setup, best.failure.verdict);
        if self.objection(&input)?.is_some() {
            return Ok(None);
        }
        // Whoever judged the first input judges the steps; `settle` asks the reference at the end.
        let budget = match (
            setup.problem.and_then(|problem| problem.builtin),
            first.expected.as_ref().map(|expected| expected.by),
        ) {
            (Some(builtin), _) => builtin.budget_for(&input.cases),
            (None, Some(Authority::Reference)) => first.budget,
            (None, Some(Authority::Trusted)) => None,
            (None, _) => Some(Budget::of_moves(STEP_BUDGET)),
        };
        let expected = if verdict == Verdict::WA {
            self.rule(&input, budget, setup.start())?.known()
        } else {
            None
        };
        let limits = if verdict == Verdict::TLE { with_margin(setup.limits) } else { setup.limits };
        if verdict == Verdict::WA && expected.is_none() && !best.failure.hidden {
            return Ok(None);
        }
        for _ in 0..if first.second_output.is_some() { 3 } else { 1 } {
            let failure = self.examine_within(&input, expected.as_ref(), setup.start(), limits)?;
            if let Some(failure) = failure.filter(|failure| {
                failure.verdict == verdict && (best.failure.hidden || !failure.hidden)
            }) {
                return Ok(Some(Suspect {
                    phase: first.phase,
                    ..Suspect::new(input, expected, failure, budget)
                }));
            }
        }
        Ok(None)
    }

    /// Judges the final input with care, and from cold starts.
    fn settle(&mut self, mut suspect: Suspect<'a>) -> Result<Option<Suspect<'a>>, Error> {
        if suspect.expected.as_ref().is_none_or(|expected| expected.by != Authority::Reference) {
            let budget = self.careful_budget(&suspect.input);
            if let Some(expected) = self.rule(&suspect.input, budget, Start::Cold)?.known() {
                if expected.by == Authority::Reference {
                    self.check_trusted(&suspect.input, &expected)?;
                }
                (suspect.expected, suspect.budget) = (Some(expected), budget);
            }
        }
        let flaky = suspect.second_output.take();
        let confirmed = self.confirm(suspect)?;
        Ok(confirmed.map(|confirmed| Suspect {
            second_output: confirmed.second_output.clone().or(flaky),
            ..confirmed
        }))
    }

    fn each_passes_alone(&mut self, suspect: &Suspect<'a>) -> Result<bool, Error> {
        let (Some(format), 2..=8) = (self.setup.format(), suspect.input.cases.len()) else {
            return Ok(false);
        };
        for case in &suspect.input.cases {
            let alone = Input::new(format, vec![case.clone()]);
            let expected = self.rule(&alone, self.careful_budget(&alone), Start::Cold)?.known();
            let judged = expected.is_some() || suspect.failure.verdict != Verdict::WA;
            if !judged
                || !format.allows(&alone.cases)
                || self.examine(&alone, expected.as_ref(), Start::Cold)?.is_some()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A line or two on why the test that was answered wrongly has the answer that it has.
    pub(crate) fn why(&mut self, suspect: &Suspect) -> Option<String> {
        let (setup, case) = (self.setup, suspect.input.cases.get(suspect.failure.test?)?);
        let reached = suspect.expected.as_ref()?.by == Authority::Reference
            || setup.problem?.builtin.is_some();
        if suspect.failure.verdict != Verdict::WA || !reached || !setup.search?.is_game {
            return None;
        }
        Some(self.oracle()?.explain(case, Budget::of_moves(1_000_000)).ok()?.summary())
    }
}

/// Shrinks an input that the user has.
pub fn shrink<'a>(setup: &'a Setup<'a>, source: &Source, search: &Search) -> Outcome {
    let (mut outcome, started) = (Outcome::default(), Instant::now());
    let mut why_not = String::new();
    let mut run = || {
        let mut judge = Judge::new(setup);
        let input = judge.admit(source)?;
        let stored = source
            .path
            .clone()
            .filter(|file| file.extension() == Some("in".as_ref()))
            .map(|file| Stored::File(file).answer());
        let mut expected = judge.rule_stored(&input, stored.transpose()?.flatten())?;
        let mut budget = judge.careful_budget(&input);
        let mut suspect = judge.try_input(&input, expected.as_ref(), budget)?;
        if suspect.is_none() && expected.is_none() {
            budget = Some(Budget::default());
            match judge.rule(&input, budget, Start::Cold)? {
                Ruling::Known(known) => {
                    suspect = judge.try_input(&input, Some(expected.insert(known)), budget)?
                }
                Ruling::Unknown { why, .. } => why_not = why,
            }
        }
        outcome.tally.record(Phase::Corpus, expected.as_ref(), &vec![true; input.tests()]);
        outcome.elapsed = started.elapsed();
        outcome
            .findings
            .extend(suspect.map(|suspect| minimise(setup, suspect, search)).transpose()?);
        Ok(())
    };
    let end = run();
    outcome.conclude(setup, end, || {
        format!("{why_not}; put the right answer beside the input as NAME.ans, or set `trusted`")
    });
    outcome
}
