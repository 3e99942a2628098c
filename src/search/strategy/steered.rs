//! Steering toward a problem's rare answers.
//!
//! Uniformly random Nim is almost always won by the first player, so it cannot tell a right
//! solution from one that always says so. Tests with a rare answer are kept, and bred to give more
//! and larger ones.

use super::{Dice, Next, Strategy};
use crate::format::{Case, Choices, Format};
use crate::search::batch::{Judged, StrategyTurn};
use crate::search::{Observation, Phase};

/// How many tests show which answer is the common one. The least tests come first and are not
/// typical, so a longer survey follows, as long as all tests before it times `SURVEY_GROWTH`.
const FIRST_SURVEY: usize = 64;
const SURVEY_GROWTH: usize = 4;
const LAST_SURVEY: usize = 1024;
/// With no answer that one test in this many has, every test is telling as it is.
const COMMON_PARTS: usize = 3;
const KEPT_OF_EACH_SIZE: usize = 8;
const LARGEST_PARENT: u64 = 1 << 13;
/// Small files, since each one breeds from those before it. As many tests of any file are heard.
const TESTS_IN_A_FILE: usize = 128;

/// The logarithms of a test's bulk and of its greatest number.
type Magnitude = (u32, u32);

pub struct Steered<'a> {
    format: &'a Format,
    dice: Dice,
    survey: Vec<(Case, u64)>,
    survey_length: usize,
    common: Option<u64>,
    /// Tests with a rare answer, by magnitude, in the order in which each was first reached.
    parents: Vec<(Magnitude, Vec<Case>)>,
    rare_tests: usize,
}

impl<'a> Steered<'a> {
    pub fn new(format: &'a Format, seed: u64) -> Self {
        Steered {
            format,
            dice: Dice::new(seed, Phase::Steered),
            survey: Vec::new(),
            survey_length: FIRST_SURVEY,
            common: None,
            parents: Vec::new(),
            rare_tests: 0,
        }
    }

    fn conclude_survey(&mut self) {
        let survey = std::mem::take(&mut self.survey);
        let mut answers: Vec<u64> = survey.iter().map(|(_, answer)| *answer).collect();
        answers.sort_unstable();
        let commonest = answers.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
        let common =
            commonest.filter(|same| same.len() * COMMON_PARTS >= answers.len()).map(|same| same[0]);
        if common != self.common {
            self.common = common;
            self.parents.clear();
            survey.iter().for_each(|(test, answer)| self.keep_if_rare(test, *answer));
        }
        self.survey_length *= SURVEY_GROWTH;
    }

    fn keep_if_rare(&mut self, test: &Case, answer: u64) {
        if self.common.is_none_or(|common| common == answer) {
            return;
        }
        let greatest = self.format.size(test).into_iter().max().unwrap_or(0);
        let magnitude = ((test.bulk() | 1).ilog2(), (greatest | 1).ilog2());
        self.rare_tests += 1;
        match self.parents.iter_mut().find(|(known, _)| *known == magnitude) {
            None => self.parents.push((magnitude, vec![test.clone()])),
            Some((_, kept)) if kept.len() < KEPT_OF_EACH_SIZE => kept.push(test.clone()),
            Some((_, kept)) => kept[self.rare_tests % KEPT_OF_EACH_SIZE].clone_from(test),
        }
    }

    fn child(&self, choices: &mut dyn Choices) -> Option<Case> {
        let last = self.parents.len().checked_sub(1)?;
        // The newest magnitudes are the frontier, and get most of the tries.
        let first = last - choices.spread(last as u64) as usize;
        let second = if choices.one_in(3) { choices.below(last + 1) } else { first };
        let [first, second] = [first, second].map(|at| {
            let kept = &self.parents[at].1;
            &kept[choices.below(kept.len())]
        });
        // Breeding suits games, whose rare positions add up. Elsewhere they lie side by side.
        match choices.one_in(3) {
            true => self.format.mutate(second, choices),
            false => self.format.breed(first, second, choices),
        }
    }
}

impl Strategy for Steered<'_> {
    fn phase(&self) -> Phase {
        Phase::Steered
    }

    fn share(&self) -> u32 {
        25
    }

    fn next(&mut self, turn: &mut StrategyTurn) -> Next {
        if turn.all_tried {
            return Next::Done;
        }
        let choices: &mut dyn Choices = &mut self.dice.roll();
        let mut batch = turn.batch(self.format, Judged::ByAnyOracle);
        batch.wanted = batch.wanted.min(TESTS_IN_A_FILE);
        batch.fill(|_| self.child(choices));
        batch.finish()
    }

    fn observe(&mut self, observation: &Observation) {
        let answered = observation.tests.iter().zip(&observation.answers).take(TESTS_IN_A_FILE);
        for (test, answer) in answered.filter(|(test, _)| test.bulk() <= LARGEST_PARENT) {
            self.keep_if_rare(test, *answer);
            if self.survey_length <= LAST_SURVEY {
                self.survey.push((test.clone(), *answer));
                if self.survey.len() == self.survey_length {
                    self.conclude_survey();
                }
            }
        }
    }
}
