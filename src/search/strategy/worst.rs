//! The shapes that `slowest` has found, at maximum size.

use std::sync::Mutex;

use super::{Dice, Next, Strategy};
use crate::format::Format;
use crate::judge::lock;
use crate::search::batch::StrategyTurn;
use crate::search::trial::Tests;
use crate::search::{Candidate, Guide, Phase};

pub struct Worst<'a> {
    format: &'a Format,
    guide: &'a Mutex<Guide>,
    dice: Dice,
    bulk: u64,
}

impl<'a> Worst<'a> {
    pub fn new(format: &'a Format, guide: &'a Mutex<Guide>, seed: u64) -> Self {
        Worst { format, guide, dice: Dice::new(seed, Phase::Worst), bulk: format.greatest_bulk() }
    }
}

impl Strategy for Worst<'_> {
    fn phase(&self) -> Phase {
        Phase::Worst
    }

    fn share(&self) -> u32 {
        10
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn is_ready(&self) -> bool {
        !lock(self.guide).slow_shapes.is_empty()
    }

    fn usual_bulk(&self) -> u64 {
        self.bulk
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        let Some(shape) = lock(self.guide).slow_shapes.pop_front() else { return Next::Retry };
        let cases = self.format.build(&shape, turn.most_tests, &mut self.dice.roll());
        match cases.and_then(|cases| turn.whole(self.format, cases, false)) {
            Some(tests) => {
                Next::Input(Candidate::Tests(Tests { shape: Some(shape.name), ..tests }))
            }
            None => Next::Retry,
        }
    }
}
