//! What a run has judged.

use std::time::Duration;

use super::trial::count_fresh;
use super::{Phase, fingerprint};
use crate::judge::{Authority, Expected, Input, Series, Setup};

/// Past this many different answers, or this many bytes in one, their split says nothing.
const MOST_ANSWERS: usize = 6;
const LONGEST_ANSWER: usize = 40;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Count {
    /// Runs of the subject.
    pub files: u64,
    /// Tests whose answer was compared, for each [`Authority`].
    by: [u64; 4],
    /// Tests that nothing could judge.
    pub skipped: u64,
    /// Tests that were drawn, and that `valid` or the validator rejected.
    pub invalid: u64,
    /// Over all threads.
    pub time: Duration,
}

impl Count {
    pub fn compared(&self) -> u64 {
        self.by.iter().sum()
    }

    pub fn authorities(&self) -> impl Iterator<Item = (Authority, u64)> {
        [Authority::Reference, Authority::Trusted, Authority::Stored, Authority::Judge]
            .into_iter()
            .zip(self.by)
            .filter(|(_, tests)| *tests > 0)
    }

    fn add(&mut self, other: &Count) {
        self.files += other.files;
        self.skipped += other.skipped;
        self.invalid += other.invalid;
        self.time += other.time;
        self.by.iter_mut().zip(other.by).for_each(|(own, other)| *own += other);
    }
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    phases: [Count; Phase::ALL.len()],
    answers: Vec<(Vec<u8>, u64)>,
    has_many_answers: bool,
    /// Fingerprints of the first two different answers to inputs that were not stored.
    drawn_answers: Vec<u64>,
    /// Whether any expected answer had something in it, or is known to be rightly empty.
    pub has_real_answer: bool,
    /// In an interactive problem: the tests that were played, each as often as it was.
    pub games: u64,
    /// The tests on which the judge has choices that were not tried.
    pub unexplored: u64,
}

impl Tally {
    /// Counts the tests of one file for which `fresh` holds.
    pub fn record(&mut self, phase: Phase, expected: Option<&Expected>, fresh: &[bool]) {
        let count = self.of(phase);
        count.files += 1;
        let Some(expected) = expected else {
            count.skipped += count_fresh(fresh);
            return;
        };
        count.by[expected.by as usize] += count_fresh(fresh);
        if !expected.is_output {
            self.has_many_answers = true;
            return;
        }
        self.has_real_answer |= !expected.text.trim_ascii().is_empty();
        self.has_many_answers |= !expected.is_split();
        let whole = (!expected.is_split()).then_some(&expected.text[..]);
        for (answer, _) in expected.answers().chain(whole).zip(fresh).filter(|(_, fresh)| **fresh) {
            self.count_answer(answer, 1);
            if phase != Phase::Corpus && self.drawn_answers.len() < 2 {
                self.note_drawn_answer(fingerprint(answer));
            }
        }
    }

    pub fn record_games(&mut self, setup: &Setup, input: &Input, series: &Series) {
        if setup.is_interactive() {
            self.games += series.games * input.tests() as u64;
            self.unexplored += series.unexplored().len() as u64;
        }
    }

    pub fn of(&mut self, phase: Phase) -> &mut Count {
        &mut self.phases[phase as usize]
    }

    fn note_drawn_answer(&mut self, answer: u64) {
        if self.drawn_answers.len() < 2 && !self.drawn_answers.contains(&answer) {
            self.drawn_answers.push(answer);
        }
    }

    fn count_answer(&mut self, answer: &[u8], tests: u64) {
        if let Some((_, count)) = self.answers.iter_mut().find(|(known, _)| known == answer) {
            *count += tests;
        } else if self.answers.len() < MOST_ANSWERS && answer.len() <= LONGEST_ANSWER {
            self.answers.push((answer.to_vec(), tests));
        } else {
            self.has_many_answers = true;
        }
    }

    pub fn add(&mut self, other: &Tally) {
        self.phases.iter_mut().zip(&other.phases).for_each(|(own, other)| own.add(other));
        other.answers.iter().for_each(|(answer, tests)| self.count_answer(answer, *tests));
        other.drawn_answers.iter().for_each(|answer| self.note_drawn_answer(*answer));
        self.has_many_answers |= other.has_many_answers;
        self.has_real_answer |= other.has_real_answer;
        self.games += other.games;
        self.unexplored += other.unexplored;
    }

    /// Every phase, whether it ran the subject or not.
    pub fn counts(&self) -> impl Iterator<Item = (Phase, Count)> {
        Phase::ALL.into_iter().zip(self.phases)
    }

    /// The phases that ran the subject.
    pub fn phases(&self) -> impl Iterator<Item = (Phase, Count)> {
        self.counts().filter(|(_, count)| count.files > 0)
    }

    pub fn total(&self) -> Count {
        let mut total = Count::default();
        self.phases.iter().for_each(|count| total.add(count));
        total
    }

    /// The total without the stored cases.
    pub fn drawn(&self) -> Count {
        let mut total = Count::default();
        let drawn = self.counts().filter(|(phase, _)| *phase != Phase::Corpus);
        drawn.for_each(|(_, count)| total.add(&count));
        total
    }

    /// Whether all the inputs that were not stored had one answer.
    pub fn has_one_drawn_answer(&self) -> bool {
        self.drawn_answers.len() == 1
    }

    /// Each expected answer with its count, the commonest first, unless there were many kinds.
    pub fn answers(&self) -> Option<Vec<(Vec<u8>, u64)>> {
        let mut answers = self.answers.clone();
        answers.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        (!self.has_many_answers).then_some(answers)
    }
}
