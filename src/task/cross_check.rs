//! The harness for a solver that is a Rust function. This is public API.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::fuzzing::fuzzed_input;
use super::values::{Named, Test};
use crate::format::{self, Case, Format, Reply};
use crate::game::{Budget, Game, Outcome, OverBudget, Search, SearchError};
use crate::judge::{Cost, usual_cost};
use crate::search::strategy::{Mutated, Random, Small, Steered, Strategy};
use crate::search::{
    Candidate, Observation, Oracles, Pace, Plan, Reach, Schedule, Step, fingerprint,
};

/// The moves that the search may spend on one test, unless it is told otherwise.
const MOVES: u64 = 100_000;
/// How many inputs shrinking may try in vain.
const SHRINK_EFFORT: usize = 2000;

/// Holds a fast function to an exhaustive search of a [`Game`], and shrinks what it finds.
///
/// ```
/// use counterplay::{CheckError, CrossCheck, Game, Moves, Stop, Test};
///
/// struct TakeUpToThree;
///
/// impl Game for TakeUpToThree {
///     type State = i64;
///
///     fn moves(&self, &pile: &i64, moves: &mut Moves<i64>) -> Result<(), Stop> {
///         (1..=pile.min(3)).try_for_each(|take| moves.to(pile - take))
///     }
/// }
///
/// let start = |test: &Test| test.int("n");
/// let wrong = |test: &Test| test.int("n") % 3 != 0;
/// let mut check = CrossCheck::new("n", &["0 <= n <= 10^9"], TakeUpToThree, start, wrong)?;
/// assert!(matches!(check.run(1, 1000), Err(CheckError::Wrong { input, .. }) if input == "3\n"));
/// # Ok::<(), CheckError>(())
/// ```
pub struct CrossCheck<G: Game> {
    format: Format,
    contest: Contest<G>,
}

/// The fast function against the search.
struct Contest<G: Game> {
    search: Search<G>,
    start: Reader<G::State>,
    fast: Reader<Claim>,
}

type Reader<T> = Box<dyn Fn(&Test) -> T>;

/// What a fast function says of a test. The search is asked the same question.
///
/// A function may return an [`Outcome`], or a `bool` for whether the first player wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The result for the first player.
    Outcome(Outcome),
    /// The Grundy value, which tells more than the winner does.
    Grundy(u64),
    /// The first player's total less the second's.
    Score(i64),
}

/// What a check that found nothing did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// Tests on which the function and the search agreed.
    pub compared: u64,
    /// Tests that were over the search's budget.
    pub skipped: u64,
}

/// Why a check did not pass. It prints the same with `{:?}`, so that `unwrap` is readable.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The least input found on which the function is wrong.
    #[error("expected {expected:?}, got {actual:?}, on this input:\n{input}")]
    #[non_exhaustive]
    Wrong {
        /// As a judge would give it.
        input: String,
        /// What the search says.
        expected: Claim,
        /// What the function says.
        actual: Claim,
    },
    /// The least input found on which the function panics.
    #[error("the fast function panics on this input:\n{input}")]
    #[non_exhaustive]
    Panicked {
        /// As a judge would give it.
        input: String,
    },
    /// A mistake in the format or the constraints.
    #[error("{0}")]
    Format(String),
    /// The rules failed, or the game has no such value.
    #[error("{0}")]
    Search(SearchError),
    /// Every test was over budget, which is no pass.
    #[error("no test was compared: all were over the search's budget")]
    NothingCompared,
}

impl fmt::Debug for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Outcome> for Claim {
    fn from(outcome: Outcome) -> Claim {
        Claim::Outcome(outcome)
    }
}

impl From<bool> for Claim {
    fn from(first_player_wins: bool) -> Claim {
        Claim::Outcome(if first_player_wins { Outcome::Win } else { Outcome::Lose })
    }
}

impl<G: Game> CrossCheck<G> {
    /// `input` and `constraints` are written as in a problem file. `start` gives a test's first
    /// position, and `fast` is the function on trial.
    pub fn new<C: Into<Claim>>(
        input: &str,
        constraints: &[&str],
        game: G,
        start: impl Fn(&Test) -> G::State + 'static,
        fast: impl Fn(&Test) -> C + 'static,
    ) -> Result<Self, CheckError> {
        let (format, _) = Format::new(input, constraints)
            .map_err(|error| CheckError::Format(error.to_string()))?;
        let (start, fast) = (Box::new(start), Box::new(move |test: &Test| fast(test).into()));
        let contest = Contest { search: Search::new(game), start, fast };
        Ok(CrossCheck { format, contest }.with_budget(Budget::of_moves(MOVES)))
    }

    /// Sets what the search may spend on each test. The default is 100,000 moves.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.contest.search.set_budget(budget);
        self
    }

    /// Compares up to `cases` different tests: the smallest in order, seeded random ones, and
    /// variations on those with a new or a rare answer.
    pub fn run(&mut self, seed: u64, cases: u64) -> Result<Checked, CheckError> {
        let CrossCheck { format, contest } = self;
        let oracles = Oracles { reference: Reach::of_rules(), ..Oracles::NONE };
        let plan = Plan { pace: Pace::Estimate, ..Plan::in_turns(format, oracles) };
        let strategies: Vec<Box<dyn Strategy>> = vec![
            Box::new(Small::new(format)),
            Box::new(Random::new(format, seed)),
            Box::new(Mutated::new(format, Vec::new(), seed)),
            Box::new(Steered::new(format, seed)),
        ];
        let (mut schedule, mut checked) = (Schedule::new(plan, strategies), Checked::default());
        while checked.compared.max(checked.skipped) < cases
            && let Step::Job(trial) = schedule.next()
            && let Candidate::Tests(tests) = trial.candidate
        {
            let mut observation = Observation::default();
            if tests.fresh[0] {
                let claim = contest.check(format, &tests.cases[0], &mut checked)?;
                observation = observe(tests.cases[0].clone(), claim);
            }
            schedule.observe(trial.index, observation);
        }
        if checked.compared == 0 { Err(CheckError::NothingCompared) } else { Ok(checked) }
    }

    /// Checks the input that these bytes stand for. Any bytes will do, so they can come from
    /// proptest or from a fuzzer. What they stand for may change between releases.
    pub fn run_bytes(&mut self, bytes: &[u8]) -> Result<Checked, CheckError> {
        let mut checked = Checked::default();
        for case in fuzzed_input(&self.format, bytes).unwrap_or_default() {
            self.contest.check(&self.format, &case, &mut checked)?;
        }
        Ok(checked)
    }
}

/// The user's budget decides what is affordable, so a test is either cheap or beyond reach.
fn observe(test: Case, claim: Option<Claim>) -> Observation {
    let time = if claim.is_some() { Duration::ZERO } else { 2 * usual_cost(test.bulk()) };
    let cost = Cost { time, finished: claim.is_some(), hardest: Some((0, time)), start: None };
    let answers = claim.iter().map(|claim| fingerprint(&format!("{claim:?}"))).collect();
    Observation { tests: vec![test], answers, reference: Some(cost), ..Observation::default() }
}

impl<G: Game> Contest<G> {
    /// What both sides say of the test, unless it is over budget. A failure is shrunk.
    fn check(
        &mut self,
        format: &Format,
        case: &Case,
        checked: &mut Checked,
    ) -> Result<Option<Claim>, CheckError> {
        let mut least = match self.compare(format, case) {
            Ok(claim) => {
                checked.compared += u64::from(claim.is_some());
                checked.skipped += u64::from(claim.is_none());
                return Ok(claim);
            }
            Err(error @ CheckError::Search(_)) => return Err(error),
            Err(failure) => failure,
        };
        let kind = std::mem::discriminant(&least);
        let mut reply = |cases: &[Case]| match self.compare(format, &cases[0]) {
            Err(failure) if std::mem::discriminant(&failure) == kind => {
                least = failure;
                Reply::Fails
            }
            _ => Reply::Passes,
        };
        let failing = format.file_of(vec![case.clone()]).unwrap_or_else(|| vec![case.clone()]);
        format::shrink(format, failing, SHRINK_EFFORT, &mut reply);
        Err(least)
    }

    fn compare(&mut self, format: &Format, case: &Case) -> Result<Option<Claim>, CheckError> {
        let values = Named::all(format, case);
        let test = Test::new(&values);
        let input = || format.render(std::slice::from_ref(case));
        let state = (self.start)(&test);
        let actual = catch_unwind(AssertUnwindSafe(|| (self.fast)(&test)))
            .map_err(|_| CheckError::Panicked { input: input() })?;
        let expected = match actual {
            Claim::Outcome(_) => self.search.outcome(&state).map(Claim::Outcome),
            Claim::Grundy(_) => self.search.grundy(&state).map(Claim::Grundy),
            Claim::Score(_) => self.search.score(&state).map(Claim::Score),
        };
        match expected {
            Ok(expected) if expected == actual => Ok(Some(actual)),
            Ok(expected) => Err(CheckError::Wrong { input: input(), expected, actual }),
            Err(SearchError::OverBudget(over)) => {
                if matches!(over, OverBudget::Memory(_)) {
                    self.search.clear();
                }
                Ok(None)
            }
            Err(error) => Err(CheckError::Search(error)),
        }
    }
}
