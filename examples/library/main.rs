//! One cross-check, run by itself, in a test and in proptest.
//! `fuzz/fuzz_targets/library.rs` runs the same one under a fuzzer.

mod nim;

fn main() -> Result<(), counterplay::CheckError> {
    println!("{:?}", nim::check()?.run(1, 1000)?);
    Ok(())
}

#[test]
fn the_xor_is_the_grundy_value() {
    assert_eq!(nim::check().unwrap().run(1, 1000).unwrap().compared, 1000);
}

#[test]
fn a_brute_force_judges_within_its_reach() {
    use counterplay::{BruteCheck, CheckError, Test};

    let check = |fast: fn(&[i64]) -> i64| {
        let brute = |test: &Test| test.list("a").iter().fold(i64::MIN, |most, &a| most.max(a));
        let fast = move |test: &Test| fast(test.list("a"));
        let check = BruteCheck::new("n\na[n]", &["1 <= n <= 50", "|a| <= 10^9"], brute, fast);
        check.unwrap().with_reach(|test| test.int("n") <= 5)
    };
    assert_eq!(check(|a| *a.iter().max().unwrap()).run(1, 500).unwrap().compared, 500);
    let from_zero = |a: &[i64]| a.iter().fold(0, |most, &a| most.max(a));
    let error = check(from_zero).run(1, 500).unwrap_err();
    assert_eq!(error.to_string(), "expected -1, got 0, on this input:\n1\n-1\n");
    let at_least = |_: &Test, expected: &i64, actual: &i64| actual >= expected;
    assert!(check(from_zero).with_checker(at_least).run(1, 500).is_ok());
    assert!(matches!(check(|a| a[1]).run(1, 500), Err(CheckError::Panicked { .. })));
    let unreached = check(from_zero).with_reach(|_| false).run(1, 50);
    assert_eq!(unreached, Err(CheckError::NothingCompared));
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_xor_is_the_grundy_value_of_any_input(bytes: Vec<u8>) {
        nim::check()?.run_bytes(&bytes)?;
    }
}
