//! Tests that hold a number or a word from the sources or the samples.
//!
//! A bug that needs one exact value, or any past some limit, usually has that value in the code.

use super::{Dice, Next, Strategy};
use crate::format::{Aim, Case, Choices, Format, Scale};
use crate::search::batch::{Judged, StrategyTurn};
use crate::search::{Clues, Phase};

/// The bulk that a constant may give a test as its length, at first and more with each turn.
const FIRST_ROOM: u64 = 1 << 12;
const ROOM_PER_TURN: u64 = 16;

pub struct Constants<'a> {
    format: &'a Format,
    clues: &'a Clues,
    dice: Dice,
}

impl<'a> Constants<'a> {
    pub fn new(format: &'a Format, clues: &'a Clues, seed: u64) -> Self {
        Constants { format, clues, dice: Dice::new(seed, Phase::Constants) }
    }

    fn planted(&self, test: &Case, choices: &mut dyn Choices) -> Option<Case> {
        let Clues { numbers, texts, .. } = self.clues;
        let at = choices.below(numbers.len() + texts.len());
        let Some(number) = numbers.get(at) else {
            return self.format.with_text(test, texts.get(at - numbers.len())?.as_bytes(), choices);
        };
        let room = FIRST_ROOM + ROOM_PER_TURN * self.dice.turns;
        self.format.with_number(test, related(*number, choices), room, choices)
    }
}

/// The number, a neighbour, or what it may be a limit on: a square, a root or a count of bits.
fn related(number: i64, choices: &mut dyn Choices) -> i128 {
    let (size, number) = (number.unsigned_abs(), i128::from(number));
    let near = match choices.below(16) {
        0..8 => number,
        8..11 => number + i128::from(choices.spread(size)),
        11 => -number,
        12 => number / 2,
        13 => size.isqrt().into(),
        14 if size < 63 => (1 << size) + i128::from(choices.spread(1 << size)),
        _ => (number + i128::from(choices.spread(63))).saturating_pow(2),
    };
    near.saturating_add(choices.pick(&[0, 0, 1, -1]))
}

impl Strategy for Constants<'_> {
    fn phase(&self) -> Phase {
        Phase::Constants
    }

    fn share(&self) -> u32 {
        10
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        batch.vary_length(choices);
        batch.fill(|batch| {
            let fresh = batch.draw(&Aim::random(self.format, Scale::Tiny, choices), choices)?;
            // Most constants fit no value, so several are tried.
            (0..=choices.spread(7)).fold(None, |planted: Option<Case>, _| {
                self.planted(planted.as_ref().unwrap_or(&fresh), choices).or(planted)
            })
        });
        batch.finish()
    }
}
