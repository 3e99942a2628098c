//! Programs that judge: checkers of outputs and validators of inputs, in three conventions.

use std::ffi::OsString;
use std::fs;

use super::ending::{Ending, KATTIS_ACCEPTS, LIMITS, overwrite, take_feedback};
use super::points::{self, Best};
use super::{Program, ProgramError, Request, Runner, Start, Style};

#[derive(Debug, Clone)]
pub struct Checker {
    pub program: Program,
    pub style: Style,
    /// Arguments after the paths.
    pub flags: Vec<OsString>,
}

impl Checker {
    /// The program will run with its assertions on.
    pub fn new(program: Program, style: Style) -> Checker {
        Checker { program: program.with_assertions(), style, flags: Vec::new() }
    }

    pub fn with_flags(self, flags: &[String]) -> Checker {
        Checker { flags: flags.iter().map(OsString::from).collect(), ..self }
    }

    /// Gives the checker's message if it rejects `output`. An error means that it is broken.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        start: Start,
    ) -> Result<Option<String>, ProgramError> {
        let (ending, written) = self.run(runner, [input, output, answer], start)?;
        let mut best = Best::Unknown;
        if ending.points().is_some_and(|points| !points::is_surely_partial(points)) {
            let (own, _) = self.run(runner, [input, answer, answer], start)?;
            best = match own.points() {
                Some(points) if !points::is_surely_partial(points) => Best::Points(points),
                _ if own.status == Some(0) => Best::Accepted,
                _ => Best::Unknown,
            };
        }
        ending.decision(self.style, "checker", &self.program, written, best)
    }

    /// Also gives the message in the feedback folder.
    fn run(
        &self,
        runner: &mut Runner,
        [input, output, answer]: [&[u8]; 3],
        start: Start,
    ) -> Result<(Ending, Option<String>), ProgramError> {
        let folder = runner.folder()?.to_owned();
        let file = |name, bytes| overwrite(&folder.join(name), bytes);
        let feedback = folder.join("feedback/");
        let (arguments, stdin) = match self.style {
            Style::Testlib => {
                ([file("input", input)?, file("output", output)?, file("answer", answer)?], &[][..])
            }
            Style::Cms => {
                ([file("input", input)?, file("answer", answer)?, file("output", output)?], &[][..])
            }
            Style::Kattis => {
                fs::create_dir_all(&feedback)?;
                ([file("input", input)?, file("answer", answer)?, feedback.clone().into()], output)
            }
        };
        let request = Request { input: stdin, seed: None, limits: LIMITS, start };
        let accepts = |status| status == 0 || status == KATTIS_ACCEPTS;
        let arguments = [&arguments[..], &self.flags].concat();
        let run = runner.run_with(&self.program, &arguments, &request, accepts)?;
        let ending = Ending::of(run, runner)?;
        let written = if self.style == Style::Kattis { take_feedback(&feedback)? } else { None };
        Ok((ending, written))
    }
}

#[derive(Debug, Clone)]
pub struct Validator {
    pub program: Program,
    pub style: Style,
    pub flags: Vec<OsString>,
}

impl Validator {
    /// The program will run with its assertions on.
    pub fn new(program: Program, style: Style) -> Validator {
        Validator { program: program.with_assertions(), style, flags: Vec::new() }
    }

    /// Gives the validator's message if `input` is invalid. An error means that it is broken.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        start: Start,
    ) -> Result<Option<String>, ProgramError> {
        let request = Request { input, seed: None, limits: LIMITS, start };
        // Most drawn inputs may be invalid, so a rejection has to be as quick as an acceptance.
        let run = runner.run_with(&self.program, &self.flags, &request, |_| true)?;
        let ending = Ending::of(run, runner)?;
        let hint = match (self.style, ending.status) {
            (Style::Testlib | Style::Cms, Some(0)) | (Style::Kattis, Some(KATTIS_ACCEPTS)) => {
                return Ok(None);
            }
            (Style::Testlib | Style::Cms, Some(KATTIS_ACCEPTS)) => {
                "; if it is a Kattis input validator, pass --style kattis"
            }
            (Style::Kattis, Some(0)) => "; a Kattis input validator exits with 42 on a valid input",
            (_, Some(_)) => return Ok(Some(ending.message())),
            _ => "",
        };
        Err(ending.broken("validator", &self.program, hint, None))
    }
}
