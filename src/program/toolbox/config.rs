//! `counterplay.toml`: a table for each language that the user changes or adds.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::language::{ALWAYS_INHERITED, BUILD_PLACEHOLDERS, Family, Language, RUN_PLACEHOLDERS};
use crate::text::{self, Diagnostic, clip, closest, units};

pub const FILE_NAME: &str = "counterplay.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a language's table, such as [cpp] or [python]")]
struct Table {
    tool: Option<Spanned<Words>>,
    flags: Option<Spanned<Words>>,
    build: Option<Spanned<Words>>,
    run: Option<Spanned<Words>>,
    extensions: Option<Spanned<Words>>,
    extra_memory: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Words {
    /// Split with POSIX quoting.
    Line(String),
    List(Vec<String>),
}

/// The built-in languages as `source` changes them. Those that it names come first, and so win
/// an extension.
pub fn languages(source: &str) -> Result<Vec<Language>, Diagnostic> {
    let tables: BTreeMap<Spanned<String>, Table> = text::toml::parse(source)?;
    let mut built_in = Language::built_in();
    let names: Vec<String> = built_in.iter().map(|language| language.name.clone()).collect();
    let mut languages = Vec::new();
    for (name, table) in &tables {
        let span = name.span();
        let name = name.get_ref().as_str();
        let inherits = table.run.is_none() || ALWAYS_INHERITED.contains(&name);
        let known = built_in.iter().position(|language| inherits && language.name == name);
        let mut language = match known {
            Some(index) => built_in.remove(index),
            None => Language::new(name, Family::Other, [""; 5]),
        };
        table.apply(&mut language)?;
        language.is_configured = true;
        if language.extensions.is_empty() || language.run.is_empty() {
            let help = match closest(name, names.iter().map(String::as_str)) {
                Some(known) if known != name => format!("did you mean [{known}]?"),
                _ if !inherits && names.iter().any(|known| known == name) => {
                    format!("with a `run`, [{name}] takes nothing from the built-in language")
                }
                _ => format!("the built-in languages are {}", names.join(", ")),
            };
            return Err(Diagnostic::new("a language needs `extensions` and `run`", span).help(help));
        }
        let mut words = language.build.iter().chain(&language.run);
        if language.tool.is_empty() && words.any(|word| word == "{tool}") {
            return Err(Diagnostic::new("this language uses {tool}, and has no `tool`", span));
        }
        languages.push(language);
    }
    languages.extend(built_in);
    Ok(languages)
}

impl Table {
    fn apply(&self, language: &mut Language) -> Result<(), Diagnostic> {
        if let Some(tool) = &self.tool {
            language.tool = words(tool)?;
            language.has_usual_tool = false;
        }
        if let Some(flags) = &self.flags {
            language.flags = words(flags)?;
        }
        if let Some(build) = &self.build {
            language.build = command(build, &BUILD_PLACEHOLDERS)?;
        }
        if let Some(run) = &self.run {
            language.run = command(run, &RUN_PLACEHOLDERS)?;
        }
        if let Some(extensions) = &self.extensions {
            let bare = |extension: &String| extension.trim_start_matches('.').to_owned();
            language.extensions = words(extensions)?.iter().map(bare).collect();
        }
        if let Some(size) = &self.extra_memory {
            language.extra_memory = units::parse_size(size.get_ref().as_str().unwrap_or_default())
                .map_err(|message| Diagnostic::new(message, size.span()))?;
        }
        Ok(())
    }
}

fn words(value: &Spanned<Words>) -> Result<Vec<String>, Diagnostic> {
    match value.get_ref() {
        Words::List(words) => Ok(words.clone()),
        Words::Line(line) => shlex::split(line)
            .ok_or_else(|| Diagnostic::new("a quote is never closed", value.span())),
    }
}

fn command(value: &Spanned<Words>, known: &[&str]) -> Result<Vec<String>, Diagnostic> {
    let words = words(value)?;
    for word in &words {
        for (start, _) in word.match_indices('{') {
            let Some(length) = word[start..].find('}') else { break };
            let placeholder = &word[start..=start + length];
            let name = &placeholder[1..length];
            let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || c == '_');
            if is_name && !known.contains(&placeholder) {
                let message = format!("unknown placeholder {}", clip(placeholder, 40));
                let help = format!("this command may use {}", known.join(", "));
                return Err(Diagnostic::new(message, value.span()).help(help));
            }
            if matches!(name, "tool" | "flags") && placeholder != word {
                let message = format!("{placeholder} has to be a word of its own");
                return Err(Diagnostic::new(message, value.span()));
            }
        }
    }
    Ok(words)
}
