//! `counterplay shrink`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::flags::RunFlags;
use super::invocation::Invocation;
use super::source::FromFlag;
use super::target::Target;
use super::{Exit, runs};
use crate::judge::{Error, InputFile, Setup};
use crate::program::interrupt;
use crate::report::Run;
use crate::report::progress::Spinner;
use crate::task::{Settings, decode_artifact, shrink};
use crate::text::units::parse_duration;

/// Shrink a failing input that you already have
#[derive(Args)]
#[command(
    override_usage = "counterplay shrink PROBLEM [PROGRAM] --input FILE [OPTIONS]\n       \
                      counterplay shrink PROGRAM --ref PROGRAM [--from SOURCE] --input FILE [OPTIONS]",
    after_help = "Example:\n  counterplay shrink beans mine.cpp --input big.in"
)]
pub struct Shrink {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    source: FromFlag,
    /// The failing input [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// In place of --input: a crash file from this repository's fuzz target for the problem
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    artifact: Option<PathBuf>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, default_value = "30s")]
    shrink_time: Duration,
    /// Accepted as for `stress`; shrinking is the same for every seed
    #[arg(long, value_name = "N", hide = true)]
    seed: Option<u64>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Shrink {
    pub fn run(self, invocation: &Invocation) -> Result<Exit, Error> {
        self.flags.junit.record(self.shrink(invocation))
    }

    fn shrink(&self, invocation: &Invocation) -> Result<Exit, Error> {
        if self.target.has_many_subjects() {
            return Err(Error::Usage("an input is shrunk for one program at a time".to_owned()));
        }
        let is_piped = |path: &PathBuf| path.as_os_str() == "-";
        if self.source.from.as_ref().is_some_and(is_piped)
            && self.input.as_ref().is_none_or(is_piped)
        {
            let message =
                "standard input cannot be both the statement and the input; pass --input FILE";
            return Err(Error::Usage(message.to_owned()));
        }
        let is_alone = self.flags.judging.reference.is_some() && self.target.is_program_alone(true);
        let (problem, subject, commands) = if self.source.from.is_some() || is_alone {
            let derived = self.source.derive(&self.target, &self.flags)?;
            let commands = runs::derived_commands("shrink", &self.target, invocation, &derived);
            (derived.problem, derived.subject, commands)
        } else {
            let (problem, subject) = self.target.problem()?;
            (problem, subject, runs::commands("shrink", &self.target, invocation, true))
        };
        // Until this has been read, Ctrl-C should end a wait for the keyboard at once.
        let file = match &self.artifact {
            Some(artifact) => decode_artifact(InputFile::read(Some(artifact))?, &problem)?,
            None => InputFile::read(self.input.as_deref())?,
        };
        interrupt::install();
        let spinner = Spinner::start();
        let (setup, subject) = Setup::build(Some(&problem), &self.flags.judging.options(subject)?)?;
        let Some(subject) = &subject else {
            let message = "name the program that fails: shrink PROBLEM PROGRAM --input FILE";
            return Err(Error::Usage(message.to_owned()));
        };
        let progress = |progress| spinner.update(progress);
        let settings = Settings {
            shrink_time: self.shrink_time,
            ..self.flags.settings(setup.problem, Some(subject), &progress)
        };
        let summary = shrink(&setup, subject, &file, &settings);
        drop(spinner);
        let run = Run { setup: &setup, subject: Some(subject), summary, commands };
        runs::conclude(&[run], false, &self.flags, invocation.as_json)
    }
}
