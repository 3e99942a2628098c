//! What a search has caught of each subject.

use std::ops::ControlFlow;
use std::time::Instant;

use super::StoppedBy;
use crate::finding::Suspect;
use crate::judge::{Cost, Error};
use crate::search::{Seen, Tally};

/// A TLE or an MLE is kept while the search goes on for a wrong answer, until there have been this
/// many more.
const FURTHER_BREACHES: u32 = 3;

/// What the stored cases and the search have made of one subject so far.
#[derive(Default)]
pub(super) struct Catch<'a> {
    pub tally: Tally,
    pub suspect: Option<Suspect<'a>>,
    breaches: u32,
    /// What ended the search, if not the schedule, and when.
    pub end: Option<(Result<StoppedBy, Error>, Instant)>,
    /// How many inputs the generator printed, and how many of those were different.
    pub generated: u64,
    pub distinct: u64,
    generated_inputs: Seen,
    /// What was said against the first invalid test.
    pub objection: Option<String>,
    pub rejected_shapes: Vec<String>,
}

/// What one subject made of one trial or stored case.
#[derive(Default, Clone)]
pub(super) struct Tried<'a> {
    pub tally: Tally,
    pub suspect: Option<Suspect<'a>>,
    pub cost: Option<Cost>,
    pub unexplored: Vec<usize>,
    /// A fingerprint of what the generator printed.
    pub generated: Option<u64>,
    pub objection: Option<String>,
    pub rejected_shape: Option<String>,
    /// Of the input that it was run on.
    pub bytes: usize,
}

impl<'a> Catch<'a> {
    pub fn is_in(&self) -> bool {
        self.end.is_none()
    }

    fn add(&mut self, tried: Tried<'a>) {
        self.tally.add(&tried.tally);
        if let Some(input) = tried.generated {
            self.generated += 1;
            self.distinct += u64::from(self.generated_inputs.insert(input));
        }
        self.objection = self.objection.take().or(tried.objection);
        self.rejected_shapes.extend(tried.rejected_shape);
        let Some(suspect) = tried.suspect else { return };
        if !suspect.failure.verdict.is_breach() {
            self.suspect = Some(suspect);
            return self.stop(Ok(StoppedBy::Finding));
        }
        if self.over_a_limit_at().is_none_or(|bytes| suspect.input.text().len() < bytes) {
            self.suspect = Some(suspect);
        }
        self.breaches += 1;
        if self.breaches > FURTHER_BREACHES {
            self.stop(Ok(StoppedBy::Finding));
        }
    }

    /// The length in bytes of the TLE or MLE that is being kept.
    pub fn over_a_limit_at(&self) -> Option<usize> {
        self.suspect.as_ref().map(|suspect| suspect.input.text().len())
    }

    pub fn stop(&mut self, why: Result<StoppedBy, Error>) {
        self.end.get_or_insert((why, Instant::now()));
    }
}

/// Adds what each of some subjects made of an input, and breaks once none is left in the run.
pub(super) fn add_to_each<'a>(
    catches: &mut [Catch<'a>],
    tried: Result<Vec<(usize, Tried<'a>)>, Error>,
) -> ControlFlow<()> {
    match tried {
        Ok(tried) => {
            let is_in = |(subject, _): &(usize, _)| catches[*subject].is_in();
            let tried: Vec<_> = tried.into_iter().filter(is_in).collect();
            tried.into_iter().for_each(|(subject, tried)| catches[subject].add(tried));
        }
        // An input that was cut short must not hide a finding that another thread has made.
        Err(error) if error.is_stop() => {}
        Err(error) => catches.iter_mut().for_each(|catch| catch.stop(Err(error.clone()))),
    }
    if catches.iter().any(Catch::is_in) {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}

/// The bytes that an input has to stay under, to be of use for any subject that is still in.
pub(super) fn ceiling(catches: &[Catch]) -> Option<usize> {
    let own = catches.iter().filter(|catch| catch.is_in()).map(Catch::over_a_limit_at);
    own.collect::<Option<Vec<usize>>>()?.into_iter().max()
}
