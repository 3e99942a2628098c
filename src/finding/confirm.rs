//! A failure counts only once a plain start has shown it.

use std::time::Duration;

use crate::game::Budget;
use crate::judge::{Authority, Error, Expected, Failure, Input, Judge};
use crate::program::{Limits, Start, Verdict};
use crate::search::Phase;

/// Past this, the way that a run was started makes little difference to what it costs.
const GLANCE: Duration = Duration::from_millis(250);

/// A failing input that has not been shrunk yet.
#[derive(Clone)]
pub(crate) struct Suspect<'a> {
    pub input: Input<'a>,
    pub expected: Option<Expected>,
    pub failure: Failure,
    /// What another run printed, if it was not the same.
    pub second_output: Option<Vec<u8>>,
    /// What the reference was allowed to spend on it.
    pub budget: Option<Budget>,
    pub phase: Option<Phase>,
}

impl<'a> Suspect<'a> {
    pub fn new(
        input: Input<'a>,
        expected: Option<Expected>,
        failure: Failure,
        budget: Option<Budget>,
    ) -> Self {
        Suspect { input, expected, failure, second_output: None, budget, phase: None }
    }
}

/// Limits that only a clear TLE exceeds, and not one that would come and go.
pub(crate) fn with_margin(limits: Limits) -> Limits {
    Limits { time: limits.time.mul_f64(1.25), ..limits }
}

/// What one more run did.
enum Rerun {
    Failed(Failure),
    Passed(Vec<u8>),
}

impl<'a> Judge<'a> {
    /// Examines the subject, and confirms what it finds.
    pub(crate) fn try_input(
        &mut self,
        input: &Input<'a>,
        expected: Option<&Expected>,
        budget: Option<Budget>,
    ) -> Result<Option<Suspect<'a>>, Error> {
        let Some(failure) = self.examine(input, expected, self.setup.start())? else {
            return Ok(None);
        };
        self.confirm(Suspect::new(input.clone(), expected.cloned(), failure, budget))
    }

    /// As [`Judge::try_input`], for a search, which confirms its finding again after shrinking.
    ///
    /// A forked TLE would have to be repeated, so a slow forked run is given up early for one plain
    /// run, and if that goes well past the limit it is enough.
    pub(crate) fn try_input_quickly(
        &mut self,
        input: &Input<'a>,
        expected: Option<&Expected>,
        budget: Option<Budget>,
    ) -> Result<Option<Suspect<'a>>, Error> {
        let limits = self.setup.limits;
        if !self.forked || self.setup.start() == Start::Cold || limits.time <= GLANCE {
            return self.try_input(input, expected, budget);
        }
        let suspect = |failure| Suspect::new(input.clone(), expected.cloned(), failure, budget);
        let mut failure =
            self.examine_within(input, expected, Start::Fork, Limits { time: GLANCE, ..limits })?;
        if failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::TLE) {
            let Some(run) = self.run_subject(input, Start::Cold, with_margin(limits))? else {
                return Ok(None);
            };
            if run.fault.is_none() && run.cpu > limits.time {
                return self.try_input(input, expected, budget);
            }
            failure = self.examine_run(input, expected, run, Start::Cold)?;
            if let Some(failure) = failure.take_if(|failure| failure.verdict == Verdict::TLE) {
                return Ok(Some(suspect(failure)));
            }
        }
        failure.map_or(Ok(None), |failure| self.confirm(suspect(failure)))
    }

    pub(crate) fn confirm(
        &mut self,
        mut suspect: Suspect<'a>,
    ) -> Result<Option<Suspect<'a>>, Error> {
        self.confirm_expected(&mut suspect)?;
        let measured = matches!(suspect.failure.verdict, Verdict::TLE | Verdict::MLE);
        let passed = match self.rerun(&suspect, Start::Cold)? {
            Rerun::Failed(cold) => {
                let first = std::mem::replace(&mut suspect.failure, cold);
                let differs = first.verdict == Verdict::WA
                    && suspect.failure.verdict == Verdict::WA
                    && first.actual != suspect.failure.actual;
                suspect.second_output = (differs && !first.warm).then_some(first.actual);
                // A forked run is no evidence about cold ones, so those are compared with each other.
                return if first.warm && !measured {
                    self.confirm(suspect)
                } else {
                    Ok(Some(suspect))
                };
            }
            Rerun::Passed(output) => output,
        };
        if measured {
            // One slow run is noise. Two of three are a verdict.
            if let Rerun::Failed(failure) = self.rerun(&suspect, Start::Cold)? {
                return Ok(Some(Suspect { failure, ..suspect }));
            }
            let reason = &suspect.failure.reason;
            self.setup.warn(format!("one run {reason}, and two more on the same input passed: the subject may be close to the limit"));
            return Ok(None);
        }
        if suspect.failure.warm && matches!(self.rerun(&suspect, Start::Fork)?, Rerun::Failed(_)) {
            self.setup.stop_forking();
            self.setup.warn("a failure showed only when the subject was forked, so the rest of the run used plain starts".to_owned());
            return Ok(None);
        }
        Ok(Some(Suspect { second_output: Some(passed), ..suspect }))
    }

    /// An answer that came from a program is asked for again, from a plain start.
    fn confirm_expected(&mut self, suspect: &mut Suspect) -> Result<(), Error> {
        let (setup, input) = (self.setup, &suspect.input);
        let Some(first) =
            suspect.expected.as_ref().filter(|_| suspect.failure.verdict == Verdict::WA)
        else {
            return Ok(());
        };
        let second = match (first.by, suspect.budget) {
            (Authority::Trusted, _) => self.ask_trusted(input, Start::Cold)?,
            (Authority::Reference, Some(budget)) if setup.reference.is_some() => {
                self.ask_reference(input, budget, Start::Cold)?.known()
            }
            _ => None,
        };
        match second {
            Some(second)
                if self.difference(input, &second, &first.text, Start::Cold)?.is_some() =>
            {
                let name = format!("a first run of {}", setup.name_of(first.by));
                Err(self.disagreement(input, &name, first, &second))
            }
            _ => Ok(()),
        }
    }

    fn rerun(&mut self, suspect: &Suspect, start: Start) -> Result<Rerun, Error> {
        let (input, expected) = (&suspect.input, suspect.expected.as_ref());
        let Some(run) = self.run_subject(input, start, self.setup.limits)? else {
            return Ok(Rerun::Failed(suspect.failure.clone()));
        };
        let output = run.stdout.clone();
        Ok(self
            .examine_run(input, expected, run, start)?
            .map_or(Rerun::Passed(output), Rerun::Failed))
    }
}
