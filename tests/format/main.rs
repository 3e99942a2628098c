//! The format layer: its language, and reading, generating and shrinking by it.

mod deadlines;
mod generating;
mod language;
mod pairs;
mod parts;
mod reading;
mod shrinking;
mod tight;

use counterplay::internal::format::{Case, Format};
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
];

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

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
