//! The input language and constraints, from text to a format's parts.

mod constraint;
mod expression;
mod index;
mod layout;
mod lexer;

pub(super) use constraint::add_constraint;
pub(super) use layout::read_layout;

use crate::text::Diagnostic;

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
    pub(crate) origin: Origin,
    pub(crate) diagnostic: Diagnostic,
}
