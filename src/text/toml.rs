//! A TOML file that a person wrote, with the likely fix for each usual mistake.

use serde::de::DeserializeOwned;
use toml::de::{Deserializer, Error};

use super::{Diagnostic, clip, closest};

pub fn parse<T: DeserializeOwned>(source: &str) -> Result<T, Diagnostic> {
    let document = Deserializer::parse(source).map_err(|error| syntax_error(source, &error))?;
    T::deserialize(document).map_err(|error| wrong_key_or_value(source, &error))
}

/// Rewords what serde says, which is all that it tells of a mistake.
fn wrong_key_or_value(source: &str, error: &Error) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    let mistake = |message: &str| Diagnostic::new(message, span.clone());
    let (found, expected) = match error.message().rsplit_once(", expected ") {
        Some(parts) => parts,
        // This is what `toml` says of a wrong type where one of several words belongs.
        None if error.message().starts_with("wanted ") => ("", "a string"),
        None => return mistake(error.message()),
    };
    if let Some(key) = found.strip_prefix("unknown field `").and_then(|it| it.strip_suffix('`')) {
        let keys: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        let help = match closest(key, keys.iter().copied()) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the keys are {}", keys.join(", ")),
        };
        return mistake(&format!("unknown key `{}`", clip(key, 40))).help(help);
    }
    match expected {
        "a string" => mistake("expected a string in quotes"),
        "a sequence" => {
            let written = clip(source.get(span.clone()).unwrap_or_default(), 60);
            mistake("expected a list of strings").help(format!("write [{written}]"))
        }
        _ => mistake(&format!("expected {expected}")),
    }
}

fn syntax_error(source: &str, error: &Error) -> Diagnostic {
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
