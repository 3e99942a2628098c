//! The harness for a solver that is a Rust function. This is public API.

mod brute_check;
mod cross_check;
mod engine;
mod result;
mod values;

pub use brute_check::BruteCheck;
pub use cross_check::{Claim, CrossCheck};
pub use result::{CheckError, Checked};
pub use values::Test;
