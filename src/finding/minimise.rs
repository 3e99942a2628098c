//! From a confirmed failure to a finding: shrunk, explained and stored.

use std::time::Instant;

use super::draws::draws_of;
use super::hack::is_to_blame;
use super::notes::{each_passes_alone, note_on_draws, notes_on, why};
use super::seeds::try_more_seeds;
use super::shrink::shrink;
use super::{Corpus, Finding, Method, Shrinking, Suspect};
use crate::format::Format;
use crate::judge::{Error, Judge};
use crate::program::Verdict;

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
    judges: &mut [&mut Judge<'a>],
    first: Suspect<'a>,
    settings: &Minimising,
) -> Result<Finding, Error> {
    let setup = judges[0].jury.setup;
    let exploit = first.origin.exploit;
    judges[0].set_deadline(Some(settings.end));
    let (suspect, shrinking) = match setup.format() {
        Some(format) => through_format(judges[0], format, first, settings)?,
        None => through_generator(judges, first, settings)?,
    };
    let judge = &mut *judges[0];
    judge.set_deadline(Some(settings.end));
    let mut finding = Finding {
        each_passes_alone: each_passes_alone(judge, &suspect).unwrap_or(false),
        why: why(&mut judge.jury, &suspect),
        ..Finding::new(suspect.clone())
    };
    notes_on(judge, &suspect, shrinking.finished, &mut finding);
    if let Some(exploit) = exploit
        && (shrinking.method == Method::Halves || is_to_blame(judge, &suspect) == Ok(true))
    {
        finding.notes.push(exploit.advice().to_owned());
    }
    finding.notes.extend(note_on_draws(setup, &suspect, shrinking.method).map(str::to_owned));
    finding.shrinking = Some(shrinking);
    let stated = setup.problem.map(|problem| &problem.stated);
    if let Err(error) = settings.corpus.keep(&mut finding, stated) {
        setup.warn(format!("the finding was not saved: {error}"));
    }
    Ok(finding)
}

fn through_format<'a>(
    judge: &mut Judge<'a>,
    format: &'a Format,
    first: Suspect<'a>,
    settings: &Minimising,
) -> Result<(Suspect<'a>, Shrinking), Error> {
    let name = first.origin.shape.as_ref().filter(|_| first.failure.verdict == Verdict::TLE);
    let hack = name.and_then(|name| format.hacks().into_iter().find(|hack| hack.name == *name));
    match hack.filter(|_| is_to_blame(judge, &first) == Ok(true)) {
        Some(hack) => {
            shrink(judge, first, Method::Halves, settings, |it| it.descend_by_halves(format, &hack))
        }
        None => shrink(judge, first, Method::Edits, settings, |it| it.descend_by_edits(format)),
    }
}

/// A stored case has no draws, but another seed's input may.
fn through_generator<'a>(
    judges: &mut [&mut Judge<'a>],
    mut first: Suspect<'a>,
    settings: &Minimising,
) -> Result<(Suspect<'a>, Shrinking), Error> {
    let mut earlier = Shrinking::new(&first, Method::Draws);
    if draws_of(&mut judges[0].jury, &first).is_none() {
        (first, earlier) = try_more_seeds(judges, first, settings);
        judges[0].set_deadline(Some(settings.end));
        if draws_of(&mut judges[0].jury, &first).is_none() {
            return Ok((first, earlier));
        }
    }
    let (least, own) =
        shrink(judges[0], first, Method::Draws, settings, |it| it.descend_by_draws())?;
    Ok((least, Shrinking { from: earlier.from, tries: earlier.tries + own.tries, ..own }))
}
