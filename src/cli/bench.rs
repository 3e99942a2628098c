//! `counterplay bench`.

use clap::Args;

use super::Exit;
use super::flags::{GuidanceFlag, JobsFlag, JudgingFlags, JunitFlag};
use super::invocation::Invocation;
use super::target::Target;
use crate::judge::{Error, Options, Setup};
use crate::program::interrupt;
use crate::report::progress::Spinner;
use crate::report::{self, json, out};
use crate::task::bench;

/// Time a solution on each maximum-size shape; with no argument, every fast solver
#[derive(Args)]
#[command(
    after_help = "Examples:\n  counterplay bench\n  counterplay bench beans mine.cpp --time-limit 300ms"
)]
pub struct Bench {
    #[command(flatten)]
    target: Target,
    /// Fix the random parts of the shapes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    guidance: GuidanceFlag,
    // Timings are always taken one at a time, but a script may pass the flag to every command.
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    junit: JunitFlag,
    #[command(flatten)]
    judging: JudgingFlags,
}

impl Bench {
    pub fn run(self, invocation: &Invocation) -> Result<Exit, Error> {
        interrupt::install();
        self.junit.record(self.time(invocation))
    }

    fn time(&self, invocation: &Invocation) -> Result<Exit, Error> {
        let targets = self.target.or_every_builtin();
        let problems = targets.iter().map(Target::problem).collect::<Result<Vec<_>, Error>>()?;
        let spinner = Spinner::start();
        let setups = problems.iter().map(|(problem, subject)| {
            let is_guided = !self.guidance.no_guidance;
            Setup::with_subjects(
                Some(problem),
                &Options { is_guided, ..self.judging.options(subject.clone())? },
            )
        });
        let setups = setups.collect::<Result<Vec<_>, Error>>()?;
        let mut benches = Vec::new();
        for (target, (setup, subjects)) in targets.iter().zip(&setups) {
            let seed = self.seed;
            let all = bench(setup, subjects, seed, &|progress| spinner.update(progress))?;
            for (index, benched) in all.into_iter().enumerate() {
                let again = target
                    .with_only(index)
                    .command("bench", invocation.flags_for("bench", &["seed"]));
                let (subject, repeat) = (subjects.get(index), format!("{again} --seed {seed}"));
                benches.push(report::bench::Bench { setup, subject, seed, benched, repeat });
            }
        }
        drop(spinner);
        let warnings = benches.iter().flat_map(|bench| &bench.benched.warnings);
        warnings.for_each(|warning| out::warning(warning));
        match (invocation.as_json, self.target.has_many_subjects()) {
            (true, true) => json::print(&report::subjects::benches_to_json(&benches))?,
            (true, false) => json::print(&report::bench::to_json(&benches))?,
            (false, true) => out::line(&report::subjects::describe_benches(&benches))?,
            (false, false) => out::line(
                &benches.iter().map(|bench| bench.describe()).collect::<Vec<_>>().join("\n\n"),
            )?,
        }
        let exit = if benches.iter().any(|bench| bench.first_failure().is_some()) {
            Exit::Finding
        } else {
            Exit::Clean
        };
        Ok(self.junit.write(exit, || benches.iter().map(|bench| bench.suite()).collect()))
    }
}
