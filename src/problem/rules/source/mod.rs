//! What can be said about a rules file without running it.

mod edits;
mod judging;
mod lints;
mod syntax;
mod tokens;
mod translation;

use std::collections::BTreeMap;
use std::ops::Range;
use std::{panic, thread};

use serde::{Deserialize, Serialize};
use starlark::codemap::Span;
use starlark::syntax::{AstModule, Dialect, DialectTypes};

pub use self::translation::{TYPES, Translation, Uses};
use super::hints;
use crate::problem::Check;
use crate::text::Diagnostic;

/// Python's syntax, as far as Starlark has it. A rules file stands alone, so there is no `load`.
const DIALECT: Dialect = Dialect {
    enable_load: false,
    enable_keyword_only_arguments: true,
    enable_top_level_stmt: true,
    enable_f_strings: true,
    enable_types: DialectTypes::ParseOnly,
    ..Dialect::Standard
};

/// The parser recurses. This holds the deepest source that the limits in [`tokens`] let through.
const PARSER_STACK: usize = 64 << 20;

/// What the worker needs to know about the text.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outline {
    /// Where each top-level name is first defined.
    pub definitions: BTreeMap<String, Range<usize>>,
    /// The hooks that have a parameter named `case`.
    pub naming_case: Vec<String>,
    /// Whether the file calls `scored`.
    pub scored: bool,
    /// Whether it calls `outcome` or its like.
    pub asks_search: bool,
    /// Whether it lists the moves itself, which takes long wherever a search would.
    pub lists_moves: bool,
    pub check: Option<Check>,
    pub has_interact: bool,
}

/// A file with no mistake that shows without running it.
pub struct Checked {
    pub outline: Outline,
    pub translation: Translation,
    pub warnings: Vec<Diagnostic>,
}

/// Parses, lints and translates `source`, for a format with these names.
pub fn check_source(source: &str, names: &[String]) -> Result<Checked, Diagnostic> {
    let check = || {
        let tokens = tokens::read(source);
        tokens::check_limits(&tokens)?;
        let module = parse("", source).map_err(|error| syntax::explain(&error, source, &tokens))?;
        let mut warnings = tokens::check_carets(source, &tokens)?;
        let outline = lints::check(module.statement(), names, &mut warnings)?;
        let translation = Translation::new(source, module.statement(), &tokens);
        Ok(Checked { outline, translation, warnings })
    };
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, check) {
            Ok(parser) => parser.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => Err(Diagnostic::new(hints::NO_THREAD, 0..0)),
        }
    })
}

/// Only for source that is within the limits, and on a large stack.
pub fn parse(path: &str, source: &str) -> starlark::Result<AstModule> {
    AstModule::parse(path, source.to_owned(), &DIALECT)
}

pub fn bytes(span: Span) -> Range<usize> {
    span.begin().get() as usize..span.end().get() as usize
}
