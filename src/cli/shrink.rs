//! `counterplay shrink`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::flags::{RunFlags, flag};
use super::target::Target;
use super::{Exit, runs};
use crate::finding::shrink;
use crate::judge::{Error, Setup, Source};
use crate::program::interrupt;
use crate::report::Run;
use crate::report::progress::Spinner;
use crate::search::Shard;
use crate::task::Search;
use crate::text::units::parse_duration;

/// Shrink a failing input that you already have
#[derive(Args)]
#[command(
    override_usage = "counterplay shrink PROBLEM [PROGRAM] --input FILE [OPTIONS]",
    after_help = "Example:\n  counterplay shrink beans mine.cpp --input big.in"
)]
pub struct Shrink {
    #[command(flatten)]
    target: Target,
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
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        self.flags.junit.record(self.shrink(as_json))
    }

    fn shrink(&self, as_json: bool) -> Result<Exit, Error> {
        let (problem, subject) = self.target.problem()?;
        // Until this has been read, Ctrl-C should end a wait for the keyboard at once.
        let source = match &self.artifact {
            Some(artifact) => Source::read(Some(artifact))?.decoded_for(&problem)?,
            None => Source::read(self.input.as_deref())?,
        };
        interrupt::install();
        let spinner = Spinner::start();
        let setup = Setup::new(Some(&problem), &self.flags.judging.options(subject))?;
        if setup.subject.is_none() {
            return Err(Error::Usage(
                "name the program that fails: shrink PROBLEM PROGRAM --input FILE".to_owned(),
            ));
        }
        let search = Search {
            seed: self.seed.unwrap_or(0),
            cases: None,
            time: None,
            shrink_time: self.shrink_time,
            jobs: self.flags.jobs.jobs(),
            shard: Shard::WHOLE,
            corpus: self.flags.corpus.corpus(&setup),
            progress: &|progress| spinner.update(progress),
        };
        let outcome = shrink(&setup, &source, &search);
        drop(spinner);
        let files = [("input", &self.input), ("artifact", &self.artifact)];
        let input =
            files.into_iter().filter_map(|(name, file)| Some(flag(name, file.as_ref()?))).collect();
        let again = self.target.command("shrink", &[input, self.flags.words()]);
        let commands = runs::commands(again, &self.target, &self.flags, true);
        runs::conclude(&[Run { setup: &setup, outcome, commands }], &self.flags.junit, as_json)
    }
}
