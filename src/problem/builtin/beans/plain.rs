//! `beans` in O(HW), one cell at a time. The proof is in `docs/problems.md`.

use super::WALL;

/// Stands for a move that does not exist. No mex here gets past it.
pub const NO_MOVE: u8 = 3;

/// The values of a row's cells, given its cells and the values of going down from each.
pub type RowRule = fn(&[u8], &[u8]) -> Vec<u8>;

/// What a stretch of cells makes of the value that lies beyond it.
type Stretch = [u8; 4];

/// The least of 0, 1, 2 and 3 that is none of the three, where 3 is always free.
fn mex(a: u8, b: u8, c: u8) -> u8 {
    ((1_u8 << a | 1 << b | 1 << c) & 0b111).trailing_ones() as u8
}

/// The value of stepping onto a cell, where the next step the same way has the value `onward`.
fn entering(cell: u8, down: u8, onward: u8) -> u8 {
    if cell == WALL { NO_MOVE } else { mex(down, onward, NO_MOVE) }
}

/// For each column, the value of a first step to the left.
///
/// The walk from column s covers s-1 down to 0, and then the last column down to s+1.
fn leftward(cells: &[u8], down: &[u8]) -> Vec<u8> {
    let mut far: Stretch = [0, 1, 2, NO_MOVE];
    let mut values = vec![NO_MOVE; cells.len()];
    for column in (0..cells.len()).rev() {
        values[column] = far[usize::from(NO_MOVE)];
        far =
            [0, 1, 2, NO_MOVE].map(|v| far[usize::from(entering(cells[column], down[column], v))]);
    }
    let mut near: Stretch = [0, 1, 2, NO_MOVE];
    for (column, value) in values.iter_mut().enumerate() {
        *value = near[usize::from(*value)];
        near = near.map(|onward| entering(cells[column], down[column], onward));
    }
    values
}

pub fn row(cells: &[u8], down: &[u8]) -> Vec<u8> {
    let mirrored = |row: &[u8]| row.iter().rev().copied().collect::<Vec<_>>();
    let left = leftward(cells, down);
    let right = leftward(&mirrored(cells), &mirrored(down));
    let options = down.iter().zip(left).zip(right.into_iter().rev());
    options.map(|((&down, left), right)| mex(down, left, right)).collect()
}

pub fn values(rows: &[&str], row: RowRule) -> Vec<u8> {
    let width = rows[0].len();
    let mut values = vec![0; rows.len() * width];
    let mut down = vec![NO_MOVE; width];
    for (cells, values) in rows.iter().map(|row| row.as_bytes()).zip(values.chunks_mut(width)).rev()
    {
        for (column, value) in row(cells, &down).into_iter().enumerate() {
            (values[column], down[column]) =
                if cells[column] == WALL { (0, NO_MOVE) } else { (value, value) };
        }
    }
    values
}
