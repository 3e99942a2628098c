//! The search for a failing input.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::finding::confirm::Suspect;
use crate::finding::corpus::Stored;
use crate::finding::minimise::minimise;
use crate::finding::{Corpus, Outcome};
use crate::game::Budget;
use crate::judge::{Authority, Error, Input, Judge, Ruling, Setup, Solution};
use crate::program::interrupt;
use crate::search::draw::Drawn;
use crate::search::plan::Plan;
use crate::search::pool::drive;
use crate::search::seen::Seen;
use crate::search::{Phase, Shard, Tally};
use crate::task::replay;
use crate::text::units::{counted, grouped};

/// Every one of the first files that the reference judges is a test of `trusted` too.
const TRUSTED_CHECKS: u64 = 200;

pub struct Search<'p> {
    pub seed: u64,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shrink_time: Duration,
    pub jobs: usize,
    pub shard: Shard,
    pub corpus: Corpus,
    pub progress: &'p (dyn Fn(Progress) + Sync),
}

#[derive(Debug, Clone, Copy)]
pub enum Progress {
    Searching { cases: u64 },
    Shrinking { size: u64 },
}

enum Unit {
    Stored(Stored),
    Drawn {
        phase: Phase,
        drawn: Drawn,
        check_trusted: bool,
    },
    /// The index of a generator's input.
    Generated(u64),
}

/// What some units came to.
#[derive(Default)]
struct Done<'a> {
    tally: Tally,
    suspect: Option<Suspect<'a>>,
    /// Of a generator's input.
    fingerprint: Option<u64>,
}

/// Gives out the corpus, then the plan's files or the generator's seeds.
struct Supply<'a, 's> {
    search: &'s Search<'s>,
    started: Instant,
    stored: std::vec::IntoIter<Stored>,
    plan: Option<Plan<'a>>,
    /// What is left of `--cases` after the corpus.
    budget: Option<u64>,
    given: u64,
    in_process: bool,
}

impl Supply<'_, '_> {
    fn next(&mut self) -> Result<Option<Vec<Unit>>, Error> {
        if let Some(stored) = self.stored.next() {
            return Ok(Some(vec![Unit::Stored(stored)]));
        }
        let (search, started) = (self.search, self.started);
        let late = || {
            search.time.is_some_and(|time| started.elapsed() >= time)
                || interrupt::requested().is_some()
        };
        let Some(plan) = &mut self.plan else {
            let index = self.given.saturating_mul(search.shard.of) + search.shard.part - 1;
            let more =
                self.budget.is_none_or(|budget| index < budget) && (self.given == 0 || !late());
            self.given += u64::from(more);
            return Ok(more.then(|| vec![Unit::Generated(index)]));
        };
        // A built-in solver takes less time over a small file than the threads take to pass it on.
        let (mut units, until) =
            (Vec::new(), plan.spent() + if self.in_process { 10_000 } else { 0 });
        while let Some((phase, drawn)) = plan.next(&late)? {
            self.given += 1;
            units.push(Unit::Drawn {
                phase,
                drawn,
                check_trusted: self.given <= TRUSTED_CHECKS || self.given.is_multiple_of(8),
            });
            if plan.spent() >= until {
                break;
            }
        }
        Ok(Some(units).filter(|units| !units.is_empty()))
    }
}

impl<'a> Judge<'a> {
    fn try_units(
        &mut self,
        units: Vec<Unit>,
        seed: u64,
    ) -> Result<ControlFlow<Done<'a>, Done<'a>>, Error> {
        let mut done = Done::default();
        for unit in units {
            done.suspect = match unit {
                Unit::Stored(stored) => self.try_stored(&stored, &mut done.tally)?,
                Unit::Drawn { phase, drawn, check_trusted } => {
                    self.try_drawn(phase, drawn, check_trusted, &mut done.tally)?
                }
                Unit::Generated(index) => {
                    let (input, budget) = (self.generate(seed, index)?, Some(Budget::default()));
                    let expected = self.rule(&input, budget, self.setup.start())?.known();
                    done.fingerprint = Some(Seen::fingerprint(&input.text()));
                    done.tally.record(Phase::Generator, expected.as_ref(), &[true]);
                    let suspect = self.try_input(&input, expected.as_ref(), budget)?;
                    suspect.map(|suspect| Suspect { phase: Some(Phase::Generator), ..suspect })
                }
            };
            if done.suspect.is_some() {
                return Ok(ControlFlow::Break(done));
            }
        }
        Ok(ControlFlow::Continue(done))
    }

    fn try_drawn(
        &mut self,
        phase: Phase,
        drawn: Drawn,
        check_trusted: bool,
        tally: &mut Tally,
    ) -> Result<Option<Suspect<'a>>, Error> {
        let Some(format) = self.setup.format() else { return Ok(None) };
        let Drawn { cases, fresh, budget, expected } = drawn;
        let input = Input::new(format, cases);
        let ruling = match expected {
            Some(expected) => Ruling::Known(expected),
            None => self.rule(&input, budget, self.setup.start())?,
        };
        if let Ruling::Unknown { reached, .. } = &ruling {
            // One test over budget should not cost the others their comparison.
            let kept = input.cases.iter().zip(&fresh).zip(reached).filter(|(_, reached)| **reached);
            let (cases, kept): (Vec<_>, Vec<bool>) =
                kept.map(|((case, fresh), _)| (case.clone(), *fresh)).unzip();
            if format.allows(&cases) {
                let count = |fresh: &[bool]| fresh.iter().filter(|fresh| **fresh).count() as u64;
                tally.skip(phase, count(&fresh) - count(&kept));
                return self.try_drawn(
                    phase,
                    Drawn { cases, fresh: kept, budget, expected: None },
                    check_trusted,
                    tally,
                );
            }
        }
        let expected = ruling.known();
        if let Some(expected) = expected
            .as_ref()
            .filter(|expected| check_trusted && expected.by == Authority::Reference)
        {
            self.check_trusted(&input, expected)?;
        }
        tally.record(phase, expected.as_ref(), &fresh);
        let suspect = self.try_input_quickly(&input, expected.as_ref(), budget)?;
        Ok(suspect.map(|suspect| Suspect { phase: Some(phase), ..suspect }))
    }
}

/// How many tests the corpus has, to take them off `--cases`.
fn stored_tests(setup: &Setup, stored: &[Stored]) -> u64 {
    let tests = |stored: &Stored| match setup.problem {
        Some(problem) => {
            let cases = stored
                .input()
                .ok()
                .and_then(|bytes| problem.stated.read(&bytes).ok())
                .unwrap_or_default();
            cases.iter().filter(|case| problem.format.allows_test(case)).count()
        }
        None => 1,
    };
    stored.iter().map(tests).sum::<usize>() as u64
}

/// Runs the corpus and then searches, until the first failure or the end of the budget.
pub fn stress<'a>(setup: &'a Setup<'a>, search: &Search) -> Outcome {
    if setup.subject.is_none() {
        setup.warn(
            "there is no subject and no `trusted`, so only the stored answers were checked"
                .to_owned(),
        );
        return Outcome {
            passed: Vec::new(),
            ..replay(setup, &search.corpus, search.jobs, search.shard, search.progress)
        };
    }
    if setup.format().is_some_and(|format| format.exceeds_generation()) {
        setup.warn("the bounds allow inputs of more than 64 MB, and none that large is made; is a constraint missing?".to_owned());
    }
    let mut outcome = Outcome { seed: Some(search.seed), ..Outcome::default() };
    let end = find(setup, search, &mut outcome).and_then(|suspect| {
        outcome
            .findings
            .extend(suspect.map(|suspect| minimise(setup, suspect, search)).transpose()?);
        Ok(())
    });
    let skipped = outcome.tally.total().skipped;
    outcome.conclude(setup, end, || match () {
        () if !setup.has_reference() => "the problem has no `rules` and no `reference`".to_owned(),
        () if skipped > 0 => "every case was over the reference's budget; try smaller ones with --where, or set `trusted`".to_owned(),
        () if search.shard != Shard::WHOLE => "this shard got none; raise --cases".to_owned(),
        () => "no input turned up that is valid and that the reference can afford".to_owned(),
    });
    outcome
}

fn find<'a>(
    setup: &'a Setup<'a>,
    search: &Search,
    outcome: &mut Outcome,
) -> Result<Option<Suspect<'a>>, Error> {
    let started = Instant::now();
    let stored = search.corpus.cases()?;
    // The corpus always runs whole, and leaves the search at least half of the budget.
    let budget = search.cases.map(|cases| cases - stored_tests(setup, &stored).min(cases / 2));
    let stored: Vec<Stored> = (0..)
        .zip(stored)
        .filter(|(index, _)| search.shard.has(*index))
        .map(|(_, case)| case)
        .collect();
    let plan =
        setup.problem.map(|problem| Plan::new(setup, problem, search.seed, budget, search.shard));
    let in_process = matches!(setup.subject, Some(Solution::Solver(_)));
    let mut source =
        Supply { search, started, stored: stored.into_iter(), plan, budget, given: 0, in_process };
    let (mut suspect, mut seen, mut distinct) = (None, Seen::default(), 0);
    let mut found_after = None;
    let take = |done: Done<'a>| {
        outcome.tally.add(&done.tally);
        distinct += u64::from(done.fingerprint.is_some_and(|fingerprint| seen.insert(fingerprint)));
        // Other threads may still be busy with later inputs, which is no part of this search.
        found_after = done.suspect.as_ref().map(|_| started.elapsed());
        suspect = done.suspect;
        (search.progress)(Progress::Searching { cases: outcome.tally.total().compared() });
    };
    let end = drive(
        setup,
        search.jobs,
        || source.next(),
        |judge, units| judge.try_units(units, search.seed),
        take,
    );
    outcome.elapsed = found_after.unwrap_or_else(|| started.elapsed());
    let of_corpus = outcome
        .tally
        .phases()
        .find(|(phase, _)| *phase == Phase::Corpus)
        .map_or(0, |(_, count)| count.compared() + count.skipped);
    let planned = source.plan.as_ref().map_or(source.given * search.shard.of, |plan| plan.planned);
    outcome.planned = planned + of_corpus.min(planned);
    outcome.exhausted = suspect.is_none()
        && search.shard == Shard::WHOLE
        && source.plan.as_ref().is_some_and(Plan::is_exhausted)
        && outcome.tally.total().skipped == 0;
    if source.plan.is_none() {
        outcome.distinct = Some(distinct);
        let runs = outcome.tally.total().files - of_corpus;
        if runs >= 5 && (distinct == 1 || (distinct * 10 <= runs && distinct <= 100)) {
            let (distinct, runs) = (counted(distinct, "distinct input"), grouped(runs));
            setup.warn(format!("the generator gave only {distinct} in {runs} runs; does it use its seed, the last argument or {{seed}}?"));
        }
    }
    end.map(|()| suspect)
}
