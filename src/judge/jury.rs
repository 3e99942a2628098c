//! One thread's share of the judges: their processes, and a search with what it has learnt.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::{Error, Role, RunTimes, Setup};
use crate::format::Case;
use crate::problem::{Oracle, OracleError, StartOracle};
use crate::program::{Fault, Program, Request, Run, Runner, Start, Verdict, interrupt};

/// It validates, generates, answers and evaluates, and knows no subject.
pub struct Jury<'a> {
    pub setup: &'a Setup<'a>,
    pub usage: RunTimes,
    pub(super) runner: Runner,
    /// For an oracle that plays against the interactor.
    pub(super) second_runner: Option<Runner>,
    oracle: Option<Box<dyn Oracle>>,
    pub(super) deadline: Option<Instant>,
}

impl<'a> Jury<'a> {
    pub fn new(setup: &'a Setup<'a>) -> Self {
        Jury {
            setup,
            usage: RunTimes::default(),
            runner: Runner::new(),
            second_runner: None,
            oracle: None,
            deadline: None,
        }
    }

    /// Work that goes past it ends in [`Error::OutOfTime`].
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
        self.runner.set_deadline(deadline);
    }

    /// The search behind the problem, started when first needed.
    pub fn oracle(&mut self) -> Option<&mut (dyn Oracle + 'static)> {
        let search = self.setup.problem?.search()?;
        Some(self.started(&search.start))
    }

    /// A problem has one rules file, so one process serves for its search and for `valid`.
    pub(super) fn started(&mut self, start: &StartOracle) -> &mut (dyn Oracle + 'static) {
        let oracle = self.oracle.get_or_insert_with(|| start()).as_mut();
        oracle.set_deadline(self.deadline);
        oracle
    }

    /// An error of the oracle on a call with these tests.
    pub fn oracle_error(&self, error: OracleError, cases: &[Case]) -> Error {
        match (error, self.setup.format()) {
            _ if interrupt::requested().is_some() => Error::Interrupted,
            (OracleError::OutOfTime, _) => Error::OutOfTime,
            (OracleError::Unsupported(message), _) => Error::Usage(message),
            (OracleError::Broken { message, case }, Some(format)) if case < cases.len() => {
                Error::CannotJudge(message).on_input(format.render(&cases[case..=case]).as_bytes())
            }
            (error, _) => Error::CannotJudge(error.to_string()),
        }
    }

    /// Runs a program that is not on trial. Only a cold start can show that it crashes.
    pub(super) fn run(
        &mut self,
        role: Role,
        program: &Program,
        request: Request,
    ) -> Result<Run, Error> {
        let started = Instant::now();
        let run = self.runner.run(program, &request);
        self.usage.record(role, started);
        let mut run = run?;
        match run.hint.take() {
            // Its silence is no answer to hold a subject to.
            Some(hint) if hint.is_sure => return Err(Error::CannotJudge(hint.text)),
            Some(hint) => self.setup.warn(hint.text),
            None => {}
        }
        if run.thread_crashed {
            run.fault.get_or_insert_with(thread_crash);
        }
        let crashed = run.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::RE);
        // Once such crashes are known to be real, one more only loses an input.
        let is_expected = role == Role::Reference && self.setup.has_excused_a_crash.load(Relaxed);
        if crashed && run.start != Start::Cold && !is_expected {
            return self.run(role, program, Request { start: Start::Cold, ..request });
        }
        Ok(run)
    }
}

pub(super) fn thread_crash() -> Fault {
    Fault { verdict: Verdict::RE, reason: "an uncaught exception in a thread".to_owned() }
}

/// The output of a program that has to work.
pub(super) fn output_of(run: Run, name: &str) -> Result<Vec<u8>, Error> {
    let Some(fault) = &run.fault else { return Ok(run.stdout) };
    let message = format!("{name} failed ({}): {}\n{}", fault.verdict, fault.reason, run.stderr);
    Err(Error::CannotJudge(message.trim_end().to_owned()))
}
