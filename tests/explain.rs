//! Every move that an explanation shows is legal, and its winner wins the game shown.

use std::collections::BTreeSet;

use counterplay::Outcome::{Draw, Lose, Win};
use counterplay::internal::format::{Case, Value};
use counterplay::internal::problem::builtin::Builtin;
use counterplay::internal::problem::builtin::balls::{BALLS, Bag};
use counterplay::internal::problem::builtin::beans::{self, BEANS};
use counterplay::internal::problem::builtin::board::BOARD;
use counterplay::internal::problem::{Ending, Explanation, Winners, explain};
use counterplay::{Budget, Game, Search};
use proptest::prelude::*;

mod games;

use games::{Digraph, Pins, Row, digraph, grid, seeded};

fn of_game<G: Game>(game: G, start: G::State, show: fn(&G::State) -> String) -> Explanation {
    explain(&mut Search::new(game), &start, Budget::default(), &Winners::default(), &show).unwrap()
}

fn of_builtin(problem: &Builtin, case: &Case, budget: Budget) -> Explanation {
    let explanation = (problem.reference)().explain(case, budget).unwrap();
    assert_eq!(explanation.winner, (problem.solvers[0].winner)(case));
    explanation
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
}

/// Replays a game in normal play. `after` panics on an illegal move.
fn replay<P: Clone>(
    shown: &Explanation,
    start: P,
    after: impl Fn(&P, &str) -> P,
    is_stuck: impl Fn(&P) -> bool,
) {
    for first in &shown.moves {
        let position = after(&start, &first.to);
        assert_eq!(first.reply.is_some(), first.outcome == Some(Lose));
        first.reply.iter().for_each(|reply| drop(after(&position, reply)));
    }
    assert_eq!(shown.moves.iter().any(|first| first.outcome == Some(Win)), shown.outcome == Win);
    let turns = shown.game.last().map_or(0, |turn| turn.number);
    assert_eq!((shown.ending, turns % 2 == 1), (Ending::NoMove, shown.outcome == Win));
    let unbroken = shown.game.iter().zip(1..).take_while(|(turn, number)| turn.number == *number);
    let last = unbroken.fold(start, |position, (turn, _)| after(&position, &turn.to));
    assert_eq!(is_stuck(&last), turns == shown.game.len() as u64);
}

/// Each bean's cells so far, as rows and columns from 1.
type Trails = Vec<Vec<(u64, u64)>>;

fn target(rows: &[String], trail: &[(u64, u64)], direction: &str) -> Option<(u64, u64)> {
    let (width, &(row, column)) = (rows[0].len() as u64, trail.last().unwrap());
    let (row, column) = match direction {
        "down" => (row + 1, column),
        "left" => (row, (column + width - 2) % width + 1),
        _ => (row, column % width + 1),
    };
    let cell = rows.get(row as usize - 1)?.as_bytes()[column as usize - 1];
    (cell != b'#' && !trail.contains(&(row, column))).then_some((row, column))
}

fn trails(rows: &[String]) -> Trails {
    let cells = rows.iter().zip(1..).flat_map(|(row, r)| row.chars().zip(1..).map(move |c| (r, c)));
    cells.filter(|(_, (cell, _))| *cell == 'B').map(|(r, (_, c))| vec![(r, c)]).collect()
}

fn after_bean(rows: &[String], trails: &Trails, text: &str) -> Trails {
    let &[bean, row, column, new_row, new_column, ..] = &*numbers(text) else { panic!("{text}") };
    let mut trails = trails.clone();
    let trail = &mut trails[bean as usize - 1];
    assert_eq!(trail.last(), Some(&(row, column)));
    let direction = text.split([' ', ',']).nth(2).unwrap();
    assert_eq!(target(rows, trail, direction), Some((new_row, new_column)), "{text}");
    trail.push((new_row, new_column));
    trails
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_game_on_any_graph_ends_as_stated_or_shows_its_cycle(game in digraph(true)) {
        let start = game.moves.len() - 1;
        let shown = of_game(game.clone(), start, usize::to_string);
        let mut search = Search::new(game.clone());
        let after = |from: usize, to: &str| {
            let to = to.parse().unwrap();
            assert!(game.moves[from].iter().any(|&(_, next)| next == to));
            to
        };
        let distinct = BTreeSet::from_iter(game.moves[start].iter().map(|&(_, next)| next));
        prop_assert_eq!(shown.moves.len(), distinct.len());
        for first in &shown.moves {
            let next = after(start, &first.to);
            prop_assert_eq!(first.outcome, Some(search.outcome(&next).unwrap().flipped()));
            if let Some(reply) = &first.reply {
                prop_assert_eq!(search.outcome(&after(next, reply)), Ok(Lose));
            }
        }
        let mut path = vec![start];
        shown.game.iter().for_each(|turn| path.push(after(*path.last().unwrap(), &turn.to)));
        let (turns, last) = (path.len() - 1, *path.last().unwrap());
        if let Ending::Repeats(turn) = shown.ending {
            prop_assert!(shown.outcome == Draw && (turn as usize) < turns && path[turn as usize] == last);
        } else {
            prop_assert!(shown.ending == Ending::NoMove && game.moves[last].is_empty());
            let outcome = if turns % 2 == 0 { game.no_move } else { game.no_move.flipped() };
            prop_assert_eq!(shown.outcome, outcome);
            prop_assert_eq!(shown.length, (outcome != Draw).then_some(turns as u64));
        }
    }

    #[test]
    fn the_points_of_the_game_shown_add_up_to_the_score(game in digraph(false)) {
        let game = Digraph { scored: true, ..game };
        let mut at = game.moves.len() - 1;
        let shown = of_game(game.clone(), at, usize::to_string);
        let mut score = 0;
        for turn in &shown.game {
            let (points, next) = (turn.points.unwrap(), turn.to.parse().unwrap());
            prop_assert!(game.moves[at].contains(&(points, next)));
            (at, score) = (next, if turn.number % 2 == 1 { score + points } else { score - points });
        }
        prop_assert!(game.moves[at].is_empty());
        prop_assert_eq!(shown.score, Some(score));
        prop_assert_eq!(shown.moves.iter().filter_map(|first| first.score).max().unwrap_or(0), score);
    }

    #[test]
    fn a_sum_is_played_one_part_at_a_time(rows in prop::collection::vec(0..9_u64, 0..4)) {
        let show = |pins: &Pins| match pins {
            Pins::One(row) => row.to_string(),
            Pins::Many(_) => panic!("a sum is never shown whole"),
        };
        let shown = of_game(Row(&[1, 2]), Pins::Many(rows.clone()), show);
        let standing = |rows: &[u64]| Vec::from_iter(rows.iter().copied().filter(|&row| row > 0));
        let after = |rows: &Vec<u64>, text: &str| {
            let next = standing(&numbers(text));
            let mut moves = (0..rows.len()).flat_map(|at| (0..rows[at]).map(move |left| (at, left)));
            assert!(moves.any(|(at, left)| (1..=2.min(rows[at] - left)).any(|take| {
                next == standing(&[&rows[..at], &[left, rows[at] - left - take], &rows[at + 1..]].concat())
            })));
            next
        };
        replay(&shown, standing(&rows), after, Vec::is_empty);
    }

    #[test]
    fn beans_move_as_the_statement_allows(rows in grid(1..5_usize, 1..6_usize), by_reference: bool) {
        let budget = if by_reference { Budget::default() } else { Budget::of_moves(0) };
        let shown = of_builtin(&BEANS, &beans::case(rows.clone()), budget);
        let moves = |trails: &Trails| -> usize {
            let targets = |trail: &Vec<_>| ["down", "left", "right"].map(|way| target(&rows, trail, way));
            trails.iter().map(|trail| BTreeSet::from_iter(targets(trail).into_iter().flatten()).len()).sum()
        };
        prop_assert_eq!(shown.moves.len() + shown.more_moves as usize, moves(&trails(&rows)));
        replay(&shown, trails(&rows), |trails, text| after_bean(&rows, trails, text), |t| moves(t) == 0);
    }

    #[test]
    fn balls_are_taken_legally_by_the_search_and_by_the_formula(
        n in prop_oneof![0..200_u64, 0..=10_u64.pow(18)], a in 1..9_u64, spread in 0..20_u64, search: bool
    ) {
        let bag = Bag { n, a, b: a + spread };
        let shown = of_builtin(&BALLS, &bag.case(), Budget::of_moves(if search { 1 << 20 } else { 0 }));
        prop_assert_eq!(shown.notes.is_empty(), search && n < 200);
        prop_assert_eq!(shown.moves.len() as u64 + shown.more_moves, bag.choices());
        let after = |&from: &u64, text: &str| {
            assert!((bag.a..=bag.b).contains(&(from - numbers(text)[0])));
            numbers(text)[0]
        };
        replay(&shown, n, after, |&left| left < a);
        prop_assert!(shown.game.last().is_none_or(|turn| numbers(&turn.to)[0] < a));
    }
}

#[test]
fn the_largest_grid_gets_its_value_and_a_winning_move() {
    let mut rows = vec![".".repeat(1000); 1000];
    rows[0].replace_range(..1, "B");
    rows[998].replace_range(..1, "B");
    rows[999].replace_range(..1, "B");
    let shown = of_builtin(&BEANS, &beans::case(rows.clone()), Budget::default());
    assert_eq!((shown.outcome, shown.moves[0].grundy), (Win, Some(0)));
    after_bean(&rows, &trails(&rows), &shown.moves[0].to);
    assert!(shown.notes[0].contains("fast solver"));
}

#[test]
fn the_summary_of_two_ones_says_why_parity_is_wrong() {
    let shown = of_builtin(&BOARD, &Case { values: vec![Value::Int(2)] }, Budget::default());
    let expected = "Bob wins (Grundy value 0): Alice can only play {2}, and then Bob has no move.";
    assert_eq!(shown.summary(), expected);
}

#[test]
fn a_board_too_large_for_its_grundy_value_is_still_played_out() {
    let shown =
        of_builtin(&BOARD, &Case { values: vec![Value::Int(100)] }, Budget::of_moves(80_000));
    let game: Vec<_> = shown.game.iter().map(|turn| turn.to.as_str()).collect();
    assert_eq!((shown.grundy, game), (None, vec!["{1, 1, 98}", "{2, 98}"]));
    assert_eq!((shown.moves.len(), shown.more_moves), (12, 87));
}

#[test]
fn verdicts_are_not_used_as_the_names_of_players() {
    assert_eq!(Winners::new(&["YES", "NO"]).players(), ["First", "Second"]);
    assert_eq!(Winners::new(&["1", "2"]).players(), ["First", "Second"]);
    assert_eq!(Winners::new(&["Takahashi", "Aoki"]).players(), ["Takahashi", "Aoki"]);
}
