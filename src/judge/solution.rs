//! Programs and built-in solvers that answer inputs, and the one that is on trial.

use std::sync::Mutex;

use super::{Authority, Error, Expected, lock};
use crate::problem::builtin::Solver;
use crate::problem::{Command, Problem};
use crate::program::{Program, Start};
use crate::text::{closest, escape_line};

/// What the user asked to have tested.
#[derive(Debug, Clone, Default)]
pub enum SubjectChoice {
    /// `fast` for a built-in, and `trusted` for a problem file.
    #[default]
    Default,
    Named(String),
    Program(Command),
    Several(Vec<Command>),
    /// Only the jury is wanted.
    Nobody,
}

#[derive(Clone)]
pub enum Solution {
    Solver(&'static Solver),
    Program(Program),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Solution::Solver(solver) => format!("solver {}", solver.name),
            Solution::Program(program) => program.name().to_owned(),
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Solution::Solver(_) => None,
            Solution::Program(program) => Some(program),
        }
    }
}

/// The solution on trial, shared among threads.
pub struct Subject {
    pub solution: Solution,
    pub start: FastestStart,
    /// Whether it is also `trusted`, which then judges only the other subjects.
    pub is_trusted: bool,
}

impl Subject {
    pub fn new(solution: Solution) -> Subject {
        Subject { solution, start: FastestStart::default(), is_trusted: false }
    }

    /// What it is held to. No program is its own judge.
    pub fn judged_by<'e>(&self, expected: Option<&'e Expected>) -> Option<&'e Expected> {
        expected.filter(|expected| !self.is_trusted || expected.by != Authority::Trusted)
    }
}

/// The fastest way to start programs that has not been seen to change a result.
pub struct FastestStart(Mutex<Start>);

impl Default for FastestStart {
    fn default() -> Self {
        FastestStart(Mutex::new(Start::Reuse))
    }
}

impl FastestStart {
    pub fn get(&self) -> Start {
        *lock(&self.0)
    }

    /// Allows only slower ways from now on.
    pub fn rule_out(&self, start: Start) {
        let slower = if start == Start::Reuse { Start::Fork } else { Start::Cold };
        let mut fastest = lock(&self.0);
        *fastest = slower.min(*fastest);
    }
}

impl SubjectChoice {
    /// The programs that are meant.
    pub(super) fn commands<'a>(&'a self, problem: Option<&'a Problem>) -> Vec<&'a Command> {
        let trusted = problem.and_then(|problem| problem.trusted.as_ref());
        match self {
            SubjectChoice::Program(command) => vec![command],
            SubjectChoice::Several(commands) => commands.iter().collect(),
            SubjectChoice::Default => Vec::from_iter(trusted),
            SubjectChoice::Named(name) if name == "trusted" || name == "fast" => {
                Vec::from_iter(trusted)
            }
            SubjectChoice::Named(_) | SubjectChoice::Nobody => Vec::new(),
        }
    }

    /// The built-in solver that is meant, where no program is.
    pub(super) fn solver(
        &self,
        solvers: &'static [Solver],
    ) -> Result<Option<&'static Solver>, Error> {
        match self {
            SubjectChoice::Default => Ok(solvers.first()),
            SubjectChoice::Named(name) => match solvers.iter().find(|it| it.name == name) {
                Some(solver) => Ok(Some(solver)),
                None => Err(unknown_solver(name, solvers)),
            },
            SubjectChoice::Program(_) | SubjectChoice::Several(_) | SubjectChoice::Nobody => {
                Ok(None)
            }
        }
    }
}

fn unknown_solver(name: &str, solvers: &[Solver]) -> Error {
    let names: Vec<&str> = solvers.iter().map(|solver| solver.name).collect();
    let hint = match closest(name, names.iter().copied().chain(["reference"])) {
        _ if name == "reference" => {
            "it is the judge here, and only `solve` runs it by itself".to_owned()
        }
        Some(near) => format!("did you mean {near}?"),
        None if names.is_empty() => {
            "a problem file has `reference`, and `trusted` if it sets that key".to_owned()
        }
        None => format!("the solvers are {}", names.join(", ")),
    };
    Error::Usage(format!("cannot use the solver {}; {hint}", escape_line(name)))
}
