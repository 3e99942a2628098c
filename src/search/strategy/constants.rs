//! Tests that hold a number or a word from the sources or the samples.
//!
//! A bug that needs one exact value, or any past some limit, usually has that value in the code.

use std::ops::Range;

use super::{Dice, Next, Strategy};
use crate::format::{Aim, Case, Choices, Format, Scale};
use crate::search::batch::StrategyTurn;
use crate::search::{Clues, Observation, Phase};

/// The bulk that a constant may give a test as its length, at first and more with each turn.
const FIRST_ROOM: u64 = 1 << 12;
const ROOM_PER_TURN: u64 = 16;
/// Most bugs need no constant, and show in this many tests. A large constant can make a slow one.
const TESTS_BEFORE: usize = 200;
/// How many places are tried for a constant, the first time.
const TRIES: usize = 4;

pub struct Constants<'a> {
    format: &'a Format,
    clues: &'a Clues,
    dice: Dice,
    untried: Range<usize>,
    heard: usize,
}

impl<'a> Constants<'a> {
    pub fn new(format: &'a Format, clues: &'a Clues, seed: u64) -> Self {
        let untried = 0..clues.numbers.len() + clues.texts.len();
        Constants { format, clues, dice: Dice::new(seed, Phase::Constants), untried, heard: 0 }
    }

    /// `at` counts the numbers, and then the texts.
    fn planted(
        &self,
        test: &Case,
        at: usize,
        is_exact: bool,
        choices: &mut dyn Choices,
    ) -> Option<Case> {
        let Clues { numbers, texts, .. } = self.clues;
        let Some(number) = numbers.get(at) else {
            return self.format.with_text(test, texts.get(at - numbers.len())?.as_bytes(), choices);
        };
        let room = FIRST_ROOM + ROOM_PER_TURN * self.dice.turns;
        let number = if is_exact { i128::from(*number) } else { related(*number, choices) };
        self.format.with_number(test, number, room, choices)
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

    /// The first pass runs on credit, which the strategy pays back before it goes on.
    fn share(&self) -> u32 {
        if self.untried.is_empty() { 10 } else { 60 }
    }

    fn is_ready(&self) -> bool {
        self.heard >= TESTS_BEFORE
    }

    fn observe(&mut self, observation: &Observation) {
        self.heard += observation.tests.len();
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried || self.untried.end == 0 {
            return Next::Done;
        }
        turn.file_from(self.format, &mut self.dice.roll(), |batch, choices| {
            let fresh = batch.draw(&Aim::random(self.format, Scale::Tiny, choices), choices)?;
            // Each comes once as it stands, before any comes by chance.
            if let Some(at) = self.untried.next() {
                return (0..TRIES).find_map(|_| self.planted(&fresh, at, true, choices));
            }
            // Most constants fit no value, so several are tried.
            (0..=choices.spread(7)).fold(None, |planted: Option<Case>, _| {
                let at = choices.below(self.untried.end);
                self.planted(planted.as_ref().unwrap_or(&fresh), at, false, choices).or(planted)
            })
        })
    }
}
