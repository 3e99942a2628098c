//! Stress, shrink, replay, bench and the corpus. It returns values and prints nothing.
//!
//! A [`Setup`] holds what a run needs, built. `plan` decides which inputs come in which order,
//! `drive` hands them to a [`Judge`] on each thread, and `minimise` turns the first failure into a
//! [`Finding`].

mod bench;
mod confirm;
mod corpus;
#[warn(missing_docs)]
mod cross_check;
mod draw;
mod drive;
mod error;
mod explain;
mod finding;
mod fuzzing;
mod generated;
mod input;
mod judge;
mod lock;
mod mapped;
mod minimise;
mod plan;
mod reach;
mod replay;
mod ruling;
mod seen;
mod setup;
mod steer;
mod stress;
pub mod table;
mod tally;
mod testset;

pub use bench::{Timing, bench};
pub use corpus::{Corpus, keep_whole, write_new};
pub use cross_check::{CheckError, Checked, Claim, CrossCheck, Test};
pub use error::{Error, shown};
pub use explain::{Explained, explain};
pub use finding::{Finding, Outcome, Shrinking};
pub use fuzzing::{Differential, Fuzzed};
pub use input::{Input, Source};
pub use judge::{Failure, Judge};
pub use mapped::mapped;
pub use minimise::shrink;
pub use plan::{Phase, Shard};
pub use replay::replay;
pub use ruling::{Authority, Expected, Ruling};
pub use setup::{Options, Setup, Solution, Subject};
pub use stress::{Progress, Search, stress};
pub use tally::{Count, Tally};
pub use testset::{Wanted, generate, write_test_set};
