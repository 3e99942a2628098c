//! The search against published values, and against its definitions on random game graphs.

use counterplay::Outcome::{self, Draw, Lose, Win};
use counterplay::{Budget, Game, OverBudget, Search, SearchError};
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

fn countdown() -> Search<impl Game<State = u64>> {
    Search::new(rules(|&n: &u64, moves| (1..=n.min(1)).try_for_each(|one| moves.to(n - one))))
}

fn of_memory(bytes: u64) -> Budget {
    let mut budget = Budget::default();
    budget.memory = bytes;
    budget
}

#[test]
fn depth_costs_no_call_stack() {
    let deep = || {
        assert_eq!(countdown().outcome(&100_001), Ok(Win));
        assert_eq!(countdown().grundy(&100_001), Ok(1));
        assert_eq!(countdown().length(&100_001), Ok(Some(100_001)));
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn each_limit_stops_a_position_with_endless_moves() {
    let over = |budget| {
        let mut search = Search::new(rules(|_: &u64, moves| (0..).try_for_each(|n| moves.to(n))));
        search.set_budget(budget);
        (search.outcome(&0).unwrap_err(), search.positions(), search.work())
    };
    assert_eq!(over(Budget::of_moves(99)), (OverBudget::Moves(99).into(), 96, 99));
    let mut few = Budget::default();
    few.positions = 99;
    assert_eq!(over(few), (OverBudget::Positions(99).into(), 99, 128));
    let (error, positions, _) = over(of_memory(1 << 20));
    assert_eq!(error, OverBudget::Memory(1 << 20).into());
    assert!((5_000..30_000).contains(&positions), "{positions}");
}

#[test]
fn memory_counts_what_a_state_owns() {
    let mut search =
        Search::new(rules(|state: &Vec<u32>, moves| moves.to(vec![state[0] + 1; state.len()])));
    search.set_budget(of_memory(1 << 20));
    assert_eq!(search.outcome(&vec![0; 10_000]), Err(OverBudget::Memory(1 << 20).into()));
    assert!((24..=27).contains(&search.positions()));
}

#[test]
fn known_results_cost_nothing_until_they_are_cleared() {
    let mut search = countdown();
    search.set_budget(Budget::of_moves(100));
    assert_eq!((search.outcome(&100), search.work()), (Ok(Lose), 100));
    assert_eq!((search.outcome(&199), search.work()), (Ok(Win), 199));
    search.clear();
    assert_eq!(search.outcome(&199), Err(OverBudget::Moves(100).into()));
}

#[test]
fn a_small_budget_does_not_wander_through_what_a_large_one_left_unsolved() {
    let mut search = countdown();
    search.set_budget(Budget::of_moves(1000));
    assert!(search.outcome(&u64::MAX).is_err());
    search.set_budget(Budget::of_moves(10));
    assert_eq!(search.outcome(&u64::MAX), Err(OverBudget::Moves(10).into()));
    assert!(search.grundy(&u64::MAX).is_err() && search.length(&u64::MAX).is_err());
    assert_eq!(search.work(), 1000);
}

#[test]
fn old_results_make_room_for_a_question_that_fits_alone() {
    let mut search = Search::new(rules(|&(pile, n): &(u32, u32), moves| {
        (0..n.min(1)).try_for_each(|_| moves.to((pile, n - 1)))
    }));
    search.set_budget(of_memory(1 << 18));
    assert!((0..20).all(|pile| search.outcome(&(pile, 1000)) == Ok(Lose)));
    assert!(search.positions() < 4000);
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
        9 => moves.parts([2, 3]),
        _ => moves.to(n - 1),
    }));
    assert_eq!(search.grundy(&3), Ok(0));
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
