//! What starts a program, holds it to its limits and measures it. It gives no verdict.
//!
//! The `starter` tries a reused `jvm`, or a fork where the `platform` has those, and else a `cold`
//! start. Every process comes from a `helper`, and is measured by a `watch`.

// Forks and their accounts are Linux's alone.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod cold;
pub(super) mod helper;
pub(super) mod jvm;
#[cfg(target_os = "linux")]
mod linux;
pub(super) mod meter;
pub(super) mod platform;
mod portable;
pub(super) mod scratch;
mod starter;
pub(super) mod streams;
pub(super) mod watch;

use std::ffi::OsString;
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use helper::{Helper, Launch};
use meter::Sample;
pub use starter::Backend;
use streams::Streams;

use super::{Limits, Program, ProgramError};

/// What is linked into a compiled program, so that it can be forked.
pub const FORK_SERVER: &str = include_str!("linux/warm/server.c");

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
    /// In an interpreter or a JVM that may have run the program before.
    Reuse,
}

/// How a program becomes a warm process, of which each run is a fork.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forking {
    /// [`FORK_SERVER`] is linked in.
    Linked,
    /// The word at this index is a Python script.
    Python(usize),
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

impl Job<'_> {
    fn launch(&self, helper: &Helper) -> Launch {
        self.program.launch(self.words.to_vec(), &self.limits, &helper.scratch.path)
    }

    /// Whether a run had an ordinary ending, within every limit.
    fn ended_well(&self, usage: &Usage, streams: &Streams) -> io::Result<bool> {
        Ok(usage.stopped.is_none()
            && usage.status.code().is_some_and(self.is_ordinary)
            && usage.cpu <= self.limits.time
            && usage.peak_memory <= self.limits.memory
            && usage.largest_file <= self.limits.output
            && streams.overflowing(self.limits.output)?.is_none())
    }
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
