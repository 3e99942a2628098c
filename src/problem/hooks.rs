//! `check` and `interact` in the rules: what they are given, and what they make of it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::StartOracle;
use crate::format::Case;
use crate::game::Budget;

#[derive(Clone)]
pub struct Hooks {
    pub start: StartOracle,
    pub check: Option<Check>,
    pub has_interact: bool,
    /// Or list the moves. If so, they judge only what the search reaches.
    pub asks_search: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Check {
    Alone,
    WithExpected,
}

/// An output for `check`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Inspection<'a> {
    pub cases: Cow<'a, [Case]>,
    pub output: Cow<'a, [u8]>,
    /// An answer for each test, or one text with all of them.
    pub expected: Vec<Cow<'a, [u8]>>,
    /// For each test.
    pub budget: Budget,
}

/// The tests of one run of the subject, for `interact`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Match<'a> {
    pub cases: Cow<'a, [Case]>,
    pub replies: Cow<'a, Replies>,
    /// Whether the search reaches these tests, and so can say which moves are good.
    pub is_within_reach: bool,
    /// For each test.
    pub budget: Budget,
}

/// The subject, as `interact` sees it.
pub trait Player {
    /// Sends `told`, and after that the end of the input if it `is_last`. Gives what the subject
    /// says next, or nothing once it has ended.
    fn exchange(&mut self, told: &[u8], is_last: bool) -> Vec<u8>;
}

/// What `choose` is to give.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replies {
    /// For each test, the first choices, as places among the options from 0.
    pub given: Vec<Vec<u64>>,
    pub then: Then,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Then {
    First,
    /// At random, but for a move that the search knows to be better: always if it `is_perfect`, and
    /// otherwise mostly.
    Drawn {
        seed: u64,
        is_perfect: bool,
    },
}

impl Replies {
    pub const PERFECT: Replies =
        Replies { given: Vec::new(), then: Then::Drawn { seed: 0, is_perfect: true } };
}

/// One call of `choose`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub picked: u64,
    pub options: u64,
}

impl Choice {
    /// The sequence that follows `made` in the order of a dictionary, as far as it is known.
    pub fn following(made: &[Choice]) -> Option<Vec<u64>> {
        let last = made.iter().rposition(|choice| choice.picked + 1 < choice.options)?;
        let mut next: Vec<u64> = made[..=last].iter().map(|choice| choice.picked).collect();
        next[last] += 1;
        Some(next)
    }
}

/// The default is that of a hook that was over its budget.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Judgement {
    /// Whether the hook came to its end on every test, or to an objection.
    pub is_judged: bool,
    pub objection: Option<Objection>,
    /// For each test that was played.
    pub choices: Vec<Vec<Choice>>,
    /// How many lines the judge sent.
    pub messages: u64,
    pub transcript: Vec<u8>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Objection {
    /// From 0.
    pub test: usize,
    /// Not yet safe to print, and nor is `why`.
    pub reason: String,
    /// The byte of the output at which the last token that was read starts.
    pub offset: usize,
    /// Whether the output had come to its end by then.
    pub is_at_end: bool,
    /// How the game was lost.
    pub why: Option<String>,
}
