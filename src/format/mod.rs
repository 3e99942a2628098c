//! An input format: parse, validate, render, generate, enumerate and shrink.
//!
//! The format is the source of truth. Everything here derives from one [`Format`], for built-ins
//! and problem files alike, and no input leaves this layer unless it has been checked.

mod allowed;
mod bounds;
mod breed;
mod case;
mod check;
mod choices;
mod compile;
mod deadline;
mod draft;
mod enumerate;
mod expr;
mod generate;
mod given;
mod language;
mod model;
mod mutate;
mod pack;
mod pairs;
mod read;
mod render;
mod repair;
mod shrink;
mod size;
mod spot;
mod taken;

pub use case::{Case, Edge, Value};
pub use choices::{Choices, Seeded};
pub use deadline::{is_late, with_deadline};
pub use enumerate::Enumeration;
pub use generate::{Aim, Scale, Shape};
pub use given::Given;
pub use language::{FormatError, Origin};
pub use model::Format;
pub use pack::Pack;
pub use read::InputError;
pub use shrink::{PassStatistics, Reply, Shrunk, shrink};
pub use size::{MAX_BULK, Magnitudes, Size, step_up};
