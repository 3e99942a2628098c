//! Runs programs, one at a time.

pub(super) mod verdict;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::backend::linux::helper::Helper;
use super::backend::linux::warm::Pool;
use super::backend::streams::Streams;
use super::{Limits, Program, ProgramError, Run, backend::linux, interrupt};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// Fork from a warm process where that is possible, and otherwise start cold.
    Warm,
    /// Start the program as a judge would.
    Cold,
}

#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub input: &'a [u8],
    /// Replaces `{seed}` in the arguments, or is added as the last one.
    pub seed: Option<u32>,
    pub limits: Limits,
    pub start: Start,
}

/// One for each worker thread. Its processes start when needed, and end when it is dropped.
#[derive(Debug)]
pub struct Runner {
    executable: PathBuf,
    always_cold: bool,
    streams: Option<Streams>,
    helper: Option<Helper>,
    pool: Pool,
}

impl Default for Runner {
    fn default() -> Self {
        Runner::new()
    }
}

impl Runner {
    /// For an executable whose `main` begins with [`serve_if_helper`](super::serve_if_helper).
    pub fn new() -> Runner {
        Runner::with_helper(linux::own_executable())
    }

    /// For any other: `executable` is the path of one that does.
    pub fn with_helper(executable: impl Into<PathBuf>) -> Runner {
        Runner {
            executable: executable.into(),
            always_cold: env::var_os("COUNTERPLAY_START").is_some_and(|start| start == "cold"),
            streams: None,
            helper: None,
            pool: Pool::default(),
        }
    }

    pub fn run(&mut self, program: &Program, request: &Request) -> Result<Run, ProgramError> {
        self.run_with(program, &[], request)
    }

    /// Runs `program` with `arguments` after its own.
    pub(super) fn run_with(
        &mut self,
        program: &Program,
        arguments: &[OsString],
        request: &Request,
    ) -> Result<Run, ProgramError> {
        interrupt::check()?;
        let limits = program.enforced(request.limits);
        let mut words = program.words(request.seed, request.limits.memory);
        words.extend_from_slice(arguments);
        let streams = match &self.streams {
            Some(streams) => streams,
            None => self.streams.insert(Streams::new()?),
        };

        if request.start == Start::Warm
            && !self.always_cold
            && let Some(outcome) =
                self.pool.run(&self.executable, program, &words, request.input, streams, &limits)?
        {
            let run = Run::judge(outcome, streams, &request.limits, &limits)?;
            return Ok(Run { warm: true, ..run });
        }

        // An error drops the helper, which ends whatever is running.
        let mut helper = take_or_start(&mut self.helper, &self.executable)?;
        streams.load(request.input)?;
        let launch = program.launch(words, &limits, helper.scratch());
        let outcome = helper.run(launch, streams, &limits)?;
        helper.clear_scratch()?;
        self.helper = Some(helper);
        Ok(Run::judge(outcome, streams, &request.limits, &limits)?)
    }

    /// A private folder for the files that a checker reads.
    pub(super) fn folder(&mut self) -> Result<&Path, ProgramError> {
        let helper = take_or_start(&mut self.helper, &self.executable)?;
        Ok(self.helper.insert(helper).folder())
    }
}

fn take_or_start(helper: &mut Option<Helper>, executable: &Path) -> std::io::Result<Helper> {
    helper.take().map_or_else(|| Helper::new(executable, &env::temp_dir()), Ok)
}
