//! One strategy, with the account of what it has spent.

use std::time::Duration;

use super::ticket::Ticket;
use crate::search::Phase;
use crate::search::oracles::Terms;
use crate::search::reach::Outlook;
use crate::search::strategy::Strategy;

/// After this many turns in a row with nothing new, a strategy no longer keeps a run going.
const DRY_TURNS: u32 = 300;
/// Each such turn puts the next off for longer, by this times the square of their number.
const DRY_DELAY: Duration = Duration::from_micros(100);
/// A file that takes longer makes the search slow to hear, and a failure slow to shrink.
const LONGEST_FILE: Duration = Duration::from_millis(50);
/// Files grow by at most this factor at once, since the next tests may be costlier.
const FASTEST_GROWTH: usize = 8;
/// While a strategy has had no trouble, one turn in this many may try a size that seems too costly.
const GAMBLE_INTERVAL: u64 = 4;
/// It may do so while at most one part in this many of its time has been wasted.
const GAMBLING_PARTS: u32 = 16;
/// A strategy of many quick runs is charged no more than this for one on which the subject proved
/// slow, or one surprise would cost it the rest of the run. It keeps away from such inputs afterwards.
pub(super) const SLOW_RUN: Duration = Duration::from_millis(100);

/// Why a trial took longer than it should have.
pub(super) struct Trouble {
    pub slow_subject: bool,
    pub slow_oracle: bool,
}

pub(super) struct Lane<'a> {
    pub strategy: Box<dyn Strategy + 'a>,
    pub is_done: bool,
    /// Whether the oracle is far slower than the subject.
    pub has_brute_force: bool,
    pub spent: Duration,
    /// What its last trial that was heard took on top of starting.
    pub last_time: Duration,
    /// Its share of the time for which it was not ready.
    pub forgone: Duration,
    /// The part of that which went on inputs that were too costly for the oracle.
    pub wasted: Duration,
    /// And the part of that which went on inputs within or near the known sizes.
    pub wasted_nearby: Duration,
    /// Turns so far, and those in a row that gave nothing.
    pub turns: u64,
    pub dry_turns: u32,
    /// How many trials had been given out when it last had nothing.
    pub idle_at: Option<u64>,
    pub has_given: bool,
    /// Its trials that are out, and those of them that go beyond the known sizes.
    pub out: usize,
    pub exploring: usize,
    pub tests_in_a_file: usize,
}

impl<'a> Lane<'a> {
    pub fn new(strategy: Box<dyn Strategy + 'a>) -> Self {
        Lane {
            strategy,
            is_done: false,
            has_brute_force: false,
            spent: Duration::ZERO,
            last_time: Duration::ZERO,
            forgone: Duration::ZERO,
            wasted: Duration::ZERO,
            wasted_nearby: Duration::ZERO,
            turns: 0,
            dry_turns: 0,
            idle_at: None,
            has_given: false,
            out: 0,
            exploring: 0,
            tests_in_a_file: 1,
        }
    }

    pub fn is_dry(&self) -> bool {
        self.is_done || self.dry_turns >= DRY_TURNS || !self.strategy.is_ready()
    }

    fn share(&self) -> u32 {
        match self.has_brute_force {
            true => self.strategy.share_beside_brute_force(),
            false => self.strategy.share(),
        }
    }

    /// The lane for which this is least goes next. `ahead` is what it has to save up first.
    pub fn due(&self, ahead: Duration) -> Duration {
        let delay = DRY_DELAY.saturating_mul(self.dry_turns.saturating_pow(2));
        (self.spent + self.forgone + ahead + delay) / self.share()
    }

    /// The less of its time has been wasted, the bolder it may be: near the known sizes while that
    /// is at most one part in `parts`, and further out while it is less still.
    pub fn terms(&self, spare: Duration, parts: u32) -> Terms {
        let is_gambling_turn = self.turns.is_multiple_of(GAMBLE_INTERVAL);
        let boldest = match () {
            () if is_gambling_turn && self.can_afford_gambles() => Outlook::Beyond,
            () if self.wasted * 2 * parts <= self.spent => Outlook::Far,
            () if self.wasted_nearby * parts <= self.spent => Outlook::Near,
            () => Outlook::Within,
        };
        Terms { spare, boldest, asks_anyway: false }
    }

    /// Gives up what it has saved before another lane was `due`.
    pub fn keep_up_with(&mut self, due: Duration) {
        self.forgone = self.forgone.max((due * self.share()).saturating_sub(self.spent));
    }

    pub fn can_afford_gambles(&self) -> bool {
        self.wasted * GAMBLING_PARTS <= self.spent
    }

    /// Charges the estimate for a trial that goes out.
    pub fn send(&mut self, ticket: &Ticket) {
        self.has_given = true;
        self.spent += ticket.charged;
        self.out += 1;
        self.exploring += usize::from(ticket.explores());
        // A script may give nothing new either.
        if ticket.tests > 0 || self.strategy.only_traces() {
            self.dry_turns = 0;
        }
    }

    /// Puts the `time` that it took in place of the estimate. No trial takes less than `least`.
    pub fn settle(&mut self, ticket: &Ticket, time: Duration, trouble: Trouble, least: Duration) {
        self.out -= 1;
        self.exploring -= usize::from(ticket.explores());
        let was_surprised = trouble.slow_subject && !self.strategy.is_ambitious();
        // The small tests come in order, and cannot keep away from anything.
        let is_forgiven = was_surprised && self.strategy.phase() != Phase::Small;
        self.spent -= ticket.charged;
        self.spent += if is_forgiven { time.min(least + SLOW_RUN) } else { time };
        if was_surprised || trouble.slow_oracle {
            self.wasted += time;
            if ticket.outlook <= Outlook::Near {
                self.wasted_nearby += time;
            }
        }
        self.last_time = time.saturating_sub(least);
        self.adapt(ticket.tests, time, least);
    }

    /// Fits the next files to what one of `tests` took.
    fn adapt(&mut self, tests: usize, time: Duration, least: Duration) {
        let longest = LONGEST_FILE.max(3 * least);
        if time > longest {
            self.tests_in_a_file = self.tests_in_a_file.min(tests / 2).max(1);
        } else {
            let growth = (longest.div_duration_f64(2 * time) as usize).min(FASTEST_GROWTH);
            self.tests_in_a_file = self.tests_in_a_file.max(growth * tests);
        }
    }
}
