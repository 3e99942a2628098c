//! Runs stored cases.

use std::ops::ControlFlow;
use std::time::Instant;

use crate::finding::confirm::Suspect;
use crate::finding::corpus::Stored;
use crate::finding::{Corpus, Finding, Outcome};
use crate::judge::error::shown;
use crate::judge::{Authority, Error, Expected, Input, Judge, Setup};
use crate::program::Start;
use crate::search::pool::drive;
use crate::search::{Phase, Shard, Tally};
use crate::task::Progress;

impl<'a> Judge<'a> {
    /// The answer to an input that the user keeps. A stored answer has to agree with the judges.
    pub(crate) fn rule_stored(
        &mut self,
        input: &Input,
        stored: Option<(Vec<u8>, String)>,
    ) -> Result<Option<Expected>, Error> {
        let ruled = self.rule(input, self.careful_budget(input), self.setup.start())?.known();
        if let Some(expected) =
            ruled.as_ref().filter(|expected| expected.by == Authority::Reference)
        {
            self.check_trusted(input, expected)?;
        }
        let Some((text, file)) = stored else { return Ok(ruled) };
        let stored = Expected::new(text, Authority::Stored, input.tests());
        match ruled {
            Some(ruled) if self.difference(input, &ruled, &stored.text, Start::Cold)?.is_some() => {
                Err(self.disagreement(input, &format!("the answer in {file}"), &stored, &ruled))
            }
            ruled => Ok(ruled.or(Some(stored))),
        }
    }

    pub(crate) fn try_stored(
        &mut self,
        stored: &Stored,
        tally: &mut Tally,
    ) -> Result<Option<Suspect<'a>>, Error> {
        let (problem, name) = (self.setup.problem, stored.name());
        let mut input =
            Input::parse(problem.map(|problem| &problem.stated), &stored.input()?, &name)?;
        let mut answer = stored.answer()?;
        if let Some(format) = self.setup.format().filter(|format| !format.allows(&input.cases)) {
            // `--where` may rule out only some tests of a file. The judges then answer the rest.
            input.cases.retain(|case| format.allows_test(case));
            let Some(cases) = format.file_of(input.cases) else {
                return Ok(None);
            };
            (input, answer) = (Input::new(format, cases), None);
        }
        if let Some(objection) = self.objection(&input)? {
            return Err(Error::Usage(format!("{name}: {objection}")));
        }
        let had_answer = answer.is_some();
        let expected = self.rule_stored(&input, answer)?;
        // With no subject it is the stored answer that is on trial, and it takes a judge to try it.
        let compared = expected.as_ref().filter(|expected| {
            self.setup.subject.is_some() || (had_answer && expected.by != Authority::Stored)
        });
        tally.record(Phase::Corpus, compared, &vec![true; input.tests()]);
        let suspect = self.try_input(&input, expected.as_ref(), self.careful_budget(&input))?;
        Ok(suspect.map(|suspect| Suspect { phase: Some(Phase::Corpus), ..suspect }))
    }
}

/// Runs every stored case, and reports each failure as it is stored.
pub fn replay<'a>(
    setup: &'a Setup<'a>,
    corpus: &Corpus,
    jobs: usize,
    shard: Shard,
    progress: &(dyn Fn(Progress) + Sync),
) -> Outcome {
    let (mut outcome, started) = (Outcome::default(), Instant::now());
    let end = corpus.cases().and_then(|cases| {
        let mut cases =
            (0..).zip(cases).filter(|(index, _)| shard.has(*index)).map(|(_, case)| case);
        let work = |judge: &mut Judge<'a>, stored: Stored| {
            let mut tally = Tally::default();
            let finding = judge.try_stored(&stored, &mut tally)?.map(|suspect| Finding {
                why: judge.why(&suspect),
                name: Some(stored.name()),
                path: stored.path(),
                ..Finding::new(&suspect)
            });
            Ok(ControlFlow::Continue((stored.name(), tally, finding)))
        };
        drive(
            setup,
            jobs,
            || Ok(cases.next()),
            work,
            |(name, tally, finding)| {
                outcome.tally.add(&tally);
                progress(Progress::Searching { cases: outcome.tally.total().compared() });
                match finding {
                    Some(finding) => outcome.findings.push(finding),
                    None if tally.total().files > 0 => {
                        outcome.passed.push((name, tally.total().compared() > 0))
                    }
                    None => {}
                }
            },
        )
    });
    outcome.elapsed = started.elapsed();
    let skipped = outcome.tally.total().skipped;
    outcome.conclude(setup, end, || match &corpus.folder {
        _ if skipped > 0 => {
            "no stored case has both an answer and something to compare it with".to_owned()
        }
        Some(folder) if !folder.exists() && corpus.shipped.is_none() => {
            format!("there is no folder {}; --corpus DIR names another", shown(folder))
        }
        Some(folder) => format!("{} has no NAME.in file that applies", shown(folder)),
        None => "there is no corpus".to_owned(),
    });
    outcome
}
