//! The search for a failing input: the stored cases, then the schedule, then the finding.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::evidence::{weaknesses, why_nothing_was_judged};
use super::hunt::{Catch, Hunt, Trials, Tried};
use super::stored::try_stored;
use super::strategies::{builds_a_table, clues, strategies};
use super::{StoppedBy, Summary, replay};
use crate::finding::{Corpus, Minimising, Progress, Stored, hint_at_size, minimise};
use crate::format::Case;
use crate::judge::{Error, Input, Judge, Jury, Setup, Solution, Subject, Traced, Tracer, lock};
use crate::program::Program;
use crate::search::{
    Guide, Oracles, Order, Pace, Plan, Schedule, Shard, Turnstile, run_all, run_pool,
};

/// After the search and the shrinking, confirming a finding may take this many time limits.
const CONFIRMING_LIMITS: u32 = 3;
/// With a very short limit, programs still need this long just to start.
const LEAST_CONFIRMING_TIME: Duration = Duration::from_secs(1);
/// And where no `--time` makes any promise, a busy machine gets this long.
const UNHURRIED_CONFIRMING_TIME: Duration = Duration::from_secs(10);
/// Kept back from that, for storing and reporting.
const REPORTING_TIME: Duration = Duration::from_millis(200);
/// Most bugs show within this time, so no traced build takes a processor from the search before.
const BEFORE_BUILDING: Duration = Duration::from_millis(150);
/// At most this many of the shortest stored tests are mutated.
const MOST_SAMPLES: usize = 256;

pub struct Settings<'p> {
    pub seed: u64,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shrink_time: Duration,
    pub jobs: usize,
    pub shard: Shard,
    pub corpus: Corpus,
    pub progress: &'p (dyn Fn(Progress) + Sync),
}

impl Settings<'_> {
    /// One for each job.
    pub(super) fn judges<'a>(&self, setup: &'a Setup<'a>, subject: &'a Subject) -> Vec<Judge<'a>> {
        (0..self.jobs).map(|_| Judge::new(setup, subject)).collect()
    }

    /// For shrinking that starts now, after a search that had to end by `deadline`.
    pub(super) fn minimising(&self, setup: &Setup, deadline: Option<Instant>) -> Minimising<'_> {
        let now = Instant::now();
        let end = match deadline {
            Some(deadline) => self.end_after(deadline, setup),
            None => now + self.shrink_time + confirming_time(setup).max(UNHURRIED_CONFIRMING_TIME),
        };
        Minimising {
            shrink_until: deadline.map_or(now, |deadline| deadline.min(now)) + self.shrink_time,
            end,
            seed: self.seed,
            is_timed: self.time.is_some(),
            corpus: &self.corpus,
            progress: self.progress,
        }
    }

    /// When the whole command has to end, if its search had to by `deadline`.
    fn end_after(&self, deadline: Instant, setup: &Setup) -> Instant {
        deadline + self.shrink_time + confirming_time(setup)
    }

    /// A run that has to repeat, or to fit together with other shards, cannot go by the clock.
    fn pace(&self) -> Pace {
        if self.cases.is_some() || self.shard != Shard::WHOLE {
            Pace::Estimate
        } else {
            Pace::Clock
        }
    }
}

fn confirming_time(setup: &Setup) -> Duration {
    (setup.limits.time * CONFIRMING_LIMITS).max(LEAST_CONFIRMING_TIME) - REPORTING_TIME
}

/// Runs the corpus and then searches, until a failure or the end of the budget.
pub fn stress<'a>(
    setup: &'a Setup<'a>,
    subject: Option<&'a Subject>,
    settings: &Settings,
) -> Summary {
    let Some(subject) = subject else {
        setup.warn("there is no subject and no `trusted`, so only the stored answers were checked");
        return Summary { passed: Vec::new(), ..replay(setup, None, None, settings) };
    };
    if setup.format().is_some_and(|format| format.exceeds_generation()) {
        setup.warn(
            "the bounds allow inputs of more than 64 MB, and none that large is made; is a \
             constraint missing?",
        );
    }
    let mut run = Stress {
        setup,
        settings,
        judges: settings.judges(setup, subject),
        catch: Catch::default(),
        summary: Summary { seed: Some(settings.seed), ..Summary::default() },
        deadline: None,
    };
    let end = run.find();
    let end = run.make_finding(end);
    let Stress { mut summary, judges, catch, .. } = run;
    summary.add_usage(&judges);
    let stopped_by = summary.stopped_by;
    summary
        .conclude(setup, end, || why_nothing_was_judged(setup, settings.shard, &catch, stopped_by));
    summary
}

struct Stress<'s, 'a> {
    setup: &'a Setup<'a>,
    settings: &'s Settings<'s>,
    judges: Vec<Judge<'a>>,
    catch: Catch<'a>,
    summary: Summary,
    /// The end of `--time`.
    deadline: Option<Instant>,
}

impl<'a> Stress<'_, 'a> {
    fn find(&mut self) -> Result<(), Error> {
        let started = Instant::now();
        let stored = self.settings.corpus.cases()?;
        let own = self.settings.shard.select(stored.clone());
        let work = |judge: &mut Judge<'a>, stored: Stored| {
            let (tally, suspect) = try_stored(judge, &stored)?;
            Ok(Tried { tally, suspect, ..Tried::default() })
        };
        run_all(&mut self.judges, own.into_iter(), work, |tried| self.catch.add(tried));
        let now = Instant::now();
        self.deadline = self.settings.time.map(|time| now + time);
        if self.catch.end.is_none() {
            self.search(&stored, now);
        }
        self.summary.tally = self.catch.tally.clone();
        self.summary.distinct = self.setup.problem.is_none().then_some(self.catch.distinct);
        // Other threads may have been busy with later inputs, which is no part of this search.
        let ended = self.catch.end.as_ref().map_or_else(Instant::now, |(_, when)| *when);
        self.summary.elapsed = ended - started;
        if let Some((why, _)) = self.catch.end.take() {
            self.summary.stopped_by = why.as_ref().ok().copied();
            why?;
        }
        Ok(())
    }

    fn search(&mut self, stored: &[Stored], start: Instant) {
        let (setup, settings, pace) = (self.setup, self.settings, self.settings.pace());
        let (samples, stored_tests) = read_tests(setup, stored, settings.cases.is_some());
        // The rules' counted work varies a little with what their process has done before.
        let has_to_repeat = pace == Pace::Estimate;
        let shares_search = setup
            .search
            .is_some_and(|search| search.remembers || has_to_repeat && search.affordable.is_none());
        let subject = self.judges[0].contestant.subject;
        let programs = [Some(&subject.solution), setup.trusted.as_ref()].into_iter().flatten();
        let mut programs = programs.filter_map(Solution::program).chain(&setup.reference);
        let plan = Plan {
            format: setup.format(),
            oracles: Oracles::of(setup),
            pace,
            // The corpus always runs whole, and leaves the search at least half of the cases.
            cases: settings.cases.map(|cases| cases - stored_tests.min(cases / 2)),
            period: self.deadline.map(|deadline| start..deadline),
            shard: settings.shard,
            tests_in_a_file: usize::MAX,
            every_input_matters: shares_search || setup.has_hidden_constraints(),
            builds_a_table: builds_a_table(setup),
            has_interpreter: programs.any(Program::is_cpython),
            jobs: settings.jobs,
            time_limit: setup.limits.time,
        };
        let (clues, guide) = (clues(setup, subject, &samples), Mutex::new(Guide::default()));
        let mut schedule =
            Schedule::new(plan, strategies(setup, samples, &clues, &guide, settings.seed));
        if let Some(bytes) = self.catch.over_a_limit_at() {
            schedule.lower_ceiling(bytes);
        }
        let shared_search = shares_search.then(|| {
            let mut jury = Jury::new(setup);
            jury.set_deadline(self.deadline);
            Turnstile::new(jury)
        });
        let grace = self.deadline.map(|deadline| settings.end_after(deadline, setup));
        let trials = Trials {
            seed: settings.seed,
            deadline: self.deadline,
            grace,
            shared_search,
            has_to_repeat,
        };
        let order = if pace == Pace::Clock { Order::AsFinished } else { Order::AsGiven };
        let tracer = setup.tracer.as_ref();
        let mut hunt =
            Hunt { schedule, tracer, catch: &mut self.catch, progress: settings.progress };
        while_building(tracer, || {
            run_pool(&mut self.judges, order, &mut hunt, |judge, job| trials.run(judge, job));
        });
        let traced = tracer.and_then(|tracer| tracer.built(Traced::Subject)?);
        self.summary.unreached = traced.and_then(|traced| lock(&guide).unreached(&traced.lines));

        let schedule = hunt.schedule;
        if let Some(shared) = trials.shared_search {
            // Shrinking needs what that search has learnt.
            let own = std::mem::replace(&mut self.judges[0].jury, shared.into_inner());
            self.summary.usage.add(&own.usage);
        }
        self.summary.stopped_by = Some(match () {
            () if schedule.is_late() => StoppedBy::Time,
            () if schedule.has_given_all_cases() => StoppedBy::Cases,
            () => StoppedBy::Exhausted,
        });
        self.summary.exhausted = schedule.has_tried_all()
            && !schedule.is_late()
            && self.catch.suspect.is_none()
            && settings.shard == Shard::WHOLE
            && self.catch.tally.total().skipped == 0
            && self.catch.tally.unexplored == 0;
        if !self.summary.exhausted {
            let (unbuilt, stopped_by) = (schedule.unbuilt_shapes(), self.summary.stopped_by);
            self.summary.weaknesses = weaknesses(setup, &self.catch, unbuilt, stopped_by);
        }
    }

    /// Shrinks and stores what was caught, however the search ended.
    fn make_finding(&mut self, end: Result<(), Error>) -> Result<(), Error> {
        let minimising = self.settings.minimising(self.setup, self.deadline);
        let Some(suspect) = self.catch.suspect.take() else {
            let jury = &mut self.judges[0].jury;
            return end.map_err(|error| hint_at_size(jury, error, minimising.end));
        };
        if let Err(error) = end {
            self.setup.warn(format!("the search for a wrong answer stopped: {error}"));
        }
        self.summary.findings.push(minimise(&mut self.judges, suspect, &minimising)?);
        Ok(())
    }
}

/// Does `work`, and beside it builds the traced programs, unless it is over before that begins.
fn while_building(tracer: Option<&Tracer>, work: impl FnOnce()) {
    let Some(tracer) = tracer else { return work() };
    let (is_working, has_ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // With no thread to spare, a run by the clock goes untraced.
        drop(thread::Builder::new().spawn_scoped(scope, move || {
            for which in Traced::BOTH {
                if has_ended.recv_timeout(BEFORE_BUILDING) == Err(RecvTimeoutError::Timeout) {
                    tracer.build(which);
                }
            }
        }));
        work();
        drop(is_working);
        tracer.abandon();
    });
}

/// The first stored tests, and how many there are; all files are read only if they are to be `counted`.
fn read_tests(setup: &Setup, stored: &[Stored], counted: bool) -> (Vec<Case>, u64) {
    let Some(problem) = setup.problem else { return (Vec::new(), stored.len() as u64) };
    let (mut samples, mut count) = (Vec::new(), 0);
    for stored in stored {
        let Ok(bytes) = stored.input() else { continue };
        let is_enough = samples.len() >= MOST_SAMPLES || bytes.len() > 1 << 16;
        if is_enough && !counted {
            break;
        }
        let Ok(input) = Input::parse(Some(&problem.stated), &bytes, "") else { continue };
        let mut tests = input.cases;
        tests.retain(|test| problem.format.allows_test(test));
        count += tests.len() as u64;
        samples.extend(tests.into_iter().take(MOST_SAMPLES - samples.len()));
    }
    (samples, count)
}
