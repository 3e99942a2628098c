//! The task layer.

pub mod bench;
pub mod cross_check;
pub mod explain;
pub mod fuzzing;
pub mod replay;
pub mod stress;
pub mod table;
pub mod testset;

pub use bench::{Timing, bench};
pub use cross_check::{CheckError, Checked, Claim, CrossCheck, Test};
pub use explain::{Explained, explain};
pub use fuzzing::{Differential, Fuzzed};
pub use replay::replay;
pub use stress::{Progress, Search, stress};
pub use testset::{Wanted, generate, write_test_set};
