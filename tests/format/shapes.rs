//! The hard inputs of each kind are what their names say.

use counterplay::internal::format::{Aim, Scale, Seeded};

use crate::tight::assert_shapes_are_built;
use crate::{QUERIES, format, list, shape, show};

#[test]
fn each_named_shape_is_what_its_name_says() {
    let queries: &[&str] =
        &["1 <= n <= 3", "1 <= q <= 4", "a == 1", "x == 1", "v == 7", "1 <= l <= r <= n"];
    let ranges = "n\nrepeat 2: l r";
    let shapes: &[(&str, &[&str], &str, &str)] = &[
        (QUERIES, queries, "ops all 1", "3 4 / 1 1 1 / 1 1 7 / 1 1 7 / 1 1 7 / 1 1 7"),
        ("o = repeat 4:\n| 1\n| 2", &[], "o in the order listed", "1 / 1 / 2 / 2"),
        ("o = repeat 4:\n| 1\n| 2", &[], "o in reverse order", "2 / 2 / 1 / 1"),
        ("o = repeat 4:\n| 1\n| 2", &[], "o in turns", "1 / 2 / 1 / 2"),
        (ranges, &["1 <= l <= r <= n <= 99"], "l r full range", "99 / 1 99 / 1 99"),
        ("l r\na[r-l+1]", &["0 <= l <= r <= 2", "a == 7"], "random", "0 2 / 7 7 7"),
        ("s = brackets(2..8)", &[], "s deep", "(((())))"),
        ("s = brackets(2..8)", &[], "s flat", "()()()()"),
        ("x = digits(1..5)", &[], "x all 9", "99999"),
        ("p = parents(4, root 0)", &[], "p path", "0 1 2 3"),
        ("p = parents(4)", &[], "p star", "1 1 1 1"),
    ];
    for (input, constraints, name, expected) in shapes {
        let format = format(input, constraints);
        assert_eq!(show(&format, &shape(&format, name)), *expected, "{name}");
    }
}

#[test]
fn two_long_strings_are_equal_and_not_of_one_letter() {
    let strings = format("s = string(1..999, \"a-z\")\nz = string(1..999, \"a-z\")", &[]);
    let text = show(&strings, &shape(&strings, "z equal to s"));
    let (first, second) = text.split_once(" / ").unwrap();
    assert!(first == second && first.len() == 999 && first.contains('a') && first.contains('z'));
}

#[test]
fn reals_come_within_a_last_digit_of_their_bounds() {
    let reals = format("x[50] = real(3)", &["0 <= x <= 100"]);
    let text = show(&reals, &shape(&reals, "x at its last digit"));
    assert!(text.contains("0.001") && text.contains("99.999"), "{text}");
}

#[test]
fn points_are_collinear_and_a_polygon_is_thin() {
    let bounds = ["3 <= n <= 500", "|x| <= 1e9", "|y| <= 1e9"];
    let points = |input: &str, more: &[&str], name: &str| -> Vec<(i128, i128)> {
        let case = shape(&format(input, &[&bounds[..], more].concat()), name).remove(0);
        let [x, y] =
            [1, 2].map(|column| list(&case.values[column]).iter().map(|it| i128::from(*it)));
        x.zip(y).collect()
    };
    let turns = |points: &[(i128, i128)]| {
        let turn = |w: &&[(i128, i128)]| {
            (w[1].0 - w[0].0) * (w[2].1 - w[0].1) != (w[1].1 - w[0].1) * (w[2].0 - w[0].0)
        };
        points.windows(3).filter(turn).count()
    };
    let line = points("n\nrepeat n: x y", &["distinct(x, y)"], "x y collinear");
    assert_eq!((line.len(), turns(&line)), (500, 0));
    assert!(turns(&points("n\nq = polygon(n, x y)", &[], "q collinear")) < 10);
    for input in ["n\nq = polygon(n, x y)", "n\nq = polygon(n, x y, convex)"] {
        let thin = points(input, &[], "q thin");
        let edges = || thin.iter().zip(thin.iter().cycle().skip(1));
        let area: i128 = edges().map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum();
        let reach = thin
            .iter()
            .map(|a| (a.0 - thin[0].0).abs().max((a.1 - thin[0].1).abs()))
            .max()
            .unwrap();
        assert!(thin.len() == 500 && area * 1000 < reach * reach, "{input}: {area} in {reach}");
    }
}

#[test]
fn small_tests_have_twelve_pushes_before_a_pop() {
    let stack = format("q\no = repeat q:\n| 1 x\n| 2\n| 3", &["1 <= q <= 2e5", "1 <= x <= 1e9"]);
    let drawn = (0..2000).filter_map(|index| {
        let choices = &mut Seeded::new(1, 0, index);
        stack.generate(&Aim::random(&stack, Scale::Small, choices), choices)
    });
    let wanted = [[0; 12].as_slice(), &[1]].concat();
    let found = drawn.filter(|case| list(&case.values[1]).windows(13).any(|kinds| kinds == wanted));
    let count = found.count();
    assert!(count >= 5, "{count}");
}

#[test]
fn tight_constraints_have_every_shape_at_full_size() {
    let formats: &[(&str, &[&str], i64)] = &[
        ("n\np = permutation(n)", &["2 <= n <= 600", "p != i"], 600),
        ("n\na[n]", &["1 <= n <= 8", "1 <= a <= 9", "distinct(a)"], 8),
        ("n\na[n]", &["1 <= n <= 600", "1 <= a <= 9", "sum(a) == 5000"], 600),
        ("n\nrepeat n: x y", &["1 <= n <= 600", "1 <= x, y <= 24", "distinct(x, y)"], 576),
        ("n\nrepeat n: a b", &["1 <= n <= 600", "1 <= a < b <= 30", "distinct(a, b)"], 435),
        (
            "n\nrepeat n: l r",
            &["1 <= n <= 600", "1 <= l < r <= 2n", "distinct(l)", "distinct(r)", "l_i != r_j"],
            600,
        ),
        ("n\nw[n] = string(1..8, \"ab\")", &["1 <= n <= 600", "distinct(w)"], 510),
        (
            "n\ns = string(2*n, \"01\")",
            &["1 <= n <= 600", "count(s, \"0\") == count(s, \"1\")"],
            600,
        ),
        ("n\na[2*n]", &["1 <= n <= 600", "1 <= a <= n", "count(a, a_i) == 2"], 600),
        ("q\no = repeat q:\n| 1\n| 2 k", &["1 <= q <= 600", "1 <= k < i", "o[k] == 1"], 600),
        (
            "q\no = repeat q:\n| 1\n| 2",
            &["1 <= q <= 600", "running(o == 2) <= running(o == 1)"],
            600,
        ),
        (
            "n\nrepeat n: s = string(1..600, \"ab\")",
            &["1 <= n <= 600", "distinct(s)", "sum(|s|) <= 600"],
            119,
        ),
        ("n\nq = polygon(n, x y)", &["n <= 600", "1 <= x, y <= 20"], 400),
    ];
    for (input, constraints, largest) in formats {
        assert_shapes_are_built(&format(input, constraints), *largest);
    }
}
