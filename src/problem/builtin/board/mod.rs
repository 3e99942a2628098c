//! `board` and `board-normal`: merge equal numbers, starting from n ones.

mod rules;

use std::time::Duration;

pub use rules::Merging;

use super::searched::Searched;
use super::{Builtin, MB, Solver, winner};
use crate::format::Case;
use crate::game::Outcome;

pub static BOARD: Builtin = Builtin {
    name: "board",
    title: "Game with Board: merge equal numbers; a player with no move wins",
    reference: || Box::new(Searched::new(Merging { no_move: Outcome::Win })),
    solvers: &[
        Solver {
            name: "fast",
            about: "O(1): Bob wins exactly when n <= 4",
            known_wrong: false,
            winner: |case| winner(ones(case) > 4),
            grundy: None,
        },
        PARITY,
    ],
    ..NORMAL
};

pub static BOARD_NORMAL: Builtin = NORMAL;

const NORMAL: Builtin = Builtin {
    name: "board-normal",
    title: "Game with Board, where a player with no move loses",
    input: "tests t\nn\n",
    constraints: &["1 <= t <= 99", "2 <= n <= 100"],
    time_limit: Duration::from_secs(2),
    memory_limit: 512 * MB,
    reference: || Box::new(Searched::new(Merging { no_move: Outcome::Lose })),
    affordable: |_| true,
    grundy: None,
    relations: None,
    place: |_, _| "the board".into(),
    solvers: &[
        Solver {
            name: "fast",
            about: "O(1): Alice merges everything and wins",
            known_wrong: false,
            winner: |_| winner(true),
            grundy: None,
        },
        PARITY,
    ],
    shapes: &[],
    solve_clean: None,
};

const PARITY: Solver = Solver {
    name: "parity",
    about: "a published rule: Alice wins when n is even",
    known_wrong: true,
    winner: |case| winner(ones(case).is_multiple_of(2)),
    grundy: None,
};

fn ones(case: &Case) -> usize {
    case.values[0].int() as usize
}
