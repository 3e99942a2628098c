//! The ways to come up with inputs, one file each.

mod climbing;
mod generator;
mod grown;
mod maximum;
mod medium;
mod mutated;
mod random;
mod small;
mod steered;

pub use climbing::Climbing;
pub use generator::{Generator, generator_seed};
pub use grown::Grown;
pub use maximum::Maximum;
pub use medium::Medium;
pub use mutated::Mutated;
pub use random::Random;
pub use small::Small;
pub use steered::Steered;

use super::batch::StrategyTurn;
use super::{Candidate, Observation, Phase};
use crate::format::Seeded;

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Input(Candidate),
    /// Nothing new this time.
    Retry,
    Done,
}

/// It starts no program, and depends only on its seed and on what it has observed.
pub trait Strategy: Send {
    fn phase(&self) -> Phase;

    /// Its part of the run, against the other strategies' parts.
    fn share(&self) -> u32;

    fn next(&mut self, turn: &mut StrategyTurn) -> Next;

    /// Hears of a trial of any strategy that was given as tests.
    fn observe(&mut self, _observation: &Observation) {}

    /// Hears what the generator printed for a seed that this strategy gave.
    fn observe_generated(&mut self, _observation: &Observation) {}

    /// Whether its inputs are worth more of an oracle's time as the run goes on.
    fn is_ambitious(&self) -> bool {
        false
    }

    /// The bulk of its inputs, if that is large enough to save up for.
    fn usual_bulk(&self) -> u64 {
        0
    }

    /// Whether it has given every test that there is.
    fn has_tried_all(&self) -> bool {
        false
    }
}

/// A strategy's own random choices, afresh for each turn.
struct Dice {
    seed: u64,
    phase: Phase,
    turns: u64,
}

impl Dice {
    fn new(seed: u64, phase: Phase) -> Dice {
        Dice { seed, phase, turns: 0 }
    }

    fn roll(&mut self) -> Seeded {
        self.turns += 1;
        Seeded::new(self.seed, self.phase as u64, self.turns)
    }
}

#[cfg(test)]
mod tests;
