//! An input format: parse, validate, render, generate, enumerate and shrink.

mod case;

pub use case::{Case, Edge, Value};
