//! Judging a case that the user keeps.

use std::time::Instant;

use crate::finding::{Origin, Stored, StoredAnswer, Suspect};
use crate::judge::{Allowances, Authority, Error, Expected, Input, Judge, Jury, Panel, Series};
use crate::search::{Phase, Tally};

/// A valid input, with the best answer that can be had.
pub(super) struct Answered<'a> {
    pub input: Input<'a>,
    pub expected: Option<Expected>,
    pub allowances: Allowances,
    /// For the first game.
    pub choices: Vec<Vec<u64>>,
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
        let choices = if setup.may_choose() { stored.choices()? } else { Vec::new() };
        Ok(Some(Answered { choices, ..Answered::new(jury, input, answer)? }))
    }

    /// A stored answer has to agree with the oracles.
    pub fn new(
        jury: &mut Jury,
        input: Input<'a>,
        stored: Option<StoredAnswer>,
    ) -> Result<Self, Error> {
        let allowances = jury.setup.careful_allowances(&input, stored.is_some());
        let expected = jury.answer(&input, allowances, jury.setup.start.get())?.ok();
        if let Some(expected) = &expected {
            jury.check_trusted(&input, expected)?;
        }
        let mut case =
            Answered { input, expected, allowances, choices: Vec::new(), is_vouched_for: false };
        let Some(StoredAnswer { text, as_saved, name }) = stored else { return Ok(case) };
        let mut stored = Expected::new(text, Authority::Stored, case.input.tests());
        stored.as_saved = Some(as_saved);
        match &case.expected {
            // In an interactive problem it is no output, but a file for the judge's programs.
            _ if jury.setup.may_choose() => {}
            _ if jury.setup.is_interactive() && stored.text.is_empty() => {}
            _ if jury.setup.is_interactive() => case.expected = Some(stored),
            Some(own) => {
                jury.check_stored(&case.input, &stored, &name, own)?;
                case.is_vouched_for = true;
            }
            None => case.expected = Some(stored),
        }
        Ok(case)
    }

    pub fn tally(&self, is_compared: bool) -> Tally {
        let mut tally = Tally::default();
        let expected = self.expected.as_ref().filter(|_| is_compared);
        tally.record(Phase::Corpus, expected, &vec![true; self.input.tests()]);
        // An empty answer is believed where a stored one says the same.
        tally.has_real_answer |= self.is_vouched_for;
        tally
    }

    /// With the tally of that.
    pub fn try_subject(
        &self,
        judge: &mut Judge<'a>,
    ) -> Result<(Tally, Option<Suspect<'a>>), Error> {
        let mut series = Series::thorough(self.choices.clone());
        let expected = judge.contestant.subject.judged_by(self.expected.as_ref());
        let suspect = Suspect::find(judge, &self.input, expected, self.allowances, &mut series)?;
        let mut tally = self.tally(series.is_judged && expected.is_some());
        tally.record_games(judge.jury.setup, &self.input, &series);
        Ok((tally, suspect))
    }
}

/// What each subject made of the case, or nothing if `--where` leaves nothing of it.
pub(super) fn try_stored<'a>(
    panel: &mut Panel<'a>,
    stored: &Stored,
    is_in: impl Fn(usize) -> bool,
) -> Result<Vec<(usize, Tally, Option<Suspect<'a>>)>, Error> {
    let mut started = Instant::now();
    let Some(case) = Answered::read(panel.jury(), stored)? else { return Ok(Vec::new()) };
    let subjects = panel.subjects();
    let try_subject = |subject| {
        let (mut tally, suspect) = case.try_subject(panel.judge(subject))?;
        tally.of(Phase::Corpus).time = std::mem::replace(&mut started, Instant::now()).elapsed();
        let origin = Origin { phase: Some(Phase::Corpus), ..Origin::default() };
        Ok((subject, tally, suspect.map(|suspect| Suspect { origin, ..suspect })))
    };
    (0..subjects).filter(|subject| is_in(*subject)).map(try_subject).collect()
}
