//! The work that the current case has cost. A worker runs one case at a time, and the interpreter,
//! the built-in functions and the watchdog all need the count, so it is global.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::fault::Fault;
use crate::game::{Budget, OverBudget};
use crate::text::units::grouped;

static WORK: AtomicU64 = AtomicU64::new(0);
static WAIVED_STEPS: AtomicU64 = AtomicU64::new(0);
static MOST_WORK: AtomicU64 = AtomicU64::new(0);
static MOST_HEAP: AtomicU64 = AtomicU64::new(0);

/// Starts on a new case.
pub fn reset(budget: Budget) {
    WORK.store(0, Relaxed);
    WAIVED_STEPS.store(0, Relaxed);
    MOST_WORK.store(budget.moves, Relaxed);
    MOST_HEAP.store(budget.memory / 2, Relaxed);
}

/// The work so far, which is never more than the budget.
pub fn work() -> u64 {
    WORK.load(Relaxed).min(most_work())
}

pub fn most_work() -> u64 {
    MOST_WORK.load(Relaxed)
}

pub fn is_spent() -> bool {
    WORK.load(Relaxed) > most_work()
}

#[inline]
pub fn charge(units: u64) -> Result<(), Fault> {
    // Only one thread writes, so this needs no locked instruction.
    let work = WORK.load(Relaxed).saturating_add(units);
    WORK.store(work, Relaxed);
    if work > most_work() { Err(spent()) } else { Ok(()) }
}

/// Does `work` on a budget of its own, and takes what it costs from `left`.
pub fn aside<T>(left: &mut u64, work: impl FnOnce() -> T) -> T {
    let (own, most) = (WORK.swap(0, Relaxed), MOST_WORK.swap(*left, Relaxed));
    let result = work();
    *left = left.saturating_sub(WORK.swap(own, Relaxed));
    MOST_WORK.store(most, Relaxed);
    result
}

pub fn grant(units: u64) {
    MOST_WORK.store(most_work().saturating_add(units), Relaxed);
}

/// Makes one step free: the interpreter counted a call that the rules did not write.
#[inline]
pub fn waive_step() {
    WAIVED_STEPS.store(WAIVED_STEPS.load(Relaxed) + 1, Relaxed);
}

/// Charges for the interpreter's steps, less those that are waived.
#[inline]
pub fn charge_steps(steps: u64) -> Result<(), Fault> {
    let waived = WAIVED_STEPS.load(Relaxed);
    WAIVED_STEPS.store(waived.saturating_sub(steps), Relaxed);
    charge(steps.saturating_sub(waived))
}

#[cold]
fn spent() -> Fault {
    Fault::over(format!("more than {} moves and steps of the rules", grouped(most_work())))
}

/// Checks the bytes that an interpreter's heap holds.
#[inline]
pub fn check_heap(bytes: u64) -> Result<(), Fault> {
    match MOST_HEAP.load(Relaxed) {
        most if bytes > most => Err(OverBudget::Memory(most).into()),
        _ => Ok(()),
    }
}
