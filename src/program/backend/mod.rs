//! What starts a program, holds it to its limits and measures it. It gives no verdict.

pub(super) mod linux;
pub(super) mod meter;
pub(super) mod streams;

use std::ffi::OsString;
use std::os::fd::BorrowedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{fmt, io};

use meter::Sample;
use streams::Streams;

use super::{Limits, Program, ProgramError};

pub trait Backend: fmt::Debug + Send {
    /// Runs `job` to its end or to a limit, and leaves what it wrote in `streams`. Nothing that it
    /// started goes on running, even after an error.
    fn run(&mut self, job: &Job, streams: &Streams) -> Result<Usage, ProgramError>;

    /// Starts `job` with `pipes` as its standard input and output, and leaves it running.
    fn start(
        &mut self,
        job: &Job,
        streams: &Streams,
        pipes: [BorrowedFd<'_>; 2],
    ) -> Result<Box<dyn Running + '_>, ProgramError>;

    /// A private folder that lasts as long as the backend does.
    fn folder(&mut self) -> io::Result<&Path>;
}

/// A run that its caller watches. Dropping it ends the program and all that it started.
pub trait Running {
    /// Readable once the program has ended.
    fn ending(&self) -> BorrowedFd<'_>;

    fn sample(&mut self) -> io::Result<Sample>;

    fn idleness(&mut self) -> io::Result<Idleness>;

    /// Adds the final account to what was sampled. Unless that is `stopped`, the program has ended.
    fn finish(self: Box<Self>, sampled: Usage) -> Result<Usage, ProgramError>;
}

/// Why a program is not computing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Idleness {
    Busy,
    /// It is blocked on a pipe, and if it `is_alone`, it has no other thread or process.
    Reading {
        is_alone: bool,
    },
    /// It waits for something, which may be a pipe.
    Polling,
    Asleep,
}

impl Idleness {
    pub fn may_be_reading(self) -> bool {
        matches!(self, Idleness::Reading { .. } | Idleness::Polling)
    }
}

/// The ways to start a program, from the slowest to the fastest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    /// As a judge would.
    #[default]
    Cold,
    /// As a fork of a warm process, which has loaded the program and not yet run it.
    Fork,
    /// In an interpreter that may have run the script before.
    Reuse,
}

/// One run of a program.
#[derive(Debug, Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    /// The whole command line.
    pub words: &'a [OsString],
    pub input: &'a [u8],
    pub limits: Limits,
    /// The fastest way that is allowed.
    pub start: Start,
    /// The CPU time after which a reused run is given up, and made again as a fork.
    pub long_run: Duration,
    /// Whether an exit status is an ordinary ending, which a reused interpreter may be believed on.
    pub is_ordinary: fn(i32) -> bool,
    /// When to give up with [`ProgramError::OutOfTime`].
    pub deadline: Option<Instant>,
}

/// How a run ended, and what it used together with its descendants.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub start: Start,
    /// Means nothing where the run was stopped.
    pub status: ExitStatus,
    pub stopped: Option<Stopped>,
    pub cpu: Duration,
    /// Resident bytes.
    pub peak_memory: u64,
    /// The size of the largest file that it left in its scratch folder.
    pub largest_file: u64,
    /// It left files there, and the disk had no room for more.
    pub filled_disk: bool,
    /// The kernel killed it, because the machine or its container had no memory left.
    pub oom_killed: bool,
}

impl Usage {
    /// Whether it ended by a SIGKILL that was not ours, or as a shell does whose child got one.
    pub fn was_killed(&self) -> bool {
        let as_shell = self.status.code() == Some(128 + libc::SIGKILL);
        self.stopped.is_none() && (self.status.signal() == Some(libc::SIGKILL) || as_shell)
    }
}

/// Why a program had to be stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    /// Its CPU time, memory or output shows which.
    OverLimit,
    /// It did not finish, though it hardly computed.
    Waiting,
    /// It wrote more than the limit to a pipe.
    Flooding,
    /// It and the other side of a dialogue each waited for the other.
    Deadlocked,
    /// The other side had ended the dialogue.
    Dismissed,
}
