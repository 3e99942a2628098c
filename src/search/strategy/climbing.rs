//! Doubles every integer, up to its bound, for as long as the oracle keeps up.
//!
//! A search that remembers answers each of these from the one before, at a small part of what it
//! would take to start afresh. Every test below the last is then a lookup, for all strategies.

use super::{Dice, Next, Strategy};
use crate::format::{Aim, Format};
use crate::search::Phase;
use crate::search::batch::{Judged, Offer, StrategyTurn};

pub struct Climbing<'a> {
    format: &'a Format,
    dice: Dice,
}

impl<'a> Climbing<'a> {
    pub fn new(format: &'a Format, seed: u64) -> Self {
        Climbing { format, dice: Dice::new(seed, Phase::Medium) }
    }
}

impl Strategy for Climbing<'_> {
    fn phase(&self) -> Phase {
        Phase::Medium
    }

    fn share(&self) -> u32 {
        50
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        let (choices, full) = (&mut self.dice.roll(), self.format.full_size());
        let mut batch = turn.batch(self.format, Judged::ByFirstOracle);
        for halvings in 0..u64::BITS {
            let aim = Aim::greatest(full.iter().map(|size| size >> halvings).collect());
            if batch.draw(&aim, choices).is_some_and(|test| batch.offer(test) != Offer::OutOfReach)
            {
                break;
            }
        }
        batch.finish()
    }
}
