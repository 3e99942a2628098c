//! Shares a run among the strategies, by what their inputs turn out to cost.

mod choosing;
mod hearing;
mod lane;
mod prices;
mod race;
mod ticket;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use self::lane::Lane;
use self::prices::{Prices, TURN_COST};
use self::race::Race;
use self::ticket::Ticket;
use super::batch::StrategyTurn;
use super::oracles::Terms;
use super::reach::{History, Outlook};
use super::strategy::{Next, Strategy};
use super::trial::count_fresh;
use super::{Candidate, Observation, Pace, Phase, Plan, Seen, Step, Trial};
use crate::format;
use crate::judge::Allowances;
use crate::program::interrupt;

/// Work that extends a search's table serves every strategy, so this much of it is charged to none.
const TABLE_CREDIT: Duration = Duration::from_secs(12);
/// The strategies of quick runs keep near the known sizes while over one part in this many of their
/// time has gone on slow ones.
const SHARED_WASTE_PARTS: u32 = 4;
/// Where runs are few, each file has at least so many tests.
const TESTS_IN_A_RARE_FILE: usize = 64;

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
    /// The subject's, on the clock and below the maximum size. That is likely to take longer still.
    slowest_run: Duration,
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
            slowest_run: Duration::ZERO,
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

    pub fn unbuilt_shapes(&self) -> &[String] {
        &self.unbuilt
    }

    fn cases_left(&self) -> u64 {
        self.plan.cases.map_or(u64::MAX, |cases| cases.saturating_sub(self.planned))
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
            let asks_anyway = lane.strategy.usual_bulk() > 0 || lane.strategy.goes_by_steps();
            Terms { asks_anyway, ..lane.terms(lane.spent.max(self.plan.time_limit / 8), 2) }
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

    /// The subject has to start before the time is up. An oracle that keeps up is likely to answer
    /// by then, and any other is not worth over half of what is left.
    fn longest_wait(&self) -> Duration {
        match (self.plan.pace, self.plan.deadline()) {
            (Pace::Clock, Some(deadline)) => {
                let left = deadline.saturating_duration_since(Instant::now());
                if self.race.oracle_keeps_up() { left - left / 8 } else { left / 2 }
            }
            _ => Duration::MAX,
        }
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
