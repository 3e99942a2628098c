//! Asking the reference and `trusted` for the answer to an input.

use std::time::{Duration, Instant};

use super::error::section;
use super::evaluator::Evaluator;
use super::jury::output_of;
use super::opponent::Opponent;
use super::{
    Allowance, Allowances, Authority, Cost, Error, Expected, Input, Jury, Role, Setup, Solution,
    usual_cost,
};
use crate::problem::Measure;
use crate::program::{Limits, Program, Request, Start};

/// What the reference may spend on a small input that matters: a stored one, or a finding.
const CAREFUL: Duration = Duration::from_secs(3);
/// And on one that it will most likely not reach.
const HASTY: Duration = Duration::from_millis(300);
/// The greatest bulk of an input that is small in that sense.
const SMALL_BULK: u64 = 1 << 10;
/// A program's time is sampled too coarsely for a shorter limit than this.
const LEAST_PROGRAM_TIME: Duration = Duration::from_millis(100);
/// Any run may have to be made in a new JVM, which takes much of this to start.
const LEAST_JVM_TIME: Duration = Duration::from_millis(500);
/// The rules get at most this many tests at once, since each may use up its whole allowance.
const LARGEST_BATCH: usize = 256;
/// Handing the rules this much bulk takes as long as a move.
const BULK_IN_A_MOVE: u64 = 64;

/// What came of asking one oracle.
pub struct Answer {
    pub expected: Result<Expected, Unanswered>,
    /// `None` if nothing that could be slow was asked.
    pub cost: Option<Cost>,
}

pub struct Unanswered {
    pub why: String,
    /// The answers to the first tests, where the rules did reach those.
    pub partial: Vec<Option<String>>,
}

impl Answer {
    fn none(why: impl Into<String>, cost: Option<Cost>) -> Answer {
        Answer { expected: Err(Unanswered { why: why.into(), partial: Vec::new() }), cost }
    }
}

impl Setup<'_> {
    /// From one answer for each test. Where a hook judges in their place, they are no output.
    pub fn expected_by_search(&self, answers: impl IntoIterator<Item: AsRef<[u8]>>) -> Expected {
        let mut expected = Expected::of_reference(answers);
        expected.is_output = self.opponent.is_none() && self.evaluator.takes_an_answer();
        expected
    }

    /// `each` for every test, unless the reference knows its own reach.
    pub fn reference_allowance(&self, input: &Input, each: Duration) -> Option<Allowance> {
        match self.search.and_then(|search| search.affordable) {
            Some(affordable) => input.cases.iter().all(affordable).then_some(Allowance::FULL),
            None => Some(Allowance::for_each(each, input.tests())),
        }
    }

    /// For an input that matters. Less is spent on a large one that `has_answer` from elsewhere.
    pub fn careful_allowances(&self, input: &Input, has_answer: bool) -> Allowances {
        let bulk = input.bulk();
        let each = match bulk {
            ..=SMALL_BULK => CAREFUL,
            _ if has_answer || self.trusted.is_some() || self.needs_no_answer => HASTY,
            _ => HASTY + 4 * usual_cost(bulk),
        };
        // A reference that knows its reach is cautious about it, and may well manage a little more.
        let beyond = (bulk <= 4 * SMALL_BULK).then(|| Allowance::for_each(HASTY, input.tests()));
        Allowances {
            reference: self.reference_allowance(input, each).or(beyond),
            trusted: Some(Allowance::FULL),
        }
    }
}

impl Jury<'_> {
    /// The reference's answer, or else that of `trusted`.
    pub fn answer(
        &mut self,
        input: &Input,
        allowances: Allowances,
        start: Start,
    ) -> Result<Result<Expected, Unanswered>, Error> {
        match self.ask_reference(input, allowances.reference, start)?.expected {
            Ok(expected) => Ok(Ok(expected)),
            Err(unanswered) => {
                Ok(self.ask_trusted(input, allowances.trusted, start)?.expected.or(Err(unanswered)))
            }
        }
    }

    /// Asks one oracle: `trusted`, or else the reference.
    pub fn ask(
        &mut self,
        by: Authority,
        input: &Input,
        allowance: Option<Allowance>,
        start: Start,
    ) -> Result<Answer, Error> {
        match by {
            Authority::Trusted | Authority::Judge => self.ask_trusted(input, allowance, start),
            Authority::Reference | Authority::Stored => self.ask_reference(input, allowance, start),
        }
    }

    pub fn ask_reference(
        &mut self,
        input: &Input,
        allowance: Option<Allowance>,
        start: Start,
    ) -> Result<Answer, Error> {
        let setup = self.setup;
        match (allowance, &setup.reference) {
            _ if !setup.has_reference() => {
                Ok(Answer::none("there are no `rules` and no `reference`", None))
            }
            (None, _) => Ok(Answer::none("it is beyond the reference's reach", None)),
            (Some(allowance), Some(program)) => {
                self.ask_program(Authority::Reference, program, input, allowance, start)
            }
            (Some(allowance), None) => {
                let started = Instant::now();
                let answer = self.ask_search(input, allowance);
                self.usage.record(Role::Reference, started);
                answer
            }
        }
    }

    pub fn ask_trusted(
        &mut self,
        input: &Input,
        allowance: Option<Allowance>,
        start: Start,
    ) -> Result<Answer, Error> {
        match (allowance, &self.setup.trusted) {
            (Some(_), _) if self.setup.needs_no_answer => {
                Ok(Answer { expected: Ok(Expected::of_judge()), cost: None })
            }
            (None, _) | (_, None) => Ok(Answer::none("no `trusted` answers it", None)),
            (Some(allowance), Some(Solution::Program(program))) => {
                self.ask_program(Authority::Trusted, program, input, allowance, start)
            }
            (Some(_), Some(Solution::Solver(solver))) => {
                let text = solver.answer(&input.cases).into_bytes();
                let expected = Expected::new(text, Authority::Trusted, input.tests());
                Ok(Answer { expected: Ok(expected), cost: None })
            }
        }
    }

    fn ask_search(&mut self, input: &Input, allowance: Allowance) -> Result<Answer, Error> {
        let budget = allowance.budget();
        let mut cost = Cost { time: Duration::ZERO, finished: true, hardest: None, start: None };
        if input.cases.iter().any(|case| case.bulk() / BULK_IN_A_MOVE > budget.moves) {
            return Ok(Answer::none("over budget: the input is too large for the rules", None));
        }
        let (mut answers, mut why) = (Vec::new(), None);
        // Batches grow, so that if one test is out of reach, the next thousand are not all tried.
        while answers.len() < input.cases.len() && why.is_none() {
            if cost.time > allowance.total {
                why = Some("over budget: the file has too many costly tests".to_owned());
                break;
            }
            let rest = &input.cases[answers.len()..];
            let batch = &rest[..(3 * answers.len()).clamp(1, LARGEST_BATCH).min(rest.len())];
            let Some(oracle) = self.oracle() else { break };
            let attempts = oracle.evaluate(batch, Measure::Answer, budget);
            for attempt in attempts.map_err(|error| self.oracle_error(error, batch))? {
                // A search can run out of memory or positions before it runs out of moves.
                let work = if attempt.value.is_ok() { attempt.work } else { budget.moves };
                let time = Cost::of_work(work);
                cost.time += time;
                if cost.hardest.is_none_or(|(_, most)| time > most) {
                    cost.hardest = Some((answers.len(), time));
                }
                why = why.or(attempt.value.as_ref().err().cloned());
                answers.push(attempt.value.ok());
            }
        }
        cost.finished = why.is_none();
        let expected = match why {
            None => Ok(self.setup.expected_by_search(answers.into_iter().flatten())),
            Some(why) => Err(Unanswered { why, partial: answers }),
        };
        Ok(Answer { expected, cost: Some(cost) })
    }

    fn ask_program(
        &mut self,
        by: Authority,
        program: &Program,
        input: &Input,
        allowance: Allowance,
        start: Start,
    ) -> Result<Answer, Error> {
        let loose = self.setup.loose_limits();
        let least = if program.shares_a_jvm() { LEAST_JVM_TIME } else { LEAST_PROGRAM_TIME };
        let limits = Limits { time: allowance.total.clamp(least, loose.time), ..loose };
        let role = if by == Authority::Reference { Role::Reference } else { Role::Trusted };
        let request = Request { input: input.text(), seed: None, limits, start };
        let run = match &self.setup.opponent {
            Some(Opponent::Program(it)) => self.play_for_answer(it, program, request, input)?,
            Some(Opponent::Rules(_)) | None => self.run(role, program, request)?,
        };
        let cost = Cost { time: run.cpu, finished: true, hardest: None, start: Some(run.start) };
        if let Some(fault) = &run.fault
            && fault.verdict.is_breach()
        {
            let why = format!("over budget: {} {}", program.name(), fault.reason);
            return Ok(Answer::none(
                why,
                Some(Cost { time: limits.time, finished: false, ..cost }),
            ));
        }
        if run.fault.is_some() {
            let error = output_of(run, &self.setup.name_of(by)).expect_err("the run has a fault");
            let message = error.on_input(input.text()).to_string();
            return Err(Error::OracleCrashed { by, message, cases: input.cases.clone() });
        }
        let mut expected = Expected::new(run.stdout, by, input.tests());
        expected.unconfirmed = Some(run.start);
        Ok(Answer { expected: Ok(expected), cost: Some(cost) })
    }

    /// Holds `trusted` to an answer of the reference.
    pub fn check_trusted(&mut self, input: &Input, expected: &Expected) -> Result<(), Error> {
        if expected.by != Authority::Reference || self.setup.trusted.is_none() {
            return Ok(());
        }
        let mut start = self.setup.start.get();
        loop {
            let Ok(trusted) = self.ask_trusted(input, Some(Allowance::FULL), start)?.expected
            else {
                return Ok(());
            };
            if self.agrees(input, expected, &trusted.text, start)? {
                return Ok(());
            }
            if start == Start::Cold {
                let name = self.setup.name_of(trusted.by);
                return Err(self.disagreement(input, &name, &trusted, expected));
            }
            start = Start::Cold;
        }
    }

    /// Holds the answer in the file `name` to what the problem's own judges say.
    pub fn check_stored(
        &mut self,
        input: &Input,
        stored: &Expected,
        name: &str,
        own: &Expected,
    ) -> Result<(), Error> {
        let name = format!("the answer in {name}");
        // An oracle may print only what `check` needs to know, and a stored answer may be whole.
        let agrees = match self.setup.evaluator {
            Evaluator::Hook(_) => self.agrees(input, own, &stored.text, Start::Cold)?,
            _ => self.agrees(input, stored, &own.text, Start::Cold)?,
        };
        match (agrees, own.is_output) {
            (true, _) => Ok(()),
            (false, true) => Err(self.disagreement(input, &name, stored, own)),
            (false, false) => {
                let sections = [section("input", input.text()), section(&name, &stored.text)];
                Err(Error::Disagreement(format!("`check` rejects {name}\n{}", sections.join("\n"))))
            }
        }
    }

    pub fn disagreement(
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
        Error::Disagreement(format!("{name} disagrees with {other}\n{}", sections.join("\n")))
    }

    /// What a solution prints, where it has to work.
    pub fn solve(&mut self, solution: &Solution, input: &Input) -> Result<Vec<u8>, Error> {
        match solution {
            Solution::Solver(solver) => Ok(solver.answer(&input.cases).into_bytes()),
            Solution::Program(program) => {
                let limits = self.setup.loose_limits();
                let request =
                    Request { input: input.text(), seed: None, limits, start: Start::Cold };
                output_of(self.run(Role::Trusted, program, request)?, program.name())
            }
        }
    }
}
