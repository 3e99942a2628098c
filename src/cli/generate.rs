//! `counterplay gen`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde_json::json;

use super::flags::{Filters, ValidatorFlags, draw_seed};
use super::{Exit, target};
use crate::judge::{Error, Setup, SubjectChoice};
use crate::program::interrupt;
use crate::report::{json, out};
use crate::task::{Wanted, generate, write_test_set};
use crate::text::shown;
use crate::text::units::{counted, parse_count};

/// Print one valid input, or write a test set with answers
#[derive(Args)]
#[command(
    after_help = "Examples:\n  counterplay gen beans --seed 7\n  counterplay gen beans --max > big.in\n  \
                        counterplay gen balls --count 20 --out tests"
)]
pub struct Gen {
    /// A built-in, a problem.toml, or a folder that holds one
    #[arg(value_hint = ValueHint::AnyPath)]
    problem: OsString,
    /// Fix the input [default: drawn, and printed on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// At maximum size; a test set goes through the named shapes
    #[arg(long)]
    max: bool,
    /// One maximum-size shape, named as `bench` prints it
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out", value_parser = parse_count)]
    count: Option<u64>,
    /// The folder for NAME.in and NAME.ans; no file there is replaced
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    validator: ValidatorFlags,
}

impl Gen {
    pub fn run(self, as_json: bool) -> Result<Exit, Error> {
        interrupt::install();
        let mut problem = target::open(&self.problem, &self.filters)?;
        if self.out.is_none() {
            problem.without_programs();
        }
        let (setup, _) =
            Setup::build(Some(&problem), &self.validator.options(SubjectChoice::Nobody))?;
        let seed = self.seed.unwrap_or_else(draw_seed);
        let wanted = self
            .shape
            .map_or(if self.max { Wanted::Maximum } else { Wanted::Random }, Wanted::Shape);
        if let Some(folder) = &self.out {
            let count = self.count.unwrap_or(1);
            let (written, answered) =
                write_test_set(&setup, &problem, &wanted, seed, count, folder)?;
            if written < count {
                out::warning(&format!("only {} turned up", counted(written, "different input")));
            }
            if answered < written && !setup.needs_no_answer && !setup.is_interactive() {
                let why = match (setup.has_reference(), setup.trusted.is_some()) {
                    (false, false) => "the problem has no oracle",
                    (true, false) => "the reference does not reach, and there is no `trusted`",
                    (_, true) => "no oracle reaches",
                };
                let inputs = counted(written - answered, "input");
                out::warning(&format!("{inputs} got no answer: {why}"));
            }
            match as_json {
                true => json::print(
                    &json!({"status": "passed", "seed": seed, "inputs": written, "answers": answered}),
                )?,
                false => out::line(&format!(
                    "wrote {} and {} to {}; seed {seed}",
                    counted(written, "input"),
                    counted(answered, "answer"),
                    shown(folder)
                ))?,
            }
        } else {
            let input = problem.format.render(&generate(&setup, &problem, &wanted, seed)?);
            match as_json {
                true => json::print(&json!({"status": "passed", "seed": seed, "input": input}))?,
                false => out::bytes(input.as_bytes())?,
            }
            if self.seed.is_none() && !as_json {
                out::note(&format!("seed {seed}"));
            }
        }
        setup.take_warnings().iter().for_each(|warning| out::warning(warning));
        Ok(Exit::Clean)
    }
}
