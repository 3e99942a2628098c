//! `counterplay replay`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::flags::RunFlags;
use super::invocation::Invocation;
use super::target::Target;
use super::{Exit, runs};
use crate::finding::Stored;
use crate::judge::{Error, Setup, shown};
use crate::program::interrupt;
use crate::report::Run;
use crate::report::progress::Spinner;
use crate::search::Shard;
use crate::task::{Settings, replay};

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
    /// Run only this stored case: NAME.in, with NAME.ans beside it if there is one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["corpus", "shard"], requires = "first", value_hint = ValueHint::FilePath)]
    case: Option<PathBuf>,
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
    pub fn run(self, invocation: &Invocation) -> Result<Exit, Error> {
        interrupt::install();
        self.flags.junit.record(self.replay(invocation))
    }

    fn replay(&self, invocation: &Invocation) -> Result<Exit, Error> {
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
        let expects_program = self.flags.corpus.corpus.is_some()
            || self.case.is_some()
            || self.flags.judging.reference.is_some();
        let resolve = |target: &Target| match target.is_program_alone(expects_program) {
            true => Ok((None, target.program()?)),
            false => target.problem().map(|(problem, subject)| (Some(problem), subject)),
        };
        let problems = targets.iter().map(resolve).collect::<Result<Vec<_>, Error>>()?;
        let spinner = Spinner::start();
        let setups = problems.iter().map(|(problem, subject)| {
            Setup::build(problem.as_ref(), &self.flags.judging.options(subject.clone()))
        });
        let setups = setups.collect::<Result<Vec<_>, Error>>()?;
        let mut done = Vec::new();
        for (target, (setup, subject)) in targets.iter().zip(&setups) {
            let (subject, progress) = (subject.as_ref(), |progress| spinner.update(progress));
            let settings = Settings {
                shard: self.shard.unwrap_or(Shard::WHOLE),
                ..self.flags.settings(setup.problem, subject, &progress)
            };
            let summary = replay(setup, subject, self.case.clone().map(Stored::File), &settings);
            let commands = runs::commands("replay", target, invocation, setup.problem.is_some());
            done.push(Run { setup, subject, summary, commands });
        }
        drop(spinner);
        runs::conclude(&done, &self.flags, invocation.as_json)
    }
}
