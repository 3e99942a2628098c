//! The traced builds of the subject and of an oracle. They guide the search, and judge nothing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{Error, Input, Jury, Role};
use crate::problem::Command;
use crate::program::{
    FileNames, Instrument, Instrumented, Limits, Request, Toolbox, Trace, take_report,
};

/// A traced build ends itself long before this, unless its time goes into a library.
const TRACE_TIME: Duration = Duration::from_secs(3);

/// Whose source is traced.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Traced {
    Subject,
    /// The reference, or where that is no program, `trusted`.
    Oracle,
}

/// Nothing is built until [`Tracer::build`] is called.
pub struct Tracer {
    toolbox: Arc<Toolbox>,
    /// For each of [`Traced`].
    commands: [Option<Command>; 2],
    files: Option<FileNames>,
    builds: [OnceLock<Option<Instrumented>>; 2],
    abandoned: AtomicBool,
}

impl Traced {
    pub const BOTH: [Traced; 2] = [Traced::Subject, Traced::Oracle];
}

impl Tracer {
    pub(super) fn new(
        toolbox: Arc<Toolbox>,
        commands: [Option<Command>; 2],
        files: Option<FileNames>,
    ) -> Tracer {
        Tracer {
            toolbox,
            commands,
            files,
            builds: Default::default(),
            abandoned: AtomicBool::new(false),
        }
    }

    /// Waits if another thread is at it. A program that cannot be built so goes untraced.
    pub fn build(&self, which: Traced) -> Option<&Instrumented> {
        let build = || {
            let Command { text, base } = self.commands[which as usize].as_ref()?;
            let traced =
                self.toolbox.instrument(text, base, Instrument::Trace, Some(&self.abandoned));
            let Instrumented { program, lines } = traced.ok()??;
            Some(Instrumented { program: program.solving_in(self.files.as_ref()).ok()?, lines })
        };
        self.builds[which as usize].get_or_init(build).as_ref()
    }

    /// `None` while the build is still to come.
    pub fn built(&self, which: Traced) -> Option<Option<&Instrumented>> {
        self.builds[which as usize].get().map(Option::as_ref)
    }

    /// Ends the builds that are going on.
    pub fn abandon(&self) {
        self.abandoned.store(true, Ordering::Relaxed);
    }
}

impl Jury<'_> {
    /// `None` if the run failed.
    pub fn trace(
        &mut self,
        traced: &Instrumented,
        input: &Input,
        most_work: u64,
    ) -> Result<Option<Trace>, Error> {
        let limits = Limits { time: TRACE_TIME, ..self.setup.loose_limits() };
        let request = Request {
            input: &Trace::stdin(input.text(), most_work),
            seed: None,
            limits,
            start: self.setup.start.get(),
        };
        let started = Instant::now();
        let run = self.runner.run(&traced.program, &request).map_err(Error::from);
        self.usage.record(Role::Traced, started);
        match run {
            Ok(run) if run.fault.is_some() => Ok(None),
            Ok(mut run) => Ok(take_report(&mut run.stdout).and_then(|it| Trace::read(&it))),
            Err(error) if error.is_stop() => Err(error),
            // Whatever is really wrong, the plain build meets too.
            Err(_) => Ok(None),
        }
    }
}
