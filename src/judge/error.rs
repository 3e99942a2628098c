//! Why a command could not do its work.

use std::io;
use std::path::Path;

use super::Authority;
use crate::format::Case;
use crate::problem::OpenError;
use crate::program::ProgramError;
use crate::text::{excerpt, shown};

/// The text is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Bad usage or bad input.
    #[error("{0}")]
    Usage(String),
    /// Something other than the subject is broken, or out of reach.
    #[error("{0}")]
    CannotJudge(String),
    /// Two judges, or two runs of one, gave different answers, so no finding can be believed.
    #[error("{0}")]
    Disagreement(String),
    /// An oracle that is a program crashed on these tests, which a smaller size might avoid.
    #[error("{message}")]
    OracleCrashed { by: Authority, message: String, cases: Vec<Case> },
    /// A deadline cut the work short. It says nothing about any program.
    #[error("the time ran out")]
    OutOfTime,
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn file(doing: &str, path: &Path, error: io::Error) -> Error {
        Error::Usage(format!("cannot {doing} {}: {error}", shown(path)))
    }

    /// Whether the work was only cut short, and nothing is wrong.
    pub fn is_stop(&self) -> bool {
        matches!(self, Error::OutOfTime | Error::Interrupted)
    }

    /// Adds the input on which something other than the subject broke.
    pub(super) fn on_input(self, input: &[u8]) -> Error {
        match self {
            Error::CannotJudge(message) => {
                Error::CannotJudge(format!("{message}\n{}", section("on this input", input)))
            }
            other => other,
        }
    }
}

pub fn section(title: &str, text: &[u8]) -> String {
    format!("{title}:\n{}", excerpt(text, 0).text)
}

impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Mistake(message) => Error::Usage(message),
            OpenError::Shortage(message) => Error::CannotJudge(message),
        }
    }
}

impl From<ProgramError> for Error {
    fn from(error: ProgramError) -> Self {
        match error {
            ProgramError::Usage(message) => Error::Usage(message),
            ProgramError::Failed(message) => Error::CannotJudge(message),
            ProgramError::OutOfTime => Error::OutOfTime,
            ProgramError::Interrupted => Error::Interrupted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_is_not_taken_for_a_signal() {
        assert_eq!(Error::from(ProgramError::OutOfTime), Error::OutOfTime);
        assert_eq!(Error::from(ProgramError::Interrupted), Error::Interrupted);
    }
}
