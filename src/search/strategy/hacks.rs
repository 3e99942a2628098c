//! The hacks that need no large input: special numbers, and strings that collide.

use super::{Dice, Next, Strategy};
use crate::format::{Aim, Choices, Exploit, Format};
use crate::search::batch::{Judged, StrategyTurn};
use crate::search::clues::Suspicion;
use crate::search::trial::Tests;
use crate::search::{Candidate, Clues, Phase};

/// How many times as often a hack is tried if the subject's source shows a sign of its weakness.
const LIKELY_WEIGHT: usize = 6;
/// There are few different Thue–Morse tests, and each is thousands of letters long.
const MOST_THUE_MORSE: usize = 8;

pub struct Hacks<'a> {
    format: &'a Format,
    dice: Dice,
    /// Each as often as its weight.
    exploits: Vec<Exploit>,
}

impl<'a> Hacks<'a> {
    pub fn new(format: &'a Format, clues: &Clues, seed: u64) -> Self {
        let weighted = |exploit| match clues.suspicion(exploit) {
            Suspicion::Likely => vec![exploit; LIKELY_WEIGHT],
            Suspicion::Possible => vec![exploit],
            Suspicion::RuledOut => Vec::new(),
        };
        let exploits = format.small_exploits().into_iter().flat_map(weighted).collect();
        Hacks { format, dice: Dice::new(seed, Phase::Hacks), exploits }
    }
}

impl Strategy for Hacks<'_> {
    fn phase(&self) -> Phase {
        Phase::Hacks
    }

    fn share(&self) -> u32 {
        // Rounding goes wrong on one such test in thousands, and the others on most.
        2 + 6 * self.exploits.iter().filter(|it| **it == Exploit::Rounding).count() as u32
            + self.exploits.len() as u32 / 2
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried || self.exploits.is_empty() {
            return Next::Done;
        }
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let exploit = choices.pick(&self.exploits);
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        if exploit == Exploit::PowerOfTwoHash {
            batch.wanted = batch.wanted.min(MOST_THUE_MORSE);
        }
        batch.fill(|batch| batch.draw(&Aim::exploiting(self.format, exploit, choices), choices));
        match batch.finish() {
            Next::Input(Candidate::Tests(tests)) => {
                Next::Input(Candidate::Tests(Tests { exploit: Some(exploit), ..tests }))
            }
            nothing => nothing,
        }
    }
}
