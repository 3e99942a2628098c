//! Everything that a run needs, built and ready to be shared among threads.

use std::cell::OnceCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::format::Format;
use crate::judge::Error;
use crate::judge::lock::lock;
use crate::problem::builtin::Solver;
use crate::problem::{Command, Exhaustive, Judging, Problem, Reference};
use crate::program::{
    Checker, CompareMode, Comparison, Limits, Program, Start, Toolbox, Validator,
};
use crate::text::{closest, escape_line};

/// What the user asked to have tested.
#[derive(Debug, Clone, Default)]
pub enum Subject {
    /// `fast` for a built-in, and `trusted` for a problem file.
    #[default]
    Default,
    Named(String),
    Program(Command),
    /// Only the judges are wanted.
    Nobody,
}

/// The flags that bear on judging.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub subject: Subject,
    pub judging: Judging,
    pub generator: Option<Command>,
    pub reference: Option<Command>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub sanitize: bool,
}

/// Something that answers inputs quickly.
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
}

pub struct Setup<'a> {
    pub problem: Option<&'a Problem>,
    pub subject: Option<Solution>,
    pub limits: Limits,
    /// At most one of these two is the reference.
    pub(crate) search: Option<&'a Exhaustive>,
    pub(crate) reference: Option<Program>,
    /// Never the subject itself.
    pub(crate) trusted: Option<Solution>,
    pub(crate) generator: Option<Program>,
    pub(crate) comparison: Comparison,
    pub(crate) checker: Option<Checker>,
    pub(crate) validator: Option<Validator>,
    cold: AtomicBool,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Setup<'a> {
    /// Builds every program that the problem and the options name.
    pub fn new(problem: Option<&'a Problem>, options: &Options) -> Result<Self, Error> {
        // A built-in with its own solvers needs no compiler, and reads no configuration.
        let toolbox = OnceCell::new();
        let build = |command: &Command, sanitize: bool| -> Result<Program, Error> {
            let toolbox = toolbox.get_or_init(Toolbox::new).as_ref().map_err(Clone::clone)?;
            Ok(toolbox.build(&command.text, &command.base, sanitize)?)
        };
        let helper =
            |command: Option<&Command>| command.map(|command| build(command, false)).transpose();
        let stated_trusted = problem.and_then(|problem| problem.trusted.as_ref());
        let builtin = problem.and_then(|problem| problem.builtin);
        let command = match &options.subject {
            Subject::Program(command) => Some(command),
            Subject::Default => stated_trusted,
            Subject::Named(name) if name == "trusted" || name == "fast" => stated_trusted,
            Subject::Named(_) | Subject::Nobody => None,
        };
        let subject = match (command, &options.subject) {
            (Some(command), _) => Some(Solution::Program(build(command, options.sanitize)?)),
            (None, Subject::Named(name)) => Some(Solution::Solver(solver(problem, name)?)),
            (None, Subject::Default) => {
                builtin.map(|builtin| Solution::Solver(&builtin.solvers[0]))
            }
            (None, _) => None,
        };
        let trusted = match builtin {
            Some(builtin) => {
                let is_subject = |solver: &Solver| matches!(subject, Some(Solution::Solver(own)) if own.name == solver.name);
                builtin
                    .solvers
                    .iter()
                    .find(|solver| !solver.known_wrong && !is_subject(solver))
                    .map(Solution::Solver)
            }
            None => helper(
                stated_trusted
                    .filter(|trusted| command.is_none_or(|command| !same(command, trusted))),
            )?
            .map(Solution::Program),
        };
        let stated_reference = match problem.and_then(|problem| problem.reference.as_ref()) {
            Some(Reference::Program(command)) => Some(command),
            _ => None,
        };
        let reference = helper(options.reference.as_ref().or(stated_reference))?;
        let judging = options
            .judging
            .clone()
            .or(&problem.map(|problem| problem.judging.clone()).unwrap_or_default());
        let style = judging.style.unwrap_or_default();
        let stated = problem
            .map_or(Limits::new(Duration::from_secs(2), 256 << 20), |problem| problem.limits);
        let setup = Setup {
            problem,
            limits: Limits::new(
                options.time_limit.unwrap_or(stated.time),
                options.memory_limit.unwrap_or(stated.memory),
            ),
            search: problem.and_then(Problem::search).filter(|_| reference.is_none()),
            generator: helper(
                options
                    .generator
                    .as_ref()
                    .or(problem.and_then(|problem| problem.generator.as_ref())),
            )?,
            comparison: Comparison {
                mode: judging.compare.unwrap_or_default(),
                tolerance: judging.tolerance,
            },
            checker: helper(judging.checker.as_ref())?.map(|program| Checker::new(program, style)),
            validator: helper(judging.validator.as_ref())?
                .map(|program| Validator::new(program, style)),
            cold: AtomicBool::new(false),
            warnings: Mutex::default(),
            subject,
            reference,
            trusted,
        };
        if setup.comparison.mode == CompareMode::Exact && setup.comparison.tolerance.is_some() {
            return Err(Error::Usage(
                "an exact comparison leaves no room for a tolerance; drop one of them".to_owned(),
            ));
        }
        if options.sanitize
            && !matches!(&setup.subject, Some(Solution::Program(program)) if program.sanitized())
        {
            setup.warn(
                "--sanitize has no effect here: it applies to a subject that is a C or C++ source"
                    .to_owned(),
            );
        }
        Ok(setup)
    }

    pub fn format(&self) -> Option<&'a Format> {
        self.problem.map(|problem| &problem.format)
    }

    pub(crate) fn has_reference(&self) -> bool {
        self.search.is_some() || self.reference.is_some()
    }

    /// What to call whoever gave an answer.
    pub fn name_of(&self, authority: crate::judge::Authority) -> String {
        match (authority, &self.reference, &self.trusted) {
            (crate::judge::Authority::Stored, ..) => "the stored answer".to_owned(),
            (crate::judge::Authority::Trusted, _, Some(Solution::Solver(solver))) => {
                format!("the {} solver", solver.name)
            }
            (crate::judge::Authority::Trusted, _, Some(trusted)) => {
                format!("the trusted {}", trusted.name())
            }
            (_, Some(program), _) => format!("the reference {}", program.name()),
            _ if self.problem.is_some_and(|problem| problem.builtin.is_none()) => {
                "the rules".to_owned()
            }
            _ => "the reference".to_owned(),
        }
    }

    /// Limits for the programs that judge. They are not on trial, so theirs are loose.
    pub(crate) fn loose_limits(&self) -> Limits {
        Limits::new(
            (self.limits.time * 5).max(Duration::from_secs(10)),
            self.limits.memory.max(2 << 30),
        )
    }

    pub(crate) fn start(&self) -> Start {
        if self.cold.load(Ordering::Relaxed) { Start::Cold } else { Start::Fork }
    }

    pub(crate) fn stop_forking(&self) {
        self.cold.store(true, Ordering::Relaxed);
    }

    pub(crate) fn warn(&self, warning: String) {
        let mut warnings = lock(&self.warnings);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }
}

/// Whether two commands are one file, so that it is never its own judge.
fn same(first: &Command, second: &Command) -> bool {
    let file = |command: &Command| command.base.join(&command.text).canonicalize().ok();
    first == second || file(first).is_some_and(|path| Some(path) == file(second))
}

fn solver(problem: Option<&Problem>, name: &str) -> Result<&'static Solver, Error> {
    let solvers =
        problem.and_then(|problem| problem.builtin).map_or(&[][..], |builtin| builtin.solvers);
    solvers.iter().find(|solver| solver.name == name).ok_or_else(|| {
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
    })
}
