//! Runs stored cases.

use std::ops::ControlFlow;
use std::time::Instant;

use super::stored::{Answered, try_stored};
use super::{Settings, Summary};
use crate::finding::{Finding, Progress, Stored, why};
use crate::judge::{Error, Judge, Jury, Setup, Subject, shown};
use crate::search::{Tally, run_all};

/// Runs every stored case, or only `case`, and reports each failure as it is stored.
///
/// With no subject it is the stored answers that are on trial.
pub fn replay<'a>(
    setup: &'a Setup<'a>,
    subject: Option<&'a Subject>,
    case: Option<Stored>,
    settings: &Settings,
) -> Summary {
    let (mut summary, started) = (Summary::default(), Instant::now());
    let corpus = &settings.corpus;
    let cases = case.map_or_else(|| corpus.cases(), |case| Ok(vec![case]));
    let end = cases.and_then(|cases| {
        let cases = settings.shard.select(cases);
        let Some(subject) = subject else {
            let mut juries: Vec<Jury> = (0..settings.jobs).map(|_| Jury::new(setup)).collect();
            return run(&mut juries, cases, check_answer, settings, &mut summary);
        };
        let mut judges = settings.judges(setup, subject);
        let end = run(&mut judges, cases, check_subject, settings, &mut summary);
        summary.add_usage(&judges);
        end
    });
    summary.elapsed = started.elapsed();
    let skipped = summary.tally.total().skipped;
    summary.conclude(setup, end, || match &corpus.folder {
        _ if skipped > 0 => {
            "no stored case has both an answer and something to compare it with".to_owned()
        }
        Some(folder) if !folder.exists() && corpus.shipped.is_none() => {
            format!("there is no folder {}; --corpus DIR names another", shown(folder))
        }
        Some(folder) => format!("{} has no NAME.in file that applies", shown(folder)),
        None => "there is no corpus".to_owned(),
    });
    summary
}

type Replayed = Result<(Tally, Option<Finding>), Error>;

fn check_answer(jury: &mut Jury, stored: &Stored) -> Replayed {
    let case = Answered::read(jury, stored)?;
    Ok((case.map(|case| case.tally(case.is_vouched_for)).unwrap_or_default(), None))
}

fn check_subject(judge: &mut Judge, stored: &Stored) -> Replayed {
    let (tally, suspect) = try_stored(judge, stored)?;
    let finding = suspect.map(|suspect| Finding {
        why: why(&mut judge.jury, &suspect),
        name: Some(stored.name()),
        path: stored.path(),
        ..Finding::new(suspect)
    });
    Ok((tally, finding))
}

fn run<W: Send>(
    workers: &mut [W],
    cases: Vec<Stored>,
    check: fn(&mut W, &Stored) -> Replayed,
    settings: &Settings,
    summary: &mut Summary,
) -> Result<(), Error> {
    let mut end = Ok(());
    let work = |worker: &mut W, stored: Stored| (stored.name(), check(worker, &stored));
    run_all(workers, cases.into_iter(), work, |(name, checked)| {
        let (tally, finding) = match checked {
            Ok(checked) => checked,
            // An interrupted case must not hide a finding that another thread has made.
            Err(error) if error.is_stop() => return ControlFlow::Continue(()),
            Err(error) => {
                end = Err(error);
                return ControlFlow::Break(());
            }
        };
        summary.tally.add(&tally);
        (settings.progress)(Progress::Searching { cases: summary.tally.total().compared() });
        match finding {
            Some(finding) => summary.findings.push(finding),
            None if tally.total().files > 0 => {
                summary.passed.push((name, tally.total().compared() > 0));
            }
            None => {}
        }
        ControlFlow::Continue(())
    });
    end
}
