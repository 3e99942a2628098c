//! Stress testing for contest solutions and two-player games.

mod cli;
mod format;
mod game;
mod harness;
mod problem;
mod program;
mod report;
mod text;

pub use game::{Budget, Game, Moves, Outcome, OverBudget, Search, SearchError, Stop};

/// What the binary, the fuzz targets and this crate's own tests share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::main;

    pub mod format {
        pub use crate::format::*;
    }
    pub mod game {
        pub use crate::game::*;
    }
    pub mod problem {
        pub use crate::problem::*;
    }
    pub mod program {
        pub use crate::program::*;
    }
    pub mod text {
        pub use crate::text::*;
    }
}
