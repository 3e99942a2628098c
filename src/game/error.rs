//! Why a question got no answer.

use super::OverBudget;

/// Why a [`Search`](super::Search) gave no answer. What it had learnt so far stays valid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The answer exists, but costs more than the [`Budget`](super::Budget).
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    /// The question has no answer in this game, such as a Grundy value on a cycle.
    #[error("{0}")]
    Undefined(&'static str),
    /// The rules gave up with [`Moves::fail`](super::Moves::fail).
    #[error("{0}")]
    Failed(String),
}
