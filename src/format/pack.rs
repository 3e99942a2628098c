//! Tests gathered into one input, within the bounds on their number and on sums.

use super::case::Case;
use super::model::Format;
use super::size::MAX_BULK;

/// However many the format allows, a generated file holds no more tests than this.
const MAX_TESTS: usize = 1 << 20;

pub struct Pack<'a> {
    pub(super) format: &'a Format,
    cases: Vec<Case>,
    pub(super) totals: Vec<i128>,
    bulk: u64,
}

impl<'a> Pack<'a> {
    pub fn new(format: &'a Format) -> Self {
        Pack { format, cases: Vec::new(), totals: vec![0; format.sums.len()], bulk: 0 }
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn is_full(&self) -> bool {
        self.cases.len() >= self.format.most_tests().min(MAX_TESTS)
    }

    /// Adds a valid test, or hands it back if it does not fit.
    pub fn add(&mut self, case: Case) -> Result<(), Case> {
        let format = self.format;
        let bulk = self.bulk + case.bulk();
        if self.is_full() || (bulk > MAX_BULK && !self.cases.is_empty()) {
            return Err(case);
        }
        let mut totals = self.totals.clone();
        format.add_sums(&mut totals, &case.values);
        // The tests that must still come take their share of each sum.
        let tests = (self.cases.len() + 1).max(format.least_tests());
        let mut padded = totals.clone();
        if let Some(filler) = format.filler.as_ref().filter(|_| !padded.is_empty()) {
            (self.cases.len() + 1..tests)
                .for_each(|_| format.add_sums(&mut padded, &filler.values));
        }
        if format.check_file(tests as i128, Some(&padded), &case.values).is_err() {
            return Err(case);
        }
        self.cases.push(case);
        (self.totals, self.bulk) = (totals, bulk);
        Ok(())
    }

    /// A valid input that starts with the tests added, or none if there were none.
    pub fn finish(self) -> Option<Vec<Case>> {
        self.format.padded(self.cases)
    }
}

impl Format {
    pub fn least_tests(&self) -> usize {
        self.domains[self.tests_slot()].lo.clamp(1, MAX_TESTS as i128) as usize
    }

    fn padded(&self, mut cases: Vec<Case>) -> Option<Vec<Case>> {
        cases.first()?;
        while cases.len() < self.least_tests() {
            cases.push(self.filler.clone()?);
        }
        Some(cases)
    }

    /// A valid input of one or more valid tests, followed by small ones if the format demands more.
    pub fn file_of(&self, cases: Vec<Case>) -> Option<Vec<Case>> {
        self.padded(cases).filter(|cases| self.allows_totals(cases))
    }
}
