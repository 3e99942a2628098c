//! When generation, enumeration, repair and shrinking give up.
//!
//! A loop that is cut short leaves a partial result. Lateness is remembered, so whoever would hand
//! that result on asks [`was_late`] first.

use std::cell::{Cell, RefCell};
use std::time::Instant;

/// Steps of a loop between two looks at the clock. A step takes from a nanosecond to a few
/// microseconds, and a look about 30 ns.
const STEPS_PER_LOOK: u64 = 1024;
/// The most elements that are sorted without a look at the clock: a few milliseconds' worth.
const SORTED_AT_ONCE: usize = 1 << 16;

#[derive(Clone, Copy)]
struct Deadline {
    at: Option<Instant>,
    stop: fn() -> bool,
    /// A count of this thread's steps.
    last_step: u64,
}

thread_local! {
    /// One for each enclosing call of [`with_deadline`].
    static DEADLINES: RefCell<Vec<Deadline>> = const { RefCell::new(Vec::new()) };
    static WAS_LATE: Cell<bool> = const { Cell::new(false) };
    static STEPS: Cell<u64> = const { Cell::new(0) };
    static NEXT_LOOK: Cell<u64> = const { Cell::new(0) };
}

/// Puts the enclosing deadlines back, after a panic too.
struct Enclosing {
    deadlines: Vec<Deadline>,
    was_late: bool,
}

impl Enclosing {
    fn replace_with(deadlines: Vec<Deadline>) -> Enclosing {
        Enclosing { deadlines: DEADLINES.replace(deadlines), was_late: WAS_LATE.replace(false) }
    }
}

impl Drop for Enclosing {
    fn drop(&mut self) {
        DEADLINES.set(std::mem::take(&mut self.deadlines));
        WAS_LATE.set(self.was_late);
    }
}

/// Runs `work`. Once the deadline has passed or `stop` says so, this thread's generation,
/// enumeration and repair give nothing, and shrinking gives the best so far. `read` and `allows`
/// always finish. The deadlines of enclosing calls still hold.
pub fn with_deadline<T>(
    deadline: Option<Instant>,
    stop: fn() -> bool,
    work: impl FnOnce() -> T,
) -> T {
    within(Deadline { at: deadline, stop, last_step: u64::MAX }, work)
}

/// The same after about so many steps of loops, which no machine's speed changes.
pub(super) fn within_steps<T>(steps: u64, work: impl FnOnce() -> T) -> T {
    within(Deadline { at: None, stop: || false, last_step: STEPS.get() + steps }, work)
}

fn within<T>(deadline: Deadline, work: impl FnOnce() -> T) -> T {
    let mut deadlines = DEADLINES.with_borrow(Vec::clone);
    deadlines.push(deadline);
    let _enclosing = Enclosing::replace_with(deadlines);
    work()
}

/// For work whose answer must not depend on the time.
pub(super) fn without_deadline<T>(work: impl FnOnce() -> T) -> T {
    let _enclosing = Enclosing::replace_with(Vec::new());
    work()
}

/// Looks at the clock. Once true, it stays true.
pub fn is_late() -> bool {
    let has_passed = |deadline: &Deadline| {
        (deadline.stop)()
            || STEPS.get() >= deadline.last_step
            || deadline.at.is_some_and(|at| Instant::now() >= at)
    };
    if !was_late() && DEADLINES.with_borrow(|deadlines| deadlines.iter().any(has_passed)) {
        WAS_LATE.set(true);
    }
    was_late()
}

/// Whether anything may have been cut short.
#[inline]
pub(super) fn was_late() -> bool {
    WAS_LATE.get()
}

/// For each step of a long loop: `None` when late. It seldom looks at the clock.
#[inline]
pub(super) fn in_time() -> Option<()> {
    let steps = STEPS.get() + 1;
    STEPS.set(steps);
    let late = if steps >= NEXT_LOOK.get() {
        NEXT_LOOK.set(steps + STEPS_PER_LOOK);
        is_late()
    } else {
        was_late()
    };
    (!late).then_some(())
}

/// How many steps this thread has counted.
pub(super) fn steps() -> u64 {
    STEPS.get()
}

/// Counts a step of a loop that is short enough to finish, however late it is.
#[inline]
pub(super) fn count_step() {
    STEPS.set(STEPS.get() + 1);
}

/// The items, which end early when late.
pub(super) fn until_late<I: IntoIterator>(items: I) -> impl Iterator<Item = I::Item> {
    items.into_iter().take_while(|_| in_time().is_some())
}

/// An unstable sort that gives up when late.
pub(super) fn sort_in_time<T: Ord>(items: &mut [T]) -> Option<()> {
    if items.len() <= SORTED_AT_ONCE {
        items.sort_unstable();
        return Some(());
    }
    if is_late() {
        return None;
    }
    let (lower, _, upper) = items.select_nth_unstable(items.len() / 2);
    sort_in_time(lower)?;
    sort_in_time(upper)
}
