//! What a run may use.

use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// CPU time of the program and all that it starts.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on stdout, and as many on stderr.
    pub output: u64,
}

impl Limits {
    pub const fn new(time: Duration, memory: u64) -> Limits {
        Limits { time, memory, output: 64 << 20 }
    }
}
