//! Work on many threads, with results taken in the order in which the work was given out.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::judge::lock::lock;
use crate::judge::{Error, Judge, Setup};
use crate::program::interrupt;

/// Results wait here until all earlier ones are in.
struct Results<R, F> {
    waiting: BTreeMap<u64, Result<ControlFlow<R, R>, Error>>,
    next: u64,
    take: F,
    end: Option<Result<(), Error>>,
}

/// Runs `work` on all that `source` gives, and hands each result to `take`, up to the first that
/// is a `Break` or an error. What is taken does not depend on `jobs`.
pub(crate) fn drive<'a, U, R: Send>(
    setup: &'a Setup<'a>,
    jobs: usize,
    source: impl FnMut() -> Result<Option<U>, Error> + Send,
    work: impl Fn(&mut Judge<'a>, U) -> Result<ControlFlow<R, R>, Error> + Sync,
    take: impl FnMut(R) + Send,
) -> Result<(), Error> {
    let source = Mutex::new((source, 0));
    let results = Mutex::new(Results { waiting: BTreeMap::new(), next: 0, take, end: None });
    let stopping = AtomicBool::new(false);
    let worker = || {
        let mut judge = Judge::new(setup);
        loop {
            let (unit, index) = {
                let (source, given) = &mut *lock(&source);
                if stopping.load(Ordering::Relaxed) {
                    return;
                }
                let unit = if interrupt::requested().is_some() {
                    Some(Err(Error::Interrupted))
                } else {
                    source().transpose()
                };
                stopping.fetch_or(!matches!(unit, Some(Ok(_))), Ordering::Relaxed);
                let Some(unit) = unit else { return };
                *given += 1;
                (unit, *given - 1)
            };
            let result = unit.and_then(|unit| work(&mut judge, unit));
            stopping.fetch_or(!matches!(result, Ok(ControlFlow::Continue(_))), Ordering::Relaxed);
            lock(&results).add(index, result);
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, those that did start do the work.
        for _ in 1..jobs {
            drop(thread::Builder::new().spawn_scoped(scope, worker));
        }
        worker();
    });
    lock(&results).end.take().unwrap_or(Ok(()))
}

impl<R, F: FnMut(R)> Results<R, F> {
    fn add(&mut self, index: u64, result: Result<ControlFlow<R, R>, Error>) {
        self.waiting.insert(index, result);
        while let Some(result) = self.waiting.remove(&self.next).filter(|_| self.end.is_none()) {
            self.next += 1;
            match result {
                Ok(ControlFlow::Continue(result)) => (self.take)(result),
                Ok(ControlFlow::Break(result)) => {
                    (self.take)(result);
                    self.end = Some(Ok(()));
                }
                // An interrupted input must not hide a finding that another thread has made.
                Err(Error::Interrupted) => {}
                Err(error) => self.end = Some(Err(error)),
            }
        }
    }
}
