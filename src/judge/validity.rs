//! The constraints that a format cannot state: `valid` in the rules, and a validator.

use std::time::Instant;

use super::evaluator::or_cold;
use super::{Error, Input, InputFile, Jury, Role, Setup};
use crate::format::{Case, Format};
use crate::program::Start;

impl Setup<'_> {
    pub fn has_hidden_constraints(&self) -> bool {
        self.validator.is_some() || self.problem.is_some_and(|problem| problem.validity.is_some())
    }
}

/// Which tests of a file may stay.
pub struct Screening {
    pub valid: Vec<bool>,
    /// What was said against the first that may not.
    pub objection: Option<String>,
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
        let (valid, invalid): (Vec<usize>, Vec<usize>) =
            (0..cases.len()).partition(|test| screening.valid[*test]);
        if !invalid.is_empty() {
            screening.objection = Some("`valid` in the rules rejects it".to_owned());
        }
        if self.setup.validator.is_none() {
            return Ok(screening);
        }
        let start = self.setup.start.get();
        let mut objection_to = |tests: &[usize]| match format
            .file_of(tests.iter().map(|test| cases[*test].clone()).collect())
        {
            Some(file) => self.ask_validator(format.render(&file).as_bytes(), start),
            None => Ok(None),
        };
        // A validator speaks of a whole file, so a rejected one is halved until its faults are alone.
        let mut accepted_parts = 0;
        let mut parts = vec![&valid[..]];
        while let Some(part) = parts.pop() {
            match (objection_to(part)?, part) {
                (None, _) => accepted_parts += 1,
                (Some(objection), [test]) => {
                    screening.valid[*test] = false;
                    screening.objection.get_or_insert(objection);
                }
                (Some(_), _) => {
                    let (first, second) = part.split_at(part.len() / 2);
                    parts.extend([second, first]);
                }
            }
        }
        let kept: Vec<usize> = (0..cases.len()).filter(|test| screening.valid[*test]).collect();
        if accepted_parts > 1
            && let Some(objection) = objection_to(&kept)?
        {
            screening.valid.fill(false);
            screening.objection.get_or_insert(objection);
        }
        Ok(screening)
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
