//! Runs compilers and other tools, limited and cleaned up after like any other program.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::program::backend::helper::{Helper, Launch};
use crate::program::backend::streams::Streams;
use crate::program::backend::watch::Watch;
use crate::program::{Limits, ProgramError, Run};
use crate::text::escape;

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4 << 30, output: 1 << 30 };
/// Compilers recurse on long expressions and deep templates.
const STACK_BYTES: u64 = 64 << 20;
/// Enough to reach the first error behind pages of warnings.
const DIAGNOSTIC_BYTES: u64 = 256 << 10;

/// It starts no process until it is used, so a build that is cached needs none.
pub struct ToolRunner<'a> {
    helper_executable: &'a Path,
    cache_folder: &'a Path,
    started: Option<(Helper, Streams)>,
    /// Where a tool runs, and so where relative paths in its flags start.
    pub home: &'a Path,
    /// Once set, every run ends with [`ProgramError::OutOfTime`].
    pub abandoned: Option<&'a AtomicBool>,
}

impl<'a> ToolRunner<'a> {
    pub fn new(helper_executable: &'a Path, cache_folder: &'a Path, home: &'a Path) -> Self {
        ToolRunner { helper_executable, cache_folder, started: None, home, abandoned: None }
    }

    /// A new, empty folder inside the cache, from where a build can be renamed into place.
    pub fn new_folder(&mut self) -> io::Result<PathBuf> {
        let (helper, _) = self.start()?;
        Ok(tempfile::Builder::new().prefix("build-").tempdir_in(helper.folder())?.keep())
    }

    pub fn run(&mut self, words: Vec<OsString>) -> Result<Run, ProgramError> {
        let (folder, abandoned) = (self.home.into(), self.abandoned);
        let (helper, streams) = self.start()?;
        let launch = Launch {
            words,
            // What an interrupted compiler leaves there goes with the helper's folder.
            environment: vec![("TMPDIR".into(), helper.scratch.path.clone().into())],
            folder,
            stack: STACK_BYTES,
            file_size: LIMITS.output + 1,
        };
        streams.load(&[])?;
        let mut watch = Watch::new(streams, LIMITS, None).rarely();
        watch.abandoned = abandoned;
        let usage = helper.run(launch, watch)?;
        Ok(Run::judge(usage, streams, &LIMITS, &LIMITS)?)
    }

    /// The beginning of what the last tool said.
    pub fn diagnostics(&mut self) -> io::Result<String> {
        let (_, Streams { output, errors, .. }) = self.start()?;
        Ok(escape([errors.head(DIAGNOSTIC_BYTES)?, output.head(DIAGNOSTIC_BYTES)?].concat()))
    }

    fn start(&mut self) -> io::Result<&mut (Helper, Streams)> {
        let started = match self.started.take() {
            Some(started) => started,
            None => (Helper::new(self.helper_executable, self.cache_folder)?, Streams::new()?),
        };
        Ok(self.started.insert(started))
    }
}
