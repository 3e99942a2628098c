//! Judging a case that the user keeps.

use crate::finding::{Origin, Stored, StoredAnswer, Suspect};
use crate::judge::{Allowances, Authority, Error, Expected, Input, Judge, Jury};
use crate::program::Start;
use crate::search::{Phase, Tally};

/// A valid input, with the best answer that can be had.
pub(super) struct Answered<'a> {
    pub input: Input<'a>,
    pub expected: Option<Expected>,
    pub allowances: Allowances,
    /// Whether there was a stored answer, and an oracle has agreed with it.
    pub is_vouched_for: bool,
}

impl<'a> Answered<'a> {
    /// `None` if `--where` leaves nothing of the case.
    pub fn read(jury: &mut Jury<'a>, stored: &Stored) -> Result<Option<Self>, Error> {
        let (setup, name) = (jury.setup, stored.name());
        let stated = setup.problem.map(|problem| &problem.stated);
        let mut input = Input::parse(stated, &stored.input()?, &name)?;
        let mut answer = stored.answer()?;
        if let Some(format) = setup.format().filter(|format| !format.allows(&input.cases)) {
            // `--where` may rule out only some tests of a file. The oracles then answer the rest.
            input.cases.retain(|case| format.allows_test(case));
            let Some(cases) = format.file_of(input.cases) else { return Ok(None) };
            input = Input::new(format, cases);
            answer = None;
        }
        if let Some(objection) = jury.firm_objection(&input)? {
            return Err(Error::Usage(format!("{name}: {objection}")));
        }
        Answered::new(jury, input, answer).map(Some)
    }

    /// A stored answer has to agree with the oracles.
    pub fn new(
        jury: &mut Jury,
        input: Input<'a>,
        stored: Option<StoredAnswer>,
    ) -> Result<Self, Error> {
        let allowances = jury.setup.careful_allowances(&input, stored.is_some());
        let mut expected = jury.answer(&input, allowances, jury.setup.start.get())?.ok();
        if let Some(expected) = &expected {
            jury.check_trusted(&input, expected)?;
        }
        let is_vouched_for = expected.is_some() && stored.is_some();
        if let Some(StoredAnswer { text, as_saved, name }) = stored {
            let mut stored = Expected::new(text, Authority::Stored, input.tests());
            stored.as_saved = Some(as_saved);
            if let Some(own) = &expected
                && jury.evaluate(&input, &stored, &own.text, Start::Cold)?.is_some()
            {
                return Err(jury.disagreement(
                    &input,
                    &format!("the answer in {name}"),
                    &stored,
                    own,
                ));
            }
            expected.get_or_insert(stored);
        }
        Ok(Answered { input, expected, allowances, is_vouched_for })
    }

    pub fn tally(&self, is_compared: bool) -> Tally {
        let mut tally = Tally::default();
        let expected = self.expected.as_ref().filter(|_| is_compared);
        tally.record(Phase::Corpus, expected, &vec![true; self.input.tests()]);
        // An empty answer is believed where a stored one says the same.
        tally.has_real_answer |= self.is_vouched_for;
        tally
    }

    pub fn try_subject(&self, judge: &mut Judge<'a>) -> Result<Option<Suspect<'a>>, Error> {
        Suspect::find(judge, &self.input, self.expected.as_ref(), self.allowances)
    }
}

pub(super) fn try_stored<'a>(
    judge: &mut Judge<'a>,
    stored: &Stored,
) -> Result<(Tally, Option<Suspect<'a>>), Error> {
    let started = std::time::Instant::now();
    let Some(case) = Answered::read(&mut judge.jury, stored)? else {
        return Ok((Tally::default(), None));
    };
    let suspect = case.try_subject(judge)?;
    let mut tally = case.tally(true);
    tally.of(Phase::Corpus).time = started.elapsed();
    let origin = Origin { phase: Some(Phase::Corpus), ..Origin::default() };
    Ok((tally, suspect.map(|suspect| Suspect { origin, ..suspect })))
}
