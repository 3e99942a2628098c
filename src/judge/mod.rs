//! Judging one input: is it valid, what is its answer, and does the subject give that.
//!
//! A [`Setup`] holds the built programs. Each thread has a [`Jury`], which all subjects can share,
//! and a `contestant` for the subject. An `evaluator` decides whether an output is right,
//! and in an interactive problem an `opponent` plays against the subject.

mod allowance;
mod answer;
mod building;
mod contestant;
mod error;
mod evaluator;
mod execution;
mod expected;
mod generator;
mod hooks;
mod input;
mod jury;
mod lock;
mod mapped;
mod opponent;
mod panel;
mod roles;
mod series;
mod setup;
mod solution;
mod tracer;
mod usage;
mod validity;

pub use allowance::{Allowance, Allowances, Cost, usual_cost};
pub use answer::{Answer, Unanswered};
pub use contestant::Judge;
pub use error::{Error, section};
pub use execution::{Execution, Failure, Round};
pub use expected::{Authority, Expected};
pub use generator::Generated;
pub use input::{Input, InputFile, clean, read_input};
pub use jury::Jury;
pub use lock::lock;
pub use mapped::mapped;
pub use panel::Panel;
pub use series::{Effort, Series};
pub use setup::{Options, Setup};
pub use solution::{Solution, Subject, SubjectChoice};
pub use tracer::{Traced, Tracer};
pub use usage::{Role, RunTimes};
pub use validity::Screening;
