//! The words and formulas of a statement, and the patterns that phrases are written in.

mod formula;
mod notation;
mod pattern;
mod sentence;

pub use formula::{Atom, atoms, is_relation, plain, split, symbols};
pub use pattern::{Found, Phrases};
pub use sentence::{Sentence, Token, sentences};
