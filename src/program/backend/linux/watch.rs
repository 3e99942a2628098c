//! Waiting for a program, and noticing when it has gone past a limit.

use std::io;
use std::time::{Duration, Instant};

use super::{Census, Ended};
use crate::program::backend::streams::Streams;
use crate::program::{Limits, ProgramError, interrupt};

/// How often a running program is measured. A quicker one is never looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// A program may sleep for as long as it may compute, and always for this long.
const LEAST_PATIENCE: Duration = Duration::from_millis(500);

/// Why a program had to be stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    /// Its CPU time, memory or output shows which.
    OverLimit,
    /// It did not finish, though it hardly computed.
    Waiting,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome {
    pub ended: Ended,
    pub stopped: Option<Stopped>,
}

impl Outcome {
    /// Adds the final account to the samples. Only samples see several processes' memory together.
    pub fn include(&mut self, last: Ended) {
        self.ended = Ended {
            status: last.status,
            cpu: last.cpu.max(self.ended.cpu),
            peak_memory: last.peak_memory.max(self.ended.peak_memory),
        };
    }
}

/// Calls `wait`, which blocks for one tick at most, until the program ends or has to be stopped.
/// Stopping it is left to the caller.
pub fn watch(
    census: &mut Census,
    streams: &Streams,
    limits: &Limits,
    mut wait: impl FnMut() -> io::Result<Option<Ended>>,
) -> Result<Outcome, ProgramError> {
    let mut outcome = Outcome::default();
    let (mut elapsed, mut asleep) = (Duration::ZERO, Duration::ZERO);
    let mut last = Instant::now();
    let patience = limits.time.max(LEAST_PATIENCE);
    while outcome.stopped.is_none() {
        if let Some(ended) = wait()? {
            outcome.include(ended);
            break;
        }
        interrupt::check()?;
        let sample = census.sample()?;
        // A long gap means that we were suspended or starved, and says nothing of the program.
        let step = last.elapsed().min(5 * TICK);
        last = Instant::now();
        elapsed += step;
        // Time in the queue for a processor is the machine's doing, so only sleep is charged.
        if !sample.busy {
            asleep += step;
        }
        outcome.include(Ended { status: 0, cpu: sample.cpu, peak_memory: sample.memory });
        let over = sample.cpu > limits.time || sample.memory > limits.memory;
        if over || streams.overflowing(limits.output)?.is_some() {
            outcome.stopped = Some(Stopped::OverLimit);
        } else if asleep > patience || elapsed > patience.saturating_mul(100) {
            outcome.stopped = Some(Stopped::Waiting);
        }
    }
    Ok(outcome)
}
