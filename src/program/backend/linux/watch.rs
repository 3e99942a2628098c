//! Waiting for a program, and noticing when it has gone past a limit.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Ended, ProcessTree};
use crate::program::backend::streams::Streams;
use crate::program::backend::{Stopped, Usage};
use crate::program::{Limits, ProgramError, interrupt};

/// How often a running program is measured. A quicker one is never looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// A program may sleep for as long as it may compute, and always for this long.
const MIN_SLEEP_LIMIT: Duration = Duration::from_millis(500);

/// The wall-clock limit, in sleep limits. It ends a program that is never seen asleep and yet gets
/// no CPU time, such as one that waits for a dead disk.
const WALL_LIMIT_FACTOR: u32 = 100;

/// A longer gap between samples means that we were suspended or starved, and says nothing of the
/// program.
const LONGEST_GAP: Duration = TICK.saturating_mul(5);

/// The supervision of one run. Make it just before the run starts.
#[derive(Debug, Clone, Copy)]
pub struct Watch<'a> {
    pub streams: &'a Streams,
    /// The CPU time that the process had used before this run.
    pub earlier_cpu: Duration,
    /// The least time between samples.
    interval: Duration,
    limits: Limits,
    deadline: Option<Instant>,
    /// Once set, it ends the run as the deadline does.
    pub abandoned: Option<&'a AtomicBool>,
    started: Instant,
}

impl<'a> Watch<'a> {
    pub fn new(streams: &'a Streams, limits: Limits, deadline: Option<Instant>) -> Watch<'a> {
        Watch {
            streams,
            earlier_cpu: Duration::ZERO,
            interval: Duration::ZERO,
            limits,
            deadline,
            abandoned: None,
            started: Instant::now(),
        }
    }

    /// For a compiler. Measuring its large processes at every tick would slow it down.
    pub fn rarely(self) -> Watch<'a> {
        Watch { interval: LONGEST_GAP, ..self }
    }

    /// Calls `wait`, which blocks for one tick at most, until the program ends or has to be
    /// stopped. Stopping it is left to the caller, after an error too.
    pub fn until_end(
        &self,
        tree: &mut ProcessTree,
        mut wait: impl FnMut() -> io::Result<Option<Ended>>,
    ) -> Result<Usage, ProgramError> {
        let limits = &self.limits;
        let sleep_limit = limits.time.max(MIN_SLEEP_LIMIT);
        let wall_limit = sleep_limit.saturating_mul(WALL_LIMIT_FACTOR);
        let mut usage = Usage::default();
        let mut elapsed = Duration::ZERO;
        let mut asleep = Duration::ZERO;
        let mut last_sample = self.started;
        while usage.stopped.is_none() {
            if let Some(ended) = wait()? {
                add_account(&mut usage, ended);
                break;
            }
            interrupt::check_with(self.deadline)?;
            if self.abandoned.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                return Err(ProgramError::OutOfTime);
            }
            if last_sample.elapsed() < self.interval {
                continue;
            }
            let sample = tree.sample()?;
            let gap = last_sample.elapsed().min(LONGEST_GAP);
            last_sample = Instant::now();
            elapsed += gap;
            // Time in the queue for a processor is the machine's doing, so only sleep is charged.
            if !sample.busy {
                asleep += gap;
            }
            usage.cpu = usage.cpu.max(sample.cpu.saturating_sub(self.earlier_cpu));
            usage.peak_memory = usage.peak_memory.max(sample.memory);
            let over = usage.cpu > limits.time || usage.peak_memory > limits.memory;
            if over || self.streams.overflowing(limits.output)?.is_some() {
                usage.stopped = Some(Stopped::OverLimit);
            } else if asleep > sleep_limit || elapsed > wall_limit {
                usage.stopped = Some(Stopped::Waiting);
            }
        }
        Ok(usage)
    }
}

/// Adds the kernel's final account to the samples. Only samples see several processes' memory
/// together.
pub fn add_account(usage: &mut Usage, ended: Ended) {
    usage.status = ExitStatus::from_raw(ended.status);
    usage.cpu = usage.cpu.max(ended.cpu);
    usage.peak_memory = usage.peak_memory.max(ended.peak_memory);
}
