//! What an oracle may spend on an input, and what it did spend.

use std::time::Duration;

use crate::game::Budget;
use crate::program::Start;

/// What a move or a step of the rules is taken to cost. Their work is counted and never timed, so
/// that every machine agrees on it; this puts it on one scale with a program's time.
const MOVE: Duration = Duration::from_micros(1);
/// What a small test may cost an oracle and still be cheap: a hundred of them take a second.
const CHEAP_TEST: Duration = Duration::from_millis(12);
/// What a byte of input costs a solution in linear time, in Python or in the rules.
const BYTE: Duration = Duration::from_nanos(500);

/// What an oracle that is not slow spends, at most, on a test of this bulk.
pub fn usual_cost(bulk: u64) -> Duration {
    CHEAP_TEST + BYTE.saturating_mul(u32::try_from(bulk).unwrap_or(u32::MAX))
}

/// An oracle that needs longer leaves the input unanswered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Allowance {
    /// For one test. A program cannot be held to this.
    pub each: Duration,
    /// For the whole file.
    pub total: Duration,
}

impl Allowance {
    /// All that an oracle is ever given.
    pub const FULL: Allowance = Allowance { each: Duration::MAX, total: Duration::MAX };

    pub fn for_each(each: Duration, tests: usize) -> Allowance {
        Allowance { each, total: each.saturating_mul(u32::try_from(tests).unwrap_or(u32::MAX)) }
    }

    pub fn of_budget(budget: Budget) -> Allowance {
        Allowance::for_each(Cost::of_work(budget.moves), 1)
    }

    /// What a search may do on each test.
    pub fn budget(self) -> Budget {
        let moves = self.each.as_nanos() / MOVE.as_nanos();
        Budget::of_moves(moves.min(Budget::default().moves.into()) as u64)
    }
}

/// For each oracle; one that has none is not asked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Allowances {
    pub reference: Option<Allowance>,
    pub trusted: Option<Allowance>,
}

impl Allowances {
    pub const FULL: Allowances =
        Allowances { reference: Some(Allowance::FULL), trusted: Some(Allowance::FULL) };

    /// With this much more for the whole file.
    pub fn plus(self, time: Duration) -> Allowances {
        let widen = |own: Allowance| Allowance { total: own.total.saturating_add(time), ..own };
        Allowances { reference: self.reference.map(widen), trusted: self.trusted.map(widen) }
    }
}

/// What one oracle spent on one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cost {
    pub time: Duration,
    /// False if it was stopped at its allowance.
    pub finished: bool,
    /// The test that cost most, and its cost. Only the rules can tell.
    pub hardest: Option<(usize, Duration)>,
    /// How a program was started.
    pub start: Option<Start>,
}

impl Cost {
    pub fn of_work(moves: u64) -> Duration {
        MOVE.saturating_mul(u32::try_from(moves).unwrap_or(u32::MAX))
    }
}
