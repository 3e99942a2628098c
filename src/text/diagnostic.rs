//! A mistake in a file that the user wrote, shown with its line, a caret and the likely fix.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{escape, escape_line};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub message: String,
    /// Bytes of the source that the caret points at.
    pub span: Range<usize>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Diagnostic { message: message.into(), span, help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Diagnostic { help: Some(help.into()), ..self }
    }

    /// Plain text that starts with the message; whoever prints it adds `error:` or `warning:`.
    pub fn render(&self, path: &str, source: &str) -> String {
        let start = source.floor_char_boundary(self.span.start);
        let end = source.ceil_char_boundary(self.span.end).max(start);
        let snippet = Snippet::source(source)
            .path(escape_line(path))
            .annotation(AnnotationKind::Primary.span(start..end));
        let title = Level::ERROR.no_name().primary_title(escape_line(&self.message));
        let mut group = title.element(snippet);
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(escape(help)));
        }
        escape(Renderer::plain().render(&[group]))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// The known name that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = clip_lower(word);
    known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&word, &clip_lower(name)), name))
        .filter(|(distance, name)| *distance <= name.len().div_ceil(3) && *distance < name.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

fn clip_lower(word: &str) -> String {
    super::clip(word, 64).to_lowercase()
}
