//! From a confirmed failure to a finding: shrunk, explained and stored.

use std::time::Instant;

use super::notes::{each_passes_alone, notes_on, why};
use super::seeds::try_more_seeds;
use super::shrink::shrink;
use super::{Corpus, Finding, Suspect};
use crate::judge::{Error, Judge};

#[derive(Debug, Clone, Copy)]
pub enum Progress {
    Searching { cases: u64 },
    Shrinking { size: u64 },
}

pub struct Minimising<'s> {
    /// No smaller input is tried after this.
    pub shrink_until: Instant,
    /// And nothing at all runs after this.
    pub end: Instant,
    pub seed: u64,
    /// Whether the run goes by the clock anyway, and so need not repeat exactly.
    pub is_timed: bool,
    pub corpus: &'s Corpus,
    pub progress: &'s (dyn Fn(Progress) + Sync),
}

/// The first judge does most of the work. The only error is a disagreement among the oracles,
/// which puts the failure itself in doubt.
pub fn minimise<'a>(
    judges: &mut [Judge<'a>],
    first: Suspect<'a>,
    settings: &Minimising,
) -> Result<Finding, Error> {
    let setup = judges[0].jury.setup;
    let (suspect, shrinking) = match setup.format() {
        Some(format) => shrink(&mut judges[0], format, first, settings)?,
        None => try_more_seeds(judges, first, settings),
    };
    let judge = &mut judges[0];
    judge.set_deadline(Some(settings.end));
    let mut finding = Finding {
        each_passes_alone: each_passes_alone(judge, &suspect).unwrap_or(false),
        why: why(&mut judge.jury, &suspect),
        ..Finding::new(suspect.clone())
    };
    notes_on(judge, &suspect, shrinking.finished, &mut finding);
    finding.shrinking = Some(shrinking);
    let stated = setup.problem.map(|problem| &problem.stated);
    if let Err(error) = settings.corpus.keep(&mut finding, stated) {
        setup.warn(format!("the finding was not saved: {error}"));
    }
    Ok(finding)
}
