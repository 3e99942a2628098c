//! The format layer: its language, and reading, generating and shrinking by it.

mod deadlines;
mod generating;
mod hacks;
mod kinds;
mod language;
mod least;
mod meanings;
mod pairs;
mod parts;
mod polygons;
mod printing;
mod reading;
mod refusals;
mod shapes;
mod shrinking;
mod tight;
mod validator;

use counterplay::internal::format::{Case, Format, Seeded, Value};
use proptest::test_runner::{Config, RngSeed};

/// Between them, every kind of value and constraint.
const FORMATS: &[(&str, &[&str])] = &[
    ("n a b", &["0 <= n <= 10^18", "1 <= a <= b <= 10^18"]),
    ("tests t\nn\na[n]", &["1 <= t <= 10^4", "1 <= n <= 2e5", "1 <= a <= 1e9", "sum(n) <= 2e5"]),
    ("tests t\nn", &["3 <= t <= 9", "2 <= n <= 50", "sum(n) <= 60", "n % 2 == 0"]),
    ("n k\na[n]", &["1 <= k <= n <= 2e5", "-10^9 <= a <= 10^9", "distinct(a)", "sorted(a)"]),
    ("n m\na[n]", &["1 <= n <= 2e5", "1 <= a <= m <= 2e5", "distinct(a)"]),
    ("n s\na[n]", &["1 <= n <= 2e5", "1 <= a", "sum(a) == s", "s <= 10^6"]),
    ("n\np[n-1]\nw[n]", &["1 <= n <= 2e5", "1 <= p <= i", "|w| <= 9"]),
    ("n m\nrepeat m: l r", &["1 <= l <= r <= n <= 2e5", "0 <= m <= 2e5"]),
    ("n m\nrepeat m: u v", &["2 <= n <= 100", "1 <= m <= 100", "1 <= u, v <= n", "u != v"]),
    ("n\nrepeat n: k a[k]", &["1 <= n <= 1e5", "0 <= k", "1 <= a <= n", "sum(k) <= 2e5"]),
    ("h w\ng = grid(h, w, \".#\")", &["1 <= h, w <= 1e5", "h * w <= 10^6"]),
    ("n s = string(n, \"RB\")\nz = string(3..8, \"a-zA-Z\")", &["0 <= n <= 1000"]),
    ("n\nrepeat n: s = string(1..50, \"a-c\")", &["1 <= n <= 100", "sum(|s|) <= 300"]),
    ("n\np = permutation(n)\nq = permutation(n)", &["1 <= n <= 2e5"]),
    ("n r\ne = tree(n, weight c)", &["1 <= r <= n <= 2e5", "1 <= c <= 1e9"]),
    ("n m\ne = graph(n, m, connected)", &["1 <= n <= 2e5", "m <= 2e5"]),
    ("n m\ne = graph(n, m, directed, acyclic)", &["1 <= n <= 1e9", "m <= 1000"]),
    ("n m\ne = graph(n, m, acyclic)", &["1 <= n <= 1000", "0 <= m"]),
    ("n m\ne = graph(n, m, directed, loops, multi)", &["1 <= n <= 50", "m <= 500"]),
    ("x y z", &["0 <= x, y, z", "x + y + z == 1000", "x != y"]),
    (
        QUERIES,
        &[
            "1 <= n, q <= 2e5",
            "1 <= a, v <= 1e9",
            "1 <= x <= n",
            "1 <= l <= r <= n",
            "count(ops, 2) >= 1",
        ],
    ),
    (
        "q\nops = repeat q:\n  | \"add\" x\n  | \"undo\" k\n  | \"many\" m b[m]",
        &["1 <= q <= 2e5", "1 <= x, b <= 1e9", "1 <= k < i", "1 <= m <= 9", "distinct(x)"],
    ),
    (
        "n\nrepeat n:\n  h w\n  g = grid(h, w, \".#\")\n  repeat h: k b[k]",
        &["1 <= n, h, w <= 20", "0 <= k <= w", "1 <= b <= h"],
    ),
    (
        "n\nrepeat n:\n  v\n  e = tree(v, weight c)",
        &["1 <= n <= 20", "1 <= v <= 50", "1 <= c <= 9"],
    ),
    (
        "n\nrepeat n: x y",
        &["1 <= n <= 2e5", "|x| <= 1e9", "|y| <= 1e9", "distinct(x, y)", "x != 0 or y != 0"],
    ),
    (
        "n\nrepeat n: l r",
        &["1 <= n <= 2e5", "1 <= l < r <= 2n", "distinct(l)", "distinct(r)", "l_i != r_j"],
    ),
    (
        "n\nrepeat n: l r",
        &["1 <= n <= 1e5", "1 <= l_1 <= r_1 < l_2 <= r_2 < ... < l_n <= r_n <= 10^9"],
    ),
    ("n m\na[n]", &["2 <= n <= 2e5", "m <= 3e5", "0 = a_1 < a_2 < … < a_n = m"]),
    (
        "n\nrepeat n: x = real(3) y = real(0..6)",
        &["1 <= n <= 1e5", "|x| <= 100", "0.000001 <= y <= 1e4"],
    ),
    ("n\nd[n] = word(\"Mon\", \"Tue\", \"Wed\")", &["1 <= n <= 1e5", "d[i] != d[i+1]"]),
    ("x = digits(1..1e5)\ny = digits(1..101)", &["y <= 10^100"]),
    ("n\nrepeat n: s = line(1..100, \"a-z \")", &["1 <= n <= 1000"]),
    ("n\ns = brackets(2*n)\nz = brackets(1..50, \"a-z\")", &["1 <= n <= 1e5"]),
    ("n\nw[n] = string(1..10, \"ab\")", &["1 <= n <= 500", "distinct(w)"]),
    ("n\np = parents(n)\nq = parents(n, root -1)\na[n]", &["1 <= n <= 2e5", "1 <= a <= 9"]),
    (
        "n\ne = tree(n, ends u v, from 0, weight c d)",
        &["2 <= n <= 2e5", "u < v", "1 <= c <= d <= 1e9"],
    ),
    ("n\nq = polygon(n, x y, convex)", &["n <= 2e5", "|x| <= 1e9", "|y| <= 1e9"]),
    ("n\nq = polygon(n, x y)", &["n <= 2e5", "0 <= x, y <= 1000"]),
    (
        "h w\ng = grid(h, w, \".#SG\")",
        &["1 <= h, w <= 50", "count(g, \"S\") == 1", "count(g, \"G\") == 1"],
    ),
    ("n\nrepeat n: a[n]", &["1 <= n <= 50", "0 <= a <= 1e9", "symmetric(a)", "a[i][i] == 0"]),
    ("p a b", &["2 <= p <= 1e18", "prime(p)", "1 <= a, b <= 1e9", "gcd(a, b) == 1"]),
    (
        "tests t\nn k\na[n]",
        &["t <= 1e4", "1 <= n <= 2e5", "sum(n) <= 2e5", "1 <= a, k <= 1e9", "total(a) == k"],
    ),
    (
        "n\nrepeat n-1: d[n-i]\n\"\"\nrepeat n: s = string(i, \"ab\")",
        &["2 <= n <= 100", "1 <= d <= 1e9"],
    ),
    ("n\na[n]\nb[n]", &["1 <= n <= 2e5", "1 <= a, b <= n", "sorted(a) == sorted(b)"]),
    (
        "n k\na[n]\nb[k]",
        &["1 <= k <= n <= 2e5", "1 <= a, b <= 1e9", "different(a) == k", "count(a, b_i) >= 1"],
    ),
    ("n\na[2*n]", &["1 <= n <= 2e5", "1 <= a <= n", "count(a, a_i) == 2"]),
    (
        "q\no = repeat q:\n| 1\n| 2 x",
        &[
            "1 <= q <= 2e5",
            "1 <= x <= running(o == 1)",
            "running(o == 2) <= running(o == 1)",
            "distinct(x)",
        ],
    ),
    (
        "q\no = repeat q:\n| 1 x\n| 2 k",
        &["1 <= q <= 2e5", "1 <= x <= 9", "1 <= k < i", "o[k] == 1"],
    ),
];

const QUERIES: &str = "n q\na[n]\nops = repeat q:\n  | 1 x v\n  | 2 l r";

fn format(input: &str, constraints: &[&str]) -> Format {
    Format::new(input, constraints).unwrap_or_else(|error| panic!("{input}: {error}")).0
}

fn formats() -> Vec<Format> {
    FORMATS.iter().map(|(input, constraints)| format(input, constraints)).collect()
}

/// `/` stands for a line break.
fn read(format: &Format, text: &str) -> Vec<Case> {
    format.read(text.replace(" / ", "\n").as_bytes()).unwrap()
}

fn show(format: &Format, cases: &[Case]) -> String {
    format.render(cases).trim_end().replace('\n', " / ")
}

fn error(input: &str, constraints: &[&str]) -> String {
    Format::new(input, constraints).map(drop).expect_err(input).to_string()
}

fn list(value: &Value) -> &[i64] {
    let Value::List(list) = value else { panic!("not a list") };
    list
}

/// The input of the shape with this name.
fn shape(format: &Format, name: &str) -> Vec<Case> {
    let shape = format.shapes().into_iter().find(|shape| shape.name == name).expect(name);
    format.build(&shape, usize::MAX, &mut Seeded::new(1, 0, 0)).expect(name)
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
