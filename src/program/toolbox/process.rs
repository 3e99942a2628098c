//! Runs compilers, limited and cleaned up after like any other program.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::program::backend::linux::Launch;
use crate::program::backend::linux::helper::Helper;
use crate::program::backend::streams::Streams;
use crate::program::{Limits, ProgramError, Run};
use crate::text::escape;

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4 << 30, output: 1 << 30 };

pub struct ToolRunner<'a> {
    pub helper: Helper,
    streams: Streams,
    /// Where a compiler runs, and so where relative paths in its flags start.
    pub home: &'a Path,
}

impl<'a> ToolRunner<'a> {
    /// Works in a private folder inside `cache`, from where a build can be renamed into place.
    pub fn new(helper: &Path, cache: &Path, home: &'a Path) -> io::Result<Self> {
        Ok(ToolRunner { helper: Helper::new(helper, cache)?, streams: Streams::new()?, home })
    }

    /// The interpreter behind a shim of pyenv or asdf. A shim chooses by the current folder, which
    /// a program's scratch folder would hide, and takes longer than Python itself to start.
    pub fn python_behind(&mut self, tool: &str) -> Option<String> {
        let shim = super::search(Path::new(tool), self.home)?;
        shim.parent().filter(|folder| folder.ends_with("shims"))?;
        let ask = "import sys; sys.stdout.write(sys.executable)";
        let run = self.run(vec![shim.into(), "-I".into(), "-c".into(), ask.into()]).ok()?;
        String::from_utf8(run.stdout).ok().filter(|path| Path::new(path).is_file())
    }

    pub fn run(&mut self, words: Vec<OsString>) -> Result<Run, ProgramError> {
        let launch = Launch {
            words,
            // What an interrupted compiler leaves there goes with the helper's folder.
            environment: vec![("TMPDIR".into(), self.helper.scratch().into())],
            folder: self.home.into(),
            stack: 64 << 20,
            file_size: LIMITS.output + 1,
        };
        self.streams.load(&[])?;
        let outcome = self.helper.run(launch, &self.streams, &LIMITS)?;
        Ok(Run::judge(outcome, &self.streams, &LIMITS, &LIMITS)?)
    }

    /// The beginning of what the last compiler said.
    pub fn diagnostics(&self) -> io::Result<String> {
        let Streams { output, errors, .. } = &self.streams;
        Ok(escape([errors.head(256 << 10)?, output.head(64 << 10)?].concat()))
    }
}
