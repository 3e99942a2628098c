//! The `Game` trait and the exhaustive search. It knows no problem and no text.

mod budget;

pub use budget::{Budget, OverBudget};
