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
