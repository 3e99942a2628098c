//! Build, run and limit another process, and compare outputs.
//!
//! A [`Toolbox`] turns what the user typed into a [`Program`]. A [`Runner`] starts it through a
//! `helper` process, or forks it from a `warm` one, `watch`es it, and gives the `verdict`.
//! Everything that only Linux has is in `os`.

mod backend;
mod checker;
mod command;
mod compare;
mod error;
pub mod interrupt;
mod run;
mod toolbox;

pub use backend::linux::helper::serve_if_helper;
pub use checker::{Checker, Style, Validator};
pub use command::Program;
pub use compare::{CompareMode, Comparison, Difference, check_tolerance, parse_tolerance};
pub use error::ProgramError;
pub use run::verdict::{Exit, Fault, Limits, Run, Verdict};
pub use run::{Request, Runner, Start};
pub use toolbox::{Toolbox, cache_folder};
