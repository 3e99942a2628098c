//! The right answer to an input, and who says so.

use std::time::Duration;

use crate::format::Case;
use crate::game::Budget;
use crate::judge::error::section;
use crate::judge::{Error, Input, Judge, Solution};
use crate::problem::{Measure, Oracle, OracleError};
use crate::program::{Limits, Program, Request, Run, Start, Verdict, interrupt};

/// What the reference may spend on one input that matters: a stored one, or a finding.
const CAREFUL: u64 = 3_000_000;
/// And on a large one, which it will most likely not reach.
const HASTY: u64 = 300_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Authority {
    Reference,
    Trusted,
    Stored,
}

#[derive(Debug, Clone)]
pub struct Expected {
    pub text: Vec<u8>,
    pub by: Authority,
    /// Where each test's answer ends, if that is known.
    pub(crate) ends: Vec<usize>,
}

pub enum Ruling {
    Known(Expected),
    /// Which tests the reference did reach, and why it missed the first of the others.
    Unknown {
        reached: Vec<bool>,
        why: String,
    },
}

impl Expected {
    pub(crate) fn new(text: Vec<u8>, by: Authority, tests: usize) -> Expected {
        let lines =
            || text.iter().enumerate().filter(|(_, byte)| **byte == b'\n').map(|(at, _)| at + 1);
        let ends = match tests {
            1 => vec![text.len()],
            _ if lines().count() == tests => lines().collect(),
            _ => Vec::new(),
        };
        Expected { text, by, ends }
    }

    /// From one answer for each test, without its last line feed.
    pub(crate) fn of_reference(answers: impl IntoIterator<Item: AsRef<[u8]>>) -> Expected {
        let (mut text, mut ends) = (Vec::new(), Vec::new());
        for answer in answers {
            text.extend_from_slice(answer.as_ref());
            text.push(b'\n');
            ends.push(text.len());
        }
        Expected { text, by: Authority::Reference, ends }
    }

    /// Each test's answer, if the text can be told apart.
    pub fn answers(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| self.text[start..*end].trim_ascii())
    }
}

impl Ruling {
    pub fn known(self) -> Option<Expected> {
        match self {
            Ruling::Known(expected) => Some(expected),
            Ruling::Unknown { .. } => None,
        }
    }

    fn unknown(why: impl Into<String>) -> Ruling {
        Ruling::Unknown { reached: Vec::new(), why: why.into() }
    }
}

impl<'a> Judge<'a> {
    /// The search behind the problem, started when first needed.
    pub fn oracle(&mut self) -> Option<&mut (dyn Oracle + 'static)> {
        let search = self.setup.problem?.search()?;
        Some(self.oracle.get_or_insert_with(&search.start).as_mut())
    }

    /// An error of the oracle on a call with these tests.
    pub fn oracle_error(&self, error: OracleError, cases: &[Case]) -> Error {
        match (error, self.setup.format()) {
            _ if interrupt::requested().is_some() => Error::Interrupted,
            (OracleError::Unsupported(message), _) => Error::Usage(message),
            (OracleError::Broken { message, case }, Some(format)) if case < cases.len() => {
                Error::CannotJudge(message).on_input(format.render(&cases[case..=case]).as_bytes())
            }
            (error, _) => Error::CannotJudge(error.to_string()),
        }
    }

    /// The reference's answer within `budget`, or else the trusted solution's.
    pub(crate) fn rule(
        &mut self,
        input: &Input,
        budget: Option<Budget>,
        start: Start,
    ) -> Result<Ruling, Error> {
        let ruling = match budget {
            Some(budget) => self.ask_reference(input, budget, start)?,
            None => Ruling::unknown("it is beyond the reference's reach"),
        };
        match ruling {
            Ruling::Unknown { .. } => {
                Ok(self.ask_trusted(input, start)?.map_or(ruling, Ruling::Known))
            }
            known => Ok(known),
        }
    }

    /// What the reference may spend on an input that did not come from the plan.
    pub(crate) fn careful_budget(&self, input: &Input) -> Option<Budget> {
        match self
            .setup
            .problem
            .and_then(|problem| problem.builtin)
            .filter(|_| self.setup.search.is_some())
        {
            Some(builtin) => builtin
                .budget_for(&input.cases)
                .or_else(|| (input.bulk() <= 1 << 12).then(|| Budget::of_moves(HASTY))),
            None => Some(Budget::of_moves(if input.bulk() <= 1 << 10 { CAREFUL } else { HASTY })),
        }
    }

    pub fn ask_reference(
        &mut self,
        input: &Input,
        budget: Budget,
        start: Start,
    ) -> Result<Ruling, Error> {
        let setup = self.setup;
        if let Some(program) = &setup.reference {
            return Ok(match self.run_reference(program, input, budget, start)? {
                Ok(run) => {
                    Ruling::Known(Expected::new(run.stdout, Authority::Reference, input.tests()))
                }
                Err(why) => Ruling::unknown(why),
            });
        }
        let mut answers = Vec::new();
        let (mut rest, mut size) = (&input.cases[..], 1);
        // Growing batches: if one test is out of reach, the next thousand are not all tried.
        while !rest.is_empty() {
            let batch = rest.split_off(..size.min(rest.len())).unwrap_or_default();
            let Some(oracle) = self.oracle() else { break };
            let attempts = oracle
                .evaluate(batch, Measure::Answer, budget)
                .map_err(|error| self.oracle_error(error, batch))?;
            if let Some(why) = attempts.iter().find_map(|attempt| attempt.value.clone().err()) {
                let reached = answers
                    .iter()
                    .map(|_| true)
                    .chain(attempts.iter().map(|attempt| attempt.value.is_ok()));
                return Ok(Ruling::Unknown { reached: reached.collect(), why });
            }
            answers.extend(attempts.into_iter().flat_map(|attempt| attempt.value));
            size *= 8;
        }
        Ok(if answers.is_empty() {
            Ruling::unknown("there are no `rules` and no `reference`")
        } else {
            Ruling::Known(Expected::of_reference(answers))
        })
    }

    /// The inner error says that the input is over budget.
    pub(crate) fn run_reference(
        &mut self,
        program: &Program,
        input: &Input,
        budget: Budget,
        start: Start,
    ) -> Result<Result<Run, String>, Error> {
        let setup = self.setup;
        // Only on the user's own generator does it have to answer; elsewhere slow is out of reach.
        let may_be_slow = setup.problem.is_some() || budget != Budget::default();
        let mut limits = setup.loose_limits();
        if may_be_slow {
            limits.time =
                Duration::from_micros(budget.moves).clamp(Duration::from_millis(100), limits.time);
        }
        let run = self.run_helper(program, input.text(), None, limits, start)?;
        match &run.fault {
            Some(fault) if may_be_slow && matches!(fault.verdict, Verdict::TLE | Verdict::MLE) => {
                Ok(Err(format!("over budget: {} {}", program.name(), fault.reason)))
            }
            _ => sound(run, &setup.name_of(Authority::Reference))
                .map(Ok)
                .map_err(|error| error.on_input(input.text())),
        }
    }

    pub fn ask_trusted(&mut self, input: &Input, start: Start) -> Result<Option<Expected>, Error> {
        let setup = self.setup;
        let text = match &setup.trusted {
            None => return Ok(None),
            Some(Solution::Solver(solver)) => solver.answer(&input.cases).into_bytes(),
            Some(Solution::Program(program)) => {
                let run =
                    self.run_helper(program, input.text(), None, setup.loose_limits(), start)?;
                sound(run, &setup.name_of(Authority::Trusted))
                    .map_err(|error| error.on_input(input.text()))?
                    .stdout
            }
        };
        Ok(Some(Expected::new(text, Authority::Trusted, input.tests())))
    }

    /// Holds the trusted solution to an answer that has more authority.
    pub(crate) fn check_trusted(
        &mut self,
        input: &Input,
        expected: &Expected,
    ) -> Result<(), Error> {
        let mut disagreement = None;
        for start in [self.setup.start(), Start::Cold] {
            let Some(trusted) = self.ask_trusted(input, start)? else { return Ok(()) };
            if self.difference(input, expected, &trusted.text, start)?.is_none() {
                return Ok(());
            }
            disagreement = Some(trusted);
        }
        disagreement.map_or(Ok(()), |trusted| {
            Err(self.disagreement(input, &self.setup.name_of(trusted.by), &trusted, expected))
        })
    }

    pub(crate) fn disagreement(
        &self,
        input: &Input,
        name: &str,
        doubted: &Expected,
        expected: &Expected,
    ) -> Error {
        let other = self.setup.name_of(expected.by);
        let sections = [
            section("input", input.text()),
            section(name, &doubted.text),
            section(&other, &expected.text),
        ];
        Error::CannotJudge(format!("{name} disagrees with {other}\n{}", sections.join("\n")))
    }

    /// Runs a program that is not on trial. Only a cold start can show that it crashes.
    pub(crate) fn run_helper(
        &mut self,
        program: &Program,
        input: &[u8],
        seed: Option<u32>,
        limits: Limits,
        start: Start,
    ) -> Result<Run, Error> {
        let run = self.runner.run(program, &Request { input, seed, limits, start })?;
        if run.start != Start::Cold
            && run.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::RE)
        {
            return self.run_helper(program, input, seed, limits, Start::Cold);
        }
        Ok(run)
    }
}

/// The run of a program that has to work.
pub(crate) fn sound(run: Run, name: &str) -> Result<Run, Error> {
    let Some(fault) = &run.fault else { return Ok(run) };
    let stderr = if run.stderr.trim().is_empty() {
        String::new()
    } else {
        format!("\n{}", run.stderr.trim_end())
    };
    Err(Error::CannotJudge(format!("{name} failed ({}): {}{stderr}", fault.verdict, fault.reason)))
}
