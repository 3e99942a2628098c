use std::cell::Cell;
use std::time::Instant;

use counterplay::internal::format::{Case, Format, Reply, Seeded, shrink, with_deadline};

use crate::{format, read};

thread_local! {
    static LOOKS_LEFT: Cell<u64> = const { Cell::new(0) };
}

/// Runs `work`, which is told to stop once it has asked `looks` times.
fn stopping_after<T>(looks: u64, work: impl FnOnce() -> T) -> T {
    LOOKS_LEFT.set(looks);
    with_deadline(None, || LOOKS_LEFT.replace(LOOKS_LEFT.get().saturating_sub(1)) == 0, work)
}

fn largest(format: &Format) -> Option<Case> {
    format.build(&format.shapes()[0], 1, &mut Seeded::new(1, 0, 0))?.pop()
}

#[test]
fn generation_that_is_stopped_at_any_point_gives_nothing_or_the_same_test() {
    let formats: [(&str, &[&str]); 6] = [
        ("n\ns = string(n, 'ab')", &["1 <= n <= 9000"]),
        ("n\np = permutation(n)", &["1 <= n <= 3000"]),
        ("n\nrepeat n: l r", &["1 <= n <= 3000", "1 <= l < r <= 2n", "distinct(l)", "distinct(r)"]),
        ("n\na[n]", &["1 <= n <= 3000", "1 <= a", "sum(a) <= 10^5", "sorted(a)"]),
        ("n\ne = tree(n, weight c)", &["1 <= n <= 3000", "1 <= c <= 9"]),
        ("n m\ne = graph(n, m, directed, acyclic)", &["1 <= n <= 1e9", "m <= 2000"]),
    ];
    for (input, constraints) in formats {
        let format = format(input, constraints);
        let whole = largest(&format).unwrap();
        let (looks, first) = (0..)
            .find_map(|looks| Some((looks, stopping_after(looks, || largest(&format))?)))
            .unwrap();
        assert!(looks > 5, "{input} looks at the clock only {looks} times");
        assert!(first == whole, "{input}");
    }
}

#[test]
fn reading_and_checking_finish_however_late_it_is() {
    let constraints = ["1 <= n <= 5000", "1 <= a <= 5000", "distinct(a)"];
    let text = |last: u32| {
        let numbers: Vec<String> = (1..5000).chain([last]).map(|a| a.to_string()).collect();
        format!("5000\n{}", numbers.join(" "))
    };
    stopping_after(0, || {
        let format = format("n\na[n]", &constraints);
        assert_eq!(largest(&format), None);
        assert!(format.allows(&read(&format, &text(5000))));
        assert!(format.read(text(1).as_bytes()).is_err());
        assert!(format.read(text(5001).as_bytes()).is_err());
        assert_eq!(format.read_in_time(text(5000).as_bytes()), None);
    });
}

#[test]
fn a_stopped_enumeration_is_not_complete_and_goes_on_where_it_was() {
    let format = format("n\na[n]", &["1 <= n <= 3", "1 <= a <= 3"]);
    let mut all = format.enumerate();
    let mut cases: Vec<Case> = stopping_after(20, || all.by_ref().collect());
    assert!(!cases.is_empty() && cases.len() < 39 && !all.is_complete());
    cases.extend(all.by_ref());
    assert_eq!(cases, format.enumerate().collect::<Vec<_>>());
    assert!(all.is_complete());
}

#[test]
fn an_outer_deadline_holds_within_an_inner_one_and_neither_outlasts_its_work() {
    let format = format("n", &["1 <= n <= 9"]);
    let past = Some(Instant::now());
    assert!(
        with_deadline(past, || false, || with_deadline(None, || false, || largest(&format)))
            .is_none()
    );
    with_deadline(
        None,
        || false,
        || {
            assert!(with_deadline(past, || false, || largest(&format)).is_none());
            assert!(largest(&format).is_some());
        },
    );
}

#[test]
fn a_stopped_shrink_gives_the_last_input_that_failed() {
    let format = format("n\ne = tree(n, weight c)", &["1 <= n <= 2000", "1 <= c <= 99"]);
    let start = vec![largest(&format).unwrap()];
    for looks in (0..400).step_by(13) {
        let (mut last, mut tries) = (start.clone(), 0);
        let mut judge = |cases: &[Case]| {
            assert!(format.allows(cases));
            tries += 1;
            if cases[0].values[0].int() < 700 {
                return Reply::Passes;
            }
            last = cases.to_vec();
            Reply::Fails
        };
        let shrunk = stopping_after(looks, || shrink(&format, start.clone(), 40, &mut judge));
        assert!(shrunk.cases == last && tries <= looks);
        assert_eq!(shrunk.passes.iter().map(|pass| pass.tries).sum::<u64>(), tries);
    }
}
