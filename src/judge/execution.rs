//! One run of the subject, and the failure that it may turn out to be.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::evaluator::Rejection;
use super::opponent::Game;
use super::{Expected, Input};
use crate::problem::builtin::Solver;
use crate::problem::{Replies, Then};
use crate::program::{Fault, Run, Start, Verdict};

/// What the subject is run on, and held to.
#[derive(Clone, Copy)]
pub struct Round<'r> {
    pub input: &'r Input<'r>,
    /// Without it, only RE, TLE, MLE and OLE can show, unless the problem is interactive.
    pub expected: Option<&'r Expected>,
    pub replies: &'r Replies,
}

impl<'r> Round<'r> {
    pub fn new(input: &'r Input<'r>, expected: Option<&'r Expected>) -> Self {
        static PERFECT: Replies = Replies::PERFECT;
        Round { input, expected, replies: &PERFECT }
    }
}

/// Not yet judged.
pub struct Execution {
    pub output: Vec<u8>,
    pub fault: Option<Fault>,
    pub cpu: Duration,
    pub peak_memory: u64,
    pub(super) stderr: String,
    pub(super) thread_crashed: bool,
    pub(super) start: Start,
    /// In an interactive problem.
    pub(super) game: Option<Game>,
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
    /// All that a checker or an interactor said, where that is more than a line.
    pub checker_message: Option<String>,
    /// The output is right, and only a Grundy value or a relation is not.
    pub hidden: bool,
    /// A thread crashed, which is a fault only where the output is not known to be right.
    pub in_thread: bool,
    pub start: Start,
    /// In an interactive problem.
    pub transcript: Option<Vec<u8>>,
    /// What `choose` gave in each test that was played, as places among its options.
    pub choices: Vec<Vec<u64>>,
    /// How the game was lost. It is not yet safe to print.
    pub why: Option<String>,
}

impl Failure {
    /// Those that play its game again.
    pub fn replies(&self) -> Replies {
        Replies { given: self.choices.clone(), then: Then::First }
    }

    pub fn has_choices(&self) -> bool {
        self.choices.iter().any(|choices| !choices.is_empty())
    }
}

impl Execution {
    pub(super) fn of_run(run: Run) -> Execution {
        Execution {
            output: run.stdout,
            fault: run.fault,
            cpu: run.cpu,
            peak_memory: run.peak_memory,
            stderr: run.stderr,
            thread_crashed: run.thread_crashed,
            start: run.start,
            game: None,
        }
    }

    pub(super) fn of_solver(solver: &Solver, input: &Input) -> Execution {
        let answer = catch_unwind(AssertUnwindSafe(|| solver.answer(&input.cases)));
        Execution {
            fault: answer.is_err().then(panic_fault),
            output: answer.unwrap_or_default().into_bytes(),
            cpu: Duration::ZERO,
            peak_memory: 0,
            stderr: String::new(),
            thread_crashed: false,
            start: Start::Cold,
            game: None,
        }
    }

    pub fn is_too_slow(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::TLE)
    }

    pub(super) fn failure(&self, Fault { verdict, reason }: Fault) -> Failure {
        let made = self.game.iter().flat_map(|game| &game.record.choices);
        let choices: Vec<Vec<u64>> =
            made.map(|made| made.iter().map(|choice| choice.picked).collect()).collect();
        Failure {
            verdict,
            reason,
            actual: self.output.clone(),
            stderr: self.stderr.clone(),
            test: choices.len().checked_sub(1),
            offsets: None,
            checker_message: None,
            hidden: false,
            in_thread: false,
            start: self.start,
            transcript: self.game.as_ref().map(|game| game.transcript.clone()),
            choices,
            why: None,
        }
    }

    pub(super) fn wrong_answer(&self, rejection: Rejection) -> Failure {
        let Rejection { reason, offsets, test, checker_message, why } = rejection;
        let failure = self.failure(Fault { verdict: Verdict::WA, reason });
        Failure { test, offsets, checker_message, why, ..failure }
    }
}

pub(super) fn panic_fault() -> Fault {
    Fault { verdict: Verdict::RE, reason: "panicked".to_owned() }
}
