//! The fast start for Java and Kotlin: when a run is made in a JVM that is reused, and when it is
//! left to a cold start.

mod server;

use std::mem;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use server::{Reused, Server};

use super::cold::Cold;
use super::streams::Streams;
use super::{Job, Usage};
use crate::program::{Limits, Program, ProgramError};

/// The server's sources, by their names.
pub const SOURCES: [(&str, &str); 4] = [
    ("Server.java", include_str!("Server.java")),
    ("Run.java", include_str!("Run.java")),
    ("Loader.java", include_str!("Loader.java")),
    ("ClassFile.java", include_str!("ClassFile.java")),
];

/// Enough for a reference, a generator, a checker and a validator. Each holds up to its whole heap.
const MOST_JVMS: usize = 4;
/// A warm library saves a run up to half a second. So a reused run stands only if it took this
/// fraction of the time limit at most, or less than a JVM takes to start.
const LIMIT_DIVISOR: u32 = 2;
const STARTING_TIME: Duration = Duration::from_millis(100);
/// A run that is longer than this gains little from reuse. But one slow input that is shorter than
/// this many bytes says nothing of the others.
const LONG_RUN: Duration = Duration::from_millis(500);
const LEAST_LONG_INPUT: usize = 64 << 10;
/// A program that has cost more JVMs than this, in runs that a cold start passes, starts cold. A JVM
/// that had made so many runs has paid for itself, and may just have filled up.
const FORGIVEN_LOSSES: u32 = 3;
const WORTHWHILE_RUNS: u64 = 50;
/// The second run is checked by a cold start, and then runs at intervals that grow by this factor,
/// since a check costs as much as a hundred runs.
const CHECK_FACTOR: u64 = 8;
/// What a check gets beyond the time limit, which may have been meant for a fast start.
const CHECK_MARGIN: Duration = Duration::from_secs(1);

/// One runner's JVMs, the most recently used last.
#[derive(Debug, Default)]
pub struct Jvms(Vec<Entry>);

#[derive(Debug)]
struct Entry {
    program: Program,
    /// A JVM's heap is set when it starts.
    memory: u64,
    server: Option<Server>,
    passes: u64,
    next_check: u64,
    losses: u32,
    passes_at_last_loss: u64,
    /// The bytes of the shortest input that took too long to stand. Longer ones are not tried twice.
    long_input: usize,
}

impl Jvms {
    /// `classes` is the folder of the compiled server. `None` leaves the run to a cold start.
    pub fn run(
        &mut self,
        classes: &Path,
        job: &Job,
        streams: &Streams,
        cold: &mut Cold,
    ) -> Result<Option<Usage>, ProgramError> {
        let is_its = |entry: &Entry| {
            Arc::ptr_eq(&entry.program.0, &job.program.0) && entry.memory == job.limits.memory
        };
        let known = self.0.iter().position(is_its).map(|at| self.0.remove(at));
        if job.program.0.never_reuse.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let mut entry = known.unwrap_or_else(|| Entry {
            program: job.program.clone(),
            memory: job.limits.memory,
            server: None,
            passes: 0,
            next_check: 2,
            losses: 0,
            passes_at_last_loss: 0,
            long_input: usize::MAX,
        });
        let usage = entry.run(classes, job, streams, cold);
        self.0.push(entry);
        if self.0.len() > MOST_JVMS {
            self.0.remove(0);
        }
        usage
    }
}

impl Entry {
    fn run(
        &mut self,
        classes: &Path,
        job: &Job,
        streams: &Streams,
        cold: &mut Cold,
    ) -> Result<Option<Usage>, ProgramError> {
        if job.input.len() >= self.long_input.max(LEAST_LONG_INPUT) {
            return Ok(None);
        }
        let longest = (job.limits.time / LIMIT_DIVISOR).max(STARTING_TIME).min(job.limits.time);
        let usage = match self.reuse(classes, job, streams, &cold.executable)? {
            Reused::Ended(usage) if usage.cpu <= longest && job.ended_well(&usage, streams)? => {
                usage
            }
            Reused::Ended(usage) => {
                if usage.cpu > longest.max(LONG_RUN) {
                    self.long_input = self.long_input.min(job.input.len());
                }
                return Ok(None);
            }
            // Whoever takes it for a finding has it confirmed.
            Reused::TooSlow(usage) => return Ok(Some(usage)),
            Reused::Unfit => return Ok(give_up(job)),
            Reused::Lost => {
                let usage = cold.run(job, streams)?;
                let runs = self.passes - mem::replace(&mut self.passes_at_last_loss, self.passes);
                self.losses +=
                    u32::from(runs < WORTHWHILE_RUNS && job.ended_well(&usage, streams)?);
                if self.losses > FORGIVEN_LOSSES {
                    give_up(job);
                }
                return Ok(Some(usage));
            }
        };
        self.passes += 1;
        if self.passes < self.next_check {
            return Ok(Some(usage));
        }
        self.next_check *= CHECK_FACTOR;
        let output = streams.printed(u64::MAX)?;
        let limits = Limits { time: job.limits.time.saturating_add(CHECK_MARGIN), ..job.limits };
        let plain = cold.run(&Job { limits, ..*job }, streams)?;
        let is_same = plain.stopped.is_none()
            && plain.status == usage.status
            && output == streams.printed(u64::MAX)?;
        Ok(if is_same { Some(usage) } else { give_up(job) })
    }

    fn reuse(
        &mut self,
        classes: &Path,
        job: &Job,
        streams: &Streams,
        helper: &Path,
    ) -> Result<Reused, ProgramError> {
        let run = |server: Option<Server>| {
            let mut server = match server {
                Some(server) => server,
                None => Server::start(helper, classes, job, streams)?,
            };
            Ok((server.run(job, streams)?, server))
        };
        match run(self.server.take()) {
            Ok((reused, server)) => {
                self.server = matches!(reused, Reused::Ended(_)).then_some(server);
                Ok(reused)
            }
            // A cold start will work, or will name the cause.
            Err(ProgramError::Failed(_)) => Ok(Reused::Lost),
            Err(error) => Err(error),
        }
    }
}

fn give_up(job: &Job) -> Option<Usage> {
    job.program.0.never_reuse.store(true, Ordering::Relaxed);
    None
}
