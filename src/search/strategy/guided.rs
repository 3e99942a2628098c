//! What the traces found, and edits of that. These run on the plain build, as all verdicts do.

use std::sync::Mutex;

use super::{Dice, Next, Strategy};
use crate::format::{Choices, Format};
use crate::judge::lock;
use crate::search::batch::StrategyTurn;
use crate::search::guide::Child;
use crate::search::{Candidate, Clues, Guide, Phase};

pub struct Guided<'a> {
    format: Option<&'a Format>,
    guide: &'a Mutex<Guide>,
    clues: &'a Clues,
    dice: Dice,
}

impl<'a> Guided<'a> {
    pub fn new(
        format: Option<&'a Format>,
        guide: &'a Mutex<Guide>,
        clues: &'a Clues,
        seed: u64,
    ) -> Self {
        Guided { format, guide, clues, dice: Dice::new(seed, Phase::Guided) }
    }
}

impl Strategy for Guided<'_> {
    fn phase(&self) -> Phase {
        Phase::Guided
    }

    fn share(&self) -> u32 {
        12
    }

    fn is_ready(&self) -> bool {
        !lock(self.guide).is_empty()
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        let (mut guide, choices): (_, &mut dyn Choices) = (lock(self.guide), &mut self.dice.roll());
        let mut child = |choices: &mut dyn Choices| {
            let unjudged = guide.take_unjudged();
            unjudged.or_else(|| guide.child(self.format, &self.clues.numbers, choices))
        };
        let Some(format) = self.format else {
            return match child(choices) {
                Some(Child::Script(script)) if turn.is_new(&script.chosen_values()) => {
                    Next::Input(Candidate::Script(script))
                }
                _ => Next::Retry,
            };
        };
        turn.file_from(format, choices, |_, choices| match child(choices)? {
            Child::Test(test) => Some(test),
            Child::Script(_) => None,
        })
    }
}
