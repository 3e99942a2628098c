//! Raw bytes as judge input. A crash file is the input itself.

#![no_main]

use std::sync::LazyLock;

use counterplay::internal::format::Format;
use counterplay::internal::problem::builtin::{ALL, Builtin};

/// Between them, every kind of value that the built-ins lack.
const OTHERS: [(&str, &[&str]); 8] = [
    (
        "tests t\nn\na[n]\np = permutation(n)",
        &["1 <= t <= 9", "0 <= n <= 9", "|a| <= 99", "sum(n) <= 12"],
    ),
    (
        "n m\ne = graph(n, m, connected, weight c)",
        &["1 <= n <= 10^12", "m <= 10^12", "1 <= c <= n"],
    ),
    (
        "n\nrepeat n: k a[k] s = string(1..3, \"ab\")",
        &["n <= 10^12", "k <= 9", "1 <= a <= i", "sorted(k)"],
    ),
    (
        "q\nops = repeat q:\n| 1 x v = real(0..2)\n| \"undo\" k\n| 3 m\n  repeat m: x2 y2",
        &[
            "q <= 10^12",
            "m <= 10^12",
            "|x|, |v|, |x2|, |y2| <= 9",
            "1 <= k < i",
            "distinct(x2, y2)",
        ],
    ),
    (
        "d = word(\"a\", \"bc\") x = digits(1..30)\ns = line(1..9, \"a \")\nb = brackets(1..9, \"a\")",
        &["x <= 10^20", "count(s, \"a\") >= 1"],
    ),
    (
        "n\np = parents(n, root 0)\ne = tree(n, ends u v, from 0)",
        &["n <= 10^12", "u < v", "p[1] == 0 or prime(n)"],
    ),
    (
        "n m\np = polygon(n, x y)\nq = polygon(m, a b, convex)",
        &["n, m <= 99", "|x|, |y|, |a|, |b| <= 10^18"],
    ),
    ("n\nrepeat n: a[n]\nb[n]", &["n <= 10^9", "0 <= a, b <= 9", "symmetric(a)", "b[i] != b[i+1]"]),
];

static FORMATS: LazyLock<Vec<(Format, Option<&Builtin>)>> = LazyLock::new(|| {
    let builtins = ALL.iter().map(|builtin| (builtin.input, builtin.constraints, Some(*builtin)));
    let all = builtins.chain(OTHERS.map(|(input, constraints)| (input, constraints, None)));
    all.map(|(input, constraints, builtin)| (Format::new(input, constraints).unwrap().0, builtin))
        .collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (format, builtin) in FORMATS.iter() {
        let read = format.read(bytes);
        if let Ok(cases) = &read {
            assert!(format.allows(cases));
            assert_eq!(format.read(format.render(cases).as_bytes()).as_ref(), Ok(cases));
        }
        // The shortcut for clean input must accept nothing that the parser refuses.
        if let Some(builtin) = builtin
            && let Some(winner) = builtin.solve_clean.and_then(|solve| solve(bytes))
        {
            assert_eq!(winner, (builtin.solvers[1].winner)(&read.unwrap()[0]));
        }
    }
});
