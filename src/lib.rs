//! Stress testing for contest solutions and two-player games.
//!
//! Most of counterplay is its command line. This library is for a solver that is written in Rust:
//! describe the rules as a [`Game`], and a [`CrossCheck`] holds the solver to an exhaustive
//! [`Search`] of them, in a test, in proptest or in a fuzz target. For a problem that is no game,
//! a [`BruteCheck`] holds it to a brute force. Neither needs Starlark, so depend on it with
//! `default-features = false`.

mod case_files;
mod cli;
mod draws;
mod finding;
mod format;
#[warn(missing_docs)]
mod game;
mod judge;
mod package;
mod problem;
mod program;
mod report;
mod search;
mod statement;
mod task;
mod text;

pub use game::{Budget, Game, Moves, Outcome, OverBudget, Search, SearchError, Stop};
pub use task::{BruteCheck, CheckError, Checked, Claim, CrossCheck, Test};

/// What the binary, the fuzz targets and this crate's own tests share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::main;

    pub mod case_files {
        pub use crate::case_files::*;
    }
    pub mod format {
        pub use crate::format::*;
    }
    pub mod game {
        pub use crate::game::*;
    }
    pub mod task {
        pub use crate::task::{Differential, Fuzzed, table};
    }
    pub mod problem {
        pub use crate::problem::*;
    }
    pub mod program {
        pub use crate::program::*;
    }
    pub mod statement {
        pub use crate::statement::*;
    }
    pub mod text {
        pub use crate::text::*;
    }
}
