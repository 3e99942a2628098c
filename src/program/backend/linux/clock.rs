//! Another process's CPU clock.
#![allow(unsafe_code)]

use std::mem;
use std::time::Duration;

/// That of all its threads, unless it is gone.
pub fn cpu_time(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    // SAFETY: `timespec` is plain integers, and both pointers are to locals of the right types.
    unsafe {
        let mut time: libc::timespec = mem::zeroed();
        let found = libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        found.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}
