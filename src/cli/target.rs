//! `[PROBLEM] [SUBJECT]`: which of the words is which, and what they name.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{Args, ValueHint};

use super::flags::Filters;
use crate::judge::{Error, SubjectChoice};
use crate::package;
use crate::problem::{Command, FILE_NAME, Problem, builtin};
use crate::report::{out, path_word};

#[derive(Args, Clone, Default)]
pub struct Target {
    /// A built-in, a problem.toml, or a folder that holds one
    #[arg(value_name = "PROBLEM", value_hint = ValueHint::AnyPath)]
    first: Option<OsString>,
    /// The solutions to test, all on the same inputs [default: the `fast` solver, or the problem file's `trusted`]
    #[arg(value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    second: Vec<OsString>,
    /// Test one of the problem's own solvers in place of a program
    #[arg(long, value_name = "NAME", conflicts_with = "second")]
    solver: Option<String>,
    #[command(flatten)]
    filters: Filters,
}

/// Opens a problem, and prints its warnings.
pub fn open(word: &OsStr, filters: &Filters) -> Result<Problem, Error> {
    let problem = Problem::open(word, &filters.filters)?;
    problem.warnings.iter().for_each(|warning| out::warning(warning));
    Ok(problem)
}

impl Target {
    /// The same flags, for each built-in in turn, if no problem is named.
    pub fn or_every_builtin(&self) -> Vec<Target> {
        match self.first {
            Some(_) => vec![self.clone()],
            None => builtin::ALL
                .iter()
                .map(|builtin| Target { first: Some(builtin.name.into()), ..self.clone() })
                .collect(),
        }
    }

    pub fn has_many_subjects(&self) -> bool {
        self.second.len() > 1
    }

    /// As it would be with only the subject at this index.
    pub fn with_only(&self, subject: usize) -> Target {
        Target { second: Vec::from_iter(self.second.get(subject).cloned()), ..self.clone() }
    }

    /// The folder, if it is a Kattis package and no problem of ours.
    pub fn package(&self) -> Option<&Path> {
        let folder = Path::new(self.first.as_ref()?);
        (folder.join(package::CONFIG).is_file() && !folder.join(FILE_NAME).exists())
            .then_some(folder)
    }

    pub fn programs(&self) -> &[OsString] {
        &self.second
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    /// Whether the only word is a program. With `expected`, it need not be a file to be one.
    pub fn is_program_alone(&self, expected: bool) -> bool {
        let is_program = |word: &OsString| {
            !Problem::is_named_by(word) && (expected || Path::new(word).is_file())
        };
        self.second.is_empty()
            && self.solver.is_none()
            && self.first.as_ref().is_some_and(is_program)
    }

    pub fn lone_program(&self) -> Option<Command> {
        self.first.as_ref().filter(|_| self.is_program_alone(true)).map(Command::here)
    }

    pub fn filters(&self) -> &[String] {
        &self.filters.filters
    }

    /// The program, where there is no problem.
    pub fn program(&self) -> Result<SubjectChoice, Error> {
        match &self.first {
            Some(program) if self.filters.filters.is_empty() => {
                Ok(SubjectChoice::Program(Command::here(program)))
            }
            _ => Err(Error::Usage(
                "--where needs a PROBLEM, whose format gives the values their names".to_owned(),
            )),
        }
    }

    pub fn problem(&self) -> Result<(Problem, SubjectChoice), Error> {
        let missing = || {
            Error::Usage("name a PROBLEM: a built-in (see `counterplay list`), a problem.toml, or its folder".to_owned())
        };
        let subject = match (&self.second[..], &self.solver) {
            ([], Some(name)) => SubjectChoice::Named(name.clone()),
            ([], None) => SubjectChoice::Default,
            ([program], _) => SubjectChoice::Program(Command::here(program)),
            (programs, _) => SubjectChoice::Several(programs.iter().map(Command::here).collect()),
        };
        Ok((open(self.first.as_ref().ok_or_else(missing)?, &self.filters)?, subject))
    }

    pub fn problem_word(&self) -> Option<String> {
        self.first.as_ref().map(path_word)
    }

    /// `counterplay COMMAND`, the problem and the program, and then `flags`.
    pub fn command(&self, command: &str, flags: Vec<String>) -> String {
        let mut words = vec![format!("counterplay {command}")];
        words.extend(self.first.iter().chain(&self.second).map(path_word));
        [words, flags].concat().join(" ")
    }
}
