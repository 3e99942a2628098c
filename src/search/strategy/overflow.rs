//! The patterns with the greatest answers at a small size, at a size where products leave 32 bits.
//!
//! A run has time for few large inputs. On most shapes the answer stays small, and says so early.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Dice, Next, Strategy};
use crate::format::{Case, Choices, Format, Scaling, Shape};
use crate::search::batch::{Judged, Offer, StrategyTurn};
use crate::search::{Clues, Observation, Phase};

/// How many patterns are tried at a small size, and how many of the best are then enlarged.
const MODELS: usize = 96;
const FINALISTS: usize = 5;
/// How many of those are named shapes, and how many are made of other strategies' tiny tests.
const MOST_NAMED: usize = 24;
const MOST_RECORDS: usize = 16;
/// It waits for this many such tests. Most bugs show in them.
const TESTS_BEFORE: usize = 150;
/// Answers within this factor of each other mostly come of one pattern.
const LEAST_GAP: f64 = 1.2;
/// The bulk of each step. The last has 2^18 numbers, so two quarters of them multiply to 2^32.
const ROOMS: [u64; 3] = [1 << 15, 1 << 18, 1 << 21];
/// After a step that takes this long, the next would take seconds.
const SLOW_STEP: Duration = Duration::from_millis(250);
/// An oracle may be asked beyond its known reach only on some turns.
const TURNS_TO_WAIT: usize = 4;

pub struct Overflow<'a> {
    format: &'a Format,
    dice: Dice,
    has_wide_integers: bool,
    named: Vec<Shape>,
    /// For each of the least bulks, the test with the greatest answer.
    records: BTreeMap<u64, (f64, Case)>,
    heard: usize,
    models: usize,
    out: Vec<(Shape, Case)>,
    /// Each with an answer of its own, the greatest first.
    best: Vec<(f64, Shape)>,
    /// Of the first in `best`.
    step: usize,
    waited: usize,
}

impl<'a> Overflow<'a> {
    pub fn new(format: &'a Format, clues: &Clues, seed: u64) -> Self {
        Overflow {
            format,
            dice: Dice::new(seed, Phase::Overflow),
            has_wide_integers: clues.is_python(),
            named: format.shapes().into_iter().take(MOST_NAMED).collect(),
            records: BTreeMap::new(),
            heard: 0,
            models: 0,
            out: Vec::new(),
            best: Vec::new(),
            step: 0,
            waited: 0,
        }
    }

    /// The named shapes, the records in long runs, and then changes to the best so far.
    fn model(&mut self, turn: &mut StrategyTurn, choices: &mut dyn Choices) -> Next {
        let shape = if let Some(named) = self.named.pop() {
            named
        } else if let Some((_, (_, test))) = self.records.pop_first() {
            self.format.largest_shape().modelled_on(test, Scaling::InRuns)
        } else {
            let rank = choices.spread(self.best.len().saturating_sub(1) as u64) as usize;
            let best = self.best.get(rank).map(|(_, shape)| shape.clone());
            let best = best.unwrap_or_else(|| self.format.largest_shape());
            best.varied(self.format, 1 + choices.spread(1), choices)
        };
        self.models += 1;
        let Some(test) = self.format.model_of(&shape, choices) else { return Next::Retry };
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        // Another strategy may have had it, and heard the answer alone.
        batch.repeats = true;
        if batch.offer(test.clone()) == Offer::Taken {
            self.out.push((shape, test));
        }
        batch.finish()
    }

    fn keep_records(&mut self, observation: &Observation) {
        for (test, amount) in observation.tests.iter().zip(&observation.amounts) {
            if *amount > self.records.get(&test.bulk()).map_or(0.0, |(record, _)| *record) {
                self.records.insert(test.bulk(), (*amount, test.clone()));
            }
            if self.records.len() > MOST_RECORDS {
                self.records.pop_last();
            }
        }
    }

    fn take_next_shape(&mut self) {
        self.best.remove(0);
        self.step = 0;
        self.waited = 0;
    }
}

impl Strategy for Overflow<'_> {
    fn phase(&self) -> Phase {
        Phase::Overflow
    }

    /// In Python it shows only an infinity that is too small, or a remainder that is forgotten.
    fn share(&self) -> u32 {
        if self.has_wide_integers { 10 } else { 80 }
    }

    fn share_beside_brute_force(&self) -> u32 {
        5
    }

    fn is_ambitious(&self) -> bool {
        true
    }

    fn is_ready(&self) -> bool {
        self.heard >= TESTS_BEFORE
    }

    fn goes_by_steps(&self) -> bool {
        true
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried || self.format.greatest_bulk() < ROOMS[0] {
            return Next::Done;
        }
        let choices: &mut dyn Choices = &mut self.dice.roll();
        if self.models < MODELS {
            return self.model(turn, choices);
        }
        // An answer that comes late would change the order under way.
        self.out.clear();
        if self.step > 0 && turn.last_time > SLOW_STEP {
            self.take_next_shape();
        }
        let Some((_, shape)) = self.best.first() else { return Next::Done };
        let test = self.format.of_bulk(shape, ROOMS[self.step], choices);
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        match test.map(|test| batch.offer(test)) {
            Some(Offer::Taken) if self.step + 1 < ROOMS.len() => self.step += 1,
            Some(Offer::OutOfReach) if self.waited < TURNS_TO_WAIT => self.waited += 1,
            _ => self.take_next_shape(),
        }
        batch.finish()
    }

    fn observe(&mut self, observation: &Observation) {
        self.heard += observation.tests.len();
        if !self.named.is_empty() {
            self.keep_records(observation);
        }
        let at = self.out.iter().position(|(_, test)| Some(test) == observation.tests.first());
        let Some((shape, _)) = at.map(|at| self.out.remove(at)) else { return };
        let amount = observation.amounts.first().copied().unwrap_or_default();
        let is_like = |known: &f64| known.min(amount) * LEAST_GAP > known.max(amount);
        if amount > 1.0 && !self.best.iter().any(|(known, _)| is_like(known) && *known >= amount) {
            self.best.retain(|(known, _)| !is_like(known));
            let place = self.best.partition_point(|(known, _)| *known > amount);
            self.best.insert(place, (amount, shape));
            self.best.truncate(FINALISTS);
        }
    }
}
