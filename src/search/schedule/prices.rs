//! What trials are expected to cost, and what they are taken to have cost where no clock is read.

use std::time::Duration;

use crate::judge::Authority;
use crate::search::trial::Tests;
use crate::search::{Observation, Pace, Plan, Reach};

/// Estimates for starting the programs on a file, for a test, and for a strategy's turn.
pub(super) const FILE_COST: Duration = Duration::from_micros(150);
const TEST_COST: Duration = Duration::from_micros(3);
pub(super) const TURN_COST: Duration = Duration::from_micros(20);
/// The estimate for a reference program's test. A lower one would make files that it cannot finish.
const BRUTE_FORCE_TEST_COST: Duration = Duration::from_micros(500);
/// What a byte of input costs, from drawing it to comparing the answers, if all is compiled.
const COMPILED_BYTE: Duration = Duration::from_nanos(30);
/// And if an interpreter has to read it, or a built-in's reference to search it.
const SLOW_BYTE: Duration = Duration::from_nanos(300);
/// What a step of a traced build costs, in the same two cases.
const COMPILED_STEP: Duration = Duration::from_nanos(5);
const SLOW_STEP: Duration = Duration::from_nanos(300);
/// The time that a smaller input takes says nothing of what a large one will.
const TELLING_BULK: u64 = 1 << 12;
/// When strategies simply take turns, each file counts as this, which dwarfs every other charge.
const FLAT_RATE: Duration = Duration::from_secs(1);

/// What the clock has shown so far. It stays empty in a run that reads no clock.
#[derive(Default)]
pub(super) struct Prices {
    quickest: Option<Duration>,
    /// The bulk and the time of the largest input on which no oracle was slow.
    largest: (u64, Duration),
}

impl Prices {
    pub fn record(&mut self, bulk: u64, time: Duration, was_costly: bool) {
        self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        if !was_costly && bulk >= self.largest.0 {
            self.largest = (bulk, time);
        }
    }

    /// The least that a trial has taken, which is what starting the programs costs.
    pub fn least(&self) -> Duration {
        self.quickest.unwrap_or_default()
    }

    /// What an input of this bulk should cost on top. The subject's time limit cuts that short.
    pub fn of_bulk(&self, plan: &Plan, bulk: u64) -> Duration {
        let (largest, time) = self.largest;
        let price = if largest >= TELLING_BULK {
            time.saturating_sub(self.least()).mul_f64(bulk as f64 / largest as f64)
        } else {
            times(if plan.has_interpreter { SLOW_BYTE } else { COMPILED_BYTE }, bulk)
        };
        price.min(plan.time_limit.saturating_mul(2))
    }

    pub fn estimate(&self, plan: &Plan, tests: &Tests, bulk: u64) -> Duration {
        let count = tests.cases.len() as u64;
        let by_reference = match (plan.pace, tests.judge, &plan.oracles.reference) {
            (Pace::Turns, ..) => return FLAT_RATE,
            (_, Some(Authority::Reference), Reach::Stated(_)) => times(SLOW_BYTE, bulk),
            (_, Some(Authority::Reference), Reach::Learnt(history)) if history.is_program => {
                times(BRUTE_FORCE_TEST_COST, count)
            }
            _ => Duration::ZERO,
        };
        FILE_COST + times(TEST_COST, count) + self.of_bulk(plan, bulk) + by_reference
    }
}

/// What the oracles spent beyond the estimate, as far as that is the same on every machine: the
/// rules' and the traces' counted work, and what was `at_stake` where a program was stopped.
pub(super) fn counted(plan: &Plan, observation: &Observation, at_stake: Duration) -> Duration {
    // A built-in's search remembers its results on each thread, so its work varies with the jobs.
    let counts_work =
        matches!(plan.oracles.reference, Reach::Learnt(_)) && plan.pace != Pace::Turns;
    let costs = [observation.reference, observation.trusted].into_iter().flatten();
    let traces = observation.traces.iter().filter_map(|(_, trace)| trace.as_ref());
    let step = if plan.has_interpreter { SLOW_STEP } else { COMPILED_STEP };
    costs
        .map(|cost| match cost.start {
            None if counts_work => cost.time,
            Some(_) if !cost.finished => at_stake,
            _ => Duration::ZERO,
        })
        .chain(traces.map(|trace| times(step, trace.work)))
        .sum()
}

fn times(each: Duration, count: u64) -> Duration {
    each.saturating_mul(u32::try_from(count).unwrap_or(u32::MAX))
}
