//! Runs the subject on one input and says what, if anything, is wrong.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::format::Case;
use crate::judge::ruling::sound;
use crate::judge::{Authority, Error, Expected, Input, Setup, Solution, Source};
use crate::problem::Oracle;
use crate::problem::builtin::Solver;
use crate::program::{Limits, ProgramError, Request, Run, Runner, Start, Verdict};
use crate::text::escape_line;

/// One for each thread: it owns that thread's processes and search.
pub struct Judge<'a> {
    pub setup: &'a Setup<'a>,
    pub(crate) runner: Runner,
    pub(crate) oracle: Option<Box<dyn Oracle>>,
    /// Whether the subject's last run was forked, and so cheap.
    pub(crate) forked: bool,
}

#[derive(Debug, Clone)]
pub struct Failure {
    pub verdict: Verdict,
    /// One escaped line.
    pub reason: String,
    pub actual: Vec<u8>,
    pub stderr: String,
    /// The test at fault, from 0, where that can be told.
    pub test: Option<usize>,
    /// The output is right, and only a Grundy value or a relation is not.
    pub hidden: bool,
    pub(crate) warm: bool,
}

impl Failure {
    fn new(verdict: Verdict, reason: String, actual: Vec<u8>) -> Failure {
        Failure {
            verdict,
            reason,
            actual,
            stderr: String::new(),
            test: None,
            hidden: false,
            warm: false,
        }
    }
}

impl<'a> Judge<'a> {
    pub fn new(setup: &'a Setup<'a>) -> Self {
        Judge { setup, runner: Runner::new(), oracle: None, forked: false }
    }

    /// With no `expected`, only RE, TLE, MLE and OLE can show.
    pub fn examine(
        &mut self,
        input: &Input,
        expected: Option<&Expected>,
        start: Start,
    ) -> Result<Option<Failure>, Error> {
        self.examine_within(input, expected, start, self.setup.limits)
    }

    pub(crate) fn examine_within(
        &mut self,
        input: &Input,
        expected: Option<&Expected>,
        start: Start,
        limits: Limits,
    ) -> Result<Option<Failure>, Error> {
        if let Some(Solution::Solver(solver)) = self.setup.subject {
            let examined =
                catch_unwind(AssertUnwindSafe(|| self.examine_solver(solver, input, expected)));
            return examined.unwrap_or_else(|_| {
                Ok(Some(Failure::new(Verdict::RE, "panicked".to_owned(), Vec::new())))
            });
        }
        match self.run_subject(input, start, limits)? {
            Some(run) => self.examine_run(input, expected, run, start),
            None => Ok(None),
        }
    }

    /// `None` unless the subject is a program.
    pub(crate) fn run_subject(
        &mut self,
        input: &Input,
        start: Start,
        limits: Limits,
    ) -> Result<Option<Run>, Error> {
        let Some(Solution::Program(program)) = &self.setup.subject else { return Ok(None) };
        let run = self
            .runner
            .run(program, &Request { input: input.text(), seed: None, limits, start })?;
        self.forked = run.start != Start::Cold;
        Ok(Some(run))
    }

    pub(crate) fn examine_run(
        &mut self,
        input: &Input,
        expected: Option<&Expected>,
        run: Run,
        start: Start,
    ) -> Result<Option<Failure>, Error> {
        let failure = match run.fault {
            Some(fault) => Some(Failure::new(fault.verdict, fault.reason, run.stdout)),
            None => self.wrong_answer(input, expected, run.stdout, start)?,
        };
        Ok(failure.map(|failure| Failure {
            stderr: run.stderr,
            warm: run.start != Start::Cold,
            ..failure
        }))
    }

    fn wrong_answer(
        &mut self,
        input: &Input,
        expected: Option<&Expected>,
        actual: Vec<u8>,
        start: Start,
    ) -> Result<Option<Failure>, Error> {
        let Some(expected) = expected else { return Ok(None) };
        let Some((reason, offset)) = self.difference(input, expected, &actual, start)? else {
            return Ok(None);
        };
        let last = expected.ends.len().checked_sub(1);
        let test = offset
            .zip(last)
            .map(|(offset, last)| expected.ends.partition_point(|end| *end <= offset).min(last));
        let test = test.or((input.tests() == 1).then_some(0));
        Ok(Some(Failure { test, ..Failure::new(Verdict::WA, reason, actual) }))
    }

    /// Why `actual` is not accepted, and the byte of the expected text where that shows.
    pub(crate) fn difference(
        &mut self,
        input: &Input,
        expected: &Expected,
        actual: &[u8],
        start: Start,
    ) -> Result<Option<(String, Option<usize>)>, Error> {
        let Some(checker) = &self.setup.checker else {
            let difference = self.setup.comparison.difference(&expected.text, actual);
            return Ok(difference.map(|difference| (difference.message, Some(difference.offset))));
        };
        let mut check = |output: &[u8], start| {
            let checked = or_cold(start, |start| {
                checker.check(&mut self.runner, input.text(), output, &expected.text, start)
            });
            checked.map_err(|error| Error::from(error).on_input(input.text()))
        };
        let Some(message) = check(actual, start)? else { return Ok(None) };
        if let Some(message) = check(&expected.text, Start::Cold)? {
            let (checker, judge) = (checker.program.name(), self.setup.name_of(expected.by));
            let message = format!(
                "the checker {checker} rejects the answer of {judge}, so one of them is broken: {message}"
            );
            return Err(Error::CannotJudge(message).on_input(input.text()));
        }
        Ok(Some((format!("the checker says: {}", escape_line(message.trim())), None)))
    }

    /// A built-in solver shows more than the winner, so more is checked.
    fn examine_solver(
        &mut self,
        solver: &Solver,
        input: &Input,
        expected: Option<&Expected>,
    ) -> Result<Option<Failure>, Error> {
        let answer = || solver.answer(&input.cases).into_bytes();
        if let Some(failure) = self.wrong_answer(input, expected, answer(), Start::Cold)? {
            return Ok(Some(failure));
        }
        let Some(builtin) = self.setup.problem.and_then(|problem| problem.builtin) else {
            return Ok(None);
        };
        let second_opinion = match &self.setup.trusted {
            Some(Solution::Solver(trusted)) => Some(*trusted),
            _ => None,
        };
        let by_reference = expected.is_some_and(|expected| expected.by == Authority::Reference);
        let fault = |case: &Case| {
            let reached = by_reference && (builtin.affordable)(case);
            builtin.check_beyond_winner(case, solver, reached, second_opinion).err()
        };
        let found =
            input.cases.iter().enumerate().find_map(|(test, case)| Some((test, fault(case)?)));
        Ok(found.map(|(test, reason)| Failure {
            test: Some(test),
            hidden: true,
            ..Failure::new(Verdict::WA, reason, answer())
        }))
    }

    /// What the subject prints, where it has to work.
    pub fn answer(&mut self, input: &Input) -> Result<Vec<u8>, Error> {
        match &self.setup.subject {
            None => Err(Error::Usage("there is no solver to run".to_owned())),
            Some(Solution::Solver(solver)) => Ok(solver.answer(&input.cases).into_bytes()),
            Some(Solution::Program(program)) => {
                let run = self.run_helper(
                    program,
                    input.text(),
                    None,
                    self.setup.loose_limits(),
                    Start::Cold,
                )?;
                Ok(sound(run, program.name())?.stdout)
            }
        }
    }

    fn has_valid(&self) -> bool {
        self.setup
            .problem
            .and_then(|problem| problem.search())
            .is_some_and(|search| search.has_valid)
    }

    pub(crate) fn has_hidden_constraints(&self) -> bool {
        self.setup.validator.is_some() || self.has_valid()
    }

    /// Which tests `valid` in the rules accepts.
    pub(crate) fn valid_tests(&mut self, cases: &[Case]) -> Result<Vec<bool>, Error> {
        match self.has_valid().then(|| self.oracle()).flatten() {
            Some(oracle) => oracle.valid(cases).map_err(|error| self.oracle_error(error, cases)),
            None => Ok(vec![true; cases.len()]),
        }
    }

    /// Why an input that fits the format is invalid all the same.
    pub fn objection(&mut self, input: &Input) -> Result<Option<String>, Error> {
        if let Some(test) = self.valid_tests(&input.cases)?.iter().position(|valid| !valid) {
            return Ok(Some(format!("`valid` in the rules rejects test {}", test + 1)));
        }
        let Some(validator) = &self.setup.validator else { return Ok(None) };
        let checked = or_cold(self.setup.start(), |start| {
            validator.check(&mut self.runner, input.text(), start)
        });
        let message = checked.map_err(|error| Error::from(error).on_input(input.text()))?;
        Ok(message.map(|message| {
            format!("the validator {} rejects it: {message}", validator.program.name())
        }))
    }

    /// Reads an input that the user gave, and holds it to every constraint.
    pub fn admit(&mut self, Source { name, bytes, .. }: &Source) -> Result<Input<'a>, Error> {
        let input = Input::parse(self.setup.format(), bytes, name)?;
        self.objection(&input)?
            .map_or(Ok(input), |objection| Err(Error::Usage(format!("{name}: {objection}"))))
    }
}

/// A checker or a validator is broken only if it is so from a plain start.
fn or_cold<T>(
    start: Start,
    mut run: impl FnMut(Start) -> Result<T, ProgramError>,
) -> Result<T, ProgramError> {
    match run(start) {
        Err(ProgramError::Failed(_)) if start == Start::Fork => run(Start::Cold),
        result => result,
    }
}
