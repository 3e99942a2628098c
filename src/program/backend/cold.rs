//! Plain starts: a new process for each run, as on a judge.

use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::{env, io};

use super::helper::Helper;
use super::meter::Sample;
use super::streams::Streams;
use super::watch::Watch;
use super::{Idleness, Job, Running, Usage};
use crate::program::ProgramError;

#[derive(Debug)]
pub struct Cold {
    /// One that can serve as a helper.
    pub executable: PathBuf,
    helper: Option<Helper>,
}

/// Dropping it drops the helper, which ends whatever is running.
struct Started<'c> {
    helper: Helper,
    home: &'c mut Option<Helper>,
}

impl Cold {
    pub fn new(executable: PathBuf) -> Cold {
        Cold { executable, helper: None }
    }

    fn take_helper(&mut self) -> io::Result<Helper> {
        self.helper.take().map_or_else(|| Helper::new(&self.executable, &env::temp_dir()), Ok)
    }

    pub fn folder(&mut self) -> io::Result<&Path> {
        let helper = self.take_helper()?;
        Ok(self.helper.insert(helper).folder())
    }

    pub fn run(&mut self, job: &Job, streams: &Streams) -> Result<Usage, ProgramError> {
        // An error drops the helper, which ends whatever is running.
        let mut helper = self.take_helper()?;
        helper.scratch.load(job, streams)?;
        let launch = job.launch(&helper);
        let watch = Watch::new(streams, job.limits, job.deadline);
        let mut usage = job.program.0.sources.unchanged_during(|| helper.run(launch, watch))?;
        helper.scratch.clear(&mut usage, Some((job, streams)))?;
        self.helper = Some(helper);
        Ok(usage)
    }

    pub fn start(
        &mut self,
        job: &Job,
        streams: &Streams,
        [input, output]: [BorrowedFd<'_>; 2],
    ) -> Result<Box<dyn Running + '_>, ProgramError> {
        let ([.., errors], mut helper) = (streams.files(), self.take_helper()?);
        streams.load(&[])?;
        let launch = job.launch(&helper);
        let start = || helper.start(launch, &[input, output, errors]);
        job.program.0.sources.unchanged_during(start)?;
        Ok(Box::new(Started { helper, home: &mut self.helper }))
    }
}

impl Running for Started<'_> {
    fn ending(&self) -> BorrowedFd<'_> {
        self.helper.reports()
    }

    fn sample(&mut self) -> io::Result<Sample> {
        self.helper.processes.sample()
    }

    fn idleness(&mut self) -> io::Result<Idleness> {
        self.helper.processes.idleness()
    }

    fn finish(self: Box<Self>, mut usage: Usage) -> Result<Usage, ProgramError> {
        self.helper.stop(&mut usage)?;
        self.helper.scratch.clear(&mut usage, None)?;
        *self.home = Some(self.helper);
        Ok(usage)
    }
}
