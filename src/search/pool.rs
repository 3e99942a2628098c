//! Work on many threads, with the results taken one at a time.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crate::judge::{Error, lock};
use crate::program::interrupt;

#[derive(Debug, PartialEq, Eq)]
pub enum Step<J> {
    Job(J),
    /// The next job depends on a result that is still out.
    Wait,
    Done,
}

/// In which order results are taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// That of the jobs, so that the number of threads changes nothing.
    AsGiven,
    AsFinished,
}

/// Gives out jobs and takes their results. One thread at a time calls it.
pub trait Dispatcher: Send {
    type Job;
    type Result: Send;

    fn next(&mut self) -> Step<Self::Job>;

    /// After a `Break`, no job starts and no further result is taken.
    fn take(&mut self, result: Self::Result) -> ControlFlow<()>;
}

struct Shared<'d, D: Dispatcher> {
    dispatcher: &'d mut D,
    given: u64,
    taken: u64,
    /// Results that wait for an earlier one.
    early: BTreeMap<u64, D::Result>,
    idle_threads: usize,
    gives_jobs: bool,
    takes_results: bool,
}

/// Runs a thread for each worker until the dispatcher is done, and the jobs that are out have ended.
pub fn run_pool<W: Send, D: Dispatcher>(
    workers: &mut [W],
    order: Order,
    dispatcher: &mut D,
    work: impl Fn(&mut W, D::Job) -> D::Result + Sync,
) {
    let shared = Mutex::new(Shared {
        dispatcher,
        given: 0,
        taken: 0,
        early: BTreeMap::new(),
        idle_threads: 0,
        gives_jobs: true,
        takes_results: true,
    });
    let news = Condvar::new();
    let serve = |worker: &mut W| {
        // A thread that ends, even by a panic, must not leave the others waiting.
        let _farewell = OnDrop(|| {
            lock(&shared).gives_jobs = false;
            news.notify_all();
        });
        let mut state = lock(&shared);
        while state.gives_jobs {
            match state.dispatcher.next() {
                Step::Job(job) => {
                    let index = state.given;
                    state.given += 1;
                    drop(state);
                    let result = work(worker, job);
                    state = lock(&shared);
                    state.add(order, index, result);
                    if state.idle_threads > 0 {
                        news.notify_all();
                    }
                }
                Step::Wait => {
                    state.idle_threads += 1;
                    state = news.wait(state).unwrap_or_else(PoisonError::into_inner);
                    state.idle_threads -= 1;
                }
                Step::Done => state.gives_jobs = false,
            }
        }
    };
    let Some((first, others)) = workers.split_first_mut() else { return };
    thread::scope(|scope| {
        // If the system has no more threads to give, those that did start do the work.
        for worker in others {
            drop(thread::Builder::new().spawn_scoped(scope, || serve(worker)));
        }
        serve(first);
    });
}

impl<D: Dispatcher> Shared<'_, D> {
    fn add(&mut self, order: Order, index: u64, result: D::Result) {
        self.early.insert(if order == Order::AsGiven { index } else { self.taken }, result);
        while self.takes_results
            && let Some(result) = self.early.remove(&self.taken)
        {
            self.taken += 1;
            if self.dispatcher.take(result).is_break() {
                self.gives_jobs = false;
                self.takes_results = false;
            }
        }
    }
}

/// Runs a list of jobs that is known beforehand, until a signal, and takes the results in order.
pub fn run_all<W: Send, J, R: Send>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    run_pool(workers, Order::AsGiven, &mut List { jobs, take: &mut take }, work);
}

/// As [`run_all`], and gives the results up to the first error. `progress` hears their number.
pub fn try_all<W: Send, J, R: Send, E: Send + From<Error>>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) -> Result<R, E> + Sync,
    progress: impl Fn(usize) + Sync,
) -> Result<Vec<R>, E> {
    let mut results = Vec::new();
    run_all(workers, jobs, work, |result| {
        let flow = if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        results.push(result);
        progress(results.len());
        flow
    });
    results.extend(interrupt::requested().map(|_| Err(Error::Interrupted.into())));
    results.into_iter().collect()
}

struct List<'t, I, R> {
    jobs: I,
    take: &'t mut (dyn FnMut(R) -> ControlFlow<()> + Send),
}

impl<I: Iterator + Send, R: Send> Dispatcher for List<'_, I, R> {
    type Job = I::Item;
    type Result = R;

    fn next(&mut self) -> Step<I::Item> {
        match interrupt::requested() {
            Some(_) => Step::Done,
            None => self.jobs.next().map_or(Step::Done, Step::Job),
        }
    }

    fn take(&mut self, result: R) -> ControlFlow<()> {
        (self.take)(result)
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_up_to_the_first_break() {
        let mut taken = Vec::new();
        let work = |_: &mut (), job: u64| {
            (0..job % 7).for_each(|_| thread::yield_now());
            job
        };
        run_all(&mut [(); 4], 0.., work, |job| {
            taken.push(job);
            if job == 99 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(taken, (0..100).collect::<Vec<_>>());
    }
}
