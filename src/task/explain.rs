//! Explains the tests of an input.

use crate::game::Budget;
use crate::judge::{Error, InputFile, Jury, Setup};
use crate::problem::{Explanation, OracleError};
use crate::text::units::counted;

/// How many tests of a file are explained, unless one is picked.
const TESTS_SHOWN: usize = 10;

pub struct Explained {
    /// At least one, each with its number from 1.
    pub shown: Vec<(usize, Explanation)>,
    /// How many tests the file has.
    pub tests: usize,
}

pub fn explain(setup: &Setup, file: &InputFile, only: Option<usize>) -> Result<Explained, Error> {
    let mut jury = Jury::new(setup);
    let cases = jury.admit(file)?.cases;
    let tests = cases.len();
    let numbers = only.map_or(1..=tests.clamp(1, TESTS_SHOWN), |only| only..=only);
    let mut shown = Vec::new();
    for number in numbers {
        let Some((case, oracle)) = cases.get(number.wrapping_sub(1)).zip(jury.oracle()) else {
            let tests = counted(tests as u64, "test");
            return Err(Error::Usage(format!("there is no test {number}: the input has {tests}")));
        };
        match oracle.explain(case, Budget::default()) {
            Ok(explanation) => shown.push((number, explanation)),
            Err(OracleError::OverBudget(why)) => {
                return Err(Error::CannotJudge(format!(
                    "test {number} is too large to explain: {why}; `shrink` makes a failing input smaller"
                )));
            }
            Err(error) => return Err(jury.oracle_error(error, std::slice::from_ref(case))),
        }
    }
    Ok(Explained { shown, tests })
}
