//! Shrinks an input that the user has.

use std::time::Instant;

use super::stored::Answered;
use super::{Settings, Summary};
use crate::finding::{Stored, minimise};
use crate::judge::{Allowances, Error, InputFile, Judge, Setup, Subject};
use crate::program::Start;

pub fn shrink<'a>(
    setup: &'a Setup<'a>,
    subject: &'a Subject,
    file: &InputFile,
    settings: &Settings,
) -> Summary {
    let (mut summary, started) = (Summary::default(), Instant::now());
    let mut judge = Judge::new(setup, subject);
    let mut why_not = String::new();
    let mut run = || -> Result<(), Error> {
        let judge = &mut judge;
        let input = judge.jury.admit(file)?;
        let path = file.path.clone().filter(|path| path.extension() == Some("in".as_ref()));
        let stored = path.map(Stored::File);
        let answer = stored.as_ref().map(Stored::answer).transpose()?.flatten();
        let mut case = Answered::new(&mut judge.jury, input, answer)?;
        if let Some(stored) = stored.filter(|_| setup.may_choose()) {
            case.choices = stored.choices()?;
        }
        let (mut tally, mut suspect) = case.try_subject(judge)?;
        if suspect.is_none() && case.expected.is_none() {
            // The user says that it fails, so it is worth all that an oracle can do.
            case.allowances = Allowances::FULL;
            match judge.jury.answer(&case.input, case.allowances, Start::Cold)? {
                Ok(expected) => {
                    case.expected = Some(expected);
                    (tally, suspect) = case.try_subject(judge)?;
                }
                Err(unanswered) => why_not = unanswered.why,
            }
        }
        summary.tally = tally;
        summary.elapsed = started.elapsed();
        drop(case);
        if let Some(suspect) = suspect {
            let minimising = settings.minimising(setup, None);
            summary.findings.push(minimise(&mut [judge], suspect, &minimising)?);
        }
        Ok(())
    };
    let end = run();
    summary.usage.add(&judge.jury.usage);
    summary.usage.add(&judge.contestant.usage);
    summary.conclude(setup, end, || {
        format!("{why_not}; put the right answer beside the input as NAME.ans, or set `trusted`")
    });
    summary
}
