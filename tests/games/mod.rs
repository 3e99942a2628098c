//! Small games that several test files share.
#![allow(dead_code, reason = "each test file uses some of them")]

use std::hash::Hash;

use counterplay::{Game, Moves, Outcome, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

type Rule<S> = fn(&S, &mut Moves<S>) -> Result<(), Stop>;

pub struct Rules<S>(Rule<S>);

/// A game in normal play with these moves.
pub fn rules<S>(moves: Rule<S>) -> Rules<S> {
    Rules(moves)
}

impl<S: Clone + Eq + Hash> Game for Rules<S> {
    type State = S;

    fn moves(&self, state: &S, moves: &mut Moves<S>) -> Result<(), Stop> {
        self.0(state, moves)
    }
}

/// Remove one of these numbers of neighbouring pins from a row.
pub struct Row(pub &'static [u64]);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pins {
    One(u64),
    Many(Vec<u64>),
}

impl Game for Row {
    type State = Pins;

    fn moves(&self, state: &Pins, moves: &mut Moves<Pins>) -> Result<(), Stop> {
        match state {
            Pins::Many(rows) => moves.parts(rows.iter().map(|&row| Pins::One(row))),
            Pins::One(n) => {
                let rests = self.0.iter().filter_map(|&take| n.checked_sub(take));
                let mut splits = rests.flat_map(|rest| (0..=rest).map(move |at| [at, rest - at]));
                splits.try_for_each(|rows| moves.to(Pins::Many(rows.to_vec())))
            }
        }
    }
}

/// A token on a directed graph whose edges have points.
#[derive(Debug, Clone)]
pub struct Digraph {
    pub moves: Vec<Vec<(i64, usize)>>,
    pub no_move: Outcome,
    pub scored: bool,
}

impl Game for Digraph {
    type State = usize;

    fn moves(&self, &at: &usize, moves: &mut Moves<usize>) -> Result<(), Stop> {
        self.moves[at].iter().try_for_each(|&(points, next)| match self.scored {
            true => moves.scored(points, next),
            false => moves.to(next),
        })
    }

    fn no_move(&self) -> Outcome {
        self.no_move
    }

    fn is_scored(&self) -> bool {
        self.scored
    }
}

pub fn digraph(cycles: bool) -> impl Strategy<Value = Digraph> {
    let edges = prop::collection::vec((-9..10_i64, 0..1000_usize), 0..4);
    let no_move =
        prop::sample::select(&[Outcome::Lose, Outcome::Lose, Outcome::Win, Outcome::Draw]);
    (prop::collection::vec(edges, 1..14), no_move).prop_map(move |(mut moves, no_move)| {
        let size = moves.len();
        for (at, edges) in moves.iter_mut().enumerate() {
            let targets = if cycles { size } else { at };
            edges.retain(|_| targets > 0);
            edges.iter_mut().for_each(|edge| edge.1 %= targets);
        }
        Digraph { moves, no_move, scored: false }
    })
}

/// Grids for `beans` whose rows range from no walls to nearly all walls.
pub fn grid(
    heights: impl Strategy<Value = usize>,
    widths: impl Strategy<Value = usize>,
) -> impl Strategy<Value = Vec<String>> {
    (heights, widths).prop_flat_map(|(height, width)| {
        let walls = prop::sample::select(&[0, 0, 0, 1, 8, 64, 128, 254_u8]);
        let row = (walls, prop::collection::vec(any::<(u8, bool)>(), width));
        let cell =
            |walls, (dice, bean)| if dice < walls { '#' } else { ['.', 'B'][usize::from(bean)] };
        let row = row.prop_map(move |(walls, dice)| dice.iter().map(|&d| cell(walls, d)).collect());
        prop::collection::vec(row, height)
    })
}
