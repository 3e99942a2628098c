//! Up to a few thousand values of any magnitude. Lengths grow as the run goes on.

use super::{Dice, Next, Strategy};
use crate::format::{Aim, Choices, Format, Scale};
use crate::search::Phase;
use crate::search::batch::{Judged, StrategyTurn};

/// The bulk of the first tests: a handful of numbers, which is enough for an overflow.
const FIRST_ROOM: u64 = 64;
/// That doubles at each of the first turns, up to a hundred numbers, which no program minds.
const QUICK_DOUBLINGS: u64 = 4;
/// And then after this many turns, so that a slow program shows itself before it costs much.
const TURNS_TO_DOUBLE: u64 = 3;

pub struct Medium<'a> {
    format: &'a Format,
    dice: Dice,
    first_room: u64,
}

impl<'a> Medium<'a> {
    pub fn new(format: &'a Format, seed: u64) -> Self {
        let dice = Dice::new(seed, Phase::Medium);
        Medium { format, dice, first_room: FIRST_ROOM }
    }

    /// With every size from the start.
    pub fn full_grown(self) -> Self {
        Medium { first_room: u64::MAX, ..self }
    }
}

impl Strategy for Medium<'_> {
    fn phase(&self) -> Phase {
        Phase::Medium
    }

    fn share(&self) -> u32 {
        20
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn suits_few_runs(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        let turns = self.dice.turns + if turn.runs_are_few { QUICK_DOUBLINGS } else { 0 };
        let doublings = (turns.min(QUICK_DOUBLINGS) + turns / TURNS_TO_DOUBLE).min(32);
        let room = self.first_room.saturating_mul(1 << doublings);
        let choices: &mut dyn Choices = &mut self.dice.roll();
        // A test that nothing judges can only crash or run long, so it is worth fewer turns.
        let judged = if choices.one_in(4) { Judged::IfPossible } else { Judged::ByAnyOracle };
        let mut batch = turn.batch(self.format, judged);
        batch.vary_length(choices);
        batch.fill(|batch| {
            // Tiny tests of large values are often beyond the reference, and within `trusted`.
            let scale = match choices.below(8) {
                0 => Scale::Tiny,
                1 | 2 => Scale::Dense,
                _ => Scale::Medium,
            };
            batch.draw(&Aim::random(self.format, scale, choices).within_bulk(room), choices)
        });
        batch.finish()
    }
}
