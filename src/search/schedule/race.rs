//! Whether an oracle that is a program is about as fast as the subject. If so it is no brute force,
//! and may take a time limit on a large input, since the subject will take as long anyway.

use std::time::Duration;

use crate::search::Observation;

/// Shorter runs differ by noise.
const TELLING_TIME: Duration = Duration::from_millis(15);
/// An oracle that takes up to this many times as long as the subject keeps up with it.
const SLACK: u32 = 3;

#[derive(Default)]
pub(super) struct Race {
    kept_up: u32,
    fell_behind: u32,
}

impl Race {
    /// `start` is what the subject takes on any input.
    pub fn hear(&mut self, observation: &Observation, start: Duration) {
        let oracle = observation.reference.or(observation.trusted).filter(|it| it.start.is_some());
        let Some((oracle, subject)) = oracle.zip(observation.subject) else { return };
        if oracle.time > SLACK * subject.time + TELLING_TIME {
            self.fell_behind += 1;
        } else if subject.time > start + TELLING_TIME
            && (oracle.finished || subject.time > oracle.time)
        {
            self.kept_up += 1;
        }
    }

    pub fn oracle_lags(&self) -> bool {
        self.fell_behind > self.kept_up
    }

    pub fn oracle_keeps_up(&self) -> bool {
        self.kept_up > 2 * self.fell_behind
    }
}
