//! The built-in problems. Adding one is a folder here and a line in [`ALL`].

pub mod balls;
pub mod beans;
pub mod board;
mod check;
mod searched;

use std::time::Duration;

use super::Oracle;
use crate::format::Case;

pub static ALL: &[&Builtin] = &[&beans::BEANS, &balls::BALLS, &board::BOARD, &board::BOARD_NORMAL];

pub fn find(name: &str) -> Option<&'static Builtin> {
    ALL.iter().copied().find(|builtin| builtin.name == name)
}

pub struct Builtin {
    pub name: &'static str,
    pub title: &'static str,
    /// The input language and constraints of a problem file.
    pub input: &'static str,
    pub constraints: &'static [&'static str],
    pub time_limit: Duration,
    pub memory_limit: u64,
    /// Starts the reference.
    pub reference: fn() -> Box<dyn Oracle>,
    /// Whether the reference settles this case quickly enough for a stress run.
    pub affordable: fn(&Case) -> bool,
    /// The reference's Grundy values for an affordable case, to compare with [`Solver::grundy`].
    pub grundy: Option<GrundyValues>,
    /// Checks a solver against itself on related cases, at any size, and says what broke.
    pub relations: Option<Relations>,
    /// Names the value at an index of [`GrundyValues`], such as `row 2, column 3`.
    pub place: fn(&Case, usize) -> String,
    /// Solvers side by side; the first is `fast`.
    pub solvers: &'static [Solver],
    /// Maximum-size cases that the format cannot know to be hard.
    pub shapes: &'static [HardCase],
    /// `fast` straight from a cleanly written input, or `None` to leave it to the format's parser.
    pub solve_clean: Option<SolveClean>,
}

/// One value for the case, or one for each cell.
pub type GrundyValues = fn(&Case) -> Vec<u64>;
pub type Relations = fn(&Case, &Solver) -> Result<(), String>;
pub type SolveClean = fn(&[u8]) -> Option<&'static str>;

pub struct Solver {
    pub name: &'static str,
    pub about: &'static str,
    pub known_wrong: bool,
    /// `Alice` or `Bob`.
    pub winner: fn(&Case) -> &'static str,
    pub grundy: Option<GrundyValues>,
}

pub struct HardCase {
    pub name: &'static str,
    /// Builds the case from a source of random words.
    pub build: fn(&mut dyn FnMut() -> u64) -> Case,
}

const MB: u64 = 1 << 20;

fn winner(first_player_wins: bool) -> &'static str {
    if first_player_wins { "Alice" } else { "Bob" }
}

/// Checks that `solver` names the same winner on a case that `change` made.
fn same_winner(solver: &Solver, before: &str, changed: &Case, change: &str) -> Result<(), String> {
    match (solver.winner)(changed) {
        after if after == before => Ok(()),
        after => Err(format!("{change} turns the answer from {before} to {after}")),
    }
}
