//! Putting a trial to the jury: its input is made, screened and answered, ready for any subject.

use std::time::{Duration, Instant};

use super::trial::{Tests, count_fresh};
use super::turnstile::QueuePlace;
use super::{Candidate, Observation, Trial, fingerprint};
use crate::format::{Case, Exploit, Format};
use crate::judge::{Allowances, Answer, Error, Expected, Generated, Input, Jury, Screening};
use crate::program::Start;

/// `trusted` is held to the reference on this many first files, and then on one in `CHECK_INTERVAL`.
const FIRST_CHECKS: u64 = 200;
const CHECK_INTERVAL: u64 = 8;
/// An allowance may go by fast starts that have since been ruled out. A plain one gets this more.
const PLAIN_START: Duration = Duration::from_secs(1);
/// Amounts are read from this many first answers of a file, and from this many tokens of each.
const MOST_AMOUNTS: usize = 128;
const TOKENS_OF_AN_AMOUNT: usize = 16;

#[derive(Default)]
pub struct Prepared<'a> {
    /// `None` if nothing is left to run.
    pub input: Option<Input<'a>>,
    pub expected: Option<Expected>,
    /// For each of the input's tests, whether the run has not had it before.
    pub fresh: Vec<bool>,
    /// New tests that were left out, so that the others could be judged.
    pub left_out: u64,
    pub shape: Option<String>,
    pub exploit: Option<Exploit>,
    /// What was said against an invalid test.
    pub objection: Option<String>,
    /// How long the shared search was busy with other trials.
    pub waited: Duration,
    pub observation: Observation,
}

impl Trial {
    /// With a `place` in a queue, the reference is asked through the jury at the end of that.
    pub fn prepare<'a>(
        self,
        jury: &mut Jury<'a>,
        place: Option<QueuePlace<Jury<'a>>>,
    ) -> Result<Prepared<'a>, Error> {
        // Others should not wait for a trial that has nothing to ask.
        let asks =
            matches!(self.candidate, Candidate::Tests(_)) && self.allowances.reference.is_some();
        let place = place.filter(|_| asks);
        let mut prepared = Prepared::default();
        let input = match (self.candidate, jury.setup.format()) {
            (Candidate::Tests(tests), Some(format)) => prepared.screen(jury, format, tests)?,
            (Candidate::Tests(_), None) | (Candidate::Probe(_), _) => None,
            (Candidate::Script(script), Some(_)) => {
                let Generated { input, origin } = jury.generate(&script)?;
                prepared.observation.tests = input.cases;
                prepared.observation.drawn = origin.map(|(_, drawn)| drawn);
                None
            }
            (Candidate::Script(script), None) => {
                let Generated { input, origin } = jury.generate(&script)?;
                let (followed, drawn) = origin.unzip();
                prepared.observation.script = followed.or(Some(script));
                prepared.observation.drawn = drawn;
                prepared.fresh = vec![true];
                Some(input)
            }
        };
        let Some(mut input) = input else { return Ok(prepared) };
        let start = jury.setup.start.get();
        let allowances =
            if start == Start::Cold { self.allowances.plus(PLAIN_START) } else { self.allowances };
        let ask = |jury: &mut Jury| jury.ask_reference(&input, allowances.reference, start);
        let mut answer = match place {
            Some(place) => {
                let queued = Instant::now();
                place.in_turn(|shared| {
                    prepared.waited = queued.elapsed();
                    ask(shared)
                })
            }
            None => ask(jury),
        };
        while let (Err(error), Some(format)) = (&answer, jury.setup.format())
            && jury.setup.excuses(error)
        {
            let mut screening =
                jury.screen_by_crashes(format, &input.cases, allowances.reference)?;
            if !screening.valid.contains(&false) {
                // It crashes only at times, and there is no telling on which test.
                screening.valid.fill(false);
            }
            let Some(rest) = prepared.reject(format, input.cases, screening) else {
                return Ok(prepared);
            };
            input = rest;
            answer = jury.ask_reference(&input, allowances.reference, start);
        }
        prepared.settle(jury, input, answer?, allowances)?;
        if let (Some(input), Some(expected)) = (&prepared.input, &prepared.expected)
            && self.is_own
            && (self.index < FIRST_CHECKS || self.index.is_multiple_of(CHECK_INTERVAL))
        {
            jury.check_trusted(input, expected)?;
        }
        Ok(prepared)
    }
}

impl<'a> Prepared<'a> {
    /// The input of the valid tests, if there are any.
    fn screen(
        &mut self,
        jury: &mut Jury,
        format: &'a Format,
        tests: Tests,
    ) -> Result<Option<Input<'a>>, Error> {
        self.shape = tests.shape;
        self.exploit = tests.exploit;
        self.fresh = tests.fresh;
        if tests.is_screened || !jury.setup.has_hidden_constraints() {
            return Ok(Some(Input::new(format, tests.cases)));
        }
        let screening = jury.screen(format, &tests.cases)?;
        Ok(self.reject(format, tests.cases, screening))
    }

    /// Counts the invalid tests, and gives the input of the others.
    fn reject(
        &mut self,
        format: &'a Format,
        cases: Vec<Case>,
        screening: Screening,
    ) -> Option<Input<'a>> {
        let fresh = count_fresh(&self.fresh);
        self.objection = screening.objection;
        let input = self.keep(format, cases, screening.valid);
        self.observation.rejected += fresh - count_fresh(&self.fresh);
        input
    }

    /// The input of the tests that are `kept`, if they make one.
    fn keep(&mut self, format: &'a Format, cases: Vec<Case>, kept: Vec<bool>) -> Option<Input<'a>> {
        let tests = cases.into_iter().zip(std::mem::take(&mut self.fresh)).zip(kept);
        let (cases, fresh): (Vec<Case>, Vec<bool>) =
            tests.filter(|(_, kept)| *kept).map(|(test, _)| test).unzip();
        let cases = format.file_of(cases)?;
        self.fresh = fresh;
        self.fresh.resize(cases.len(), false);
        Some(Input::new(format, cases))
    }

    /// Takes the reference's answer, or turns to `trusted`, or keeps the tests that were reached.
    fn settle(
        &mut self,
        jury: &mut Jury<'a>,
        input: Input<'a>,
        answer: Answer,
        allowances: Allowances,
    ) -> Result<(), Error> {
        self.observation.tests.clone_from(&input.cases);
        self.observation.reference = answer.cost;
        let mut partial = Vec::new();
        self.expected = match answer.expected {
            Ok(expected) => Some(expected),
            Err(unanswered) => {
                partial = unanswered.partial;
                let answer =
                    jury.ask_trusted(&input, allowances.trusted, jury.setup.start.get())?;
                self.observation.trusted = answer.cost;
                answer.expected.ok()
            }
        };
        if let Some(expected) = &self.expected {
            self.observation.answers = expected.answers().map(fingerprint).collect();
            self.observation.amounts = expected.answers().take(MOST_AMOUNTS).map(amount).collect();
        } else if let Some(format) = jury.setup.format() {
            if allowances != Allowances::default() {
                let is_missed = |test: &usize| partial.get(*test).is_none_or(Option::is_none);
                self.observation.missed = (0..input.cases.len()).filter(is_missed).collect();
            }
            // One test over budget should not cost the others their comparison.
            let reached = input.cases.iter().zip(&partial).filter(|(_, answer)| answer.is_some());
            let reached: Vec<Case> = reached.map(|(case, _)| case.clone()).collect();
            if !reached.is_empty() && format.allows(&reached) {
                let fresh = count_fresh(&self.fresh);
                let kept = partial.iter().map(Option::is_some).collect();
                self.input = self.keep(format, input.cases, kept);
                self.left_out = fresh - count_fresh(&self.fresh);
                self.expected = Some(jury.setup.expected_by_search(partial.into_iter().flatten()));
                return Ok(());
            }
        }
        self.input = Some(input);
        Ok(())
    }
}

fn amount(answer: &[u8]) -> f64 {
    let tokens = answer.split(u8::is_ascii_whitespace).take(TOKENS_OF_AN_AMOUNT);
    let numbers = tokens.filter_map(|token| str::from_utf8(token).ok()?.parse::<f64>().ok());
    numbers.map(f64::abs).filter(|number| number.is_finite()).fold(0.0, f64::max)
}
