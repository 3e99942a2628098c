//! Holding samples of a running program to its limits.

use std::time::{Duration, Instant};

use super::{Stopped, Usage};
use crate::program::Limits;

/// How often a running program is measured. A quicker one is never looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// A program may sleep for as long as it may compute, and always for this long.
const MIN_SLEEP_LIMIT: Duration = Duration::from_millis(500);

/// The wall-clock limit, in sleep limits. It ends a program that is never seen asleep and yet gets
/// no CPU time, such as one that waits for a dead disk.
const WALL_LIMIT_FACTOR: u32 = 100;

/// A longer gap between samples means that we were suspended or starved, and says nothing of the
/// program.
pub const LONGEST_GAP: Duration = TICK.saturating_mul(5);

/// What a program and its descendants have used so far.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    /// On a processor, in the queue for one, or waiting for a disk.
    pub busy: bool,
}

#[derive(Debug)]
pub struct Meter {
    /// `stopped` is set once a limit has been passed.
    pub usage: Usage,
    limits: Limits,
    elapsed: Duration,
    asleep: Duration,
    last_sample: Instant,
}

impl Meter {
    pub fn new(limits: Limits, started: Instant) -> Meter {
        let (elapsed, asleep) = (Duration::ZERO, Duration::ZERO);
        Meter { usage: Usage::default(), limits, elapsed, asleep, last_sample: started }
    }

    pub fn since_last_sample(&self) -> Duration {
        self.last_sample.elapsed()
    }

    /// The time since the last sample does not count if the program `is_kept_waiting` by another.
    pub fn note(&mut self, sample: Sample, is_kept_waiting: bool) {
        let gap = self.since_last_sample().min(LONGEST_GAP);
        self.last_sample = Instant::now();
        if !is_kept_waiting {
            self.elapsed += gap;
            // Time in the queue for a processor is the machine's doing, so only sleep is charged.
            if !sample.busy {
                self.asleep += gap;
            }
        }
        let Meter { usage, limits, .. } = self;
        usage.cpu = usage.cpu.max(sample.cpu);
        usage.peak_memory = usage.peak_memory.max(sample.memory);
        let sleep_limit = limits.time.max(MIN_SLEEP_LIMIT);
        let wall_limit = sleep_limit.saturating_mul(WALL_LIMIT_FACTOR);
        if usage.cpu > limits.time || usage.peak_memory > limits.memory {
            usage.stopped = Some(Stopped::OverLimit);
        } else if self.asleep > sleep_limit || self.elapsed > wall_limit {
            usage.stopped = Some(Stopped::Waiting);
        }
    }
}
