//! Build, run and limit another process, and compare outputs.
//!
//! A [`Toolbox`] turns what the user typed into a [`Program`]. A [`Runner`] has the `backend` run
//! and measure it, and gives the verdict.

mod backend;
mod checker;
mod command;
mod compare;
mod default_validator;
mod ending;
mod environment;
mod error;
mod files;
mod instrument;
mod interactor;
pub mod interrupt;
mod limits;
mod points;
mod run;
mod sources;
mod toolbox;
mod transcript;
mod uncaught;

pub use backend::Start;
pub use backend::helper::serve_if_helper;
pub use checker::{Checker, Validator};
pub use command::Program;
pub use compare::{CompareMode, Comparison, Difference, check_tolerance, parse_tolerance};
pub use default_validator::DefaultValidator;
pub use ending::Style;
pub use error::{KILLED, ProgramError, describe};
pub use files::{FileNames, FilesHint};
pub use instrument::{Instrument, Instrumented, Sides, Trace, TracedComparison, take_report};
pub use interactor::{Interactor, Played, Secrets};
pub use limits::Limits;
pub use run::live::Live;
pub use run::verdict::{Exit, Fault, Run, Verdict};
pub use run::{Request, Runner};
pub use toolbox::{Classes, Toolbox, cache_folder};
pub use transcript::{Speaker, Transcript};
