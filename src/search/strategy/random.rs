//! Random tests that the oracle can afford. Most are tiny, and dense in coincidences.

use super::{Dice, Next, Strategy};
use crate::format::{Aim, Choices, Format, Scale};
use crate::search::Phase;
use crate::search::batch::{Judged, StrategyTurn};

/// Once every test has been tried, this many more files put them in other orders, since a
/// solution may carry something over from one test to the next.
const REORDERINGS: u32 = 64;

pub struct Random<'a> {
    format: &'a Format,
    dice: Dice,
    reorderings: u32,
}

impl<'a> Random<'a> {
    pub fn new(format: &'a Format, seed: u64) -> Self {
        Random { format, dice: Dice::new(seed, Phase::Random), reorderings: 0 }
    }
}

impl Strategy for Random<'_> {
    fn phase(&self) -> Phase {
        Phase::Random
    }

    fn share(&self) -> u32 {
        35
    }

    fn share_beside_brute_force(&self) -> u32 {
        60
    }

    fn suits_few_runs(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        let (reorders, runs_are_few) = (turn.all_tried, turn.runs_are_few);
        if reorders && (self.format.most_tests() == 1 || self.reorderings == REORDERINGS) {
            return Next::Done;
        }
        self.reorderings += u32::from(reorders);
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let mut batch = turn.batch(self.format, Judged::ByFirstOracle);
        batch.repeats = reorders;
        batch.vary_length(choices);
        batch.fill(|batch| {
            let scale = match choices.below(4) {
                3 => Scale::Small,
                0 | 1 if runs_are_few => Scale::Dense,
                _ => Scale::Tiny,
            };
            batch.draw(&Aim::random(self.format, scale, choices), choices)
        });
        batch.finish()
    }
}
