//! Longer and longer tests, each made from one that proved valid.
//!
//! A constraint such as "never pop an empty stack" rejects nearly every long test that is drawn
//! afresh. A valid one with a few more rows often stays valid.

use std::collections::BTreeMap;

use super::{Dice, Next, Strategy};
use crate::format::{Case, Choices, Format};
use crate::search::batch::StrategyTurn;
use crate::search::{Observation, Phase};

/// A parent gives way to one in this many later tests of its size, or all would have one ancestor.
const RENEWAL_INTERVAL: u64 = 8;
/// One child in this many is an edit of its parent, so that the first rows change too.
const EDIT_INTERVAL: usize = 4;
/// The bulk that a parent may have at first, and how much more with each turn. Without a bound,
/// a few huge tests would take the time of thousands with some hundred rows.
const FIRST_ROOM: u64 = 1 << 12;
const ROOM_PER_TURN: u64 = 16;

pub struct Grown<'a> {
    format: &'a Format,
    dice: Dice,
    /// A valid test for each size, by the number of bits in its bulk.
    parents: BTreeMap<u32, Case>,
    /// Only a longer test replaces this one, so rows add up even where they come one at a time.
    longest: Option<(u64, Case)>,
    heard: u64,
    has_heard_rejection: bool,
}

impl<'a> Grown<'a> {
    pub fn new(format: &'a Format, samples: &[Case], seed: u64) -> Self {
        let mut grown = Grown {
            format,
            dice: Dice::new(seed, Phase::Grown),
            parents: BTreeMap::new(),
            longest: None,
            heard: 0,
            has_heard_rejection: false,
        };
        samples.iter().for_each(|sample| grown.keep(sample));
        grown
    }

    fn keep(&mut self, test: &Case) {
        let bulk = test.bulk();
        if bulk > FIRST_ROOM + ROOM_PER_TURN * self.dice.turns {
            return;
        }
        self.heard += 1;
        let size = u64::BITS - bulk.leading_zeros();
        let is_longer = self.parents.get(&size).is_none_or(|parent| parent.bulk() < bulk);
        if is_longer || self.heard.is_multiple_of(RENEWAL_INTERVAL) {
            self.parents.insert(size, test.clone());
        }
        if self.longest.as_ref().is_none_or(|(most, _)| *most < bulk) {
            self.longest = Some((bulk, test.clone()));
        }
    }

    fn child(&self, choices: &mut dyn Choices) -> Option<Case> {
        let parent = if choices.one_in(3) {
            &self.longest.as_ref()?.1
        } else {
            self.parents.values().nth(choices.below(self.parents.len()))?
        };
        if choices.one_in(EDIT_INTERVAL) {
            self.format.mutate(parent, choices)
        } else {
            self.format.grow(parent, choices)
        }
    }
}

impl Strategy for Grown<'_> {
    fn phase(&self) -> Phase {
        Phase::Grown
    }

    fn share(&self) -> u32 {
        60
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        // Where fresh tests are valid, they are the more varied.
        if !self.has_heard_rejection {
            return Next::Retry;
        }
        turn.file_from(self.format, &mut self.dice.roll(), |_, choices| self.child(choices))
    }

    fn observe(&mut self, observation: &Observation) {
        self.has_heard_rejection |= observation.rejected > 0;
        observation.tests.iter().for_each(|test| self.keep(test));
    }
}
