//! Everything that judges, built and ready to be shared among threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::building::{Built, Commands, build_side_by_side};
use super::evaluator::Evaluator;
use super::generator::Generator;
use super::opponent::Opponent;
use super::roles::Roles;
use super::solution::FastestStart;
use super::{Authority, Error, Solution, Subject, SubjectChoice, Tracer, lock};
use crate::format::Format;
use crate::problem::builtin::Solver;
use crate::problem::{Command, Doubts, Exhaustive, Judging, Problem, Reference};
use crate::program::{Interactor, Limits, Program, Validator};

/// For a run with no problem, as most judges set them.
const DEFAULT_LIMITS: Limits = Limits::new(Duration::from_secs(2), 256 << 20);

/// The flags that bear on judging.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub subject: SubjectChoice,
    pub judging: Judging,
    pub generator: Option<Command>,
    pub reference: Option<Command>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub sanitize: bool,
    /// Whether sources may be built a second time, to be traced.
    pub is_guided: bool,
}

pub struct Setup<'a> {
    pub problem: Option<&'a Problem>,
    /// The subject's.
    pub limits: Limits,
    /// At most one of these two is the reference.
    pub search: Option<&'a Exhaustive>,
    pub reference: Option<Program>,
    /// Never the subject itself.
    pub trusted: Option<Solution>,
    pub generator: Option<Generator>,
    /// For the first subject, if that is a program.
    pub tracer: Option<Tracer>,
    pub evaluator: Evaluator,
    /// In an interactive problem.
    pub(super) opponent: Option<Opponent>,
    /// Whether the opponent or `check` judges any input, with no oracle. It then takes the place of
    /// `trusted`.
    pub needs_no_answer: bool,
    pub(super) validator: Option<Validator>,
    /// For all of these programs.
    pub start: FastestStart,
    /// Whether a crash of the reference has been taken for a sign of an invalid input.
    pub(super) has_excused_a_crash: AtomicBool,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Setup<'a> {
    /// For a command that takes one subject at most.
    pub fn build(
        problem: Option<&'a Problem>,
        options: &Options,
    ) -> Result<(Self, Option<Subject>), Error> {
        Setup::with_subjects(problem, options).map(|(setup, mut subjects)| (setup, subjects.pop()))
    }

    /// Builds every program that the problem and the options name, the subjects among them.
    pub fn with_subjects(
        problem: Option<&'a Problem>,
        options: &Options,
    ) -> Result<(Self, Vec<Subject>), Error> {
        let judging = match problem {
            Some(problem) => options.judging.clone().or(&problem.judging),
            None => options.judging.clone(),
        };
        let solvers = problem.and_then(|problem| problem.builtin).map_or(&[][..], |it| it.solvers);
        let commands = options.subject.commands(problem);
        let subject = commands.first().copied();
        let solver = if subject.is_none() { options.subject.solver(solvers)? } else { None };
        let stated_reference = match problem.and_then(|problem| problem.reference.as_ref()) {
            Some(Reference::Program(command)) => Some(command),
            Some(Reference::Search(_)) | None => None,
        };
        let trusted = problem.and_then(|problem| problem.trusted.as_ref());
        let trusted =
            trusted.filter(|trusted| !matches!(commands[..], [only] if only.is_same_as(trusted)));
        let reference = options.reference.as_ref().or(stated_reference);
        let generator = options.generator.as_ref().or(problem.and_then(|it| it.generator.as_ref()));
        let hooks = problem.and_then(|problem| problem.hooks.as_ref());
        let search = problem.and_then(Problem::search).filter(|_| reference.is_none());
        let roles = Roles::of(&judging, hooks, search.is_some(), reference.or(trusted).is_some())?;
        let trusted = trusted.filter(|_| roles.asks_programs && !roles.needs_no_answer);
        let reference = reference.filter(|_| roles.asks_programs);
        let traced = [subject.cloned(), reference.or(trusted).cloned()];
        let Judging { checker, interactor, validator, .. } = &judging;
        let is_trusted = |subject: &&Command| trusted.is_some_and(|it| subject.is_same_as(it));
        let are_trusted: Vec<bool> = commands.iter().map(is_trusted).collect();
        let judges = [checker, interactor, validator].map(Option::as_ref);
        let all =
            Commands { subjects: &commands, oracles: [trusted, reference], judges, generator };
        let Built { subjects, oracles, judges, generator, toolbox } =
            build_side_by_side(all, judging.files.as_ref(), options.sanitize)?;
        let ([trusted, reference], [checker, interactor, validator]) = (oracles, judges);
        // A traced build reads its input from a file.
        let is_traced = options.is_guided && subject.is_some() && !roles.is_interactive;
        let tracer = toolbox
            .filter(|_| is_traced)
            .map(|toolbox| Tracer::new(toolbox, traced, judging.files.clone()));

        let may_judge = |other: &&Solver| {
            !other.known_wrong && solver.is_none_or(|solver| solver.name != other.name)
        };
        let trusted_solver = solvers.iter().find(may_judge).map(Solution::Solver);
        let stated = problem.map_or(DEFAULT_LIMITS, |problem| problem.limits);
        let style = judging.style.unwrap_or_default();
        let opponent = match interactor {
            Some(program) => {
                let flags = if checker.is_some() { &[] } else { judging.flags() };
                Some(Opponent::Program(Interactor::new(program, style).with_flags(flags)))
            }
            None => hooks.filter(|hooks| hooks.has_interact).cloned().map(Opponent::Rules),
        };
        let setup = Setup {
            problem,
            limits: Limits::new(
                options.time_limit.unwrap_or(stated.time),
                options.memory_limit.unwrap_or(stated.memory),
            ),
            search: search.filter(|_| roles.asks_search),
            reference,
            trusted: trusted
                .map(Solution::Program)
                .or(trusted_solver.filter(|_| roles.asks_programs)),
            generator,
            tracer,
            evaluator: Evaluator::new(&judging, checker, hooks, roles.is_interactive)?,
            opponent,
            needs_no_answer: roles.needs_no_answer,
            validator: validator.map(|program| Validator::new(program, style)),
            start: FastestStart::default(),
            has_excused_a_crash: AtomicBool::new(false),
            warnings: Mutex::default(),
        };
        if options.reference.is_some() && !roles.asks_programs {
            setup.warn(
                "--ref is not run: in an interactive problem only a checker has a use for it",
            );
        }
        if solver.is_some() && roles.is_interactive {
            return Err(Error::Usage(
                "a built-in solver cannot play against an interactor".to_owned(),
            ));
        }
        if options.sanitize && !subjects.iter().any(Program::sanitized) {
            setup.warn(
                "--sanitize has no effect here: it applies to a subject that is a C or C++ source",
            );
        }
        let programs = subjects.into_iter().zip(are_trusted).map(|(program, is_trusted)| Subject {
            is_trusted,
            ..Subject::new(Solution::Program(program))
        });
        Ok((setup, programs.chain(solver.map(Solution::Solver).map(Subject::new)).collect()))
    }

    pub fn format(&self) -> Option<&'a Format> {
        self.problem.map(|problem| &problem.format)
    }

    pub fn doubts(&self) -> Option<&'a Doubts> {
        self.problem?.doubts.as_ref()
    }

    pub fn has_reference(&self) -> bool {
        self.search.is_some() || self.reference.is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.opponent.is_some()
    }

    /// Whether the judge is `interact` in the rules, which may make choices.
    pub fn may_choose(&self) -> bool {
        matches!(self.opponent, Some(Opponent::Rules(_)))
    }

    /// What to call whoever gave an answer.
    pub fn name_of(&self, authority: Authority) -> String {
        match (authority, &self.reference, &self.trusted) {
            (Authority::Stored, ..) => "the stored answer".to_owned(),
            (Authority::Judge, ..) => match &self.opponent {
                Some(Opponent::Program(it)) => format!("the interactor {}", it.program.name()),
                Some(Opponent::Rules(_)) => "`interact`".to_owned(),
                None => "`check`".to_owned(),
            },
            (Authority::Trusted, _, Some(Solution::Solver(solver))) => {
                format!("the {} solver", solver.name)
            }
            (Authority::Trusted, _, Some(trusted)) => format!("the trusted {}", trusted.name()),
            (_, Some(program), _) => format!("the reference {}", program.name()),
            _ if self.problem.is_some_and(|problem| problem.builtin.is_none()) => {
                "the rules".to_owned()
            }
            _ => "the reference".to_owned(),
        }
    }

    /// Limits for the programs that judge. They are not on trial, so theirs are loose.
    pub(super) fn loose_limits(&self) -> Limits {
        Limits::new(
            (self.limits.time * 5).max(Duration::from_secs(10)),
            self.limits.memory.max(2 << 30),
        )
    }

    pub fn warn(&self, warning: impl Into<String>) {
        let warning = warning.into();
        let mut warnings = lock(&self.warnings);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }
}
