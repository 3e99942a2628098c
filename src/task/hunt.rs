//! The search of `stress` at work: trials go out to the threads, and their results come in.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::catch::{Catch, Tried, add_to_each, ceiling};
use crate::finding::{Origin, Progress, Suspect};
use crate::judge::{
    Allowances, Cost, Effort, Error, Input, Judge, Jury, Panel, Series, Traced, Tracer,
};
use crate::program::Verdict;
use crate::search::{
    Candidate, Dispatcher, Observation, Phase, Prepared, Schedule, Step, Trial, Turnstile,
    fingerprint,
};

pub(super) struct Hunt<'h, 's, 'a> {
    pub schedule: Schedule<'s>,
    pub tracer: Option<&'h Tracer>,
    /// One for each subject.
    pub catches: &'h mut [Catch<'a>],
    pub progress: &'h (dyn Fn(Progress) + Sync),
}

pub(super) struct Assignment {
    trial: Trial,
    /// Those that are still in, each with the bytes that an input has to stay under after its TLE.
    subjects: Vec<(usize, Option<usize>)>,
}

/// What one thread made of a trial.
#[derive(Default)]
pub(super) struct Haul<'a> {
    observation: Observation,
    tried: Vec<(usize, Tried<'a>)>,
    /// The part of its time that other trials caused.
    waited: Duration,
}

impl<'a> Dispatcher for Hunt<'_, '_, 'a> {
    type Job = Assignment;
    type Result = (u64, Result<Haul<'a>, Error>);

    fn next(&mut self) -> Step<Assignment> {
        if self.tracer.is_some_and(|tracer| tracer.built(Traced::Subject).is_some()) {
            self.schedule.note_traced_build();
        }
        let trial = match self.schedule.next() {
            Step::Job(trial) => trial,
            Step::Wait => return Step::Wait,
            Step::Done => return Step::Done,
        };
        let still_in = self.catches.iter().enumerate().filter(|(_, catch)| catch.is_in());
        let subjects =
            still_in.map(|(subject, catch)| (subject, catch.over_a_limit_at())).collect();
        Step::Job(Assignment { trial, subjects })
    }

    fn take(&mut self, (index, haul): Self::Result) -> ControlFlow<()> {
        let mut observation = Observation::default();
        let tried = haul.map(|mut haul| {
            // Whether a thread had heard of an earlier failure must make no difference.
            haul.tried.retain(|(subject, tried)| {
                let catch = &self.catches[*subject];
                catch.is_in() && catch.over_a_limit_at().is_none_or(|bytes| tried.bytes < bytes)
            });
            let runs = haul.tried.iter().map(|(_, tried)| tried);
            let subject =
                runs.clone().filter_map(|it| it.cost).max_by_key(|it| (!it.finished, it.time));
            let unexplored = runs.flat_map(|it| it.unexplored.clone()).collect();
            observation = Observation { subject, unexplored, ..haul.observation };
            haul.tried
        });
        let flow = add_to_each(self.catches, tried);
        observation.over_a_limit_at = ceiling(self.catches);
        self.schedule.observe(index, observation);
        if let (Some(tracer), ControlFlow::Break(())) = (self.tracer, flow) {
            // Another thread may be waiting for a build.
            tracer.abandon();
        }
        let cases = self.catches.iter().map(|catch| catch.tally.total().compared()).max();
        (self.progress)(Progress::Searching { cases: cases.unwrap_or(0) });
        flow
    }
}

/// What all threads share.
pub(super) struct Trials<'a> {
    pub seed: u64,
    /// No program starts on a new input after this.
    pub deadline: Option<Instant>,
    /// A run of the subject that has started by then is judged and confirmed until this.
    pub grace: Option<Instant>,
    /// The one search that answers for all threads, so that none repeats what another has learnt.
    pub shared_search: Option<Turnstile<Jury<'a>>>,
    /// Whether a probe waits for the traced builds, so that their speed changes nothing.
    pub has_to_repeat: bool,
}

impl<'a> Trials<'a> {
    pub fn run(&self, panel: &mut Panel<'a>, job: Assignment) -> (u64, Result<Haul<'a>, Error>) {
        let (started, index, phase) = (Instant::now(), job.trial.index, job.trial.phase);
        let first = job.subjects.first().map_or(0, |(subject, _)| *subject);
        let is_loaded = panel.judge(first).has_run_anything();
        let mut haul = self.try_job(panel, job);
        if let Ok(haul) = &mut haul {
            let time = started.elapsed().saturating_sub(haul.waited);
            haul.observation.time = is_loaded.then_some(time);
            haul.tried.iter_mut().for_each(|(_, tried)| tried.tally.of(phase).time = time);
        }
        (index, haul)
    }

    fn try_job(&self, panel: &mut Panel<'a>, job: Assignment) -> Result<Haul<'a>, Error> {
        let Trial { index, phase, allowances, is_own, .. } = job.trial;
        let is_generated = matches!(job.trial.candidate, Candidate::Script(_));
        let for_each =
            |tried: Tried<'a>| job.subjects.iter().map(|(it, _)| (*it, tried.clone())).collect();
        panel.jury().set_deadline(self.deadline);
        let place = self.shared_search.as_ref().map(|search| search.place(index));
        if let Candidate::Probe(probe) = job.trial.candidate {
            drop(place);
            let observation = probe.run(panel.jury(), self.has_to_repeat)?;
            return Ok(Haul { observation, tried: for_each(Tried::default()), ..Haul::default() });
        }
        let prepared = job.trial.prepare(panel.jury(), place)?;

        let mut shared = Tried::default();
        if is_generated {
            shared.generated = Some(match &prepared.input {
                Some(input) => fingerprint(input.text()),
                None => fingerprint(&prepared.observation.tests),
            });
        }
        if is_own {
            shared.objection.clone_from(&prepared.objection);
            shared.tally.of(phase).invalid = prepared.observation.rejected;
            let is_named_shape = phase == Phase::Maximum && prepared.exploit.is_none();
            let was_rejected = is_named_shape && prepared.input.is_none();
            shared.rejected_shape = prepared.shape.clone().filter(|_| was_rejected);
        }
        let mut all: Vec<(usize, Tried)> = for_each(shared);
        let input = prepared.input.as_ref().filter(|_| is_own);
        for ((subject, tried), (_, ceiling)) in all.iter_mut().zip(&job.subjects) {
            let Some(input) = input else { break };
            // A built-in solver needs no text, and is never too slow.
            let judge = panel.judge(*subject);
            if judge.contestant.subject.solution.program().is_some() {
                tried.bytes = input.text().len();
            }
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            } else if ceiling.is_none_or(|bytes| tried.bytes < bytes) {
                self.try_subject(judge, (index, phase, allowances), input, &prepared, tried)?;
            }
        }
        Ok(Haul { observation: prepared.observation, tried: all, waited: prepared.waited })
    }

    fn try_subject(
        &self,
        judge: &mut Judge<'a>,
        (index, phase, allowances): (u64, Phase, Allowances),
        input: &Input<'a>,
        prepared: &Prepared,
        tried: &mut Tried<'a>,
    ) -> Result<(), Error> {
        judge.set_deadline(self.grace);
        let expected = judge.contestant.subject.judged_by(prepared.expected.as_ref());
        let effort = match phase {
            Phase::Small => Effort::THOROUGH,
            Phase::Rematch => Effort { in_order: 0, ..Effort::FAIR },
            _ => Effort::LIGHT,
        };
        let mut series = Series::new(Vec::new(), effort, fingerprint(&(self.seed, index)));
        series.until = self.deadline;
        let suspect = match Suspect::find(judge, input, expected, allowances, &mut series) {
            Err(Error::OutOfTime) => {
                let warning = "the last run of the subject was still going, or its failure was not \
                               yet confirmed, when all time had run out; run again on a quiet machine";
                judge.jury.setup.warn(warning);
                return Ok(());
            }
            suspect => suspect?,
        };
        if suspect.is_some() && expected.is_none() {
            let allowance = judge.jury.setup.careful_allowances(input, true).reference;
            if judge.jury.crashes_on(input, allowance)? {
                tried.tally.of(phase).invalid += input.tests() as u64;
                return Ok(());
            }
        }
        tried.tally.record(phase, expected.filter(|_| series.is_judged), &prepared.fresh);
        tried.tally.record_games(judge.jury.setup, input, &series);
        tried.tally.of(phase).skipped += prepared.left_out;
        // Tests that were left out would have moved the others.
        if input.cases.len() == prepared.observation.tests.len() {
            tried.unexplored = series.unexplored();
        }
        let finished = suspect.as_ref().is_none_or(|it| it.failure.verdict != Verdict::TLE);
        tried.cost =
            Some(Cost { time: judge.contestant.last_cpu, finished, hardest: None, start: None });
        let origin = || Origin {
            phase: Some(phase),
            script: prepared.observation.script.clone(),
            shape: prepared.shape.clone(),
            exploit: prepared.exploit,
        };
        tried.suspect = suspect.map(|suspect| Suspect { origin: origin(), ..suspect });
        Ok(())
    }
}
