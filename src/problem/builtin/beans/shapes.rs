//! The largest grids that are hard in one way or another.

use super::{BEAN, EMPTY, MOST, WALL, case};
use crate::format::Case;
use crate::problem::builtin::HardCase;

type Random<'a> = &'a mut dyn FnMut() -> u64;

pub const ALL: &[HardCase] = &[
    HardCase { name: "no walls", build: |random| grid(MOST, random, |_, _, _| false) },
    HardCase {
        name: "one wall a row",
        build: |random| {
            let walls: Vec<_> = (0..MOST).map(|_| (random() % MOST as u64) as usize).collect();
            grid(MOST, random, |row, column, _| walls[row] == column)
        },
    },
    HardCase { name: "dense walls", build: |random| grid(MOST, random, |_, _, dice| dice < 112) },
    HardCase {
        name: "all beans",
        build: |_| case(vec![char::from(BEAN).to_string().repeat(MOST); MOST]),
    },
    HardCase { name: "sparse walls", build: |random| grid(MOST, random, |_, _, dice| dice < 8) },
    HardCase {
        name: "rings over walls",
        build: |random| grid(MOST, random, |row, _, dice| row % 2 == 1 && dice < 64),
    },
    HardCase {
        name: "rings over one gap",
        build: |random| {
            grid(MOST, random, |row, column, _| match row % 3 {
                0 => false,
                1 => column != row,
                _ => true,
            })
        },
    },
    HardCase {
        name: "odd rings",
        build: |random| grid(MOST - 1, random, |row, _, dice| row == MOST - 1 && dice < 64),
    },
];

/// `is_wall` gets a row, a column and a random byte. Half of the plates get a bean.
fn grid(width: usize, random: Random, is_wall: impl Fn(usize, usize, u8) -> bool) -> Case {
    let mut cell = |row, column| match random() {
        dice if is_wall(row, column, dice as u8) => char::from(WALL),
        dice => char::from(if dice & 256 == 0 { BEAN } else { EMPTY }),
    };
    case((0..MOST).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect())
}
