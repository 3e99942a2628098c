//! When a run is made in a reused interpreter, and when it is made again by a fork.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::server::{Command, Server};
use crate::program::ProgramError;
use crate::program::backend::streams::Streams;
use crate::program::backend::{Job, Start, Stopped, Usage};

/// Under a short time limit, a reused run is given up at this fraction of the limit.
const LIMIT_DIVISOR: u32 = 4;
/// A reused run that was given up is at fault where a fork takes this many times less CPU time.
const SUSPECT_SLOWDOWN: u32 = 4;
/// An interpreter may fail while a library imports a part of itself, which the server has loaded
/// by the next run. So reuse ends only after more failures than this.
const FORGIVEN_FAILURES: u32 = 3;

/// The runs between two checks double from the first number to the second. A check costs about as
/// much as 50 reused runs.
const FIRST_CHECK_INTERVAL: u32 = 2;
const LAST_CHECK_INTERVAL: u32 = 2048;

/// An interpreter's peak memory is that of all its runs, so it is retired once it has grown by this
/// many bytes.
const MOST_GROWTH: u64 = 32 << 20;

#[derive(Debug)]
pub struct Policy {
    check_interval: u32,
    unchecked_runs: u32,
    /// Reused runs that failed where a fork passed.
    needless_failures: u32,
    /// The last run was long or failed. The next is likely to be the same, and so to end as a fork.
    fork_next: bool,
    /// How much more CPU time a fork took than a reused run, at the last check. A fork that goes
    /// through the interpreter's teardown looks long, however short the script is.
    fork_overhead: Duration,
}

impl Default for Policy {
    fn default() -> Policy {
        Policy {
            check_interval: FIRST_CHECK_INTERVAL,
            unchecked_runs: 0,
            needless_failures: 0,
            fork_next: false,
            fork_overhead: Duration::ZERO,
        }
    }
}

impl Policy {
    pub fn run(
        &mut self,
        server: &mut Server,
        command: &Command,
        job: &Job,
        streams: &Streams,
    ) -> Result<Usage, ProgramError> {
        let never_reuse = &job.program.0.never_reuse;
        let allowed = job.start == Start::Reuse && !never_reuse.load(Ordering::Relaxed);
        if !allowed || self.fork_next || !server.is_python() {
            return self.fork(server, command, job, streams);
        }

        let time = job.long_run.min(job.limits.time / LIMIT_DIVISOR);
        let reused = server.reuse(command, job, time, streams)?;
        let (forked, differs) = match reused {
            Some(reused) if job.ended_well(&reused, streams)? => {
                self.unchecked_runs += 1;
                // An interpreter's first run has no earlier one to be affected by.
                if self.unchecked_runs < self.check_interval || server.reused_runs() == 1 {
                    if reused.peak_memory > server.loaded_memory() + MOST_GROWTH {
                        server.retire_interpreter()?;
                    }
                    return Ok(reused);
                }
                self.unchecked_runs = 0;
                self.check_interval = LAST_CHECK_INTERVAL.min(2 * self.check_interval);
                let output = streams.printed(u64::MAX)?;
                let forked = server.fork(command, job, streams)?;
                self.fork_overhead = forked.cpu.saturating_sub(reused.cpu);
                self.plan_next(&forked, job);
                let same = forked.status == reused.status && output == streams.printed(u64::MAX)?;
                (forked, !same)
            }
            failed => {
                let forked = self.fork(server, command, job, streams)?;
                let only_long = failed.is_some_and(|reused| {
                    reused.stopped == Some(Stopped::OverLimit)
                        && reused.cpu < forked.cpu * SUSPECT_SLOWDOWN
                });
                if !only_long && job.ended_well(&forked, streams)? {
                    self.needless_failures += 1;
                }
                (forked, self.needless_failures > FORGIVEN_FAILURES)
            }
        };
        if differs {
            never_reuse.store(true, Ordering::Relaxed);
        }
        Ok(forked)
    }

    fn fork(
        &mut self,
        server: &mut Server,
        command: &Command,
        job: &Job,
        streams: &Streams,
    ) -> Result<Usage, ProgramError> {
        let usage = server.fork(command, job, streams)?;
        self.plan_next(&usage, job);
        Ok(usage)
    }

    fn plan_next(&mut self, forked: &Usage, job: &Job) {
        let was_long = forked.cpu.saturating_sub(self.fork_overhead) > job.long_run;
        let is_ordinary =
            forked.stopped.is_none() && forked.status.code().is_some_and(job.is_ordinary);
        self.fork_next = was_long || !is_ordinary;
    }
}
