//! How `stress`, `shrink` and `replay` end.

use super::Exit;
use super::flags::{JunitFlag, RunFlags};
use super::target::Target;
use crate::judge::Error;
use crate::report::run::describe_run;
use crate::report::{Commands, Run, json, junit, out};

/// The commands of a run, given the one that starts it again.
pub fn commands(again: String, target: &Target, flags: &RunFlags, has_problem: bool) -> Commands {
    Commands {
        again,
        replay: target.command("replay", &[flags.words()]),
        explain: target
            .problem_word()
            .filter(|_| has_problem)
            .map(|problem| format!("counterplay explain {problem}")),
        cases: None,
    }
}

pub fn conclude(runs: &[Run], report: &JunitFlag, as_json: bool) -> Result<Exit, Error> {
    let mut exit = Exit::Clean;
    for run in runs {
        let outcome = &run.outcome;
        outcome.warnings.iter().for_each(|warning| out::warning(warning));
        let has_news = !outcome.findings.is_empty()
            || matches!(outcome.error, None | Some(Error::Interrupted));
        if has_news && !as_json {
            out::line(&describe_run(run))?;
        }
        if let Some(error) = &outcome.error {
            out::error(error);
            outcome
                .seed
                .into_iter()
                .filter(|_| !has_news)
                .for_each(|seed| out::note(&format!("The run's seed was {seed}.")));
        }
        let found = if outcome.findings.is_empty() { Exit::Clean } else { Exit::Finding };
        exit = exit.max(outcome.error.as_ref().map_or(found, Exit::of));
    }
    if as_json {
        json::print(&json::runs(runs))?;
    }
    Ok(report.write(exit, || runs.iter().map(junit::of_run).collect()))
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
