//! `counterplay replay`.

use clap::Args;

use super::flags::RunFlags;
use super::target::Target;
use super::{Exit, runs};
use crate::judge::{Error, Setup, shown};
use crate::program::interrupt;
use crate::report::Run;
use crate::report::progress::Spinner;
use crate::search::Shard;
use crate::task::replay;

/// Run the stored cases; with no argument, those of every built-in
#[derive(Args)]
#[command(
    override_usage = "counterplay replay [PROBLEM] [PROGRAM] [OPTIONS]\n       \
                      counterplay replay PROGRAM --corpus DIR [OPTIONS]",
    after_help = "Examples:\n  counterplay replay\n  counterplay replay beans mine.cpp\n  \
                  counterplay replay mine.py --corpus test"
)]
pub struct Replay {
    #[command(flatten)]
    target: Target,
    /// Run part I of N disjoint parts of the corpus
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Accepted as for `stress`; a replay draws nothing
    #[arg(long, value_name = "N", hide = true)]
    seed: Option<u64>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Replay {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        interrupt::install();
        self.flags.junit.record(self.replay(as_json))
    }

    fn replay(&self, as_json: bool) -> Result<Exit, Error> {
        match &self.flags.corpus.corpus {
            Some(_) if self.target.is_empty() => {
                return Err(Error::Usage(
                    "--corpus needs a PROBLEM or a PROGRAM to run it on".to_owned(),
                ));
            }
            Some(folder) if !folder.is_dir() => {
                return Err(Error::Usage(format!("there is no folder {}", shown(folder))));
            }
            _ => {}
        }
        let targets = self.target.or_every_builtin();
        let resolve = |target: &Target| match target.is_program_alone(
            self.flags.corpus.corpus.is_some() || self.flags.judging.reference.is_some(),
        ) {
            true => Ok((None, target.program()?)),
            false => target.problem().map(|(problem, subject)| (Some(problem), subject)),
        };
        let problems = targets.iter().map(resolve).collect::<Result<Vec<_>, Error>>()?;
        let spinner = Spinner::start();
        let setups = problems.iter().map(|(problem, subject)| {
            Setup::new(problem.as_ref(), &self.flags.judging.options(subject.clone()))
        });
        let setups = setups.collect::<Result<Vec<_>, Error>>()?;
        let mut done = Vec::new();
        for (target, setup) in targets.iter().zip(&setups) {
            let (corpus, shard) =
                (self.flags.corpus.corpus(setup), self.shard.unwrap_or(Shard::WHOLE));
            let outcome = replay(setup, &corpus, self.flags.jobs.jobs(), shard, &|progress| {
                spinner.update(progress)
            });
            let commands =
                runs::commands(String::new(), target, &self.flags, setup.problem.is_some());
            done.push(Run {
                setup,
                outcome,
                commands: crate::report::Commands { again: commands.replay.clone(), ..commands },
            });
        }
        drop(spinner);
        runs::conclude(&done, &self.flags.junit, as_json)
    }
}
