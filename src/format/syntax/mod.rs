//! The input language as a tree: parsed from text, and printed back. It knows no meanings.

mod layout;
mod lexer;
mod parser;
mod print;
mod tree;

pub use tree::{
    Arithmetic, Call, Comparison, Declaration, Form, Layout, Line, Name, RowKind, Source, Syntax,
    Term,
};

use self::parser::Parser;
use crate::text::Diagnostic;

const MAX_CONSTRAINTS: usize = 200;

pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// The text that a diagnostic points into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Input,
    Constraint(usize),
}

/// A mistake, or a likely one, in a format or its constraints.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{diagnostic}")]
pub struct FormatError {
    pub origin: Origin,
    pub(crate) diagnostic: Diagnostic,
}

impl Origin {
    pub(super) fn of(self, diagnostic: Diagnostic) -> FormatError {
        FormatError { origin: self, diagnostic }
    }
}

impl Syntax {
    /// The tree, and warnings about the text.
    pub fn parse(
        input: &str,
        constraints: &[&str],
    ) -> Result<(Syntax, Vec<FormatError>), FormatError> {
        let parsed = layout::parse(input).map_err(|mistake| Origin::Input.of(mistake))?;
        let mut warnings: Vec<FormatError> =
            parsed.warnings.into_iter().map(|warning| Origin::Input.of(warning)).collect();
        let mut syntax = Syntax { layout: parsed.layout, constraints: Vec::new() };
        for (index, text) in constraints.iter().enumerate() {
            let origin = Origin::Constraint(index);
            if index == MAX_CONSTRAINTS {
                let message = format!("there are more than {MAX_CONSTRAINTS} constraints");
                return Err(origin.of(Diagnostic::new(message, 0..text.len())));
            }
            let parse = || -> Parsed<(Term, Vec<Diagnostic>)> {
                let mut parser = Parser::new(text, 0..text.len(), parsed.numbers.clone())?;
                Ok((parser.constraint()?, parser.warnings))
            };
            let (term, more) = parse().map_err(|mistake| origin.of(mistake))?;
            syntax.constraints.push(term);
            warnings.extend(more.into_iter().map(|warning| origin.of(warning)));
        }
        Ok((syntax, warnings))
    }
}
