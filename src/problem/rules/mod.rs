//! Rules in Starlark. They run in a worker process, so that no loop, recursion or allocation in
//! them can harm this one.

mod hints;
mod oracle;
mod process;
mod source;
mod wire;
mod worker;

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub use process::set_worker_program;
pub use source::{Checked, Outline, check_source};
pub use worker::serve_if_worker;

use self::oracle::RulesOracle;
use self::process::Worker;
use self::wire::{Program, Summary};
use super::{Hooks, OpenError, Oracle, StartOracle};
use crate::format::Format;
use crate::text::{escape_line, read_source};

fn cannot_run(path: &str, cause: &str) -> OpenError {
    OpenError::Shortage(format!("cannot run the rules in {}: {cause}", escape_line(path)))
}

/// A rules file that parses and whose top level runs.
#[derive(Clone)]
pub struct Rules(Arc<Loaded>);

struct Loaded {
    program: Program,
    summary: Summary,
    warnings: Vec<String>,
    /// The worker that ran the top level, kept for the first oracle that needs one.
    spare: Mutex<Option<Worker>>,
}

impl Rules {
    /// `winners` are two or three words.
    pub fn load(path: &Path, format: &Format, winners: &[String]) -> Result<Rules, OpenError> {
        let shown = path.to_string_lossy().into_owned();
        let source = read_source(path)
            .map_err(|error| format!("cannot read {}: {error}", escape_line(&shown)))?;
        let Checked { outline, translation, warnings } = check_source(&source, &format.names())
            .map_err(|mistake| match &mistake.message[..] {
                hints::NO_THREAD => cannot_run(&shown, hints::NO_THREAD),
                _ => mistake.render(&shown, &source).into(),
            })?;
        let warnings = warnings.iter().map(|warning| warning.render(&shown, &source)).collect();
        let (fields, winners) = (format.fields().to_vec(), winners.to_vec());
        let has_tests = format.tests_name().is_some();
        let program =
            Program { path: shown, source, outline, translation, fields, has_tests, winners };
        let (worker, summary) = Worker::start(&program, None)?;
        Ok(Rules(Arc::new(Loaded { program, summary, warnings, spare: Mutex::new(Some(worker)) })))
    }

    /// An oracle with its own worker and memo. It costs nothing until it is asked something.
    pub fn oracle(&self) -> Box<dyn Oracle> {
        Box::new(RulesOracle::new(self.clone()))
    }

    /// Whether the rules can answer a test. If not, they only judge tests or outputs.
    pub fn is_oracle(&self) -> bool {
        self.0.summary.has_start || self.0.summary.has_answer
    }

    /// `start` gives an oracle of these rules.
    pub fn hooks(&self, start: StartOracle) -> Option<Hooks> {
        let Outline { check, has_interact, asks_search, lists_moves, .. } = self.0.program.outline;
        let asks_search = asks_search || lists_moves;
        (check.is_some() || has_interact).then_some(Hooks {
            start,
            check,
            has_interact,
            asks_search,
        })
    }

    pub fn has_valid(&self) -> bool {
        self.0.summary.has_valid
    }

    /// Whether the rules define `start` and `moves`.
    pub fn is_game(&self) -> bool {
        self.0.summary.is_game
    }

    /// Whether what the search learns on one case saves it work on the next.
    pub fn remembers(&self) -> bool {
        self.0.summary.is_game && self.0.summary.carries_over
    }

    /// Rendered diagnostics.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    fn fresh_worker(&self, deadline: Option<Instant>) -> Result<Worker, OpenError> {
        match self.0.spare.lock().ok().and_then(|mut spare| spare.take()) {
            Some(worker) => Ok(worker),
            None => Worker::start(&self.0.program, deadline).map(|(worker, _)| worker),
        }
    }
}
