//! The exhaustive side of a problem, whether Rust or Starlark is behind it.

use serde::{Deserialize, Serialize};

use crate::format::Case;
use crate::game::Budget;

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
}

/// Why a case has the answer that it has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// The problem's word for the result.
    pub winner: String,
    pub grundy: Option<u64>,
    pub score: Option<i64>,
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
}
