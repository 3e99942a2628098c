//! Shrinking a large input, where a large try is slow or is not judged at all.

use counterplay::internal::format::{Case, Reply, Value, shrink};

use crate::{format, shape, show};

fn bulk(cases: &[Case]) -> u64 {
    cases.iter().map(Case::bulk).sum()
}

fn list(case: &Case) -> &[i64] {
    let Some(Value::List(list)) = case.values.last() else { panic!("not a list") };
    list
}

#[test]
fn a_failure_that_small_parts_show_costs_no_large_try() {
    let formats: &[(&str, &[&str])] = &[
        ("k n\na[n]", &["1 <= k <= n <= 5000", "1 <= a <= 1e9"]),
        ("tests t\nn\na[n]", &["1 <= t <= 200", "1 <= n <= 50", "1 <= a <= 9"]),
        ("n\nrepeat n: l r", &["1 <= n <= 5000", "1 <= l < r <= 2n", "distinct(l)", "distinct(r)"]),
        ("n q\np[n-1]\nrepeat q: u v", &["1 <= n, q <= 3000", "1 <= p <= i", "1 <= u < v <= n"]),
        ("n\nrepeat n: k a[k]", &["1 <= n, k <= 100", "1 <= a <= n"]),
        ("h w\ng = grid(h, w, \".#\")", &["1 <= h, w <= 300"]),
        ("s = string(1..90000, \"a-z\")", &[]),
        ("n\np = permutation(n)", &["1 <= n <= 5000"]),
        ("n\nw[n]\ne = tree(n, weight c)", &["1 <= n <= 3000", "1 <= c, w <= 9"]),
        ("n m\ne = graph(n, m, connected)", &["1 <= n <= 1000", "m <= 3000"]),
        ("n m\ne = graph(n, m, directed, acyclic)", &["1 <= n <= 1e9", "m <= 3000"]),
    ];
    for (input, constraints) in formats {
        let format = format(input, constraints);
        let start = shape(&format, "random");
        let tenth = bulk(&start) / 10;
        let shrunk = shrink(&format, start, 40, &mut |cases| {
            assert!(format.allows(cases) && bulk(cases) < tenth, "{input}");
            if bulk(cases) >= 200 { Reply::Fails } else { Reply::Passes }
        });
        assert!(bulk(&shrunk.cases) < 400, "{input}: {}", show(&format, &shrunk.cases));
        let parts = &shrunk.passes[0];
        assert!(parts.name == "try small parts" && parts.steps == 1 && parts.tries < 30, "{input}");
    }
}

#[test]
fn one_bad_element_is_found_where_only_an_eighth_of_the_input_can_be_judged() {
    let format = format("n\na[n]", &["1 <= n <= 2e5", "0 <= a <= 9"]);
    let mut numbers = vec![1; 140_000];
    numbers[41_234] = 7;
    let start = vec![Case { values: vec![Value::Int(140_000), Value::List(numbers)] }];
    let shrunk = shrink(&format, start, 120, &mut |cases| match list(&cases[0]) {
        list if list.len() <= 17_500 && list.contains(&7) => Reply::Fails,
        _ => Reply::Passes,
    });
    assert_eq!(show(&format, &shrunk.cases), "1 / 7");
}
