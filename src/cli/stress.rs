//! `counterplay stress`.

use std::ffi::OsString;

use clap::{Args, ValueHint};

use super::flags::{GuidanceFlag, RunFlags, SearchFlags};
use super::invocation::Invocation;
use super::source::FromFlag;
use super::target::Target;
use super::{Exit, runs};
use crate::judge::{Error, Options, Setup};
use crate::problem::Command;
use crate::program::interrupt;
use crate::report::Run;
use crate::report::progress::Spinner;
use crate::search::Shard;
use crate::task::{Settings, stress};

/// Search for a failing input, shrink it and save it
#[derive(Args)]
#[command(
    override_usage = "counterplay stress PROGRAM --ref PROGRAM [--from SOURCE] [OPTIONS]\n       \
                      counterplay stress PROBLEM [PROGRAM...] [OPTIONS]\n       \
                      counterplay stress PROGRAM --gen PROGRAM --ref PROGRAM [OPTIONS]\n       \
                      counterplay stress PROGRAM --gen PROGRAM --interactor PROGRAM [OPTIONS]",
    after_help = "Examples:\n  counterplay stress mine.cpp --ref brute.py --from statement.html\n  \
                  counterplay stress beans mine.cpp --time 5s\n  \
                  counterplay stress board --solver parity\n  \
                  counterplay stress mine.py --gen gen.py --ref brute.cpp"
)]
pub struct Stress {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    source: FromFlag,
    /// A program that prints an input; it gets a seed as its last argument, or for {seed}
    #[arg(long = "gen", alias = "generator", value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    generator: Option<OsString>,
    #[command(flatten)]
    search: SearchFlags,
    /// Run part I of N disjoint parts of the same run
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    #[command(flatten)]
    guidance: GuidanceFlag,
    #[command(flatten)]
    flags: RunFlags,
}

impl Stress {
    pub fn run(self, invocation: &Invocation) -> Result<Exit, Error> {
        self.flags.junit.record(self.search(invocation))
    }

    fn search(&self, invocation: &Invocation) -> Result<Exit, Error> {
        let (has_generator, has_reference) =
            (self.generator.is_some(), self.flags.judging.reference.is_some());
        let has_interactor = self.flags.judging.interactor.is_some();
        let is_alone = self.target.is_program_alone(has_generator || has_reference);
        let mut commands = runs::commands("stress", &self.target, invocation, !is_alone);
        let mut samples = Vec::new();
        let (problem, subject) = if self.source.from.is_some()
            || is_alone && has_reference && !has_generator && !has_interactor
        {
            let derived = self.source.derive(&self.target, &self.flags)?;
            commands = runs::derived_commands("stress", &self.target, invocation, &derived);
            samples = derived.samples;
            (Some(derived.problem), derived.subject)
        } else if !is_alone {
            self.target.problem().map(|(problem, subject)| (Some(problem), subject))?
        } else if has_generator && (has_reference || has_interactor) {
            (None, self.target.program()?)
        } else if has_interactor {
            let message = "--interactor needs hidden inputs: pass --gen, or name a problem first: stress PROBLEM PROGRAM";
            return Err(Error::Usage(message.to_owned()));
        } else {
            let message = "a program by itself needs --ref with a brute force, and then --from, --gen or samples beside it; or name a problem first: stress PROBLEM PROGRAM";
            return Err(Error::Usage(message.to_owned()));
        };
        // Until a statement has been read, Ctrl-C should end a wait for the keyboard at once.
        interrupt::install();
        let spinner = Spinner::start();
        let options = Options {
            generator: self.generator.clone().map(Command::here),
            is_guided: !self.guidance.no_guidance,
            ..self.flags.judging.options(subject)?
        };
        let (setup, subjects) = Setup::with_subjects(problem.as_ref(), &options)?;
        let (subject, progress) = (subjects.first(), |progress| spinner.update(progress));
        let mut settings = Settings {
            shard: self.shard.unwrap_or(Shard::WHOLE),
            ..self.search.applied_to(self.flags.settings(setup.problem, subject, &progress))
        };
        settings.corpus.samples = samples;
        let summaries = stress(&setup, &subjects, &settings);
        drop(spinner);
        let are_many = self.target.has_many_subjects();
        let run = |(index, summary)| {
            let own = || runs::commands("stress", &self.target.with_only(index), invocation, true);
            let commands = if are_many { own() } else { commands.clone() };
            Run { setup: &setup, subject: subjects.get(index), summary, commands }
        };
        let done: Vec<Run> = summaries.into_iter().enumerate().map(run).collect();
        runs::conclude(&done, are_many, &self.flags, invocation.as_json)
    }
}
