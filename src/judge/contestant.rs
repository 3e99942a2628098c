//! One thread's runs of the subject, and the verdict on each.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::evaluator::Evaluation;
use super::execution::panic_fault;
use super::jury::thread_crash;
use super::series::Record;
use super::{
    Authority, Error, Execution, Expected, Failure, Input, Jury, Role, Round, RunTimes, Series,
    Setup, Solution, Subject,
};
use crate::problem::Replies;
use crate::problem::builtin::Solver;
use crate::program::{Fault, Limits, Request, Runner, Start, Verdict};

pub struct Contestant<'a> {
    pub subject: &'a Subject,
    pub usage: RunTimes,
    /// The fastest way in which it has really been started.
    pub fastest_start: Start,
    /// The CPU time of its last run, and the least of any.
    pub last_cpu: Duration,
    pub least_cpu: Duration,
    /// Whether a run that was long has ended within the limit, so that the next may well too.
    pub has_passed_slowly: bool,
    runner: Runner,
}

/// What one thread needs to try the subject.
pub struct Judge<'a> {
    pub jury: Jury<'a>,
    pub contestant: Contestant<'a>,
    /// Of the run that was judged last.
    pub last: Record,
}

impl<'a> Contestant<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        let (usage, runner) = (RunTimes::default(), Runner::new());
        Contestant {
            subject,
            usage,
            fastest_start: Start::Cold,
            last_cpu: Duration::ZERO,
            least_cpu: Duration::MAX,
            has_passed_slowly: false,
            runner,
        }
    }

    /// A run that goes past it ends in [`Error::OutOfTime`].
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.runner.set_deadline(deadline);
    }

    /// The CPU time that `limits` leave it, which is more under a sanitizer.
    pub fn time_allowed(&self, limits: Limits) -> Duration {
        self.subject.solution.program().map_or(limits, |program| program.enforced(limits)).time
    }
}

impl<'a> Judge<'a> {
    pub fn new(setup: &'a Setup<'a>, subject: &'a Subject) -> Self {
        Judge {
            jury: Jury::new(setup),
            contestant: Contestant::new(subject),
            last: Record::default(),
        }
    }

    pub fn has_run_anything(&self) -> bool {
        self.contestant.usage.programs().chain(self.jury.usage.programs()).next().is_some()
    }

    /// For the jury and the subject alike.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.jury.set_deadline(deadline);
        self.contestant.set_deadline(deadline);
    }

    pub fn run(&mut self, round: Round, start: Start, limits: Limits) -> Result<Execution, Error> {
        let (started, contestant) = (Instant::now(), &mut self.contestant);
        let execution = match (&contestant.subject.solution, &self.jury.setup.opponent) {
            (Solution::Solver(solver), _) => Execution::of_solver(solver, round.input),
            (Solution::Program(program), Some(opponent)) => {
                self.jury.play(opponent, (&mut contestant.runner, program), round, start, limits)?
            }
            (Solution::Program(program), None) => {
                let request = Request { input: round.input.text(), seed: None, limits, start };
                let run = contestant.runner.run(program, &request)?;
                run.hint.iter().for_each(|hint| self.jury.setup.warn(&hint.text));
                Execution::of_run(run)
            }
        };
        contestant.usage.record(Role::Subject, started);
        contestant.fastest_start = contestant.fastest_start.max(execution.start);
        contestant.last_cpu = execution.cpu;
        contestant.least_cpu = contestant.least_cpu.min(execution.cpu);
        Ok(execution)
    }

    /// From a cold start, and twice if it is too slow: one run just past the limit may be noise.
    pub fn run_timed(&mut self, round: Round) -> Result<Execution, Error> {
        let limits = self.jury.setup.limits;
        match self.run(round, Start::Cold, limits)? {
            execution if execution.is_too_slow() => self.run(round, Start::Cold, limits),
            execution => Ok(execution),
        }
    }

    /// Runs the subject within its limits, and judges that.
    pub fn examine(&mut self, round: Round, start: Start) -> Result<Option<Failure>, Error> {
        let execution = self.run(round, start, self.jury.setup.limits)?;
        self.verdict(round, &execution)
    }

    /// Has `play` judge each game of the series, until it gives something.
    pub fn play_series<T>(
        &mut self,
        series: &mut Series,
        mut play: impl FnMut(&mut Self, &Replies) -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        while let Some(replies) = series.next_game() {
            let found = play(self, &replies)?;
            series.hear(&self.last);
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    pub fn verdict(
        &mut self,
        round: Round,
        execution: &Execution,
    ) -> Result<Option<Failure>, Error> {
        let (jury, Round { input, expected, .. }) = (&mut self.jury, round);
        let game = execution.game.as_ref();
        self.last =
            game.map_or(Record { is_judged: true, ..Record::default() }, |it| it.record.clone());
        if let Some(fault) = &execution.fault {
            return Ok(Some(execution.failure(fault.clone())));
        }
        let output = game.map_or(&execution.output, |game| &game.for_checker);
        let evaluation = match (game.and_then(|game| game.rejection.clone()), expected) {
            (Some(rejection), _) => Evaluation::Wrong(rejection),
            (None, Some(expected)) => {
                jury.evaluate(input, expected, output, jury.setup.start.get())?
            }
            (None, None) => Evaluation::OverBudget,
        };
        self.last.is_judged &= expected.is_none() || !matches!(evaluation, Evaluation::OverBudget);
        if execution.thread_crashed {
            if !matches!(evaluation, Evaluation::Right) {
                return Ok(Some(Failure { in_thread: true, ..execution.failure(thread_crash()) }));
            }
            jury.setup.warn(
                "a thread of the subject died of an uncaught exception, though the output was right",
            );
        }
        if let Evaluation::Wrong(mut rejection) = evaluation {
            rejection.test = rejection.test.or((input.tests() == 1).then_some(0));
            return Ok(Some(execution.wrong_answer(rejection)));
        }
        let Solution::Solver(solver) = self.contestant.subject.solution else { return Ok(None) };
        let check = || hidden_mistake(jury.setup, solver, input, expected);
        Ok(match catch_unwind(AssertUnwindSafe(check)) {
            Ok(mistake) => mistake.map(|(test, reason)| Failure {
                test: Some(test),
                hidden: true,
                ..execution.failure(Fault { verdict: Verdict::WA, reason })
            }),
            Err(_) => Some(execution.failure(panic_fault())),
        })
    }
}

/// A built-in solver shows more than the winner, so more is checked. Gives a test and its fault.
fn hidden_mistake(
    setup: &Setup,
    solver: &Solver,
    input: &Input,
    expected: Option<&Expected>,
) -> Option<(usize, String)> {
    let builtin = setup.problem?.builtin?;
    let second_opinion = match setup.trusted {
        Some(Solution::Solver(trusted)) => Some(trusted),
        Some(Solution::Program(_)) | None => None,
    };
    let by_reference = expected.is_some_and(|expected| expected.by == Authority::Reference);
    input.cases.iter().enumerate().find_map(|(test, case)| {
        let reached = by_reference && (builtin.affordable)(case);
        Some((test, builtin.check_beyond_winner(case, solver, reached, second_opinion).err()?))
    })
}
