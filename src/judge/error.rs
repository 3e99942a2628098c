//! Why a command could not do its work.

use std::io;
use std::path::Path;

use crate::program::ProgramError;
use crate::text::{escape_line, excerpt};

/// The text is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Bad usage or bad input.
    #[error("{0}")]
    Usage(String),
    /// Something other than the subject is broken, or out of reach.
    #[error("{0}")]
    CannotJudge(String),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn file(doing: &str, path: &Path, error: io::Error) -> Error {
        Error::Usage(format!("cannot {doing} {}: {error}", shown(path)))
    }

    /// Adds the input on which something other than the subject broke.
    pub(crate) fn on_input(self, input: &[u8]) -> Error {
        match self {
            Error::CannotJudge(message) => {
                Error::CannotJudge(format!("{message}\n{}", section("on this input", input)))
            }
            other => other,
        }
    }
}

pub(crate) fn section(title: &str, text: &[u8]) -> String {
    format!("{title}:\n{}", excerpt(text).0)
}

/// A path, safe to print.
pub fn shown(path: &Path) -> String {
    escape_line(path.as_os_str().as_encoded_bytes())
}

impl From<ProgramError> for Error {
    fn from(error: ProgramError) -> Self {
        match error {
            ProgramError::Usage(message) => Error::Usage(message),
            ProgramError::Failed(message) => Error::CannotJudge(message),
            ProgramError::Interrupted | ProgramError::OutOfTime => Error::Interrupted,
        }
    }
}
