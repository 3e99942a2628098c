//! Shares a run among the strategies, by what their inputs turn out to cost.

mod lane;
mod prices;
mod race;
mod ticket;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use self::lane::{Lane, SLOW_RUN, Trouble};
use self::prices::{Prices, TURN_COST};
use self::race::Race;
use self::ticket::Ticket;
use super::batch::{StrategyTurn, mark_unjudged};
use super::oracles::Terms;
use super::reach::{History, Outlook};
use super::strategy::{Next, Strategy};
use super::trial::count_fresh;
use super::{Candidate, Observation, Pace, Phase, Plan, Seen, Shard, Step, Trial};
use crate::format;
use crate::judge::{Allowances, Cost};
use crate::program::interrupt;

/// The smallest tests run before any other, since they need no shrinking: this many, if they
/// take no longer than this.
const HEAD_START_TESTS: u64 = 48;
const HEAD_START_TIME: Duration = Duration::from_millis(200);
/// Work that extends a search's table serves every strategy, so this much of it is charged to none.
const TABLE_CREDIT: Duration = Duration::from_secs(12);
/// The most trials that may be out where order matters. Fewer would idle threads behind a slow one.
const LONGEST_LAG: u64 = 512;
/// And where each step has to be heard before the next: the doublings of a table, or the sixty
/// generations in which steering reaches the largest numbers that `trusted` answers.
const SHORT_LAG: u64 = 8;
/// A run without a clock ends once this many files in a row have been invalid.
const MOST_INVALID_FILES: u32 = 2000;
/// The strategies of quick runs keep near the known sizes while over one part in this many of their
/// time has gone on slow ones.
const SHARED_WASTE_PARTS: u32 = 4;
/// A subject that takes this long on any input gets few runs, so each file has at least so many tests.
const SLOW_START: Duration = Duration::from_millis(100);
const TESTS_IN_A_RARE_FILE: usize = 64;
/// And a strategy that needs many runs first waits for the time of this many.
const RUNS_TO_WAIT: u32 = 3;
/// Tracing gets one part for this many that the other strategies spend, and this much to start with.
const TRACING_PARTS: u32 = 16;
const TRACING_CREDIT: Duration = Duration::from_millis(60);
/// A run without a clock waits for the traced builds, so it asks for them only after this many
/// trials, or half of its cases.
const TRIALS_BEFORE_TRACING: u64 = 256;

pub struct Schedule<'a> {
    plan: Plan<'a>,
    lanes: Vec<Lane<'a>>,
    seen: Seen,
    /// What the subject has been quick and slow on.
    subject: History,
    tickets: BTreeMap<u64, Ticket>,
    /// Trials given out, trials heard, and how many have to be heard before the next is given.
    given: u64,
    heard: u64,
    due_to_hear: u64,
    /// New tests given out, less those that proved invalid.
    planned: u64,
    invalid_in_a_row: u32,
    prices: Prices,
    race: Race,
    /// What has been spent of [`TABLE_CREDIT`].
    invested: Duration,
    /// After a TLE, inputs stay under this many bytes.
    ceiling: Option<usize>,
    unbuilt: Vec<String>,
    has_traced_build: bool,
}

impl<'a> Schedule<'a> {
    pub fn new(plan: Plan<'a>, strategies: Vec<Box<dyn Strategy + 'a>>) -> Self {
        Schedule {
            plan,
            lanes: strategies.into_iter().map(Lane::new).collect(),
            seen: Seen::default(),
            subject: History::of_program(),
            tickets: BTreeMap::new(),
            given: 0,
            heard: 0,
            due_to_hear: 0,
            planned: 0,
            invalid_in_a_row: 0,
            prices: Prices::default(),
            race: Race::default(),
            invested: Duration::ZERO,
            ceiling: None,
            unbuilt: Vec::new(),
            has_traced_build: false,
        }
    }

    /// [`Step::Wait`] asks for the observation of a trial that is out.
    pub fn next(&mut self) -> Step<Trial> {
        let is_interrupted = || interrupt::requested().is_some();
        loop {
            if self.is_late() || is_interrupted() {
                return Step::Done;
            }
            if !self.hear_what_is_due() {
                return Step::Wait;
            }
            let Some(lane) = self.choose_lane() else {
                if self.tickets.is_empty() {
                    return Step::Done;
                } else if self.plan.pace == Pace::Clock {
                    return Step::Wait;
                }
                self.due_to_hear = self.heard + 1;
                continue;
            };
            self.hold_back_the_unready(lane);
            let trial = format::with_deadline(self.plan.deadline(), is_interrupted, || {
                self.give_turn(lane)
            });
            if let Some(trial) = trial {
                return Step::Job(trial);
            }
        }
    }

    /// Takes what came of the trial with this index.
    pub fn observe(&mut self, index: u64, observation: Observation) {
        if self.plan.pace == Pace::Clock {
            if let Some(ticket) = self.tickets.remove(&index) {
                self.hear(ticket, observation);
            }
        } else if let Some(ticket) = self.tickets.get_mut(&index) {
            ticket.observation = Some(observation);
        }
    }

    /// The least time that the subject has taken on a stored case.
    pub fn note_start_cost(&mut self, time: Duration) {
        if self.plan.pace == Pace::Clock {
            self.subject.overhead = Some(time);
        }
    }

    /// A run by the clock gives out no probe before this.
    pub fn note_traced_build(&mut self) {
        self.has_traced_build = true;
    }

    pub fn is_late(&self) -> bool {
        self.plan.deadline().is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn has_given_all_cases(&self) -> bool {
        self.cases_left() == 0
    }

    /// Whether every possible test has been given out.
    pub fn has_tried_all(&self) -> bool {
        self.ceiling.is_none() && self.lanes.iter().any(|lane| lane.strategy.has_tried_all())
    }

    /// After a TLE, the length in bytes that inputs have to stay under.
    pub fn ceiling(&self) -> Option<usize> {
        self.ceiling
    }

    pub fn unbuilt_shapes(&self) -> &[String] {
        &self.unbuilt
    }

    fn cases_left(&self) -> u64 {
        self.plan.cases.map_or(u64::MAX, |cases| cases.saturating_sub(self.planned))
    }

    fn runs_are_few(&self) -> bool {
        self.plan.pace == Pace::Clock && self.subject.overhead.is_some_and(|it| it > SLOW_START)
    }

    fn is_past_halfway(&self) -> bool {
        match (&self.plan.period, self.plan.pace) {
            (Some(period), Pace::Clock) => {
                period.start.elapsed() >= (period.end - period.start) / 2
            }
            _ => self.planned >= self.cases_left(),
        }
    }

    /// False if an observation that is due has not come yet.
    fn hear_what_is_due(&mut self) -> bool {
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

    fn choose_lane(&self) -> Option<usize> {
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
        let is_past_halfway = self.is_past_halfway();
        let ready = self.lanes.iter().enumerate().filter(|(index, lane)| {
            let has_inputs = searches(lane) && !lane.is_done && lane.strategy.is_ready();
            head_start.is_none_or(|only| only == *index) && has_inputs && !self.is_busy(lane)
        });
        let (index, lane) = ready.min_by_key(|(_, lane)| {
            // However costly its inputs look, a strategy gets one turn.
            let is_owed_a_turn = is_past_halfway && !lane.has_given;
            let mut ahead = self.prices.of_bulk(&self.plan, lane.strategy.usual_bulk()) / 2;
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
            Pace::Estimate => self.given >= TRIALS_BEFORE_TRACING || self.is_past_halfway(),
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
    fn hold_back_the_unready(&mut self, chosen: usize) {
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

    fn terms(&self, lane: &Lane) -> Terms {
        let is_ambitious = lane.strategy.is_ambitious() && self.plan.pace != Pace::Turns;
        let has_both = self.plan.oracles.has_both();
        // The second number: an oracle may waste one part in this many of the strategy's time.
        let mut terms = if has_both {
            lane.terms(Duration::ZERO, 8)
        } else if !is_ambitious {
            let mut terms = lane.terms(Duration::ZERO, 3);
            // Or each of them would find out for itself, at the same price, what is slow.
            let quick = || self.lanes.iter().filter(|lane| !lane.strategy.is_ambitious());
            let spent: Duration = quick().map(|lane| lane.spent).sum();
            if quick().map(|lane| lane.wasted).sum::<Duration>() * SHARED_WASTE_PARTS > spent {
                terms.boldest = terms.boldest.min(Outlook::Near);
            }
            terms
        } else if self.plan.builds_a_table {
            let spent: Duration = self.lanes.iter().map(|lane| lane.spent).sum();
            lane.terms((spent / 2 + self.invested).min(TABLE_CREDIT / 4), 2)
        } else if self.race.oracle_keeps_up() {
            lane.terms(lane.spent.max(self.plan.time_limit / 8), 2)
        } else {
            lane.terms(lane.spent / 4, 2)
        };
        // A leap to a large size that fails leaves nothing of its work. There is no need for one
        // where `trusted` answers anyway, or where a table grows surely step by step.
        if lane.strategy.is_ambitious() && has_both || is_ambitious && self.plan.builds_a_table {
            terms.boldest = terms.boldest.min(Outlook::Near);
        }
        // Steering needs many generations. In a counted run, one failed search would cost it so
        // much that the others would use up the cases before its next turn.
        if has_both && self.plan.pace == Pace::Estimate && lane.strategy.phase() == Phase::Steered {
            terms.boldest = Outlook::Within;
        }
        terms
    }

    /// `None` if the strategy had nothing, or nothing that this shard has to see to.
    fn give_turn(&mut self, index: usize) -> Option<Trial> {
        let (started, terms) = (Instant::now(), self.terms(&self.lanes[index]));
        let left = usize::try_from(self.cases_left()).unwrap_or(usize::MAX);
        let all_tried = self.has_tried_all();
        let runs_are_few = self.runs_are_few();
        let lane = &mut self.lanes[index];
        let minds_subject = !lane.strategy.is_ambitious() && self.subject.has_been_costly();
        let mut turn = StrategyTurn {
            seen: &mut self.seen,
            oracles: &self.plan.oracles,
            terms,
            subject: minds_subject.then_some(&self.subject),
            can_afford_gambles: lane.can_afford_gambles(),
            is_wary: !lane.wasted.is_zero(),
            tests: match self.plan.pace {
                Pace::Turns => self.plan.tests_in_a_file,
                _ if runs_are_few => lane.tests_in_a_file.max(TESTS_IN_A_RARE_FILE),
                // Files grow with the run, so that a short one is not a single file.
                _ => lane.tests_in_a_file.min(self.planned as usize / 4).clamp(1, left),
            }
            .min(self.plan.tests_in_a_file),
            most_tests: self.plan.cases.map_or(left, |cases| (cases as usize / 8).clamp(1, left)),
            last_time: std::mem::take(&mut lane.last_time),
            spent: lane.spent,
            runs_are_few,
            all_tried,
            unbuilt: &mut self.unbuilt,
        };
        let next = lane.strategy.next(&mut turn);
        lane.turns += 1;
        lane.spent += if self.plan.pace == Pace::Clock { started.elapsed() } else { TURN_COST };
        match next {
            Next::Input(candidate) if self.is_under_ceiling(&candidate) => {
                return self.issue(index, candidate, terms);
            }
            Next::Input(_) | Next::Retry => {
                self.lanes[index].dry_turns += 1;
                self.lanes[index].idle_at = Some(self.given);
            }
            Next::Done => self.lanes[index].is_done = true,
        }
        None
    }

    fn is_under_ceiling(&self, candidate: &Candidate) -> bool {
        match (self.ceiling, self.plan.format, candidate) {
            (Some(ceiling), Some(format), Candidate::Tests(tests)) => {
                format.render(&tests.cases).len() < ceiling
            }
            _ => true,
        }
    }

    fn issue(&mut self, lane: usize, candidate: Candidate, mut terms: Terms) -> Option<Trial> {
        let index = self.given;
        let phase = self.lanes[lane].strategy.phase();
        let (mut ticket, allowances) = match &candidate {
            Candidate::Tests(tests) => {
                if self.race.oracle_keeps_up() {
                    // If it is slow, so is the subject, whose run is then better not wasted.
                    terms.spare = self.plan.time_limit / 4;
                } else if tests.outlook > Outlook::Near {
                    terms.spare = Duration::ZERO;
                }
                self.planned += count_fresh(&tests.fresh);
                let ticket =
                    Ticket::for_tests(&self.plan, &self.prices, (index, phase), tests, terms);
                (ticket, self.plan.oracles.allowances(tests, terms, self.longest_wait()))
            }
            Candidate::Script(_) => {
                self.planned += u64::from(self.plan.format.is_none());
                (Ticket::for_script(&self.plan, index), Allowances::FULL)
            }
            Candidate::Probe(probe) => {
                (Ticket::for_probe(&self.plan, &self.prices, probe), Allowances::default())
            }
        };
        ticket.lane = lane;
        self.lanes[lane].send(&ticket);

        let is_own = self.plan.shard.has(index);
        let is_needed = is_own || ticket.is_studied;
        if !is_needed {
            ticket.observation = Some(Observation::default());
        }
        self.tickets.insert(index, ticket);
        self.given += 1;
        is_needed.then_some(Trial { index, phase, candidate, allowances, is_own })
    }

    /// An answer that takes over half of the time that is left leaves none for the subject.
    fn longest_wait(&self) -> Duration {
        match (self.plan.pace, self.plan.deadline()) {
            (Pace::Clock, Some(deadline)) => deadline.saturating_duration_since(Instant::now()) / 2,
            _ => Duration::MAX,
        }
    }

    fn hear(&mut self, ticket: Ticket, mut observation: Observation) {
        self.heard += 1;
        if let Some(bytes) = observation.over_a_limit_at {
            self.lower_ceiling(bytes);
        }
        if !ticket.is_studied && self.plan.shard != Shard::WHOLE {
            // The other shards do not know this, and all have to go on alike.
            observation = Observation::default();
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

    /// Keeps all later inputs shorter than one on which the subject was too slow.
    pub fn lower_ceiling(&mut self, bytes: usize) {
        self.ceiling = Some(self.ceiling.map_or(bytes, |ceiling| ceiling.min(bytes)));
        for lane in &mut self.lanes {
            lane.is_done |= lane.strategy.usual_bulk() > 0;
        }
    }
}

#[cfg(test)]
mod tests;
