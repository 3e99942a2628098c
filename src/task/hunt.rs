//! The search of `stress` at work: trials go out to the threads, and their results come in.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::StoppedBy;
use crate::finding::{Origin, Progress, Suspect};
use crate::judge::{Cost, Effort, Error, Judge, Jury, Series, Traced, Tracer};
use crate::program::Verdict;
use crate::search::{
    Candidate, Dispatcher, Observation, Phase, Schedule, Seen, Step, Tally, Trial, Turnstile,
    fingerprint,
};

/// A TLE or an MLE is kept while the search goes on for a wrong answer, until there have been this
/// many more.
const FURTHER_BREACHES: u32 = 3;

/// What the stored cases and the search have come to so far.
#[derive(Default)]
pub(super) struct Catch<'a> {
    pub tally: Tally,
    pub suspect: Option<Suspect<'a>>,
    breaches: u32,
    /// What ended the search, if not the schedule, and when.
    pub end: Option<(Result<StoppedBy, Error>, Instant)>,
    /// How many inputs the generator printed, and how many of those were different.
    pub generated: u64,
    pub distinct: u64,
    generated_inputs: Seen,
    /// What was said against the first invalid test.
    pub objection: Option<String>,
    pub rejected_shapes: Vec<String>,
}

/// What one thread made of one trial or stored case.
#[derive(Default)]
pub(super) struct Tried<'a> {
    pub tally: Tally,
    pub suspect: Option<Suspect<'a>>,
    pub observation: Observation,
    /// A fingerprint of what the generator printed.
    pub generated: Option<u64>,
    pub objection: Option<String>,
    pub rejected_shape: Option<String>,
    /// The part of its time that other trials caused.
    pub waited: Duration,
}

impl<'a> Catch<'a> {
    pub fn add(&mut self, tried: Result<Tried<'a>, Error>) -> ControlFlow<()> {
        let tried = match tried {
            Ok(tried) => tried,
            // An input that was cut short must not hide a finding that another thread has made.
            Err(error) if error.is_stop() => return ControlFlow::Continue(()),
            Err(error) => return self.stop(Err(error)),
        };
        self.tally.add(&tried.tally);
        if let Some(input) = tried.generated {
            self.generated += 1;
            self.distinct += u64::from(self.generated_inputs.insert(input));
        }
        self.objection = self.objection.take().or(tried.objection);
        self.rejected_shapes.extend(tried.rejected_shape);
        let Some(suspect) = tried.suspect else { return ControlFlow::Continue(()) };
        if !is_over_a_limit(&suspect) {
            self.suspect = Some(suspect);
            return self.stop(Ok(StoppedBy::Finding));
        }
        if self.over_a_limit_at().is_none_or(|bytes| suspect.input.text().len() < bytes) {
            self.suspect = Some(suspect);
        }
        self.breaches += 1;
        match self.breaches > FURTHER_BREACHES {
            true => self.stop(Ok(StoppedBy::Finding)),
            false => ControlFlow::Continue(()),
        }
    }

    /// The length in bytes of the TLE or MLE that is being kept.
    pub fn over_a_limit_at(&self) -> Option<usize> {
        self.suspect.as_ref().map(|suspect| suspect.input.text().len())
    }

    fn stop(&mut self, why: Result<StoppedBy, Error>) -> ControlFlow<()> {
        self.end = Some((why, Instant::now()));
        ControlFlow::Break(())
    }
}

fn is_over_a_limit(suspect: &Suspect) -> bool {
    matches!(suspect.failure.verdict, Verdict::TLE | Verdict::MLE)
}

pub(super) struct Hunt<'h, 's, 'a> {
    pub schedule: Schedule<'s>,
    pub tracer: Option<&'h Tracer>,
    pub catch: &'h mut Catch<'a>,
    pub progress: &'h (dyn Fn(Progress) + Sync),
}

pub(super) struct Assignment {
    trial: Trial,
    /// After a TLE, the bytes that a generator's input has to stay under.
    ceiling: Option<usize>,
}

impl<'a> Dispatcher for Hunt<'_, '_, 'a> {
    type Job = Assignment;
    type Result = (u64, Result<Tried<'a>, Error>);

    fn next(&mut self) -> Step<Assignment> {
        if self.tracer.is_some_and(|tracer| tracer.built(Traced::Subject).is_some()) {
            self.schedule.note_traced_build();
        }
        match self.schedule.next() {
            Step::Job(trial) => Step::Job(Assignment { trial, ceiling: self.schedule.ceiling() }),
            Step::Wait => Step::Wait,
            Step::Done => Step::Done,
        }
    }

    fn take(&mut self, (index, mut tried): Self::Result) -> ControlFlow<()> {
        let observation = tried.as_mut().map(|tried| std::mem::take(&mut tried.observation));
        self.schedule.observe(index, observation.unwrap_or_default());
        let flow = self.catch.add(tried);
        if let (Some(tracer), ControlFlow::Break(())) = (self.tracer, flow) {
            // Another thread may be waiting for a build.
            tracer.abandon();
        }
        (self.progress)(Progress::Searching { cases: self.catch.tally.total().compared() });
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
    pub fn run(&self, judge: &mut Judge<'a>, job: Assignment) -> (u64, Result<Tried<'a>, Error>) {
        let (started, index, phase) = (Instant::now(), job.trial.index, job.trial.phase);
        let is_loaded =
            judge.contestant.usage.programs().chain(judge.jury.usage.programs()).next().is_some();
        let mut tried = self.try_job(judge, job);
        if let Ok(tried) = &mut tried {
            let time = started.elapsed().saturating_sub(tried.waited);
            tried.observation.time = is_loaded.then_some(time);
            tried.tally.of(phase).time = time;
        }
        (index, tried)
    }

    fn try_job(&self, judge: &mut Judge<'a>, job: Assignment) -> Result<Tried<'a>, Error> {
        let Trial { index, phase, allowances, is_own, .. } = job.trial;
        let is_generated = matches!(job.trial.candidate, Candidate::Script(_));
        judge.jury.set_deadline(self.deadline);
        let place = self.shared_search.as_ref().map(|search| search.place(index));
        if let Candidate::Probe(probe) = job.trial.candidate {
            drop(place);
            let observation = probe.run(&mut judge.jury, self.has_to_repeat)?;
            return Ok(Tried { observation, ..Tried::default() });
        }
        let prepared = job.trial.prepare(&mut judge.jury, place)?;

        let mut tried = Tried {
            observation: prepared.observation,
            waited: prepared.waited,
            ..Tried::default()
        };
        if is_generated {
            tried.generated = Some(match &prepared.input {
                Some(input) => fingerprint(input.text()),
                None => fingerprint(&tried.observation.tests),
            });
        }
        if !is_own {
            return Ok(tried);
        }
        tried.objection = prepared.objection;
        let is_named_shape = phase == Phase::Maximum && prepared.exploit.is_none();
        tried.tally.of(phase).invalid = tried.observation.rejected;
        let Some(input) = prepared.input else {
            tried.rejected_shape = prepared.shape.filter(|_| is_named_shape);
            return Ok(tried);
        };
        if is_generated && job.ceiling.is_some_and(|bytes| input.text().len() >= bytes) {
            return Ok(tried);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::OutOfTime);
        }
        judge.set_deadline(self.grace);
        let expected = prepared.expected.as_ref();
        let effort = match phase {
            Phase::Small => Effort::THOROUGH,
            Phase::Rematch => Effort { in_order: 0, ..Effort::FAIR },
            _ => Effort::LIGHT,
        };
        let mut series = Series::new(Vec::new(), effort, fingerprint(&(self.seed, index)));
        series.until = self.deadline;
        let suspect = Suspect::find(judge, &input, expected, allowances, &mut series);
        if matches!(suspect, Err(Error::OutOfTime)) {
            let warning = "the last run of the subject was still going, or its failure was not yet \
                           confirmed, when all time had run out; run again on a quiet machine";
            judge.jury.setup.warn(warning);
        }
        let suspect = suspect?;
        if suspect.is_some() && expected.is_none() {
            let allowance = judge.jury.setup.careful_allowances(&input, true).reference;
            if judge.jury.crashes_on(&input, allowance)? {
                tried.tally.of(phase).invalid += input.tests() as u64;
                return Ok(tried);
            }
        }
        tried.tally.record(phase, expected.filter(|_| series.is_judged), &prepared.fresh);
        tried.tally.record_games(judge.jury.setup, &input, &series);
        // Tests that were left out would have moved the others.
        if input.cases.len() == tried.observation.tests.len() {
            tried.observation.unexplored = series.unexplored();
        }
        tried.tally.of(phase).skipped += prepared.left_out;
        let is_tle = suspect.as_ref().is_some_and(|it| it.failure.verdict == Verdict::TLE);
        let time = judge.contestant.last_cpu;
        tried.observation.subject =
            Some(Cost { time, finished: !is_tle, hardest: None, start: None });
        tried.observation.over_a_limit_at =
            suspect.as_ref().filter(|it| is_over_a_limit(it)).map(|_| input.text().len());
        tried.suspect = suspect.map(|suspect| {
            let script = tried.observation.script.clone();
            let (shape, exploit) = (prepared.shape, prepared.exploit);
            Suspect { origin: Origin { phase: Some(phase), script, shape, exploit }, ..suspect }
        });
        Ok(tried)
    }
}
