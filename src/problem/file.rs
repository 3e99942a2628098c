//! `problem.toml`.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::definition::{Command, Judging, Problem, Reference, formats};
use crate::format::{Format, FormatError, Origin};
use crate::program::{Limits, parse_tolerance};
use crate::text::{Diagnostic, clip, closest, escape_line, read_source, units};

const KEYS: [&str; 14] = [
    "time_limit",
    "memory_limit",
    "rules",
    "reference",
    "trusted",
    "generator",
    "winners",
    "input",
    "constraints",
    "compare",
    "tolerance",
    "checker",
    "validator",
    "style",
];

type Text = Spanned<String>;

/// The file's keys, each of the right type. Nothing that it names has been opened yet.
#[derive(Default)]
struct Keys {
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    rules: Option<Text>,
    reference: Option<Command>,
    trusted: Option<Command>,
    generator: Option<Command>,
    winners: Option<Vec<String>>,
    input: Option<Text>,
    constraints: Vec<Text>,
    judging: Judging,
}

pub(super) fn open(path: &Path, name: String, filters: &[String]) -> Result<Problem, String> {
    let shown = escape_line(path.as_os_str().as_encoded_bytes());
    let source = read_source(path).map_err(|error| format!("cannot read {shown}: {error}"))?;
    let base = path.parent().unwrap_or(Path::new(""));
    let render = |diagnostic: Diagnostic| diagnostic.render(&shown, &source);
    let keys = Keys::parse(&source, base).map_err(render)?;
    let (stated, format, mut warnings) = keys.formats(&source, &shown, filters)?;
    let reference = match &keys.rules {
        Some(rules) if !base.join(rules.get_ref()).is_file() => {
            let message = format!("there is no file `{}`", rules.get_ref());
            return Err(render(
                Diagnostic::new(message, rules.span()).help("paths are relative to this file"),
            ));
        }
        Some(rules) => {
            let winners =
                keys.winners.unwrap_or_else(|| vec!["Alice".to_owned(), "Bob".to_owned()]);
            Some(search(&base.join(rules.get_ref()), &format.names(), &winners, &mut warnings)?)
        }
        None => keys.reference.map(Reference::Program),
    };
    Ok(Problem {
        name,
        format,
        stated,
        limits: Limits::new(
            keys.time_limit.unwrap_or(Duration::from_secs(2)),
            keys.memory_limit.unwrap_or(256 << 20),
        ),
        reference,
        trusted: keys.trusted,
        generator: keys.generator,
        judging: keys.judging,
        corpus: base.strip_prefix(".").unwrap_or(base).join("corpus"),
        builtin: None,
        warnings,
    })
}

/// The format of a problem file's text, without opening anything that the file names.
pub fn format_of(source: &str) -> Result<Format, String> {
    let keys =
        Keys::parse(source, Path::new("")).map_err(|diagnostic| diagnostic.render("", source))?;
    keys.formats(source, "", &[]).map(|(format, ..)| format)
}

#[cfg(feature = "rules")]
fn search(
    path: &Path,
    names: &[String],
    winners: &[String],
    warnings: &mut Vec<String>,
) -> Result<Reference, String> {
    let rules = super::rules::Rules::load(path, names, winners)?;
    warnings.extend_from_slice(rules.warnings());
    let (has_valid, is_game) = (rules.has_valid(), rules.is_game());
    Ok(Reference::Search(super::Exhaustive {
        start: Box::new(move || rules.oracle()),
        has_valid,
        is_game,
        winners: super::Winners::new(winners),
    }))
}

#[cfg(not(feature = "rules"))]
fn search(_: &Path, _: &[String], _: &[String], _: &mut Vec<String>) -> Result<Reference, String> {
    Err("this counterplay was built without the `rules` feature, so it cannot run Starlark"
        .to_owned())
}

impl Keys {
    fn parse(source: &str, base: &Path) -> Result<Keys, Diagnostic> {
        let table = DeTable::parse(source).map_err(|error| syntax_error(source, &error))?;
        let mut keys = Keys::default();
        for (key, value) in table.get_ref() {
            keys.set(key.get_ref(), key.span(), value, source, base)?;
        }
        if let (Some(rules), Some(_)) = (&keys.rules, &keys.reference) {
            let help = "keep one; a fast program goes in `trusted`";
            return Err(Diagnostic::new(
                "`rules` and `reference` are both the oracle",
                rules.span(),
            )
            .help(help));
        }
        Ok(keys)
    }

    fn set(
        &mut self,
        key: &str,
        at: Range<usize>,
        value: &Spanned<DeValue>,
        source: &str,
        base: &Path,
    ) -> Result<(), Diagnostic> {
        let wrong = |message: String| Diagnostic::new(message, value.span());
        // A bare number gets the same advice as a quoted one.
        let written = value.get_ref().as_str().unwrap_or(&source[value.span()]);
        let quoted = |message: String| match value.get_ref().as_str() {
            Some(_) => wrong(message),
            None => wrong(message).help("it goes in quotes"),
        };
        let command =
            || Ok(Some(Command { text: text(value)?.into_inner().into(), base: base.to_owned() }));
        match key {
            "time_limit" => self.time_limit = Some(units::parse_duration(written).map_err(quoted)?),
            "memory_limit" => self.memory_limit = Some(units::parse_size(written).map_err(quoted)?),
            "tolerance" => self.judging.tolerance = Some(parse_tolerance(written).map_err(wrong)?),
            "compare" => self.judging.compare = Some(written.parse().map_err(wrong)?),
            "style" => self.judging.style = Some(written.parse().map_err(wrong)?),
            "checker" => self.judging.checker = command()?,
            "validator" => self.judging.validator = command()?,
            "reference" => self.reference = command()?,
            "trusted" => self.trusted = command()?,
            "generator" => self.generator = command()?,
            "rules" => self.rules = Some(text(value)?),
            "input" => self.input = Some(text(value)?),
            "constraints" => self.constraints = texts(value, "[\"1 <= n <= 100\"]")?,
            "winners" => {
                let words: Vec<String> = texts(value, "[\"First\", \"Second\"]")?
                    .into_iter()
                    .map(Spanned::into_inner)
                    .collect();
                if !(2..=3).contains(&words.len())
                    || words.iter().any(|word| word.trim().is_empty())
                {
                    let help = "what is printed when the first player wins, when the second does, and for a draw";
                    return Err(wrong("expected two or three words".to_owned()).help(help));
                }
                self.winners = Some(words);
            }
            _ => {
                let help = match closest(key, KEYS) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => format!("the keys are {}", KEYS.join(", ")),
                };
                return Err(
                    Diagnostic::new(format!("unknown key `{}`", clip(key, 40)), at).help(help)
                );
            }
        }
        Ok(())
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

fn syntax_error(source: &str, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    let start = source[..source.floor_char_boundary(span.start)].rfind('\n').map_or(0, |at| at + 1);
    let line = source[start..].lines().next().unwrap_or_default();
    let diagnostic = Diagnostic::new(error.message(), span);
    if line.contains(['“', '”', '‘', '’']) {
        diagnostic.help("use straight quotes: \"")
    } else if line.contains('\u{A0}') {
        diagnostic.help(
            "this line has a non-breaking space, as pasted text often does; type an ordinary one",
        )
    } else if line.starts_with("```") {
        diagnostic.help("remove the Markdown fence")
    } else if line.contains('\\') {
        diagnostic.help("inside single quotes a backslash stands for itself: '1 \\le n'")
    } else if line.matches('"').count() > 2 && line.contains("input") {
        diagnostic.help("put the input in triple quotes: input = \"\"\"…\"\"\"")
    } else if !line.contains(['"', '\'']) {
        diagnostic.help(
            "values go in quotes, as in time_limit = \"2s\" or constraints = [\"1 <= n <= 9\"]",
        )
    } else {
        diagnostic
    }
}

fn text(value: &Spanned<DeValue>) -> Result<Text, Diagnostic> {
    match value.get_ref().as_str() {
        Some(text) => Ok(Spanned::new(value.span(), text.to_owned())),
        None => Err(Diagnostic::new("expected a string in quotes", value.span())),
    }
}

fn texts(value: &Spanned<DeValue>, example: &str) -> Result<Vec<Text>, Diagnostic> {
    match value.get_ref().as_array() {
        Some(items) => items.iter().map(text).collect(),
        None => Err(Diagnostic::new("expected a list of strings", value.span())
            .help(format!("write {example}"))),
    }
}

/// Where a span of a string's value lies in the file. Escapes shift it, so then the whole is marked.
fn locate(source: &str, text: &Text, within: Range<usize>) -> Range<usize> {
    let start = text.span().start + 1;
    match source[start..text.span().end].find(text.get_ref()) {
        Some(offset) => start + offset + within.start..start + offset + within.end,
        None => text.span(),
    }
}
