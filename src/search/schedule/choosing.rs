//! Which strategy has the next turn.

use std::time::Duration;

use super::Schedule;
use super::lane::Lane;
use crate::search::{Pace, Phase};

/// The smallest tests run before any other, since they need no shrinking: this many, if they
/// take no longer than this.
const HEAD_START_TESTS: u64 = 48;
const HEAD_START_TIME: Duration = Duration::from_millis(200);
/// A run without a clock ends once this many files in a row have been invalid.
const MOST_INVALID_FILES: u32 = 2000;
/// By this part of a run, a strategy that has had no turn gets one, however costly it looks. That
/// may keep a thread to the end, so it comes late, unless the oracle is likely to answer given time.
const LAST_CALL: f64 = 0.7;
const EARLY_CALL: f64 = 0.4;
/// A subject that takes this long on any input gets few runs.
const SLOW_START: Duration = Duration::from_millis(100);
/// And a strategy that needs many runs first waits for the time of this many.
const RUNS_TO_WAIT: u32 = 3;
/// Tracing gets one part for this many that the other strategies spend, and this much to start with.
const TRACING_PARTS: u32 = 20;
const TRACING_CREDIT: Duration = Duration::from_millis(60);
/// A run without a clock waits for the traced builds, so it asks for them only after this many
/// trials, or half of its cases.
const TRIALS_BEFORE_TRACING: u64 = 256;

impl Schedule<'_> {
    pub(super) fn choose_lane(&self) -> Option<usize> {
        let gives_up = self.plan.pace != Pace::Clock && self.invalid_in_a_row >= MOST_INVALID_FILES;
        let searches = |lane: &Lane| !lane.strategy.only_traces() || self.plan.pace == Pace::Turns;
        let is_over = self.lanes.iter().filter(|lane| searches(lane)).all(Lane::is_dry);
        if self.cases_left() == 0 || gives_up || is_over {
            return None;
        }
        if let Some(lane) = self.choose_tracing_lane() {
            return Some(lane);
        }
        let head_start = self.lanes.iter().position(|lane| self.has_head_start(lane));
        let may_be_judged =
            self.race.oracle_keeps_up() && self.slowest_run < self.plan.time_limit / 4;
        let is_late_in_the_run = self.is_past(if may_be_judged { EARLY_CALL } else { LAST_CALL });
        let ready = self.lanes.iter().enumerate().filter(|(index, lane)| {
            let has_inputs = searches(lane) && !lane.is_done && lane.strategy.is_ready();
            head_start.is_none_or(|only| only == *index) && has_inputs && !self.is_busy(lane)
        });
        let (index, lane) = ready.min_by_key(|(_, lane)| {
            let is_owed_a_turn = is_late_in_the_run && !lane.has_given;
            let mut ahead = self.prices.of_bulk(&self.plan, lane.strategy.usual_bulk()) / 2;
            if lane.strategy.usual_bulk() > 0 {
                ahead = ahead.max(self.slowest_run);
            }
            if self.runs_are_few() && !lane.strategy.suits_few_runs() {
                ahead += self.subject.overhead.unwrap_or_default() * RUNS_TO_WAIT;
            }
            let waits = self.plan.pace != Pace::Turns && !is_owed_a_turn;
            lane.due(if waits { ahead } else { Duration::ZERO })
        })?;
        // A strategy that has run dry is no reason not to wait for a busy one.
        let waits_for_another = lane.is_dry() && self.lanes.iter().any(|lane| self.is_busy(lane));
        (!waits_for_another).then_some(index)
    }

    fn choose_tracing_lane(&self) -> Option<usize> {
        let tracing = || self.lanes.iter().enumerate().filter(|(_, it)| it.strategy.only_traces());
        let is_time = match self.plan.pace {
            // A probe is charged little until it is heard, so only a few may be out.
            Pace::Clock => {
                let out: usize = tracing().map(|(_, lane)| lane.out).sum();
                self.has_traced_build && out < self.plan.jobs.div_ceil(4)
            }
            Pace::Estimate => self.given >= TRIALS_BEFORE_TRACING || self.is_past(0.5),
            Pace::Turns => false,
        };
        let all: Duration = self.lanes.iter().map(|lane| lane.spent).sum();
        let own: Duration = tracing().map(|(_, lane)| lane.spent).sum();
        // A trace would take the time of several cases.
        if !is_time
            || self.runs_are_few() && self.heard < HEAD_START_TESTS
            || own > TRACING_CREDIT + (all - own) / TRACING_PARTS
        {
            return None;
        }
        // One that has nothing yet asks again once something else has been given out.
        let ready = tracing().filter(|(_, it)| !it.is_done && it.idle_at != Some(self.given));
        ready.min_by_key(|(_, lane)| lane.due(Duration::ZERO)).map(|(index, _)| index)
    }

    /// Otherwise a strategy that starts late would have the run to itself until it had caught up.
    pub(super) fn hold_back_the_unready(&mut self, chosen: usize) {
        let chosen = &self.lanes[chosen];
        if chosen.dry_turns == 0 && !chosen.strategy.only_traces() {
            let due = chosen.due(Duration::ZERO);
            let unready = self.lanes.iter_mut().filter(|lane| !lane.strategy.is_ready());
            // One with large inputs has to save up for them.
            unready.filter(|it| it.strategy.usual_bulk() == 0).for_each(|it| it.keep_up_with(due));
        }
    }

    fn has_head_start(&self, lane: &Lane) -> bool {
        let tests = HEAD_START_TESTS.min(self.plan.cases.unwrap_or(u64::MAX).div_ceil(3));
        let is_early = self.planned < tests && lane.spent < HEAD_START_TIME;
        lane.strategy.phase() == Phase::Small
            && !lane.is_dry()
            && !self.runs_are_few()
            && (is_early || self.heard == 0)
    }

    /// Whether so many of its trials are out that one more could be a costly mistake.
    fn is_busy(&self, lane: &Lane) -> bool {
        let awaits_step =
            self.plan.pace == Pace::Clock && lane.strategy.goes_by_steps() && lane.out > 0;
        if awaits_step || lane.exploring as u64 >= 2 + self.heard / 8 {
            return true;
        }
        // The largest inputs leave half of the threads to the others, while there are others.
        let is_largest = |lane: &Lane| lane.strategy.usual_bulk() > 0;
        self.plan.pace == Pace::Clock
            && is_largest(lane)
            && lane.out >= self.plan.jobs.div_ceil(2)
            && self
                .lanes
                .iter()
                .any(|other| !is_largest(other) && !other.is_dry() && !other.strategy.only_traces())
    }

    pub(super) fn runs_are_few(&self) -> bool {
        self.plan.pace == Pace::Clock && self.subject.overhead.is_some_and(|it| it > SLOW_START)
    }

    /// A run without a clock says so from half of its cases on.
    fn is_past(&self, part: f64) -> bool {
        match (&self.plan.period, self.plan.pace) {
            (Some(period), Pace::Clock) => {
                period.start.elapsed() >= (period.end - period.start).mul_f64(part)
            }
            _ => self.planned >= self.cases_left(),
        }
    }
}
