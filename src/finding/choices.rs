//! Shrinking the judge's choices: to the shortest game that the subject loses, and its first options.

use std::time::Instant;

use super::Suspect;
use super::shrink::{Shrinker, failure_as};
use crate::format::PassStatistics;
use crate::judge::{Error, Failure, Round, Series};
use crate::problem::{Replies, Then};

/// How many games may be played with one choice changed.
const MOST_EDITS: u64 = 400;

fn weight(failure: &Failure) -> (usize, &[Vec<u64>]) {
    (failure.choices.iter().map(Vec::len).sum(), &failure.choices)
}

impl Shrinker<'_, '_> {
    pub fn descend_by_choices(&mut self) -> Option<PassStatistics> {
        if !self.best().failure.has_choices() {
            return None;
        }
        let started = Instant::now();
        let mut pass =
            PassStatistics { name: "lower choices", tries: 0, steps: 0, time: started.elapsed() };
        if let Err(error) = self.lower_choices(&mut pass)
            && !error.is_stop()
        {
            self.pass_over(&error);
        }
        Some(PassStatistics { time: started.elapsed(), ..pass })
    }

    fn lower_choices(&mut self, pass: &mut PassStatistics) -> Result<(), Error> {
        let mut series = Series::thorough(Vec::new());
        while let Some(replies) = series.next_game() {
            self.try_game(&replies, pass)?;
            series.hear(&self.judge.last);
        }
        if series.unexplored().is_empty() {
            return Ok(());
        }
        let (last_try, mut at) = (pass.tries + MOST_EDITS, 0);
        while pass.tries < last_try {
            let mut given = self.best().failure.choices.clone();
            let Some(own) = given.pop().filter(|own| at < own.len()) else { break };
            let mut is_lower = false;
            for edited in edits(&own, at) {
                let given = [&given[..], &[edited]].concat();
                let then = Then::Drawn { seed: 0, is_perfect: true };
                is_lower = is_lower || self.try_game(&Replies { given, then }, pass)?;
            }
            at += usize::from(!is_lower);
        }
        Ok(())
    }

    /// Says whether the subject fails in a lesser game than the best so far.
    fn try_game(&mut self, replies: &Replies, pass: &mut PassStatistics) -> Result<bool, Error> {
        let best = self.best().clone();
        let round = Round { input: &best.input, expected: best.expected.as_ref(), replies };
        pass.tries += 1;
        match failure_as(best.failure.verdict, self.judge, round)? {
            Some(failure) if weight(&failure) < weight(&best.failure) => {
                pass.steps += 1;
                self.keep(Suspect { failure, ..best });
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

/// Without the choice at `at`, and with it lower.
fn edits(choices: &[u64], at: usize) -> Vec<Vec<u64>> {
    let with = |middle: &[u64]| [&choices[..at], middle, &choices[at + 1..]].concat();
    let mut lower = vec![0, choices[at] / 2, choices[at].saturating_sub(1)];
    lower.dedup();
    lower.retain(|choice| *choice < choices[at]);
    [with(&[])].into_iter().chain(lower.iter().map(|choice| with(&[*choice]))).collect()
}
