//! What must hold between a solver's answers on related grids, at any size.

use super::{BEAN, EMPTY, MOST, Solver, WALL, case, of_beans, rows, winner};
use crate::format::Case;
use crate::problem::builtin::same_winner;

/// Rearranges a row's cells, or their values.
#[derive(Clone, Copy)]
enum Shuffle {
    Rotate(usize),
    Mirror,
}

impl Shuffle {
    fn apply<T>(self, row: &mut [T]) {
        match self {
            Shuffle::Rotate(by) => row.rotate_left(by),
            Shuffle::Mirror => row.reverse(),
        }
    }
}

fn edited(original: &Case, mut edit: impl FnMut(&mut [u8])) -> Case {
    let row = |row: &&str| {
        let mut cells = row.as_bytes().to_vec();
        edit(&mut cells);
        String::from_utf8(cells).expect("cells are ASCII")
    };
    case(rows(original).iter().map(row).collect())
}

pub fn check(original: &Case, solver: &Solver) -> Result<(), String> {
    let width = rows(original)[0].len();
    let answer = (solver.winner)(original);
    let values = solver.grundy.map(|grundy| (grundy, grundy(original)));

    let by = width.div_ceil(3);
    let rotating = format!("rotating the columns left by {by}");
    let shuffles = [(Shuffle::Rotate(by), &*rotating), (Shuffle::Mirror, "mirroring the columns")];
    for (shuffle, change) in shuffles {
        let shuffled = edited(original, |row| shuffle.apply(row));
        same_winner(solver, answer, &shuffled, change)?;
        if let Some((grundy, values)) = &values {
            let mut expected = values.clone();
            expected.chunks_mut(width).for_each(|row| shuffle.apply(row));
            if grundy(&shuffled) != expected {
                return Err(format!("{change} changes a cell's Grundy value"));
            }
        }
    }

    if rows(original).len() < MOST {
        let roof = char::from(WALL).to_string().repeat(width);
        let roofed =
            case([roof].into_iter().chain(rows(original).into_iter().map(String::from)).collect());
        same_winner(solver, answer, &roofed, "putting a row of # on top")?;
    }

    let halves = [false, true].map(|mut keep| {
        edited(original, |row| {
            for cell in row.iter_mut().filter(|cell| **cell == BEAN) {
                keep = !keep;
                *cell = if keep { BEAN } else { EMPTY };
            }
        })
    });
    let wins = halves.each_ref().map(|half| (solver.winner)(half) == winner(true));
    let sum = match solver.grundy {
        Some(grundy) => {
            let value = |half: &Case| of_beans(&rows(half), &grundy(half)).fold(0, |a, b| a ^ b);
            Some(value(&halves[0]) != value(&halves[1]))
        }
        // Two wins can add up to either result.
        None => (wins != [true; 2]).then_some(wins[0] || wins[1]),
    };
    match sum.map(winner) {
        Some(sum) if sum != answer => Err(format!(
            "every other bean and the rest add up to a win for {sum}, but the answer is {answer}"
        )),
        _ => Ok(()),
    }
}
