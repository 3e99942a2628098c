//! Each kind of value: what is read, what is refused, and how many there are.

use std::collections::HashSet;

use counterplay::internal::format::Case;

use crate::{QUERIES, format, read, show};

const QUERY_BOUNDS: &[&str] =
    &["1 <= n, q <= 9", "1 <= a, v <= 9", "1 <= x <= n", "1 <= l <= r <= n"];
const POINTS: &[&str] = &["n <= 9", "0 <= x, y <= 9"];

#[test]
fn a_valid_input_is_written_back_clean() {
    let inputs: &[(&str, &[&str], &str, &str)] = &[
        (QUERIES, QUERY_BOUNDS, "2 2 5 6 2 1 2 1 2 7", "2 2 / 5 6 / 2 1 2 / 1 2 7"),
        (
            "o = repeat 2:\n| -1 n\n    a[n]\n| 0",
            &["0 <= n, a <= 9"],
            "0 -1 2 7 8",
            "0 / -1 2 / 7 8",
        ),
        ("x = real(3) y = real(0..6)", &["|x| <= 9", "|y| <= 9"], "−0.050 +2.500", "-0.050 2.5"),
        ("w[3] = word(\"N\", \"NE\")", &[], "NE / N NE", "NE N NE"),
        (
            "x = digits(1..40)",
            &[],
            "123456789012345678901234567890",
            "123456789012345678901234567890",
        ),
        (
            "n\ns = line(1..9, \"a-z \")\nm",
            &["1 <= n, m <= 9"],
            "1 \r\n\r\na  b\r\n2",
            "1 / a  b / 2",
        ),
        ("n s = line(1..9, \"a-z \")", &["1 <= n <= 9"], "1 to be", "1 to be"),
        ("s = line(3, \"a-z \")", &[], "a b  \n", "a b"),
        ("s = brackets(1..9, \"a-z\") z = brackets(1..9, \"a-z\")", &[], "a(b)() c", "a(b)() c"),
        ("s = string(4, \"a-c+-\")", &[], "b-+a", "b-+a"),
        ("n\n\"\"\nrepeat n: a[n-i+1]", &["1 <= n, a <= 9"], "2 5 6 7", "2 /  / 5 6 / 7"),
        ("p = parents(3)\nq = parents(3, root 0)", &[], "3 1 3 2 0 2", "3 1 3 / 2 0 2"),
        ("e = graph(3, 1, from 0, weight c d)", &["1 <= c, d <= 9"], "2 0 4 5", "2 0 4 5"),
        ("n\nq = polygon(n, x y)", POINTS, "4 0 0 1 0 2 0 0 1", "4 / 0 0 / 1 0 / 2 0 / 0 1"),
    ];
    for (input, constraints, text, clean) in inputs {
        let format = format(input, constraints);
        assert_eq!(show(&format, &read(&format, text)), *clean, "{input}");
    }
}

#[test]
fn an_invalid_input_is_refused_at_its_place_with_what_was_expected() {
    let simple = "n\nq = polygon(n, x y)";
    let convex = "n\nq = polygon(n, x y, convex)";
    let inputs: &[(&str, &[&str], &str, &str)] = &[
        (QUERIES, QUERY_BOUNDS, "1 1 / 5 / 3 1 1", "line 3, column 1: expected one of 1, 2"),
        (
            QUERIES,
            QUERY_BOUNDS,
            "2 2 / 5 5 / 1 1 1 / 2 2 1",
            "line 4, column 5: expected 1 <= l <= r <= n",
        ),
        (QUERIES, QUERY_BOUNDS, "1 1 / 5 / 1 1", "found the end of the input"),
        ("x = real(3)", &["0 <= x <= 9"], "1.25", "exactly 3 digits after the point"),
        ("x = real(0..2)", &["0 <= x <= 9"], "1.255", "at most 2 digits after the point"),
        ("x = real(0..2)", &["0 <= x <= 9"], "1e0", "found `1e0`"),
        ("x = real(0..2)", &["0.5 < x <= 9"], "0.50", "expected 0.5 < x <= 9, found x = 0.5"),
        ("d = word(\"Mon\", \"Tue\")", &[], "mon", "expected one of Mon, Tue"),
        ("x = digits(1..5)", &[], "012", "expected no leading zero"),
        ("x = digits(1..5)", &[], "123456", "length of x is out of its range"),
        ("s = line(1..9, \"a-z \")", &[], "ab C", "line 1, column 4: expected a letter"),
        ("s = brackets(4)", &[], "())(", "line 1, column 3: expected balanced brackets"),
        ("s = brackets(4)", &[], "((()", "column 3: expected balanced brackets"),
        ("p = parents(3)", &[], "1 2 1", "column 3: expected one root, found another"),
        ("p = parents(3, root 0)", &[], "0 3 2", "column 5: expected no cycle"),
        ("p = parents(2, root -1)", &[], "0 1", "or -1 for the root, found 0"),
        ("e = tree(2, from 0)", &[], "1 2", "a vertex from 0 to 1, found 2"),
        ("e = tree(3, ends u v)", &["u < v"], "1 2 / 3 1", "line 2, column 3: expected u < v"),
        (simple, POINTS, "3 / 0 0 / 0 1 / 1 0", "found that it runs clockwise"),
        (simple, POINTS, "4 / 0 0 / 1 1 / 1 0 / 0 1", "meets itself"),
        (
            convex,
            POINTS,
            "4 / 0 0 / 1 0 / 2 0 / 0 1",
            "line 3, column 1: expected q to be strictly convex",
        ),
        (convex, POINTS, "5 / 0 3 / 5 0 / 3 6 / 1 0 / 6 3", "winds round twice"),
        (
            "repeat 3: x y",
            &["1 <= x, y <= 9", "distinct(x, y)"],
            "1 2 / 2 1 / 1 2",
            "line 3, column 1: expected distinct(x, y)",
        ),
        (
            "g = grid(2, 2, \".S\")",
            &["count(g, \"S\") == 1"],
            "S. / .S",
            "found count(g, \"S\") = 2",
        ),
        (
            "repeat 2: a[2]",
            &["1 <= a <= 9", "symmetric(a)"],
            "1 2 / 3 1",
            "line 2, column 1: expected symmetric(a)",
        ),
    ];
    for (input, constraints, text, expected) in inputs {
        let read = format(input, constraints).read(text.replace(" / ", "\n").as_bytes());
        let error = read.expect_err(text).to_string();
        assert!(error.contains(expected), "{input:?} on {text:?}: {error}");
    }
}

#[test]
fn enumeration_gives_as_many_of_each_kind_as_there_are() {
    let counts: &[(&str, &[&str], usize)] = &[
        // Catalan's numbers, and then Motzkin's.
        ("n\ns = brackets(2*n)", &["1 <= n <= 5"], 1 + 2 + 5 + 14 + 42),
        ("s = brackets(1..6, \"a\")", &[], 1 + 2 + 4 + 9 + 21 + 51),
        // Cayley's n^(n-1) rooted trees.
        ("n\np = parents(n)", &["1 <= n <= 5"], 1 + 2 + 9 + 64 + 625),
        ("n\np = parents(n, root -1)", &["1 <= n <= 4", "p[1] == -1"], 1 + 1 + 3 + 16),
        ("n\np = permutation(n)", &["1 <= n <= 6", "p != i"], 1 + 2 + 9 + 44 + 265),
        ("x = real(0..2)", &["-0.5 <= x < 1"], 150),
        ("x = digits(1..3)", &["x <= 10^2"], 100),
        ("s = line(1..3, \"a \")", &[], 2 + 4 + 8),
        ("w[3] = word(\"a\", \"bb\", \"c\")", &[], 27),
        ("n\nrepeat n: a[i]", &["1 <= n <= 3", "0 <= a <= 1"], 2 + 8 + 64),
        ("repeat 2:\n  v m\n  e = graph(v, m, connected)", &["1 <= v <= 3", "m <= 2"], 5 * 5),
        ("w[2] = string(1..2, \"ab\")", &["distinct(w)"], 6 * 5),
        ("o = repeat 3:\n| 1 x\n| 2\n| 3 x y", &["1 <= x, y <= 2"], 7 * 7 * 7),
        ("repeat 2:\n  h\n  g = grid(h, 1, \"ab\")", &["1 <= h <= 2"], 6 * 6),
        // Each from any of its vertices: 76 triangles, and 70 convex quadrilaterals, in 3 by 3 points.
        ("n\nq = polygon(n, x y, convex)", &["n <= 4", "0 <= x, y <= 2"], 3 * 76 + 4 * 70),
    ];
    for (input, constraints, count) in counts {
        let format = format(input, constraints);
        let mut all = format.enumerate();
        let cases: Vec<Case> = all.by_ref().collect();
        let different = cases.iter().collect::<HashSet<_>>().len();
        assert_eq!(
            (cases.len(), different, all.is_complete()),
            (*count, *count, !input.contains("graph")),
            "{input}"
        );
    }
}

#[test]
fn a_declared_name_wins_over_a_new_word() {
    let format = format(
        "count line a_1 real total\na[count]",
        &[
            "1 <= count, line, a_1, real, total <= 3",
            "count(line - 1) <= 2",
            "a_1 != 2",
            "2 <= a <= 3",
        ],
    );
    assert!(format.read(b"1 3 1 1 1 2").is_ok());
    assert!(format.read(b"2 3 1 1 1 2 2").is_err() && format.read(b"1 3 2 1 1 3").is_err());
}

#[test]
fn indentation_counts_only_after_a_repeat_that_ends_its_line() {
    let format = format(
        "  n\n      repeat n: x\n        y\n repeat n:\n\tz\n w",
        &["1 <= n, x, y, z, w <= 9"],
    );
    assert_eq!(show(&format, &read(&format, "2 1 2 3 4 5 6")), "2 / 1 / 2 / 3 / 4 / 5 / 6");
}
