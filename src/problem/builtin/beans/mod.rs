//! `beans`: Beans on the Grid.
//!
//! Values come as one number for each cell, row by row: the Grundy value of a bean that starts
//! there, or 0 for a wall.

mod explain;
pub mod fast;
pub mod plain;
mod planes;
pub mod reference;
mod relations;
pub mod rules;
mod scan;
mod shapes;
pub mod walk;
mod wrong;

use std::time::Duration;

use super::{Builtin, MB, Solver, winner};
use crate::format::{Case, Value};

const WALL: u8 = b'#';
const BEAN: u8 = b'B';
const EMPTY: u8 = b'.';
/// The most rows, and the most columns.
const MOST: usize = 1000;

pub static BEANS: Builtin = Builtin {
    name: "beans",
    title: "Beans on the Grid: move a bean down, left or right, never back",
    input: "h w\ng = grid(h, w, \".#B\")\n",
    constraints: &["1 <= h <= 1000", "1 <= w <= 1000"],
    time_limit: Duration::from_secs(2),
    memory_limit: 512 * MB,
    reference: || Box::new(reference::Reference),
    affordable: |case| reference::affordable(&rows(case)),
    grundy: Some(|case| widen(reference::values(&rows(case)))),
    relations: Some(relations::check),
    place: |case, cell| {
        let width = rows(case)[0].len();
        format!("row {}, column {}", cell / width + 1, cell % width + 1)
    },
    solvers: &[
        Solver {
            name: "fast",
            about: "O(HW / 64): bit planes and carry arithmetic",
            known_wrong: false,
            winner: |case| winner(fast::value(&rows(case)) != 0),
            grundy: Some(|case| widen(fast::values(&rows(case)))),
        },
        Solver {
            name: "plain",
            about: "O(HW): one cell at a time",
            known_wrong: false,
            winner: |case| winner_by(case, plain::row),
            grundy: Some(|case| widen(plain::values(&rows(case), plain::row))),
        },
        wrong::NO_WRAP,
        wrong::OPEN_RING,
        wrong::ENDLESS_RING,
        wrong::NO_THREE,
        wrong::COUNT_WINS,
        wrong::SWAPPED_VALUES,
    ],
    shapes: shapes::ALL,
    solve_clean: Some(|input| fast::solve_clean(input).map(|value| winner(value != 0))),
};

fn rows(case: &Case) -> Vec<&str> {
    case.values[2].texts()
}

/// The case of a grid that has at least one row.
pub fn case(rows: Vec<String>) -> Case {
    let [h, w] = [rows.len(), rows[0].len()].map(|size| Value::Int(size as i64));
    Case { values: vec![h, w, Value::Nested(rows.into_iter().map(Value::Text).collect())] }
}

fn widen(values: Vec<u8>) -> Vec<u64> {
    values.into_iter().map(u64::from).collect()
}

/// The values of the cells that hold a bean.
fn of_beans<'a, T: Copy>(rows: &'a [&'a str], values: &'a [T]) -> impl Iterator<Item = T> + 'a {
    let cells = rows.iter().flat_map(|row| row.bytes());
    cells.zip(values).filter(|(cell, _)| *cell == BEAN).map(|(_, &value)| value)
}

fn xor_of_beans(rows: &[&str], values: &[u8]) -> u8 {
    of_beans(rows, values).fold(0, |xor, value| xor ^ value)
}

fn winner_by(case: &Case, row: plain::RowRule) -> &'static str {
    let rows = rows(case);
    winner(xor_of_beans(&rows, &plain::values(&rows, row)) != 0)
}
