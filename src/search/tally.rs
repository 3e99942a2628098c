//! What a run has judged.

use crate::judge::{Authority, Expected};
use crate::search::Phase;

/// Past this many different answers, their split says nothing.
const MOST_ANSWERS: usize = 6;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Count {
    /// Runs of the subject.
    pub files: u64,
    /// Tests whose answer was compared, for each [`Authority`].
    by: [u64; 3],
    /// Tests that nothing could judge.
    pub skipped: u64,
}

impl Count {
    pub fn compared(&self) -> u64 {
        self.by.iter().sum()
    }

    pub fn authorities(&self) -> impl Iterator<Item = (Authority, u64)> {
        [Authority::Reference, Authority::Trusted, Authority::Stored]
            .into_iter()
            .zip(self.by)
            .filter(|(_, tests)| *tests > 0)
    }

    fn add(&mut self, other: &Count) {
        self.files += other.files;
        self.skipped += other.skipped;
        self.by.iter_mut().zip(other.by).for_each(|(own, other)| *own += other);
    }
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    phases: [Count; Phase::ALL.len()],
    answers: Vec<(Vec<u8>, u64)>,
    varied: bool,
}

impl Tally {
    /// Counts the tests of one file for which `fresh` holds.
    pub(crate) fn record(&mut self, phase: Phase, expected: Option<&Expected>, fresh: &[bool]) {
        let tests = fresh.iter().filter(|fresh| **fresh).count() as u64;
        let count = &mut self.phases[phase as usize];
        count.files += 1;
        let Some(expected) = expected else { return count.skipped += tests };
        count.by[expected.by as usize] += tests;
        self.varied |= expected.ends.is_empty();
        for (answer, _) in expected.answers().zip(fresh).filter(|(_, fresh)| **fresh) {
            self.count_answer(answer, 1);
        }
    }

    pub(crate) fn skip(&mut self, phase: Phase, tests: u64) {
        self.phases[phase as usize].skipped += tests;
    }

    fn count_answer(&mut self, answer: &[u8], tests: u64) {
        if let Some((_, count)) = self.answers.iter_mut().find(|(known, _)| known == answer) {
            *count += tests;
        } else if self.answers.len() < MOST_ANSWERS && answer.len() <= 40 {
            self.answers.push((answer.to_vec(), tests));
        } else {
            self.varied = true;
        }
    }

    pub fn add(&mut self, other: &Tally) {
        self.phases.iter_mut().zip(&other.phases).for_each(|(own, other)| own.add(other));
        other.answers.iter().for_each(|(answer, tests)| self.count_answer(answer, *tests));
        self.varied |= other.varied;
    }

    /// The phases that ran.
    pub fn phases(&self) -> impl Iterator<Item = (Phase, Count)> {
        Phase::ALL.into_iter().zip(self.phases).filter(|(_, count)| *count != Count::default())
    }

    pub fn total(&self) -> Count {
        let mut total = Count::default();
        self.phases.iter().for_each(|count| total.add(count));
        total
    }

    /// Each expected answer with its count, the commonest first, unless there were many kinds.
    pub fn answers(&self) -> Option<Vec<(Vec<u8>, u64)>> {
        let mut answers = self.answers.clone();
        answers.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        (!self.varied).then_some(answers)
    }
}
