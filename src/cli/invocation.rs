//! The flags that the user gave, to be written back into the commands that a report suggests.

use std::ffi::OsStr;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory};

use super::Cli;
use crate::text::shell_word;

/// These change how a run is carried out or shown, and not what it finds.
const NEVER_REPEATED: [&str; 4] = ["json", "junit", "jobs", "verbose"];

pub struct Invocation {
    pub as_json: bool,
    /// Of the subcommand.
    matches: ArgMatches,
}

impl Invocation {
    pub fn new(as_json: bool, matches: &ArgMatches) -> Invocation {
        let matches = matches.subcommand().map(|(_, own)| own.clone()).unwrap_or_default();
        Invocation { as_json, matches }
    }

    /// By the name of its field.
    pub fn is_given(&self, id: &str) -> bool {
        self.matches.value_source(id) == Some(ValueSource::CommandLine)
    }

    /// The given flags that `command` takes too, but for those named in `except`.
    pub fn flags_for(&self, command: &str, except: &[&str]) -> Vec<String> {
        let cli = Cli::command();
        let mut words = Vec::new();
        for id in self.matches.ids() {
            let mut known =
                cli.find_subcommand(command).into_iter().flat_map(|it| it.get_arguments());
            let Some(argument) = known.find(|argument| argument.get_id() == id) else { continue };
            let Some(name) = argument.get_long() else { continue };
            if !self.is_given(id.as_str())
                || NEVER_REPEATED.contains(&name)
                || except.contains(&name)
            {
                continue;
            }
            let values = self.matches.get_raw(id.as_str()).into_iter().flatten();
            if argument.get_num_args().is_some_and(|count| count.min_values() > 1) {
                let values: Vec<_> = values.map(|it| shell_word(it.as_encoded_bytes())).collect();
                words.push(format!("--{name} {}", values.join(" ")));
            } else if argument.get_action().takes_values() {
                words.extend(values.map(|value| flag(name, value)));
            } else {
                words.push(format!("--{name}"));
            }
        }
        words
    }
}

/// `--name value`, or `--name=value` where the value could pass for a flag.
fn flag(name: &str, value: &OsStr) -> String {
    let value = value.as_encoded_bytes();
    format!("--{name}{}{}", if value.starts_with(b"-") { '=' } else { ' ' }, shell_word(value))
}
