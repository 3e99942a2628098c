//! One thread's runs of the subject, and the verdict on each.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::jury::thread_crash;
use super::{Authority, Error, Expected, Input, Jury, Role, RunTimes, Setup, Solution, Subject};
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
}

/// One run of the subject, not yet judged.
pub struct Execution {
    pub output: Vec<u8>,
    pub fault: Option<Fault>,
    pub cpu: Duration,
    pub peak_memory: u64,
    stderr: String,
    thread_crashed: bool,
    start: Start,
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
    /// The bytes of the expected and of the actual text at which they first differ.
    pub offsets: Option<[usize; 2]>,
    /// All that a checker said, where that is more than a line.
    pub checker_message: Option<String>,
    /// The output is right, and only a Grundy value or a relation is not.
    pub hidden: bool,
    /// A thread crashed, which is a fault only where the output is not known to be right.
    pub in_thread: bool,
    pub start: Start,
}

impl Execution {
    fn of_solver(solver: &Solver, input: &Input) -> Execution {
        let answer = catch_unwind(AssertUnwindSafe(|| solver.answer(&input.cases)));
        Execution {
            fault: answer.is_err().then(panic_fault),
            output: answer.unwrap_or_default().into_bytes(),
            cpu: Duration::ZERO,
            peak_memory: 0,
            stderr: String::new(),
            thread_crashed: false,
            start: Start::Cold,
        }
    }

    pub fn is_too_slow(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::TLE)
    }

    fn failure(&self, Fault { verdict, reason }: Fault) -> Failure {
        Failure {
            verdict,
            reason,
            actual: self.output.clone(),
            stderr: self.stderr.clone(),
            test: None,
            offsets: None,
            checker_message: None,
            hidden: false,
            in_thread: false,
            start: self.start,
        }
    }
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

    pub fn run(&mut self, input: &Input, start: Start, limits: Limits) -> Result<Execution, Error> {
        let started = Instant::now();
        let execution = match &self.subject.solution {
            Solution::Solver(solver) => Execution::of_solver(solver, input),
            Solution::Program(program) => {
                let request = Request { input: input.text(), seed: None, limits, start };
                let run = self.runner.run(program, &request)?;
                Execution {
                    output: run.stdout,
                    fault: run.fault,
                    cpu: run.cpu,
                    peak_memory: run.peak_memory,
                    stderr: run.stderr,
                    thread_crashed: run.thread_crashed,
                    start: run.start,
                }
            }
        };
        self.usage.record(Role::Subject, started);
        self.fastest_start = self.fastest_start.max(execution.start);
        self.last_cpu = execution.cpu;
        self.least_cpu = self.least_cpu.min(execution.cpu);
        Ok(execution)
    }
}

impl<'a> Judge<'a> {
    pub fn new(setup: &'a Setup<'a>, subject: &'a Subject) -> Self {
        Judge { jury: Jury::new(setup), contestant: Contestant::new(subject) }
    }

    /// For the jury and the subject alike.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.jury.set_deadline(deadline);
        self.contestant.set_deadline(deadline);
    }

    /// Runs the subject within its limits, and judges that.
    pub fn examine(
        &mut self,
        input: &Input,
        expected: Option<&Expected>,
        start: Start,
    ) -> Result<Option<Failure>, Error> {
        let execution = self.contestant.run(input, start, self.jury.setup.limits)?;
        self.verdict(input, expected, &execution)
    }

    /// With no `expected`, only RE, TLE, MLE and OLE can show.
    pub fn verdict(
        &mut self,
        input: &Input,
        expected: Option<&Expected>,
        execution: &Execution,
    ) -> Result<Option<Failure>, Error> {
        let jury = &mut self.jury;
        if let Some(fault) = &execution.fault {
            return Ok(Some(execution.failure(fault.clone())));
        }
        let rejection = match expected {
            Some(expected) => {
                jury.evaluate(input, expected, &execution.output, jury.setup.start.get())?
            }
            None => None,
        };
        if execution.thread_crashed {
            if rejection.is_some() || expected.is_none() {
                return Ok(Some(Failure { in_thread: true, ..execution.failure(thread_crash()) }));
            }
            jury.setup.warn(
                "a thread of the subject died of an uncaught exception, though the output was right",
            );
        }
        if let Some((rejection, expected)) = rejection.zip(expected) {
            let test = match rejection.offsets {
                _ if input.tests() == 1 => Some(0),
                Some([offset, _]) => expected.test_at(offset),
                None => None,
            };
            return Ok(Some(Failure {
                test,
                offsets: rejection.offsets,
                checker_message: rejection.checker_message,
                ..execution.failure(Fault { verdict: Verdict::WA, reason: rejection.reason })
            }));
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

fn panic_fault() -> Fault {
    Fault { verdict: Verdict::RE, reason: "panicked".to_owned() }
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
