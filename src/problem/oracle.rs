//! The exhaustive side of a problem, whether Rust or Starlark is behind it.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{Explanation, Inspection, Judgement, Match, Player};
use crate::format::Case;
use crate::game::{Budget, Game, Outcome, Search, SearchError};

pub const NO_POINTS: &str = "the game has no points, so it has no score";

/// What to ask of a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// What a right program prints, without the last line feed.
    Answer,
    /// `WIN`, `LOSE` or `DRAW`.
    Outcome,
    Grundy,
    Score,
}

/// One case's value, or why the budget did not reach it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The error starts with `over budget`.
    pub value: Result<String, String>,
    /// What it cost, in moves. It is counted, never timed, so every machine agrees on it.
    pub work: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum OracleError {
    /// The question has no answer here, such as a score in a game without points.
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    OverBudget(String),
    /// The oracle itself is at fault, on the case with this index in the call.
    #[error("{message}")]
    Broken { message: String, case: usize },
    /// The deadline passed before every case had its answer.
    #[error("the time ran out")]
    OutOfTime,
}

/// One search and what it has learnt so far. Each thread has its own.
pub trait Oracle: Send {
    /// One attempt for each case, in order, each with the whole budget.
    fn evaluate(
        &mut self,
        cases: &[Case],
        measure: Measure,
        budget: Budget,
    ) -> Result<Vec<Attempt>, OracleError>;

    fn explain(&mut self, case: &Case, budget: Budget) -> Result<Explanation, OracleError>;

    /// Whether each case meets the constraints that the format cannot state.
    fn valid(&mut self, cases: &[Case]) -> Result<Vec<bool>, OracleError> {
        Ok(vec![true; cases.len()])
    }

    /// Asks `check` in the rules about each test of an output.
    fn check(&mut self, _inspection: Inspection) -> Result<Judgement, OracleError> {
        Err(OracleError::Unsupported("the problem has no `check`".to_owned()))
    }

    /// Has `interact` in the rules play each test against `player`.
    fn interact(
        &mut self,
        _game: Match,
        _player: &mut dyn Player,
    ) -> Result<Judgement, OracleError> {
        Err(OracleError::Unsupported("the problem has no `interact`".to_owned()))
    }

    /// From this moment on, a question may end in [`OracleError::OutOfTime`]. `None` lifts it.
    fn set_deadline(&mut self, _deadline: Option<Instant>) {}
}

/// A problem's words for a win of the first player, a win of the second, and a draw.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Winners([String; 3]);

impl Winners {
    /// Words that are left out are `Alice`, `Bob` and `Draw`.
    pub fn new(words: &[impl AsRef<str>]) -> Self {
        let word = |at: usize, default| words.get(at).map_or(default, AsRef::as_ref).to_owned();
        Winners([word(0, "Alice"), word(1, "Bob"), word(2, "Draw")])
    }

    /// The word for this outcome of the first player.
    pub fn word(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::Win => &self.0[0],
            Outcome::Lose => &self.0[1],
            Outcome::Draw => &self.0[2],
        }
    }

    /// What to call the two players: their words, unless those are verdicts such as `YES`.
    pub fn players(&self) -> [String; 2] {
        let is_name = |word: &String| {
            let verdicts = ["yes", "no", "win", "wins", "won", "lose", "loses", "lost", "true"];
            word.starts_with(char::is_alphabetic)
                && !word.to_lowercase().split(' ').any(|part| verdicts.contains(&part))
        };
        let [first, second, _] = &self.0;
        match is_name(first) && is_name(second) {
            true => [first.clone(), second.clone()],
            false => ["First".into(), "Second".into()],
        }
    }
}

impl Default for Winners {
    fn default() -> Self {
        Winners::new(&[""; 0])
    }
}

impl OracleError {
    /// The search's error on the case with this index, when the question was about who wins.
    pub fn of_search(error: SearchError, case: usize) -> Self {
        match error {
            SearchError::OverBudget(over) => OracleError::OverBudget(over.to_string()),
            _ => OracleError::Broken { message: error.to_string(), case },
        }
    }
}

/// Asks `search` for a measure of `state`, which starts the case with index `case` in the call.
pub fn attempt<G: Game>(
    search: &mut Search<G>,
    state: &G::State,
    measure: Measure,
    budget: Budget,
    winners: &Winners,
    case: usize,
) -> Result<Attempt, OracleError> {
    search.set_budget(budget);
    let before = search.work();
    let value = match measure {
        Measure::Answer => search.outcome(state).map(|outcome| winners.word(outcome).to_owned()),
        Measure::Outcome => search.outcome(state).map(|outcome| outcome.to_string()),
        Measure::Grundy => search.grundy(state).map(|value| value.to_string()),
        Measure::Score => search.score(state).and_then(|score| match search.is_scored() {
            true => Ok(score.to_string()),
            false => Err(SearchError::Undefined(NO_POINTS)),
        }),
    };
    let value = match value {
        Ok(value) => Ok(value),
        Err(SearchError::OverBudget(over)) => Err(over.to_string()),
        Err(SearchError::Undefined(why)) if matches!(measure, Measure::Grundy | Measure::Score) => {
            return Err(OracleError::Unsupported(why.into()));
        }
        Err(error) => return Err(OracleError::of_search(error, case)),
    };
    Ok(Attempt { value, work: search.work() - before })
}
