//! One thing that many threads use in a fixed order.
//!
//! What the rules can afford depends on what they have been asked before. Sharing one
//! in the order of the trials saves work, and makes a run the same for any number of jobs.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::judge::lock;

pub struct Turnstile<T> {
    shared: Mutex<T>,
    queue: Mutex<Queue>,
    moved: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The first number that has not left.
    front: u64,
    /// Later ones that have.
    left: BTreeSet<u64>,
}

/// Dropping it, used or not, lets the next number through.
pub struct QueuePlace<'t, T> {
    turnstile: &'t Turnstile<T>,
    number: u64,
}

impl<T> Turnstile<T> {
    pub fn new(shared: T) -> Self {
        Turnstile { shared: Mutex::new(shared), queue: Mutex::default(), moved: Condvar::new() }
    }

    /// Every number from 0 on has to be taken once.
    pub fn place(&self, number: u64) -> QueuePlace<'_, T> {
        QueuePlace { turnstile: self, number }
    }

    pub fn into_inner(self) -> T {
        self.shared.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> QueuePlace<'_, T> {
    pub fn in_turn<R>(self, work: impl FnOnce(&mut T) -> R) -> R {
        let Turnstile { shared, queue, moved } = self.turnstile;
        drop(moved.wait_while(lock(queue), |queue| queue.front < self.number));
        work(&mut lock(shared))
    }
}

impl<T> Drop for QueuePlace<'_, T> {
    fn drop(&mut self) {
        let queue = &mut *lock(&self.turnstile.queue);
        queue.left.insert(self.number);
        while queue.left.remove(&queue.front) {
            queue.front += 1;
        }
        self.turnstile.moved.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_pass_in_the_order_of_their_numbers_and_an_unused_place_holds_nobody_up() {
        let turnstile = Turnstile::new(Vec::new());
        std::thread::scope(|scope| {
            for number in (0..6).rev() {
                let place = turnstile.place(number);
                if number != 2 {
                    scope.spawn(move || place.in_turn(|passed| passed.push(number)));
                }
            }
        });
        assert_eq!(turnstile.into_inner(), [0, 1, 3, 4, 5]);
    }
}
