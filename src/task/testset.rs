//! Inputs to keep: one on request, or a set with answers.

use std::path::Path;

use crate::finding::corpus::write_case;
use crate::format::{Case, Scale};
use crate::judge::error::shown;
use crate::judge::{Error, Input, Judge, Setup};
use crate::problem::Problem;
use crate::search::draw::{Drawer, Drawn};
use crate::text::{closest, escape_line};

/// Draws in a row that may give nothing new.
const PATIENCE: u64 = 2000;
/// Enough tests to make a file interesting, and few enough to read.
const TESTS_IN_A_FILE: usize = 10;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Wanted {
    Random,
    /// The named shapes in turn.
    Maximum,
    Shape(String),
}

/// Gives valid inputs, none twice.
struct Supply<'a> {
    drawer: Drawer<'a>,
    /// Indices of the shapes to go round; none for random inputs.
    shapes: Vec<usize>,
    draws: u64,
    judged_only: bool,
}

impl<'a> Supply<'a> {
    fn new(
        setup: &'a Setup<'a>,
        problem: &'a Problem,
        wanted: &Wanted,
        seed: u64,
    ) -> Result<Self, Error> {
        let drawer = Drawer::new(setup, problem, seed);
        let names = drawer.shape_names();
        let find = |name: &str| names.iter().position(|known| known == name);
        let shapes = match wanted {
            Wanted::Random => Vec::new(),
            Wanted::Maximum => (0..names.len())
                .cycle()
                .skip(find("largest").or(find("random")).unwrap_or(0))
                .take(names.len())
                .collect(),
            Wanted::Shape(name) => vec![find(name).ok_or_else(|| {
                let hint = match closest(name, names.iter().map(String::as_str)) {
                    Some(near) => format!("did you mean \"{near}\"?"),
                    None => format!("the shapes are \"{}\"", names.join("\", \"")),
                };
                Error::Usage(escape_line(format!("there is no shape \"{name}\"; {hint}")))
            })?],
        };
        if !shapes.is_empty() && problem.format.exceeds_generation() {
            setup.warn(
                "the bounds allow inputs of more than 64 MB, so this one stops short of them"
                    .to_owned(),
            );
        }
        Ok(Supply { drawer, shapes, draws: 0, judged_only: false })
    }

    fn next(&mut self) -> Result<Option<Drawn>, Error> {
        let patience = if self.shapes.is_empty() { PATIENCE } else { 3 * self.shapes.len() as u64 };
        for _ in 0..patience {
            let (index, count) = (self.draws, self.shapes.len() as u64);
            self.draws += 1;
            let drawn = match count {
                0 => self.drawer.random(
                    [Scale::Small, Scale::Medium][index as usize % 2],
                    index,
                    TESTS_IN_A_FILE,
                    false,
                )?,
                _ => self.drawer.shape(
                    self.shapes[(index % count) as usize],
                    index / count,
                    usize::MAX,
                    false,
                )?,
            };
            if let Some(drawn) = drawn.filter(|drawn| !self.judged_only || drawn.budget.is_some()) {
                return Ok(Some(drawn));
            }
        }
        Ok(None)
    }
}

fn none_valid() -> Error {
    Error::CannotJudge("no valid input turned up; the constraints, `valid` or the validator reject all that were drawn".to_owned())
}

/// One input.
pub fn generate<'a>(
    setup: &'a Setup<'a>,
    problem: &'a Problem,
    wanted: &Wanted,
    seed: u64,
) -> Result<Vec<Case>, Error> {
    let mut supply = Supply::new(setup, problem, wanted, seed)?;
    // Small and medium inputs alternate, so the seed decides which comes first.
    supply.draws = if *wanted == Wanted::Random { seed % 2 } else { 0 };
    supply.next()?.map(|drawn| drawn.cases).ok_or_else(none_valid)
}

/// Writes up to `count` different inputs, and returns how many it wrote and how many have answers.
pub fn write_test_set<'a>(
    setup: &'a Setup<'a>,
    problem: &'a Problem,
    wanted: &Wanted,
    seed: u64,
    count: u64,
    folder: &Path,
) -> Result<(u64, u64), Error> {
    let (mut supply, mut judge) = (Supply::new(setup, problem, wanted, seed)?, Judge::new(setup));
    supply.drawer.probe()?;
    supply.judged_only =
        *wanted == Wanted::Random && setup.trusted.is_none() && setup.has_reference();
    let (mut written, mut answered, mut missed) = (0, 0, 0);
    while written < count && missed < PATIENCE {
        let Some(Drawn { cases, budget, .. }) = supply.next()? else { break };
        let input = Input::new(&problem.format, cases);
        let expected = judge.rule(&input, budget, setup.start())?.known();
        if let Some(expected) =
            expected.as_ref().filter(|expected| expected.by == crate::judge::Authority::Reference)
        {
            judge.check_trusted(&input, expected)?;
        } else if supply.judged_only {
            missed += 1;
            continue;
        }
        if crate::program::interrupt::requested().is_some() {
            return Err(Error::Interrupted);
        }
        written += 1;
        answered += u64::from(expected.is_some());
        let path =
            folder.join(format!("{written:0width$}.in", width = count.to_string().len().max(2)));
        let stored =
            write_case(&path, input.text(), expected.as_ref().map(|expected| &expected.text[..]));
        if !stored.map_err(|error| Error::file("write", &path, error))? {
            return Err(Error::Usage(format!(
                "{} already holds another test, and was left as it is; choose an empty folder",
                shown(&path)
            )));
        }
    }
    if written == 0 { Err(none_valid()) } else { Ok((written, answered)) }
}
