//! Each constraint against a plain statement of what it means, on every small input.

use std::collections::HashSet;

use counterplay::internal::format::{Aim, Scale, Seeded};

use crate::{format, show};

/// The input's tokens, of which a string's letters count one each.
type Meaning = fn(&[i64]) -> bool;

fn tokens(text: &str) -> Vec<i64> {
    let one = |token: &str| match token.parse() {
        Ok(number) => vec![number],
        Err(_) => token.bytes().map(i64::from).collect(),
    };
    text.split(' ').filter(|token| *token != "/").flat_map(one).collect()
}

/// Of the inputs within `bounds`, each constraint has to accept, list and draw just those it means.
fn check(input: &str, bounds: &[&str], meanings: &[(&str, Meaning)]) {
    let free = format(input, bounds);
    let all: Vec<String> = free.enumerate().map(|case| show(&free, &[case])).collect();
    for (constraint, meaning) in meanings {
        let format = format(input, &[bounds, &[*constraint]].concat());
        let meant: HashSet<String> =
            all.iter().filter(|text| meaning(&tokens(text))).cloned().collect();
        assert!(!meant.is_empty() && meant.len() < all.len(), "{constraint} decides nothing");
        for text in &all {
            let is_read = format.read(text.replace(" / ", "\n").as_bytes()).is_ok();
            assert_eq!(is_read, meant.contains(text), "{constraint} on {text}");
        }
        let listed: HashSet<String> =
            format.enumerate().map(|case| show(&format, &[case])).collect();
        assert_eq!(listed, meant, "{constraint}");
        let drawn = (0..40).filter_map(|index| {
            let choices = &mut Seeded::new(1, 0, index);
            format.generate(&Aim::random(&format, Scale::Medium, choices), choices)
        });
        let drawn: Vec<String> = drawn.map(|case| show(&format, &[case])).collect();
        assert!(drawn.len() >= 30, "{constraint}: {} of 40 draws", drawn.len());
        assert!(drawn.iter().all(|text| meant.contains(text)), "{constraint}");
    }
}

fn count(values: &[i64], wanted: impl Into<i64> + Copy) -> usize {
    values.iter().filter(|value| **value == wanted.into()).count()
}

fn are_distinct<T: std::hash::Hash + Eq>(items: impl ExactSizeIterator<Item = T>) -> bool {
    items.len() == items.collect::<HashSet<_>>().len()
}

#[test]
fn neighbours_single_elements_and_counts_in_a_list() {
    let rises: Meaning = |t| t[1..].is_sorted_by(|a, b| a < b);
    check(
        "n\na[n]",
        &["1 <= n <= 4", "0 <= a <= 4"],
        &[
            ("a[i] < a[i+1]", rises),
            ("a_i < a_{i+1}", rises),
            ("aᵢ₋₁ < aᵢ", rises),
            ("1 ≤ a_1 < a_2 < … < a_n ≤ 3", |t| {
                t[1] >= 1 && t[1..].is_sorted_by(|a, b| a < b) && t[t.len() - 1] <= 3
            }),
            ("a_1 >= a_2 >= ... >= a_n", |t| t[1..].is_sorted_by(|a, b| a >= b)),
            ("1 <= a_1, a_2, …, a_n <= 3", |t| t[1..].iter().all(|a| (1..=3).contains(a))),
            ("a[i] != a[i+1]", |t| t[1..].windows(2).all(|w| w[0] != w[1])),
            ("|a[i] - a[i+2]| <= 1", |t| t[1..].windows(3).all(|w| (w[0] - w[2]).abs() <= 1)),
            ("a[1] == 0", |t| t[1] == 0),
            ("a[n] != 0", |t| t[t.len() - 1] != 0),
            ("a[1] < a[n]", |t| t[1] < t[t.len() - 1]),
            ("a[i] == a[n+1-i]", |t| t[1..].iter().eq(t[1..].iter().rev())),
            ("count(a, 0) <= 1", |t| count(&t[1..], 0) <= 1),
            ("count(a, 1) == count(a, 2)", |t| count(&t[1..], 1) == count(&t[1..], 2)),
            ("count(a > 2) >= 2", |t| t[1..].iter().filter(|a| **a > 2).count() >= 2),
            ("total(a) == 2*n", |t| t[1..].iter().sum::<i64>() == 2 * t[0]),
            ("a == 0 or a >= 3", |t| t[1..].iter().all(|a| *a == 0 || *a >= 3)),
            ("different(a) == 2", |t| t[1..].iter().collect::<HashSet<_>>().len() == 2),
            ("count(a, a_i) == 2", |t| t[1..].iter().all(|a| count(&t[1..], *a) == 2)),
            ("count(a, a_i) <= 2", |t| t[1..].iter().all(|a| count(&t[1..], *a) <= 2)),
            ("count(a, n) == 1", |t| count(&t[1..], t[0]) == 1),
            ("0 <= running(a - 2) <= 1", |t| {
                (1..t.len())
                    .all(|i| (0..=1).contains(&(t[1..=i].iter().sum::<i64>() - 2 * i as i64)))
            }),
            ("prime(a)", |t| t[1..].iter().all(|a| [2, 3].contains(a))),
        ],
    );
}

#[test]
fn alternatives_tuples_primes_and_divisors_of_single_values() {
    check(
        "a b c d",
        &["0 <= a, b <= 9", "0 <= c, d <= 2"],
        &[
            ("a != 0 or b != 0", |t| t[0] != 0 || t[1] != 0),
            ("a == 1 and b == 2 or 3 <= a <= b", |t| {
                t[..2] == [1, 2] || (3..=t[1]).contains(&t[0])
            }),
            ("(a, b) != (c, d)", |t| t[..2] != t[2..]),
            ("(a, b) < (c, d)", |t| t[..2] < t[2..]),
            ("distinct(a, c, d)", |t| are_distinct([t[0], t[2], t[3]].into_iter())),
            ("prime(a)", |t| [2, 3, 5, 7].contains(&t[0])),
            ("gcd(a, b) == 1", |t| (2..10).all(|k| t[0] % k != 0 || t[1] % k != 0)),
        ],
    );
}

#[test]
fn rows_as_wholes() {
    let differ: Meaning = |t| are_distinct(t[1..].chunks(2));
    check(
        "n\nrepeat n: x y",
        &["1 <= n <= 3", "1 <= x, y <= 3"],
        &[
            ("distinct(x, y)", differ),
            ("(x_i, y_i) != (x_j, y_j)", differ),
            ("(x[i], y[i]) < (x[i+1], y[i+1])", |t| t[1..].chunks(2).is_sorted_by(|a, b| a < b)),
            ("x_1 <= y_1 <= x_2 <= y_2 <= … <= x_n <= y_n", |t| t[1..].is_sorted()),
            ("sorted(x) == sorted(y)", |t| {
                (1..=3).all(|k| {
                    t[1..]
                        .chunks(2)
                        .map(|row| i64::from(row[0] == k) - i64::from(row[1] == k))
                        .sum::<i64>()
                        == 0
                })
            }),
            ("count(x, y_i) >= 1", |t| {
                t[1..].chunks(2).all(|own| t[1..].chunks(2).any(|row| row[0] == own[1]))
            }),
            ("y[i] == x[i+1]", |t| t[2..].chunks_exact(2).all(|ends| ends[0] == ends[1])),
        ],
    );
}

#[test]
fn matrices_and_grids() {
    check(
        "repeat 3: a[3]",
        &["0 <= a <= 1"],
        &[
            ("symmetric(a)", |t| t[1] == t[3] && t[2] == t[6] && t[5] == t[7]),
            ("a[i][i] == 0", |t| t[0] + t[4] + t[8] == 0),
            ("a[i][j] != a[j][i] or i == j", |t| t[1] != t[3] && t[2] != t[6] && t[5] != t[7]),
            ("count(a, 1) == 1", |t| t.chunks(3).all(|row| count(row, 1) == 1)),
            ("count(a[i][j], 1) == 1", |t| count(t, 1) == 1),
        ],
    );
    check(
        "g = grid(2, 2, \".#S\")\nx y",
        &["1 <= x, y <= 2"],
        &[
            ("count(g, \"S\") == 1", |t| count(t, b'S') == 1),
            ("count(g[i], \"#\") >= 1", |t| t[..4].chunks(2).all(|row| count(row, b'#') >= 1)),
            ("g[1][1] == \".\"", |t| t[0] == 46),
            ("g[x][y] != \"#\"", |t| t[(2 * t[4] + t[5] - 3) as usize] != 35),
            ("symmetric(g)", |t| t[1] == t[2]),
        ],
    );
}

#[test]
fn strings() {
    check(
        "s = string(3, \"abc\")\nz = string(3, \"abc\")",
        &[],
        &[
            ("s != z", |t| t[..3] != t[3..]),
            ("sorted(s) == sorted(z)", |t| {
                t.iter().all(|letter| count(&t[..3], *letter) == count(&t[3..], *letter))
            }),
            ("count(s[i] != s[i+1]) == 1", |t| (t[0] != t[1]) != (t[1] != t[2])),
            ("distinct(s)", |t| are_distinct(t[..3].iter())),
            ("sorted(s)", |t| t[..3].is_sorted()),
            ("s[i] != s[i+1]", |t| t[0] != t[1] && t[1] != t[2]),
            ("count(s, \"a\") == count(z, \"a\")", |t| {
                count(&t[..3], b'a') == count(&t[3..], b'a')
            }),
        ],
    );
}

#[test]
fn rows_of_several_kinds() {
    fn of_kind(t: &[i64], kind: i64) -> Vec<i64> {
        t.chunks(2).filter(|row| row[0] == kind).map(|row| row[1]).collect()
    }
    check(
        "o = repeat 3:\n| 1 x\n| 2 k",
        &["1 <= x, k <= 3"],
        &[
            ("count(o, 2) >= 1", |t| !of_kind(t, 2).is_empty()),
            ("o[1] == 1", |t| t[0] == 1),
            ("distinct(x)", |t| are_distinct(of_kind(t, 1).into_iter())),
            ("sorted(x)", |t| of_kind(t, 1).is_sorted()),
            ("k < i", |t| t.chunks(2).zip(1..).all(|(row, i)| row[0] == 1 || row[1] < i)),
            ("o[k] == 1", |t| of_kind(t, 2).iter().all(|k| t[2 * *k as usize - 2] == 1)),
            ("x_i != k_j", |t| of_kind(t, 1).iter().all(|x| !of_kind(t, 2).contains(x))),
            ("k <= running(x)", |t| {
                (0..3)
                    .all(|i| t[2 * i] == 1 || t[2 * i + 1] <= of_kind(&t[..2 * i], 1).iter().sum())
            }),
            ("running(o == 2) <= running(o == 1)", |t| t[0] == 1 && (t[2] == 1 || t[4] == 1)),
            ("total(x) <= 3", |t| of_kind(t, 1).iter().sum::<i64>() <= 3),
        ],
    );
}
