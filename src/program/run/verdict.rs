//! From how a program ended to what a judge would say.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;
use std::{fmt, io};

use serde::Serialize;

use super::stderr::Stderr;
use crate::program::backend::streams::Streams;
use crate::program::backend::{Start, Stopped, Usage};
use crate::program::{FilesHint, Limits};
use crate::text::{clip, units};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[allow(clippy::upper_case_acronyms)]
pub enum Verdict {
    WA,
    RE,
    TLE,
    MLE,
    OLE,
}

impl Verdict {
    /// Of the time or the memory limit, which one run may pass and the next may not.
    pub fn is_breach(self) -> bool {
        matches!(self, Verdict::TLE | Verdict::MLE)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub verdict: Verdict,
    /// Reads on from the program's name: "ended by SIGSEGV", "used more than 256 MB".
    pub reason: String,
}

const BY_SANITIZER: &str = "stopped by a sanitizer";
const DEADLOCK: &str = "waits for the judge, which waits for it; end each message with a line \
                        feed and flush it, and read only what the judge sends";

impl Fault {
    /// Whether it is a TLE that a longer limit might lift.
    pub fn is_past_time_limit(&self) -> bool {
        self.verdict == Verdict::TLE && self.reason != DEADLOCK
    }

    /// Whether a limit or a sanitizer ended the program, so that its exit status is no decision.
    pub(in crate::program) fn was_imposed(&self) -> bool {
        self.verdict != Verdict::RE || self.reason.starts_with(BY_SANITIZER)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    /// We ended it, at a limit.
    Stopped,
}

#[derive(Debug, Clone)]
pub struct Run {
    /// Never WA, which takes a comparison.
    pub fault: Option<Fault>,
    pub exit: Exit,
    /// After an OLE, only the beginning.
    pub stdout: Vec<u8>,
    /// Escaped: the end of stderr, or the head of a sanitizer's report.
    pub stderr: String,
    /// It exited with status 0, but its runtime reported an uncaught exception in a thread.
    pub thread_crashed: bool,
    /// This leaves out the loading of a warm process.
    pub cpu: Duration,
    pub peak_memory: u64,
    /// How it really started.
    pub start: Start,
    pub hint: Option<FilesHint>,
}

/// How much of stdout is kept after an OLE.
const OVERFLOW_BYTES: u64 = 64 << 10;

impl Run {
    /// `stated` are the limits that the user knows, and `enforced` those with the allowance for the
    /// program's runtime.
    pub(in crate::program) fn judge(
        usage: Usage,
        streams: &Streams,
        stated: &Limits,
        enforced: &Limits,
    ) -> io::Result<Run> {
        let exit = match (usage.stopped, usage.status.code()) {
            (Some(_), _) => Exit::Stopped,
            (None, Some(code)) => Exit::Status(code),
            (None, None) => Exit::Signal(usage.status.signal().unwrap_or_default()),
        };
        let stderr = Stderr::read(&streams.errors, exit == Exit::Status(0))?;
        let flooded = (usage.stopped == Some(Stopped::Flooding)).then_some("stdout");
        let overflowing = flooded.or(streams.overflowing(enforced.output)?);

        let memory = || units::size(stated.memory);
        let time = || units::duration(enforced.time);
        let output = || units::size(enforced.output);
        let fault = |verdict, reason| Some(Fault { verdict, reason });
        let fault = if let Some(stream) = overflowing {
            fault(Verdict::OLE, format!("wrote more than {} to {stream}", output()))
        } else if exit == Exit::Signal(libc::SIGXFSZ)
            || usage.largest_file > enforced.output
            || stderr.reports(libc::EFBIG)
        {
            fault(Verdict::OLE, format!("wrote more than {} to a file", output()))
        } else if usage.peak_memory > enforced.memory {
            fault(Verdict::MLE, format!("used more than {}", memory()))
        } else if stderr.reports_refused_allocation() {
            fault(Verdict::MLE, format!("ran out of memory, with a limit of {}", memory()))
        } else if let Some(headline) = stderr.sanitizer_headline() {
            fault(Verdict::RE, format!("{BY_SANITIZER}: {}", clip(headline, 160)))
        } else if usage.cpu > enforced.time {
            fault(Verdict::TLE, format!("used more than {} of CPU time", time()))
        } else {
            match exit {
                Exit::Status(0) => None,
                Exit::Status(code) => fault(Verdict::RE, format!("exit status {code}")),
                Exit::Signal(signal) => fault(Verdict::RE, format!("ended by {}", name(signal))),
                Exit::Stopped => match usage.stopped {
                    Some(Stopped::Dismissed) => None,
                    Some(Stopped::Deadlocked) => fault(Verdict::TLE, DEADLOCK.to_owned()),
                    _ => fault(Verdict::TLE, format!("slept or waited for more than {}", time())),
                },
            }
        };
        let kept = match overflowing {
            Some(_) => enforced.output.min(OVERFLOW_BYTES),
            None => u64::MAX,
        };
        Ok(Run {
            fault,
            exit,
            stdout: streams.printed(kept)?,
            stderr: stderr.excerpt(),
            thread_crashed: stderr.thread_crashed,
            cpu: usage.cpu,
            peak_memory: usage.peak_memory,
            start: usage.start,
            hint: None,
        })
    }
}

fn name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), str::to_owned)
}
