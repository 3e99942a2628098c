//! What each command does, one file each. A task returns values and prints nothing.

mod bench;
mod catch;
mod evidence;
mod explain;
pub mod export;
mod fuzzing;
mod growth;
mod hunt;
mod inputs;
#[warn(missing_docs)]
mod library;
pub mod package_replay;
mod replay;
mod shrink;
mod slow_shapes;
mod stored;
mod strategies;
mod stress;
mod summary;
pub mod table;
mod testset;

pub use bench::{Benched, Timing, bench};
pub use evidence::Weakness;
pub use explain::{Explained, explain};
pub use fuzzing::{Differential, Fuzzed, decode_artifact};
pub use growth::Growth;
pub use library::{BruteCheck, CheckError, Checked, Claim, CrossCheck, Test};
pub use replay::replay;
pub use shrink::shrink;
pub use stress::{Settings, stress};
pub use summary::{StoppedBy, Summary};
pub use testset::{Wanted, generate, write_test_set};
