//! Steering toward a problem's rare answers.
//!
//! Uniformly random Nim is almost always won by the first player, so it cannot tell a right
//! solution from one that always says so. Tests with a rare answer are kept, and bred to give more
//! and larger ones.

use crate::format::{Case, Choices, Format};

/// How many tests show which answer is the common one.
const SURVEY: usize = 64;
/// With more kinds of answer than this, every test is telling as it is.
const MOST_KINDS: usize = 4;
const KEPT_OF_EACH_SIZE: usize = 8;
const LARGEST_PARENT: u64 = 1 << 13;

/// The logarithms of a test's bulk and of its greatest number.
type Magnitude = (u32, u32);

#[derive(Default)]
pub(super) struct Steering {
    survey: Vec<(Case, Vec<u8>)>,
    common: Option<Vec<u8>>,
    /// Tests with a rare answer, by magnitude, in the order in which each was first reached.
    parents: Vec<(Magnitude, Vec<Case>)>,
    useless: bool,
}

impl Steering {
    pub fn surveyed(&self) -> Option<usize> {
        self.common.is_none().then_some(self.survey.len())
    }

    /// Whether this problem's answers give it nothing to steer by.
    pub fn is_useless(&self) -> bool {
        self.useless
    }

    pub fn give_up(&mut self) {
        self.useless = true;
    }

    /// Takes note of a test's answer, and says whether that is not known to be the common one.
    pub fn learn(
        &mut self,
        format: &Format,
        case: &Case,
        answer: &[u8],
        choices: &mut dyn Choices,
    ) -> bool {
        let Some(common) = &self.common else {
            self.survey.push((case.clone(), answer.to_vec()));
            if self.survey.len() == SURVEY {
                self.conclude_survey(format, choices);
            }
            return true;
        };
        let rare = answer != common;
        if rare && case.bulk() <= LARGEST_PARENT {
            let greatest = format.size(case).into_iter().max().unwrap_or(0);
            let magnitude = ((case.bulk() | 1).ilog2(), (greatest | 1).ilog2());
            match self.parents.iter_mut().find(|(known, _)| *known == magnitude) {
                None => self.parents.push((magnitude, vec![case.clone()])),
                Some((_, kept)) if kept.len() < KEPT_OF_EACH_SIZE => kept.push(case.clone()),
                Some((_, kept)) => kept[choices.below(KEPT_OF_EACH_SIZE)] = case.clone(),
            }
        }
        rare
    }

    fn conclude_survey(&mut self, format: &Format, choices: &mut dyn Choices) {
        let survey = std::mem::take(&mut self.survey);
        let mut kinds: Vec<&Vec<u8>> = survey.iter().map(|(_, answer)| answer).collect();
        kinds.sort_unstable();
        let common =
            kinds.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0].clone());
        kinds.dedup();
        (self.common, self.useless) = (common, !(2..=MOST_KINDS).contains(&kinds.len()));
        for (case, answer) in &survey {
            self.learn(format, case, answer, choices);
        }
    }

    pub fn child(&self, format: &Format, choices: &mut dyn Choices) -> Option<Case> {
        let last = self.parents.len().checked_sub(1)?;
        // The newest magnitudes are the frontier, and get most of the tries.
        let first = last - choices.spread(last as u64) as usize;
        let second = if choices.one_in(3) { choices.below(last + 1) } else { first };
        let [first, second] = [first, second].map(|at| {
            let kept = &self.parents[at].1;
            &kept[choices.below(kept.len())]
        });
        format.breed(first, second, choices)
    }
}
