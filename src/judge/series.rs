//! The games that are played on one input, each with other choices of the judge.

use std::time::Instant;

use crate::problem::{Choice, Replies, Then};

/// A first game is a long one, so its options multiplied overrate how many games there are. They
/// are all tried unless that is this many times more than may be played.
const OVERRATING: u64 = 16;
/// No further game starts once the judge has sent this many lines: about a second's worth.
const MOST_MESSAGES: u64 = 40_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    /// The most games in which the choices are tried in order.
    pub in_order: u64,
    /// The games with drawn choices, where those are not enough.
    pub drawn: u64,
}

impl Effort {
    /// For one of many random inputs.
    pub const LIGHT: Effort = Effort { in_order: 8, drawn: 1 };
    /// For a step of shrinking, or an input that has been tried before.
    pub const FAIR: Effort = Effort { in_order: 64, drawn: 8 };
    /// For the smallest inputs, and stored ones.
    pub const THOROUGH: Effort = Effort { in_order: 512, drawn: 8 };
}

/// What is known of a run of the subject, apart from its failure.
#[derive(Debug, Clone, Default)]
pub struct Record {
    /// False if the rules went over their budget in judging it.
    pub is_judged: bool,
    /// For each test, if the judge is `interact`.
    pub choices: Vec<Vec<Choice>>,
    pub messages: u64,
}

/// Where the judge makes no choice, it is one run.
pub struct Series {
    next: Option<Replies>,
    left: Effort,
    seed: u64,
    /// No game but the first starts after this.
    pub until: Option<Instant>,
    pub games: u64,
    messages: u64,
    pub is_judged: bool,
    /// For each test, whether every sequence of choices has been tried.
    is_explored: Vec<bool>,
}

impl Series {
    /// The first game has the `given` choices, and then perfect ones.
    pub fn new(given: Vec<Vec<u64>>, effort: Effort, seed: u64) -> Series {
        Series {
            next: Some(Replies { given, then: Then::Drawn { seed, is_perfect: true } }),
            left: effort,
            seed,
            until: None,
            games: 0,
            messages: 0,
            is_judged: true,
            is_explored: Vec::new(),
        }
    }

    pub fn thorough(given: Vec<Vec<u64>>) -> Series {
        Series::new(given, Effort::THOROUGH, 0)
    }

    /// Each has to be followed by [`Series::hear`].
    pub fn next_game(&self) -> Option<Replies> {
        let is_late = self.games > 0 && self.until.is_some_and(|until| Instant::now() >= until);
        self.next.clone().filter(|_| !is_late)
    }

    pub fn hear(&mut self, record: &Record) {
        let was_in_order = self.next.take().is_some_and(|replies| replies.then == Then::First);
        self.games += 1;
        self.messages += record.messages;
        // A later game that is not judged takes nothing from the earlier ones.
        self.is_judged &= record.is_judged || self.games > 1;
        let mut in_order = Vec::new();
        if self.games == 1 {
            let counts: Vec<u64> = record.choices.iter().map(|made| sequences(made)).collect();
            self.is_explored = counts.iter().map(|count| *count == 1).collect();
            if !counts.iter().any(|count| (2..=OVERRATING * self.left.in_order).contains(count)) {
                self.left.in_order = 0;
            }
        } else if was_in_order && record.is_judged {
            for (made, is_explored) in record.choices.iter().zip(&mut self.is_explored) {
                let following = Choice::following(made).filter(|_| !*is_explored);
                *is_explored = following.is_none();
                in_order.push(following.unwrap_or_default());
            }
        }
        if !record.is_judged || self.messages > MOST_MESSAGES || !self.is_explored.contains(&false)
        {
            return;
        }
        if self.left.in_order > 0 {
            self.left.in_order -= 1;
            self.next = Some(Replies { given: in_order, then: Then::First });
        } else if self.left.drawn > 0 {
            self.left.drawn -= 1;
            let seed = self.seed ^ (self.games << 48);
            let then = Then::Drawn { seed, is_perfect: self.left.drawn % 2 == 1 };
            self.next = Some(Replies { given: Vec::new(), then });
        }
    }

    /// The tests that have choices left to try.
    pub fn unexplored(&self) -> Vec<usize> {
        (0..self.is_explored.len()).filter(|test| !self.is_explored[*test]).collect()
    }
}

/// How many games there would be, if all had as many options as this one.
fn sequences(made: &[Choice]) -> u64 {
    made.iter().fold(1, |product, choice| product.saturating_mul(choice.options))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Plays tests that each end once their choices, of 1 or 2 stones, have emptied a pile.
    fn play(piles: &[u64], effort: Effort) -> (Series, Vec<BTreeSet<Vec<u64>>>) {
        let mut series = Series::new(Vec::new(), effort, 1);
        let mut seen = vec![BTreeSet::new(); piles.len()];
        while let Some(replies) = series.next_game() {
            let mut record = Record { is_judged: true, ..Record::default() };
            for (test, &(mut pile)) in piles.iter().enumerate() {
                let mut given = replies.given.get(test).into_iter().flatten();
                let mut made = Vec::new();
                while pile > 0 {
                    let picked = given.next().copied().unwrap_or(0);
                    made.push(Choice { picked, options: pile.min(2) });
                    pile -= picked + 1;
                }
                seen[test].insert(made.iter().map(|choice| choice.picked).collect());
                record.choices.push(made);
            }
            series.hear(&record);
        }
        (series, seen)
    }

    #[test]
    fn every_sequence_of_each_small_test_is_played() {
        let (series, seen) = play(&[5, 1, 8], Effort::THOROUGH);
        assert_eq!(seen.iter().map(BTreeSet::len).collect::<Vec<_>>(), [8, 1, 34]);
        assert_eq!((series.games, series.unexplored()), (35, vec![]));
    }

    #[test]
    fn a_large_test_gets_a_few_draws_and_is_left_unexplored() {
        let (series, _) = play(&[40], Effort::THOROUGH);
        assert_eq!((series.games, series.unexplored()), (1 + Effort::THOROUGH.drawn, vec![0]));
        assert_eq!(play(&[3, 40], Effort::LIGHT).0.unexplored(), [1]);
    }

    #[test]
    fn with_nothing_to_choose_there_is_one_game() {
        assert_eq!(play(&[1, 0], Effort::THOROUGH).0.games, 1);
        assert_eq!(play(&[], Effort::THOROUGH).0.games, 1);
    }
}
