//! Waiting for a program, and noticing when it has gone past a limit.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::helper::Ended;
use super::meter::{LONGEST_GAP, Meter, Sample};
use super::platform::Processes;
use super::streams::Streams;
use super::{Stopped, Usage};
use crate::program::{Limits, ProgramError, interrupt};

/// The supervision of one run. Make it just before the run starts.
#[derive(Debug, Clone, Copy)]
pub struct Watch<'a> {
    pub streams: &'a Streams,
    /// The CPU time that the process had used before this run, where that is known.
    pub earlier_cpu: Option<Duration>,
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
            earlier_cpu: Some(Duration::ZERO),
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
        processes: &mut dyn Processes,
        mut wait: impl FnMut() -> io::Result<Option<Ended>>,
    ) -> Result<Usage, ProgramError> {
        let mut meter = Meter::new(self.limits, self.started);
        let mut earlier_cpu = self.earlier_cpu;
        while meter.usage.stopped.is_none() {
            if let Some(ended) = wait()? {
                add_account(&mut meter.usage, ended);
                break;
            }
            interrupt::check_with(self.deadline)?;
            if self.abandoned.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                return Err(ProgramError::OutOfTime);
            }
            if meter.since_last_sample() < self.interval {
                continue;
            }
            let sample = processes.sample()?;
            let mut cpu = sample.cpu.saturating_sub(*earlier_cpu.get_or_insert(sample.cpu));
            if self.earlier_cpu.is_none() {
                // The first sample may have been rounded down, or stale.
                cpu = cpu.min(self.started.elapsed());
            }
            meter.note(Sample { cpu, ..sample }, false);
            if self.streams.overflowing(self.limits.output)?.is_some() {
                meter.usage.stopped = Some(Stopped::OverLimit);
            }
        }
        Ok(meter.usage)
    }
}

/// Adds the kernel's final account to the samples. Only samples see several processes' memory
/// together.
pub fn add_account(usage: &mut Usage, ended: Ended) {
    usage.status = ExitStatus::from_raw(ended.status);
    usage.cpu = usage.cpu.max(ended.cpu);
    usage.peak_memory = usage.peak_memory.max(ended.peak_memory);
}
