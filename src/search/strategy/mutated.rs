//! Small changes to the samples, and to earlier tests.
//!
//! A sample has the structure that the problem is about, which random values seldom have.

use super::{Dice, Next, Strategy};
use crate::format::{Case, Choices, Format};
use crate::search::batch::StrategyTurn;
use crate::search::{Observation, Phase, Seen};

/// In a larger test, one change is lost among the rest.
const LARGEST_PARENT: u64 = 1 << 10;
/// How many earlier tests are kept: the latest that had a new answer, and since a problem may
/// have only two, one in `KEEP_INTERVAL` of the others.
const EARLIER_TESTS: usize = 64;
const KEEP_INTERVAL: usize = 16;
/// How many tests of one file are looked at, so that a long one does not push out all others.
const TESTS_HEARD: usize = 16;

pub struct Mutated<'a> {
    format: &'a Format,
    dice: Dice,
    samples: Vec<Case>,
    earlier: Vec<Case>,
    heard: usize,
    kept: usize,
    answers: Seen,
}

impl<'a> Mutated<'a> {
    pub fn new(format: &'a Format, mut samples: Vec<Case>, seed: u64) -> Self {
        samples.retain(|sample| sample.bulk() <= LARGEST_PARENT);
        let dice = Dice::new(seed, Phase::Mutated);
        Mutated {
            format,
            dice,
            samples,
            earlier: Vec::new(),
            heard: 0,
            kept: 0,
            answers: Seen::default(),
        }
    }

    fn child(&self, choices: &mut dyn Choices) -> Option<Case> {
        let takes_sample = self.earlier.is_empty() || !self.samples.is_empty() && choices.one_in(2);
        let parents = if takes_sample { &self.samples } else { &self.earlier };
        self.format.mutate(parents.get(choices.below(parents.len()))?, choices)
    }
}

impl Strategy for Mutated<'_> {
    fn phase(&self) -> Phase {
        Phase::Mutated
    }

    fn share(&self) -> u32 {
        15
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        turn.file_from(self.format, &mut self.dice.roll(), |_, choices| self.child(choices))
    }

    fn observe(&mut self, observation: &Observation) {
        for (test, answer) in observation.tests.iter().zip(&observation.answers).take(TESTS_HEARD) {
            self.heard += 1;
            let is_wanted =
                self.answers.insert(*answer) || self.heard.is_multiple_of(KEEP_INTERVAL);
            if is_wanted && test.bulk() <= LARGEST_PARENT {
                match self.earlier.get_mut(self.kept % EARLIER_TESTS) {
                    Some(oldest) => oldest.clone_from(test),
                    None => self.earlier.push(test.clone()),
                }
                self.kept += 1;
            }
        }
    }
}
