//! `counterplay explain`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::flags::Filters;
use super::{Exit, target};
use crate::judge::{Error, InputFile, Options, Setup, SubjectChoice};
use crate::report::{self, json, out};
use crate::task::explain;

/// Show who wins and why: each first move, and one perfect game
#[derive(Args)]
#[command(
    after_help = "Examples:\n  counterplay explain beans grid.in\n  echo 1 2 | counterplay explain board"
)]
pub struct Explain {
    /// A built-in, a problem.toml, or a folder that holds one
    #[arg(value_hint = ValueHint::AnyPath)]
    problem: OsString,
    /// [default: standard input]
    file: Option<PathBuf>,
    /// Explain only this test of the file, counted from 1 [default: the first ten]
    #[arg(long, value_name = "N")]
    test: Option<usize>,
}

impl Explain {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        let mut problem = target::open(&self.problem, &Filters::default())?;
        if !problem.search().is_some_and(|search| search.is_game) {
            let name = &problem.name;
            return Err(Error::Usage(format!(
                "{name} is no game: `explain` needs rules with `start` and `moves`"
            )));
        }
        problem.with_only_solver(true);
        let options = Options { subject: SubjectChoice::Nobody, ..Options::default() };
        let (setup, _) = Setup::build(Some(&problem), &options)?;
        let explained = explain(&setup, &InputFile::read(self.file.as_deref())?, self.test)?;
        match as_json {
            true => json::print(&report::explanation::to_json(&explained))?,
            false => out::line(&report::explanation::describe(&explained))?,
        }
        Ok(Exit::Clean)
    }
}
