//! The rules of Nim and a fast solver, side by side.

use counterplay::{CheckError, Claim, CrossCheck, Game, Moves, Stop, Test};

pub struct Nim;

impl Game for Nim {
    type State = Vec<i64>;

    fn moves(&self, piles: &Vec<i64>, moves: &mut Moves<Vec<i64>>) -> Result<(), Stop> {
        for (at, &pile) in piles.iter().enumerate() {
            for left in 0..pile {
                moves.to([&piles[..at], &[left], &piles[at + 1..]].concat())?;
            }
        }
        Ok(())
    }
}

pub fn check() -> Result<CrossCheck<Nim>, CheckError> {
    let start = |test: &Test| test.list("a").to_vec();
    let fast = |test: &Test| Claim::Grundy(test.list("a").iter().fold(0, |x, a| x ^ a) as u64);
    CrossCheck::new("n\na[n]", &["1 <= n <= 4", "1 <= a <= 12"], Nim, start, fast)
}
