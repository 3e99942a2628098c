//! Comparisons between two index letters.

use counterplay::internal::format::{Case, Choices, Format, Seeded, Value};

use crate::format;
use crate::tight::{assert_enumerates_all, assert_shapes_are_built};

fn two_lists(constraint: &str) -> Format {
    format("n m\na[n]\nb[m]", &["0 <= n, m <= 2e5", "-10^9 <= a, b <= 10^9", constraint])
}

fn test_of(a: &[i64], b: &[i64]) -> Case {
    let lengths = [a, b].map(|list| Value::Int(list.len() as i64));
    Case { values: [lengths, [a, b].map(|list| Value::List(list.to_vec()))].concat() }
}

#[test]
fn two_letters_mean_every_pair_however_they_are_spelt() {
    for constraint in
        ["a_i != b_j", "a[i] != b[j]", "ai ≠ bj", "A_{j} \\ne B_{i}", "aᵢ ≠ bⱼ", "aⱼ ≠ bₖ"]
    {
        let format = two_lists(constraint);
        assert!(format.read(b"2 3\n1 2\n3 4 3").is_ok(), "{constraint}");
        assert!(format.read(b"2 3\n1 2\n3 4 1").is_err(), "{constraint}");
    }
    assert_eq!(
        two_lists("a_i != b_j").read(b"2 3\n1 2\n3 4 1").unwrap_err().to_string(),
        "line 3, column 5: expected a_i != b_j, found a[1] = 1, b[3] = 1"
    );
}

#[test]
fn letters_are_read_by_where_their_lists_stand() {
    let readings: &[(&str, &[&str], &str, &str)] = &[
        ("repeat 2: l r", &["1 <= l_j <= r_j <= 9"], "1 2 8 9", "2 1 8 9"),
        ("a[2]\nb[1]", &["1 <= a_i, b_j <= 5"], "1 5 1", "1 5 6"),
        ("repeat 2: a[2]", &["1 <= a_{i,j} <= 5"], "1 1 1 1", "1 1 1 6"),
        ("repeat 2: k a[k]", &["1 <= a_j <= k_i <= 2"], "1 1 2 2 2", "1 2 2 2 2"),
        ("repeat 2: a_i b_j", &["1 <= a_i < b_j <= 9"], "1 2 8 9", "2 1 8 9"),
        ("a[2]\nb[1]", &["1 <= a_i < b_j <= 5"], "1 4 5", "1 4 4"),
        ("repeat 2: l r", &["1 <= l, r <= 9", "l_i != r_j"], "1 2 1 2", "1 1 3 4"),
        ("repeat 2: a[2]", &["1 <= a <= 5", "a_i != a_j"], "1 2 2 1", "1 2 2 2"),
        ("repeat 2: a[1] b[2]", &["1 <= a, b <= 5", "a_i != b_j"], "1 2 2 2 1 1", "1 2 2 2 1 2"),
        ("repeat 2: s = string(1..3, \"a\")", &["|s_i| != |s_j|"], "a aa", "aa aa"),
        ("a[2]\nb[2]", &["1 <= a, b <= 9", "a_i + i != b_j"], "1 1 1 4", "1 1 3 4"),
    ];
    for (input, constraints, valid, invalid) in readings {
        let format = format(input, constraints);
        assert!(format.read(valid.as_bytes()).is_ok(), "{constraints:?}");
        assert!(format.read(invalid.as_bytes()).is_err(), "{constraints:?}");
    }
}

#[test]
fn what_cannot_be_paired_or_met_is_refused_with_its_cause() {
    let error = |constraint| {
        let constraints = ["1 <= a, b, c <= 5", constraint];
        Format::new("a[2]\nb[3]\nc[4]", &constraints).map(drop).unwrap_err().to_string()
    };
    assert!(error("aᵢ + bⱼ <= cₖ").contains("at most two index letters"));
    assert!(error("a_i + b_j <= c").contains("`c` goes with neither index letter"));
    assert!(error("a_i + c_i <= b_j").contains("differ in length"));
    assert!(error("a_i + 5 < b_j").contains("found no input that satisfies"));
}

#[test]
fn checking_agrees_with_trying_every_pair() {
    type Holds = fn(&[i64], &[i64], usize, usize) -> bool;
    let between_two: &[(&str, Holds)] = &[
        ("a_i != b_j", |a, b, i, j| a[i] != b[j]),
        ("a_i < b_j", |a, b, i, j| a[i] < b[j]),
        ("a_i >= b_j", |a, b, i, j| a[i] >= b[j]),
        ("a_i / 40 == b_j / 40", |a, b, i, j| a[i].div_euclid(40) == b[j].div_euclid(40)),
        ("a_i + b_j <= n", |a, b, i, j| a[i] + b[j] <= a.len() as i64),
        ("a_i * b_j != 12", |a, b, i, j| a[i] * b[j] != 12),
        ("|a_i - b_j| > 2", |a, b, i, j| (a[i] - b[j]).abs() > 2),
        ("0 / (a_i - b_j) == 0", |a, b, i, j| a[i] != b[j]),
        ("0 / a_i <= b_j", |a, b, i, j| a[i] != 0 && b[j] >= 0),
        ("(a_i + b_j) % 97 != 0", |a, b, i, j| (a[i] + b[j]) % 97 != 0),
    ];
    let within_one: &[(&str, Holds)] = &[
        ("a_i != a_j", |a, _, i, j| i == j || a[i] != a[j]),
        ("a_i != 10 - a_j", |a, _, i, j| i == j || a[i] + a[j] != 10),
        ("a_i + a_j != 10", |a, _, i, j| i == j || a[i] + a[j] != 10),
        ("|a_i - a_j| >= 2", |a, _, i, j| i == j || (a[i] - a[j]).abs() >= 2),
    ];
    let choices: &mut dyn Choices = &mut Seeded::new(1, 0, 0);
    for (conditions, is_within_one) in [(between_two, false), (within_one, true)] {
        for (constraint, holds) in conditions {
            let (format, mut valid) = (two_lists(constraint), 0);
            for _ in 0..300 {
                let [a, b] = [(); 2].map(|()| {
                    let (least, width) = (choices.up_to(40) as i64 - 20, choices.spread(63));
                    let list = (0..choices.spread(31)).map(|_| least + choices.up_to(width) as i64);
                    list.collect::<Vec<_>>()
                });
                let partners = if is_within_one { a.len() } else { b.len() };
                let expected = (0..a.len()).all(|i| (0..partners).all(|j| holds(&a, &b, i, j)));
                assert_eq!(
                    format.allows(&[test_of(&a, &b)]),
                    expected,
                    "{constraint}: {a:?} {b:?}"
                );
                valid += usize::from(expected);
            }
            assert!((20..295).contains(&valid), "{constraint}: {valid}");
        }
    }
}

#[test]
fn one_bad_pair_is_found_among_billions() {
    let a: Vec<i64> = (0..50_000).map(|at| at * 7919 % 50_000 * 2).collect();
    let mut b: Vec<i64> = a.iter().map(|a| a + 1).collect();
    let valid = [test_of(&a, &b)];
    b[31_415] = a[27_182];
    for format in ["a_i != b_j", "|a_i - b_j| >= 1"].map(two_lists) {
        assert!(format.allows(&valid) && !format.allows(&[test_of(&a, &b)]));
    }
}

#[test]
fn the_plain_forms_have_every_shape() {
    let lists = "n m\na[n]\nb[m]";
    let formats: &[(&str, &[&str], i64)] = &[
        (lists, &["1 <= m <= 300", "1 <= a, b <= 2", "a_i != b_j"], 300),
        (lists, &["1 <= m <= 300", "1 <= a, b <= 1e9", "a_i != b_j"], 300),
        (
            lists,
            &["1 <= m <= 300", "1 <= a, b <= 300", "a_i != b_j", "a_i != a_j", "distinct(b)"],
            150,
        ),
        (lists, &["1 <= m <= 300", "1 <= a_i < b_j <= 1e9"], 300),
        (lists, &["1 <= m <= 300", "1 <= b_i < a_j <= 600", "distinct(a)", "distinct(b)"], 300),
        (lists, &["1 <= m <= 300", "1 <= a, b", "a_i + b_j <= 10"], 300),
        (lists, &["1 <= m <= 300", "1 <= a, b <= 99", "a_i == b_j"], 300),
        ("n\nrepeat n: l r", &["1 <= l < r <= 2n", "l_i != l_j", "r_i != r_j", "l_i != r_j"], 300),
        ("n\nrepeat n: a[2] b[2]", &["1 <= a, b <= 3", "a_i != b_j"], 300),
    ];
    for (input, constraints, largest) in formats {
        assert_shapes_are_built(
            &format(input, &[&["1 <= n <= 300"], *constraints].concat()),
            *largest,
        );
    }
}

#[test]
fn enumeration_gives_every_input_that_meets_a_pair_condition() {
    for constraint in
        ["a_i != b_j", "a_i < b_j", "a_i * b_j <= 2", "a_i + a_j != 1", "|a_i - b_j| > 1"]
    {
        assert_enumerates_all(&format("a[2]\nb[2]", &["-1 <= a, b <= 3", constraint]), 4, -1..4);
    }
}
