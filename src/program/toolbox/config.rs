//! `counterplay.toml`: a table for each language that the user changes or adds.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::language::{BUILD_PLACEHOLDERS, Family, Language, RUN_PLACEHOLDERS};
use crate::text::{Diagnostic, clip, closest, units};

pub const FILE_NAME: &str = "counterplay.toml";

const KEYS: [&str; 6] = ["tool", "flags", "build", "run", "extensions", "extra_memory"];

/// The built-in languages as `source` changes them. Those that it names come first, and so win
/// an extension.
pub fn languages(source: &str) -> Result<Vec<Language>, Diagnostic> {
    let tables = DeTable::parse(source)
        .map_err(|error| Diagnostic::new(error.message(), error.span().unwrap_or_default()))?;
    let mut built_in = Language::built_in();
    let names: Vec<String> = built_in.iter().map(|language| language.name.clone()).collect();
    let mut languages = Vec::new();
    for (name, table) in tables.get_ref() {
        let (span, name) = (name.span(), name.get_ref().as_ref());
        let DeValue::Table(table) = table.get_ref() else {
            return Err(Diagnostic::new(format!("unknown key `{}`", clip(name, 40)), span)
                .help("keys belong in a language's table, such as [cpp] or [python]"));
        };
        let mut language = match built_in.iter().position(|language| language.name == name) {
            Some(index) => built_in.remove(index),
            None => Language::new(name, Family::Other, [""; 5]),
        };
        for (key, value) in table {
            set(&mut language, key.get_ref(), key.span(), value)?;
        }
        if language.extensions.is_empty() || language.run.is_empty() {
            let help = match closest(name, names.iter().map(String::as_str)) {
                Some(known) if known != name => format!("did you mean [{known}]?"),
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

fn set(
    language: &mut Language,
    key: &str,
    key_span: Range<usize>,
    value: &Spanned<DeValue<'_>>,
) -> Result<(), Diagnostic> {
    match key {
        "tool" => language.tool = words(value)?,
        "flags" => language.flags = words(value)?,
        "build" => language.build = command(value, &BUILD_PLACEHOLDERS)?,
        "run" => language.run = command(value, &RUN_PLACEHOLDERS)?,
        "extensions" => {
            let bare = |extension: &String| extension.trim_start_matches('.').to_owned();
            language.extensions = words(value)?.iter().map(bare).collect();
        }
        "extra_memory" => {
            language.extra_memory = units::parse_size(value.get_ref().as_str().unwrap_or_default())
                .map_err(|message| Diagnostic::new(message, value.span()))?;
        }
        _ => {
            let help = match closest(key, KEYS) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("the keys are {}", KEYS.join(", ")),
            };
            let message = format!("unknown key `{}`", clip(key, 40));
            return Err(Diagnostic::new(message, key_span).help(help));
        }
    }
    Ok(())
}

/// A list of words, or one string that is split with POSIX quoting.
fn words(value: &Spanned<DeValue<'_>>) -> Result<Vec<String>, Diagnostic> {
    let mistake = |message| Diagnostic::new(message, value.span());
    let strings = match value.get_ref() {
        DeValue::String(line) => {
            return shlex::split(line).ok_or_else(|| mistake("a quote is never closed"));
        }
        DeValue::Array(items) => {
            items.iter().map(|item| item.get_ref().as_str().map(str::to_owned)).collect()
        }
        _ => None,
    };
    strings.ok_or_else(|| mistake("expected a string or a list of strings"))
}

fn command(value: &Spanned<DeValue<'_>>, known: &[&str]) -> Result<Vec<String>, Diagnostic> {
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
