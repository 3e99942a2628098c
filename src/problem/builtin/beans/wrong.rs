//! Believable slips, which the harness has to catch.

use super::plain::{self, NO_MOVE};
use super::{Solver, WALL, of_beans, rows, widen, winner, winner_by};
use crate::format::Case;

const fn slip(
    name: &'static str,
    about: &'static str,
    winner: fn(&Case) -> &'static str,
) -> Solver {
    Solver { name, about, known_wrong: true, winner, grundy: None }
}

/// The row as if its ends did not meet.
fn straight(cells: &[u8], down: &[u8]) -> Vec<u8> {
    let mut values = plain::row(&[cells, &[WALL]].concat(), &[down, &[NO_MOVE]].concat());
    values.pop();
    values
}

pub const NO_WRAP: Solver =
    slip("no-wrap", "forgets that rows wrap around", |case| winner_by(case, straight));

pub const OPEN_RING: Solver = slip("open-ring", "wraps only the rows that have a wall", |case| {
    winner_by(case, |cells, down| match cells.contains(&WALL) {
        true => plain::row(cells, down),
        false => straight(cells, down),
    })
});

pub const ENDLESS_RING: Solver =
    slip("endless-ring", "lets a bean pass its own start in a row with no wall", |case| {
        winner_by(case, |cells, down| {
            straight(&cells.repeat(3), &down.repeat(3))[cells.len()..2 * cells.len()].to_vec()
        })
    });

pub const NO_THREE: Solver = slip("no-three", "takes 2 for the largest Grundy value", |case| {
    winner_by(case, |cells, down| plain::row(cells, down).iter().map(|&v| v.min(2)).collect())
});

pub const COUNT_WINS: Solver =
    slip("count-wins", "counts the beans that win alone, in place of the xor", |case| {
        let values = plain::values(&rows(case), plain::row);
        winner(of_beans(&rows(case), &values).filter(|&value| value != 0).count() % 2 == 1)
    });

/// Swapping 2 and 3 commutes with xor, so no winner can show it.
pub const SWAPPED_VALUES: Solver = Solver {
    grundy: Some(|case| {
        widen(plain::values(&rows(case), plain::row).iter().map(|v| v ^ v >> 1).collect())
    }),
    ..slip("swapped-values", "right winners, wrong Grundy values: swaps 2 and 3", |case| {
        winner_by(case, plain::row)
    })
};
