//! `problem.toml`.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::definition::{
    Command, Exhaustive, Judging, Problem, Reference, StartOracle, formats, split_flags,
};
use super::{Hooks, OpenError};
use crate::format::{Format, FormatError, Origin};
use crate::program::{CompareMode, FileNames, Limits, Style, parse_tolerance};
use crate::text::{self, Diagnostic, read_source, shown, units};

const USUAL_LIMITS: Limits = Limits::new(Duration::from_secs(2), 256 << 20);

type Text = Spanned<String>;

/// The file as it is written. Nothing that it names has been opened yet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    time_limit: Option<Spanned<Value>>,
    memory_limit: Option<Spanned<Value>>,
    rules: Option<Text>,
    reference: Option<String>,
    trusted: Option<String>,
    generator: Option<String>,
    #[serde(default)]
    accepted: Vec<String>,
    #[serde(default)]
    wrong: Vec<String>,
    winners: Option<Spanned<Vec<String>>>,
    input: Option<Text>,
    #[serde(default)]
    constraints: Vec<Text>,
    compare: Option<CompareMode>,
    tolerance: Option<Spanned<Value>>,
    checker: Option<String>,
    interactor: Option<String>,
    validator: Option<String>,
    style: Option<Style>,
    checker_flags: Option<Text>,
    files: Option<Spanned<Vec<String>>>,
}

pub(super) fn open(path: &Path, name: String, filters: &[String]) -> Result<Problem, OpenError> {
    let shown = shown(path);
    let source = read_source(path).map_err(|error| format!("cannot read {shown}: {error}"))?;
    parse(&source, path, name, filters)
}

pub(super) fn parse(
    source: &str,
    path: &Path,
    name: String,
    filters: &[String],
) -> Result<Problem, OpenError> {
    let shown = shown(path);
    let base = path.parent().unwrap_or(Path::new(""));
    let render = |diagnostic: Diagnostic| diagnostic.render(&shown, source);
    let keys = text::toml::parse::<Keys>(source).map_err(render)?;
    let limits = keys.limits(source).map_err(render)?;
    let tolerance = quantity(&keys.tolerance, source, parse_tolerance).map_err(render)?;
    let winners = keys.winners().map_err(render)?;
    let checker_flags = checked(&keys.checker_flags, |text| split_flags(text)).map_err(render)?;
    let files = checked(&keys.files, |names| FileNames::new(names)).map_err(render)?;
    let command =
        |text: Option<String>| Some(Command { text: text?.into(), base: base.to_owned() });
    let (stated, format, mut warnings) = keys.formats(source, &shown, filters)?;
    let rules = match &keys.rules {
        Some(rules) if !base.join(rules.get_ref()).is_file() => {
            let message = format!("there is no file `{}`", rules.get_ref());
            let help = "paths are relative to this file";
            return Err(render(Diagnostic::new(message, rules.span()).help(help)).into());
        }
        Some(rules) => load_rules(&base.join(rules.get_ref()), &format, &winners)?,
        None => FromRules::default(),
    };
    if let (Some(key), Some(_), Some(_)) = (&keys.rules, &rules.search, &keys.reference) {
        let message = "`rules` and `reference` are both the oracle";
        let help = "keep one, or leave `start` and `answer` out of the rules; a fast program goes in `trusted`";
        return Err(render(Diagnostic::new(message, key.span()).help(help)).into());
    }
    warnings.extend(rules.warnings);
    let program = command(keys.reference).map(Reference::Program);
    Ok(Problem {
        name,
        format,
        stated,
        limits,
        reference: rules.search.map(Reference::Search).or(program),
        validity: rules.validity,
        hooks: rules.hooks,
        trusted: command(keys.trusted),
        generator: command(keys.generator),
        accepted: keys.accepted.into_iter().map(Some).filter_map(command).collect(),
        wrong: keys.wrong.into_iter().map(Some).filter_map(command).collect(),
        judging: Judging {
            compare: keys.compare,
            tolerance,
            checker: command(keys.checker),
            interactor: command(keys.interactor),
            validator: command(keys.validator),
            style: keys.style,
            checker_flags,
            files,
        },
        corpus: base.strip_prefix(".").unwrap_or(base).join("corpus"),
        builtin: None,
        warnings,
        doubts: None,
    })
}

/// The format of a problem file's text, without opening anything that the file names.
pub fn format_of(source: &str) -> Result<Format, String> {
    let keys: Keys =
        text::toml::parse(source).map_err(|diagnostic| diagnostic.render("", source))?;
    keys.formats(source, "", &[]).map(|(format, ..)| format)
}

/// What a rules file gives a problem.
#[derive(Default)]
struct FromRules {
    search: Option<Exhaustive>,
    validity: Option<StartOracle>,
    hooks: Option<Hooks>,
    warnings: Vec<String>,
}

#[cfg(feature = "rules")]
fn load_rules(path: &Path, format: &Format, winners: &[String]) -> Result<FromRules, OpenError> {
    let rules = super::rules::Rules::load(path, format, winners)?;
    let shared = rules.clone();
    let start: StartOracle = std::sync::Arc::new(move || shared.oracle());
    let search = rules.is_oracle().then(|| Exhaustive {
        start: start.clone(),
        is_game: rules.is_game(),
        remembers: rules.remembers(),
        affordable: None,
        winners: super::Winners::new(winners),
    });
    let hooks = rules.hooks(start.clone());
    let validity = rules.has_valid().then_some(start);
    Ok(FromRules { search, validity, hooks, warnings: rules.warnings().to_vec() })
}

#[cfg(not(feature = "rules"))]
fn load_rules(_: &Path, _: &Format, _: &[String]) -> Result<FromRules, OpenError> {
    Err("this counterplay was built without the `rules` feature, so it cannot run Starlark"
        .to_owned()
        .into())
}

impl Keys {
    fn limits(&self, source: &str) -> Result<Limits, Diagnostic> {
        let time = quantity(&self.time_limit, source, units::parse_duration)?;
        let memory = quantity(&self.memory_limit, source, units::parse_size)?;
        Ok(Limits::new(time.unwrap_or(USUAL_LIMITS.time), memory.unwrap_or(USUAL_LIMITS.memory)))
    }

    fn winners(&self) -> Result<Vec<String>, Diagnostic> {
        let Some(winners) = &self.winners else {
            return Ok(vec!["Alice".to_owned(), "Bob".to_owned()]);
        };
        let words = winners.get_ref();
        if !(2..=3).contains(&words.len()) || words.iter().any(|word| word.trim().is_empty()) {
            let help =
                "what is printed when the first player wins, when the second does, and for a draw";
            return Err(Diagnostic::new("expected two or three words", winners.span()).help(help));
        }
        Ok(words.clone())
    }

    fn formats(
        &self,
        source: &str,
        path: &str,
        filters: &[String],
    ) -> Result<(Format, Format, Vec<String>), String> {
        let Some(input) = &self.input else {
            let help = "describe the input line by line, as in input = \"n m\"";
            return Err(Diagnostic::new("the key `input` is missing", 0..0)
                .help(help)
                .render(path, source));
        };
        let show = |error: &FormatError| {
            let text = match error.origin {
                Origin::Input => input,
                Origin::Constraint(index) => &self.constraints[index],
            };
            let span = locate(source, text, error.diagnostic.span.clone());
            Diagnostic { span, ..error.diagnostic.clone() }.render(path, source)
        };
        let constraints: Vec<&str> =
            self.constraints.iter().map(|text| text.get_ref().as_str()).collect();
        formats(input.get_ref(), &constraints, filters, &show)
    }
}

fn checked<T, U>(
    value: &Option<Spanned<T>>,
    check: impl Fn(&T) -> Result<U, String>,
) -> Result<Option<U>, Diagnostic> {
    let Some(value) = value else { return Ok(None) };
    check(value.get_ref()).map(Some).map_err(|message| Diagnostic::new(message, value.span()))
}

/// Reads a value as it is written, in quotes or not, so that a bare number gets the same advice.
fn quantity<T>(
    value: &Option<Spanned<Value>>,
    source: &str,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, Diagnostic> {
    let Some(value) = value else { return Ok(None) };
    let quoted = value.get_ref().as_str();
    parse(quoted.unwrap_or(&source[value.span()])).map(Some).map_err(|message| {
        // Only a value with a unit needs quotes.
        let needs_quotes = quoted.is_none() && message.contains("a unit");
        let mistake = Diagnostic::new(message, value.span());
        if needs_quotes { mistake.help("it goes in quotes") } else { mistake }
    })
}

/// Where a span of a string's value lies in the file. Escapes shift it, so then the whole is marked.
fn locate(source: &str, text: &Text, within: Range<usize>) -> Range<usize> {
    let start = text.span().start + 1;
    match source[start..text.span().end].find(text.get_ref()) {
        Some(offset) => start + offset + within.start..start + offset + within.end,
        None => text.span(),
    }
}
