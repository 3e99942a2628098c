//! Gives each run the fastest start that it can have.

use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::{io, mem};

use super::cold::Cold;
use super::jvm::Jvms;
use super::platform::{Forks, platform};
use super::streams::Streams;
use super::{Job, Running, Start, Usage};
use crate::program::ProgramError;

#[derive(Debug)]
pub struct Backend {
    cold: Cold,
    forks: Option<Box<dyn Forks>>,
    jvms: Jvms,
    /// The kernel's count, when we last looked.
    oom_kills: Option<u64>,
}

impl Backend {
    /// `helper` is an executable that can serve as one.
    pub fn new(helper: PathBuf) -> Backend {
        let (forks, oom_kills) = (platform().forks(), platform().oom_kills());
        Backend { cold: Cold::new(helper), forks, jvms: Jvms::default(), oom_kills }
    }

    /// Runs `job` to its end or to a limit, and leaves what it wrote in `streams`. Nothing that it
    /// started goes on running, even after an error.
    pub fn run(&mut self, job: &Job, streams: &Streams) -> Result<Usage, ProgramError> {
        let fast = match (job.start, &job.program.0.jvm_server, &mut self.forks) {
            (Start::Reuse, Some(server), _) => {
                self.jvms.run(server, job, streams, &mut self.cold)?
            }
            (Start::Cold, ..) | (.., None) => None,
            (.., Some(forks)) => forks.run(&self.cold.executable, job, streams)?,
        };
        let mut usage = match fast {
            Some(usage) => usage,
            None => self.cold.run(job, streams)?,
        };
        if usage.was_killed() {
            let before = mem::replace(&mut self.oom_kills, platform().oom_kills());
            usage.oom_killed = self.oom_kills > before;
        }
        Ok(usage)
    }

    /// Starts `job` with `pipes` as its standard input and output, and leaves it running.
    pub fn start(
        &mut self,
        job: &Job,
        streams: &Streams,
        pipes: [BorrowedFd<'_>; 2],
    ) -> Result<Box<dyn Running + '_>, ProgramError> {
        if job.start != Start::Cold
            && let Some(forks) = &mut self.forks
            && let Some(running) = forks.start(&self.cold.executable, job, streams, pipes)?
        {
            return Ok(running);
        }
        self.cold.start(job, streams, pipes)
    }

    /// A private folder that lasts as long as the backend does.
    pub fn folder(&mut self) -> io::Result<&Path> {
        self.cold.folder()
    }
}
