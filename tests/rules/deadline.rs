//! An oracle gives up at its deadline, and works again once that is lifted.

use std::time::{Duration, Instant};

use super::*;

/// Every question about n = 0 takes far longer than the deadline, and ends over budget.
const ENDLESS_AT_ZERO: &str = "
def stall(n):
    return n or max(range(pow(10, 18)))
def valid(case):
    return stall(case.n) > 0
def start(case):
    return stall(case.n)
def moves(pile):
    return [pile - 1] if pile else []
";

fn soon() -> Option<Instant> {
    Some(Instant::now() + Duration::from_millis(30))
}

#[test]
fn every_question_ends_at_the_deadline_and_is_answered_once_it_is_lifted() {
    let mut oracle = load(ENDLESS_AT_ZERO).oracle();
    let (endless, budget) = (cases([1, 0, 2]), Budget::default());
    oracle.set_deadline(soon());
    assert_eq!(oracle.evaluate(&endless, Measure::Answer, budget), Err(OracleError::OutOfTime));
    oracle.set_deadline(soon());
    assert_eq!(oracle.valid(&endless), Err(OracleError::OutOfTime));
    oracle.set_deadline(soon());
    assert_eq!(oracle.explain(&endless[1], budget).err(), Some(OracleError::OutOfTime));
    assert_eq!(oracle.valid(&cases([1])), Err(OracleError::OutOfTime));

    oracle.set_deadline(None);
    let attempts = oracle.evaluate(&cases([1, 2]), Measure::Answer, budget).unwrap();
    let answers: Vec<_> = attempts.into_iter().map(|attempt| attempt.value.unwrap()).collect();
    assert_eq!(answers, ["Alice", "Bob"]);
}

#[test]
fn a_deadline_that_passes_while_a_worker_starts_or_reads_is_no_fault_of_the_rules() {
    let rules = load(&format!("_slow = max(range(3000000)){ENDLESS_AT_ZERO}"));
    // The first oracle gets the worker that is running already, and the second starts its own.
    for batch in [cases((0..1_000_000).map(|_| 0)), cases([0])] {
        let mut oracle = rules.oracle();
        oracle.set_deadline(soon());
        assert_eq!(oracle.valid(&batch), Err(OracleError::OutOfTime));
    }
}
