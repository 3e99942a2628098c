//! The `Game` trait and the exhaustive search. It knows no problem and no text.

mod budget;
mod error;
mod graph;
mod outcome;
mod retrograde;
mod rules;
mod search;
mod values;

pub use budget::{Budget, OverBudget};
pub use error::SearchError;
pub use rules::{Game, Moves, Outcome, Stop};
pub use search::Search;
pub(crate) use search::{Choices, Move};
