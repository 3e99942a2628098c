//! `accepted` and `wrong`, with their globs expanded.

use std::path::{self, Path};

use glob::{MatchOptions, Pattern};

use super::{Command, OpenError, Problem};
use crate::text::escape_line;

#[derive(Debug, Clone)]
pub struct Solutions {
    /// At least one. The first gives the answers of a test set.
    pub accepted: Vec<Command>,
    pub wrong: Vec<Command>,
}

impl Solutions {
    /// The accepted ones first.
    pub fn all(&self) -> Vec<Command> {
        [&self.accepted[..], &self.wrong].concat()
    }
}

impl Problem {
    /// `trusted` stands in where nothing is `accepted`.
    pub fn solutions(&self) -> Result<Solutions, OpenError> {
        let (mut accepted, wrong) = (expand(&self.accepted)?, expand(&self.wrong)?);
        if accepted.is_empty() {
            accepted.extend(self.trusted.clone());
        }
        if accepted.is_empty() {
            let help =
                "in a problem file, set accepted = [\"right.cpp\"] and wrong = [\"wrong/*\"]";
            return Err(format!("{} has no accepted solution; {help}", self.name).into());
        }
        match wrong.iter().find(|wrong| accepted.iter().any(|it| it.is_same_as(wrong))) {
            Some(both) => Err(format!("{} is both accepted and wrong", name(both)).into()),
            None => Ok(Solutions { accepted, wrong }),
        }
    }
}

fn name(command: &Command) -> String {
    escape_line(command.text.as_encoded_bytes())
}

fn expand(patterns: &[Command]) -> Result<Vec<Command>, String> {
    let mut commands: Vec<Command> = Vec::new();
    for pattern in patterns {
        for command in matches(pattern).map_err(|why| format!("`{}`: {why}", name(pattern)))? {
            if !commands.iter().any(|earlier| earlier.is_same_as(&command)) {
                commands.push(command);
            }
        }
    }
    Ok(commands)
}

/// In the order of their names.
fn matches(pattern: &Command) -> Result<Vec<Command>, String> {
    let text = pattern.text.to_string_lossy();
    if pattern.file().is_some() || !text.contains(['*', '?', '[']) {
        return Ok(vec![pattern.clone()]);
    }
    let base = path::absolute(Path::new(".").join(&pattern.base)).map_err(|it| it.to_string())?;
    let whole = Path::new(&Pattern::escape(&base.to_string_lossy())).join(&*text);
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let paths = glob::glob_with(&whole.to_string_lossy(), options).map_err(|it| it.msg)?;
    let mut commands = Vec::new();
    for path in paths {
        let path = path.map_err(|error| error.to_string())?;
        if path.is_file() {
            let text = path.strip_prefix(&base).unwrap_or(&path).into();
            commands.push(Command { text, base: pattern.base.clone() });
        }
    }
    if commands.is_empty() {
        return Err("no file matches; paths are relative to the problem file".to_owned());
    }
    Ok(commands)
}
