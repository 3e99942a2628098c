//! Rules in Starlark, run by real worker processes.
#![cfg(feature = "rules")]

mod command;
mod cpython;
mod deadline;
mod games;
mod language;
mod limits;
mod mistakes;
mod published;
mod translation;

use std::fs;

use counterplay::internal::format::{Case, Format, Value};
use counterplay::internal::game::Budget;
use counterplay::internal::problem::rules::{Rules, set_worker_program};
use counterplay::internal::problem::{Attempt, Measure, OracleError};

const TAKE_THREE: &str = "
def start(case):
    return case.n
def moves(pile):
    return [pile - take for take in (1, 2, 3) if take <= pile]
";

fn load_for(source: &str, format: &Format) -> Result<Rules, String> {
    set_worker_program(env!("CARGO_BIN_EXE_counterplay"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.star");
    fs::write(&path, source).unwrap();
    Rules::load(&path, format, &["Alice".into(), "Bob".into()]).map_err(|error| error.to_string())
}

/// For a format that is these integers.
fn try_load(source: &str, names: &[&str]) -> Result<Rules, String> {
    let bounds = format!("0 <= {} <= 9", names.join(", "));
    load_for(source, &Format::new(&names.join(" "), &[&bounds]).unwrap().0)
}

/// For a format that is one integer, `n`.
fn load(source: &str) -> Rules {
    try_load(source, &["n"]).unwrap_or_else(|error| panic!("{error}"))
}

fn cases(numbers: impl IntoIterator<Item = i64>) -> Vec<Case> {
    numbers.into_iter().map(|n| Case { values: vec![Value::Int(n)] }).collect()
}

fn values_of(rules: &Rules, cases: &[Case], measure: Measure) -> Vec<String> {
    let attempts = rules.oracle().evaluate(cases, measure, Budget::default());
    let attempts = attempts.unwrap_or_else(|error| panic!("{error}"));
    attempts.into_iter().map(|attempt| attempt.value.unwrap()).collect()
}

/// The values for these `n`, with a space between them.
fn values(source: &str, numbers: impl IntoIterator<Item = i64>, measure: Measure) -> String {
    values_of(&load(source), &cases(numbers), measure).join(" ")
}

fn attempt(source: &str, n: i64, budget: Budget) -> Result<Attempt, OracleError> {
    Ok(load(source).oracle().evaluate(&cases([n]), Measure::Answer, budget)?.remove(0))
}

/// Rules whose `answer` has this body.
fn answering(body: &str) -> String {
    format!("def answer(case):\n    {}\n", body.replace('\n', "\n    "))
}
