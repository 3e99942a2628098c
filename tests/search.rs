//! The search against published values, and against its definitions on random game graphs.

use std::hash::{Hash, Hasher};

use counterplay::Outcome::{self, Draw, Lose, Win};
use counterplay::{Budget, OverBudget, Search, SearchError};
use proptest::prelude::*;

mod games;

use games::{Digraph, Pins, Row, digraph, rules, seeded};

fn numbers(text: &str) -> Vec<u64> {
    text.split(' ').map(|number| number.parse().unwrap()).collect()
}

#[test]
fn kayles_has_the_published_grundy_values() {
    let mut search = Search::new(Row(&[1, 2]));
    let values: Vec<_> = (0..36).map(|n| search.grundy(&Pins::One(n)).unwrap()).collect();
    let published = "0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 1 4 3 2 1 4 6 7 4 1 2 8 5 4 7 2 1 8 6 7";
    assert_eq!(values, numbers(published));
}

#[test]
fn dawsons_kayles_has_the_published_grundy_values_and_outcomes() {
    let published = "0 0 1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0 1 1 3 0 2 1 1 0 4 5 2 7 4 0";
    for (n, value) in (0..).zip(numbers(published)) {
        let mut search = Search::new(Row(&[2]));
        assert_eq!(search.outcome(&Pins::One(n)), Ok(if value == 0 { Lose } else { Win }));
        assert_eq!(search.grundy(&Pins::One(n)), Ok(value));
    }
}

#[test]
fn subtract_a_square_has_the_published_lost_positions() {
    let mut search = Search::new(rules(|&n: &u64, moves| {
        (1..=n.isqrt()).try_for_each(|root| moves.to(n - root * root))
    }));
    let lost: Vec<_> = (0..=124).filter(|n| search.outcome(n) == Ok(Lose)).collect();
    let published = "0 2 5 7 10 12 15 17 20 22 34 39 44 52 57 62 65 67 72 85 95 109 119 124";
    assert_eq!(lost, numbers(published));
}

#[test]
fn wythoff_has_the_published_lost_positions() {
    let mut search = Search::new(rules(|&(a, b): &(u64, u64), moves| {
        (1..=a).try_for_each(|take| moves.to((a - take, b)))?;
        (1..=b).try_for_each(|take| moves.to((a, b - take)))?;
        (1..=a.min(b)).try_for_each(|take| moves.to((a - take, b - take)))
    }));
    let pairs = (0..=17).flat_map(|a| (a..40).map(move |b| (a, b)));
    let lost = pairs.filter(|pair| search.outcome(pair) == Ok(Lose)).flat_map(|(a, b)| [a, b]);
    let published = "0 0 1 2 3 5 4 7 6 10 8 13 9 15 11 18 12 20 14 23 16 26 17 28";
    assert_eq!(lost.collect::<Vec<_>>(), numbers(published));
}

#[test]
fn three_row_chomp_has_the_published_grundy_values() {
    let mut search = Search::new(rules(|rows: &[u8; 3], moves| {
        for row in 0..3 {
            for column in u8::from(row == 0)..rows[row] {
                let bite = |at: usize| if at < row { rows[at] } else { rows[at].min(column) };
                moves.to([bite(0), bite(1), bite(2)])?;
            }
        }
        Ok(())
    }));
    let values: Vec<_> = (1..=12).map(|n| search.grundy(&[n; 3]).unwrap()).collect();
    assert_eq!(values, numbers("2 4 5 9 11 12 13 16 19 21 24 26"));
}

#[test]
fn tic_tac_toe_is_a_draw_with_5478_positions() {
    let mut search = Search::new(rules(|&(mine, theirs): &(u16, u16), moves| {
        let lines = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        if lines.iter().any(|line| line & !theirs == 0) {
            return moves.end(Lose);
        }
        if mine | theirs == 0o777 {
            return moves.end(Draw);
        }
        let mut free = (0..9).map(|cell| 1 << cell).filter(|cell| (mine | theirs) & cell == 0);
        free.try_for_each(|cell| moves.to((theirs, mine | cell)))
    }));
    assert_eq!(search.outcome(&(0, 0)), Ok(Draw));
    assert_eq!(search.length(&(0, 0)), Ok(None));
    assert_eq!(search.reachable(&(0, 0)), Ok(5478));
    assert!(matches!(search.grundy(&(0, 0)), Err(SearchError::Undefined(_))));
}

#[test]
fn a_misere_nim_heap_swaps_the_values_of_zero_and_one() {
    let heap = (0..5).map(|n| (0..n).map(|left| (0, left)).collect()).collect();
    let mut search = Search::new(Digraph { moves: heap, no_move: Win, scored: false });
    assert_eq!([0, 1, 2, 3, 4].map(|n| search.grundy(&n).unwrap()), [1, 0, 2, 3, 4]);
}

#[test]
fn positions_with_one_hash_stay_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Pile(u64);

    impl Hash for Pile {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    let mut search = Search::new(rules(|&Pile(n), moves| {
        (1..=n.min(3)).try_for_each(|take| moves.to(Pile(n - take)))
    }));
    for n in [5, 40, 39, 0, 41, 40] {
        assert_eq!(search.grundy(&Pile(n)), Ok(n % 4));
    }
    assert_eq!(search.positions(), 42);
}

#[test]
fn outcomes_are_written_in_capitals() {
    assert_eq!(format!("{Win:4} {Lose} {Draw}"), "WIN  LOSE DRAW");
}

#[test]
fn rules_that_drop_the_stop_or_fail_give_no_answer() {
    let mut careless = Search::new(rules(|&n: &u32, moves| {
        (0..n).for_each(|left| drop(moves.to(left)));
        Ok(())
    }));
    careless.set_budget(Budget::of_moves(3));
    assert_eq!(careless.grundy(&9), Err(OverBudget::Moves(3).into()));
    careless.set_budget(Budget::default());
    assert_eq!(careless.grundy(&9), Ok(9));

    let mut failing = Search::new(rules(|_: &u32, moves| Err(moves.fail("no such rule"))));
    assert_eq!(failing.outcome(&0), Err(SearchError::Failed("no such rule".into())));
    let mut mixed = Search::new(rules(|_: &u32, moves| moves.to(1).and(moves.end(Win))));
    assert!(matches!(mixed.outcome(&0), Err(SearchError::Failed(_))));
}

#[test]
fn parts_are_refused_outside_normal_play() {
    let mut search = Search::new(rules(|&n: &u32, moves| match n {
        0 => moves.end(Win),
        9 => moves.parts([3, 3]),
        _ => moves.to(n - 1),
    }));
    assert_eq!(search.grundy(&3), Ok(0));
    // No question in between may wipe out that a part can end in a win.
    search.set_budget(Budget::of_moves(2));
    assert_eq!(search.outcome(&3), Err(OverBudget::Moves(2).into()));
    search.set_budget(Budget::default());
    assert_eq!(search.outcome(&3), Ok(Lose));
    assert!(search.outcome(&9).unwrap_err().to_string().contains("normal play"));
    assert!(search.length(&9).unwrap_err().to_string().contains("parts"));
    assert!(search.score(&9).unwrap_err().to_string().contains("parts"));
}

#[test]
fn points_that_come_up_late_still_decide_the_outcome() {
    let mut search = Search::new(rules(|&n: &u32, moves| match n {
        0 => Ok(()),
        1 => moves.scored(-5, 0),
        _ => moves.to(n - 1),
    }));
    assert_eq!([3, 2, 0].map(|n| search.outcome(&n).unwrap()), [Lose, Win, Draw]);
    assert!(matches!(search.grundy(&3), Err(SearchError::Undefined(_))));
    assert!(matches!(search.length(&3), Err(SearchError::Undefined(_))));
}

#[test]
fn a_score_past_64_bits_is_an_error() {
    let line = vec![vec![], vec![(-i64::MAX, 0)], vec![(1, 1)]];
    let mut search = Search::new(Digraph { moves: line, no_move: Lose, scored: true });
    assert_eq!(search.score(&1), Ok(-i64::MAX));
    assert!(search.score(&2).unwrap_err().to_string().contains("64 bits"));
}

#[test]
fn a_cycle_has_no_grundy_value_and_no_score() {
    let ring = Digraph { moves: vec![vec![(0, 1)], vec![(0, 0)]], no_move: Lose, scored: false };
    let mut search = Search::new(ring);
    assert!(search.grundy(&0).unwrap_err().to_string().contains("repeat"));
    assert!(search.score(&0).unwrap_err().to_string().contains("repeat"));
    assert_eq!(search.outcome(&0), Ok(Draw));
}

/// Round k settles the positions whose length is k. What no round settles is a draw.
fn by_rounds(game: &Digraph) -> Vec<(Outcome, Option<u64>)> {
    let mut known = vec![(Draw, None); game.moves.len()];
    for round in 0..=game.moves.len() as u64 {
        let before = known.clone();
        for (position, moves) in game.moves.iter().enumerate() {
            let outcome = match moves.as_slice() {
                [] => game.no_move,
                _ if moves.iter().any(|&(_, next)| before[next].0 == Lose) => Win,
                _ if moves.iter().all(|&(_, next)| before[next].0 == Win) => Lose,
                _ => Draw,
            };
            if before[position].0 == Draw && outcome != Draw {
                known[position] = (outcome, Some(round));
            }
        }
    }
    known
}

fn grundy(game: &Digraph, position: usize) -> u64 {
    let next: Vec<_> = game.moves[position].iter().map(|&(_, next)| grundy(game, next)).collect();
    (0..).find(|value| !next.contains(value)).unwrap()
}

fn score(game: &Digraph, position: usize) -> i64 {
    let moves = game.moves[position].iter();
    moves.map(|&(points, next)| points - score(game, next)).max().unwrap_or(0)
}

/// Positions to ask about, each with a budget of moves that is often too small.
fn questions() -> impl Strategy<Value = Vec<(usize, u64, u8)>> {
    prop::collection::vec((0..100_usize, prop_oneof![0..8_u64, Just(1000)], 0..4_u8), 1..30)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn cycles_get_the_right_answer_whatever_was_asked_before(
        game in digraph(true), questions in questions()
    ) {
        let expected = by_rounds(&game);
        let mut search = Search::new(game);
        for (position, moves, kind) in questions {
            let position = position % expected.len();
            let (outcome, length) = expected[position];
            search.set_budget(Budget::of_moves(moves));
            let right = match kind {
                0 => search.length(&position).map(|found| found == length),
                1 => Ok(search.grundy(&position).map_or(true, |g| (g == 0) == (outcome == Lose))),
                _ => search.outcome(&position).map(|found| found == outcome),
            };
            prop_assert!(right.unwrap_or(moves < 1000));
        }
    }

    #[test]
    fn grundy_values_and_scores_follow_their_definitions(
        game in digraph(false), questions in questions()
    ) {
        let mut plain = Search::new(Digraph { no_move: Lose, ..game.clone() });
        let mut scored = Search::new(Digraph { scored: true, ..game.clone() });
        for (position, moves, kind) in questions {
            let position = position % game.moves.len();
            let score = score(&game, position);
            let outcome = [Lose, Draw, Win][(score.signum() + 1) as usize];
            plain.set_budget(Budget::of_moves(moves));
            scored.set_budget(Budget::of_moves(moves));
            let right = match kind {
                0 => scored.score(&position).map(|found| found == score),
                1 => scored.outcome(&position).map(|found| found == outcome),
                _ => plain.grundy(&position).map(|found| found == grundy(&game, position)),
            };
            prop_assert!(right.unwrap_or(moves < 1000));
        }
    }
}
