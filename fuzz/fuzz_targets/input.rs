//! Raw bytes as judge input. A crash file is the input itself.

#![no_main]

use std::sync::LazyLock;

use counterplay::internal::format::Format;
use counterplay::internal::problem::builtin::{ALL, Builtin};

/// Between them, every kind of value that the built-ins lack.
const OTHERS: [(&str, &[&str]); 3] = [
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
