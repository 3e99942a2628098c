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
mod constraint;
mod deadline;
mod declare;
mod draft;
mod enumerate;
mod evaluate;
mod expr;
mod extremes;
mod family;
mod generate;
mod given;
mod imply;
mod kind;
mod model;
mod mutate;
mod network;
mod outline;
mod pack;
mod pairs;
mod place;
mod plane;
mod plant;
mod read;
mod render;
mod repair;
mod shrink;
mod size;
mod spot;
mod syntax;
mod taken;
mod validator;
mod view;

pub use case::{Case, Value};
pub use choices::{Choices, Seeded};
pub use deadline::{is_late, with_deadline};
pub use enumerate::Enumeration;
pub use extremes::Bound;
pub use generate::{Aim, Exploit, Scale, Scaling, Shape};
pub use given::Given;
pub use model::Format;
pub use outline::Outline;
pub use pack::Pack;
pub use read::InputError;
pub use shrink::{PassStatistics, Reply, Shrunk, shrink};
pub use size::{MAX_BULK, Magnitudes, Size, step_up};
pub use syntax::{FormatError, Origin, Syntax};
pub use view::{Datum, Field};
