//! The named shapes, and variations of them, at ever larger sizes until one is slow.
//!
//! A sum outgrows an infinity or a modulus long before the maximum size, which an interpreter may
//! take the whole run to answer.

use std::time::Duration;

use super::{Dice, Next, Strategy};
use crate::format::{Choices, Format, Shape};
use crate::search::Phase;
use crate::search::batch::{Judged, Offer, StrategyTurn};

/// The bulk of a climb's first test, a dozen numbers, and the factor from each to the next.
const FIRST_ROOM: u64 = 100;
const STEP: u64 = 3;
/// A climb ends with a trial that takes this long, and one part in `SPENT_PARTS` of all before it.
const SLOW_TRIAL: Duration = Duration::from_millis(40);
const SPENT_PARTS: u32 = 8;
/// A variation may keep its values below this, so that they repeat, and the first climb does.
const MOST_DENSE: u64 = 255;
const FIRST_VALUES: u64 = 20;

pub struct Scaled<'a> {
    format: &'a Format,
    dice: Dice,
    shapes: Vec<Shape>,
    climbs: usize,
    /// The shape of this climb, and the bulk of its next test.
    climb: Option<(Shape, u64)>,
}

impl<'a> Scaled<'a> {
    pub fn new(format: &'a Format, seed: u64) -> Self {
        let dice = Dice::new(seed, Phase::Scaled);
        Scaled { format, dice, shapes: format.shapes(), climbs: 0, climb: None }
    }

    fn next_shape(&mut self, choices: &mut dyn Choices) -> Shape {
        self.climbs += 1;
        match self.climbs {
            // Large values may be slow at any length, which would use up the strategy's time.
            1 => self.format.largest_shape().with_values_below(self.format, FIRST_VALUES),
            2 => self.format.heaviest_shape(),
            3 => self.format.largest_shape(),
            _ => {
                let named = &self.shapes[choices.below(self.shapes.len())];
                let shape = named.varied(self.format, choices.spread(3), choices);
                match choices.one_in(2) {
                    true => shape.with_values_below(self.format, 2 + choices.spread(MOST_DENSE)),
                    false => shape,
                }
            }
        }
    }
}

impl Strategy for Scaled<'_> {
    fn phase(&self) -> Phase {
        Phase::Scaled
    }

    fn share(&self) -> u32 {
        20
    }

    fn share_beside_brute_force(&self) -> u32 {
        5
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn goes_by_steps(&self) -> bool {
        true
    }

    fn suits_few_runs(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried || self.format.has_only_integers() {
            return Next::Done;
        }
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let first_room = FIRST_ROOM * if turn.runs_are_few { STEP } else { 1 };
        if turn.runs_are_few {
            // There may be time for just one, and uniform values are the most varied.
            self.climbs = self.climbs.max(2);
        }
        let was_slow = turn.runs_are_few || turn.last_time > SLOW_TRIAL + turn.spent / SPENT_PARTS;
        let climb = self.climb.take().filter(|_| !was_slow);
        let (shape, room) = climb.unwrap_or_else(|| (self.next_shape(choices), first_room));
        let Some(test) = self.format.of_bulk(&shape, room, choices) else { return Next::Retry };
        let has_grown = test.bulk() > room / STEP / STEP;
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        if batch.offer(test) != Offer::OutOfReach && has_grown {
            self.climb = Some((shape, STEP * room));
        }
        batch.finish()
    }
}
