//! What the schedule learns from a trial that has come back.

use super::lane::{SLOW_RUN, Trouble};
use super::ticket::Ticket;
use super::{Schedule, TABLE_CREDIT, prices};
use crate::judge::Cost;
use crate::search::batch::mark_unjudged;
use crate::search::{Observation, Pace, Shard};

/// The most trials that may be out where order matters. Fewer would idle threads behind a slow one.
const LONGEST_LAG: u64 = 512;
/// And where each step has to be heard before the next: the doublings of a table, or the sixty
/// generations in which steering reaches the largest numbers that `trusted` answers.
const SHORT_LAG: u64 = 8;

impl Schedule<'_> {
    /// False if an observation that is due has not come yet.
    pub(super) fn hear_what_is_due(&mut self) -> bool {
        let goes_by_steps = self.plan.builds_a_table || self.plan.oracles.has_both();
        let longest = if goes_by_steps { SHORT_LAG } else { LONGEST_LAG };
        let lag = match self.plan.pace {
            Pace::Clock => return true,
            Pace::Estimate => (self.given / 4).clamp(2, longest),
            Pace::Turns => 0,
        };
        while self.heard < self.due_to_hear.max(self.given.saturating_sub(lag)) {
            let Some(mut oldest) = self.tickets.first_entry() else { break };
            let Some(observation) = oldest.get_mut().observation.take() else { return false };
            let ticket = oldest.remove();
            self.hear(ticket, observation);
        }
        true
    }

    pub(super) fn hear(&mut self, ticket: Ticket, mut observation: Observation) {
        self.heard += 1;
        if let Some(bytes) = observation.over_a_limit_at {
            self.lower_ceiling(bytes);
        }
        if !ticket.is_studied && self.plan.shard != Shard::WHOLE {
            // The other shards do not know this, and all have to go on alike.
            observation = Observation::default();
        } else if self.plan.shard != Shard::WHOLE {
            // Nor do they play its games.
            observation.unexplored.clear();
        }
        self.planned -= observation.rejected;
        let is_probe = self.lanes[ticket.lane].strategy.only_traces();
        if observation.rejected > 0 && observation.tests.is_empty() {
            self.invalid_in_a_row += 1;
        } else if !is_probe {
            self.invalid_in_a_row = 0;
        }

        for test in &observation.missed {
            mark_unjudged(&mut self.seen, &observation.tests[*test]);
        }
        self.learn_costs(&ticket, &observation);
        if ticket.is_studied && ticket.tests == 0 {
            self.lanes[ticket.lane].strategy.observe_own(&observation);
        }
        if ticket.is_studied && !is_probe && (ticket.tests > 0 || self.plan.format.is_none()) {
            self.lanes.iter_mut().for_each(|lane| lane.strategy.observe(&observation));
        }
    }

    /// Tells the reaches what the trial cost, and settles its lane's account.
    fn learn_costs(&mut self, ticket: &Ticket, observation: &Observation) {
        let uses_clock = self.plan.pace == Pace::Clock;
        let (mut was_oracle_slow, mut was_subject_slow) = (false, false);
        if let Some(format) = self.plan.format.filter(|_| !ticket.is_hack) {
            was_oracle_slow = self.plan.oracles.learn(format, observation, uses_clock);
            if let Some(cost) = observation.subject {
                let was_costly = self.subject.learn(format, &observation.tests, cost, uses_clock);
                was_subject_slow = was_costly && cost.time > SLOW_RUN;
            }
        }
        if uses_clock {
            self.race.hear(observation, self.subject.overhead.unwrap_or_default());
            self.lanes.iter_mut().for_each(|lane| lane.has_brute_force = self.race.oracle_lags());
            let is_largest = self.lanes[ticket.lane].strategy.usual_bulk() > 0;
            let run = observation.subject.filter(|_| !is_largest).map(|cost| cost.time);
            self.slowest_run = self.slowest_run.max(run.unwrap_or_default());
        }
        let mut time = match observation.time {
            Some(time) if uses_clock => {
                if observation.subject.is_some() {
                    self.prices.record(ticket.bulk, time, was_oracle_slow);
                }
                time
            }
            _ => ticket.charged + prices::counted(&self.plan, observation, ticket.at_stake),
        };
        let investment = observation.reference.filter(|cost| ticket.is_investment && cost.finished);
        if let Some(Cost { time: work, .. }) = investment
            && self.plan.builds_a_table
            && self.invested < TABLE_CREDIT
        {
            self.invested += work;
            time = time.saturating_sub(work).max(ticket.charged);
        }
        let trouble = Trouble {
            slow_subject: was_subject_slow,
            slow_oracle: was_oracle_slow && investment.is_none(),
        };
        self.lanes[ticket.lane].settle(ticket, time, trouble, self.prices.least());
    }
}
