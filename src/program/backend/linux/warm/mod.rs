//! The fast start: a program is loaded once, and each run is a fork of it. A Python script may also
//! run many times in one fork, which is `reuse`.

mod reuse;
mod server;

use std::path::Path;
use std::sync::Arc;

pub use server::C_SERVER;
use server::{Command, Server};

use crate::program::backend::streams::Streams;
use crate::program::backend::{Job, Usage};
use crate::program::{Program, ProgramError};

/// Enough for every program of a problem. Each holds two processes and four descriptors.
const MOST_SERVERS: usize = 8;

/// How a program becomes a warm process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forking {
    /// `server.c` is linked in.
    Linked,
    /// The word at this index is a Python script.
    Python(usize),
}

/// A program, with what cannot change once its server has started.
#[derive(Debug)]
struct Entry {
    program: Program,
    words: usize,
    memory: u64,
    output: u64,
    /// `None` marks a program that has to start cold.
    server: Option<Server>,
    policy: reuse::Policy,
}

impl Entry {
    fn new(job: &Job, server: Option<Server>) -> Entry {
        Entry {
            program: job.program.clone(),
            words: job.words.len(),
            memory: job.limits.memory,
            output: job.limits.output,
            server,
            policy: reuse::Policy::default(),
        }
    }

    fn serves(&self, job: &Job) -> bool {
        Arc::ptr_eq(&self.program.0, &job.program.0)
            && self.words == job.words.len()
            && self.memory == job.limits.memory
            && self.output == job.limits.output
    }
}

/// One runner's warm processes, the most recently used last.
#[derive(Debug, Default)]
pub struct Pool(Vec<Entry>);

impl Pool {
    /// Gives `None` where the run has to be made cold instead.
    pub fn run(
        &mut self,
        executable: &Path,
        job: &Job,
        streams: &Streams,
    ) -> Result<Option<Usage>, ProgramError> {
        let Some(forking) = job.program.0.forking else { return Ok(None) };
        let Some(command) = Command::new(job.words) else { return Ok(None) };
        let mut entry = match self.0.iter().position(|entry| entry.serves(job)) {
            Some(index) => self.0.remove(index),
            None => {
                let start = || or_cold(Server::start(executable, forking, job, streams));
                Entry::new(job, job.program.0.sources.unchanged_during(start)?)
            }
        };
        let Some(server) = &mut entry.server else {
            self.keep(entry);
            return Ok(None);
        };
        let result = or_cold(entry.policy.run(server, &command, job, streams));
        let trusted = matches!(&result, Ok(Some(usage)) if !server.may_hide_mle(usage, job));
        if matches!(result, Ok(None)) {
            entry.server = None;
        }
        // Dropping a server ends a run that could not be stopped. The next run starts another.
        if entry.server.as_ref().is_none_or(Server::is_idle) {
            self.keep(entry);
        }
        if trusted { result } else { result.map(|_| None) }
    }

    fn keep(&mut self, entry: Entry) {
        self.0.push(entry);
        if self.0.len() > MOST_SERVERS {
            self.0.remove(0);
        }
    }
}

/// A warm process that fails is no error: a cold start will work, or will name the cause.
fn or_cold<T>(result: Result<T, ProgramError>) -> Result<Option<T>, ProgramError> {
    match result {
        Err(ProgramError::Failed(_)) => Ok(None),
        result => result.map(Some),
    }
}
