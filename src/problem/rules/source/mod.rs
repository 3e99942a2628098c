//! What can be said about a rules file without running it.

mod lints;
mod syntax;
mod tokens;

use std::collections::BTreeMap;
use std::ops::Range;
use std::{panic, thread};

use serde::{Deserialize, Serialize};
use starlark::codemap::Span;
use starlark::syntax::{AstModule, Dialect, DialectTypes};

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
}

/// Parses and lints `source`, for a format with these names. Returns the warnings too.
pub fn check_source(
    source: &str,
    names: &[String],
) -> Result<(Outline, Vec<Diagnostic>), Diagnostic> {
    let check = || {
        let tokens = tokens::read(source);
        tokens::check_limits(&tokens)?;
        let module = parse("", source).map_err(|error| syntax::explain(&error, source, &tokens))?;
        let mut warnings = tokens::check_carets(source, &tokens)?;
        let outline = lints::check(module.statement(), names, &mut warnings)?;
        Ok((outline, warnings))
    };
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, check) {
            Ok(parser) => parser.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(error) => Err(Diagnostic::new(format!("cannot start the parser: {error}"), 0..0)),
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
