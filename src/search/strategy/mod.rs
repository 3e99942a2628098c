//! The ways to come up with inputs, one file each.

mod climbing;
mod constants;
mod extreme;
mod generator;
mod grown;
mod guided;
mod hacks;
mod maximum;
mod medium;
mod mutated;
mod overflow;
mod random;
mod rematch;
mod scaled;
mod slowest;
mod small;
mod steered;
mod tracing;
mod worst;

pub use climbing::Climbing;
pub use constants::Constants;
pub use extreme::Extreme;
pub use generator::{Generator, generator_seed};
pub use grown::Grown;
pub use guided::Guided;
pub use hacks::Hacks;
pub use maximum::Maximum;
pub use medium::Medium;
pub use mutated::Mutated;
pub use overflow::Overflow;
pub use random::Random;
pub use rematch::Rematch;
pub use scaled::Scaled;
pub use slowest::Slowest;
pub use small::Small;
pub use steered::Steered;
pub use tracing::Tracing;
pub use worst::Worst;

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

    /// The same, once the oracle has proved to be a brute force, so that small inputs pay best.
    fn share_beside_brute_force(&self) -> u32 {
        self.share()
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next;

    /// Hears of a trial of any strategy whose input was for the subject.
    fn observe(&mut self, _observation: &Observation) {}

    /// Hears of a script or a probe that this strategy gave.
    fn observe_own(&mut self, _observation: &Observation) {}

    /// False while it waits for something to build on. It then has no turns, and saves up no time.
    fn is_ready(&self) -> bool {
        true
    }

    /// Whether a handful of its inputs are worth having, as they are where each is large and varied.
    fn suits_few_runs(&self) -> bool {
        false
    }

    /// Whether a run by the clock lets it hear each trial's time before it gives the next.
    fn goes_by_steps(&self) -> bool {
        false
    }

    /// Whether it gives only probes. Those are paid for apart, and keep no run going.
    fn only_traces(&self) -> bool {
        false
    }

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
