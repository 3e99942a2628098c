//! Runs programs, one at a time.

pub(super) mod live;
mod shortage;
pub(super) mod stderr;
pub(super) mod verdict;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::backend::platform::{START_VARIABLE, platform};
use super::backend::streams::{Left, Streams};
use super::backend::{Backend, Job};
use super::{KILLED, Limits, Program, ProgramError, Run, Start, Verdict, files, interrupt};

/// A fork adds a millisecond or two, which does not matter to a run that is longer than this. So a
/// reused run is given up here, and little is lost in making it again.
const LONG_RUN: Duration = Duration::from_millis(25);

#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub input: &'a [u8],
    /// Replaces `{seed}` in the arguments, or is added as the last one.
    pub seed: Option<u32>,
    pub limits: Limits,
    /// The fastest way that is allowed.
    pub start: Start,
}

/// One for each worker thread. Its processes start when needed, and end when it is dropped.
#[derive(Debug)]
pub struct Runner {
    backend: Backend,
    streams: Option<Streams>,
    /// The fastest way to start that the user allows.
    fastest: Start,
    long_run: Duration,
    deadline: Option<Instant>,
}

impl Default for Runner {
    fn default() -> Self {
        Runner::new()
    }
}

impl Runner {
    /// For an executable whose `main` begins with [`serve_if_helper`](super::serve_if_helper).
    pub fn new() -> Runner {
        Runner::with_helper(platform().own_executable())
    }

    /// For any other: `executable` is the path of one that does.
    pub fn with_helper(executable: impl Into<PathBuf>) -> Runner {
        let fastest = match env::var(START_VARIABLE).as_deref() {
            Ok("cold") => Start::Cold,
            Ok("fork") => Start::Fork,
            _ => Start::Reuse,
        };
        let backend = Backend::new(executable.into());
        Runner { backend, streams: None, fastest, long_run: LONG_RUN, deadline: None }
    }

    /// Sets the CPU time after which a reused run is given up. With a long one, the way that a run
    /// starts does not depend on the machine's speed.
    pub fn with_long_run(self, long_run: Duration) -> Runner {
        Runner { long_run, ..self }
    }

    /// Once `deadline` has passed, every run ends at once with [`ProgramError::OutOfTime`], until
    /// it is lifted.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }

    pub fn run(&mut self, program: &Program, request: &Request) -> Result<Run, ProgramError> {
        self.run_with(program, &[], request, |status| status == 0)
    }

    /// Runs a program with `arguments` after its own. A run whose exit status `is_ordinary` is not
    /// made again by a fork.
    pub(super) fn run_with(
        &mut self,
        program: &Program,
        arguments: &[OsString],
        request: &Request,
        is_ordinary: fn(i32) -> bool,
    ) -> Result<Run, ProgramError> {
        interrupt::check_with(self.deadline)?;
        let mut words = program.words(request.seed, request.limits.memory);
        words.extend_from_slice(arguments);
        let job = Job {
            program,
            words: &words,
            input: request.input,
            limits: program.enforced(request.limits),
            start: request.start.min(self.fastest),
            long_run: self.long_run,
            is_ordinary,
            deadline: self.deadline,
        };
        let streams = match &self.streams {
            Some(streams) => streams,
            None => self.streams.insert(Streams::new()?),
        };
        let usage = self.backend.run(&job, streams)?;
        program.0.sources.check_modules()?;
        let mut run = Run::judge(usage, streams, &request.limits, &job.limits)?;
        run.hint = match streams.left.take() {
            Left::Nothing => files::hint(program, &run, None),
            Left::Other(name) => files::hint(program, &run, Some(&name)),
            Left::Output(_) => None,
        };
        let mut cause = shortage::find(&run, &usage, streams, &job.limits)?;
        // Nothing tells who sent a SIGKILL. But a program that kills itself does so again.
        if cause.is_none()
            && usage.was_killed()
            && run.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::RE)
            && !self.backend.run(&job, streams)?.was_killed()
        {
            cause = Some(KILLED.into());
        }
        match cause {
            Some(cause) => Err(shortage::error(program, &cause, &run)),
            None => Ok(run),
        }
    }

    /// The end of the last run's stderr, escaped.
    pub(super) fn last_stderr(&self, most_bytes: u64) -> Result<String, ProgramError> {
        let Some(streams) = &self.streams else { return Ok(String::new()) };
        Ok(crate::text::escape(streams.errors.tail(most_bytes)?))
    }

    /// A private folder for the files that a checker reads.
    pub(super) fn folder(&mut self) -> Result<&Path, ProgramError> {
        Ok(self.backend.folder()?)
    }
}
