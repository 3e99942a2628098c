//! What the fuzz targets do with their bytes, so that each target is only glue.

use arbitrary::Unstructured;

use crate::format::{Aim, Case, Choices, Format, Pack, Scale};
use crate::judge::{
    Allowance, Allowances, Authority, Error, Input, InputFile, Judge, Options, Round, Setup,
    SubjectChoice,
};
use crate::problem::Problem;
use crate::program::Start;

/// The valid input that a fuzzer's bytes stand for.
pub(super) fn fuzzed_input(format: &Format, bytes: &[u8]) -> Option<Vec<Case>> {
    let choices: &mut dyn Choices = &mut Unstructured::new(bytes);
    let scale = if choices.one_in(4) { Scale::Medium } else { Scale::Small };
    let mut pack = Pack::new(format);
    for _ in 0..=choices.below(format.most_tests().min(4)) {
        let case = pack.draw(&Aim::random(format, scale, choices), 0, choices)?;
        pack.add(case).ok();
    }
    pack.finish()
}

/// A fuzzer's crash file, as the input that the target made of it.
pub fn decode_artifact(file: InputFile, problem: &Problem) -> Result<InputFile, Error> {
    let Some(cases) = fuzzed_input(&problem.stated, &file.bytes) else {
        return Err(Error::Usage(format!("{} stands for no input of {}", file.name, problem.name)));
    };
    Ok(InputFile { bytes: problem.stated.render(&cases).into_bytes(), path: None, ..file })
}

/// How far a fuzzer's bytes got.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fuzzed {
    /// The reference agreed.
    Compared,
    /// There was no input, or only another solver and the relations could check it.
    BeyondReference,
    Failed {
        reason: String,
        input: String,
    },
}

/// Holds one of a built-in's solvers to everything that `stress` holds it to.
pub struct Differential(Judge<'static>);

impl Differential {
    /// What it sets up lasts as long as the process, as a fuzz target does.
    pub fn new(builtin: &str, solver: &str) -> Result<Differential, String> {
        let problem = Problem::open(builtin.as_ref(), &[]).map_err(|error| error.to_string())?;
        let problem = Box::leak(Box::new(problem));
        let subject = SubjectChoice::Named(solver.to_owned());
        let built = Setup::build(Some(problem), &Options { subject, ..Options::default() });
        let (setup, subject) = Box::leak(Box::new(built.map_err(|error| error.to_string())?));
        Ok(Differential(Judge::new(setup, subject.as_ref().ok_or("there is no such solver")?)))
    }

    pub fn check(&mut self, bytes: &[u8]) -> Result<Fuzzed, String> {
        self.examine(bytes).map_err(|error| error.to_string())
    }

    fn examine(&mut self, bytes: &[u8]) -> Result<Fuzzed, Error> {
        let (setup, judge) = (self.0.jury.setup, &mut self.0);
        let Some((format, cases)) =
            setup.format().and_then(|it| Some((it, fuzzed_input(it, bytes)?)))
        else {
            return Ok(Fuzzed::BeyondReference);
        };
        let input = Input::new(format, cases);
        let reference = setup.reference_allowance(&input, Allowance::FULL.each);
        let allowances = Allowances { reference, ..Allowances::FULL };
        let expected = judge.jury.answer(&input, allowances, Start::Cold)?.ok();
        let by = expected.as_ref().map(|expected| expected.by);
        Ok(match judge.examine(Round::new(&input, expected.as_ref()), Start::Cold)? {
            Some(failure) => {
                Fuzzed::Failed { reason: failure.reason, input: format.render(&input.cases) }
            }
            None if by == Some(Authority::Reference) => Fuzzed::Compared,
            None => Fuzzed::BeyondReference,
        })
    }
}
