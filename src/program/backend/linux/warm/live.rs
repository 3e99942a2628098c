//! A fork that is left running, on the caller's pipes.

use std::io;
use std::os::fd::BorrowedFd;

use super::{Entry, Pool};
use crate::program::backend::meter::Sample;
use crate::program::backend::platform::Processes;
use crate::program::backend::{Idleness, Running, Usage};
use crate::program::{Limits, ProgramError};

/// Dropping it drops the server's helper, which ends whatever is running.
pub struct Forked<'p> {
    pub entry: Entry,
    pub pool: &'p mut Pool,
    pub limits: Limits,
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
