//! A fast function against a brute force.

use std::fmt::Debug;

use super::engine::{Contest, Engine, Reader, caught};
use super::{CheckError, Checked, Test};
use crate::search::fingerprint;

/// Holds a fast function to a brute force, for a problem that is no game, and shrinks what it finds.
///
/// ```
/// use counterplay::{BruteCheck, CheckError, Test};
///
/// let brute = |test: &Test| (1..=test.int("n")).filter(|x| x % 2 == 1).count() as i64;
/// let wrong = |test: &Test| test.int("n") / 2;
/// let mut check = BruteCheck::new("n", &["0 <= n <= 10^18"], brute, wrong)?
///     .with_reach(|test| test.int("n") <= 10_000);
/// assert!(matches!(check.run(1, 1000), Err(CheckError::Differs { input, .. }) if input == "1\n"));
/// # Ok::<(), CheckError>(())
/// ```
pub struct BruteCheck<T>(Engine<Functions<T>>);

struct Functions<T> {
    brute: Reader<T>,
    fast: Reader<T>,
    is_in_reach: Reader<bool>,
    accepts: Accepts<T>,
}

type Accepts<T> = Box<dyn Fn(&Test, &T, &T) -> bool>;

impl<T: PartialEq + Debug> BruteCheck<T> {
    /// `input` and `constraints` are written as in a problem file. `fast` is the function on trial.
    pub fn new(
        input: &str,
        constraints: &[&str],
        brute: impl Fn(&Test) -> T + 'static,
        fast: impl Fn(&Test) -> T + 'static,
    ) -> Result<Self, CheckError> {
        let functions = Functions {
            brute: Box::new(brute),
            fast: Box::new(fast),
            is_in_reach: Box::new(|_| true),
            accepts: Box::new(|_, expected, actual| expected == actual),
        };
        Engine::new(input, constraints, functions).map(BruteCheck)
    }

    /// Says which tests the brute force can afford; nothing can stop it once it is called. The others
    /// can show only a panic, and count as skipped. The default is every test.
    pub fn with_reach(mut self, is_in_reach: impl Fn(&Test) -> bool + 'static) -> Self {
        self.0.contest.is_in_reach = Box::new(is_in_reach);
        self
    }

    /// Judges in place of `==`, for a tolerance or for many right answers. It is given the test, the
    /// brute force's answer, and then the fast function's.
    pub fn with_checker(mut self, accepts: impl Fn(&Test, &T, &T) -> bool + 'static) -> Self {
        self.0.contest.accepts = Box::new(accepts);
        self
    }

    /// As [`CrossCheck::run`](super::CrossCheck::run).
    pub fn run(&mut self, seed: u64, cases: u64) -> Result<Checked, CheckError> {
        self.0.run(seed, cases)
    }

    /// As [`CrossCheck::run_bytes`](super::CrossCheck::run_bytes).
    pub fn run_bytes(&mut self, bytes: &[u8]) -> Result<Checked, CheckError> {
        self.0.run_bytes(bytes)
    }
}

impl<T: Debug> Contest for Functions<T> {
    fn compare(
        &mut self,
        test: &Test,
        input: &dyn Fn() -> String,
    ) -> Result<Option<u64>, CheckError> {
        let brute = || {
            caught(&self.brute, test).ok_or_else(|| CheckError::BrutePanicked { input: input() })
        };
        // First, since an input that it panics on may be no valid one.
        let expected = (self.is_in_reach)(test).then(brute).transpose()?;
        let actual =
            caught(&self.fast, test).ok_or_else(|| CheckError::Panicked { input: input() })?;
        let Some(expected) = expected else { return Ok(None) };
        let is_right = (self.accepts)(test, &expected, &actual);
        let expected = format!("{expected:?}");
        match is_right {
            true => Ok(Some(fingerprint(&expected))),
            false => {
                Err(CheckError::Differs { input: input(), expected, actual: format!("{actual:?}") })
            }
        }
    }
}
