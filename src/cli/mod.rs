//! Arguments in, exit status out. One file for each command.

mod bench;
mod explain;
mod export;
mod flags;
mod generate;
mod invocation;
mod new;
mod replay;
mod runs;
mod shrink;
mod solve;
mod source;
mod stress;
mod table;
mod target;
mod validate;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::invocation::Invocation;
use crate::judge::Error;
use crate::program::interrupt;
use crate::report::{self, json, out};
use crate::text::escape;

const ABOUT: &str = "Finds the smallest input on which a solution is wrong.";
const AFTER: &str = "\
PROBLEM is a built-in (see `list`), a problem.toml, or a folder that holds one.
PROGRAM is a source file, an executable, or a command line in one argument.

Examples:
  counterplay stress mine.cpp --ref brute.py --from statement.html
  counterplay stress board --solver parity
  counterplay stress beans mine.cpp
  counterplay stress mine.py --gen gen.py --ref brute.cpp
  counterplay new tonight --from statement.html

Exit status: 0 nothing found, 1 a finding, 2 bad usage or input, 3 could not judge.";

#[derive(Parser)]
#[command(name = "counterplay", version, about = ABOUT, after_help = AFTER)]
struct Cli {
    /// Print one JSON object on stdout, and nothing else there
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in problems and their solvers
    #[command(after_help = "Example:\n  counterplay list")]
    List,
    Solve(solve::Solve),
    Stress(stress::Stress),
    Shrink(shrink::Shrink),
    Replay(replay::Replay),
    Bench(bench::Bench),
    Gen(generate::Gen),
    Export(export::Export),
    Validate(validate::Validate),
    Explain(explain::Explain),
    Table(table::Table),
    New(new::New),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(counterplay completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended, once it has said all that it has to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean,
    Finding,
    BadUsage,
    NotJudged,
    Interrupted,
}

impl Exit {
    fn of(error: &Error) -> Exit {
        match error {
            Error::Usage(_) => Exit::BadUsage,
            Error::CannotJudge(_)
            | Error::Disagreement(_)
            | Error::OracleCrashed { .. }
            | Error::OutOfTime => Exit::NotJudged,
            Error::Interrupted => Exit::Interrupted,
        }
    }

    fn code(self) -> ExitCode {
        ExitCode::from(match self {
            Exit::Interrupted => 128 + interrupt::requested().unwrap_or(2) as u8,
            other => other as u8,
        })
    }
}

pub fn main() -> ExitCode {
    crate::program::serve_if_helper();
    #[cfg(feature = "rules")]
    crate::problem::rules::serve_if_worker();
    let matches = Cli::command().try_get_matches();
    let parsed = matches.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (result, as_json) = match parsed {
        Ok((cli, matches)) => (run(cli.command, &Invocation::new(cli.json, &matches)), cli.json),
        Err(error) if !error.use_stderr() => {
            (out::line(error.render().ansi().to_string().trim_end()).map(|()| Exit::Clean), false)
        }
        Err(error) => {
            let text = escape(error.render().to_string().trim_end());
            let Some(message) = text.strip_prefix("error: ") else {
                out::note(&text);
                return Exit::BadUsage.code();
            };
            (
                Err(Error::Usage(message.to_owned())),
                std::env::args_os().any(|argument| argument == "--json"),
            )
        }
    };
    result.unwrap_or_else(|error| complain(&error, as_json)).code()
}

fn complain(error: &Error, as_json: bool) -> Exit {
    out::error(error);
    if as_json {
        // The first error is the one to report, even if stdout is broken as well.
        let _ = json::print(&json::error(error));
    }
    Exit::of(error)
}

fn run(command: Command, invocation: &Invocation) -> Result<Exit, Error> {
    let as_json = invocation.as_json;
    match command {
        Command::List if as_json => json::print(&report::list::to_json()).map(|()| Exit::Clean),
        Command::List => out::line(&report::list::describe()).map(|()| Exit::Clean),
        Command::Solve(solve) => solve.run(as_json),
        Command::Stress(stress) => stress.run(invocation),
        Command::Shrink(shrink) => shrink.run(invocation),
        Command::Replay(replay) => replay.run(invocation),
        Command::Bench(bench) => bench.run(invocation),
        Command::Gen(generate) => generate.run(as_json),
        Command::Export(export) => export.run(as_json),
        Command::Validate(validate) => validate.run(as_json),
        Command::Explain(explain) => explain.run(as_json),
        Command::Table(table) => table.run(as_json),
        Command::New(new) => new.run(as_json),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "counterplay", &mut script);
            match as_json {
                true => json::print(
                    &serde_json::json!({"status": "passed", "script": json::text(&script)}),
                )?,
                false => out::bytes(&script)?,
            }
            Ok(Exit::Clean)
        }
    }
}
