//! What a problem is: the built-ins, and problem files with their rules.

pub mod builtin;
mod explain;
mod explanation;
mod oracle;
#[cfg(feature = "rules")]
pub mod rules;

pub use explain::explain;
pub use explanation::{Board, Ending, Explanation, FirstMove, Square, Turn};
pub use oracle::{Attempt, Measure, Oracle, OracleError, Winners, attempt};
