//! What a problem is: the built-ins, and problem files with their rules.

pub mod builtin;
mod oracle;

pub use oracle::{Attempt, Explanation, Measure, Oracle, OracleError};
