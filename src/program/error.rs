//! Why a program could not be judged.

use std::io;

use crate::text::escape_line;

/// The text is already escaped, and of bounded length.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ProgramError {
    /// The user asked for something that does not exist or does not parse.
    #[error("{0}")]
    Usage(String),
    /// A program does not compile, cannot start, is a checker that broke, or the machine ran short.
    #[error("{0}")]
    Failed(String),
    #[error("interrupted")]
    Interrupted,
    /// The runner's deadline has passed. It says nothing about the program.
    #[error("the time ran out")]
    OutOfTime,
}

pub(super) const NO_DISK: &str =
    "the disk is full; free some space, or set TMPDIR or COUNTERPLAY_CACHE to another disk";
pub(super) const NO_DESCRIPTORS: &str = "no file descriptors are left (see `ulimit -n`)";
pub(super) const NO_PROCESSES: &str = "no more processes or threads are allowed (see `ulimit -u`)";
pub(super) const NO_MEMORY: &str = "the machine is out of memory";
pub const KILLED: &str = "it was killed from outside, as when the machine is out of memory";

/// An error of the system, escaped, in plain words where it is a shortage.
pub fn describe(error: &io::Error) -> String {
    let errno = error.raw_os_error();
    // `tempfile` hides the number behind a path, and keeps the kind.
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => NO_DISK.into(),
        io::ErrorKind::OutOfMemory => format!("{NO_MEMORY}, or `ulimit -v` is too low"),
        _ if errno == Some(libc::EAGAIN) => NO_PROCESSES.into(),
        _ if matches!(errno, Some(libc::EMFILE | libc::ENFILE)) => NO_DESCRIPTORS.into(),
        _ => escape_line(error.to_string()),
    }
}

impl From<io::Error> for ProgramError {
    fn from(error: io::Error) -> Self {
        ProgramError::Failed(format!("cannot run programs: {}", describe(&error)))
    }
}
