//! Why a program could not be judged.

use std::io;

use crate::text::escape_line;

/// The text is already escaped, and of bounded length.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ProgramError {
    /// The user asked for something that does not exist or does not parse.
    #[error("{0}")]
    Usage(String),
    /// A program does not compile, cannot start, or is a checker that broke.
    #[error("{0}")]
    Failed(String),
    #[error("interrupted")]
    Interrupted,
}

impl From<io::Error> for ProgramError {
    fn from(error: io::Error) -> Self {
        ProgramError::Failed(format!("cannot run programs: {}", escape_line(error.to_string())))
    }
}
