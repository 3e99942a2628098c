//! Runs that are started and left going, on the caller's pipes.

use std::io;
use std::os::fd::BorrowedFd;

use super::Linux;
use super::helper::Helper;
use super::warm::{Entry, Pool};
use crate::program::backend::meter::Sample;
use crate::program::backend::streams::Streams;
use crate::program::backend::{Idleness, Job, Running, Start, Usage};
use crate::program::{Limits, ProgramError};

/// Dropping either kind drops its helper, which ends whatever is running.
struct Cold<'b> {
    helper: Helper,
    home: &'b mut Option<Helper>,
}

struct Forked<'b> {
    entry: Entry,
    pool: &'b mut Pool,
    limits: Limits,
}

impl Linux {
    pub(super) fn start_on_pipes(
        &mut self,
        job: &Job,
        streams: &Streams,
        pipes: [BorrowedFd<'_>; 2],
    ) -> Result<Box<dyn Running + '_>, ProgramError> {
        let ([input, output], [.., errors]) = (pipes, streams.files());
        if job.start != Start::Cold
            && let Some(entry) = self.pool.fork_on_pipes(&self.executable, job, streams, pipes)?
        {
            return Ok(Box::new(Forked { entry, pool: &mut self.pool, limits: job.limits }));
        }
        let helper = self.take_helper()?;
        streams.load(&[])?;
        let launch = job.program.launch(job.words.to_vec(), &job.limits, helper.scratch());
        let start = || helper.start(launch, &[input, output, errors]);
        job.program.0.sources.unchanged_during(start)?;
        Ok(Box::new(Cold { helper, home: &mut self.helper }))
    }
}

impl Running for Cold<'_> {
    fn ending(&self) -> BorrowedFd<'_> {
        self.helper.reports()
    }

    fn sample(&mut self) -> io::Result<Sample> {
        self.helper.tree.sample()
    }

    fn idleness(&mut self) -> io::Result<Idleness> {
        self.helper.tree.idleness()
    }

    fn finish(self: Box<Self>, mut usage: Usage) -> Result<Usage, ProgramError> {
        self.helper.stop(&mut usage)?;
        self.helper.clear_scratch(&mut usage)?;
        *self.home = Some(self.helper);
        Ok(usage)
    }
}

impl Running for Forked<'_> {
    fn ending(&self) -> BorrowedFd<'_> {
        self.entry.server.answers()
    }

    fn sample(&mut self) -> io::Result<Sample> {
        self.entry.server.tree.sample()
    }

    fn idleness(&mut self) -> io::Result<Idleness> {
        self.entry.server.tree.idleness()
    }

    fn finish(mut self: Box<Self>, usage: Usage) -> Result<Usage, ProgramError> {
        let result = self.entry.server.finish_on_pipes(usage);
        let is_near_limit =
            result.as_ref().is_ok_and(|it| self.entry.server.may_hide_mle(it, &self.limits));
        self.pool.put_back(self.entry, matches!(result, Err(ProgramError::Failed(_))));
        if is_near_limit {
            return Err(io::Error::other("only a cold start can measure this run").into());
        }
        result
    }
}
