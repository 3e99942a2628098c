//! Constraints that leave few inputs.

use std::collections::HashSet;

use counterplay::internal::format::{Case, Format, Seeded, Value};

use crate::{format, show};

/// Every named shape is built, with the first value as large as `largest`.
pub fn assert_shapes_are_built(format: &Format, largest: i64) {
    for shape in format.shapes() {
        let built = format.build(&shape, 1, &mut Seeded::new(1, 0, 0));
        let cases = built.unwrap_or_else(|| panic!("{:?}: {}", format.names(), shape.name));
        assert!(format.allows(&cases), "{}", shape.name);
        if shape.name == "random" {
            assert_eq!(cases[0].values[0].int(), largest, "{:?}", format.names());
        }
    }
}

/// Enumeration gives just the inputs that `read` accepts, of all with `count` numbers in `range`.
pub fn assert_enumerates_all(format: &Format, count: u32, range: std::ops::Range<i64>) {
    let width = range.end - range.start;
    let text = |code: i64| {
        let number = |at| (range.start + code / width.pow(at) % width).to_string();
        (0..count).map(number).collect::<Vec<_>>().join(" ")
    };
    let inputs = (0..width.pow(count)).filter_map(|code| format.read(text(code).as_bytes()).ok());
    let valid: HashSet<Case> = inputs.flatten().collect();
    let mut all = format.enumerate();
    let found: Vec<Case> = all.by_ref().collect();
    assert!(all.is_complete() && valid.len() > 1, "{:?}", format.names());
    assert_eq!(found.len(), valid.len(), "{:?}", format.names());
    assert_eq!(found.into_iter().collect::<HashSet<_>>(), valid);
}

#[test]
fn distinct_lists_with_a_range_for_each_place_have_every_shape() {
    let rows = "n\nrepeat n: l r";
    let formats: &[(&str, &[&str])] = &[
        (rows, &["1 <= l < r <= 2*n", "distinct(l)", "distinct(r)"]),
        (rows, &["1 <= l < r <= n + 1", "distinct(r)"]),
        (rows, &["1 <= l < r <= 2*n", "distinct(l)", "distinct(r)", "sorted(l)", "sorted(r)"]),
        ("n\na[n]", &["i - 2 <= a <= i + 2", "1 <= a <= n", "distinct(a)"]),
        ("n\na[n]", &["i <= a <= 2*i", "distinct(a)", "sorted(a)"]),
        ("n\na[n]", &["1 <= a <= 2*n", "a % 2 == 0", "distinct(a)"]),
    ];
    for (input, constraints) in formats {
        assert_shapes_are_built(&format(input, &[&["1 <= n <= 600"], *constraints].concat()), 600);
    }
}

#[test]
fn random_segments_with_distinct_ends_are_both_long_and_short() {
    let constraints = ["1 <= n <= 20000", "1 <= l < r <= 2*n", "distinct(l)", "distinct(r)"];
    let format = format("n\nrepeat n: l r", &constraints);
    let random = format.shapes().into_iter().find(|shape| shape.name == "random").unwrap();
    let cases = format.build(&random, 1, &mut Seeded::new(1, 0, 0)).unwrap();
    let [_, Value::List(l), Value::List(r)] = &cases[0].values[..] else { panic!("no lists") };
    let long = l.iter().zip(r).filter(|(l, r)| *r - *l > 5000).count();
    assert!((5000..15000).contains(&long), "{long}");
}

#[test]
fn enumeration_starts_at_once_however_large_the_least_numbers_are() {
    let formats: &[(&str, &[&str], &str)] = &[
        ("p[8]", &["1 <= p <= 9", "distinct(p)"], "1 2 3 4 5 6 7 8"),
        ("p[8]", &["-9 <= p <= -1", "distinct(p)"], "-1 -2 -3 -4 -5 -6 -7 -8"),
        ("x y z", &["0 <= x, y, z", "x + y + z == 10^9"], "0 0 1000000000"),
        ("a[4]", &["1 <= a", "sum(a) == 10^6"], "1 1 1 999997"),
        ("a[3]", &["1 <= a <= 10^9", "a % 1000 == 0", "distinct(a)"], "1000 2000 3000"),
        ("k n\na[n]", &["1 <= k, n", "k + n == 3000", "0 <= a <= 9"], "2999 1 / 0"),
        (
            "u[12]\nv[12]",
            &["1 <= u, v <= 9", "u != v"],
            "1 1 1 1 1 1 1 1 1 1 1 1 / 2 2 2 2 2 2 2 2 2 2 2 2",
        ),
    ];
    for (input, constraints, least) in formats {
        let format = format(input, constraints);
        let cases: Vec<Case> = format.enumerate().take(200).collect();
        assert_eq!(cases.iter().collect::<HashSet<_>>().len(), 200, "{input}");
        assert_eq!(show(&format, &cases[..1]), *least);
    }
}

#[test]
fn enumeration_of_a_tight_format_misses_nothing() {
    let formats: &[(&str, &[&str])] = &[
        ("p[4]", &["-2 <= p <= 2", "distinct(p)"]),
        ("p[4]", &["-2 <= p <= 3", "distinct(p)", "sorted(p)"]),
        ("p[4]", &["-2 <= p <= 3", "distinct(p)", "p != i", "p != 0"]),
        ("p[4]", &["-2 <= p <= 3", "distinct(p)", "sum(p) == 2"]),
        ("repeat 2: a[2]", &["-2 <= a <= 3", "distinct(a)", "a % 2 == 0"]),
        ("repeat 2: l r", &["-2 <= l < r <= 3", "distinct(r)"]),
        ("w x y z", &["-2 <= w <= x <= 3", "-2 <= y, z <= 3", "w * y + z == x"]),
    ];
    for (input, constraints) in formats {
        assert_enumerates_all(&format(input, constraints), 4, -2..4);
    }
}
