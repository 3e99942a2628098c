//! What the search spends: its budget, its memory, and the moves that it leaves untried.

use counterplay::Outcome::{Lose, Win};
use counterplay::internal::problem::builtin::balls::{BALLS, Bag};
use counterplay::internal::problem::builtin::beans::{self, BEANS};
use counterplay::internal::problem::{Ending, Measure, Winners, explain};
use counterplay::{Budget, Game, OverBudget, Search};

mod games;

use games::rules;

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
    assert_eq!(search.work(), 299);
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
fn a_question_that_cannot_fit_is_not_started_again_to_win_a_little_room() {
    let mut search = countdown();
    search.set_budget(of_memory(1 << 18));
    assert_eq!(search.outcome(&10), Ok(Lose));
    assert_eq!(search.outcome(&u64::MAX), Err(OverBudget::Memory(1 << 18).into()));
    assert!(search.work() <= search.positions());
}

#[test]
fn each_question_may_meet_as_many_new_positions() {
    let mut search = countdown();
    let mut budget = Budget::default();
    budget.positions = 100;
    search.set_budget(budget);
    assert_eq!([99, 199].map(|n| search.outcome(&n)), [Ok(Win), Ok(Win)]);
    assert_eq!(search.outcome(&300), Err(OverBudget::Positions(100).into()));
}

#[test]
fn memory_counts_each_move_and_its_points() {
    let bytes_a_move = |scored: bool| {
        let mut search = Search::new(rules(|&scored: &bool, moves| {
            loop {
                if scored { moves.scored(1, scored)? } else { moves.to(scored)? }
            }
        }));
        search.set_budget(of_memory(1 << 18));
        assert_eq!(search.outcome(&scored), Err(OverBudget::Memory(1 << 18).into()));
        ((1 << 18) as f64 / search.work() as f64).round()
    };
    assert_eq!([false, true].map(bytes_a_move), [12.0, 20.0]);
}

#[test]
fn memory_counts_each_allocation_even_of_an_empty_list() {
    let mut search = Search::new(rules(|(n, lists): &(u32, Vec<Vec<u8>>), moves| {
        moves.to((n + 1, lists.clone()))
    }));
    search.set_budget(of_memory(1 << 20));
    assert_eq!(search.outcome(&(0, vec![vec![]; 1000])), Err(OverBudget::Memory(1 << 20).into()));
    assert!((30..=34).contains(&search.positions()));
}

#[test]
fn a_position_with_a_grundy_value_gives_up_the_memory_of_its_moves() {
    let mut search =
        Search::new(rules(|&n: &u64, moves| (0..n).try_for_each(|left| moves.to(left))));
    search.set_budget(of_memory(1 << 16));
    assert_eq!(search.grundy(&300), Ok(300));
    assert_eq!(search.reachable(&300), Err(OverBudget::Memory(1 << 16).into()));
}

#[test]
fn the_move_with_the_fewest_replies_is_tried_first_and_a_win_ends_the_search() {
    let mut search = Search::new(rules(|&n: &u32, moves| match n {
        0 => Ok(()),
        10 => [100, 4, 200].into_iter().try_for_each(|next| moves.to(next)),
        100.. => moves.to(n + 1).and(moves.to(n + 2)),
        _ => moves.to(n - 1),
    }));
    search.set_budget(Budget::of_moves(1000));
    assert_eq!((search.outcome(&10), search.work()), (Ok(Win), 3 + 2 + 4 + 2));
}

#[test]
fn a_loser_plays_on_where_the_length_is_over_budget() {
    let budget = Budget::of_moves(100);
    let mut search = Search::new(rules(|&n: &u32, moves| match n {
        0 => Ok(()),
        1 => moves.to(0).and(moves.to(100)),
        2 => moves.to(1),
        _ => moves.to(n + 1),
    }));
    let shown = explain(&mut search, &2, budget, &Winners::default(), &u32::to_string).unwrap();
    assert_eq!((shown.outcome, shown.length), (Lose, None));
    assert_eq!((shown.game.len(), shown.ending), (2, Ending::NoMove));
}

#[test]
fn a_bag_whose_search_would_use_up_the_budget_gets_its_value_from_the_formula() {
    let bag = Bag { n: 101, a: 1, b: 2 };
    let shown = (BALLS.reference)().explain(&bag.case(), Budget::of_moves(2 * bag.cost()));
    assert_eq!(shown.unwrap().grundy, Some(2));
}

#[test]
fn the_beans_of_one_grid_share_one_budget() {
    let case = beans::case(vec!["B.#B.#B.#B.#".into()]);
    let within = |budget| {
        let mut reference = (BEANS.reference)();
        reference.evaluate(std::slice::from_ref(&case), Measure::Answer, budget).unwrap().remove(0)
    };
    let work = within(Budget::default()).work;
    assert!(within(Budget::of_moves(work)).value.is_ok());
    assert!(within(Budget::of_moves(work - 1)).value.is_err());
}

#[test]
fn a_reference_keeps_a_small_search_and_drops_a_large_one_for_another_game() {
    let work_to_repeat = |n| {
        let bag = Bag { n, a: 1, b: 1 };
        let cases = [bag, Bag { n: 1, a: 1, b: 2 }, bag].map(Bag::case);
        (BALLS.reference)().evaluate(&cases, Measure::Grundy, Budget::default()).unwrap()[2].work
    };
    assert_eq!([1000, 200_000].map(work_to_repeat), [0, 200_000]);
}
