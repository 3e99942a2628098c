//! Build, run and limit another process, and compare outputs.
//!
//! A [`Toolbox`] turns what the user typed into a [`Program`]. A [`Runner`] starts it through a
//! `helper` process, or forks it from a `warm` one, `watch`es it, and gives the `verdict`.
//! Everything that only Linux has is in `os`.

mod checker;
mod command;
mod compare;
mod error;
mod helper;
pub mod interrupt;
mod os;
mod runner;
mod streams;
mod toolbox;
mod verdict;
mod warm;
mod watch;

pub use checker::{Checker, Style, Validator};
pub use command::Program;
pub use compare::{CompareMode, Comparison, Difference, check_tolerance, parse_tolerance};
pub use error::ProgramError;
pub use helper::serve_if_helper;
pub use runner::{Request, Runner, Start};
pub use toolbox::{Toolbox, cache_folder};
pub use verdict::{Exit, Fault, Limits, Run, Verdict};
