//! How often each program ran, and for how long.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Subject,
    Reference,
    Trusted,
    Generator,
    Validator,
    Checker,
    Interactor,
    Traced,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Subject => "subject",
            Role::Reference => "reference",
            Role::Trusted => "trusted",
            Role::Generator => "generator",
            Role::Validator => "validator",
            Role::Checker => "checker",
            Role::Interactor => "interactor",
            Role::Traced => "traced builds",
        }
    }
}

/// Runs and wall time.
#[derive(Debug, Clone, Default)]
pub struct RunTimes(BTreeMap<Role, (u64, Duration)>);

impl RunTimes {
    /// Counts one run that has just ended.
    pub(super) fn record(&mut self, role: Role, started: Instant) {
        let (runs, time) = self.0.entry(role).or_default();
        *runs += 1;
        *time += started.elapsed();
    }

    pub fn add(&mut self, other: &RunTimes) {
        for (role, more_runs, more_time) in other.programs() {
            let (runs, time) = self.0.entry(role).or_default();
            *runs += more_runs;
            *time += more_time;
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = (Role, u64, Duration)> {
        self.0.iter().map(|(role, (runs, time))| (*role, *runs, *time))
    }
}
