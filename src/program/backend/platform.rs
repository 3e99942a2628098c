//! What running programs needs of the system. Linux has better means for each than POSIX has.

use std::fs::File;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fmt, io};

use super::helper::Ended;
use super::meter::Sample;
use super::portable::Portable;
use super::streams::Streams;
use super::{Idleness, Job, Running, Usage};
use crate::program::ProgramError;

/// Chooses the platform, or the fastest way to start.
pub const START_VARIABLE: &str = "COUNTERPLAY_START";

pub fn platform() -> &'static dyn Platform {
    static IS_PORTABLE: LazyLock<bool> =
        LazyLock::new(|| env::var_os(START_VARIABLE).is_some_and(|it| it == "portable"));
    match *IS_PORTABLE {
        #[cfg(target_os = "linux")]
        false => &super::linux::Linux,
        _ => &Portable,
    }
}

pub trait Platform {
    fn own_executable(&self) -> PathBuf;

    fn anonymous_file(&self, label: &str) -> io::Result<File>;

    /// Whether an open folder holds nothing. It is asked after every run.
    fn is_empty(&self, folder: &File) -> io::Result<bool>;

    /// Those that the process `helper` starts.
    fn processes(&self, helper: i32) -> Box<dyn Processes>;

    /// Descendants that lose their parent become this process's children, where that can be had.
    fn adopt_orphans(&self) -> io::Result<()>;

    fn die_with_parent(&self) -> io::Result<()>;

    /// In the helper, once the group of `leader` has been killed and the leader waited for: sees
    /// to the end of what else it started, and adds that to its account.
    fn end_the_rest(&self, leader: i32, account: &mut Ended) -> io::Result<()>;

    /// How many processes the kernel has killed for want of memory.
    fn oom_kills(&self) -> Option<u64>;

    /// `None` where programs cannot be forked.
    fn forks(&self) -> Option<Box<dyn Forks>>;
}

/// A running program and its descendants.
pub trait Processes: fmt::Debug + Send {
    /// A new program has started, with this id.
    fn follow(&mut self, _leader: i32) {}

    fn sample(&mut self) -> io::Result<Sample>;

    fn idleness(&mut self) -> io::Result<Idleness>;
}

/// Runs that are forks of a warm process. `None` means that the run has to be made cold instead.
pub trait Forks: fmt::Debug + Send {
    fn run(
        &mut self,
        helper: &Path,
        job: &Job,
        streams: &Streams,
    ) -> Result<Option<Usage>, ProgramError>;

    fn start(
        &mut self,
        helper: &Path,
        job: &Job,
        streams: &Streams,
        pipes: [BorrowedFd<'_>; 2],
    ) -> Result<Option<Box<dyn Running + '_>>, ProgramError>;
}
