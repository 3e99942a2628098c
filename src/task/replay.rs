//! Runs stored cases.

use std::ops::ControlFlow;
use std::time::Instant;

use super::stored::{Answered, try_stored};
use super::{Settings, Summary};
use crate::finding::{Finding, Progress, Stored, why};
use crate::judge::{Error, Jury, Panel, Setup, Subject};
use crate::search::{Tally, run_all};
use crate::text::shown;

/// Runs every stored case, or only `case`, and reports each failure as it is stored.
///
/// It gives a summary for each subject. With no subject it is the stored answers that are on trial.
pub fn replay<'a>(
    setup: &'a Setup<'a>,
    subjects: &'a [Subject],
    case: Option<Stored>,
    settings: &Settings,
) -> Vec<Summary> {
    let (corpus, started) = (&settings.corpus, Instant::now());
    let mut summaries: Vec<Summary> =
        (0..subjects.len().max(1)).map(|_| Summary::default()).collect();
    let cases = case.map_or_else(|| corpus.cases(), |case| Ok(vec![case]));
    let end = cases.and_then(|cases| {
        let cases = settings.shard.select(cases);
        if subjects.is_empty() {
            let mut juries: Vec<Jury> = (0..settings.jobs).map(|_| Jury::new(setup)).collect();
            return run(&mut juries, cases, check_answer, settings, &mut summaries);
        }
        let mut panels = settings.panels(setup, subjects);
        let end = run(&mut panels, cases, check_subjects, settings, &mut summaries);
        summaries.iter_mut().zip(0..).for_each(|(it, subject)| it.add_usage(&mut panels, subject));
        end
    });
    for summary in &mut summaries {
        summary.elapsed = started.elapsed();
        let skipped = summary.tally.total().skipped;
        summary.conclude(setup, end.clone(), || match &corpus.folder {
            _ if skipped > 0 => {
                let help = "an answer is a file such as 1.ans for 1.in, or comes from --ref";
                format!(
                    "no stored case has both an answer and something to compare it with; {help}"
                )
            }
            Some(folder) if !folder.exists() && corpus.shipped.is_none() => {
                format!("there is no folder {}; --corpus DIR names another", shown(folder))
            }
            Some(_) if let Some(complaint) = corpus.complaint() => complaint,
            Some(folder) => format!("{} has no case that applies", shown(folder)),
            None => "there is no corpus".to_owned(),
        });
    }
    summaries
}

/// For each subject, unless the case does not apply.
type Replayed = Result<Vec<(Tally, Option<Finding>)>, Error>;

fn check_answer(jury: &mut Jury, stored: &Stored) -> Replayed {
    let case = Answered::read(jury, stored)?;
    Ok(case.map(|case| (case.tally(case.is_vouched_for), None)).into_iter().collect())
}

fn check_subjects(panel: &mut Panel, stored: &Stored) -> Replayed {
    let tried = try_stored(panel, stored, |_| true)?.into_iter();
    let mut finding = |suspect| Finding {
        why: why(panel.jury(), &suspect),
        name: Some(stored.name()),
        path: stored.path(),
        ..Finding::new(suspect)
    };
    Ok(tried.map(|(_, tally, suspect)| (tally, suspect.map(&mut finding))).collect())
}

fn run<W: Send>(
    workers: &mut [W],
    cases: Vec<Stored>,
    check: fn(&mut W, &Stored) -> Replayed,
    settings: &Settings,
    summaries: &mut [Summary],
) -> Result<(), Error> {
    let mut end = Ok(());
    let work = |worker: &mut W, stored: Stored| (stored.name(), check(worker, &stored));
    run_all(workers, cases.into_iter(), work, |(name, checked)| {
        let checked = match checked {
            Ok(checked) => checked,
            // An interrupted case must not hide a finding that another thread has made.
            Err(error) if error.is_stop() => return ControlFlow::Continue(()),
            Err(error) => {
                end = Err(error);
                return ControlFlow::Break(());
            }
        };
        for (summary, (tally, finding)) in summaries.iter_mut().zip(checked) {
            summary.tally.add(&tally);
            match finding {
                Some(finding) => summary.findings.push(finding),
                None => summary.passed.push((name.clone(), tally.total().compared() > 0)),
            }
        }
        (settings.progress)(Progress::Searching { cases: summaries[0].tally.total().compared() });
        ControlFlow::Continue(())
    });
    end
}
