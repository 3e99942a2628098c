//! The fast start: a program is loaded once, and each run is a fork of it. A Python script may also
//! run many times in one fork, which is `reuse`.

mod channel;
mod live;
mod reuse;
mod server;

use std::os::fd::BorrowedFd;
use std::path::Path;
use std::sync::Arc;

use live::Forked;
use server::{Command, Server};

use crate::program::backend::platform::Forks;
use crate::program::backend::streams::Streams;
use crate::program::backend::{Job, Running, Usage};
use crate::program::{Program, ProgramError};

/// Enough for every program of a problem. Each holds two processes and four descriptors.
const MOST_SERVERS: usize = 8;

/// A program, with what cannot change once its server has started.
#[derive(Debug)]
struct Key {
    program: Program,
    words: usize,
    memory: u64,
    output: u64,
    /// Python looks at its streams once, when it starts.
    is_on_pipes: bool,
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        let rest = |key: &Key| (key.words, key.memory, key.output, key.is_on_pipes);
        Arc::ptr_eq(&self.program.0, &other.program.0) && rest(self) == rest(other)
    }
}

#[derive(Debug)]
pub struct Entry {
    key: Key,
    pub server: Server,
    policy: reuse::Policy,
}

#[derive(Debug, Default)]
pub struct Pool {
    /// One runner's warm processes, the most recently used last.
    warm: Vec<Entry>,
    /// The programs that have to start cold.
    cold: Vec<Key>,
}

impl Forks for Pool {
    fn run(
        &mut self,
        executable: &Path,
        job: &Job,
        streams: &Streams,
    ) -> Result<Option<Usage>, ProgramError> {
        let Some(command) = Command::new(job.words) else { return Ok(None) };
        let Some(mut entry) = self.take(executable, job, streams, None)? else { return Ok(None) };
        let result = or_cold(entry.policy.run(&mut entry.server, &command, job, streams));
        let trusted =
            matches!(&result, Ok(Some(usage)) if !entry.server.may_hide_mle(usage, &job.limits));
        self.put_back(entry, matches!(result, Ok(None)));
        if trusted { result } else { result.map(|_| None) }
    }

    fn start(
        &mut self,
        executable: &Path,
        job: &Job,
        streams: &Streams,
        pipes: [BorrowedFd<'_>; 2],
    ) -> Result<Option<Box<dyn Running + '_>>, ProgramError> {
        let Some(command) = Command::new(job.words) else { return Ok(None) };
        let Some(mut entry) = self.take(executable, job, streams, Some(pipes))? else {
            return Ok(None);
        };
        if or_cold(entry.server.fork_on_pipes(&command, streams, pipes))?.is_some() {
            return Ok(Some(Box::new(Forked { entry, pool: self, limits: job.limits })));
        }
        self.put_back(entry, true);
        Ok(None)
    }
}

impl Pool {
    fn take(
        &mut self,
        executable: &Path,
        job: &Job,
        streams: &Streams,
        pipes: Option<[BorrowedFd<'_>; 2]>,
    ) -> Result<Option<Entry>, ProgramError> {
        let key = Key {
            program: job.program.clone(),
            words: job.words.len(),
            memory: job.limits.memory,
            output: job.limits.output,
            is_on_pipes: pipes.is_some(),
        };
        let Some(forking) = job.program.0.forking.filter(|_| !self.cold.contains(&key)) else {
            return Ok(None);
        };
        if let Some(index) = self.warm.iter().position(|entry| entry.key == key) {
            return Ok(Some(self.warm.remove(index)));
        }
        let start = || or_cold(Server::start(executable, forking, job, streams, pipes));
        match job.program.0.sources.unchanged_during(start)? {
            Some(server) => Ok(Some(Entry { key, server, policy: reuse::Policy::default() })),
            None => {
                self.cold.push(key);
                Ok(None)
            }
        }
    }

    /// Dropping a server ends a run that could not be stopped. The next run starts another.
    pub fn put_back(&mut self, entry: Entry, has_failed: bool) {
        if has_failed {
            self.cold.push(entry.key);
        } else if entry.server.is_idle() {
            self.warm.push(entry);
            if self.warm.len() > MOST_SERVERS {
                self.warm.remove(0);
            }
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
