//! The statement of `board`, transcribed.

use crate::format::Case;
use crate::game::{Game, Moves, Outcome, Stop};
use crate::problem::builtin::searched::Statement;

/// A turn replaces two or more equal numbers with their sum.
pub struct Merging {
    pub no_move: Outcome,
}

impl Game for Merging {
    /// The numbers on the board in rising order. They add up to at most 255.
    type State = Vec<u8>;

    fn moves(&self, board: &Vec<u8>, moves: &mut Moves<Vec<u8>>) -> Result<(), Stop> {
        let mut next = Vec::with_capacity(board.len());
        let mut start = 0;
        for equal in board.chunk_by(|a, b| a == b) {
            for count in 2..=equal.len() {
                let sum = equal[0] * count as u8;
                let rest = &board[start + count..];
                let (smaller, larger) = rest.split_at(rest.partition_point(|&other| other < sum));
                next.clear();
                next.extend_from_slice(&board[..start]);
                next.extend_from_slice(smaller);
                next.push(sum);
                next.extend_from_slice(larger);
                moves.to(&next)?;
            }
            start += equal.len();
        }
        Ok(())
    }

    fn no_move(&self) -> Outcome {
        self.no_move
    }
}

impl Statement for Merging {
    fn start(case: &Case) -> Vec<u8> {
        vec![1; super::ones(case)]
    }

    /// `{1, 1, 3}`, or `{1×20, 3}` where many are equal.
    fn show(board: &Vec<u8>) -> String {
        let groups = board.chunk_by(|a, b| a == b).map(|equal| match equal.len() {
            count @ 7.. => format!("{}×{count}", equal[0]),
            count => vec![equal[0].to_string(); count].join(", "),
        });
        format!("{{{}}}", groups.collect::<Vec<_>>().join(", "))
    }

    /// A move keeps the sum.
    fn related(one: &Vec<u8>, other: &Vec<u8>) -> bool {
        one == other
    }
}
