//! The statement of `beans`, transcribed, for grids of at most [`MOST_CELLS`] cells.

use super::{BEAN, WALL};
use crate::game::{Game, Moves, Stop};

pub const MOST_CELLS: usize = 64;

/// Where a bean stands, and the set of cells where it has stood.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bean {
    cell: usize,
    visited: u64,
}

impl Bean {
    /// A bean that starts on this cell, counted row by row.
    pub fn on(cell: usize) -> Self {
        Bean { cell, visited: 1 << cell }
    }
}

/// The beans of a grid, before any move.
pub fn beans(rows: &[&str]) -> Vec<Bean> {
    let cells = rows.iter().flat_map(|row| row.bytes()).enumerate();
    cells.filter(|&(_, cell)| cell == BEAN).map(|(cell, _)| Bean::on(cell)).collect()
}

fn steps(rows: &[&str], bean: Bean) -> impl Iterator<Item = Bean> {
    let width = rows[0].len();
    let (row, column) = (bean.cell / width, bean.cell % width);
    [(row + 1, column), (row, (column + width - 1) % width), (row, (column + 1) % width)]
        .into_iter()
        .filter(|&(row, column)| row < rows.len() && rows[row].as_bytes()[column] != WALL)
        .map(move |(row, column)| row * width + column)
        .filter(move |cell| bean.visited >> cell & 1 == 0)
        .map(move |cell| Bean { cell, visited: bean.visited | 1 << cell })
}

/// The first tier: all the beans at once, with no theory of sums.
pub struct WholeGame<'a>(pub &'a [&'a str]);

impl Game for WholeGame<'_> {
    type State = Vec<Bean>;

    fn moves(&self, beans: &Vec<Bean>, moves: &mut Moves<Vec<Bean>>) -> Result<(), Stop> {
        let mut next = beans.clone();
        for (index, &bean) in beans.iter().enumerate() {
            for moved in steps(self.0, bean) {
                next[index] = moved;
                moves.to(&next)?;
            }
            next[index] = bean;
        }
        Ok(())
    }
}

/// The second tier: one bean alone.
pub struct OneBean<'a>(pub &'a [&'a str]);

impl Game for OneBean<'_> {
    type State = Bean;

    fn moves(&self, &bean: &Bean, moves: &mut Moves<Bean>) -> Result<(), Stop> {
        steps(self.0, bean).try_for_each(|moved| moves.to(moved))
    }
}
