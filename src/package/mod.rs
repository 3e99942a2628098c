//! Kattis's problem package format: reading one, and the files that make one.

mod files;
mod judges;
mod read;
mod source;
mod write;

pub use files::{Destination, Files, portable};
pub use read::{Package, PackagedCase, Submission};
pub use source::Source;
pub use write::Kattis;

use crate::program::Verdict;

pub const CONFIG: &str = "problem.yaml";
pub const STATEMENT_FILE: &str = "statement/problem.en.md";
pub const ACCEPTED: &str = "accepted";

/// The folder of a submission that first fails so.
pub fn folder_for(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        None => ACCEPTED,
        Some(Verdict::WA) => "wrong_answer",
        Some(Verdict::TLE) => "time_limit_exceeded",
        // The format has no folder for these limits: a program that passes them crashes.
        Some(Verdict::RE | Verdict::MLE | Verdict::OLE) => "run_time_error",
    }
}
