//! The third tier of the reference: from every cell, walk each way as far as a bean can. O(HW²).
//!
//! It takes two things on trust. A bean that goes down never meets its old cells again, so it is
//! as good as new. A bean that goes sideways cannot turn round.

use super::WALL;

/// A bean that has taken `steps` steps along its row, or none.
#[derive(Debug, Clone, Copy)]
pub struct Walker {
    pub row: usize,
    pub column: usize,
    pub rightward: bool,
    pub steps: usize,
}

/// A grid, with the values of at least the rows below any walker that it is asked about.
pub struct Walks<'a> {
    pub rows: &'a [&'a str],
    pub values: Vec<u8>,
    /// The steps walked so far.
    pub work: u64,
}

fn mex(options: &[Option<u8>]) -> u8 {
    let mut value = 0;
    while options.contains(&Some(value)) {
        value += 1;
    }
    value
}

impl Walks<'_> {
    /// The value of a bean that goes down from here, if it can.
    #[inline]
    pub fn below(&self, row: usize, column: usize) -> Option<u8> {
        let below = self.rows.get(row + 1)?.as_bytes();
        (below[column] != WALL).then(|| self.values[(row + 1) * below.len() + column])
    }

    /// The walker one step on, if that cell has a plate and is not where it came into the row.
    #[inline]
    pub fn step(&self, walker: Walker) -> Option<Walker> {
        let cells = self.rows[walker.row].as_bytes();
        let column = beside(walker.column, walker.rightward, cells.len());
        let steps = walker.steps + 1;
        (cells[column] != WALL && steps < cells.len()).then_some(Walker { column, steps, ..walker })
    }

    /// The value of a walker that has taken at least one step.
    pub fn value(&mut self, walker: Walker) -> u8 {
        let mut last = walker;
        while let Some(next) = self.step(last) {
            last = next;
        }
        let width = self.rows[walker.row].len();
        let mut value = mex(&[self.below(walker.row, last.column)]);
        for _ in walker.steps..last.steps {
            last.column = beside(last.column, !walker.rightward, width);
            value = mex(&[self.below(walker.row, last.column), Some(value)]);
        }
        self.work += (last.steps - walker.steps + 1) as u64;
        value
    }
}

#[inline]
fn beside(column: usize, rightward: bool, width: usize) -> usize {
    match rightward {
        true if column + 1 == width => 0,
        true => column + 1,
        false if column == 0 => width - 1,
        false => column - 1,
    }
}

/// Every cell's value, unless that takes more than `most` steps.
pub fn walk<'a>(rows: &'a [&'a str], most: u64) -> Option<Walks<'a>> {
    let width = rows[0].len();
    let mut walks = Walks { rows, values: vec![0; rows.len() * width], work: 0 };
    for (row, cells) in rows.iter().enumerate().rev() {
        for column in (0..width).filter(|&column| cells.as_bytes()[column] != WALL) {
            let [left, right] = [false, true].map(|rightward| {
                let next = walks.step(Walker { row, column, rightward, steps: 0 })?;
                Some(walks.value(next))
            });
            walks.values[row * width + column] = mex(&[walks.below(row, column), left, right]);
            walks.work += 1;
            if walks.work > most {
                return None;
            }
        }
    }
    Some(walks)
}

/// The steps that [`walk`] takes.
pub fn cost(rows: &[&str]) -> u64 {
    let of_row = |row: &&str| {
        let mut runs = row.as_bytes().split(|&cell| cell == WALL).map(|run| run.len() as u64);
        match (runs.next().unwrap_or(0), runs.next_back()) {
            (ring, None) => ring * (2 * ring - 1),
            (first, Some(last)) => runs.chain([first + last]).map(|run| run * run).sum(),
        }
    };
    rows.iter().map(of_row).sum()
}
