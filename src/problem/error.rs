//! Why a problem could not be opened.

/// The text is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    /// In the user's files or flags.
    #[error("{0}")]
    Mistake(String),
    /// The machine is at fault, and the files are not.
    #[error("{0}")]
    Shortage(String),
}

impl From<String> for OpenError {
    fn from(mistake: String) -> Self {
        OpenError::Mistake(mistake)
    }
}
