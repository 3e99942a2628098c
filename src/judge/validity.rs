//! The constraints that a format cannot state: `valid` in the rules, a validator, and for a
//! format that nobody wrote, whatever the reference crashes on.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::evaluator::or_cold;
use super::{Allowance, Error, Input, InputFile, Jury, Role, Setup};
use crate::format::{Case, Format};
use crate::program::Start;

impl Setup<'_> {
    pub fn has_hidden_constraints(&self) -> bool {
        self.validator.is_some()
            || self.problem.is_some_and(|problem| problem.validity.is_some())
            || self.doubts().is_some()
    }

    /// Whether this error only shows that a drawn input breaks a constraint that was not read.
    pub fn excuses(&self, error: &Error) -> bool {
        let (Some(_), Error::OracleCrashed { message, .. }) = (self.doubts(), error) else {
            return false;
        };
        if !self.has_excused_a_crash.swap(true, Relaxed) {
            self.warn(format!(
                "inputs on which the reference crashes are taken to break a constraint that was \
                 not read, and are counted as invalid. At first, {message}"
            ));
        }
        true
    }
}

/// Which tests of a file may stay.
pub struct Screening {
    pub valid: Vec<bool>,
    /// What was said against the first that may not.
    pub objection: Option<String>,
}

impl Screening {
    /// A program speaks of a whole file, so a rejected one is halved until its faults are alone.
    fn sift(
        &mut self,
        format: &Format,
        cases: &[Case],
        mut object: impl FnMut(&Input) -> Result<Option<String>, Error>,
    ) -> Result<(), Error> {
        let mut objection_to = |tests: &[usize]| {
            let file = format.file_of(tests.iter().map(|test| cases[*test].clone()).collect());
            file.map_or(Ok(None), |file| object(&Input::new(format, file)))
        };
        let valid = self.kept();
        let mut accepted_parts = 0;
        let mut parts = vec![&valid[..]];
        while let Some(part) = parts.pop() {
            match (objection_to(part)?, part) {
                (None, _) => accepted_parts += 1,
                (Some(objection), [test]) => {
                    self.valid[*test] = false;
                    self.objection.get_or_insert(objection);
                }
                (Some(_), _) => {
                    let (first, second) = part.split_at(part.len() / 2);
                    parts.extend([second, first]);
                }
            }
        }
        if accepted_parts > 1
            && let Some(objection) = objection_to(&self.kept())?
        {
            self.valid.fill(false);
            self.objection.get_or_insert(objection);
        }
        Ok(())
    }

    fn kept(&self) -> Vec<usize> {
        (0..self.valid.len()).filter(|test| self.valid[*test]).collect()
    }
}

impl<'a> Jury<'a> {
    /// Why an input that fits the format is invalid all the same.
    pub fn objection(&mut self, input: &Input) -> Result<Option<String>, Error> {
        self.objection_from(input, self.setup.start.get())
    }

    /// For an input that has to be valid, so that only a plain start is believed against it.
    pub fn firm_objection(&mut self, input: &Input) -> Result<Option<String>, Error> {
        match self.objection(input)? {
            Some(_) => self.objection_from(input, Start::Cold),
            None => Ok(None),
        }
    }

    fn objection_from(&mut self, input: &Input, start: Start) -> Result<Option<String>, Error> {
        if let Some(test) = self.ask_valid(&input.cases)?.iter().position(|valid| !valid) {
            return Ok(Some(format!("`valid` in the rules rejects test {}", test + 1)));
        }
        match self.setup.validator {
            Some(_) => self.ask_validator(input.text(), start),
            None => Ok(None),
        }
    }

    /// Reads an input that the user gave, and holds it to every constraint.
    pub fn admit(&mut self, file: &InputFile) -> Result<Input<'a>, Error> {
        let input = Input::parse(self.setup.format(), &file.bytes, &file.name)?;
        match self.firm_objection(&input)? {
            Some(objection) => Err(Error::Usage(format!("{}: {objection}", file.name))),
            None => Ok(input),
        }
    }

    /// As [`Jury::admit`], and the validator has to accept the very bytes of the file too.
    pub fn admit_as_saved(&mut self, file: &InputFile) -> Result<Input<'a>, Error> {
        let input = self.admit(file)?;
        if self.setup.validator.is_some()
            && input.text() != file.bytes
            && let Some(objection) = self.ask_validator(&file.bytes, Start::Cold)?
        {
            let cause = "The values are valid; the spacing, line endings or encoding are not.";
            return Err(Error::Usage(format!("{}: {objection}\n{cause}", file.name)));
        }
        Ok(input)
    }

    /// Finds the tests of a drawn file that are valid, and valid together.
    pub fn screen(&mut self, format: &Format, cases: &[Case]) -> Result<Screening, Error> {
        let mut screening = Screening { valid: self.ask_valid(cases)?, objection: None };
        if screening.valid.contains(&false) {
            screening.objection = Some("`valid` in the rules rejects it".to_owned());
        }
        if self.setup.validator.is_some() {
            let start = self.setup.start.get();
            screening.sift(format, cases, |input| self.ask_validator(input.text(), start))?;
        }
        Ok(screening)
    }

    /// Finds the tests of a drawn file that the reference does not crash on.
    pub fn screen_by_crashes(
        &mut self,
        format: &Format,
        cases: &[Case],
        allowance: Option<Allowance>,
    ) -> Result<Screening, Error> {
        let mut screening = Screening { valid: vec![true; cases.len()], objection: None };
        screening.sift(format, cases, |input| {
            Ok(self.crashes_on(input, allowance)?.then(|| "the reference crashes on it".to_owned()))
        })?;
        Ok(screening)
    }

    /// Whether the reference shows by a crash that the input is invalid. Never for a written format.
    pub fn crashes_on(
        &mut self,
        input: &Input,
        allowance: Option<Allowance>,
    ) -> Result<bool, Error> {
        if self.setup.doubts().is_none() {
            return Ok(false);
        }
        match self.ask_reference(input, allowance, self.setup.start.get()) {
            Err(error) if self.setup.excuses(&error) => Ok(true),
            answer => answer.map(|_| false),
        }
    }

    fn ask_valid(&mut self, cases: &[Case]) -> Result<Vec<bool>, Error> {
        match self.setup.problem.and_then(|problem| problem.validity.as_ref()) {
            Some(rules) => {
                self.started(rules).valid(cases).map_err(|error| self.oracle_error(error, cases))
            }
            None => Ok(vec![true; cases.len()]),
        }
    }

    fn ask_validator(&mut self, text: &[u8], start: Start) -> Result<Option<String>, Error> {
        let Some(validator) = &self.setup.validator else { return Ok(None) };
        let started = Instant::now();
        let checked = or_cold(start, |start| validator.check(&mut self.runner, text, start));
        self.usage.record(Role::Validator, started);
        let message = checked.map_err(|error| Error::from(error).on_input(text))?;
        let name = validator.program.name();
        Ok(message.map(|message| format!("the validator {name} rejects it: {message}")))
    }
}
