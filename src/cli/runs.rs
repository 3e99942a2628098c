//! How `stress`, `shrink` and `replay` end.

use super::Exit;
use super::flags::{JunitFlag, RunFlags};
use super::invocation::Invocation;
use super::source::Derived;
use super::target::Target;
use crate::judge::Error;
use crate::report::run::describe_run;
use crate::report::{Commands, Run, json, junit, out, subjects, verbose};
use crate::text::shell_word;

/// A finding is replayed by itself, and a drawn seed is added once it is known.
const OF_THE_CORPUS: [&str; 5] = ["corpus", "no-corpus", "case", "shard", "seed"];

/// `command` is the one that was run.
pub fn commands(
    command: &str,
    target: &Target,
    invocation: &Invocation,
    has_problem: bool,
) -> Commands {
    let explain = target.problem_word().filter(|_| has_problem);
    Commands {
        again: target.command(command, invocation.flags_for(command, &["seed"])),
        replay: target.command("replay", invocation.flags_for("replay", &OF_THE_CORPUS)),
        explain: explain.map(|problem| format!("counterplay explain {problem}")),
    }
}

/// The same for a problem from a source, which a replay does without.
pub fn derived_commands(
    command: &str,
    target: &Target,
    invocation: &Invocation,
    derived: &Derived,
) -> Commands {
    let mut flags = invocation.flags_for("replay", &[&OF_THE_CORPUS[..], &["where"]].concat());
    for (key, value) in derived.judging.iter().filter(|(key, _)| !invocation.is_given(key)) {
        flags.push(format!("--{} {}", key.replace('_', "-"), shell_word(value)));
    }
    Commands {
        replay: target.command("replay", flags),
        ..commands(command, target, invocation, false)
    }
}

/// `are_subjects` says whether the runs are those of several subjects on the same inputs.
pub fn conclude(
    runs: &[Run],
    are_subjects: bool,
    flags: &RunFlags,
    as_json: bool,
) -> Result<Exit, Error> {
    let mut exit = Exit::Clean;
    let has_news = |run: &Run| {
        !run.summary.findings.is_empty()
            || matches!(run.summary.error, None | Some(Error::Interrupted))
    };
    if are_subjects && !as_json && runs.iter().any(has_news) {
        out::line(&subjects::describe(runs))?;
    }
    for (index, run) in runs.iter().enumerate() {
        let (summary, has_news) = (&run.summary, has_news(run));
        // The subjects share their judges, and so most of what goes wrong with those.
        let earlier = if are_subjects { &runs[..index] } else { &[] };
        let is_new =
            |warning: &&String| earlier.iter().all(|it| !it.summary.warnings.contains(warning));
        summary.warnings.iter().filter(is_new).for_each(|warning| out::warning(warning));
        if has_news && !as_json && !are_subjects {
            out::line(&describe_run(run))?;
        } else if !as_json && !summary.findings.is_empty() {
            out::line(&format!("\n{}", describe_run(run)))?;
        }
        if let Some(error) = &summary.error
            && earlier.iter().all(|it| it.summary.error != summary.error)
        {
            out::error(error);
            if let Some(seed) = summary.seed
                && !has_news
            {
                out::note(&format!("The run's seed was {seed}."));
            }
        }
        if flags.verbose {
            out::note(&verbose::describe(summary));
        }
        let found = if summary.findings.is_empty() { Exit::Clean } else { Exit::Finding };
        exit = exit.max(summary.error.as_ref().map_or(found, Exit::of));
    }
    if as_json {
        json::print(&if are_subjects { subjects::to_json(runs) } else { json::runs(runs) })?;
    }
    Ok(flags.junit.write(exit, || runs.iter().map(junit::of_run).collect()))
}

impl JunitFlag {
    /// The exit status stays, unless it would hide that the report is missing.
    pub fn write(&self, exit: Exit, suites: impl FnOnce() -> Vec<quick_junit::TestSuite>) -> Exit {
        match self.junit.as_ref().map(|path| junit::write(path, suites())) {
            Some(Err(error)) => {
                out::error(&error);
                if exit == Exit::Clean { Exit::BadUsage } else { exit }
            }
            _ => exit,
        }
    }

    /// A run that could not start, such as one that does not compile, still leaves a report.
    pub fn record(&self, result: Result<Exit, Error>) -> Result<Exit, Error> {
        result.inspect_err(|error| {
            self.write(Exit::of(error), || {
                vec![junit::suite("counterplay", [junit::broken(error)])]
            });
        })
    }
}
