//! What a problem is: the built-ins, and problem files with their rules.

pub mod builtin;
mod definition;
mod error;
mod explain;
mod explanation;
mod file;
mod hooks;
mod oracle;
#[cfg(feature = "rules")]
pub mod rules;
mod solutions;

pub use definition::{
    Command, Doubts, Exhaustive, FILE_NAME, Judging, Problem, Reference, StartOracle, split_flags,
};
pub use error::OpenError;
pub use explain::explain;
pub use explanation::{Board, Ending, Explanation, FirstMove, Square, Turn};
pub use file::format_of;
pub use hooks::{
    Check, Choice, Hooks, Inspection, Judgement, Match, Objection, Player, Replies, Then,
};
pub use oracle::{Attempt, Measure, Oracle, OracleError, Winners, attempt};
pub use solutions::Solutions;
