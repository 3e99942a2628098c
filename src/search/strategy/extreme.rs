//! Climbs toward the greatest answers, where an infinity is too small or a remainder is forgotten.

use std::collections::BTreeMap;

use super::{Dice, Next, Strategy};
use crate::format::{Case, Choices, Format};
use crate::search::batch::StrategyTurn;
use crate::search::{Observation, Phase};

/// Some five hundred numbers. Larger tests are too slow for a climb of many steps.
const LARGEST_PARENT: u64 = 1 << 12;

pub struct Extreme<'a> {
    format: &'a Format,
    dice: Dice,
    /// The test with the greatest answer for each size, by the bits of its bulk.
    records: BTreeMap<u32, (f64, Case)>,
}

impl<'a> Extreme<'a> {
    pub fn new(format: &'a Format, seed: u64) -> Self {
        Extreme { format, dice: Dice::new(seed, Phase::Extreme), records: BTreeMap::new() }
    }

    fn child(&self, choices: &mut dyn Choices) -> Option<Case> {
        let (_, parent) = self.records.values().nth(choices.below(self.records.len()))?;
        if choices.one_in(2) {
            return self.format.mutate(parent, choices);
        }
        // One variable, or one value of it, by some factor.
        let [less, more] = [8, 8 + (1 << choices.up_to(10))];
        let change = choices.pick(&[[less, more], [less, more], [more, less]]);
        self.format.mutate_toward(parent, change, LARGEST_PARENT, choices)
    }
}

impl Strategy for Extreme<'_> {
    fn phase(&self) -> Phase {
        Phase::Extreme
    }

    fn share(&self) -> u32 {
        15
    }

    fn share_beside_brute_force(&self) -> u32 {
        5
    }

    fn is_ready(&self) -> bool {
        !self.records.is_empty()
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        turn.file_from(self.format, &mut self.dice.roll(), |_, choices| self.child(choices))
    }

    fn observe(&mut self, observation: &Observation) {
        for (test, amount) in observation.tests.iter().zip(&observation.amounts) {
            let size = (test.bulk() | 1).ilog2();
            let record = self.records.get(&size).map_or(0.0, |(record, _)| *record);
            if *amount > record && test.bulk() <= LARGEST_PARENT {
                self.records.insert(size, (*amount, test.clone()));
            }
        }
    }
}
