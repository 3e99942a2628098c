//! How a check ends.

use std::fmt;

use super::Claim;
use crate::game::SearchError;

/// What a check that found nothing did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// Tests on which the function and the search or the brute force agreed.
    pub compared: u64,
    /// Tests that were over the search's budget, or beyond the brute force's reach.
    pub skipped: u64,
}

/// Why a check did not pass. It prints the same with `{:?}`, so that `unwrap` is readable.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The least input found on which the function is wrong.
    #[error("expected {expected:?}, got {actual:?}, on this input:\n{input}")]
    #[non_exhaustive]
    Wrong {
        /// As a judge would give it.
        input: String,
        /// What the search says.
        expected: Claim,
        /// What the function says.
        actual: Claim,
    },
    /// The least input found on which the function and a brute force differ.
    #[error("expected {expected}, got {actual}, on this input:\n{input}")]
    #[non_exhaustive]
    Differs {
        /// As a judge would give it.
        input: String,
        /// What the brute force says, as `{:?}` prints it.
        expected: String,
        /// What the function says.
        actual: String,
    },
    /// The least input found on which the brute force panics, so that nothing can be judged.
    #[error("the brute force panics on this input:\n{input}")]
    #[non_exhaustive]
    BrutePanicked {
        /// As a judge would give it.
        input: String,
    },
    /// The least input found on which the function panics.
    #[error("the fast function panics on this input:\n{input}")]
    #[non_exhaustive]
    Panicked {
        /// As a judge would give it.
        input: String,
    },
    /// A mistake in the format or the constraints.
    #[error("{0}")]
    Format(String),
    /// The rules failed, or the game has no such value.
    #[error("{0}")]
    Search(SearchError),
    /// Every test was over budget, which is no pass.
    #[error(
        "no test was compared: all were over the search's budget, or beyond the brute force's reach"
    )]
    NothingCompared,
}

impl fmt::Debug for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
