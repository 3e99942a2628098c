//! Earlier tests again, where the judge has choices that were not tried.
//!
//! A problem whose input is one number has few tests, and a great many games.

use super::{Dice, Next, Strategy};
use crate::format::{Case, Choices, Format};
use crate::search::batch::{Judged, StrategyTurn};
use crate::search::{Candidate, Observation, Phase};

/// The first half of these stay, as they are the smallest. The others give way to later ones.
const MOST_TESTS: usize = 512;
const LARGEST_TEST: u64 = 1 << 12;

pub struct Rematch<'a> {
    format: &'a Format,
    dice: Dice,
    tests: Vec<Case>,
    heard: usize,
}

impl<'a> Rematch<'a> {
    pub fn new(format: &'a Format, seed: u64) -> Self {
        Rematch { format, dice: Dice::new(seed, Phase::Rematch), tests: Vec::new(), heard: 0 }
    }
}

impl Strategy for Rematch<'_> {
    fn phase(&self) -> Phase {
        Phase::Rematch
    }

    fn share(&self) -> u32 {
        25
    }

    fn is_ready(&self) -> bool {
        !self.tests.is_empty()
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        batch.repeats = true;
        batch.fill(|_| self.tests.get(choices.below(self.tests.len())).cloned());
        let mut next = batch.finish();
        // Other choices make it another case.
        if let Next::Input(Candidate::Tests(tests)) = &mut next {
            tests.fresh.fill(true);
        }
        next
    }

    fn observe(&mut self, observation: &Observation) {
        let tests = observation.unexplored.iter().filter_map(|test| observation.tests.get(*test));
        for test in tests.filter(|test| test.bulk() <= LARGEST_TEST).take(MOST_TESTS / 8) {
            if self.tests.contains(test) {
                continue;
            }
            self.heard += 1;
            if self.tests.len() < MOST_TESTS {
                self.tests.push(test.clone());
            } else {
                self.tests[MOST_TESTS / 2 + self.heard % (MOST_TESTS / 2)] = test.clone();
            }
        }
    }
}
