//! `counterplay solve`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde_json::json;

use super::flags::Filters;
use super::{Exit, target};
use crate::judge::{
    Allowance, Error, InputFile, Jury, Options, Setup, SubjectChoice, Unanswered, mapped,
};
use crate::problem::builtin;
use crate::program::Start;
use crate::report::{json, out};

/// Read a judge's input and print its answer
#[derive(Args)]
#[command(
    after_help = "Examples:\n  counterplay solve beans grid.in\n  echo 3 1 2 | counterplay solve balls --solver reference"
)]
pub struct Solve {
    /// A built-in, a problem.toml, or a folder that holds one
    #[arg(value_hint = ValueHint::AnyPath)]
    problem: OsString,
    /// [default: standard input]
    file: Option<PathBuf>,
    /// `reference` is the exhaustive search [default: `fast`, or `reference` for a problem file]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    #[command(flatten)]
    filters: Filters,
}

impl Solve {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        let answer = self.answer()?;
        match as_json {
            true => json::print(&json!({"status": "passed", "output": json::text(&answer)}))?,
            false => out::bytes(&answer)?,
        }
        Ok(Exit::Clean)
    }

    fn answer(&self) -> Result<Vec<u8>, Error> {
        let builtin = self.problem.to_str().and_then(builtin::find);
        let solver =
            self.solver.as_deref().unwrap_or(if builtin.is_some() { "fast" } else { "reference" });
        let shortcut = builtin
            .and_then(|builtin| builtin.solve_clean)
            .filter(|_| solver == "fast" && self.filters.filters.is_empty());
        let by_shortcut = |bytes: &[u8]| Some(format!("{}\n", shortcut?(bytes)?).into_bytes());
        if let Some(answer) = shortcut.and_then(|_| by_shortcut(&mapped(self.file.as_deref())?)) {
            return Ok(answer);
        }
        let mut problem = target::open(&self.problem, &self.filters)?;
        let by_reference = solver == "reference";
        problem.with_only_solver(by_reference);
        let subject = if by_reference {
            SubjectChoice::Nobody
        } else {
            SubjectChoice::Named(solver.to_owned())
        };
        let (setup, subject) =
            Setup::build(Some(&problem), &Options { subject, ..Options::default() })?;
        let mut jury = Jury::new(&setup);
        let file = InputFile::read(self.file.as_deref())?;
        if let Some(answer) = by_shortcut(&file.bytes) {
            return Ok(answer);
        }
        let input = jury.admit(&file)?;
        if let Some(subject) = &subject {
            return jury.solve(&subject.solution, &input);
        }
        match jury.ask_reference(&input, Some(Allowance::FULL), Start::Cold)?.expected {
            Ok(expected) => Ok(expected.text),
            Err(Unanswered { why, .. }) => {
                let other = if builtin.is_some() { "fast" } else { "trusted" };
                Err(Error::CannotJudge(format!(
                    "the reference cannot answer this input: {why}; a large one needs --solver {other}"
                )))
            }
        }
    }
}
