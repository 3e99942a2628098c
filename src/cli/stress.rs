//! `counterplay stress`.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueHint};

use super::flags::{RunFlags, draw_seed};
use super::invocation::Invocation;
use super::target::Target;
use super::{Exit, runs};
use crate::judge::{Error, Options, Setup};
use crate::problem::Command;
use crate::program::interrupt;
use crate::report::Run;
use crate::report::progress::Spinner;
use crate::search::Shard;
use crate::task::{Settings, stress};
use crate::text::units::{parse_count, parse_duration};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Search for a failing input, shrink it and save it
#[derive(Args)]
#[command(
    override_usage = "counterplay stress PROBLEM [PROGRAM] [OPTIONS]\n       \
                      counterplay stress PROGRAM --gen PROGRAM --ref PROGRAM [OPTIONS]",
    after_help = "Examples:\n  counterplay stress beans mine.cpp --time 5s\n  \
                  counterplay stress board --solver parity\n  \
                  counterplay stress mine.py --gen gen.py --ref brute.cpp"
)]
pub struct Stress {
    #[command(flatten)]
    target: Target,
    /// A program that prints an input; it gets a seed as its last argument, or for {seed}
    #[arg(long = "gen", alias = "generator", value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    generator: Option<OsString>,
    /// Fix the run [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many cases; lifts the default time
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cases: Option<u64>,
    /// Stop searching after this long [default: 10s]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, default_value = "30s")]
    shrink_time: Duration,
    /// Run part I of N disjoint parts of the same run
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Stress {
    pub fn run(self, invocation: &Invocation) -> Result<Exit, Error> {
        interrupt::install();
        self.flags.junit.record(self.search(invocation))
    }

    fn search(&self, invocation: &Invocation) -> Result<Exit, Error> {
        let helpers = [self.generator.is_some(), self.flags.judging.reference.is_some()];
        let (problem, subject) = match self.target.is_program_alone(helpers.contains(&true)) {
            true if helpers == [true; 2] => (None, self.target.program()?),
            true => {
                let message = "a program by itself needs both --gen and --ref; or name a problem first: stress PROBLEM PROGRAM";
                return Err(Error::Usage(message.to_owned()));
            }
            false => self.target.problem().map(|(problem, subject)| (Some(problem), subject))?,
        };
        let spinner = Spinner::start();
        let options = Options {
            generator: self.generator.clone().map(Command::here),
            ..self.flags.judging.options(subject)
        };
        let (setup, subject) = Setup::build(problem.as_ref(), &options)?;
        let (subject, progress) = (subject.as_ref(), |progress| spinner.update(progress));
        let settings = Settings {
            seed: self.seed.unwrap_or_else(draw_seed),
            cases: self.cases,
            time: self.time.or(self.cases.is_none().then_some(DEFAULT_TIME)),
            shrink_time: self.shrink_time,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            ..self.flags.settings(setup.problem, subject, &progress)
        };
        let summary = stress(&setup, subject, &settings);
        drop(spinner);
        let commands = runs::commands("stress", &self.target, invocation, problem.is_some());
        let run = Run { setup: &setup, subject, summary, commands };
        runs::conclude(&[run], &self.flags, invocation.as_json)
    }
}
