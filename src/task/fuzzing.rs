//! What the fuzz targets do with their bytes, so that each target is only glue.

use arbitrary::Unstructured;

use crate::format::{Aim, Case, Choices, Format, Pack, Scale};
use crate::judge::{Authority, Error, Input, Judge, Options, Setup, Source, Subject};
use crate::problem::Problem;
use crate::program::Start;

/// The valid input that a fuzzer's bytes stand for.
pub(crate) fn fuzzed_input(format: &Format, bytes: &[u8]) -> Option<Vec<Case>> {
    let choices: &mut dyn Choices = &mut Unstructured::new(bytes);
    let scale = if choices.one_in(4) { Scale::Medium } else { Scale::Small };
    let mut pack = Pack::new(format);
    for _ in 0..=choices.below(format.most_tests().min(4)) {
        let case = pack.draw(&Aim::random(format, scale, choices), 0, choices)?;
        pack.add(case).ok();
    }
    pack.finish()
}

impl Source {
    /// A fuzzer's crash file, as the input that the target made of it.
    pub fn decoded_for(self, problem: &Problem) -> Result<Source, Error> {
        match fuzzed_input(&problem.stated, &self.bytes) {
            Some(cases) => {
                Ok(Source { bytes: problem.stated.render(&cases).into_bytes(), path: None, ..self })
            }
            None => {
                Err(Error::Usage(format!("{} stands for no input of {}", self.name, problem.name)))
            }
        }
    }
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
        let problem = Box::leak(Box::new(Problem::open(builtin.as_ref(), &[])?));
        let options = Options { subject: Subject::Named(solver.to_owned()), ..Options::default() };
        let setup = Setup::new(Some(problem), &options).map_err(|error| error.to_string())?;
        Ok(Differential(Judge::new(Box::leak(Box::new(setup)))))
    }

    pub fn check(&mut self, bytes: &[u8]) -> Result<Fuzzed, String> {
        let judge = &mut self.0;
        let Some((problem, builtin)) =
            judge.setup.problem.and_then(|problem| Some((problem, problem.builtin?)))
        else {
            return Err("only a built-in has solvers to fuzz".to_owned());
        };
        let Some(cases) = fuzzed_input(&problem.format, bytes) else {
            return Ok(Fuzzed::BeyondReference);
        };
        let input = Input::new(&problem.format, cases);
        let budget = builtin.budget_for(&input.cases);
        let expected =
            judge.rule(&input, budget, Start::Cold).map_err(|error| error.to_string())?.known();
        Ok(
            match judge
                .examine(&input, expected.as_ref(), Start::Cold)
                .map_err(|error| error.to_string())?
            {
                Some(failure) => Fuzzed::Failed {
                    reason: failure.reason,
                    input: problem.format.render(&input.cases),
                },
                None if expected.is_some_and(|expected| expected.by == Authority::Reference) => {
                    Fuzzed::Compared
                }
                None => Fuzzed::BeyondReference,
            },
        )
    }
}
