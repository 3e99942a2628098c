//! What one question may cost.

use serde::{Deserialize, Serialize};

/// Limits on one question to a search. Results that it already holds cost nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Budget {
    /// New positions.
    pub positions: u64,
    /// Moves generated.
    pub moves: u64,
    /// Bytes that the search may hold in all.
    pub memory: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Budget { positions: 10_000_000, moves: 50_000_000, memory: 1 << 30 }
    }
}

impl Budget {
    /// The default budget, with at most this many moves.
    pub fn of_moves(moves: u64) -> Self {
        Budget { moves, ..Budget::default() }
    }
}

/// The limit that a search ran into. The position is not judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum OverBudget {
    /// Too many positions.
    #[error("over budget: more than {0} positions")]
    Positions(u64),
    /// Too many moves.
    #[error("over budget: more than {0} moves")]
    Moves(u64),
    /// Too many bytes.
    #[error("over budget: more than {} MB of memory", .0 >> 20)]
    Memory(u64),
}
