//! The search for a failing input: the stored cases, then the schedule, then the finding.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::catch::{Catch, Tried, add_to_each, ceiling};
use super::evidence::{weaknesses, why_nothing_was_judged};
use super::hunt::{Hunt, Trials};
use super::stored::try_stored;
use super::strategies::{builds_a_table, clues, strategies};
use super::{StoppedBy, Summary, replay};
use crate::finding::{Corpus, Minimising, Progress, Stored, hint_at_size, minimise};
use crate::format::Case;
use crate::judge::{Error, Input, Jury, Panel, Setup, Solution, Subject, Traced, Tracer, lock};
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
    /// Whether a TLE or an MLE is shrunk too.
    pub shrinks_breaches: bool,
    pub jobs: usize,
    pub shard: Shard,
    pub corpus: Corpus,
    pub progress: &'p (dyn Fn(Progress) + Sync),
}

impl Settings<'_> {
    /// One for each job.
    pub(super) fn panels<'a>(
        &self,
        setup: &'a Setup<'a>,
        subjects: &'a [Subject],
    ) -> Vec<Panel<'a>> {
        (0..self.jobs).map(|_| Panel::new(setup, subjects)).collect()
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

/// Runs the corpus and then searches, until each subject has failed or the budget has ended. Gives
/// a summary for each.
pub fn stress<'a>(
    setup: &'a Setup<'a>,
    subjects: &'a [Subject],
    settings: &Settings,
) -> Vec<Summary> {
    if subjects.is_empty() {
        setup.warn("there is no subject and no `trusted`, so only the stored answers were checked");
        let replayed = replay(setup, subjects, None, settings).into_iter();
        return replayed.map(|summary| Summary { passed: Vec::new(), ..summary }).collect();
    }
    if setup.format().is_some_and(|format| format.exceeds_generation()) {
        setup.warn(
            "the bounds allow inputs of more than 64 MB, and none that large is made; is a \
             constraint missing?",
        );
    }
    let summary = |_| Summary { seed: Some(settings.seed), ..Summary::default() };
    let mut run = Stress {
        setup,
        settings,
        subjects,
        panels: settings.panels(setup, subjects),
        catches: subjects.iter().map(|_| Catch::default()).collect(),
        summaries: subjects.iter().map(summary).collect(),
        deadline: None,
    };
    let started = Instant::now();
    run.find();
    let ended = Instant::now();
    (0..subjects.len()).for_each(|subject| run.conclude(subject, started..ended));
    run.summaries
}

struct Stress<'s, 'a> {
    setup: &'a Setup<'a>,
    settings: &'s Settings<'s>,
    subjects: &'a [Subject],
    /// One for each job.
    panels: Vec<Panel<'a>>,
    /// One of each for each subject.
    catches: Vec<Catch<'a>>,
    summaries: Vec<Summary>,
    /// The end of `--time`, until the first finding has been shrunk.
    deadline: Option<Instant>,
}

impl<'a> Stress<'_, 'a> {
    fn find(&mut self) {
        let stored = match self.settings.corpus.cases() {
            Ok(stored) => stored,
            Err(error) => {
                return self.catches.iter_mut().for_each(|catch| catch.stop(Err(error.clone())));
            }
        };
        if !stored.iter().any(|case| matches!(case, Stored::File(_)))
            && let Some(complaint) = self.settings.corpus.complaint()
        {
            self.setup.warn(complaint);
        }
        let own = self.settings.shard.select(stored.clone());
        let are_in: Vec<AtomicBool> = self.subjects.iter().map(|_| AtomicBool::new(true)).collect();
        let work = |panel: &mut Panel<'a>, stored: Stored| {
            let tried = try_stored(panel, &stored, |subject| are_in[subject].load(Relaxed))?;
            let named =
                |(subject, tally, suspect)| (subject, Tried { tally, suspect, ..Tried::default() });
            Ok(tried.into_iter().map(named).collect())
        };
        run_all(&mut self.panels, own.into_iter(), work, |tried| {
            let flow = add_to_each(&mut self.catches, tried);
            are_in
                .iter()
                .zip(&self.catches)
                .for_each(|(it, catch)| it.store(catch.is_in(), Relaxed));
            flow
        });
        let now = Instant::now();
        self.deadline = self.settings.time.map(|time| now + time);
        if self.catches.iter().any(Catch::is_in) {
            self.search(&stored, now);
        }
    }

    fn search(&mut self, stored: &[Stored], start: Instant) {
        let (setup, settings, pace) = (self.setup, self.settings, self.settings.pace());
        let (samples, stored_tests) = read_tests(setup, stored, settings.cases.is_some());
        // The rules' counted work varies a little with what their process has done before.
        let has_to_repeat = pace == Pace::Estimate;
        let shares_search = setup
            .search
            .is_some_and(|search| search.remembers || has_to_repeat && search.affordable.is_none());
        let programs = self.subjects.iter().map(|subject| &subject.solution).chain(&setup.trusted);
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
        let (clues, guide) = (clues(setup, self.subjects, &samples), Mutex::new(Guide::default()));
        let mut schedule =
            Schedule::new(plan, strategies(setup, samples, &clues, &guide, settings.seed));
        if let Some(bytes) = ceiling(&self.catches) {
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
            Hunt { schedule, tracer, catches: &mut self.catches, progress: settings.progress };
        while_building(tracer, || {
            run_pool(&mut self.panels, order, &mut hunt, |panel, job| trials.run(panel, job));
        });
        let traced = tracer.and_then(|tracer| tracer.built(Traced::Subject)?);
        self.summaries[0].unreached =
            traced.and_then(|traced| lock(&guide).unreached(&traced.lines));

        let schedule = hunt.schedule;
        if let Some(shared) = trials.shared_search {
            // Shrinking needs what that search has learnt.
            let own = std::mem::replace(self.panels[0].jury(), shared.into_inner());
            self.panels[0].jury().usage.add(&own.usage);
        }
        let stopped_by = Some(match () {
            () if schedule.is_late() => StoppedBy::Time,
            () if schedule.has_given_all_cases() => StoppedBy::Cases,
            () => StoppedBy::Exhausted,
        });
        let has_tried_all =
            schedule.has_tried_all() && !schedule.is_late() && settings.shard == Shard::WHOLE;
        for (summary, catch) in self.summaries.iter_mut().zip(&self.catches) {
            summary.stopped_by = stopped_by;
            summary.exhausted = has_tried_all
                && catch.suspect.is_none()
                && catch.tally.total().skipped == 0
                && catch.tally.unexplored == 0;
            if !summary.exhausted {
                summary.weaknesses =
                    weaknesses(setup, catch, schedule.unbuilt_shapes(), stopped_by);
            }
        }
    }

    fn conclude(&mut self, subject: usize, search: Range<Instant>) {
        let (setup, shard) = (self.setup, self.settings.shard);
        let (summary, catch) = (&mut self.summaries[subject], &mut self.catches[subject]);
        summary.tally = catch.tally.clone();
        summary.distinct = setup.problem.is_none().then_some(catch.distinct);
        // Other threads may have been busy with later inputs, which is no part of this search.
        summary.elapsed = catch.end.as_ref().map_or(search.end, |(_, when)| *when) - search.start;
        let mut end = Ok(());
        if let Some((why, _)) = catch.end.take() {
            summary.stopped_by = why.as_ref().ok().copied();
            end = why.map(drop);
        }
        let end = self.make_finding(subject, end);
        let (summary, catch) = (&mut self.summaries[subject], &self.catches[subject]);
        summary.add_usage(&mut self.panels, subject);
        let stopped_by = summary.stopped_by;
        summary.conclude(setup, end, || why_nothing_was_judged(setup, shard, catch, stopped_by));
    }

    /// Shrinks and stores what was caught, however the search ended.
    fn make_finding(&mut self, subject: usize, end: Result<(), Error>) -> Result<(), Error> {
        let mut minimising = self.settings.minimising(self.setup, self.deadline);
        let Some(suspect) = self.catches[subject].suspect.take() else {
            let (jury, is_first) = (self.panels[0].jury(), subject == 0);
            return end
                .map_err(|it| if is_first { hint_at_size(jury, it, minimising.end) } else { it });
        };
        if let Err(error) = end {
            self.setup.warn(format!("the search for a wrong answer stopped: {error}"));
        }
        if suspect.failure.verdict.is_breach() && !self.settings.shrinks_breaches {
            minimising.shrink_until = Instant::now();
        }
        self.deadline = None;
        let mut judges: Vec<_> = self.panels.iter_mut().map(|panel| panel.judge(subject)).collect();
        self.summaries[subject].findings.push(minimise(&mut judges, suspect, &minimising)?);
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
