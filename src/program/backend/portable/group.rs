//! What the processes of one group use.

use std::io;
use std::time::{Duration, Instant};

use super::ps::{self, INTERVAL};
use crate::program::backend::Idleness;
use crate::program::backend::meter::Sample;
use crate::program::backend::platform::Processes;

/// The leader's id, and when it started.
#[derive(Debug, Default)]
pub struct Group(Option<(i32, Instant)>);

impl Processes for Group {
    fn follow(&mut self, leader: i32) {
        self.0 = Some((leader, Instant::now()));
    }

    fn sample(&mut self) -> io::Result<Sample> {
        // A listing may be older than a young program, and the final account covers a quick one.
        let Some((leader, _)) = self.0.filter(|(_, started)| started.elapsed() >= INTERVAL) else {
            return Ok(Sample { cpu: Duration::ZERO, memory: 0, busy: true });
        };
        let rows = ps::rows_of(leader)?;
        Ok(Sample {
            cpu: rows.iter().map(|row| row.cpu).sum(),
            // A sum would count the pages that forks share several times over.
            memory: rows.iter().map(|row| row.resident).max().unwrap_or(0),
            busy: rows.is_empty() || rows.iter().any(|row| row.is_busy),
        })
    }

    /// Nothing says what a process waits for.
    fn idleness(&mut self) -> io::Result<Idleness> {
        Ok(if self.sample()?.busy { Idleness::Busy } else { Idleness::Polling })
    }
}
