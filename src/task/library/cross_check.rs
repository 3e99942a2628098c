//! A fast function against an exhaustive search of a game.

use super::engine::{Contest, Engine, Reader, caught};
use super::{CheckError, Checked, Test};
use crate::game::{Budget, Game, Outcome, OverBudget, Search, SearchError};
use crate::search::fingerprint;

/// The moves that the search may spend on one test, unless it is told otherwise.
const MOVES: u64 = 100_000;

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
    engine: Engine<Searched<G>>,
}

struct Searched<G: Game> {
    search: Search<G>,
    start: Reader<G::State>,
    fast: Reader<Claim>,
}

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
        let (start, fast) = (Box::new(start), Box::new(move |test: &Test| fast(test).into()));
        let engine =
            Engine::new(input, constraints, Searched { search: Search::new(game), start, fast })?;
        Ok(CrossCheck { engine }.with_budget(Budget::of_moves(MOVES)))
    }

    /// Sets what the search may spend on each test. The default is 100,000 moves.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.engine.contest.search.set_budget(budget);
        self
    }

    /// Compares up to `cases` different tests: the smallest in order, seeded random ones, and
    /// variations on those with a new or a rare answer.
    pub fn run(&mut self, seed: u64, cases: u64) -> Result<Checked, CheckError> {
        self.engine.run(seed, cases)
    }

    /// Checks the input that these bytes stand for. Any bytes will do, so they can come from
    /// proptest or from a fuzzer. What they stand for may change between releases.
    pub fn run_bytes(&mut self, bytes: &[u8]) -> Result<Checked, CheckError> {
        self.engine.run_bytes(bytes)
    }
}

impl<G: Game> Contest for Searched<G> {
    fn compare(
        &mut self,
        test: &Test,
        input: &dyn Fn() -> String,
    ) -> Result<Option<u64>, CheckError> {
        let state = (self.start)(test);
        let actual =
            caught(&self.fast, test).ok_or_else(|| CheckError::Panicked { input: input() })?;
        let expected = match actual {
            Claim::Outcome(_) => self.search.outcome(&state).map(Claim::Outcome),
            Claim::Grundy(_) => self.search.grundy(&state).map(Claim::Grundy),
            Claim::Score(_) => self.search.score(&state).map(Claim::Score),
        };
        match expected {
            Ok(expected) if expected == actual => Ok(Some(fingerprint(&format!("{actual:?}")))),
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
