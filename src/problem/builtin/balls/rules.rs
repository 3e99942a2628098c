//! The statement of `balls`, transcribed.

use crate::format::{Case, Value};
use crate::game::{Game, Moves, Stop};
use crate::problem::builtin::searched::Statement;

/// `n` balls, of which a turn takes from `a` to `b`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bag {
    pub n: u64,
    pub a: u64,
    pub b: u64,
}

impl Bag {
    pub fn of(case: &Case) -> Self {
        let [n, a, b] = [0, 1, 2].map(|at| case.values[at].int() as u64);
        Bag { n, a, b }
    }

    pub fn case(self) -> Case {
        Case { values: [self.n, self.a, self.b].map(|value| Value::Int(value as i64)).into() }
    }

    pub fn less(self, taken: u64) -> Self {
        Bag { n: self.n - taken, ..self }
    }

    /// How many legal moves there are.
    pub fn choices(self) -> u64 {
        (self.b.min(self.n) + 1).saturating_sub(self.a)
    }

    /// At least as many moves as a search of the whole game generates.
    pub fn cost(self) -> u64 {
        // After k turns the count is one of at most k (choices - 1) + 1 numbers.
        let turns = self.n / self.a;
        let pairs = turns.saturating_mul(turns.saturating_sub(1)) / 2;
        let spread = pairs.saturating_mul(self.choices().saturating_sub(1));
        let unfinished = spread.saturating_add(turns).min((self.n + 1).saturating_sub(self.a));
        unfinished.saturating_mul(self.choices())
    }
}

pub struct Taking;

impl Game for Taking {
    type State = Bag;

    fn moves(&self, bag: &Bag, moves: &mut Moves<Bag>) -> Result<(), Stop> {
        (bag.a..=bag.b.min(bag.n)).try_for_each(|k| moves.to(bag.less(k)))
    }
}

impl Statement for Taking {
    fn start(case: &Case) -> Bag {
        Bag::of(case)
    }

    fn show(bag: &Bag) -> String {
        format!("{} left", bag.n)
    }

    fn related(one: &Bag, other: &Bag) -> bool {
        (one.a, one.b) == (other.a, other.b)
    }
}
