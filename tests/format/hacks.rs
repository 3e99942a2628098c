//! Each hack defeats a model of its victim, counted in steps, and fits the constraints.

use std::collections::{HashMap, HashSet, VecDeque};

use counterplay::internal::format::{Aim, Case, Exploit, Format, Scaling, Seeded};

use crate::{FORMATS, format, list, show};

const LENGTH: usize = 4000;

type OfList<T> = fn(&[i64]) -> T;
type Slip = fn([i128; 4]) -> bool;

fn hack(format: &Format, name: &str) -> Case {
    let shape = format.hacks().into_iter().find(|shape| shape.name == name).expect(name);
    let mut cases = format.build(&shape, 1, &mut Seeded::new(1, 0, 0)).expect(name);
    assert!(format.allows(&cases), "{name}");
    cases.remove(0)
}

fn hacked_list(constraints: &[&str], name: &str) -> Vec<i64> {
    let format = format("n\na[n]", &[&["1 <= n <= 4000"], constraints].concat());
    list(&hack(&format, name).values[1]).to_vec()
}

fn sums(numbers: Vec<i64>) -> Vec<i64> {
    let add = |sum: &mut i64, number| {
        *sum += number;
        Some(*sum)
    };
    numbers.into_iter().scan(0, add).collect()
}

/// The keys that libstdc++ would compare.
fn unordered_steps(keys: &[i64]) -> usize {
    let mut seen = HashSet::new();
    let mut step = |key: &i64| {
        seen.insert(*key);
        let buckets = [541, 1109, 2357, 5087].into_iter().find(|it| *it >= seen.len()).unwrap();
        seen.iter().filter(|other| (*other - key) % buckets as i64 == 0).count()
    };
    keys.iter().map(&mut step).sum()
}

/// The slots that CPython would look at. It looks at `run` more after each, in a set.
fn python_steps(keys: &[i64], run: usize, grown: fn(usize, usize) -> usize) -> usize {
    let insert = |table: &mut Vec<Option<i64>>, key: i64| {
        let (size, mut perturb, mut steps) = (table.len(), key as usize, 0);
        let mut slot = perturb % size;
        loop {
            for entry in &mut table[slot..=if slot + run < size { slot + run } else { slot }] {
                steps += 1;
                if *entry.get_or_insert(key) == key {
                    return steps;
                }
            }
            perturb >>= 5;
            slot = (5 * slot + 1 + perturb) % size;
        }
    };
    let (mut table, mut order, mut steps) = (vec![None; 8], Vec::new(), 0);
    for &key in keys {
        steps += insert(&mut table, key);
        order.extend((!order.contains(&key)).then_some(key));
        let size = grown(order.len(), table.len());
        if size > table.len() {
            table = vec![None; size];
            steps += order.iter().map(|key| insert(&mut table, *key)).sum::<usize>();
        }
    }
    steps
}

fn dict_steps(keys: &[i64]) -> usize {
    python_steps(keys, 0, |used, size| if 3 * used > 2 * size { 2 * size } else { size })
}

fn set_steps(keys: &[i64]) -> usize {
    python_steps(keys, 9, |used, size| if 5 * used >= 3 * (size - 1) { 4 * size } else { size })
}

#[test]
fn keys_collide_in_each_table_as_values_and_as_prefix_sums() {
    let tables: [(&str, OfList<usize>); 3] =
        [("unordered_map", unordered_steps), ("dict", dict_steps), ("set", set_steps)];
    for (table, steps) in tables {
        for range in ["0 <= a <= 10^9", "-10^9 <= a <= 10^9", "777 <= a <= 10^18"] {
            let keys = hacked_list(&[range], &format!("a against {table}"));
            assert!(steps(&keys) > LENGTH * LENGTH / 16, "{table}, {range}: {}", steps(&keys));
        }
        let keys = sums(hacked_list(&["0 <= a <= 10^9"], &format!("a with sums against {table}")));
        assert!(steps(&keys) > LENGTH * LENGTH / 16, "{table}: {}", steps(&keys));
        assert!(steps(&hacked_list(&["0 <= a <= 10^9"], "a rising and falling")) < 50 * LENGTH);
    }
}

#[test]
fn a_dict_is_slow_even_where_no_key_may_repeat() {
    let distinct = hacked_list(&["1 <= a <= 10^9", "distinct(a)"], "a against dict");
    let rising = sums(hacked_list(&["1 <= a <= 10^9"], "a with sums against dict"));
    assert!([distinct, rising].iter().all(|keys| dict_steps(keys) > LENGTH * LENGTH / 32));
}

/// Hoare's partition, about the value that `pivot` takes from a part.
fn quicksort_steps(mut numbers: Vec<i64>, pivot: fn(&[i64]) -> i64) -> usize {
    let (mut parts, mut steps) = (vec![(0, numbers.len() as isize - 1)], 0);
    while let Some((left, right)) = parts.pop() {
        let (value, mut i, mut j) = (pivot(&numbers[left as usize..=right as usize]), left, right);
        steps += (right - left) as usize;
        while i <= j {
            if numbers[i as usize] < value {
                i += 1;
            } else if numbers[j as usize] > value {
                j -= 1;
            } else {
                numbers.swap(i as usize, j as usize);
                (i, j) = (i + 1, j - 1);
            }
        }
        parts.extend([(left, j), (i, right)].into_iter().filter(|(from, to)| from < to));
    }
    steps
}

#[test]
fn each_usual_pivot_has_a_killer_among_lists_and_permutations() {
    let median = |part: &[i64]| {
        let mut three = [part[0], part[(part.len() - 1) / 2], part[part.len() - 1]];
        three.sort_unstable();
        three[1]
    };
    let pivots: [(&str, OfList<i64>); 3] = [
        ("a middle pivot", |part| part[(part.len() - 1) / 2]),
        ("an upper middle pivot", |part| part[part.len() / 2]),
        ("a median of three", median),
    ];
    let permutations = format("n\na = permutation(n)", &["1 <= n <= 4000"]);
    for (name, pivot) in pivots {
        let name = format!("a against {name}");
        let permutation = list(&hack(&permutations, &name).values[1]).to_vec();
        for numbers in [hacked_list(&["1 <= a <= 10^9"], &name), permutation] {
            assert!(quicksort_steps(numbers, pivot) > LENGTH * LENGTH / 5, "{name}");
        }
    }
}

#[test]
fn a_thin_grid_makes_spfa_quadratic_with_or_without_directions() {
    for options in ["directed, multi", "directed", "connected", "multi"] {
        let input = format!("n m\ne = graph(n, m, {options}, weight c)");
        let graphs = format(&input, &["2 <= n <= 4000", "1 <= m <= 8000", "1 <= c <= 10^9"]);
        let case = hack(&graphs, "e thin grid");
        let [from, to, weights] = [2, 3, 4].map(|column| list(&case.values[column]));
        let mut edges: HashMap<i64, Vec<(i64, i64)>> = HashMap::new();
        for at in 0..from.len() {
            edges.entry(from[at]).or_default().push((to[at], weights[at]));
            let back = (!options.contains("directed")).then_some((from[at], weights[at]));
            edges.entry(to[at]).or_default().extend(back);
        }
        let (mut distances, mut queue) = (HashMap::from([(1, 0)]), VecDeque::from([1]));
        let mut steps = 0;
        while let Some(vertex) = queue.pop_front() {
            for (next, weight) in &edges[&vertex] {
                steps += 1;
                let distance = distances[&vertex] + weight;
                if distances.get(next).is_none_or(|known| distance < *known) {
                    distances.insert(*next, distance);
                    queue.extend((!queue.contains(next)).then_some(*next));
                }
            }
        }
        assert!(steps > 100 * LENGTH, "{options}: {steps}");
    }
}

#[test]
fn two_thue_morse_strings_differ_and_have_one_hash() {
    let strings = format("s = string(1..3000, \"a-z\")\nz = string(1..3000, \"a-z\")", &[]);
    let text = show(&strings, &[hack(&strings, "Thue-Morse")]);
    let (first, second) = text.split_once(" / ").unwrap();
    for base in [31_u64, 131, 1_000_000_007] {
        let step = |hash: u64, letter: u8| hash.wrapping_mul(base).wrapping_add(letter.into());
        assert_eq!(first.bytes().fold(0, step), second.bytes().fold(0, step));
    }
    assert!(first != second && first.len() == 2048);
}

#[test]
fn special_numbers_are_the_greatest_that_fit() {
    let single = format("x", &["1 <= x <= 10^9"]);
    for (name, numbers) in [
        ("primes", &[999_999_937][..]),
        ("squares of primes", &[31_607 * 31_607, 31_601 * 31_601, 31_583 * 31_583]),
        ("many divisors", &[735_134_400, 698_377_680, 551_350_800]),
        ("Fibonacci numbers", &[701_408_733, 433_494_437, 267_914_296]),
    ] {
        assert!(numbers.contains(&hack(&single, name).values[0].int()), "{name}");
    }
}

#[test]
fn small_tests_meet_what_floating_point_and_remainders_get_wrong() {
    let rows = format("a b c d", &["1 <= a, b, c, d <= 10^18"]);
    let slips: [(Exploit, Slip); 5] = [
        (Exploit::Rounding, |[a, ..]| (a as f64).sqrt() as i128 != a.isqrt()),
        (Exploit::Rounding, |[a, b, c, d]| a > 1 << 40 && (a * d - b * c).abs() == 1),
        (Exploit::Powers, |[a, ..]| (a as f64).log10() as u32 != a.ilog10()),
        (Exploit::Fibonacci, |[a, b, c, d]| a > 1 << 40 && (a * d - b * c).abs() == 1),
        (Exploit::Modulus, |[a, b, ..]| a % 998_244_353 > 2 && (a + b) % 998_244_353 == 0),
    ];
    for (exploit, slips) in slips {
        let shows = |index| {
            let choices = &mut Seeded::new(1, 0, index);
            let case = rows.generate(&Aim::exploiting(&rows, exploit, choices), choices).unwrap();
            slips(std::array::from_fn(|at| case.values[at].int().into()))
        };
        assert!((0..3000).any(shows), "{exploit:?}");
    }
}

#[test]
fn a_model_is_stretched_or_repeated_to_the_bounds() {
    let lists = format("n\na[n]\nk", &["1 <= n <= 8", "0 <= a <= 99", "1 <= k <= n"]);
    let model = lists.read(b"2 40 0 2").unwrap().remove(0);
    for (scaling, expected) in [
        (Scaling::Stretched, "8 / 40 30 20 10 0 0 0 0 / 8"),
        (Scaling::InRuns, "8 / 40 40 40 40 0 0 0 0 / 8"),
        (Scaling::Repeated, "8 / 40 0 40 0 40 0 40 0 / 8"),
    ] {
        let shape = lists.largest_shape().modelled_on(model.clone(), scaling);
        let cases = lists.build(&shape, 1, &mut Seeded::new(1, 0, 0)).unwrap();
        assert_eq!(show(&lists, &cases), expected);
    }
}

#[test]
fn hacks_and_planted_values_are_valid_in_every_format() {
    for (index, (input, constraints)) in FORMATS.iter().enumerate() {
        let (format, choices) = (format(input, constraints), &mut Seeded::new(2, 0, index as u64));
        let mut tests: Vec<Case> = Vec::new();
        for exploit in format.small_exploits() {
            tests.extend(format.generate(&Aim::exploiting(&format, exploit, choices), choices));
        }
        for shape in format.hacks() {
            tests.extend(format.of_bulk(&shape.varied(&format, 1, choices), 500, choices));
        }
        let Some(parent) = format.model_of(&format.largest_shape(), choices) else { continue };
        for number in [-7, 0, 40, 1 << 40, i128::from(i64::MAX) + 1] {
            tests.extend(format.with_number(&parent, number, 2000, choices));
            tests.extend(format.mutate_toward(&parent, [3, number], 2000, choices));
            tests.extend(format.with_text(&parent, b"ab", choices));
        }
        assert!(tests.iter().all(|test| format.allows_test(test)), "{input}");
    }
}
