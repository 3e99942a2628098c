//! Limits that hold whatever the rules do: on memory, on CPU time, and on outliving the parent.

use std::io::Write;
use std::os::unix::net::UnixStream;
use std::os::unix::process::parent_id;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;

use super::meter;
use crate::problem::rules::wire::{self, OUT_OF_TIME};

/// Enough for the deepest calls and positions allowed, in an unoptimised build.
pub const STACK: usize = 256 << 20;
/// Address space for the executable, the allocator's reserves and the batch of cases.
const OVERHEAD: u64 = 384 << 20;
const WATCH_EVERY: Duration = Duration::from_millis(25);
const SEND_AT: usize = 32 << 10;

/// The search and the interpreter each check their own memory, but `s += s` outruns the checks.
pub fn limit_memory(budget: u64) {
    lower(Resource::As, address_space(budget));
    lower(Resource::Core, 0);
}

/// The bytes that a worker may map under a memory budget.
pub const fn address_space(budget: u64) -> u64 {
    budget.saturating_add(budget / 2).saturating_add(STACK as u64 + OVERHEAD)
}

fn lower(resource: Resource, most: u64) {
    let maximum = getrlimit(resource).maximum;
    // Any soft limit up to the hard one is allowed, so this cannot fail where the limit exists.
    let _ =
        setrlimit(resource, Rlimit { current: Some(most.min(maximum.unwrap_or(most))), maximum });
}

/// Replies on their way to the parent.
pub struct Outbox(Mutex<Pending>);

struct Pending {
    socket: UnixStream,
    bytes: Vec<u8>,
    /// It tells one case from the next.
    count: u64,
    /// Whether the rules are running, and so whether CPU time is theirs.
    running: bool,
}

impl Pending {
    fn flush(&mut self) {
        if self.socket.write_all(&self.bytes).is_err() {
            process::exit(0);
        }
        self.bytes.clear();
    }
}

impl Outbox {
    pub fn new(socket: UnixStream) -> Self {
        Outbox(Mutex::new(Pending { socket, bytes: Vec::new(), count: 0, running: false }))
    }

    fn lock(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the clock on the next reply.
    pub fn expect(&self) {
        let mut pending = self.lock();
        pending.count += 1;
        pending.running = true;
    }

    pub fn post(&self, reply: &impl Serialize, at_once: bool) {
        let mut pending = self.lock();
        wire::write(reply, &mut pending.bytes);
        pending.running = false;
        if at_once || pending.bytes.len() >= SEND_AT {
            pending.flush();
        }
    }

    /// Ends the process once the parent has gone, or a case has used up its CPU time.
    pub fn watch(&self, parent: u32) -> ! {
        let (mut count, mut since) = (0, cpu_time());
        // Linux's parent-death signal would fire when the thread that started us ends.
        while parent_id() == parent {
            thread::sleep(WATCH_EVERY);
            let (mut pending, now) = (self.lock(), cpu_time());
            if !pending.running || pending.count != count {
                (count, since) = (pending.count, now);
            } else if now.saturating_sub(since) > allowance() {
                pending.flush();
                process::exit(OUT_OF_TIME);
            }
        }
        process::exit(0)
    }
}

/// Counted work stops nearly everything. This is for what it cannot see, such as
/// `max(range(2000000000))`, and is several times what honest rules need.
fn allowance() -> Duration {
    let nanoseconds = meter::most_work().saturating_mul(200);
    Duration::from_millis(500)
        + Duration::from_nanos(nanoseconds)
        + Duration::from_micros(meter::work()) * 2
}

fn cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default()
}
