//! The backend for Linux.
//!
//! A cold start goes through a `helper` process, and a fast one through a `warm` process. Either
//! way the run is measured by `watch`, which reads its process `tree` from `/proc`.

mod channel;
pub mod helper;
mod live;
mod process;
mod tree;
pub mod warm;
mod watch;

use std::env;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::mem::{self, MaybeUninit};
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, RawDir, memfd_create};
use rustix::io::Errno;

use channel::{Channel, Received};
use helper::Helper;
use process::{Ended, adopt_orphans, end_descendants, has_exited, spawn};
pub use process::{Launch, is_ignored};
use tree::ProcessTree;
use warm::Pool;
pub use watch::Watch;

use super::streams::Streams;
use super::{Backend, Job, Running, Start, Usage};
use crate::program::ProgramError;

#[derive(Debug)]
pub struct Linux {
    /// An executable that can serve as a helper.
    executable: PathBuf,
    helper: Option<Helper>,
    pool: Pool,
    /// The kernel's count, when we last looked.
    oom_kills: Option<u64>,
}

impl Linux {
    pub fn new(executable: PathBuf) -> Linux {
        Linux { executable, helper: None, pool: Pool::default(), oom_kills: oom_kills() }
    }

    fn take_helper(&mut self) -> io::Result<Helper> {
        self.helper.take().map_or_else(|| Helper::new(&self.executable, &env::temp_dir()), Ok)
    }

    fn run_cold(&mut self, job: &Job, streams: &Streams) -> Result<Usage, ProgramError> {
        // An error drops the helper, which ends whatever is running.
        let mut helper = self.take_helper()?;
        streams.load(job.input)?;
        let launch = job.program.launch(job.words.to_vec(), &job.limits, helper.scratch());
        let watch = Watch::new(streams, job.limits, job.deadline);
        let mut usage = job.program.0.sources.unchanged_during(|| helper.run(launch, watch))?;
        helper.clear_scratch(&mut usage)?;
        self.helper = Some(helper);
        Ok(usage)
    }
}

impl Backend for Linux {
    fn run(&mut self, job: &Job, streams: &Streams) -> Result<Usage, ProgramError> {
        let warm = match job.start {
            Start::Cold => None,
            Start::Fork | Start::Reuse => self.pool.run(&self.executable, job, streams)?,
        };
        let mut usage = match warm {
            Some(usage) => usage,
            None => self.run_cold(job, streams)?,
        };
        if usage.was_killed() {
            let before = mem::replace(&mut self.oom_kills, oom_kills());
            usage.oom_killed = self.oom_kills > before;
        }
        Ok(usage)
    }

    fn start(
        &mut self,
        job: &Job,
        streams: &Streams,
        pipes: [BorrowedFd<'_>; 2],
    ) -> Result<Box<dyn Running + '_>, ProgramError> {
        self.start_on_pipes(job, streams, pipes)
    }

    fn folder(&mut self) -> io::Result<&Path> {
        let helper = self.take_helper()?;
        Ok(self.helper.insert(helper).folder())
    }
}

/// How many processes the kernel has killed for want of memory, in any control group.
fn oom_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

/// This executable, even if its file has been replaced since it started.
pub fn own_executable() -> PathBuf {
    PathBuf::from("/proc/self/exe")
}

/// A file that has no name and never reaches a disk.
pub fn memory_file(label: &str) -> io::Result<File> {
    match memfd_create(label, MemfdFlags::CLOEXEC) {
        Ok(file) => Ok(file.into()),
        Err(Errno::NOSYS | Errno::PERM | Errno::ACCESS) => Err(io::Error::other(
            "the system call memfd_create is missing or forbidden; \
             it needs Linux 3.17, and a sandbox must allow it",
        )),
        Err(error) => Err(error.into()),
    }
}

/// Whether an open folder holds nothing. It is asked after every run, so it allocates nothing.
fn is_empty(mut folder: &File) -> io::Result<bool> {
    folder.rewind()?;
    let mut buffer = [MaybeUninit::uninit(); 1024];
    let mut entries = RawDir::new(folder, &mut buffer);
    while let Some(entry) = entries.next() {
        if !matches!(entry?.file_name().to_bytes(), b"." | b"..") {
            return Ok(false);
        }
    }
    Ok(true)
}
