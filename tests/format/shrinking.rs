use std::cell::Cell;
use std::collections::HashMap;

use counterplay::internal::format::{Aim, Case, Format, Reply, Scale, Seeded, Value, shrink};
use proptest::prelude::*;

use crate::{FORMATS, format, formats, list, read, seeded, show};

/// The effort that a forked program gets.
const EFFORT: usize = 1200;

fn shrunk(
    format: &Format,
    start: Vec<Case>,
    effort: usize,
    fails: &dyn Fn(&[Case]) -> bool,
) -> String {
    assert!(fails(&start));
    let least = shrink(format, start, effort, &mut |cases| {
        assert!(format.allows(cases), "{}", show(format, cases));
        if fails(cases) { Reply::Fails } else { Reply::Passes }
    });
    show(format, &least.cases)
}

/// Shrinks several random failing inputs, which must all end at `expected`.
pub fn ends_at(format: &Format, expected: &str, fails: impl Fn(&[Value]) -> bool) {
    let fails = |cases: &[Case]| cases.iter().any(|case| fails(&case.values));
    let draws = (0..100_000).filter_map(|index| {
        let choices = &mut Seeded::new(3, 0, index);
        format
            .file_of(vec![format.generate(&Aim::random(format, Scale::Medium, choices), choices)?])
    });
    let results: Vec<String> = draws
        .filter(|cases| fails(cases))
        .take(5)
        .map(|cases| shrunk(format, cases, EFFORT, &fails))
        .collect();
    assert_eq!(results, [expected; 5]);
}

fn of(index: usize) -> Format {
    format(FORMATS[index].0, FORMATS[index].1)
}

fn degrees(ends: &[Value]) -> HashMap<i64, usize> {
    let mut degrees = HashMap::new();
    ends.iter().flat_map(list).for_each(|end| *degrees.entry(*end).or_default() += 1);
    degrees
}

/// Nim is lost here, and a solver that looks for pairs does not see it.
fn lost_without_pairs(values: &[Value]) -> bool {
    let mut piles = list(&values[1]).to_vec();
    piles.sort();
    piles.iter().fold(0, |xor, pile| xor ^ pile) == 0
        && !piles.chunks(2).all(|pair| pair.first() == pair.get(1))
}

#[test]
fn nim_that_needs_pairs_ends_at_one_two_three() {
    ends_at(&of(1), "1 / 3 / 1 2 3", lost_without_pairs);
}

#[test]
fn hundreds_of_large_piles_end_there_too_by_local_steps_alone() {
    let mut piles: Vec<i64> = (1..400).map(|k| k * k * 7919 % 536_870_909 + 1).collect();
    piles.push(piles.iter().fold(0, |xor, pile| xor ^ pile));
    let text =
        format!("1 / 400 / {}", piles.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    for effort in [EFFORT, 40] {
        assert_eq!(
            shrunk(&of(1), read(&of(1), &text), effort, &|cases| lost_without_pairs(
                &cases[0].values
            )),
            "1 / 3 / 1 2 3"
        );
    }
}

#[test]
fn a_bug_that_needs_degree_k_ends_at_a_star() {
    let tree = format("n\ne = tree(n)", &["1 <= n <= 2e5"]);
    for degree in [3, 12, 40] {
        let star: Vec<String> = (2..=degree + 1).map(|leaf| format!("1 {leaf}")).collect();
        let expected = format!("{} / {}", degree + 1, star.join(" / "));
        ends_at(&tree, &expected, |values| {
            degrees(&values[1..]).values().any(|found| *found >= degree)
        });
    }
}

#[test]
fn a_parent_array_keeps_its_indices_valid() {
    ends_at(&of(6), "6 / 1 2 3 4 5 / 0 0 0 0 0 0", |values| {
        let mut depths = vec![0, 0];
        list(&values[1]).iter().for_each(|parent| depths.push(depths[*parent as usize] + 1));
        depths.contains(&5)
    });
}

#[test]
fn a_connected_graph_with_a_cycle_ends_at_a_triangle() {
    ends_at(&of(15), "3 3 / 1 2 / 1 3 / 2 3", |values| values[1].int() >= values[0].int());
}

#[test]
fn a_sum_past_two_to_the_31_ends_right_on_it() {
    ends_at(&of(1), "1 / 3 / 147483648 1000000000 1000000000", |values| {
        list(&values[1]).iter().sum::<i64>() >= 1 << 31
    });
}

#[test]
fn values_that_must_stay_related_go_down_together() {
    ends_at(&of(0), "1000 1000 1000", |values| values[0] == values[1] && values[0].int() >= 1000);
    ends_at(&of(7), "101 1 / 1 101", |values| {
        list(&values[2]).iter().zip(list(&values[3])).any(|(l, r)| r - l >= 100)
    });
}

#[test]
fn a_fixed_sum_and_a_distinct_sorted_list_stay_valid() {
    ends_at(&of(5), "2 51 / 1 50", |values| {
        values[0].int() > 1 && list(&values[2]).iter().any(|a| *a >= 50)
    });
    ends_at(&of(3), "3 1 / -1 0 1", |values| values[0].int() >= 3);
}

#[test]
fn a_wide_grid_loses_all_but_the_columns_and_the_cell_that_matter() {
    let expected = format!("1 65 / {}#", ".".repeat(64));
    ends_at(&of(10), &expected, |values| {
        values[2].texts().iter().any(|row| row.rfind('#') >= Some(64))
    });
}

#[test]
fn strings_permutations_and_ragged_rows_shrink() {
    ends_at(
        &format("s = string(1..9, \"a-zA-Z\")", &[]),
        "aA",
        |values| matches!(&values[1], Value::Text(s) if s.as_bytes().windows(2).any(|w| w[0] == w[1] + 32)),
    );
    ends_at(&of(12), "1 / cb", |values| values[2].texts().iter().any(|word| word.contains("cb")));
    ends_at(&of(13), "3 / 3 2 1 / 1 2 3", |values| {
        list(&values[1]).windows(3).any(|w| w[0] > w[1] && w[1] > w[2])
    });
    ends_at(
        &of(9),
        "2 / 0 / 2 2 2",
        |values| matches!(&values[2], Value::Nested(rows) if rows.iter().any(|row| list(row).iter().filter(|a| **a > 1).count() > 1)),
    );
}

#[test]
fn a_failure_that_takes_two_tests_keeps_the_least_two() {
    let stale = |cases: &[Case]| {
        cases.windows(2).any(|pair| pair[0].values[0].int() > pair[1].values[0].int() + 1)
    };
    let start = read(&of(1), "4 / 1 / 9 / 5 / 8 6 7 5 3 / 2 / 77 78 / 1 / 4");
    assert_eq!(shrunk(&of(1), start, EFFORT, &stale), "2 / 3 / 1 1 1 / 1 / 1");
}

/// The first small input that the choices give.
fn small_input(format: &Format, choices: &mut Seeded) -> Vec<Case> {
    let mut draws = (0..20).filter_map(|_| {
        let case = format.generate(&Aim::random(format, Scale::Small, choices), choices)?;
        format.file_of(vec![case])
    });
    draws.next().expect("no draw gave an input")
}

#[test]
fn every_step_is_valid_whatever_fails() {
    for (input, constraints) in FORMATS {
        // Listing the small cases that have a large exact sum takes seconds.
        let constraints: Vec<String> =
            constraints.iter().map(|text| text.replace("== 1000", "== 12")).collect();
        let format = &format(input, &constraints.iter().map(String::as_str).collect::<Vec<_>>());
        let steps = Cell::new(0);
        proptest!(seeded(12), |(seed: u64)| {
            let hash = |cases: &[Case]| {
                let mix = |hash: u64, byte| hash.rotate_left(5).wrapping_mul(31) ^ u64::from(byte);
                format.render(cases).bytes().fold(seed, mix) % 7
            };
            let start = small_input(format, &mut Seeded::new(seed, 0, 0));
            let target = hash(&start);
            let least = shrink(format, start, 40, &mut |cases| {
                assert!(format.allows(cases), "{input}: {}", show(format, cases));
                steps.set(steps.get() + 1);
                if hash(cases) == target { Reply::Fails } else { Reply::Passes }
            });
            prop_assert!(format.allows(&least.cases) && hash(&least.cases) == target);
        });
        assert!(steps.get() >= 12, "{input}: only {} steps were checked", steps.get());
    }
}

#[test]
fn mutating_and_growing_give_new_tests_and_all_are_valid() {
    for (format, (input, _)) in formats().iter().zip(FORMATS) {
        let (mut mutants, mut longer) = (0, 0);
        for index in 0..40 {
            let choices = &mut Seeded::new(1, 0, index);
            let parent = small_input(format, choices).remove(0);
            let (mutant, grown) = (format.mutate(&parent, choices), format.grow(&parent, choices));
            for child in mutant.iter().chain(&grown) {
                assert!(format.allows_test(child) && *child != parent, "{input}: {child:?}");
            }
            mutants += usize::from(mutant.is_some());
            longer += usize::from(grown.is_some_and(|child| child.bulk() > parent.bulk()));
        }
        assert!(mutants >= 4, "{input}: {mutants} mutants");
        assert!(longer >= 4 || !input.contains("repeat"), "{input}: {longer} grew");
    }
}

#[test]
fn breeding_gives_new_tests_and_all_are_valid() {
    for (format, (input, _)) in formats().iter().zip(FORMATS) {
        let mut new_tests = 0;
        for index in 0..100 {
            let choices = &mut Seeded::new(1, 0, index);
            let first = small_input(format, choices).remove(0);
            let second = small_input(format, choices).remove(0);
            if let Some(child) = format.breed(&first, &second, choices) {
                assert!(format.allows_test(&child), "{input}: {child:?}");
                new_tests += usize::from(child != first && child != second);
            }
        }
        // Breeding combines numbers and joins trees, and a plain graph is neither.
        assert!(new_tests > 0 || input.contains("graph("), "{input}: nothing new was bred");
    }
}
