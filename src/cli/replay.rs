//! `counterplay replay`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::flags::RunFlags;
use super::invocation::Invocation;
use super::target::Target;
use super::{Exit, runs};
use crate::finding::Stored;
use crate::judge::{Error, Options, Setup, SubjectChoice};
use crate::package::Package;
use crate::program::interrupt;
use crate::report::progress::Spinner;
use crate::report::{self, Run, json, out};
use crate::search::Shard;
use crate::task::package_replay::replay_package;
use crate::task::{Settings, replay};
use crate::text::shown;

/// Run the stored cases; with no argument, those of every built-in
#[derive(Args)]
#[command(
    override_usage = "counterplay replay [PROBLEM] [PROGRAM...] [OPTIONS]\n       \
                      counterplay replay PROGRAM --corpus DIR [OPTIONS]\n       \
                      counterplay replay KATTIS_PACKAGE [PROGRAM...] [OPTIONS]",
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

    fn replay_package(&self, folder: &Path, invocation: &Invocation) -> Result<Exit, Error> {
        if let Some(flag) = invocation.flags_for("replay", &["time-limit", "memory-limit"]).first()
        {
            let own = "a Kattis package has its own cases and validators";
            return Err(Error::Usage(format!("{own}; leave out {flag}")));
        }
        let Options { time_limit, memory_limit, .. } =
            self.flags.judging.options(SubjectChoice::Nobody)?;
        let mut package = Package::read(folder)?;
        package.time_limit = time_limit.or(package.time_limit);
        package.memory_limit = memory_limit.unwrap_or(package.memory_limit);
        let replayed = replay_package(&package, self.target.programs(), self.flags.jobs.jobs())?;
        replayed.warnings.iter().for_each(|warning| out::warning(warning));
        match invocation.as_json {
            true => json::print(&report::package::to_json(&replayed))?,
            false => out::line(&report::package::describe(folder, &replayed))?,
        }
        let error = replayed.error();
        error.iter().for_each(out::error);
        let found = if replayed.misfiled() > 0 { Exit::Finding } else { Exit::Clean };
        let exit = error.as_ref().map_or(found, Exit::of);
        Ok(self.flags.junit.write(exit, || report::package::suites(&replayed)))
    }

    fn replay(&self, invocation: &Invocation) -> Result<Exit, Error> {
        if let Some(folder) = self.target.package() {
            return self.replay_package(folder, invocation);
        }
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
            Setup::with_subjects(problem.as_ref(), &self.flags.judging.options(subject.clone())?)
        });
        let setups = setups.collect::<Result<Vec<_>, Error>>()?;
        let mut done = Vec::new();
        for (target, (setup, subjects)) in targets.iter().zip(&setups) {
            let (subject, progress) = (subjects.first(), |progress| spinner.update(progress));
            let settings = Settings {
                shard: self.shard.unwrap_or(Shard::WHOLE),
                ..self.flags.settings(setup.problem, subject, &progress)
            };
            let summaries = replay(setup, subjects, self.case.clone().map(Stored::File), &settings);
            for (index, summary) in summaries.into_iter().enumerate() {
                let own = target.with_only(index);
                let commands = runs::commands("replay", &own, invocation, setup.problem.is_some());
                done.push(Run { setup, subject: subjects.get(index), summary, commands });
            }
        }
        drop(spinner);
        runs::conclude(&done, self.target.has_many_subjects(), &self.flags, invocation.as_json)
    }
}
